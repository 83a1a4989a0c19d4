"""One order to one server: waiting for its events within the limits, and cleaning up after it."""

import os
import signal
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from aoc.guest import wire
from aoc.guest.wire import Message
from aoc.runner.family import kill_family
from aoc.runner.lanes import TICK_SECONDS, CancelledError, Lane
from aoc.runner.memory import MemoryWatch
from aoc.runner.orders import STDERR_FILE, STDOUT_FILE, Surroundings
from aoc.runner.servers import START_SECONDS, Servers, why_it_failed
from aoc.runner.spools import Spool
from aoc.values.case import Case
from aoc.values.job import Job, Output
from aoc.values.progress import Progress
from aoc.values.solution import CODE_SUFFIXES, Interpreter

STACK_WAIT_SECONDS = 0.25
EXIT_WAIT_SECONDS = 1.0
# Beyond this, what a job prints faster than it can be shown is dropped.
MOST_CHARACTERS_WAITING = 2**25


class Stage(NamedTuple):
    """What all of a runner's jobs share."""

    progress: Progress
    around: Surroundings
    servers: Servers
    memory: MemoryWatch
    sources: dict[str, list[str]]
    """For each solution's file, the others that it last loaded."""
    code: dict[str, str]
    """A stamp for each source file that any job has loaded."""
    moved: set[tuple[object, str]]
    """The files that did not load in the interpreter found for them, and run in ours."""


