"""The life of the process that does one job: set up, work, report, exit."""

import atexit
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from aoc.registry.importer import pin_days
from aoc.worker import debugger, failures
from aoc.worker.jobs import replies_to
from aoc.worker.protocol import Channel, Event, Order, Output, Solve

DAYS_VARIABLE = "_AOC_DAYS"
RECURSION_LIMIT = 200_000
STACK_BYTES = 255 * 2**20  # Windows allows a thread just under 256 MiB.
# Slow to import, and known to be safe to load before a fork.
PRELOADABLE = frozenset({"typing", "random", "fractions", "heapq", "traceback"})
PRELOADABLE_ON_LINUX = frozenset({"numpy"})
LEFT_PROCESSES_RUNNING = 3


def forks() -> bool:
    return hasattr(os, "fork") and not os.environ.get("AOC_NO_FORK")


def run_order(order: Order, events: Channel) -> NoReturn:
    exit_status = 1
    try:
        _prepare(order, events)
        events.send(Event.STARTED, os.getpid())
        _with_deep_stack(lambda: _work(order, events))
        preloadable = PRELOADABLE | PRELOADABLE_ON_LINUX if sys.platform == "linux" else PRELOADABLE
        events.send(Event.FINISHED, preloadable.intersection(sys.modules))
        if os.getpid() == events.owner:
            _finalize()
        exit_status = LEFT_PROCESSES_RUNNING if _may_have_children() else 0
    except BrokenPipeError:
        pass  # The command has gone.
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(exit_status)


def _prepare(order: Order, events: Channel) -> None:
    folder = order.job.day.days_folder
    pin_days(folder)
    os.environ[DAYS_VARIABLE] = str(folder)
    sys.set_int_max_str_digits(0)
    if order.output is Output.DISCARD:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        sys.breakpointhook = lambda *_, **__: None
    else:
        if order.output is Output.STDERR:
            os.dup2(2, 1)
        debugger.hook_breakpoints(events)
    # By lines even in a pipe, so that what was printed before a kill is not lost.
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")  # type: ignore[union-attr]
    if hasattr(signal, "SIGUSR1"):
        signal.signal(
            signal.SIGUSR1, lambda *_: events.send(Event.STACK, failures.current_stack(folder))
        )


def _work(order: Order, events: Channel) -> None:
    job = order.job
    try:
        for reply in replies_to(job):
            _flush()
            events.send(Event.REPLY, reply)
    except BaseException as error:
        _flush()
        if isinstance(job, Solve) and job.instruments.post_mortem:
            debugger.post_mortem(error, job.day.days_folder, events)
        events.send(Event.REPLY, failures.explain(error, job))


def _with_deep_stack(work: Callable[[], None]) -> None:
    """Recursion through C, as under functools.cache, overflows the usual 8 MiB."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    if sys.platform == "linux" and forks():
        import resource

        # Linux grows the main thread's stack on demand, and some libraries need that thread.
        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, most))
        work()
        return
    import threading

    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(0)
    thread.join()


def _finalize() -> None:
    """The parts of a normal exit that users can notice, without its cost."""
    atexit._run_exitfuncs()
    for name, module in list(sys.modules.items()):
        if name.startswith("days."):
            vars(module).clear()  # Closes, and so flushes, files that the day left open.
    _flush()


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _may_have_children() -> bool:
    if sys.platform == "win32":
        return "subprocess" in sys.modules or "multiprocessing" in sys.modules
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
