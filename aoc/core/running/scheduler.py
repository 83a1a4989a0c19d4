"""Doing tasks side by side, while what they give and say comes out in their order."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from aoc.core.job import Progress
from aoc.core.result import Profile

TICK_SECONDS = 0.05

Item = TypeVar("Item")


class CancelledError(Exception):
    """The job's files changed, so its result is of no use."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the stack and the profile of the solution that was running."""

    def __init__(self, stack: str | None, profile: Profile | None) -> None:
        self.stack, self.profile = stack, profile


class Worker(Generic[Item]):
    """The thread of one task. It posts its items to the main thread, which does all the
    printing."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.waiting: deque[tuple[Item | Callable[[], None], threading.Event | None]] = deque()
        self.is_done = self.is_stopped = self.is_debugging = self.wants_stack = False
        self.activity: tuple[str, float] | None = None
        """A label for what is running, and the seconds for which it has run."""
        self.stack: str | None = None
        self.profile: Profile | None = None
        self.error: BaseException | None = None
        self.poke: Callable[[], None] = lambda: None
        """Wakes the task, so that it looks at `is_stopped` at once."""
        self._wake = wake
        self._thread: threading.Thread | None = None

    def post(self, item: Item | Callable[[], None], *, wait: bool = False) -> None:
        """Queue an item for when this task's turn comes. A function is then called, and any other
        item is yielded.
        """
        taken = threading.Event() if wait else None
        self.waiting.append((item, taken))
        self._wake()
        while taken and not self.is_stopped and not taken.wait(TICK_SECONDS):
            pass

    def start(self, task: Callable[["Worker[Item]"], None]) -> None:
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


class Scheduler:
    def __init__(self, progress: Progress) -> None:
        self.cancelled = threading.Event()
        self._progress = progress
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._open: list[deque[Worker[object]]] = []

    def cancel(self) -> None:
        """Make `in_order` raise `CancelledError`. Any thread may call this."""
        self.cancelled.set()
        self._wake()

    def close(self) -> None:
        """End the tasks of any `in_order` that was left unfinished."""
        for workers in self._open:
            _stop(workers)

    def in_order(
        self, tasks: Iterable[Callable[[Worker[Item]], None] | Item], parallel: int
    ) -> Iterator[Item]:
        """Do up to `parallel` tasks at once, and yield their items in the order of the tasks.

        `tasks` is read only as workers come free. A ready item among the tasks keeps its place in
        the order.
        """
        workers: deque[Worker[Item]] = deque()
        upcoming: Iterator[Callable[[Worker[Item]], None] | Item] | None = iter(tasks)
        self._open.append(workers)  # type: ignore[arg-type]
        try:
            while workers or upcoming:
                if self.cancelled.is_set():
                    raise CancelledError
                if workers and workers[0].waiting:
                    yield from self._pass_on(workers[0])
                elif workers and workers[0].is_done:
                    self._retire(workers)
                elif upcoming and sum(not worker.is_done for worker in workers) < parallel:
                    upcoming = self._start_next(upcoming, workers)
                else:
                    self._wait_for(workers[0])
        except KeyboardInterrupt:
            if not workers:
                raise
            workers[0].wants_stack = True
            _stop(workers)
            raise Interrupted(workers[0].stack, workers[0].profile) from None
        finally:
            _stop(workers)
            self._open = [other for other in self._open if other is not workers]
            self._progress.stopped()

    def _pass_on(self, worker: Worker[Item]) -> Iterator[Item]:
        item, taken = worker.waiting.popleft()
        if callable(item):
            item()
        else:
            self._progress.stopped()
            yield item
        if taken:
            taken.set()

    def _retire(self, workers: deque[Worker[Item]]) -> None:
        if not workers[0].waiting and (error := workers.popleft().error):
            raise error

    def _start_next(
        self,
        upcoming: Iterator[Callable[[Worker[Item]], None] | Item],
        workers: deque[Worker[Item]],
    ) -> Iterator[Callable[[Worker[Item]], None] | Item] | None:
        for task in upcoming:
            workers.append(worker := Worker[Item](self._wake))
            if callable(task):
                worker.start(task)
            else:
                worker.post(task)
                worker.is_done = True
            return upcoming
        return None

    def _wait_for(self, worker: Worker[Item]) -> None:
        try:
            with suppress(queue.Empty):
                self._wakes.get(timeout=TICK_SECONDS)
        except KeyboardInterrupt:
            if not worker.is_debugging:  # Otherwise the Ctrl-C was meant for the debugger.
                raise
        if (activity := worker.activity) and not worker.is_debugging:
            self._progress.running(*activity)

    def _wake(self) -> None:
        self._wakes.put(None)


def _stop(workers: Iterable[Worker[Item]]) -> None:
    for worker in workers:
        worker.stop()
    for worker in workers:
        worker.join()
