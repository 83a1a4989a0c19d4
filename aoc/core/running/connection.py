"""One order to one server: waiting for its events within the limits, and cleaning up after it."""

import codecs
import math
import os
import shutil
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from aoc.core.job import Job, Output, Probes, Progress
from aoc.core.result import Failure
from aoc.core.running import system
from aoc.core.running.pool import START_SECONDS, Pool, why_it_failed
from aoc.core.running.scheduler import TICK_SECONDS, CancelledError, Worker
from aoc.guest import protocol
from aoc.guest.paths import in_copy
from aoc.guest.protocol import (
    STDERR_FILE,
    STDOUT_FILE,
    Event,
    Exited,
    Finished,
    Imported,
    JobStarted,
    LeftDebugger,
    Order,
    Ready,
    Stack,
    TerminalLent,
    TookInput,
    Touched,
    WantsTerminal,
)

if TYPE_CHECKING:
    from aoc.core.running.pseudo_terminals import PseudoTerminal

STACK_WAIT_SECONDS, STACK_WAIT_SECONDS_WITHOUT_FORK, PROFILE_WAIT_SECONDS = 0.25, 1.0, 3.0
EXIT_WAIT_SECONDS = 1.0
# Measuring memory means loading psutil, which takes longer than a quick solution does. A job with
# no limit of its own cannot fill half of the machine this soon, so it is left alone until then.
UNMEASURED_SECONDS = 0.15
# Beyond this, what a job prints faster than it can be shown is dropped.
MOST_CHARACTERS_WAITING, SHOWN_AFTER_A_GAP = 2**22, 2000
LONGEST_FILE = 2**25
KEPT_CHARACTERS = 2**20

Awaited = TypeVar("Awaited")


