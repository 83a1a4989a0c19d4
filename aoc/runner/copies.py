"""The plain copies of the workspace, in which every run but the user's own happens.

A copy is filled before a run. Afterwards it is searched for what the run changed, and only those
files are thrown away, so the next run need not wait for a whole new copy.

The user's files are only ever read here. Nothing is copied back, and no link is followed in a copy,
so a damaged copy can make a run fail and can do no more harm than that.
"""

import os
import re
import shutil
import stat
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from aoc.basics.errors import cannot_write
from aoc.basics.temporary import new_folder
from aoc.guest.paths import in_copy, out_of_copy
from aoc.guest.system import link_to_folder
from aoc.runner.copy_contents import Contents, Version, is_build_folder

MAY_HOLD_A_TOKEN = re.compile(r"(?i)^\.env|session|token|cookie|secret")
LARGEST_TOKEN_FILE = 2**16
CHUNK_BYTES = 2**20
BINARY = getattr(os, "O_BINARY", 0)
EMPTY_HEAD = b"ref: refs/heads/main\n"

State = tuple[int, ...]


class Copy:
    """One copy, with a temporary folder of its own. One run at a time uses it."""

    def __init__(self) -> None:
        self.top, self.temporary = str(new_folder()), str(new_folder())
        self.contents: Contents | None = None
        self._is_complete = False
        self._states = {path: _state_of(path) for path in (self.top, self.temporary)}
        """The state in which we left each path in the copy."""
        self._versions: dict[str, Version] = {}
        """For each path in the copy, the version of the user's file that it holds."""

    def fill(self, contents: Contents) -> None:
        """Bring over each file that the copy lacks, or that the user has saved since."""
        if contents is self.contents and self._is_complete:
            return
        if self.contents and contents is not self.contents:
            self._remove_outdated(self.contents, contents)
        self.contents = contents
        for folder in contents.folders:
            self._make_folder(self.place_of(folder))
        for path, version in contents.files.items():
            if (target := self.place_of(path)) not in self._states:
                self._copy_file(path, target, version)
        for folder in contents.environments:
            if (link := self.place_of(folder)) not in self._states:
                link_to_folder(folder, link)
                self._states[link] = _state_of(link)
        for folder in contents.repositories:
            self._make_empty_repository(self.place_of(os.path.join(folder, ".git")))
        self._is_complete = True

    def place_of(self, path: str) -> str:
        return in_copy(path, self.top)

    def changes(self) -> list[str]:
        """The files and folders in the copy that are new, changed or gone since it was filled."""
        changed, unseen, waiting = [], set(self._states), [self.top, self.temporary]
        links = set(map(self.place_of, self.contents.environments if self.contents else ()))
        while waiting:
            path = waiting.pop()
            unseen.discard(path)
            state = _state_of(path)
            if state != self._states.get(path):
                changed.append(path)
            elif state and stat.S_ISDIR(state[0]) and path not in links:
                waiting += (path + os.sep + name for name in os.listdir(path))
        return [*changed, *unseen]

    def files_among(self, changes: list[str]) -> Iterator[str]:
        """The real paths that the files in these changes stand for, apart from a build's files."""
        for path in (path for path in changes if path.startswith(self.top + os.sep)):
            if os.path.islink(path):
                continue
            if os.path.isfile(path):
                yield out_of_copy(path, self.top)
            elif os.path.isdir(path) and not is_build_folder(path, names := os.listdir(path)):
                inside = [os.path.join(path, name) for name in names]
                yield from self.files_among(inside if "pyvenv.cfg" not in names else [])

    def throw_away(self, changes: list[str]) -> None:
        """Remove what a run has changed, so that no later run sees it. `fill` mends the gaps."""
        if self.top in changes or self.temporary in changes:
            raise OSError("The copy itself has been removed or replaced.")
        # A path that is listed only because its folder was replaced may now lead through a link.
        for path in sorted(changes):
            if os.path.dirname(path) in self._states:
                _remove(path)
            if self._states.pop(path, None) is not None:
                self._is_complete = False

    def remove(self) -> None:
        for folder in (self.top, self.temporary):
            with suppress(OSError):
                _remove(folder)

    def _remove_outdated(self, old: Contents, new: Contents) -> None:
        outdated = [
            self.place_of(path)
            for path in old.files
            if self._versions.get(self.place_of(path)) != new.files.get(path)
        ]
        gone = {*old.folders} - {*new.folders} | {*old.environments} - {*new.environments}
        for folder in map(self.place_of, gone):
            outdated += [folder, *(p for p in self._states if p.startswith(folder + os.sep))]
        # While a watch waits, the system may clear out old temporary files.
        self.throw_away([*outdated, *self.changes()])

    def _make_folder(self, folder: str) -> None:
        if folder not in self._states:
            self._make_folder(os.path.dirname(folder))
            os.mkdir(folder)
            self._states[folder] = _state_of(folder)

    def _copy_file(self, path: str, target: str, version: Version) -> None:
        try:
            source = os.open(path, os.O_RDONLY | BINARY)
        except OSError:  # The solution could not have read it at home either.
            return
        try:
            chunks: Iterator[bytes] = iter(partial(os.read, source, CHUNK_BYTES), b"")
            if _may_hold_a_token(path, version):
                chunks = iter([_without_tokens(b"".join(chunks))])
            self._write(target, chunks, version)
        finally:
            os.close(source)
        self._versions[target] = version

    def _write(self, target: str, chunks: Iterator[bytes], version: Version) -> None:
        # Windows could not remove a read-only file.
        opener = partial(os.open, mode=version.mode | stat.S_IWUSR)
        with open(target, "xb", opener=opener) as file:
            file.writelines(chunks)
        # With its old time, the file shows even a write that comes within the same tick.
        os.utime(target, ns=(version.modified_ns, version.modified_ns))
        self._states[target] = _state_of(target)

    def _make_empty_repository(self, folder: str) -> None:
        """Make just enough of a `.git` for `git rev-parse`, by which helpers find the workspace."""
        for name in ("objects", "refs"):
            self._make_folder(os.path.join(folder, name))
        if (head := os.path.join(folder, "HEAD")) not in self._states:
            self._write(head, iter([EMPTY_HEAD]), Version(0o644, 0, 10**18, 0))


