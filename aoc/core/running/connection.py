"""One order to one server: waiting for its events within the limits, and cleaning up after it."""

import codecs
import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from aoc.core.job import Case, Job, Output, Probes
from aoc.core.result import Failure
from aoc.core.running import failures, system
from aoc.core.running.pool import START_SECONDS, why_it_failed
from aoc.core.running.results import profile_from
from aoc.core.running.scheduler import TICK_SECONDS, CancelledError, Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import Interpreter
from aoc.guest import protocol
from aoc.guest.protocol import (
    STDERR_FILE,
    STDOUT_FILE,
    Event,
    Exited,
    Finished,
    GoOn,
    LeftDebugger,
    Order,
    Ready,
    Stack,
    Started,
    TookInput,
    Touched,
    WantsTerminal,
)
from aoc.guest.stamps import SINCE

if TYPE_CHECKING:
    from aoc.core.running.pseudo_terminals import PseudoTerminal

STACK_WAIT_SECONDS, STACK_WAIT_SECONDS_WITHOUT_FORK, PROFILE_WAIT_SECONDS = 0.25, 1.0, 3.0
EXIT_WAIT_SECONDS = 1.0
# Beyond this, what a job prints faster than it can be shown is dropped.
MOST_CHARACTERS_WAITING = 2**25
LONGEST_FILE = 2**25
KEPT_CHARACTERS = 2**20

Awaited = TypeVar("Awaited")


