"""Offering the case to a program that does not take it as an argument, and seeing it taken."""

from __future__ import annotations

import os
import sys
from io import FileIO

from . import case_in_hand, streams

_standard_input: int | None = None


def on_standard_input() -> str:
    """Returns the path of the file behind it."""
    global _standard_input
    path = case_in_hand.as_file()
    was_read, case_in_hand.was_read = case_in_hand.was_read, True  # Our own opening is no read.
    streams.replace(streams.STDIN, path, os.O_RDONLY)
    case_in_hand.was_read = was_read
    # It shares the position in the file, and outlives a `with open(0)`.
    _standard_input = os.dup(streams.STDIN)
    sys.stdin = open(streams.STDIN, encoding="utf-8", closefd=False)  # noqa: SIM115
    return path


def has_read_standard_input() -> bool:
    return _standard_input is not None and bool(os.lseek(_standard_input, 0, os.SEEK_CUR))


def note_if_standard_input_was_read() -> None:
    if has_read_standard_input():
        case_in_hand.mark_read()


def records_reads(path: str) -> bool:
    """Some file systems keep no time of last access, and there we cannot tell."""
    with FileIO(path) as file:
        file.read(1)
    return bool(os.stat(path).st_atime)


def folder_with_input_at(fixed: str, input_file: str) -> str:
    """A likeness of the working folder, made of links, in which that path is the case."""
    import shutil

    likeness = top = case_in_hand.scratch("likeness")
    shutil.rmtree(top, ignore_errors=True)
    real, steps = os.getcwd(), os.path.normpath(fixed).split(os.sep)
    start: list[str] = []
    while steps[0] == os.pardir:
        real, name = os.path.split(real)
        start.insert(0, name)
        del steps[0]
    for path in (start, steps[:-1]):
        for depth in range(len(path) + 1):
            _link_all(os.path.join(real, *path[:depth]), os.path.join(likeness, *path[:depth]))
    target = os.path.join(likeness, *steps)
    if os.path.lexists(target):
        os.unlink(target)
    os.link(input_file, target)
    return os.path.join(top, *start)


def _link_all(real: str, likeness: str) -> None:
    if os.path.islink(likeness):
        os.unlink(likeness)
    elif os.path.isdir(likeness):
        return
    os.mkdir(likeness)
    for name in os.listdir(real) if os.path.isdir(real) else ():
        os.symlink(os.path.join(real, name), os.path.join(likeness, name))