class Exchange:
    """Its events are the guest's, and last perhaps its own `timeout`, `memory` or `died`."""

    def __init__(
        self, stage: Stage, lane: Lane[Any], job: Job, case: Case | None, python: Interpreter
    ) -> None:
        self._stage, self._lane, self._job, self._case = stage, lane, job, case
        self.python = python
        self.server = stage.servers.take(python, preloads=job.preloads)
        self.loaded: dict[str, str] = {}
        self.notes: list[Message] = []
        self._spools: dict[str, Spool] = {}
        self._backlog = 0
        self._pid: int | None = None
        self._status: int | None = None

    @property
    def printed(self) -> str:
        return self._spools[STDOUT_FILE].text

    @property
    def was_read(self) -> bool:
        return any("read" in note for note in self.notes)

    def events(self, order: Message) -> Generator[Message, None, None]:
        self._lane.poke = partial(self.server.inbox.put, {"event": "tick"})
        try:
            self._await_ready()
            self._send(order)
            yield from self._follow()
        finally:
            self._lane.activity, self._lane.is_debugging = None, False
            self._clean_up()

    def read_notes(self) -> None:
        """Whether the input was read, what was handed to aocd, and what children have loaded."""
        path = self.server.process.scratch / wire.NOTES_FILE
        with suppress(FileNotFoundError):
            lines = path.read_bytes().splitlines(keepends=True)
            path.unlink()
            for note in filter(None, map(wire.decode, lines)):
                if "file" not in note:
                    self.notes.append(note)
                # All of a command's files count as code, and it may rewrite its data.
                elif note["file"].endswith(CODE_SUFFIXES) or not self._job.solution.is_command:
                    self._count_as_loaded(note["file"], note["stamp"])

    def show(self, text: str, to_stderr: bool) -> None:
        """As the job's output, when its turn comes."""

        def pass_on() -> None:
            is_aside = to_stderr or self._stage.around.keep_stdout_clean
            self._stage.progress.printed(self._job, self._case, text, to_stderr=is_aside)
            self._backlog -= len(text)

        if (
            text
            and self._job.output is not Output.DISCARDED
            and self._backlog < MOST_CHARACTERS_WAITING
        ):
            self._backlog += len(text)
            self._lane.post(pass_on)

    def _count_as_loaded(self, path: str, stamp: str) -> None:
        """The first stamp stands: a file that changed during the run makes its answer stale."""
        self.loaded.setdefault(path, stamp)
        if path.endswith(CODE_SUFFIXES):
            self._stage.code[path] = self.loaded[path]

    def _await_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.server.facts:
            event = self._next_event()
            if event["event"] == "ready":
                self.server.facts = event
            elif event["event"] == "exited" or time.monotonic() > deadline:
                raise why_it_failed(self.python, event.get("status"))
        self.loaded |= self.server.facts["environment"]

    def _send(self, order: Message) -> None:
        for name in (
            name for name in (STDOUT_FILE, STDERR_FILE) if name in order["output"].values()
        ):
            self._spools[name] = Spool(f"{self.server.process.scratch}/{name}")
        preloads = self._job.preloads and self.server.facts["forks"]
        self.server.send(
            {
                **order,
                "setting": {**order["setting"], "scratch": str(self.server.process.scratch)},
                "preload": self._stage.servers.still_to_preload(self.server) if preloads else None,
                "sources": self._stage.sources.get(order["file"], [order["file"]]),
            }
        )

    def _follow(self) -> Iterator[Message]:
        timeout, lane = self._job.limits.timeout, self._lane
        is_finished = False
        spent, last_look, next_weighing = 0.0, time.monotonic(), time.monotonic() + TICK_SECONDS
        while True:
            event = self._next_event()
            now = time.monotonic()
            spent += now - last_look if self._pid and not lane.is_debugging else 0
            if event["event"] not in ("started", "file", "finished"):
                self._relay()
            match event["event"]:
                case "started":
                    self._pid = event["pid"]
                case "file":
                    self._count_as_loaded(event["path"], event["stamp"])
                case "terminal":
                    self._lend_terminal(event)
                case "continued":
                    lane.is_debugging = False
                    lane.post(self._stage.progress.stopped)
                case "finished":
                    self._stage.servers.remember(self.server, event["libraries"])
                    self.server.has_children |= event["had_children"]
                    is_finished, spent = True, 0
                case "exited":
                    if not is_finished:
                        yield {"event": "died", "status": event["status"]}
                    return
                case "tick" | "stack":
                    if is_finished and spent > EXIT_WAIT_SECONDS:
                        return
                    if timeout is not None and spent > timeout and not is_finished:
                        yield {"event": "timeout", "seconds": timeout, "frames": self._stack()}
                        return
                    lane.activity = self._label, spent
                case _:
                    yield event
                    spent = spent if event["event"] == "loaded" else 0
            if self._pid and now > next_weighing:
                next_weighing = now + TICK_SECONDS / 2
                if limit := self._stage.memory.exceeded(self._pid, self._job.limits.memory):
                    yield {"event": "memory", "limit": limit, "frames": self._stack()}
                    return
            last_look = time.monotonic()

    @property
    def _label(self) -> str:
        parts = self._job.parts
        return f"{self._job.solution.puzzle}{f' part {parts[0]}' * (len(parts) == 1)}"

    def _next_event(self) -> Message:
        if self._lane.is_stopped:
            raise CancelledError
        return self._receive(TICK_SECONDS)

    def _receive(self, wait: float) -> Message:
        event = self.server.next_event(wait)
        if event["event"] == "exited":
            self._status = event["status"]
        return event

    def _await(self, name: str, seconds: float) -> Message | None:
        deadline = time.monotonic() + seconds
        while self._status is None and (left := deadline - time.monotonic()) > 0:
            if (event := self._receive(min(left, TICK_SECONDS)))["event"] == name:
                return event
        return None

    def _stack(self) -> list[Any]:
        """Where the solution is now, if it can say: code inside a C call cannot."""
        if self._pid is None or self._status is not None or not hasattr(signal, "SIGUSR1"):
            return []
        with suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGUSR1)
        event = self._await("stack", STACK_WAIT_SECONDS)
        self._relay()
        return event["frames"] if event else []

    def _relay(self) -> None:
        for name, spool in self._spools.items():
            self.show(spool.news(), name == STDERR_FILE)

    def _lend_terminal(self, event: Message) -> None:
        if error := event.get("error"):
            from aoc.runner.tracebacks import summary, traceback_of

            self.show(f"{traceback_of(error, self._job.solution.root)}\n{summary(error)}\n", True)
        self._lane.post(self._stage.progress.lend_terminal, wait=True)
        self._lane.is_debugging = event.get("debugging", False)
        self.server.send({"task": "go on"})

    def _clean_up(self) -> None:
        """Ends the job and whatever it started. The server is kept if it is sound."""
        server = self.server
        if server.facts and self._pid is None:
            started = self._await("started", STACK_WAIT_SECONDS)
            self._pid = started["pid"] if started else None
        if self._lane.wants_stack:
            from aoc.runner.tracebacks import formatted

            self._lane.stack = formatted(self._stack(), self._job.solution.root) or None
        is_sound = self._pid is not None and server.facts["forks"] and server.is_alive
        if self._status != 0:
            kill_family(server.process.family, server.process.popen.pid if is_sound else None)
            self._await("exited", EXIT_WAIT_SECONDS)
        if self._pid:
            self._stage.memory.forget(self._pid)
        self._relay()
        for spool in self._spools.values():
            spool.empty()
        self.read_notes()
        if file := self._job.solution.file:
            self._stage.sources[str(file)] = [path for path in self.loaded if path.endswith(".py")]
        if is_sound and self._status is not None and server.is_alive:
            self._stage.servers.give_back(server)
        else:
            server.end()
