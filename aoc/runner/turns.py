"""Doing jobs side by side, while what they give and say comes out in their order."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, Generic, TypeVar

from aoc.model.job import Progress
from aoc.model.result import Profile

TICK_SECONDS = 0.05

Item = TypeVar("Item")


class CancelledError(Exception):
    """The job's files changed, so its result is of no use."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the stack and the profile of the solution that was running."""

    def __init__(self, stack: str | None, profile: Profile | None) -> None:
        self.stack, self.profile = stack, profile


class Turn(Generic[Item]):
    """One job's place in the order. The job's thread posts here, and the main thread prints."""

    def __init__(
        self, work: Callable[["Turn[Item]"], Iterable[Item]], *, waits: bool = False
    ) -> None:
        """If it `waits`, the work goes on only once each of its items has been taken."""
        self._work, self._waits = work, waits
        self.future: Future[None] = Future()
        self.posted: deque[tuple[Item | Callable[[], None], threading.Event]] = deque()
        self.is_stopped = self.is_debugging = False
        self.activity: tuple[str, float] | None = None
        """A label for what is running, and the seconds for which it has run."""
        self.interruption: Interrupted | None = None
        """This is set at Ctrl-C, for the job to fill in before it ends."""
        self.wake_job: Callable[[], None] = lambda: None
        self.wake_main_thread: Callable[[], None] = lambda: None

    def work(self) -> None:
        for item in self._work(self):
            self.post(item, waits=self._waits)

    def post(self, item: Item | Callable[[], None], *, waits: bool = False) -> None:
        """Queue an item for when this turn comes. A function is then called, and not yielded."""
        self.posted.append((item, taken := threading.Event()))
        self.wake_main_thread()
        while waits and not self.is_stopped and not taken.wait(TICK_SECONDS):
            pass


class Turns:
    """Takes a command's jobs in turn. Any thread may cancel them."""

    def __init__(self, progress: Progress) -> None:
        self.cancelled = threading.Event()
        self._progress = progress
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._unfinished: set[Turn[Any]] = set()

    def cancel(self) -> None:
        """Make `in_order` raise `CancelledError`, until `cancelled` is cleared."""
        self.cancelled.set()
        self._wake()

    def close(self) -> None:
        """End the jobs of any `in_order` that was left unfinished."""
        self._stop(list(self._unfinished))

    def in_order(self, turns: Iterable[Turn[Item]], parallel: int) -> Iterator[Item]:
        """Do up to `parallel` jobs at once. `turns` is read only as threads come free."""
        upcoming, begun = iter(turns), deque[Turn[Item]]()
        executor = ThreadPoolExecutor(parallel)
        try:
            while not self.cancelled.is_set():
                is_done = bool(begun) and begun[0].future.done()
                has_room = sum(not turn.future.done() for turn in begun) < parallel
                if begun and begun[0].posted:
                    yield from self._pass_on(*begun[0].posted.popleft())
                elif is_done:
                    self._unfinished.discard(begun[0])
                    begun.popleft().future.result()
                elif has_room and (turn := next(upcoming, None)):
                    begun.append(turn)
                    self._begin(turn, executor)
                elif begun:
                    self._wait_for(begun[0])
                else:
                    return
            raise CancelledError
        except KeyboardInterrupt:
            if not begun:
                raise
            begun[0].interruption = Interrupted(None, None)
            raise begun[0].interruption from None
        finally:
            self._stop(begun)
            executor.shutdown(wait=False)
            self._progress.stopped()

    def _begin(self, turn: Turn[Item], executor: ThreadPoolExecutor) -> None:
        turn.wake_main_thread = self._wake
        turn.future = executor.submit(turn.work)
        turn.future.add_done_callback(lambda _: self._wake())
        self._unfinished.add(turn)

    def _pass_on(self, item: Item | Callable[[], None], taken: threading.Event) -> Iterator[Item]:
        if callable(item):
            item()
        else:
            self._progress.stopped()
            yield item
        taken.set()

    def _wait_for(self, turn: Turn[Item]) -> None:
        try:
            with suppress(queue.Empty):
                self._wakes.get(timeout=TICK_SECONDS)
        except KeyboardInterrupt:
            if not turn.is_debugging:  # Otherwise the Ctrl-C was meant for the debugger.
                raise
        if (activity := turn.activity) and not turn.is_debugging:
            self._progress.running(*activity)

    def _stop(self, turns: Iterable[Turn[Any]]) -> None:
        for turn in turns:
            turn.is_stopped = True
            turn.wake_job()
        wait([turn.future for turn in turns if turn in self._unfinished])
        self._unfinished.difference_update(turns)

    def _wake(self) -> None:
        self._wakes.put(None)