class Copies:
    """The copies that no run is using. There is at most one copy of a folder for each worker."""

    def __init__(self) -> None:
        self._contents: dict[str, Contents] = {}
        self._idle: list[Copy] = []
        self._looking = threading.Lock()
        self._choosing = threading.Lock()

    def take(self, top: Path, nearest: Path) -> Copy:
        """A copy of the folder `top`, as the folder was at the first call since `look_again`."""
        with self._looking:
            contents = self._contents.get(str(top))
            if not (contents and contents.serves(str(nearest))):
                contents = self._contents[str(top)] = Contents(str(top), str(nearest))
        with self._choosing:
            copy = next((c for c in self._idle if c.contents and c.contents.top == str(top)), None)
            if copy:
                self._idle.remove(copy)
        if copy:
            try:
                copy.fill(contents)
                return copy
            except OSError:
                copy.remove()
        try:
            (copy := Copy()).fill(contents)
        except OSError as error:
            raise cannot_write(Path(error.filename or "the temporary folder"), error) from None
        return copy

    def give_back(self, copy: Copy, changes: list[str]) -> None:
        try:
            copy.throw_away(changes)
        except OSError:  # Some of what the run wrote is still there.
            copy.remove()
            return
        with self._choosing:
            self._idle.append(copy)

    def look_again(self) -> None:
        """The user's files may have changed, so have the next copy show them as they are now."""
        with self._looking:
            self._contents = {}

    def close(self) -> None:
        while self._idle:
            self._idle.pop().remove()


def _state_of(path: str) -> State:
    """What changes when a file is written, or when a folder is replaced. It is empty if none is."""
    try:
        status = os.lstat(path)
    except OSError:
        return ()
    if stat.S_ISREG(status.st_mode):
        return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns
    return status.st_mode, status.st_ino


def _remove(path: str) -> None:
    """Remove a file, a link or a whole folder. A link is never followed."""
    try:
        os.unlink(path)
    except FileNotFoundError:
        pass
    except OSError:
        shutil.rmtree(path)


def _may_hold_a_token(path: str, version: Version) -> bool:
    name = os.path.basename(path)
    is_named_so = MAY_HOLD_A_TOKEN.search(name) and not name.endswith(".py")
    return bool(is_named_so) and version.size <= LARGEST_TOKEN_FILE


def _without_tokens(content: bytes) -> bytes:
    """A file such as `.env` keeps its other lines, since a helper may insist on reading them."""
    from aoc.guest.tokens import hide_tokens

    return hide_tokens(content.decode("latin-1")).encode("latin-1")
