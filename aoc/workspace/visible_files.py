"""The files whose text is about to be published by git, even if `git init` has yet to come."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, filterfalse, islice
from pathlib import Path

from aoc.basics.errors import AocError
from aoc.basics.git import git, repositories_around
from aoc.basics.text_files import read_input
from aoc.workspace.settings import Workspace

MOST_FILES = 1000
UNTRACKED = "?"
NOT_THE_USERS = ("__pycache__", "node_modules")


class VisibleFile:
    """A file that is new to git, or that has changed since the last commit."""

    def __init__(self, path: Path, *, is_tracked: bool) -> None:
        self.path, self.is_tracked, self.size = path, is_tracked, path.lstat().st_size

    @cached_property
    def text_hash(self) -> int | None:
        """This is kept so that a command for many days reads the file only once."""
        with suppress(OSError, AocError):
            return hash(read_input(self.path)) if self.path.is_file() else None
        return None


def visible_files(workspace: Workspace) -> list[VisibleFile]:
    """The files, up to a limit.

    A folder that is over the limit by itself, as one of an animation's frames may be, is left out.
    """
    root, files = workspace.root, []
    folders = _asking_git(root) if repositories_around(root) else _without_git(workspace)
    not_crowded = (entries for entries in folders if len(entries) <= MOST_FILES)
    for name, is_tracked in islice(chain.from_iterable(not_crowded), MOST_FILES):
        with suppress(OSError):
            files.append(VisibleFile(root / name, is_tracked=is_tracked))
    return files


def _asking_git(root: Path) -> Iterable[list[tuple[str, bool]]]:
    """For each folder, its files and whether git tracks them. Crowded folders come last."""
    staged = git(root, "diff", "--cached", "--name-only", "--no-renames", "--relative", "-z")
    is_tracked = dict.fromkeys(staged.names, True)
    listing = git(root, "ls-files", "-t", "--others", "--modified", "--exclude-standard", "-z")
    for entry in listing.names:
        tag, _, name = entry.partition(" ")
        is_tracked[name] = tag != UNTRACKED
    by_folder = defaultdict(list)
    for name in is_tracked:
        by_folder[name.rpartition("/")[0]].append((name, is_tracked[name]))
    return sorted(by_folder.values(), key=len)


def _without_git(workspace: Workspace) -> Iterator[list[tuple[str, bool]]]:
    """The same with no repository, from the top folder down. `inputs/` has patterns of its own."""
    folders = [workspace.root]
    for folder in islice(folders, MOST_FILES):
        _, subfolders, names = next(os.walk(folder), ("", [], []))
        if "pyvenv.cfg" not in names and folder != workspace.inputs:
            wanted = (n for n in sorted(subfolders) if n[0] != "." and n not in NOT_THE_USERS)
            folders += filterfalse(Path.is_symlink, map(folder.joinpath, wanted))
            yield [(f"{folder}/{name}", False) for name in names]
