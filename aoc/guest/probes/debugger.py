"""pdb inside a job. It asks the runner for the terminal, and the runner stops its clock."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from .. import errors, paths, streams, this_job
from ..protocol import LeftDebugger, Raised, RunScript, Solve, WantsTerminal


def claim_terminal(is_debugger: bool = False, error: Raised | None = None) -> None:
    """Wait until this job may use the terminal. Jobs run side by side, so each waits its turn."""
    streams.flush()
    if this_job.is_in_charge():
        this_job.wait_for_terminal(WantsTerminal(is_debugger, error))
    if not _needs_its_streams():
        streams.back_to_terminal()


def stop_in(frame: FrameType, *args: object, **kwargs: object) -> Any:
    """Do what `breakpoint()` does: start pdb, or the debugger that PYTHONBREAKPOINT names."""
    chosen = os.environ.get("PYTHONBREAKPOINT")
    if not chosen:
        return _debugger().set_trace(frame)
    with paths.standard_path():
        from pkgutil import resolve_name
    # Another debugger does not say when it continues, so the time limit stays off.
    claim_terminal(is_debugger=True)
    streams.back_to_terminal()
    return resolve_name(chosen)(*args, **kwargs)


def post_mortem(error: BaseException) -> None:
    """Open pdb in the last of the user's frames, if the error passed through any."""
    own = []
    entry = error.__traceback__
    while entry:
        if paths.is_own(entry.tb_frame.f_code.co_filename):
            own.append(entry)
        entry = entry.tb_next
    if not own or type(error).__name__ == "BdbQuit":
        return
    raised = errors.event_for(error)
    claim_terminal(True, raised if isinstance(raised, Raised) else None)
    beyond, own[-1].tb_next = own[-1].tb_next, None
    debugger = _debugger()
    debugger.reset()
    with suppress(SystemExit):
        debugger.interaction(None, own[0])
    own[-1].tb_next = beyond


def _needs_its_streams() -> bool:
    """Whether the solution's streams must stay as they are: they hold its input or its answers."""
    task = this_job.order and this_job.order.task
    return isinstance(task, RunScript) or (isinstance(task, Solve) and task.takes == "nothing")


def _debugger() -> Any:
    # pdb needs these modules, and a script's folder may have files with the same names.
    theirs = {name: sys.modules.pop(name) for name in sys.modules.keys() & {"code", "cmd"}}
    with paths.standard_path():
        import pdb
    sys.modules.update(theirs)

    class Debugger(pdb.Pdb):
        def interaction(self, *args: Any) -> None:
            with _held():
                super().interaction(*args)

    reader, writer = streams.terminal() if _needs_its_streams() else (None, None)
    with this_job.OurOwnWork():  # pdb opens its settings files.
        return Debugger(stdin=reader, stdout=writer, nosigint=True)


@contextmanager
def _held() -> Iterator[None]:
    claim_terminal(is_debugger=True)
    with suppress(ValueError):  # Only the main thread may handle signals.
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        with suppress(ValueError):
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        this_job.report(LeftDebugger())
