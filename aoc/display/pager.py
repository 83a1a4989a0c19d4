"""Showing a long text in the user's pager."""

import os
import shutil
import sys

from aoc.display import terminal


def show(text: str) -> None:
    """Print text, through the pager if it is longer than the terminal.

    Escape codes are passed on, so the caller must have removed any that came from the site or a
    solution.
    """
    is_long = text.count("\n") >= shutil.get_terminal_size().lines
    if is_long and sys.stdin.isatty() and terminal.is_interactive(sys.stdout):
        page(text)
    else:
        sys.stdout.write(text)
        sys.stdout.flush()


def page(text: str) -> None:
    import pydoc

    options = os.environ.get("LESS")
    os.environ["LESS"] = f"-R {options or ''}"  # Without -R, `less` shows the colour codes as text.
    try:
        pydoc.pager(text)
    finally:
        del os.environ["LESS"]
        os.environ.update({} if options is None else {"LESS": options})
