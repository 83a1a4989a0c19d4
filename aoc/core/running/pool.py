"""The servers that jobs are forked from, or run in, and their lifetimes."""

import queue
import subprocess
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.core.job import Job
from aoc.core.running.process import take_process, tokenless_environment
from aoc.core.solution import Interpreter
from aoc.guest import paths, protocol
from aoc.guest.protocol import Event, Exited, Finished, Instruction, Preload, Ready
from aoc.guest.system import can_fork

if TYPE_CHECKING:
    from aoc.core.running.memory import MemoryWatch

START_SECONDS = 30
OLDEST_PYTHON = "3.9"
MOST_STARTED_AHEAD = 6
MOST_KEPT_WITH_A_SEED = 16
VERSION_CODE = "import sys; print('%d.%d' % sys.version_info[:2])"


Subject = tuple[str, Path, PuzzleId]
"""An interpreter, a workspace and a puzzle."""


class InterpreterError(SetupError):
    def __init__(self, python: Interpreter, trouble: str) -> None:
        super().__init__(
            f"The interpreter {python.path}, from {python.why}, {trouble}.",
            f"Repair it, or choose a Python from {OLDEST_PYTHON} on with --python.",
        )


class Server:
    """One guest process, with a thread that reads its events. Windows cannot wait on a pipe."""

    def __init__(self, python: Interpreter, *, forks: bool, hash_seed: int | None = None) -> None:
        try:
            self.process = take_process(python.path, forks=forks, hash_seed=hash_seed)
        except OSError as error:
            raise InterpreterError(python, f"cannot be started: {error.strerror}") from None
        self.python, self.hash_seed = python, hash_seed
        self.ready: Ready | None = None
        self.used_for: Subject | None = None
        """The subject of the job that it did itself, if it has no fork and has stayed for more."""
        self.preloaded: set[str] | None = None
        """The libraries that it has imported ahead. While this is None, it is fit for timed
        jobs."""
        self.has_children = False
        """Whether a job may have left processes behind. Looking for them is too slow to do
        always."""
        self.files_in_use = {self.process.scratch}
        self.inbox: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self.process.popen.poll() is None

    @property
    def is_intact(self) -> bool:
        """Whether the server is alive and still has its files, which a system may clear out."""
        return self.is_alive and all(path.exists() for path in self.files_in_use)

    def end(self) -> None:
        self.process.end(with_family=self.has_children)

    def send(self, message: Instruction) -> None:
        with suppress(OSError, ValueError):  # If it has died, its exit status says more.
            protocol.write(message, self.process.orders)

    def next_event(self, wait: float) -> Event | None:
        """The next event, or None if nothing has happened within `wait` seconds."""
        was_alive = self.is_alive
        try:
            return self.inbox.get(timeout=wait)
        except queue.Empty:
            # The children of a crashed job can hold its pipe open.
            return None if was_alive else self._gone()

    def _read(self) -> None:
        with self.process.events as events:
            while (event := protocol.read(events)) is not None:
                if isinstance(event, Ready):
                    self.ready = event
                self.inbox.put(event)
        self.inbox.put(self._gone())

    def _gone(self) -> Exited:
        return Exited(self.process.popen.wait())


