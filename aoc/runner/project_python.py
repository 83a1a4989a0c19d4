"""The Python that a project's own tools choose, when the workspace has no environment in it.

We ask Poetry, uv or pyenv, and do not imitate their rules.
"""

import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import AocError
from aoc.basics.text_files import read_json, read_text
from aoc.guest.boot import OLDEST
from aoc.inputs.cache import CACHE, prepare_folder
from aoc.model.solution import Interpreter
from aoc.runner.interpreters import PINNED, POETRYS, is_poetry_project, python_inside
from aoc.runner.process import said_by
from aoc.workspace.settings import Workspace


def python_of_project(workspace: Workspace, say: Callable[[str], None]) -> Interpreter | None:
    """Poetry's environment, or else the Python that `.python-version` names. None means ours."""
    root = workspace.root
    if is_poetry_project(root) and (python := _poetry_python(workspace)):
        return Interpreter(python, POETRYS)
    if (version := _pinned_version(root)) is None:
        return None
    is_too_old = (numbers := _numbers_in(version)) and numbers < OLDEST
    # pyenv comes first, since the user installs libraries in its versions and environments.
    if not is_too_old and (python := _pyenvs_python(root, version)):
        return Interpreter(python, PINNED)
    if version[0].isdigit() and numbers in ((), sys.version_info[:2]):
        return None  # Any other Python of this version would be a bare one.
    if not is_too_old and (python := _bare_python(root, version)):
        return Interpreter(python, PINNED)
    why = "is too old for aoc" if is_too_old else "is not installed"
    remedy = f" To install it: `uv python install {version}`." if numbers and not is_too_old else ""
    say(
        f".python-version asks for Python {version}, which {why}, so solutions run in "
        f"{sys.version_info.major}.{sys.version_info.minor}.{remedy}"
    )
    return None


def _poetry_python(workspace: Workspace) -> str | None:
    """Poetry takes a second to answer, so its answer is kept until its own records change."""
    root, kept = workspace.root, workspace.inputs / CACHE / "poetry.json"
    with suppress(AocError, KeyError, TypeError):
        answer = read_json(kept, {})
        if os.path.exists(python := str(answer["python"])) and answer["at"] == _state(root, python):
            return python
    if found := _path_from(root, "poetry", "env", "info", "--executable"):
        with suppress(AocError, OSError):
            prepare_folder(workspace)
            writing.replace_json(kept, {"python": found, "at": _state(root, found)}, durable=False)
    return found


def _state(root: Path, python: str) -> str:
    """A text that changes with `poetry env use`, `poetry install` or a move of the project."""
    environments = Path(python).parents[2]
    paths = (environments, environments / "envs.toml", root / "poetry.lock", root / "poetry.toml")
    return repr([str(root), *(path.exists() and path.stat().st_mtime_ns for path in paths)])


def _pinned_version(root: Path) -> str | None:
    path = root / ".python-version"
    words = re.sub("#.*", "", read_text(path)).split() if path.is_file() else []
    return words[0] if words and words[0] != "system" else None


def _numbers_in(version: str) -> tuple[int, ...]:
    numbers = re.search(r"(\d)\.(\d\d?)", version)
    return (int(numbers[1]), int(numbers[2])) if numbers else ()


def _pyenvs_python(root: Path, version: str) -> str | None:
    """pyenv takes a tenth of a second to answer, so it is not asked about an exact name."""
    home = Path(os.environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))
    if python := python_inside(home / "versions" / version):
        return python
    # Asked for `which python`, pyenv would fall back on PATH's when it lacks the version.
    prefix = said_by("pyenv", "prefix", version, folder=root).strip()
    return python_inside(Path(prefix)) if os.path.isabs(prefix) else None


def _bare_python(root: Path, version: str) -> str | None:
    return _path_from(
        root, "uv", "python", "find", "--no-project", "--no-python-downloads", "--", version
    ) or _path_from(root, f"python{version}", "-c", "import sys; print(sys.executable)")


@cache
def _path_from(root: Path, tool: str, *arguments: str) -> str | None:
    """The path that a tool prints, or None if the tool is missing or knows of no such file."""
    if os.path.basename(tool) != tool or not (program := shutil.which(tool)):
        return None
    path = said_by(program, *arguments, folder=root).strip()
    return path if os.path.isabs(path) and os.path.isfile(path) else None
