"""Reading single keys between the runs of `--watch`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Keyboard:
    """Does nothing unless standard input is a terminal."""

    def __init__(self) -> None:
        self.present = sys.stdin.isatty()
        if self.present and sys.platform != "win32":
            import termios

            self._normal_mode = termios.tcgetattr(sys.stdin)

    def restore(self) -> None:
        """Also puts right a terminal whose debugger was killed."""
        if self.present and sys.platform != "win32":
            import termios

            termios.tcsetattr(sys.stdin, termios.TCSANOW, self._normal_mode)

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Keys typed before this are dropped: none may submit an answer that was not yet seen."""
        if self.present and sys.platform != "win32":
            import termios
            import tty

            tty.setcbreak(sys.stdin, termios.TCSAFLUSH)
        while self.pressed():
            pass
        try:
            yield
        finally:
            self.restore()

    def pressed(self) -> str:
        """All that has been typed, so that a paste is never taken for a key."""
        if not self.present:
            return ""
        if sys.platform == "win32":
            import msvcrt

            return "".join(msvcrt.getwch() for _ in iter(msvcrt.kbhit, False))
        import select

        if not select.select([sys.stdin], [], [], 0)[0]:
            return ""
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace")
