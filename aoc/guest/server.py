"""The long-lived process. It never imports a solution: it forks a child for each job.

So every job starts cold, for a few milliseconds. Where there is no fork, it does one job and exits.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Callable, NoReturn

from . import file_hooks, job, own_code, preloading, stamps, surroundings
from .wire import Wire

PARENT_CHECK_SECONDS = 0.25
FIRST_ENVIRONMENT = dict(os.environ)


def serve() -> None:
    # Ctrl-C reaches the whole process group. The command decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        # When the terminal is closed the command dies, and it is left to us to clean up.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    orders, events, *sweeper = sys.argv[1:]
    del sys.argv[1:]
    wire = Wire(orders, events)
    forks = hasattr(os, "fork") and not os.environ.get("AOC_NO_FORK")
    parent = os.getppid()

    def abandon() -> NoReturn:
        """The command was killed outright, so nobody else will stop the solution."""
        surroundings.leave()
        import subprocess

        # From outside: a pool in this process would replace its workers as they were killed.
        subprocess.Popen(sweeper, env=FIRST_ENVIRONMENT)
        os._exit(1)

    with suppress(BrokenPipeError):
        wire.send(
            "ready",
            version=list(sys.version_info[:3]),
            implementation=sys.implementation.name,
            forks=forks,
            environment={folder: stamps.of_path(folder) for folder in own_code.INSTALLED},
        )
        file_hooks.install()
        preloading.preload(preloading.COMMON)
        baseline = None
        while order := wire.receive():
            if baseline and (order["preload"] or baseline.key != baseline.key_of(order)):
                baseline.undo()
                baseline = None
            preloading.preload(order["preload"] or [])
            if order["task"] == "preload":
                continue
            baseline = baseline or job.Baseline(order)
            if not forks:
                job.do(order, baseline, wire, _watch_orders(wire, abandon))
            preloading.precompile(order["sources"])
            wire.send(
                "exited",
                status=_fork(partial(job.do, order, baseline, wire, wire.receive), parent, abandon),
            )
    abandon()


def _fork(work: Callable[[], NoReturn], parent: int, abandon: Callable[[], NoReturn]) -> int:
    if hasattr(gc, "freeze"):
        gc.freeze()  # Or the child's first collection copies every page that it shares with us.
    child = os.fork()
    if child == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        work()
    signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or abandon())
    signal.setitimer(signal.ITIMER_REAL, PARENT_CHECK_SECONDS, PARENT_CHECK_SECONDS)
    _, wait_status = os.waitpid(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return os.waitstatus_to_exitcode(wait_status)


def _watch_orders(wire: Wire, abandon: Callable[[], NoReturn]) -> Callable[[], object]:
    """Abandons the job when the pipe closes. Returns a way to wait for the command's next word."""
    import threading

    words = threading.Semaphore(0)

    def watch() -> None:
        while byte := os.read(wire.orders.fileno(), 1):
            if byte == b"\n":
                words.release()
        abandon()

    threading.Thread(target=watch, daemon=True).start()
    return words.acquire
