"""The servers that jobs are forked from, or run in, and their lifetimes."""

import os
import queue
import shutil
import subprocess
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.guest import paths, protocol, system
from aoc.guest.protocol import Event, Exited, Instruction, Order, Probes, Ready
from aoc.model.job import Job
from aoc.model.solution import Interpreter
from aoc.runner.libraries import are_all_standard, libraries_named_in
from aoc.runner.process import take_process, tokenless_environment

if TYPE_CHECKING:
    from aoc.runner.memory import MemoryWatch

START_SECONDS = 30
OLDEST_PYTHON = "3.9"
MOST_WITHOUT_FORK = 6
MOST_WITH_A_SEED = 16
VERSION_CODE = "import sys; print('%d.%d' % sys.version_info[:2])"


Subject = tuple[Path, PuzzleId]
"""A workspace and a puzzle."""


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
        self.libraries: set[str] = set()
        """The libraries that it has imported ahead of its jobs."""
        self.notes = self.process.scratch / protocol.NOTES_FILE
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


class Servers:
    """The servers that no job is using."""

    def __init__(self) -> None:
        self._idle: list[Server] = []
        self._lock = threading.Lock()
        self._used_up: list[tuple[Interpreter, tuple[str, ...]]] = []
        """The interpreter and the libraries of each server without fork that has been used up."""

    @cached_property
    def memory(self) -> "MemoryWatch":
        """Made when a job has run long enough to be measured, which most never do."""
        from aoc.runner.memory import MemoryWatch

        return MemoryWatch()

    def take(self, job: Job, order: Order) -> tuple[Server, Order]:
        """An idle server that suits the job, or else a new one, and the order for that server."""
        python = job.solution.python
        libraries = libraries_named_in(order.sources) if job.preloads else ()
        # On macOS, a forked child may abort if its parent has loaded a compiled library.
        forks = system.can_fork() and (not system.IS_MACOS or are_all_standard(libraries))
        while (server := self._take_idle(job, forks, libraries)) and not server.is_intact:
            server.end()
        server = server or Server(python, forks=forks, hash_seed=job.probes.hash_seed)
        server.libraries.update(libraries)
        if job.preloads and not (forks or server.used_for):
            with self._lock:
                self._used_up = [*self._used_up, (python, libraries)][-MOST_WITHOUT_FORK:]
        may_stay = job.may_share and job.probes == Probes() and not forks
        scratch = str(server.process.scratch)
        return server, order._replace(scratch=scratch, libraries=libraries, may_stay=may_stay)

    def give_back(self, server: Server, job: Job, pid: int | None, *, is_sound: bool) -> None:
        """Remove the files of a server's job, and keep the server if it is fit for another."""
        if pid and "memory" in vars(self):
            self.memory.forget(pid)
        server.notes.unlink(missing_ok=True)
        if os.path.lexists(run_folder := server.process.scratch / protocol.RUN_FOLDER):
            shutil.rmtree(run_folder, ignore_errors=True)
            is_sound &= not os.path.lexists(run_folder)
        if not (is_sound and server.is_alive):
            server.end()
            return
        if not server.process.forks:
            server.used_for = _subject_of(job)
        with self._lock:
            self._idle.append(server)
            used = [other for other in self._idle if other.used_for]
            seeded = [other for other in self._idle if other.hash_seed is not None]
        # Or `aoc test all` would keep some servers for every day.
        self._end([*used[:-MOST_WITHOUT_FORK], *seeded[:-MOST_WITH_A_SEED]])

    def replace_used(self) -> None:
        """Without fork, start a watch's next servers while the user is thinking and not waiting."""
        # Code that an edit removes must not linger in a server.
        self._end([server for server in self._idle if server.used_for])
        room = MOST_WITHOUT_FORK - sum(not server.process.forks for server in self._idle)
        wanted, self._used_up = self._used_up[: max(0, room)], []
        for python, libraries in wanted:
            with suppress(InterpreterError):  # The next job reports it.
                self._idle.append(server := Server(python, forks=False))
                server.libraries.update(libraries)
                server.send(protocol.Preload(libraries))

    def drop_outdated(self) -> None:
        """End the servers whose environment has changed, since they may hold an old library."""
        self._end([s for s in self._idle if s.ready and paths.changed(s.ready.environment)])

    def close(self) -> None:
        self._end(list(self._idle))

    def _end(self, servers: list[Server]) -> None:
        with self._lock:
            ending = [server for server in self._idle if server in servers]
            self._idle = [server for server in self._idle if server not in ending]
        for server in ending:
            server.end()

    def _take_idle(self, job: Job, forks: bool, libraries: tuple[str, ...]) -> Server | None:
        def fits(server: Server) -> bool:
            if (server.python.path, server.process.forks) != (job.solution.python.path, forks):
                return False
            if server.used_for and not (job.may_share and server.used_for == _subject_of(job)):
                return False
            # A job whose time matters must import its libraries by itself.
            has_head_start = bool(server.libraries) and not job.preloads
            return server.hash_seed == job.probes.hash_seed and not has_head_start

        def warmth(server: Server) -> tuple[bool, int]:
            return bool(server.used_for), len(server.libraries.intersection(libraries))

        with self._lock:
            if best := max(filter(fits, self._idle), key=warmth, default=None):
                self._idle.remove(best)
            return best


def _subject_of(job: Job) -> Subject:
    return job.solution.root, job.solution.puzzle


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
