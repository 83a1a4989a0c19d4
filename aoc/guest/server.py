"""The long-lived process. It never imports a solution: it forks a child for each job.

So every job starts cold, at a cost of a few milliseconds. Where there is no fork, the server does a
job itself, and then exits unless `process_reuse` can make it fit for another.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Any, Callable, NoReturn

from . import imports, job_process, paths, protocol, streams, system, this_job
from .imports import ours
from .isolation import files
from .protocol import Event, Order, Preload

FIRST_ENVIRONMENT = dict(os.environ)
PARENT_CHECK_SECONDS = 0.25


class _Pipes:
    def __init__(self, orders: str, events: str) -> None:
        self._events = system.open_pipe(events, "wb")
        self.receive: Callable[[], Any] = partial(protocol.read, system.open_pipe(orders, "rb"))

    def send(self, event: Event) -> None:
        self._events.write(protocol.encode(event))
        self._events.flush()


def serve() -> None:
    system.leave_signals_to_the_command()
    orders, events, *sweeper = sys.argv[1:]
    del sys.argv[1:]
    pipes, forks = _Pipes(orders, events), system.can_fork()

    def abandon() -> NoReturn:
        """Clean up after a command that was killed outright, since nobody else will."""
        this_job.end()
        with paths.standard_path():
            import subprocess
        # Another process does the killing, because a pool in this one would replace its workers.
        subprocess.Popen(sweeper, env=FIRST_ENVIRONMENT)
        os._exit(1)

    with suppress(BrokenPipeError):
        installed = {folder: paths.stamp_of(folder) for folder in paths.INSTALLED}
        version = tuple(sys.version_info[:3])
        pipes.send(protocol.Ready(version, sys.implementation.name, forks, installed))
        job_process.set_up_descendants()
        if forks:
            _fork_for_each_order(pipes, abandon)
        else:
            _do_each_order(pipes, abandon)
    abandon()


def _load_what_is_needed(message: Order | Preload) -> None:
    """Import, once and for all jobs, the libraries and the parts of the guest that a job needs."""
    files.watch_opening()  # A library may keep the `open` that it finds, as numpy's `loadtxt` does.
    imports.preload(message.libraries)
    if isinstance(message, Order) and message.copy:
        ours("isolation.guard")
    if isinstance(message, Order) and not isinstance(message.task, protocol.Solve):
        ours("generating" if isinstance(message.task, protocol.Generate) else "scripts")


def _fork_for_each_order(pipes: _Pipes, abandon: Callable[[], NoReturn]) -> None:
    baseline: job_process.Baseline | None = None
    parent = os.getppid()
    signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or abandon())
    while (order := pipes.receive()) is not None:
        if not isinstance(order, Order):  # It is a reply to a job that was killed.
            continue
        has_libraries = all(name in sys.modules for name in order.libraries)
        if baseline and not (baseline.suits(order) and has_libraries):
            streams.back_to_terminal()
            baseline.undo()
            baseline = None
        _load_what_is_needed(order)
        if baseline is None:
            streams.lead(order)
            baseline = job_process.Baseline(order)
        for source in order.sources:
            with suppress(Exception):  # The job meets the same error, and reports it.
                imports.compiled(source)
        if (child := _fork()) == 0:
            job_process.do(order, baseline, pipes)
        pipes.send(protocol.Exited(_wait_for(child)))
        del order  # Or a large input would be held twice while the next order is read.


def _fork() -> int:
    if hasattr(gc, "freeze"):
        gc.freeze()  # Or the child's first collection copies every page that it shares with us.
    child = os.fork()
    if child == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
    return child


def _wait_for(child: int) -> int:
    """Wait for a child to exit, and return its exit status."""
    signal.setitimer(signal.ITIMER_REAL, PARENT_CHECK_SECONDS, PARENT_CHECK_SECONDS)
    _, wait_status = os.waitpid(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return os.waitstatus_to_exitcode(wait_status)


def _do_each_order(pipes: _Pipes, abandon: Callable[[], NoReturn]) -> None:
    _listen(pipes, abandon)
    while True:
        message = pipes.receive()
        if isinstance(message, (Order, Preload)):
            _load_what_is_needed(message)
        if isinstance(message, Order):
            if message.may_stay and hasattr(gc, "freeze"):
                gc.freeze()  # Then tidying up looks only at the objects that the job has made.
            streams.lead(message)
            baseline = job_process.Baseline(message)
            job_process.do(message, baseline, pipes)
            baseline.undo()
            pipes.send(protocol.Exited(0))


def _listen(pipes: _Pipes, abandon: Callable[[], NoReturn]) -> None:
    """Read the runner's messages in a thread, so that they arrive while the solution is busy."""
    import queue
    import threading

    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
    receive, pipes.receive = pipes.receive, messages.get

    def listen() -> None:
        while (message := receive()) is not None:
            if isinstance(message, protocol.WantsStack):
                sys.setswitchinterval(1e-5)  # Or each file that is read waits on a busy solution.
                with this_job.OurOwnWork():
                    pipes.send(ours("probes.measuring").last_words())
            else:
                messages.put(message)
        abandon()

    threading.Thread(target=listen, daemon=True).start()
