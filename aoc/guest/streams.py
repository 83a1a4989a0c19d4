"""Where a solution's standard streams lead, and getting the terminal back for its user."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from typing import Any, Callable, TextIO

from .protocol import Order
from .system import encoding_of

STDIN, STDOUT, STDERR = 0, 1, 2

_terminal: dict[int, int] = {}
"""For each stream that has been led into a file, a descriptor for what it was before."""
_piped: int | None = None
"""A second descriptor for the file on standard input.

It shows how far that file has been read, even after `with open(0)` has closed the first.
"""
_before_reading: Callable[[], None] | None = None
_installed: dict[str, TextIO] = {}
"""Our stream objects, which must stay alive as `sys.__stdout__` does.

A solution may replace `sys.stdout` with its own wrapper around `sys.stdout.buffer`.
"""


def lead(order: Order) -> None:
    """Send stdout and stderr where the order says."""
    if order.keep_stdout_clean:
        os.dup2(STDERR, STDOUT)
    for descriptor, target in ((STDOUT, order.out), (STDERR, order.err)):
        if target == "discard":
            _replace(descriptor, os.devnull, os.O_WRONLY)
        elif target != "inherit":
            path = os.path.join(order.scratch, target)
            _replace(descriptor, path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    if order.err == "discard":
        _replace(STDIN, os.devnull, os.O_RDONLY)
    # The old stream objects remember whether their files could seek, so we make new ones. They are
    # flushed after each line even in a pipe, so that what was printed before a kill is not lost.
    _install(stdout=_writer(STDOUT), stderr=_writer(STDERR))


def pipe_in(path: str, before_reading: Callable[[], None]) -> None:
    """Put a file on standard input, and call a function whenever Python reads from it."""
    global _piped
    _replace(STDIN, path, os.O_RDONLY)
    _piped = os.dup(STDIN)
    call_before_reading(before_reading)


def call_before_reading(before_reading: Callable[[], None] | None) -> None:
    global _before_reading
    _before_reading = before_reading
    _install(stdin=_reader())


def has_read_piped_input() -> bool:
    return _piped is not None and bool(os.lseek(_piped, 0, os.SEEK_CUR))


def terminal() -> tuple[TextIO, TextIO]:
    """The terminal's input and output, for a debugger. The solution's streams stay as they are."""
    reader = open(_terminal.get(STDIN, STDIN), closefd=False)  # noqa: SIM115
    return reader, _writer(_terminal.get(STDOUT, STDOUT))


def back_to_terminal() -> None:
    """Give every stream back what it led to at first."""
    flush()
    for descriptor in list(_terminal):
        os.dup2(_terminal[descriptor], descriptor)
        os.close(_terminal.pop(descriptor))


def start_again() -> None:
    """Put the streams back as they were, for another job in the same process."""
    global _piped, _before_reading
    back_to_terminal()
    if _piped is not None:
        os.close(_piped)
    _piped = _before_reading = None


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        with suppress(Exception):  # A script may have closed or replaced the stream.
            stream.flush()  # type: ignore[union-attr]


class _StandardInput(io.FileIO):
    def readinto(self, buffer: Any) -> int:
        self._announce()
        return super().readinto(buffer)

    def readall(self) -> bytes:
        self._announce()
        return super().readall()

    def _announce(self) -> None:
        if _before_reading:
            _before_reading()


def _install(**streams: TextIO) -> None:
    _installed.update(streams)
    vars(sys).update(streams)


def _reader() -> TextIO:
    encoding = None if _piped is None else "utf-8"
    return io.TextIOWrapper(io.BufferedReader(_StandardInput(STDIN, closefd=False)), encoding)


def _replace(descriptor: int, path: str, flags: int) -> None:
    if descriptor not in _terminal:
        _terminal[descriptor] = os.dup(descriptor)
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0), 0o600)
    os.dup2(opened, descriptor)
    os.close(opened)


def _writer(descriptor: int) -> TextIO:
    # The runner reads a file as UTF-8, whatever the locale.
    encoding = "utf-8" if descriptor in _terminal else encoding_of(sys.__stdout__)
    return open(descriptor, "w", 1, encoding, "backslashreplace", closefd=False)
