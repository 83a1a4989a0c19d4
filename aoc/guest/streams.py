"""Where a solution's standard streams lead, and getting the terminal back for a debugger."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from typing import Any, Callable, TextIO

from . import case_in_hand
from .wire import Message

STDIN, STDOUT, STDERR = 0, 1, 2

_terminal: dict[int, int] = {}
"""What each stream was before it was led into a file."""


def lead(output: Message) -> None:
    """`out` and `err` are each `inherit`, `discard`, or a file that the command reads."""
    if output["keep_stdout_clean"]:
        os.dup2(STDERR, STDOUT)
    for descriptor, target in ((STDOUT, output["out"]), (STDERR, output["err"])):
        if target == "discard":
            replace(descriptor, os.devnull, os.O_WRONLY)
        elif target != "inherit":
            replace(
                descriptor, case_in_hand.scratch(target), os.O_WRONLY | os.O_CREAT | os.O_APPEND
            )
    if output["err"] == "discard":
        replace(STDIN, os.devnull, os.O_RDONLY)
    # New objects: the old ones remember whether their files could seek. By lines even in a pipe,
    # so that what was printed before a kill is not lost.
    sys.stdout, sys.stderr = _writer(STDOUT), _writer(STDERR)


def replace(descriptor: int, path: str, flags: int) -> None:
    if descriptor not in _terminal:
        _terminal[descriptor] = os.dup(descriptor)
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0), 0o600)
    os.dup2(opened, descriptor)
    os.close(opened)


def terminal() -> tuple[TextIO, TextIO]:
    """For a debugger, while the solution's own streams stay as they are."""
    reader = open(_terminal.get(STDIN, STDIN), closefd=False)  # noqa: SIM115
    return reader, _writer(_terminal.get(STDOUT, STDOUT))


def back_to_terminal() -> None:
    flush()
    for descriptor in list(_terminal):
        os.dup2(_terminal[descriptor], descriptor)
        os.close(_terminal.pop(descriptor))


def call_before_reading(before: Callable[[], None]) -> None:
    """`input()` in a solution needs the terminal, as a debugger does."""

    class Announced(io.FileIO):
        def readinto(self, buffer: Any) -> int:
            before()
            return super().readinto(buffer)

        def readall(self) -> bytes:
            before()
            return super().readall()

    sys.stdin = io.TextIOWrapper(io.BufferedReader(Announced(STDIN, closefd=False)))


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _writer(descriptor: int) -> TextIO:
    # The command reads a file as UTF-8, whatever the locale.
    encoding = "utf-8" if descriptor in _terminal else getattr(sys.__stdout__, "encoding", None)
    return open(descriptor, "w", 1, encoding, "backslashreplace", closefd=False)
