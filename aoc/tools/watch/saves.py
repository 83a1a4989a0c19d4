"""Noticing saves that matter to the days being run.

It polls a few files, rather than asking the system: which files matter is known only as they are
imported, they may be links to anywhere, and their folder may vanish and come back.
"""

import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from aoc.guest import paths
from aoc.runner.shared_resources import Shared

LOOK_SECONDS = 0.005
# With very many files, we look less often, so that looking takes at most this share of a core.
SHARE_OF_TIME = 0.03
# An editor saves in several steps, so we wait until the file has been still for this long.
QUIET_SECONDS = 0.002
EMPTY_FILE_SECONDS = 0.05
READ_EVERY_SECONDS = 1.0

State = tuple[int, ...] | None


class Watcher:
    """Watches the day's source files from a thread, and cancels the runner's jobs when one is
    saved.
    """

    def __init__(self, shared: Shared, list_files: Callable[[], frozenset[Path]]) -> None:
        self._shared, self._list_files = shared, list_files
        self._files: dict[str, State] = {}
        self._folders: dict[str, State] = {}
        self._listed: frozenset[Path] = frozenset()
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def begin_round(self, folders: Iterable[Path]) -> None:
        """Take the files as they are now for unchanged. When one of `folders` changes, list the
        files again.
        """
        with self._lock:
            self._shared.start_afresh()
            self._folders = {str(folder): _state(str(folder)) for folder in folders}
            self._listed = self._list_files()
            self._files = {path: _state(path) for path in (*self._files, *map(str, self._listed))}

    def _watch(self) -> None:
        pause, next_reading = LOOK_SECONDS, 0.0
        while not self._stop.wait(pause):
            began = time.thread_time()
            with self._lock:
                # Coarse file times can hide an edit of the same length, so sometimes we read the
                # files.
                reads = time.monotonic() > next_reading
                next_reading = time.monotonic() + READ_EVERY_SECONDS if reads else next_reading
                if not self._shared.turns.cancelled.is_set() and self._has_changed(reads):
                    self._let_it_settle()
                    self._shared.turns.cancel()
            pause = min(0.25, max(LOOK_SECONDS, (time.thread_time() - began) / SHARE_OF_TIME))

    def _has_changed(self, reads: bool) -> bool:
        if any(_state(path) != state for path, state in self._files.items()):
            return True
        code = self._shared.code.copy()
        new = {path: stamp for path, stamp in code.items() if path not in self._files}
        self._files |= {path: _state(path) for path in new}
        if paths.changed(code if reads else new):
            return True
        folders = {folder: _state(folder) for folder in self._folders}
        if folders == self._folders:
            return False
        self._folders = folders
        return self._list_files() != self._listed

    def _let_it_settle(self) -> None:
        """Wait for a save to finish. A file that has just been emptied or moved is likely to be
        back in a moment.
        """
        deadline = time.monotonic() + EMPTY_FILE_SECONDS
        seen = None
        while time.monotonic() < deadline:
            now = {path: s for path, old in self._files.items() if (s := _state(path)) != old}
            if now == seen and all(state and state[0] for state in now.values()):
                return
            seen = now
            time.sleep(QUIET_SECONDS)


class Snapshot:
    """The state of some data files. A run may rewrite them itself, so only a change between runs is
    a save.
    """

    def __init__(self, paths: Iterable[str]) -> None:
        self._states = {path: _state(path) for path in paths}

    def is_outdated(self) -> bool:
        return any(_state(path) != state for path, state in self._states.items())


def _state(path: str) -> State:
    try:
        status = os.stat(path)  # noqa: PTH116  (hundreds of times a second)
    except OSError:
        return None
    # Tools can set a file's time of modification back, but not its time of change.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
