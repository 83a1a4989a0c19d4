"""Showing a long text in the user's pager."""

import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from aoc.display import terminal

# What follows a text, such as a watch's first round, must not push its top out of sight.
LINES_BELOW = 8


def show(text: str, seconds: float | None = None) -> None:
    """Print text, through the pager if the terminal has too little room for it.

    Escape codes are passed on, so the caller must have removed any that came from the site or a
    solution.
    """
    is_long = text.count("\n") + LINES_BELOW >= shutil.get_terminal_size().lines
    if is_long and sys.stdin.isatty() and terminal.is_interactive(sys.stdout):
        page(text, seconds)
    else:
        sys.stdout.write(text)
        sys.stdout.flush()


def page(text: str, seconds: float | None = None) -> None:
    """Open the pager, and wait until the user closes it or until `seconds` have passed."""
    import pydoc

    options = os.environ.get("LESS")
    os.environ["LESS"] = f"-R {options or ''}"  # Without -R, `less` shows the colour codes as text.
    try:
        with nullcontext() if seconds is None else _closed_after(seconds):
            pydoc.pager(text)
    finally:
        del os.environ["LESS"]
        os.environ.update({} if options is None else {"LESS": options})


@contextmanager
def _closed_after(seconds: float) -> Iterator[None]:
    """End the process that this block starts, if the block lasts too long.

    pydoc knows how to find a pager on every system, but does not say which process it is.
    """
    import psutil

    earlier = set(psutil.Process().children())

    def close() -> None:
        for process in set(psutil.Process().children()) - earlier:
            with suppress(psutil.Error):
                # A shell starts the pager. The shell is left to wait for it, so that the pager has
                # put the screen back before we print again.
                for pager in process.children(recursive=True) or [process]:
                    with suppress(psutil.Error):
                        pager.terminate()

    timer = threading.Timer(seconds, close)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
