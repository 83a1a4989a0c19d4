"""Which Python runs a solution. This imports little: it is used before the command has loaded."""

import os
import shutil
import sys
from pathlib import Path

from aoc.basics.errors import SetupError
from aoc.core.running.system import AND_THEN, as_typed

# Where an environment keeps its interpreter: on POSIX, on Windows, and under conda on Windows.
PLACES = ("bin/python", "bin/python3", "bin/pypy3", "Scripts/python.exe", "python.exe")
WORKSPACE_ENVIRONMENTS = (".venv", "venv")
ACTIVE_ENVIRONMENTS = {"VIRTUAL_ENV": "virtual", "CONDA_PREFIX": "conda"}
OURS = "aoc's own installation"


def found_python(root: Path | None) -> tuple[str, str]:
    """The interpreter to use when none is asked for, and words that say where it is from."""
    places = [(root / name, f"the workspace's {name}") for name in WORKSPACE_ENVIRONMENTS if root]
    places += [
        (Path(os.environ[variable]), f"the active {kind} environment")
        for variable, kind in ACTIVE_ENVIRONMENTS.items()
        if os.environ.get(variable)
    ]
    for folder, why in places:
        if os.path.isdir(folder) and (python := _inside(folder)):
            is_this_one = os.path.realpath(folder) == os.path.realpath(sys.prefix)
            return sys.executable if is_this_one else python, why
    return sys.executable, OURS


def named_python(text: str, base: Path, source: str) -> str:
    """The interpreter that `text` names: a path from `base`, an environment's folder, or a name on
    PATH.
    """
    # Links are not resolved. An environment's interpreter links to a Python that lacks its
    # packages.
    path = Path(os.path.normpath(base / os.path.expanduser(text)))
    is_path = "/" in text or os.sep in text
    if path.is_dir() and (python := _inside(path)):
        return python
    if not is_path and (python := shutil.which(text)):
        return str(Path(python).absolute())
    if path.is_file():
        return str(path)
    if path.is_dir():
        cause = "is a folder with no Python in it"
    else:
        cause = "does not exist" if is_path else "is not on PATH"
    raise SetupError(
        f"The interpreter `{text}`, from {source}, {cause}.",
        "Give the path of a Python or of an environment, or a name such as pypy3.",
    )


def install_command(python: str, root: Path, package: str) -> str:
    """The command that installs a package for this interpreter."""
    environment = Path(python).parents[1]
    settings = environment / "pyvenv.cfg"
    if (environment / "uv-receipt.toml").exists():  # Nothing should be added to a uv tool's.
        return f"uv venv{AND_THEN}uv pip install {package}"
    if settings.is_file() and "\nuv = " in settings.read_text(errors="replace"):
        if environment.parent == root and (root / "uv.lock").exists():
            return f"uv add {package}"
        return as_typed("uv", "pip", "install", "--python", python, package)
    return as_typed(python, "-m", "pip", "install", package)


def _inside(environment: Path) -> str | None:
    paths = (environment / place for place in PLACES)
    return next((str(path) for path in paths if os.path.lexists(path)), None)
