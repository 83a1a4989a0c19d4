"""Storing inputs, out of git's sight."""

import os
from pathlib import Path

from aoc.basics import writing
from aoc.basics.reading import read_bytes, unify_newlines
from aoc.basics.writing import OLD_SUFFIX, set_aside
from aoc.core.workspace import Workspace

CACHE = ".cache"
GITIGNORE = "*\n!.gitignore\n!README.md\n"
SHARED_HEADING = "# aoc lists the inputs that it fetches here. Delete this line to stop that.\n"
SHARED_GITIGNORE = f"{SHARED_HEADING}/{CACHE}/\n*.answers.json\n*.txt{OLD_SUFFIX}*\n"
README = """\
# Inputs

Puzzle inputs and their known answers live here. Advent of Code asks that inputs stay out of
published repositories, so git ignores them.
"""


def store_input(workspace: Workspace, path: Path, text: str) -> bool:
    """Returns whether it was written: a file that is there already is kept."""
    prepare_folder(workspace)
    _hide_from_git(workspace, path)
    return writing.create(path, text + "\n")


def replace_input(workspace: Workspace, path: Path, text: str) -> Path | None:
    """Returns where the old file now is."""
    prepare_folder(workspace)
    with set_aside(path) as old:
        store_input(workspace, path, text)
    return old


def prepare_folder(workspace: Workspace) -> None:
    """Keep what we write out of git, and leave the user's own files in its sight."""
    folder = workspace.inputs
    rules = folder / ".gitignore"
    if os.path.lexists(rules):
        if not _rules_in(rules).startswith((GITIGNORE, SHARED_HEADING)):
            writing.create(folder / CACHE / ".gitignore", "*\n")  # The user's rules stay theirs.
    elif _holds_users_files(folder):
        writing.create(rules, SHARED_GITIGNORE)
    else:
        writing.create(rules, GITIGNORE)
        writing.create(folder / "README.md", README)


def _rules_in(path: Path) -> str:
    return unify_newlines(read_bytes(path).decode(errors="replace")) if path.is_file() else ""


def _holds_users_files(folder: Path) -> bool:
    entries = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return any(not path.relative_to(folder).parts[0].startswith(".") for path in entries)


def _hide_from_git(workspace: Workspace, path: Path) -> None:
    """In a folder shared with the user's files, each fetched input is ignored by its name."""
    rules = workspace.inputs / ".gitignore"
    if not _rules_in(rules).startswith(SHARED_HEADING):
        return
    rule = "/" + path.relative_to(workspace.inputs).as_posix()

    def with_rule(text: str) -> str:
        return text if rule in text.split("\n") else text.removesuffix("\n") + f"\n{rule}\n"

    writing.edit(rules, with_rule)
