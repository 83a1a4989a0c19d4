"""Choosing which of the workspace's files go into a copy: the nearest first, up to a limit."""

import os
import re
import stat
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics.git import repositories_around
from aoc.basics.temporary import OWNER_FILE
from aoc.guest.paths import is_inside

MOST_FILES = 3000
MOST_BYTES = 64 * 10**6
# A folder is known by its name, or by a file that its tool always puts in it.
ENVIRONMENT_NAMES, ENVIRONMENT_MARKS = ("node_modules",), ("pyvenv.cfg", "conda-meta")
BUILD_NAMES = ("__pycache__", ".gradle", ".zig-cache", ".stack-work", "dist-newstyle", "_build")
BUILD_MARKS = ("CACHEDIR.TAG", "CMakeCache.txt", OWNER_FILE)
OUR_BUILDS = os.path.join("inputs", ".cache")
WITHOUT_DIGITS = str.maketrans("", "", "0123456789")
# Some disks keep a file's time only to the nearest two seconds.
SETTLED_SECONDS = 2


class Version(NamedTuple):
    """What tells one state of a file from the next."""

    mode: int
    size: int
    modified_ns: int
    changed_ns: int
    """For a file that was saved just now, this is the time at which we looked. Another save could
    leave that file's times as they are, so it counts as changed at our next look."""


class Contents:
    """The real paths of all that a copy of one folder holds."""

    def __init__(self, top: str, nearest: str) -> None:
        """Look through `top`, outwards from the file or folder `nearest`."""
        self.top, self.nearest = top, nearest
        self.files: dict[str, Version] = {}
        self.folders: list[str] = []
        self.environments: list[str] = []
        """The folders that the copy links to."""
        self.repositories = [str(p) for p in repositories_around(Path(top)) if p != Path(top)]
        """The folders that have a `.git`."""
        self.builds: list[str] = []
        self.left_out: list[str] = []
        """What the limit has left out. A folder ends in a slash, and `*` stands for digits."""
        self._bytes = 0
        self._look_outwards(nearest if os.path.isdir(nearest) else os.path.dirname(nearest))

    def serves(self, nearest: str) -> bool:
        """Whether looking outwards from this other path would find the same."""
        is_there = nearest in self.files or nearest == self.top
        return nearest == self.nearest or (is_there and not self.left_out)

    @property
    def _room(self) -> int:
        return MOST_FILES - len(self.files) - len(self.folders)

    def _look_outwards(self, start: str) -> None:
        waiting, seen = deque([start]), {start}
        while waiting:
            folder = waiting.popleft()
            above = [] if folder == self.top else [os.path.dirname(folder)]
            below = self._add_folder(folder, is_needed=is_inside(start, folder))
            new = [path for path in (*below, *above) if path not in seen]
            seen.update(new)
            waiting += new

    def _add_folder(self, folder: str, *, is_needed: bool) -> list[str]:
        """Add a folder and its files, and return its subfolders."""
        if self._room <= 0 and not is_needed:
            self.left_out.append(folder + os.sep)
            return []
        entries: dict[str, os.DirEntry[str]] = {}
        if os.path.basename(folder) not in ENVIRONMENT_NAMES:
            with suppress(OSError), os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        if not is_needed and _is_environment(folder, entries):
            self.environments.append(folder)
            return []
        if not is_needed and is_build_folder(folder, entries):
            self.builds.append(folder)
            return []
        self.folders.append(folder)
        if entries.pop(".git", None):
            self.repositories.append(folder)
        subfolders = []
        for entry in self._fitting(folder, entries):
            with suppress(OSError):  # It has just been deleted, or is a link to nothing.
                if entry.is_file():
                    self._add_file(entry)
                elif entry.is_dir() and not _leads_back(entry):
                    subfolders.append(entry.path)
        return subfolders

    def _fitting(self, folder: str, entries: dict[str, os.DirEntry[str]]) -> list[os.DirEntry[str]]:
        """The entries for which there is room.

        In a crowded folder, a series such as frame1.png to frame30000.png is left out whole. It
        would otherwise take the room of the solution's other files.
        """
        if len(entries) <= self._room:
            return [entries[name] for name in sorted(entries)]
        series: dict[str, list[str]] = {}
        for name in entries:
            series.setdefault(name.translate(WITHOUT_DIGITS), []).append(name)
        fitting: list[str] = []
        for names in sorted(series.values(), key=len):
            if len(fitting) + len(names) <= self._room:
                fitting += names
            else:
                self.left_out.append(os.path.join(folder, _pattern_of(names)))
        if os.path.dirname(self.nearest) == folder:
            fitting.append(os.path.basename(self.nearest))
        return [entries[name] for name in dict.fromkeys(fitting) if name in entries]

    def _add_file(self, entry: os.DirEntry[str]) -> None:
        status, now = entry.stat(), time.time_ns()
        if self._bytes + status.st_size > MOST_BYTES:
            self.left_out.append(entry.path)
            return
        self._bytes += status.st_size
        is_settled = now - status.st_mtime_ns > SETTLED_SECONDS * 10**9
        changed = status.st_ctime_ns if is_settled else now
        mode = stat.S_IMODE(status.st_mode)
        self.files[entry.path] = Version(mode, status.st_size, status.st_mtime_ns, changed)


def is_build_folder(folder: str, names: Iterable[str]) -> bool:
    """Whether a folder, which has files of these names, holds what a tool has built or cached."""
    if os.path.basename(folder) in BUILD_NAMES or folder.endswith(os.sep + OUR_BUILDS):
        return True
    return any(mark in names for mark in BUILD_MARKS)


def _is_environment(folder: str, names: Iterable[str]) -> bool:
    is_marked = any(mark in names for mark in ENVIRONMENT_MARKS)
    return is_marked or os.path.basename(folder) in ENVIRONMENT_NAMES


def _folders_above(folder: str) -> list[str]:
    parent = os.path.dirname(folder)
    return [] if parent == folder else [parent, *_folders_above(parent)]


def _leads_back(entry: os.DirEntry[str]) -> bool:
    """Whether an entry is a link to a folder that it is in, which could be followed for ever."""
    if not entry.is_symlink():
        return False
    target = os.path.realpath(entry.path)
    return any(is_inside(os.path.realpath(path), target) for path in _folders_above(entry.path))


def _pattern_of(names: list[str]) -> str:
    return names[0] if len(names) == 1 else re.sub("[0-9]+", "*", names[0])
