"""Carrying out one order: starting it, following it within its limits, and cleaning up after it."""

import math
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from aoc.guest import protocol
from aoc.guest.protocol import Event, Exited, Finished, JobStarted, Order, Ready, Touched
from aoc.model.job import Job
from aoc.model.result import Failure, Profile, Result, Status
from aoc.runner import system
from aoc.runner.orders import folder_of_the_command
from aoc.runner.output import JobOutput
from aoc.runner.servers import START_SECONDS, why_it_failed
from aoc.runner.shared_resources import Shared
from aoc.runner.turns import TICK_SECONDS, CancelledError, Turn
from aoc.workspace.session import Session

if TYPE_CHECKING:
    from aoc.runner.copy_in_use import CopyInUse

STACK_WAIT_SECONDS, STACK_WAIT_SECONDS_WITHOUT_FORK, PROFILE_WAIT_SECONDS = 0.25, 1.0, 3.0
EXIT_WAIT_SECONDS = 1.0
# Measuring memory means loading psutil, which takes longer than a quick solution does. A job with
# no limit of its own cannot fill half of the machine this soon, so it is left alone until then.
UNMEASURED_SECONDS = 0.15
# What a job has printed is passed on before any event but these, which come in numbers.
FREQUENT = (JobStarted, protocol.Imported, Touched, protocol.TookInput)
WAS_KEPT_OFFLINE = (
    "tried to use the network. That was stopped, since solutions run offline. To send an answer, "
    "use `aoc submit`."
)
WHAT_MAY_DOWNLOAD = "A download of the input works only through urllib, urllib3 or requests."

Happening = protocol.Product | protocol.Ran | protocol.Observation | Failure
Awaited = TypeVar("Awaited")


class Worker(NamedTuple):
    """What one job's thread works with."""

    shared: Shared
    turn: Turn[Any]

    @property
    def session(self) -> Session:
        return self.shared.session

    def note_once(self, subject: Hashable, message: str) -> None:
        self.shared.note_once(self.turn, subject, message)