class Pool:
    """The servers that are idle, and what has been learnt about the libraries that jobs need."""

    def __init__(self) -> None:
        self._idle: list[Server] = []
        self._lock = threading.Lock()
        self._libraries: dict[str | Subject, dict[str, None]] = {}
        """The libraries that jobs have imported: by interpreter, and by subject if there is no
        fork."""
        self._unforkable: set[Subject] = set()
        self._used_up: list[tuple[Interpreter, Subject]] = []
        """An entry for each server without fork that was used up, and could be replaced ahead."""

    @cached_property
    def memory(self) -> "MemoryWatch":
        """Made when a job has run long enough to be measured, which most never do."""
        from aoc.core.running.memory import MemoryWatch

        return MemoryWatch()

    def forget_memory_of(self, pid: int) -> None:
        if "memory" in vars(self):
            self.memory.forget(pid)

    def take(self, job: Job) -> Server:
        """An idle server that suits the job, or else a new one."""
        python = job.solution.python
        subject = _subject_of(python, job)
        forks = can_fork() and not (job.preloads and subject in self._unforkable)
        while (server := self._take_idle(job, subject, forks)) and not server.is_intact:
            server.end()
        server = server or Server(python, forks=forks, hash_seed=job.probes.hash_seed)
        if job.preloads and not (forks or server.used_for):
            with self._lock:
                self._used_up = [*self._used_up, (python, subject)][-MOST_STARTED_AHEAD:]
        return server

    def give_back(self, server: Server, job: Job) -> None:
        if not server.process.forks:
            server.used_for = _subject_of(server.python, job)
        with self._lock:
            self._idle.append(server)
            used = [other for other in self._idle if other.used_for]
            surplus = used[:-MOST_STARTED_AHEAD]  # Or `aoc test all` would keep some for every day.
            seeded = [other for other in self._idle if other.hash_seed is not None]
            surplus += seeded[:-MOST_KEPT_WITH_A_SEED]
            self._idle = [other for other in self._idle if other not in surplus]
        for other in surplus:
            other.end()

    def remember(self, server: Server, job: Job, finished: Finished) -> None:
        """Note the libraries that a job imported, since later jobs are likely to import them
        too."""
        subject, libraries = _subject_of(server.python, job), dict.fromkeys(finished.libraries)
        with self._lock:
            self._libraries.setdefault(subject, {}).update(libraries)
            if finished.survives_fork and server.process.forks:
                self._libraries.setdefault(server.python.path, {}).update(libraries)
            elif libraries:
                self._unforkable.add(subject)

    def still_to_preload(self, server: Server, subject: Subject | None = None) -> list[str]:
        """The libraries that a server should import ahead, which are from now on counted as
        imported.
        """
        done = server.preloaded or set()
        key = server.python.path if server.process.forks else subject or ""
        with self._lock:
            new = [name for name in self._libraries.get(key, ()) if name not in done]
        server.preloaded = done.union(new)
        return new

    def prepare_idle(self) -> None:
        """Get idle servers ready for the next jobs, while the user is thinking rather than
        waiting."""
        for server in list(self._idle):
            if server.used_for:  # Code that an edit removes must not linger in it.
                self._idle.remove(server)
                server.end()
            elif server.process.forks and server.preloaded is not None:
                server.send(Preload(self.still_to_preload(server)))
        room = MOST_STARTED_AHEAD - sum(not server.process.forks for server in self._idle)
        wanted, self._used_up = self._used_up[: max(0, room)], []
        for python, subject in wanted:
            with suppress(InterpreterError):  # The next job reports it.
                self._idle.append(server := Server(python, forks=False))
                server.send(Preload(self.still_to_preload(server, subject)))

    def drop_outdated(self) -> None:
        """End the servers whose environment has changed, since they may hold an old library."""
        with self._lock:
            for server in list(self._idle):
                if server.ready and paths.changed(server.ready.environment):
                    self._idle.remove(server)
                    server.end()

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for server in idle:
            server.end()

    def _take_idle(self, job: Job, subject: Subject, forks: bool) -> Server | None:
        def fits(server: Server) -> bool:
            return (
                (server.python.path, server.process.forks) == (subject[0], forks)
                and server.hash_seed == job.probes.hash_seed
                and (job.preloads or server.preloaded is None)
                and (not server.used_for or (job.may_share and server.used_for == subject))
            )

        def warmth(server: Server) -> tuple[bool, int]:
            return bool(server.used_for), -1 if server.preloaded is None else len(server.preloaded)

        with self._lock:
            if best := max(filter(fits, self._idle), key=warmth, default=None):
                self._idle.remove(best)
            return best


def _subject_of(python: Interpreter, job: Job) -> Subject:
    return python.path, job.solution.root, job.solution.puzzle


def why_it_failed(python: Interpreter, status: int | None) -> InterpreterError:
    """The error for an interpreter whose server never became ready."""
    from aoc.guest.boot import TOO_OLD

    if status is None:
        return InterpreterError(python, f"did not answer within {START_SECONDS} s")
    try:
        asked = subprocess.run(
            [python.path, "-c", VERSION_CODE],
            env=tokenless_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=START_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return InterpreterError(python, f"exits with status {status}")
    if status == TOO_OLD:
        return InterpreterError(python, f"is too old: it is Python {asked.stdout.strip()}")
    said = [line.strip() for line in asked.stderr.splitlines() if line.strip()]
    cause = next((line for line in said if "rror" in line), said[-1] if said else "")
    if asked.returncode and cause:
        return InterpreterError(python, f"is broken: {cause.rstrip('.')}")
    return InterpreterError(python, f"is not a working Python: it exits with status {status}")
