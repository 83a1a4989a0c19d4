"""pdb inside a job. It asks the command for the terminal, and the command stops its clock."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Callable

from . import errors, own_code, streams
from .wire import Wire


class Terminal:
    """Jobs run side by side, so each waits for its turn at it."""

    def __init__(self, wire: Wire, await_turn: Callable[[], object], is_script: bool) -> None:
        self._wire, self._await_turn, self._is_script = wire, await_turn, is_script

    def claim(self, **facts: object) -> None:
        streams.flush()
        if self._wire.is_mine:
            self._wire.send("terminal", **facts)
            self._await_turn()
        if not self._is_script:
            streams.back_to_terminal()

    def hook_breakpoints(self) -> None:
        chosen = os.environ.get("PYTHONBREAKPOINT")

        def start_pdb(*_: object, **__: object) -> None:
            self._debugger().set_trace(sys._getframe(1))

        def start_chosen(*args: object, **kwargs: object) -> Any:
            from pkgutil import resolve_name

            # Another debugger does not say when it continues, so the clock stays stopped.
            self.claim(debugging=True)
            streams.back_to_terminal()
            return resolve_name(chosen or "")(*args, **kwargs)

        if chosen != "0":
            sys.breakpointhook = start_chosen if chosen else start_pdb

    def post_mortem(self, error: BaseException) -> None:
        """Open pdb in the last of the user's frames, if the error passed through any."""
        own = []
        entry = error.__traceback__
        while entry:
            if own_code.is_own(entry.tb_frame.f_code.co_filename):
                own.append(entry)
            entry = entry.tb_next
        if not own or type(error).__name__ == "BdbQuit":
            return
        self.claim(debugging=True, error=errors.facts_of(error))
        beyond, own[-1].tb_next = own[-1].tb_next, None
        debugger = self._debugger()
        debugger.reset()
        with suppress(SystemExit):
            debugger.interaction(None, own[0])
        own[-1].tb_next = beyond

    def _debugger(self) -> Any:
        # A script's folder may have given these names to files of its own.
        theirs = {name: sys.modules.pop(name) for name in sys.modules.keys() & {"code", "cmd"}}
        with own_code.standard_path():
            import pdb
        sys.modules.update(theirs)
        held = self._held

        class Debugger(pdb.Pdb):
            def interaction(self, *args: Any) -> None:
                with held():
                    super().interaction(*args)

        # A script's standard input is the puzzle's, and its output is being read for answers.
        reader, writer = streams.terminal() if self._is_script else (None, None)
        return Debugger(stdin=reader, stdout=writer, nosigint=True)

    @contextmanager
    def _held(self) -> Iterator[None]:
        self.claim(debugging=True)
        with suppress(ValueError):  # Only the main thread may handle signals.
            signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            yield
        finally:
            with suppress(ValueError):
                signal.signal(signal.SIGINT, signal.SIG_IGN)
            self._wire.send("continued")
