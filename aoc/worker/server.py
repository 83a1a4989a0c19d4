"""The worker process. It never imports a day itself: it forks a child for each job.

So every job starts cold, for about 3 ms. Where there is no fork, it does one job and exits.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NoReturn

from aoc.registry.importer import compiled, pin_days
from aoc.worker.child import DAYS_VARIABLE, forks, run_order
from aoc.worker.protocol import Channel, Event, Order, receive

PARENT_CHECK_SECONDS = 0.25


def serve() -> None:
    # Ctrl-C reaches the whole process group. The command decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders, events = _open(sys.argv[1], "rb"), Channel(_open(sys.argv[2], "wb"))
    del sys.argv[1:]
    parent = os.getppid()
    while message := receive(orders):
        if not forks():
            _abandon_when_closed(orders)
            run_order(message[0], events)
        exit_status = _run_forked(message[0], events, parent)
        events.send(Event.EXITED, exit_status)
        if exit_status:
            return


def _run_forked(order: Order, events: Channel, parent: int) -> int:
    if order.preload is not None:
        _preload(order.preload, order.job.day.sources)
    gc.freeze()  # Or the child's first collection copies every page that it shares with us.
    child = os.fork()
    if child == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        run_order(order, Channel(events.stream))
    signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or _abandon())
    signal.setitimer(signal.ITIMER_REAL, PARENT_CHECK_SECONDS, PARENT_CHECK_SECONDS)
    _, wait_status = os.waitpid(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return os.waitstatus_to_exitcode(wait_status)


def _preload(libraries: frozenset[str], sources: list[Path]) -> None:
    """Done once here, rather than in every child. Compiling runs none of the day's code."""
    for library in libraries:
        with suppress(ImportError):
            import_module(library)
    for source in sources:
        with suppress(Exception):  # The child meets the same error, and reports it.
            compiled(source)


def _abandon_when_closed(orders: BinaryIO) -> None:
    import threading

    def wait() -> None:
        os.read(orders.fileno(), 1)
        _abandon()

    threading.Thread(target=wait, daemon=True).start()


def _abandon() -> NoReturn:
    """The command was killed outright, so nobody else will stop the solution."""
    import subprocess

    # From outside: a pool in this process would replace its workers as fast as they were killed.
    subprocess.Popen([sys.executable, "-P", "-m", "aoc.worker.process"])
    os._exit(1)


def _open(handle: str, mode: str) -> BinaryIO:
    descriptor = int(handle)
    if sys.platform == "win32":
        import msvcrt

        descriptor = msvcrt.open_osfhandle(descriptor, 0)
    os.set_inheritable(descriptor, False)
    return os.fdopen(descriptor, mode)  # type: ignore[return-value]


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
elif __name__ == "__mp_main__":  # In a process that a solution's pool has spawned.
    pin_days(Path(os.environ[DAYS_VARIABLE]))
