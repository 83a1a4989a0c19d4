"""A copy of the workspace in which a program runs, so that the run changes nothing of the user's.

A stage holds each file under its whole real path. So `..` leads where it should, and a path in a
message is made real by taking its start away. What is too large to copy is a link, and the guest
has it copied before anything is written through it. Without symbolic links it is left out instead,
until a program asks for it.
"""

import os
import shutil
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from aoc.basics import windows
from aoc.core.running.process import new_folder
from aoc.guest import paths

SMALL_FILE, LARGEST_FILE = 2**20, 2**24
MOST_FILES, MOST_BYTES = 2000, 2**26
MOST_NEIGHBOURS = 500
# A build in a stage must not be taken for the user's own, so these are not even linked.
LEFT_EMPTY = (".git", "target", "__pycache__")
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")

State = tuple[object, ...]
FOLDER: State = ("folder",)
OURS: State = ("ours",)
LACKING: State = ("lacking",)


class _Contents(Enum):
    COPIED = auto()
    LINKED = auto()
    LEFT_OUT = auto()


class Stage:
    """Paths are real ones, except where they are called staged."""

    def __init__(self, root: str) -> None:
        self.root, self.top = root, str(new_folder())
        self.is_as_new = True
        self._brought: set[str] = set()
        self._opened = {root, *map(str, Path(root).parents)}
        self._placed: set[str] = set()
        self._made: dict[str, State] = {}
        """What each entry here was made from."""
        self._states: dict[str, State] = {}
        """How each was, before the program ran."""

    def staged(self, path: str) -> str:
        return paths.staged(path, self.top)

    def real(self, staged: str) -> str:
        return paths.unstaged(staged, self.top)

    def lacks(self, path: str) -> bool:
        """Whether the user has it, and it is not here for want of a link."""
        if windows.HAS_SYMBOLIC_LINKS or path in self._made or _is_left_empty(path, self.root):
            return False
        return os.path.exists(path) and not os.path.lexists(self.staged(path))

    def with_real_paths(self, text: str) -> str:
        anchor = Path(self.root).anchor
        return text.replace(self.staged(anchor), anchor)

    def open(self, folder: str) -> None:
        """From the next `update` on, it is a folder here and not a link to the user's."""
        folder = self._spelt(folder)
        self._opened.update(map(str, (folder, *Path(folder).parents)))

    def bring(self, path: str) -> None:
        """From the next `update` on, it is copied whatever its size, as a folder's files are."""
        self._brought.add(self._spelt(path))
        self.open(path if os.path.isdir(path) else os.path.dirname(path))

    def reserve(self, path: str) -> None:
        """For a file of ours. Whatever the program makes of it is never the user's."""
        self._placed.add(self._spelt(path))
        self.open(os.path.dirname(path))

    def update(self) -> None:
        """Catches up with the user's files."""
        wanted = {path: state for path, state in self._listing() if path not in self._placed}
        for path in [path for path in self._made if path not in self._placed][::-1]:
            if wanted.get(path) != self._made[path]:
                self._remove(path)
        for path, state in wanted.items():
            if path not in self._made and state != LACKING:
                with suppress(OSError):  # It cannot be read or linked, or has just gone.
                    self._make(path, state)

    def place(self, path: str, content: Iterable[str] | Path) -> None:
        staged = self.staged(path := self._spelt(path))
        self._remove(path)
        if isinstance(content, Path):
            shutil.copyfile(content, staged)
        else:
            with open(staged, "w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(content)
        self._made[path], self._states[path] = OURS, _state(os.lstat(staged))

    def is_brought(self, path: str) -> bool:
        return self._spelt(path) in self._brought

    def has_changed(self, path: str) -> bool:
        with suppress(OSError, KeyError):
            return _state(os.lstat(self.staged(path))) != self._states[self._spelt(path)]
        return False

    def accept_changes(self) -> None:
        """They are a build's, and not the program's."""
        for path in self._changes():
            self._made.update({path: OURS} if path in self._made else {})
        self._states = dict(self._walk(self.top))

    def written(self) -> list[str]:
        """The files and folders that the program has made or changed."""
        return [path for path, state in self._changes().items() if state]

    def deliver(self, withheld: set[str]) -> list[str]:
        """Does to the user's files what the program did here. Returns those that it could not."""
        undelivered = []
        changes = {path: now for path, now in self._changes().items() if path not in withheld}
        for path, now in sorted(changes.items(), key=lambda item: (not item[1], item[0])):
            try:
                if now == FOLDER:
                    os.makedirs(path, exist_ok=True)
                elif self._made.get(path) != _source_state(path):  # Changed meanwhile, by another.
                    undelivered += [path] * bool(now)
                elif now:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                    staged = self.staged(path)
                    is_its_link = os.path.islink(staged) and not os.path.isabs(os.readlink(staged))
                    shutil.copy(staged, path, follow_symlinks=not is_its_link)
                elif not os.path.isdir(path):
                    os.remove(path)
            except OSError:
                undelivered.append(path)
        for path in sorted(changes, reverse=True):
            if not changes[path] and self._made.get(path) == FOLDER:
                with suppress(OSError):
                    os.rmdir(path)
        return undelivered

    def put_back(self) -> None:
        unwanted = sorted({*self._changes(), *self._placed}, reverse=True)
        for path in unwanted:
            self._remove(path)
        self.is_as_new = not any(os.path.lexists(self.staged(path)) for path in unwanted)
        self._placed.clear()

    def _spelt(self, path: str) -> str:
        return windows.as_on_disk(path, self.root)

    def _changes(self) -> dict[str, State | None]:
        now = dict(self._walk(self.top))
        return {
            path: now.get(path)
            for path in (now.keys() | self._states.keys()) - self._placed
            if now.get(path) != self._states.get(path) and not _is_left_empty(path, self.root)
        }

    def _walk(self, staged: str) -> Iterator[tuple[str, State]]:
        for entry in _entries(staged):
            if not (entry.is_dir(follow_symlinks=False) and windows.is_plain_folder(entry.path)):
                # On Windows, what the listing knows is less, and may be out of date.
                with suppress(OSError):
                    yield self.real(entry.path), _state(os.lstat(entry.path))
            elif entry.name not in LEFT_EMPTY:
                if (
                    os.path.dirname(real := self.real(entry.path)) != real
                ):  # A drive is always here.
                    yield real, FOLDER
                yield from self._walk(entry.path)

    def _listing(self) -> Iterator[tuple[str, State]]:
        """What should be here, with each folder before what it holds."""
        anchors = {Path(folder).anchor for folder in self._opened}
        folders = deque((anchor, _Contents.LINKED) for anchor in anchors)
        files = size = 0
        others: list[tuple[int, bool, str, State]] = []
        while folders:
            folder, contents = folders.popleft()
            contents = _Contents.COPIED if folder in (self.root, *self._brought) else contents
            for path in self._paths_in(folder, contents):
                state = _source_state(path)
                is_wanted = path in self._brought or folder in self._brought
                has_room = contents is _Contents.COPIED and files < MOST_FILES and size < MOST_BYTES
                if path in self._opened or state == FOLDER:
                    inside = _contents_of(path) if has_room else _Contents.LINKED
                    inside = contents if contents is _Contents.LEFT_OUT else inside
                    if path not in self._opened and inside is _Contents.LINKED:
                        yield path, self._link_to_folder(path)
                    else:
                        yield path, FOLDER
                        folders.append((path, inside))
                elif state and (is_wanted or (has_room and _size(state) <= SMALL_FILE)):
                    files, size = files + 1, size + _size(state)
                    yield path, state
                elif state:
                    others.append((_size(state), has_room or self._is_helper(path), path, state))
        # Larger files get the room that is left, so that they take no small one's.
        for length, may_be_copied, path, state in sorted(others):
            if may_be_copied and length <= LARGEST_FILE and size < MOST_BYTES:
                size += length
                yield path, state
            else:
                yield path, ("link", path) if windows.HAS_SYMBOLIC_LINKS else LACKING

    def _is_helper(self, file: str) -> bool:
        """An import is not seen in time to fetch what could not be linked."""
        is_beside = file.endswith(".py") and os.path.dirname(file) == os.path.dirname(self.root)
        return is_beside and not windows.HAS_SYMBOLIC_LINKS

    def _paths_in(self, folder: str, contents: _Contents) -> Iterable[str]:
        asked_for = (at for at in (*self._opened, *self._brought) if at != folder)
        found = {at for at in asked_for if os.path.dirname(at) == folder}
        is_near = paths.is_inside(folder, self.root) or folder == os.path.dirname(self.root)
        is_of_use = windows.HAS_SYMBOLIC_LINKS or is_near or contents is _Contents.COPIED
        if is_of_use and contents is not _Contents.LEFT_OUT:
            most = None if paths.is_inside(folder, self.root) else MOST_NEIGHBOURS
            found.update(entry.path for entry in islice(_entries(folder), most))
        return found - {os.path.dirname(self.top)}

    def _link_to_folder(self, folder: str) -> State:
        if not windows.HAS_SYMBOLIC_LINKS:
            # Some tools that clear out temporary files follow junctions, and delete what they find.
            can_be_remade = paths.is_inside(folder, self.root) and _is_environment(folder)
            return ("junction", folder) if can_be_remade else LACKING
        real = os.path.realpath(folder)
        is_inside = real != folder and paths.is_inside(real, self.root)
        return "link", self.staged(real) if is_inside else folder

    def _make(self, path: str, source: State) -> None:
        staged = self.staged(path)
        if source == FOLDER:
            os.makedirs(staged, exist_ok=True)
        else:
            self._remove(path)
            if source[0] == "link":
                os.symlink(str(source[1]), staged)
            elif source[0] == "junction":
                windows.join_folder(path, staged)
            else:
                shutil.copy2(path, staged)
        self._made[path] = source
        self._states[path] = FOLDER if source == FOLDER else _state(os.lstat(staged))

    def _remove(self, path: str) -> None:
        staged = self.staged(path)
        self._made.pop(path, None)
        self._states.pop(path, None)
        with suppress(OSError):
            windows.remove(staged)


class Stages:
    """They are kept while a command lasts, one for each run that is going on."""

    def __init__(self) -> None:
        self._idle: list[Stage] = []
        self._lock = threading.Lock()

    def take(self, root: Path) -> Stage:
        with self._lock:
            for stage in self._idle:
                if stage.root == str(root):
                    self._idle.remove(stage)
                    return stage
        return Stage(str(root))

    def give_back(self, stage: Stage) -> None:
        stage.put_back()
        if stage.is_as_new:  # Windows keeps a file for as long as any process has it open.
            with self._lock:
                self._idle.append(stage)

    def close(self) -> None:
        while self._idle:
            with suppress(OSError):
                windows.remove(self._idle.pop().top)


def _contents_of(folder: str) -> _Contents:
    name = os.path.basename(folder)
    if name in LEFT_EMPTY or folder.endswith(os.path.join("inputs", ".cache")):
        return _Contents.LEFT_OUT
    # Without links, a linked folder is copied, unless it leads back to where it is.
    is_link = not windows.is_plain_folder(folder) and (
        windows.HAS_SYMBOLIC_LINKS or paths.is_inside(folder, os.path.realpath(folder))
    )
    is_a_tools_cache = os.path.lexists(os.path.join(folder, "CACHEDIR.TAG"))
    is_linked = _is_environment(folder) or is_a_tools_cache or is_link
    return _Contents.LINKED if is_linked else _Contents.COPIED


def _is_environment(folder: str) -> bool:
    is_marked = any(os.path.lexists(os.path.join(folder, at)) for at in ENVIRONMENT_MARKS)
    return is_marked or os.path.basename(folder) == "node_modules"


def _is_left_empty(path: str, root: str) -> bool:
    return any(step in LEFT_EMPTY for step in path.removeprefix(root).split(os.sep))


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries


def _source_state(path: str) -> State | None:
    """None for what is neither a file nor a folder."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (
        FOLDER if S_ISDIR(status.st_mode) else _state(status) if S_ISREG(status.st_mode) else None
    )


def _state(status: os.stat_result) -> State:
    # The time of the last change cannot be set back, as the time of modification can.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _size(state: State) -> int:
    return state[0] if isinstance(state[0], int) else 0
