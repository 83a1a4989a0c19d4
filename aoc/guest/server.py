"""The long-lived process. It never imports a solution: it forks a child for each job.

So every job starts cold, for a few milliseconds. Where there is no fork, it does one job and exits.
"""

from __future__ import annotations

import os
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Callable, NoReturn

from . import file_hooks, job, own_code, preloading, stamps, surroundings
from .children import Children
from .wire import Message, Wire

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
        if not forks and (order := wire.receive()):
            job.do(order, job.Baseline(order), wire, _watch_orders(wire, abandon))
        _fork_for_each_order(wire, Children(abandon))
    abandon()


def _fork_for_each_order(wire: Wire, children: Children) -> None:
    baseline: job.Baseline | None = None
    latest: Message = {}

    def work(order: Message) -> NoReturn:
        assert baseline
        job.do(order, baseline, wire, wire.receive)

    while order := wire.receive():
        is_idle = order["task"] == "prepare"
        latest = latest if is_idle else order
        if baseline and (order["preload"] or not baseline.suits(latest)):
            children.dismiss()
            baseline.undo()
            baseline = None
        preloading.preload(order["preload"] or [])
        baseline = baseline or job.Baseline(latest)
        if baseline.setting != latest["setting"]:
            children.dismiss()
            baseline.turn_to(latest["setting"])
        if is_idle:
            children.fork_ahead(order["children"], partial(job.rehearse, latest), work)
        else:
            preloading.precompile(order["sources"])
            wire.send("exited", status=children.run(order, work))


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
