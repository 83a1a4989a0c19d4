"""Which Python runs a solution. This imports little: it is used before the command has loaded."""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from aoc.basics.errors import SetupError
from aoc.runner.system import AND_THEN, as_typed

if TYPE_CHECKING:
    from aoc.model.solution import Interpreter

# Where an environment keeps its interpreter. Windows and WSL may share a workspace, and neither can
# use an environment that the other has made.
POSIX_PLACES = ("bin/python", "bin/python3", "bin/pypy3")
WINDOWS_PLACES = ("Scripts/python.exe", "python.exe")
WORKSPACE_ENVIRONMENTS = (".venv", "venv")
OURS = "aoc's own installation"
CONDAS_BASE = "conda's base environment"
# Nobody has chosen these for the project, so Poetry and `.python-version` come before them.
UNCHOSEN = (OURS, CONDAS_BASE)
UVS = "UV_PROJECT_ENVIRONMENT"
PINNED = ".python-version"
POETRYS = "Poetry's environment for this project"
# With one of these, the project's own tool can provide the environment that a solution needs.
FOR_ANY_PROJECT = (*UNCHOSEN, PINNED, POETRYS, UVS)


def found_python(root: Path | None) -> tuple[str, str]:
    """The interpreter to use when none is asked for, and words that say where it is from."""
    places = []
    if root and (named := os.environ.get(UVS)):
        places.append((root / named, UVS))
    if root:
        places += [(root / name, f"the workspace's {name}") for name in WORKSPACE_ENVIRONMENTS]
    if active := os.environ.get("VIRTUAL_ENV"):
        places.append((Path(active), "the active virtual environment"))
    if active := os.environ.get("CONDA_PREFIX"):
        is_base = os.environ.get("CONDA_DEFAULT_ENV") == "base"
        places.append((Path(active), CONDAS_BASE if is_base else "the active conda environment"))
    for folder, why in places:
        if os.path.isdir(folder) and (python := python_inside(folder)):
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
    if path.is_dir() and (python := python_inside(path)):
        return python
    if not is_path and (python := shutil.which(text)):
        return str(Path(python).absolute())
    if path.is_file():
        return str(path)
    if path.is_dir():
        cause = "is a folder with no Python for this system in it"
    else:
        cause = "does not exist" if is_path else "is not on PATH"
    raise SetupError(
        f"The interpreter `{text}`, from {source}, {cause}.",
        "Give the path of a Python or of an environment, or a name such as pypy3.",
    )


def has_project_tools(root: Path) -> bool:
    """Whether Poetry or `.python-version` may have something to say about the interpreter."""
    return (root / ".python-version").exists() or is_poetry_project(root)


def is_poetry_project(root: Path) -> bool:
    has_table = b"[tool.poetry" in _content(root / "pyproject.toml")
    return (root / "poetry.lock").exists() or (has_table and not (root / "uv.lock").exists())


def install_command(python: "Interpreter", root: Path, package: str) -> str:
    """The command that installs a package, with the project's own tool if it has one."""
    environment = Path(python.path).parents[1]
    is_the_projects = environment.parent == root or python.why in FOR_ANY_PROJECT
    if is_the_projects and (root / "uv.lock").exists():
        return "uv sync" if _is_locked(package, root / "uv.lock") else f"uv add {package}"
    if is_the_projects and is_poetry_project(root):
        is_locked = _is_locked(package, root / "poetry.lock")
        return "poetry install --no-root" if is_locked else f"poetry add {package}"
    # Nothing should be added to a uv tool's environment, and a bare Python may refuse pip.
    if (environment / "uv-receipt.toml").exists() or (python.why == PINNED and shutil.which("uv")):
        return f"uv venv{AND_THEN}uv pip install {package}"
    if b"\nuv = " in _content(environment / "pyvenv.cfg"):
        return as_typed("uv", "pip", "install", "--python", python.path, package)
    return as_typed(python.path, "-m", "pip", "install", package)


def _is_locked(package: str, lock_file: Path) -> bool:
    name = re.sub(r"[-_.]+", "-", package).lower()
    return f'name = "{name}"'.encode() in _content(lock_file)


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def python_inside(environment: Path) -> str | None:
    places = WINDOWS_PLACES if sys.platform == "win32" else POSIX_PLACES
    paths = (environment / place for place in places)
    return next((str(path) for path in paths if os.path.lexists(path)), None)
