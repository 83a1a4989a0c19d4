"""Reading single key presses during `--watch`, without echoing them."""

import os
import select
import signal
import sys
from collections.abc import Container
from contextlib import suppress
from typing import Self


class Keyboard:
    """Collects key presses until they are asked for.

    It does nothing if the input is no terminal.
    """

    def __init__(self, keys: str) -> None:
        self._keys = set(keys)
        self.present = sys.stdin.isatty()
        self.is_lent = True
        self._waiting = ""
        if self.present and sys.platform != "win32":
            import termios

            self._normal_mode = termios.tcgetattr(sys.stdin)

    def __enter__(self) -> Self:
        self.take_back()
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, self._resume)
            # These signals become exceptions, so that `__exit__` restores the terminal.
            for fatal in (signal.SIGHUP, signal.SIGQUIT):
                if signal.getsignal(fatal) is signal.SIG_DFL:
                    signal.signal(fatal, lambda number, _: sys.exit(128 + number))
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
        self._set_normal_mode()

    def lend(self) -> None:
        """Hand the terminal to a debugger. Keys that were pressed earlier stay with the watch."""
        if not self.is_lent:
            self._gather()
            self.is_lent = True
            self._set_normal_mode()

    def take_back(self) -> None:
        """Read single keys again. This also repairs a terminal whose debugger was killed."""
        if self.is_lent and self.present and sys.platform != "win32":
            import termios
            import tty

            self._set_normal_mode()
            with suppress(termios.error):
                tty.setcbreak(sys.stdin, termios.TCSANOW)
        self.is_lent = False

    def next_key(self, among: Container[str]) -> str:
        """Take the first waiting key that is among these, or return "". Other keys stay waiting."""
        self._gather()
        key = next((key for key in self._waiting if key in among), "")
        self._waiting = self._waiting.replace(key, "", 1)
        return key

    def count_waiting(self, keys: str) -> int:
        return sum(key in keys for key in self._waiting)

    def withdraw(self, keys: str) -> bool:
        """Forget any of these keys that are waiting, and return whether there were any."""
        self._gather()
        before, self._waiting = self._waiting, "".join(k for k in self._waiting if k not in keys)
        return before != self._waiting

    def has_unread_text(self) -> bool:
        """Whether anything has been typed. During a question, POSIX reports it only after Enter."""
        if sys.platform == "win32":
            import msvcrt

            return bool(msvcrt.kbhit())
        return bool(select.select([sys.stdin], [], [], 0)[0])

    def _resume(self, *_: object) -> None:
        """Set the terminal up again after Ctrl-Z and `fg`, since the shell has changed its mode."""
        if not self.is_lent:
            self.is_lent = True
            self.take_back()

    def _gather(self) -> None:
        typed = self._typed() if self.present and not self.is_lent else ""
        # Text with other characters in it was pasted, and none of it counts as a key press.
        if self._keys.issuperset(typed.strip()):
            self._waiting += "".join(dict.fromkeys(typed.strip()))

    def _typed(self) -> str:
        if sys.platform == "win32":
            import msvcrt

            return "".join(msvcrt.getwch() for _ in iter(msvcrt.kbhit, False))
        if not self.has_unread_text():
            return ""
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace")

    def _set_normal_mode(self) -> None:
        if self.present and sys.platform != "win32":
            import termios

            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._normal_mode)
