"""The command's side of a worker: send a job, wait for it, and clean up whatever happens."""

import os
import queue
import signal
import threading
import time
from contextlib import suppress
from typing import Any, Self, overload

from aoc.values.progress import Progress
from aoc.values.result import Status
from aoc.worker.process import take_process
from aoc.worker.protocol import (
    Channel,
    Describe,
    Event,
    Failure,
    Generate,
    Job,
    Order,
    Output,
    Solve,
    Solved,
    receive,
)

TICK_SECONDS = 0.05
STACK_WAIT_SECONDS = 0.25
EXIT_WAIT_SECONDS = 1.0


class CancelledError(Exception):
    """The job's files changed, so its result is of no use."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with where the solution was."""

    def __init__(self, stack: str | None) -> None:
        self.stack = stack


class _Connection:
    """A worker process, with a thread that reads it: Windows cannot wait on a pipe."""

    def __init__(self) -> None:
        self.process = take_process()
        self.orders = Channel(self.process.orders)
        self.inbox: queue.SimpleQueue[tuple[Event, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        with self.process.events as events:
            while message := receive(events):
                self.inbox.put(message)
        self.inbox.put((Event.EXITED, self.process.popen.wait()))

    def next_event(self, wait: float) -> tuple[Event | None, Any]:
        had_ended = self.process.popen.poll() is not None
        try:
            return self.inbox.get(timeout=wait)
        except queue.Empty:
            # The children of a crashed worker can hold its pipe open.
            return (Event.EXITED, self.process.popen.returncode) if had_ended else (None, None)

    def stack_of(self, pid: int | None) -> str | None:
        """Where the solution is now, if it can say: code inside a C call cannot."""
        if pid is None or not hasattr(signal, "SIGUSR1"):
            return None
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGUSR1)
        event, stack = self.next_event(STACK_WAIT_SECONDS)
        return stack if event is Event.STACK else None


class Worker:
    """Runs jobs one at a time, each in a process that has never seen users' code."""

    def __init__(self, progress: Progress, output: Output = Output.INHERIT) -> None:
        self.progress = progress
        self.output = output
        self.cancelled = threading.Event()
        self._idle: _Connection | None = None
        self._idle_has_preloaded = False
        self._libraries: frozenset[str] = frozenset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._idle:
            self._idle.process.end(with_family=False)
        self._idle = None

    @overload
    def run(
        self, job: Describe, timeout: float | None, label: str, *, preload: bool = ...
    ) -> list[list[tuple[str, int]] | Failure]: ...
    @overload
    def run(
        self, job: Solve, timeout: float | None, label: str, *, preload: bool = ...
    ) -> list[Solved | Failure]: ...
    @overload
    def run(
        self, job: Generate, timeout: float | None, label: str, *, preload: bool = ...
    ) -> list[str | Failure | None]: ...
    def run(self, job: Job, timeout: float | None, label: str, *, preload: bool = False) -> Any:
        """The job's replies. `timeout` is for each of them.

        `preload` imports libraries such as numpy once for all jobs: for when the import time is
        of no interest.
        """
        if self._idle_has_preloaded and not preload:
            self.close()
        libraries = self._libraries if preload else None
        output = Output.DISCARD if isinstance(job, Describe) else self.output
        connection, self._idle = self._idle or _Connection(), None
        clean = False
        try:
            with suppress(BrokenPipeError):  # Its exit status is on its way, and says more.
                connection.orders.send(Order(job, output, libraries))
            replies, clean = self._await(connection, timeout, label)
            return replies
        finally:
            self.progress.stopped()
            if clean and connection.process.popen.poll() is None:
                self._idle = connection
                self._idle_has_preloaded = preload
            else:
                connection.process.end(with_family=not clean)

    def _await(
        self, connection: _Connection, timeout: float | None, label: str
    ) -> tuple[list[Any], bool]:
        """The replies, and whether the job left nothing running."""
        replies: list[Any] = []
        pid = None
        debugging = finished = False
        spent, last_look = 0.0, time.monotonic()
        while not self.cancelled.is_set():
            try:
                event, value = connection.next_event(TICK_SECONDS)
            except KeyboardInterrupt:
                if debugging:  # The debugger got this Ctrl-C too, and it was meant for it.
                    continue
                raise Interrupted(None if finished else connection.stack_of(pid)) from None
            now = time.monotonic()
            spent += now - last_look if pid and not debugging else 0
            last_look = now
            match event:
                case Event.STARTED:
                    pid = value
                case Event.REPLY:
                    replies.append(value)
                    spent = 0
                case Event.DEBUGGING:
                    debugging = value
                    self.progress.stopped()
                case Event.FINISHED:
                    self._libraries |= value
                    finished, spent = True, 0
                case Event.EXITED if finished:
                    return replies, value == 0
                case Event.EXITED:
                    return [*replies, _died(value)], False
                case _ if finished:
                    if spent > EXIT_WAIT_SECONDS:
                        return replies, False
                case _ if timeout is not None and spent > timeout:
                    return [*replies, _timed_out(timeout, connection.stack_of(pid))], False
                case _ if not debugging:
                    self.progress.running(label, spent)
        raise CancelledError


def _timed_out(timeout: float, stack: str | None) -> Failure:
    hint = "Look for a loop that never ends, or allow more time with --timeout."
    return Failure(Status.TIMEOUT, f"No answer after {timeout:g} s.", stack, hint)


def _died(exit_status: int) -> Failure:
    if exit_status >= 0:
        return Failure(
            Status.ERROR,
            f"The process exited with status {exit_status} and no answer.",
            hint="Return the answer, rather than exiting.",
        )
    name = next((known.name for known in signal.Signals if known == -exit_status), "a signal")
    hints = {
        "SIGSEGV": "That is usually very deep recursion, or a fault in a compiled library.",
        "SIGKILL": "The system does that when memory runs out.",
    }
    return Failure(Status.ERROR, f"The process was killed by {name}.", hint=hints.get(name))
