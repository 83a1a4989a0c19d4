"""The case that is being solved, for code that goes and gets its input rather than being given it.

The processes that a solution starts see the same case, through the scratch folder.
"""

from __future__ import annotations

import codecs
import os
from contextlib import suppress
from io import FileIO
from typing import Any

from . import own_code, stamps
from .values import describe
from .wire import NOTES_FILE, Message, encode

INPUT_FILE = "input.txt"

setting: Message = {}
"""What the order says of the puzzle and its surroundings."""
params: Message = {}
was_read = False
has_handed_in = False
timeline: Any = None
"""The module of that name, while a script runs. Other jobs do not load it."""
_text: str | None = None
_is_written = False


def take(text: str, case_params: Message) -> None:
    global _text, _is_written, params
    _text, _is_written, params = text, False, case_params


def scratch(name: str) -> str:
    os.makedirs(setting["scratch"], 0o700, exist_ok=True)
    return os.path.join(setting["scratch"], name)


def as_file() -> str:
    """A file of ours that holds the case."""
    global _is_written
    path = scratch(INPUT_FILE)
    if _text is not None and not _is_written:
        with FileIO(path, "w") as file:
            file.write((_text + "\n" * setting["newline"]).encode(errors="replace"))
        _is_written = True
    return path


def mark_read() -> None:
    global was_read
    if timeline:
        timeline.opened_input()
    if not was_read:
        was_read = True
        _note(read=True)


def is_held_by(path: str) -> bool:
    with suppress(OSError), FileIO(path) as theirs, FileIO(as_file()) as ours:
        return theirs.readall().replace(b"\r\n", b"\n").rstrip(b"\n") == ours.readall().rstrip(
            b"\n"
        )
    return False


def mark_wanted(**what: object) -> None:
    """Something that it looked for before the case, which another run could give it."""
    if setting["offers"] and not was_read:
        _note(**what)


def input_of(year: Any = None, day: Any = None) -> str:
    """The case, unless another day is named: then that day's stored input."""
    year, day = int(year or setting["year"] or 0), int(day or setting["day"] or 0)
    if is_this_puzzle(year, day):
        path = as_file()
        mark_read()
        if _text is not None:
            return _text
    else:
        path = os.path.join(setting["inputs"], str(year), f"{day:02}{setting['input_suffix']}")
        own_code.record(path, stamps.of_path(path))
        if not os.path.exists(path):
            raise NoStoredInputError(f"{year}/{day:02}")
    with FileIO(path) as file:
        data = file.readall()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig").replace("\r\n", "\n").rstrip("\n")


def is_this_puzzle(year: Any, day: Any) -> bool:
    asked = ((year, setting["year"]), (day, setting["day"]))
    return all(not named or not ours or int(named) == ours for named, ours in asked)


def hand_in(value: object, part: int | None) -> None:
    """What the solution meant to submit. Nothing is posted."""
    global has_handed_in
    has_handed_in = True
    _note(value=describe(value), part=part)


class NoStoredInputError(LookupError):
    pass


def _note(**facts: object) -> None:
    with FileIO(scratch(NOTES_FILE), "a") as file:
        file.write(encode(facts))
