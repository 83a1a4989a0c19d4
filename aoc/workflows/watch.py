"""`--watch`: noticing saves that matter to the days being run."""

import threading
from pathlib import Path
from typing import Self

from aoc.registry.catalog import Day
from aoc.values.errors import SetupError
from aoc.workflows.session import Session
from aoc.workspace.inputs import prepare_folder

# An editor's save is several events. They are gathered until it has been quiet for this long.
QUIET_MILLISECONDS = 10
GATHER_AT_MOST_MILLISECONDS = 200
READY_CHECK_MILLISECONDS = 20


class Watcher:
    """Sets `changed` on a save. It watches folders, because many editors save by renaming."""

    def __init__(
        self, session: Session, days: list[Day], own_input: Path | None, changed: threading.Event
    ) -> None:
        session.workspace.require_writable("watch")
        prepare_folder(session.workspace)
        self._session = session
        self._days = days
        self._own_input = own_input.resolve() if own_input else None
        self._changed = changed
        self._ready = threading.Event()
        self._stop = threading.Event()
        self._failure: Exception | None = None
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        workspace = self._session.workspace
        self._start([workspace.catalog.folder, workspace.inputs], recursive=True)
        if self._own_input and self._own_input.parent.is_dir():
            self._start([self._own_input.parent], recursive=False)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def check(self) -> None:
        if self._failure:
            raise SetupError(
                f"Cannot watch the workspace: {self._failure}.",
                "Set WATCHFILES_FORCE_POLLING=1 to look for changes without the system's help.",
            )

    def _start(self, folders: list[Path], *, recursive: bool) -> None:
        self._ready.clear()
        self._threads.append(threading.Thread(target=self._watch, args=(folders, recursive)))
        self._threads[-1].start()
        self._ready.wait()  # Or a save during the first run could be missed.

    def _watch(self, folders: list[Path], recursive: bool) -> None:
        from watchfiles import watch

        try:
            batches = watch(
                *folders,
                watch_filter=lambda _, path: self._matters(Path(path)),
                debounce=GATHER_AT_MOST_MILLISECONDS,
                step=QUIET_MILLISECONDS,
                rust_timeout=READY_CHECK_MILLISECONDS,
                yield_on_timeout=True,
                stop_event=self._stop,
                recursive=recursive,
                ignore_permission_denied=True,
            )
            for changes in batches:
                self._ready.set()
                if changes:
                    self._changed.set()
        except Exception as error:
            self._failure = error
            self._changed.set()
            self._ready.set()

    def _matters(self, path: Path) -> bool:
        workspace = self._session.workspace
        if path == self._own_input:
            return True
        for day in self._days:
            stored = workspace.input_path(day.puzzle, self._session.account)
            # A folder and its file can appear together, before the folder is being watched.
            if path == day.examples_path or (stored and path in (stored, stored.parent)):
                return path != workspace.inputs
        is_module = path.suffix == ".py" and path.stem.isidentifier()
        if not (is_module and path.is_relative_to(workspace.catalog.folder)):
            return False
        return not self._is_unrelated_day(path)

    def _is_unrelated_day(self, path: Path) -> bool:
        """Editing another day should not cancel a long run, unless something here names it."""
        catalog = self._session.workspace.catalog
        watched = {day.puzzle for day in self._days}
        try:
            others = {p for day in catalog.all() if day.puzzle not in watched for p in day.sources}
            if path not in others:
                return False
            reached = set(catalog.folder.rglob("*.py")) - others
            while path not in reached:
                source = b"".join(module.read_bytes() for module in reached)
                named = {other for other in others - reached if other.stem.encode() in source}
                if not named:
                    return True
                reached |= named
        except OSError:  # A file was caught between an editor's two renames.
            pass
        return False
