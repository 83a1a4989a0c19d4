"""Storing inputs in the workspace, where git will not publish them.

`privacy` does the work with git. It is imported only when there is work to do, because it starts
processes and `prepare_folder` is called by every `aoc run`.
"""

import os
from contextlib import suppress
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import AocError
from aoc.basics.git import repositories_around
from aoc.guest.paths import stamp_of_bytes
from aoc.workspace.settings import Workspace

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


def keep_out_of_git(workspace: Workspace, path: Path, *, may_be_tracked: bool = False) -> None:
    """Make git ignore a file in the workspace, or raise an `AocError` if that cannot be done.

    Call this before the file is created. A file is left visible if the user has chosen to commit
    it: git-crypt encrypts it, or the `commit_inputs` setting is on.
    """
    from aoc.inputs import privacy

    path = Path(os.path.normpath(workspace.root / path))
    privacy.hide_file(workspace, path, may_be_tracked=may_be_tracked)
    if path.is_relative_to(workspace.inputs):
        _create_cache(workspace)


def hide_pasted_input(workspace: Workspace, path: Path, *, alone: bool) -> bool:
    """Keep out of git an input that the user has saved under a name of their own.

    Returns whether git could see it until now. Git is asked again only when its state changes.
    """
    last_check = workspace.inputs / CACHE / f"{LAST_CHECK}-{stamp_of_bytes(os.fsencode(path))}"
    if _is_git_unchanged_since(last_check, workspace):
        return False
    from aoc.inputs import privacy

    was_visible = False
    with suppress(AocError, OSError):  # A read-only workspace can still be run.
        was_visible = privacy.hide_if_visible(workspace, path, alone=alone)
        prepare_folder(workspace)
        writing.replace(last_check, _state_of_git(workspace), durable=False)
    return was_visible


def place_to_save(workspace: Workspace, path: Path) -> str:
    """The path for a hint that tells the user where to save an input. Git is told to ignore it."""
    try:
        keep_out_of_git(workspace, path)
    except AocError as error:
        return f"{workspace.shown(path)} (but first: {error})"
    return workspace.shown(path)


def prepare_folder(workspace: Workspace) -> None:
    """Create `inputs/` and its cache, and make git ignore the inputs, answers and cache in it."""
    last_check = workspace.inputs / CACHE / LAST_CHECK
    if _is_git_unchanged_since(last_check, workspace):
        return
    from aoc.inputs import privacy

    privacy.hide_inputs_folder(workspace)
    _create_cache(workspace)
    writing.replace(last_check, _state_of_git(workspace), durable=False)


def _create_cache(workspace: Workspace) -> None:
    writing.create(workspace.inputs / CACHE / ".gitignore", "*\n")


def _is_git_unchanged_since(last_check: Path, workspace: Workspace) -> bool:
    with suppress(OSError):
        return last_check.read_bytes() == _state_of_git(workspace)
    return False


def _state_of_git(workspace: Workspace) -> bytes:
    """A text that changes whenever git has to be asked again, as it does after `git init`."""
    inputs = workspace.inputs.resolve()
    repositories = repositories_around(inputs)
    watched = [inputs]
    for folder in (workspace.root, inputs):
        watched += [folder / ".gitignore", folder / ".gitattributes"]
    times = [path.stat().st_mtime_ns if path.exists() else None for path in watched]
    return ascii((repositories, times, workspace.settings.commit_inputs)).encode()
