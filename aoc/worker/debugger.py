"""pdb inside a worker. The command is told when it has the terminal, and stops its clock."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aoc.worker import failures
from aoc.worker.protocol import Channel, Event


def hook_breakpoints(events: Channel) -> None:
    chosen = os.environ.get("PYTHONBREAKPOINT")
    if chosen == "0":
        return

    def start_pdb(*_: object, **__: object) -> None:
        _debugger(events).set_trace(sys._getframe(1))

    def start_chosen(*args: object, **kwargs: object) -> Any:
        from pkgutil import resolve_name

        # Another debugger does not say when it continues, so the clock stays stopped.
        events.send(Event.DEBUGGING, True)
        return resolve_name(chosen or "")(*args, **kwargs)

    sys.breakpointhook = start_chosen if chosen else start_pdb


def post_mortem(error: BaseException, days_folder: Path, events: Channel) -> None:
    """Open pdb in the last of the user's frames, if the error passed through any."""
    own = []
    entry = error.__traceback__
    while entry:
        if Path(entry.tb_frame.f_code.co_filename).is_relative_to(days_folder):
            own.append(entry)
        entry = entry.tb_next
    if not own or type(error).__name__ == "BdbQuit":
        return
    print(
        failures.frames_of(error, days_folder), failures.summary(error), sep="\n", file=sys.stderr
    )
    beyond, own[-1].tb_next = own[-1].tb_next, None
    debugger = _debugger(events)
    debugger.reset()
    with suppress(SystemExit):
        debugger.interaction(None, own[0])
    own[-1].tb_next = beyond


def _debugger(events: Channel) -> Any:
    import pdb

    class Debugger(pdb.Pdb):
        def interaction(self, *args: Any) -> None:
            with _holding_terminal(events):
                super().interaction(*args)

    return Debugger(nosigint=True)


@contextmanager
def _holding_terminal(events: Channel) -> Iterator[None]:
    events.send(Event.DEBUGGING, True)
    with suppress(ValueError):  # Only the main thread may handle signals.
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        with suppress(ValueError):
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        events.send(Event.DEBUGGING, False)
