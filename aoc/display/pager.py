"""Showing a long text in the user's pager."""

import os
import shutil
import sys

from aoc.display import terminal


def show(text: str) -> None:
    """Through the pager, if it is longer than the terminal. Its escapes must be meant."""
    is_long = text.count("\n") >= shutil.get_terminal_size().lines
    if is_long and sys.stdin.isatty() and terminal.is_interactive(sys.stdout):
        page(text)
    else:
        sys.stdout.write(text)
        sys.stdout.flush()


def page(text: str) -> None:
    import pydoc

    options = os.environ.get("LESS")
    os.environ["LESS"] = f"-R {options or ''}"  # Or `less` spells colours out.
    try:
        pydoc.pager(text)
    finally:
        del os.environ["LESS"]
        os.environ.update({} if options is None else {"LESS": options})
