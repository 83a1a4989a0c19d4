"""Forking a child for each job. A watch has them forked ahead, while the user is thinking."""

from __future__ import annotations

import gc
import marshal
import os
import signal
from contextlib import suppress
from io import BufferedWriter, FileIO
from typing import Callable, NoReturn

from . import own_code
from .wire import Message, decode, encode

PARENT_CHECK_SECONDS = 0.25


class Children:
    def __init__(self, abandon: Callable[[], NoReturn]) -> None:
        self._abandon, self._parent = abandon, os.getppid()
        self._waiting: list[tuple[int, FileIO]] = []

    def run(self, order: Message, work: Callable[[Message], NoReturn]) -> int:
        """Returns the job's exit status."""
        child = self._wake_one(order) or self._fork()
        if child == 0:
            work(order)
        signal.signal(signal.SIGALRM, lambda *_: os.getppid() == self._parent or self._abandon())
        signal.setitimer(signal.ITIMER_REAL, PARENT_CHECK_SECONDS, PARENT_CHECK_SECONDS)
        _, wait_status = os.waitpid(child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        return os.waitstatus_to_exitcode(wait_status)

    def fork_ahead(
        self, count: int, rehearse: Callable[[], None], work: Callable[[Message], NoReturn]
    ) -> None:
        """Each does one job, like any other child. `rehearse` has it copy pages early."""
        while len(self._waiting) < count:
            reading, writing = (FileIO(end, mode) for end, mode in zip(os.pipe(), "rw"))
            child = self._fork()
            if child == 0:
                try:
                    writing.close()
                    rehearse()
                    line, sources = marshal.loads(reading.readall())
                    reading.close()
                    own_code.already_compiled.update(sources)
                    work(decode(line) or {})
                finally:
                    os._exit(0)  # With nothing to read, it has been dismissed.
            reading.close()
            self._waiting.append((child, writing))

    def dismiss(self) -> None:
        """For when the server has changed since they were forked."""
        while self._waiting:
            child, pipe = self._waiting.pop()
            pipe.close()
            os.waitpid(child, 0)

    def _wake_one(self, order: Message) -> int | None:
        compiled = own_code.already_compiled
        while self._waiting:
            child, pipe = self._waiting.pop(0)
            sources = {path: compiled[path] for path in order["sources"] if path in compiled}
            with suppress(BrokenPipeError), BufferedWriter(pipe) as stream:
                stream.write(marshal.dumps((encode(order), sources)))
                stream.flush()
                return child
            os.waitpid(child, 0)  # It was killed along with a job that was cancelled.
        return None

    def _fork(self) -> int:
        if hasattr(gc, "freeze"):
            gc.freeze()  # Or the child's first collection copies every page that it shares with us.
        child = os.fork()
        if child == 0:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            for _, pipe in self._waiting:
                pipe.close()
        return child
