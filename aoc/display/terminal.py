"""Printing. Results go to stdout and the rest to stderr, and no text can act as an escape."""

import errno
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TextIO

from aoc.basics.text import inert, without_tokens

IS_WINDOWS = sys.platform == "win32"
STYLES = {
    "bold": "1",
    "dim": "2",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "34",
    "magenta": "35",
    "cyan": "36",
}

Piece = str | tuple[str, str]
"""Text, or text and the name of its style."""

_json_printed: list[object] = []


class OutputError(OSError):
    """stdout takes no more. No `AocError`, since those are often shown and then passed over."""


class _Stream(io.TextIOWrapper):
    """Standard output or standard error. All that we, rich and typer print passes through here.

    It hides tokens, and raises errors that cannot be mistaken for those of another file.
    """

    may_be_lost = False

    def write(self, text: str) -> int:
        self.checked(super().write, without_tokens(text))
        return len(text)

    def flush(self) -> None:
        self.checked(super().flush)

    def checked(self, action: Callable[..., object], *arguments: str | bytes) -> None:
        try:
            action(*arguments)
        except OSError as error:
            # Losing a hint is no reason to stop the work.
            if self is sys.stderr or (self.may_be_lost and _is_closed_pipe(error)):
                discard(self)
            elif _is_closed_pipe(error):
                raise BrokenPipeError(errno.EPIPE, "The reader has gone") from None
            else:
                raise OutputError(error.strerror) from None


def _is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (IS_WINDOWS and error.errno == errno.EINVAL)


def _encoding_for(stream: TextIO) -> str:
    """Windows writes to a file or a pipe in its code page, which lacks stars and many letters."""
    return "utf-8" if IS_WINDOWS and not os.environ.get("PYTHONIOENCODING") else stream.encoding


def prepared(stream: TextIO) -> TextIO:
    """The same stream, on which no character is lost and a failure says what it is."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    return _Stream(
        stream.buffer,
        encoding=_encoding_for(stream),
        errors="backslashreplace",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


def outlive_the_reader() -> None:
    """For work that must be finished even if stdout leads into `head`."""
    if isinstance(sys.stdout, _Stream):
        sys.stdout.may_be_lost = True


def discard(stream: TextIO) -> None:
    """Or what is still buffered would fail again as Python exits."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


def set_up() -> None:
    sys.stdout, sys.stderr = prepared(sys.stdout), prepared(sys.stderr)
    if IS_WINDOWS and sys.stdout.isatty():
        os.system("")  # Running any command makes the console obey escape sequences.


def is_interactive(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def has_colour(stream: TextIO) -> bool:
    return is_interactive(stream) and not os.environ.get("NO_COLOR")


def has_unicode() -> bool:
    return (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def text_and_style(piece: Piece) -> tuple[str, str]:
    return (piece, "") if isinstance(piece, str) else piece


def say(*pieces: Piece, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    coloured = has_colour(stream)
    line = ""
    for text, style in map(text_and_style, pieces):
        is_styled = text and style and coloured
        line += f"\x1b[{STYLES[style]}m{inert(text)}\x1b[0m" if is_styled else inert(text)
    stream.write((line if has_unicode() else line.replace("µs", "us")) + "\n")
    stream.flush()


def write_bytes(data: bytes) -> None:
    sys.stdout.flush()
    if isinstance(sys.stdout, _Stream):
        sys.stdout.checked(sys.stdout.buffer.write, data)


def hint(text: str) -> None:
    say((text, "dim"), stream=sys.stderr)


def print_json(document: object) -> None:
    _json_printed.append(document)
    print(json.dumps(document, indent=2), flush=True)


def has_printed_json() -> bool:
    return bool(_json_printed)


def indented(text: str, spaces: int = 4) -> str:
    return "\n".join(" " * spaces + line for line in text.split("\n"))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def ranges(numbers: Sequence[int]) -> list[str]:
    """`1-3` and `7` for 1, 2, 3 and 7."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
