"""Storing inputs in the workspace, where git will not publish them.

`privacy` does the work with git. It is imported only when there is work to do, because it starts
processes and `prepare_folder` is called by every `aoc run`.
"""

import os
from contextlib import suppress
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import AocError
from aoc.core.workspace import Workspace

CACHE = ".cache"
LAST_CHECK = "git-checked"


def store_input(workspace: Workspace, path: Path, text: str) -> bool:
    """Write the input unless the file exists already. Returns whether it was written."""
    keep_out_of_git(workspace, path)
    return writing.create(path, text + "\n")


def replace_input(workspace: Workspace, path: Path, text: str) -> Path | None:
    """Write the input, and keep the file that was there. Returns the kept file's new path."""
    keep_out_of_git(workspace, path)
    with writing.set_aside(path) as old:
        writing.create(path, text + "\n")
    return old


def keep_out_of_git(workspace: Workspace, path: Path) -> None:
    """Make git ignore a file in the workspace, or raise an `AocError` if that cannot be done.

    Call this before the file is created. A file is left visible if the user has chosen to commit
    it: it is tracked already, git-crypt encrypts it, or the `commit_inputs` setting is on.
    """
    from aoc.core import privacy

    path = Path(os.path.normpath(workspace.root / path))
    if path.is_relative_to(workspace.inputs):
        prepare_folder(workspace)
    privacy.hide_file(workspace, path)


def place_to_save(workspace: Workspace, path: Path) -> str:
    """The path for a hint that tells the user where to save an input. Git is told to ignore it."""
    try:
        keep_out_of_git(workspace, path)
    except AocError as error:
        return f"{workspace.shown(path)} (but first: {error})"
    return workspace.shown(path)


def prepare_folder(workspace: Workspace) -> None:
    """Create `inputs/` and its cache, and make git ignore the inputs, answers and cache in it."""
    cache = workspace.inputs / CACHE
    writing.create(cache / ".gitignore", "*\n")
    with suppress(OSError, ValueError):
        exclude_file, _, state = os.fsdecode((cache / LAST_CHECK).read_bytes()).partition("\0")
        if state == _state_of_git(workspace, exclude_file):
            return
    from aoc.core import privacy

    exclude_file = str(privacy.hide_inputs_folder(workspace) or "")
    record = f"{exclude_file}\0{_state_of_git(workspace, exclude_file)}"
    writing.replace(cache / LAST_CHECK, os.fsencode(record), durable=False)


def _state_of_git(workspace: Workspace, exclude_file: str) -> str:
    """A text that changes whenever git has to be asked again, as it does after `git init`."""
    inputs = workspace.inputs.resolve()
    repositories = [path for path in (inputs, *inputs.parents) if os.path.lexists(path / ".git")]
    watched = [inputs, Path(exclude_file)] if exclude_file else [inputs]
    for folder in (workspace.root, inputs):
        watched += [folder / ".gitignore", folder / ".gitattributes"]
    times = [path.stat().st_mtime_ns if path.exists() else None for path in watched]
    return repr((inputs, repositories, times, workspace.settings.commit_inputs))