class Run:
    """One order being carried out. `with` starts it, and iterating over it yields what happens."""

    def __init__(self, worker: Worker, job: Job, order: Order) -> None:
        self.worker, self.job, self.order = worker, job, order
        self.observations: list[protocol.Observation] = []
        """What the solution has done so far, apart from its imports and its trace."""
        self.code: dict[str, str] = {}
        """A stamp for each source file of the user's that it has used."""
        self._trace: list[protocol.Seen] = []
        self._copy: CopyInUse | None = None
        self._pid: int | None = None
        self._finished: Finished | None = None
        self._status: int | None = None
        self._has_loaded = self._has_ended = self._is_offline_unsaid = False
        self._clock_started = self._clock_stopped = math.inf
        self._notes_read = 0
        self._happenings = self._follow()

    def __enter__(self) -> Self:
        """Take a copy if the order needs one, take a server, and send it the order."""
        shared, job = self.worker.shared, self.job
        order = self.order._replace(folder=self.order.folder or folder_of_the_command(job.solution))
        if order.in_copy:
            from aoc.runner.copy_in_use import CopyInUse

            self._copy = CopyInUse(shared, job, order)
            order = self._copy.order
        sources = shared.imports.get(job.solution.file, (str(job.solution.file),))
        self._server, order = shared.servers.take(job, order._replace(sources=sources))
        self._output = JobOutput(shared, self.worker.turn, job, order, self._server)
        self.worker.turn.wake_job = partial(self._server.inbox.put, None)
        try:
            self._await_ready()
            self._server.send(self._output.order)
        except BaseException:
            self._end()
            raise
        return self

    def __iter__(self) -> Iterator[Happening]:
        return self._happenings

    def __exit__(self, *_: object) -> None:
        self._end()

    @property
    def printed(self) -> str:
        """What a program has printed on stdout. It is only the start and the end of a flood."""
        return self._output.stdout.text

    @property
    def is_printed_cut(self) -> bool:
        return self._output.stdout.is_cut

    def touched(self, how: protocol.Touch) -> list[str]:
        """The paths that the solution has touched in this way, in the order of its first uses."""
        touches = (event for event in self.observations if isinstance(event, Touched))
        return list(dict.fromkeys(touch.path for touch in touches if touch.how == how))

    def use_code(self, path: str, stamp: str) -> None:
        # The first stamp stands, so an answer is stale if a file was edited during the run.
        self.worker.shared.code[path] = self.code.setdefault(path, stamp)

    def with_its_facts(self, result: Result) -> Result:
        """The result, with what is known of the run that it came from."""
        data_files, trace = tuple(self.touched("read")), tuple(self._trace)
        result = result._replace(
            order=self.order, code=self.code, data_files=data_files, trace=trace
        )
        if self._copy:
            result = self._copy.with_what_was_left_out(result)
        # An answer that is known to be right leaves nothing to doubt.
        is_settled = result.doubt and result.status is Status.RIGHT
        return result._replace(doubt=None, advice=()) if is_settled else result

    @property
    def _ready(self) -> Ready:
        assert self._server.ready
        return self._server.ready

    def _await_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self._server.ready:
            if isinstance(self._next_event(), Exited) or time.monotonic() > deadline:
                raise why_it_failed(self.job.solution.python, self._status)

    def _follow(self) -> Iterator[Happening]:
        """Yield what happens. A `Failure` comes last if the job dies or passes a limit."""
        next_look = time.monotonic() + TICK_SECONDS
        while self._status is None:
            event = self._next_event()
            is_due = time.monotonic() > next_look
            if is_due or not isinstance(event, FREQUENT):
                for note in self._notes():
                    yield from self._handle(note)
                self._output.relay()
            yield from self._handle(event)
            if not is_due or self._status is not None:
                continue
            next_look = time.monotonic() + TICK_SECONDS / 2
            if self._finished and self._seconds > self._seconds_to_exit(self._finished):
                break
            if not self._finished and (failure := self._past_a_limit()):
                yield self._failed(failure)
                break
        self._end()

    def _handle(self, event: Event | None) -> Iterator[Happening]:
        match event:
            case JobStarted(pid):
                self._pid = pid
                self._restart_clock()
            case protocol.Built():
                self._restart_clock()
            case protocol.Loaded():
                self._has_loaded = True
            case protocol.Imported(path, stamp):
                self.use_code(path, stamp)
            case protocol.Seen():
                self._trace.append(event)
            case protocol.KeptOffline():
                self._is_offline_unsaid = not self.order.is_trial
            case Touched() | protocol.TookInput() | protocol.HandedIn():
                self.observations.append(event)
                yield event
            case protocol.Answers() | protocol.Names() | protocol.Generated() | protocol.Ran():
                yield event
                self._restart_clock()
            case protocol.WantsTerminal():
                self._lend_terminal(event)
            case protocol.LeftDebugger():
                self.worker.turn.is_debugging = False
                self.worker.turn.post(self.worker.session.progress.stopped)
                self._resume_clock()
            case Finished():
                self._finished = event
                self._restart_clock()
            case protocol.Raised() | protocol.Breached():
                from aoc.runner.failures import failure_in

                yield self._failed(failure_in(event, self.job.solution, self._ready))
            case Exited(status) if not self._finished and (status or not self.order.prints_answers):
                from aoc.runner.failures import crash

                yield self._failed(crash(status, returns=not self.order.prints_answers))

    def _failed(self, failure: Failure) -> Failure:
        is_loading = not (self.order.prints_answers or self._has_loaded)
        if self._is_offline_unsaid:
            self._is_offline_unsaid = False
            failure = failure._replace(hint=f"It {WAS_KEPT_OFFLINE} {WHAT_MAY_DOWNLOAD}")
        return failure._replace(
            message=self._output.with_real_paths(failure.message),
            traceback=failure.traceback and self._output.with_real_paths(failure.traceback),
            on_loading=failure.on_loading or is_loading,
        )

    def _lend_terminal(self, event: protocol.WantsTerminal) -> None:
        self._clock_stopped = min(self._clock_stopped, time.monotonic())
        if error := event.error:
            from aoc.runner import failures

            traceback = failures.traceback_of(error, self.job.solution.root)
            self._output.show(f"{traceback}\n{failures.summary(error)}\n", to_stderr=True)
        self.worker.turn.post(self.worker.session.progress.lend_terminal, waits=True)
        self.worker.turn.is_debugging = event.is_debugger
        if not event.is_debugger:
            self._resume_clock()
        self._server.send(protocol.TerminalLent())

    @property
    def _seconds(self) -> float:
        """How long the job has been at its present answer, apart from any time in a debugger."""
        return max(0, min(time.monotonic(), self._clock_stopped) - self._clock_started)

    def _restart_clock(self) -> None:
        self._clock_started = min(time.monotonic(), self._clock_stopped)

    def _resume_clock(self) -> None:
        self._clock_started, self._clock_stopped = time.monotonic() - self._seconds, math.inf

    def _seconds_to_exit(self, finished: Finished) -> float:
        """The user's own run may take its time to close its files, unless it could never end."""
        if finished.may_linger or self.order.in_copy:
            return EXIT_WAIT_SECONDS
        return max(EXIT_WAIT_SECONDS, self.job.limits.timeout or math.inf)

    def _past_a_limit(self) -> Failure | None:
        job, seconds, (timeout, memory) = self.job, self._seconds, self.job.limits
        part = f" part {job.parts[0]}" if len(job.parts) == 1 else ""
        self.worker.turn.activity = f"{job.solution.puzzle}{part}", seconds
        is_late = timeout is not None and seconds > timeout
        has_enough = self.worker.session.progress.has_enough(job) or job.has_had_its_time()
        if not (is_late or has_enough or memory is not None or seconds > UNMEASURED_SECONDS):
            return None
        from aoc.runner import failures

        if timeout is not None and is_late:
            stack, profile = self._last_words()
            return failures.timed_out(timeout, stack)._replace(profile=profile)
        if has_enough:
            return failures.CUT_SHORT
        if self._pid and (limit := self.worker.shared.servers.memory.exceeded(self._pid, memory)):
            return failures.out_of_memory(limit, self._last_words()[0])
        return None

    def _last_words(self) -> tuple[str | None, Profile | None]:
        """Where the solution is now, and its profile. Code inside a call to C cannot say."""
        if self._pid is None or self._status is not None:
            return None, None
        from aoc.runner import failures

        if self._ready.forks:
            system.ask_for_stack(self._pid)
        else:
            self._server.send(protocol.WantsStack())
        wait = STACK_WAIT_SECONDS if self._ready.forks else STACK_WAIT_SECONDS_WITHOUT_FORK
        event = self._await(
            protocol.Stack, PROFILE_WAIT_SECONDS if self.job.probes.profile else wait
        )
        self._output.relay()
        frames, figures = event or ([], None)
        root = self.job.solution.root
        return failures.formatted(frames, root) or None, failures.profile_from(figures, root)

    def _next_event(self) -> Event | None:
        if self.worker.turn.is_stopped:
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

    def _notes(self) -> list[Event]:
        """The new events from the processes that the job has started."""
        events = []
        with suppress(FileNotFoundError), open(self._server.notes, "rb") as notes:
            notes.seek(self._notes_read)
            while (event := protocol.read(notes)) is not None:
                events.append(event)
                self._notes_read = notes.tell()
        return events

    def _end(self) -> None:
        """End the job and whatever it started, and give back its server and its copy."""
        if self._has_ended:
            return
        self._has_ended = True
        shared, turn, server = self.worker.shared, self.worker.turn, self._server
        turn.activity, turn.is_debugging = None, False
        is_sound = self._kill_what_is_left()
        self._output.close()
        if self._is_offline_unsaid:
            self.worker.note_once("offline", f"{self.job.solution.place} {WAS_KEPT_OFFLINE}")
        shared.imports[self.job.solution.file] = tuple(p for p in self.code if p.endswith(".py"))
        if self._copy:
            may_have_written = not self._finished or self._finished.may_have_written
            if note := self._copy.give_back(is_changed=may_have_written):
                self.worker.note_once((self.job.solution.file, "wrote"), note)
        else:
            shared.files_have_changed()
        shared.servers.give_back(server, self.job, self._pid, is_sound=is_sound)

    def _kill_what_is_left(self) -> bool:
        """Returns whether the server is fit for another job."""
        server, finished = self._server, self._finished
        if server.ready and self._pid is None:
            started = self._await(JobStarted, STACK_WAIT_SECONDS)
            self._pid = started.pid if started else None
        if interruption := self.worker.turn.interruption:
            interruption.stack, interruption.profile = self._last_words()
        server.has_children |= bool(finished and finished.had_children)
        is_sound = self._pid is not None and self._ready.forks and server.is_alive
        is_sound |= bool(finished and finished.stays and self._status == 0)
        if self._status != 0:
            system.kill_family(
                server.process.family, server.process.popen.pid, spares_head=is_sound
            )
            self._await(Exited, EXIT_WAIT_SECONDS)
        return is_sound and self._status is not None
