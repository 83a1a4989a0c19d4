"""Doing tasks side by side, while what they give and say comes out in their order."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from aoc.values.progress import Progress

TICK_SECONDS = 0.05

Item = TypeVar("Item")


class CancelledError(Exception):
    """The job's files changed, so its result is of no use."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with where the solution was."""

    def __init__(self, stack: str | None) -> None:
        self.stack = stack


class Lane(Generic[Item]):
    """A task's thread, and its way to the main one, where all printing is done."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.waiting: deque[tuple[Item | Callable[[], None], threading.Event | None]] = deque()
        self.is_done = self.is_stopped = self.is_debugging = self.wants_stack = False
        self.activity: tuple[str, float] | None = None
        """What is running, and for how long it has."""
        self.stack: str | None = None
        self.error: BaseException | None = None
        self.poke: Callable[[], None] = lambda: None
        """Makes the task look at `is_stopped` now."""
        self._wake = wake
        self._thread: threading.Thread | None = None

    def post(self, item: Item | Callable[[], None], *, wait: bool = False) -> None:
        """A function is called, and anything else is yielded, when this task's turn has come."""
        taken = threading.Event() if wait else None
        self.waiting.append((item, taken))
        self._wake()
        while taken and not self.is_stopped and not taken.wait(TICK_SECONDS):
            pass

    def start(self, task: Callable[["Lane[Item]"], None]) -> None:
        def run() -> None:
            try:
                task(self)
            except BaseException as error:
                self.error = error
            self.is_done = True
            self._wake()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.is_stopped = True
        self.poke()
        for _, taken in list(self.waiting):
            if taken:
                taken.set()

    def join(self) -> None:
        if self._thread:
            self._thread.join()


class Lanes:
    def __init__(self, progress: Progress) -> None:
        self.cancelled = threading.Event()
        self._progress = progress
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._open: list[deque[Lane[object]]] = []

    def cancel(self) -> None:
        """From any thread."""
        self.cancelled.set()
        self._wake()

    def close(self) -> None:
        """Ends the tasks of runs that were left unfinished."""
        for lanes in self._open:
            _stop(lanes)

    def in_order(
        self, tasks: Iterable[Callable[[Lane[Item]], None] | Item], parallel: int
    ) -> Iterator[Item]:
        """`tasks` is read only as lanes come free. An item in it takes its place in the order."""
        lanes: deque[Lane[Item]] = deque()
        upcoming: Iterator[Callable[[Lane[Item]], None] | Item] | None = iter(tasks)
        self._open.append(lanes)  # type: ignore[arg-type]
        try:
            while lanes or upcoming:
                if self.cancelled.is_set():
                    raise CancelledError
                if lanes and lanes[0].waiting:
                    yield from self._pass_on(lanes[0])
                elif lanes and lanes[0].is_done:
                    self._retire(lanes)
                elif upcoming and sum(not lane.is_done for lane in lanes) < parallel:
                    upcoming = self._start_next(upcoming, lanes)
                else:
                    self._wait_for(lanes[0])
        except KeyboardInterrupt:
            if not lanes:
                raise
            lanes[0].wants_stack = True
            _stop(lanes)
            raise Interrupted(lanes[0].stack) from None
        finally:
            _stop(lanes)
            self._open = [other for other in self._open if other is not lanes]
            self._progress.stopped()

    def _pass_on(self, lane: Lane[Item]) -> Iterator[Item]:
        item, taken = lane.waiting.popleft()
        if callable(item):
            item()
        else:
            self._progress.stopped()
            yield item
        if taken:
            taken.set()

    def _retire(self, lanes: deque[Lane[Item]]) -> None:
        if not lanes[0].waiting and (error := lanes.popleft().error):
            raise error

    def _start_next(
        self, upcoming: Iterator[Callable[[Lane[Item]], None] | Item], lanes: deque[Lane[Item]]
    ) -> Iterator[Callable[[Lane[Item]], None] | Item] | None:
        for task in upcoming:
            lanes.append(lane := Lane[Item](self._wake))
            if callable(task):
                lane.start(task)
            else:
                lane.post(task)
                lane.is_done = True
            return upcoming
        return None

    def _wait_for(self, lane: Lane[Item]) -> None:
        try:
            with suppress(queue.Empty):
                self._wakes.get(timeout=TICK_SECONDS)
        except KeyboardInterrupt:
            if not lane.is_debugging:  # Or the debugger got it too, and it was meant for it.
                raise
        if (activity := lane.activity) and not lane.is_debugging:
            self._progress.running(*activity)

    def _wake(self) -> None:
        self._wakes.put(None)


def _stop(lanes: Iterable[Lane[Item]]) -> None:
    for lane in lanes:
        lane.stop()
    for lane in lanes:
        lane.join()