class Connection:
    def __init__(
        self, shared: Shared, worker: Worker[Any], job: Job, case: Case | None, python: Interpreter
    ) -> None:
        self._shared, self._worker, self._job, self._case = shared, worker, job, case
        self._server = shared.pool.take(python, job)
        self._python = python
        self.with_real_paths: Callable[[str], str] = str
        self.is_dropped = False
        """Set this, and what has not been shown yet never is."""
        self._followed: dict[str, _FollowedFile] = {}
        self._notes = self._server.process.scratch / protocol.NOTES_FILE
        self._notes_read = self._backlog = 0
        self._stays = False
        self._pid: int | None = None
        self._status: int | None = None

    @property
    def ready(self) -> Ready:
        assert self._server.ready
        return self._server.ready

    @property
    def libraries(self) -> dict[str, str]:
        """A stamp for each folder of them. A server may hold what it loaded long ago."""
        return dict.fromkeys(self.ready.environment, f"{SINCE}{self._server.process.began}")

    @property
    def printed(self) -> str:
        return self._followed[STDOUT_FILE].text

    def events(self, order: Order) -> Generator[Event | Failure, None, None]:
        """It ends with a failure if a limit is passed, or with `Exited` if the job has died."""
        self._worker.poke = partial(self._server.inbox.put, None)
        try:
            self._await_ready()
            self._send(order)
            yield from self._follow()
        finally:
            self._worker.activity, self._worker.is_debugging = None, False
            self._clean_up()

    def reply(self, message: GoOn) -> None:
        self._server.send(message)

    def show(self, text: str, to_stderr: bool) -> None:
        """As the job's output, when its turn comes."""
        text = self.with_real_paths(text).replace(os.linesep, "\n")  # Our stream adds its own.

        def pass_on() -> None:
            is_aside = to_stderr or self._shared.host.keep_stdout_clean
            self._shared.progress.printed(self._job, self._case, text, to_stderr=is_aside)
            self._backlog -= len(text)

        is_wanted = self._job.output is not Output.DISCARDED and not self.is_dropped
        if text and is_wanted and self._backlog < MOST_CHARACTERS_WAITING:
            self._backlog += len(text)
            self._worker.post(pass_on)

    def _await_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self._server.ready:
            event = self._next_event()
            if isinstance(event, Exited) or time.monotonic() > deadline:
                raise why_it_failed(self._python, self._status)

    def _send(self, order: Order) -> None:
        server, scratch = self._server, self._server.process.scratch
        for name in (name for name in (STDOUT_FILE, STDERR_FILE) if name in (order.out, order.err)):
            terminal = self._terminal_for(name)
            self._followed[name] = _FollowedFile(scratch / name, terminal)
            if terminal:
                out, err = (terminal.path if to == name else to for to in (order.out, order.err))
                order = order._replace(out=out, err=err)
        job = self._job
        preload = self._shared.pool.still_to_preload(server) if job.preloads else None
        may_stay = job.may_share and job.probes == Probes() and not self.ready.forks
        setting = order.setting._replace(scratch=str(scratch))
        server.send(order._replace(setting=setting, preload=preload, may_stay=may_stay))

    def _terminal_for(self, name: str) -> "PseudoTerminal | None":
        """A program's answers are found by their offsets, so its stdout is always a file."""
        is_read = name == STDOUT_FILE and self._job.solution.is_program
        if is_read or self._job.output is not Output.RELAYED:
            return None
        from aoc.core.running.pseudo_terminals import terminal_for

        is_aside = name == STDERR_FILE or self._shared.host.keep_stdout_clean
        return terminal_for(self._server, 2 if is_aside else 1)

    def _follow(self) -> Iterator[Event | Failure]:
        worker, is_finished, spent = self._worker, False, 0.0
        next_look = (last := time.monotonic()) + TICK_SECONDS
        while True:
            event = self._next_event()
            spent += time.monotonic() - last if self._pid and not worker.is_debugging else 0
            is_due = time.monotonic() > next_look
            if is_due or not isinstance(event, Started | Touched | TookInput | Finished):
                yield from self._noted()
                self._relay()
            match event:
                case Started(pid):
                    self._pid = pid
                case WantsTerminal():
                    self._lend_terminal(event)
                case LeftDebugger():
                    worker.is_debugging = False
                    worker.post(self._shared.progress.stopped)
                case Finished():
                    self._shared.pool.remember(self._server, self._job, event)
                    self._server.has_children |= event.had_children
                    self._stays = event.stays
                    is_finished, spent = True, 0
                case Exited():
                    yield from [] if is_finished else [event]
                    return
                case None | Stack() | Ready():
                    pass
                case _:
                    yield event
                    spent = 0 if isinstance(event, protocol.PRODUCTS) else spent
            if is_finished and spent > EXIT_WAIT_SECONDS:
                return
            if is_due and not is_finished:
                next_look = time.monotonic() + TICK_SECONDS / 2
                worker.activity = self._label, spent
                if failure := self._past_a_limit(spent):
                    yield failure
                    return
            last = time.monotonic()

    def _past_a_limit(self, seconds: float) -> Failure | None:
        timeout, memory = self._job.limits
        if timeout is not None and seconds > timeout:
            return failures.timed_out(timeout, self._stack())._replace(profile=self._worker.profile)
        if self._shared.progress.has_enough(self._job):
            return failures.CUT_SHORT
        if self._pid and (limit := self._shared.memory.exceeded(self._pid, memory)):
            return failures.out_of_memory(limit, self._stack())
        return None

    @property
    def _label(self) -> str:
        parts = self._job.parts
        return f"{self._job.solution.puzzle}{f' part {parts[0]}' * (len(parts) == 1)}"

    def _next_event(self) -> Event | None:
        if self._worker.is_stopped:
            raise CancelledError
        return self._receive(TICK_SECONDS)

    def _receive(self, wait: float) -> Event | None:
        event = self._server.next_event(wait)
        if isinstance(event, Exited):
            self._status = event.status
        return event

    def _await(self, kind: type[Awaited], seconds: float) -> Awaited | None:
        deadline = time.monotonic() + seconds
        while self._status is None and (left := deadline - time.monotonic()) > 0:
            if isinstance(event := self._receive(min(left, TICK_SECONDS)), kind):
                return event
        return None

    def _noted(self) -> list[Event]:
        """By the processes that the job has started."""
        events = []
        with suppress(FileNotFoundError), self._notes.open("rb") as notes:
            notes.seek(self._notes_read)
            while (event := protocol.read(notes)) is not None:
                events.append(event)
                self._notes_read = notes.tell()
        return events

    def _stack(self) -> str | None:
        """Where the solution is now, if it can say: code inside a C call cannot."""
        if self._pid is None or self._status is not None:
            return None
        if self.ready.forks:
            system.ask_for_stack(self._pid)
        else:
            self._server.send(protocol.WantsStack())
        wait = STACK_WAIT_SECONDS if self.ready.forks else STACK_WAIT_SECONDS_WITHOUT_FORK
        event = self._await(Stack, PROFILE_WAIT_SECONDS if self._job.probes.profile else wait)
        self._relay()
        root = self._job.solution.root
        self._worker.profile = profile_from(event.profile if event else None, root)
        return failures.formatted(event.frames if event else [], root) or None

    def _relay(self) -> None:
        for name, file in self._followed.items():
            self.show(file.news(), name == STDERR_FILE)

    def _lend_terminal(self, event: WantsTerminal) -> None:
        if error := event.error:
            traceback = failures.traceback_of(error, self._job.solution.root)
            self.show(f"{traceback}\n{failures.summary(error)}\n", True)
        self._worker.post(self._shared.progress.lend_terminal, wait=True)
        self._worker.is_debugging = event.is_debugger
        self.reply(GoOn())

    def _clean_up(self) -> None:
        """Ends the job and whatever it started. The server is kept if it is sound."""
        server = self._server
        if server.ready and self._pid is None:
            started = self._await(Started, STACK_WAIT_SECONDS)
            self._pid = started.pid if started else None
        if self._worker.wants_stack:
            self._worker.stack = self._stack()
        is_sound = self._pid is not None and self.ready.forks and server.is_alive
        is_sound |= self._stays and self._status == 0
        if self._status != 0:
            process = server.process
            system.kill_family(process.family, process.popen.pid, spares_head=is_sound)
            self._await(Exited, EXIT_WAIT_SECONDS)
        if self._pid:
            self._shared.memory.forget(self._pid)
        self._relay()
        for file in self._followed.values():
            file.empty()
        self._notes.unlink(missing_ok=True)
        if is_sound and self._status is not None and server.is_alive:
            self._shared.pool.give_back(server, self._job)
        else:
            server.end()


class _FollowedFile:
    """One that a job prints into. Its server keeps it open, so it is emptied and never removed."""

    def __init__(self, path: Path, terminal: "PseudoTerminal | None") -> None:
        self._path, self._terminal = path, terminal
        self._position = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        """All that was printed, or of a flood its start and its end."""

    def empty(self) -> None:
        if self._position:
            with suppress(OSError):
                os.truncate(self._path, 0)
                self._position = 0

    def news(self) -> str:
        news = self._decoder.decode(self._terminal.take() if self._terminal else self._read())
        self.text += news
        if len(self.text) > 2 * KEPT_CHARACTERS:
            self.text = f"{self.text[:KEPT_CHARACTERS]}\n...\n{self.text[-KEPT_CHARACTERS:]}"
        return news

    def _read(self) -> bytes:
        try:
            if self._path.stat().st_size <= self._position:
                return b""
            with self._path.open("rb") as file:
                file.seek(self._position)
                data = file.read()
        except FileNotFoundError:
            return b""
        self._position += len(data)
        if self._position > LONGEST_FILE:  # A print in an endless loop must not fill the disk.
            self.empty()
        return data