class Connection:
    def __init__(
        self,
        pool: Pool,
        progress: Progress,
        worker: Worker[Any],
        job: Job,
        copy: str,
        *,
        is_aside: bool,
    ) -> None:
        """If `is_aside`, all that the job prints goes to stderr, to leave stdout for JSON."""
        self._pool, self._progress, self._worker, self._job = pool, progress, worker, job
        self._is_aside = is_aside
        self._server = pool.take(job)
        self.scratch = self._server.process.scratch
        self.copy = copy
        """The top folder of the run's copy, or empty if the run happens in place."""
        self.may_have_written = True
        self._may_linger = False
        self._followed: dict[str, _FollowedFile] = {}
        self._notes = self.scratch / protocol.NOTES_FILE
        self._notes_read = self._posted = self._shown = 0
        self._stays = False
        self._pid: int | None = None
        self._status: int | None = None

    @property
    def ready(self) -> Ready:
        assert self._server.ready
        return self._server.ready

    @property
    def printed(self) -> str:
        return self._followed[STDOUT_FILE].text

    @property
    def is_printed_cut(self) -> bool:
        return self._followed[STDOUT_FILE].is_cut

    def events(self, order: Order) -> Generator[Event | Failure, None, None]:
        """Send the order, and yield what happens.

        The last thing yielded is a `Failure` if a limit is passed, or `Exited` if the job has died.
        """
        self._worker.poke = partial(self._server.inbox.put, None)
        try:
            self._await_ready()
            self._send(order)
            yield from self._follow()
        finally:
            self._worker.activity, self._worker.is_debugging = None, False
            self._clean_up()

    def with_real_paths(self, text: str) -> str:
        """The text, with each path in the copy spelled as the real path that it stands for."""
        anchor = self._job.solution.root.anchor
        return text.replace(in_copy(anchor, self.copy), anchor) if self.copy else text

    def _show(self, text: str, to_stderr: bool) -> None:
        """Pass text on as the job's output, when the job's turn comes."""
        text = self.with_real_paths(text).replace(os.linesep, "\n")  # Our stream adds its own.
        job = self._job

        def pass_on() -> None:
            case = job.cases[0] if job.cases else None
            self._progress.printed(job, case, text, to_stderr=to_stderr or self._is_aside)
            self._shown += len(text)

        if text and job.output is not Output.DISCARDED:
            self._posted += len(text)
            self._worker.post(pass_on)

    def _await_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self._server.ready:
            event = self._next_event()
            if isinstance(event, Exited) or time.monotonic() > deadline:
                raise why_it_failed(self._job.solution.python, self._status)

    def _send(self, order: Order) -> None:
        server, scratch = self._server, self.scratch
        for name in (name for name in (STDOUT_FILE, STDERR_FILE) if name in (order.out, order.err)):
            terminal = self._terminal_for(name)
            self._followed[name] = _FollowedFile(scratch / name, terminal)
            server.files_in_use.add(scratch if terminal else scratch / name)
            if terminal:
                out, err = (terminal.path if to == name else to for to in (order.out, order.err))
                order = order._replace(out=out, err=err)
        job = self._job
        preload = self._pool.still_to_preload(server) if job.preloads else None
        may_stay = job.may_share and job.probes == Probes() and not self.ready.forks
        server.send(order._replace(preload=preload, may_stay=may_stay))

    def _terminal_for(self, name: str) -> "PseudoTerminal | None":
        """A pseudo-terminal for one of the job's streams, if it is relayed to a real terminal.

        A program's stdout is always a file, because its answers are read from there.
        """
        is_read = name == STDOUT_FILE and self._job.solution.is_program
        if is_read or self._job.output is not Output.RELAYED:
            return None
        from aoc.core.running.pseudo_terminals import terminal_for

        is_aside = name == STDERR_FILE or self._is_aside
        return terminal_for(self._server, 2 if is_aside else 1)

    def _follow(self) -> Iterator[Event | Failure]:
        worker, is_finished, spent = self._worker, False, 0.0
        next_look = (last := time.monotonic()) + TICK_SECONDS
        while True:
            event = self._next_event()
            spent += time.monotonic() - last if self._pid and not worker.is_debugging else 0
            is_due = time.monotonic() > next_look
            if is_due or not isinstance(
                event, JobStarted | Imported | Touched | TookInput | Finished
            ):
                yield from self._noted()
                self._relay()
            match event:
                case JobStarted(pid):
                    self._pid = pid
                case WantsTerminal():
                    self._lend_terminal(event)
                case LeftDebugger():
                    worker.is_debugging = False
                    worker.post(self._progress.stopped)
                case Finished():
                    self._pool.remember(self._server, self._job, event)
                    self._server.has_children |= event.had_children
                    self._stays, self._may_linger = event.stays, event.may_linger
                    self.may_have_written = event.may_have_written
                    is_finished, spent = True, 0
                case Exited():
                    yield from [] if is_finished else [event]
                    return
                case None | Stack() | Ready():
                    pass
                case _:
                    yield event
                    is_built = isinstance(event, protocol.Loaded) and self._job.solution.is_command
                    spent = 0 if is_built or isinstance(event, protocol.PRODUCTS) else spent
            if is_finished and spent > self._seconds_to_exit:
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
        is_late = timeout is not None and seconds > timeout
        has_enough = self._progress.has_enough(self._job) or self._job.has_had_its_time()
        is_measured = memory is not None or seconds > UNMEASURED_SECONDS
        if not (is_late or has_enough or is_measured):
            return None
        from aoc.core.running import failures

        if timeout is not None and is_late:
            return failures.timed_out(timeout, self._stack())._replace(profile=self._worker.profile)
        if has_enough:
            return failures.CUT_SHORT
        if self._pid and (limit := self._pool.memory.exceeded(self._pid, memory)):
            return failures.out_of_memory(limit, self._stack())
        return None

    @property
    def _seconds_to_exit(self) -> float:
        """The user's own run may take its time to close its files, unless it could never end."""
        if self._may_linger or self.copy:
            return EXIT_WAIT_SECONDS
        return max(EXIT_WAIT_SECONDS, self._job.limits.timeout or math.inf)

    @property
    def _label(self) -> str:
        parts = self._job.parts
        puzzle = self._job.solution.puzzle
        return f"{puzzle} part {parts[0]}" if len(parts) == 1 else str(puzzle)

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
        """The new events from the processes that the job has started."""
        events = []
        with suppress(FileNotFoundError), self._notes.open("rb") as notes:
            notes.seek(self._notes_read)
            while (event := protocol.read(notes)) is not None:
                events.append(event)
                self._notes_read = notes.tell()
        return events

    def _stack(self) -> str | None:
        """Where the solution is now. Code that is inside a call to C cannot say."""
        if self._pid is None or self._status is not None:
            return None
        from aoc.core.running import failures

        if self.ready.forks:
            system.ask_for_stack(self._pid)
        else:
            self._server.send(protocol.WantsStack())
        wait = STACK_WAIT_SECONDS if self.ready.forks else STACK_WAIT_SECONDS_WITHOUT_FORK
        event = self._await(Stack, PROFILE_WAIT_SECONDS if self._job.probes.profile else wait)
        self._relay()
        root = self._job.solution.root
        self._worker.profile = failures.profile_from(event.profile if event else None, root)
        return failures.formatted(event.frames if event else [], root) or None

    def _relay(self) -> None:
        for name, file in self._followed.items():
            room = MOST_CHARACTERS_WAITING - (self._posted - self._shown)
            self._show(file.news(room), name == STDERR_FILE)

    def _lend_terminal(self, event: WantsTerminal) -> None:
        if error := event.error:
            from aoc.core.running import failures

            traceback = failures.traceback_of(error, self._job.solution.root)
            self._show(f"{traceback}\n{failures.summary(error)}\n", True)
        self._worker.post(self._progress.lend_terminal, wait=True)
        self._worker.is_debugging = event.is_debugger
        self._server.send(TerminalLent())

    def _clean_up(self) -> None:
        """End the job and whatever it started, and remove its files. Keep the server if it is
        sound.
        """
        server = self._server
        if server.ready and self._pid is None:
            started = self._await(JobStarted, STACK_WAIT_SECONDS)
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
            self._pool.forget_memory_of(self._pid)
        self._relay()
        for file in self._followed.values():
            file.empty()
        self._notes.unlink(missing_ok=True)
        shutil.rmtree(run_folder := self.scratch / protocol.RUN_FOLDER, ignore_errors=True)
        is_sound &= not os.path.lexists(run_folder)
        if is_sound and self._status is not None and server.is_alive:
            self._pool.give_back(server, self._job)
        else:
            server.end()


class _FollowedFile:
    """A file that a job prints into. Its server keeps it open, so it is emptied, and never
    removed."""

    def __init__(self, path: Path, terminal: "PseudoTerminal | None") -> None:
        self._path, self._terminal = path, terminal
        self._position = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        """All that was printed, or only the start and the end if `is_cut`."""
        self.is_cut = False

    def empty(self) -> None:
        if self._position:
            with suppress(OSError):
                os.truncate(self._path, 0)
                self._position = 0

    def news(self, room: int) -> str:
        """What has been printed since the last call. Past `room` characters, only its end."""
        kept, left_out, end = [], 0, ""
        for piece in map(self._decoder.decode, self._pieces()):
            self._keep(piece)
            if len(piece) <= room and not left_out:
                room -= len(piece)
                kept.append(piece)
            else:
                left_out += len(piece)
                end = (end + piece)[-SHOWN_AFTER_A_GAP:]
        end = end.partition("\n")[2] if left_out > len(end) else end
        gap = f"\n[{left_out - len(end):,} characters came too fast to be shown]\n"
        return "".join([*kept, gap if left_out > len(end) else "", end])

    def _keep(self, piece: str) -> None:
        self.text += piece
        if len(self.text) > 2 * KEPT_CHARACTERS:
            self.text = f"{self.text[:KEPT_CHARACTERS]}\n...\n{self.text[-KEPT_CHARACTERS:]}"
            self.is_cut = True

    def _pieces(self) -> Iterator[bytes]:
        if self._terminal:
            yield self._terminal.take()
            return
        with suppress(FileNotFoundError):
            size = self._path.stat().st_size
            if size <= self._position:
                return
            with self._path.open("rb") as file:
                file.seek(self._position)
                while self._position < size and (data := file.read(KEPT_CHARACTERS)):
                    self._position += len(data)
                    yield data
        if self._position > LONGEST_FILE:  # A print in an endless loop must not fill the disk.
            self.empty()
