"""What `aoc board` remembers from one command to the next.

This is stored outside the workspace, because a board's view key is a secret.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.text_files import damaged, read_versioned
from aoc.site import environment
from aoc.site.boards import MISSHAPEN, Board

FORMAT_VERSION = 1


class Remembered(NamedTuple):
    board: int | None
    """The number of the board that was shown last."""
    year: int | None
    keys: dict[str, str]


class Look(NamedTuple):
    """A board's stars at the time when the user last looked at it."""

    when: float
    stars: dict[int, list[int]]
    """For each member's id, the stars that the member had on each day."""


def remembered() -> Remembered:
    document = read_versioned(_path(), FORMAT_VERSION)
    board, year, keys = document.get("board"), document.get("year"), document.get("keys", {})
    has_keys = isinstance(keys, dict) and all(isinstance(key, str) for key in keys.values())
    if not (has_keys and all(type(number) in (int, type(None)) for number in (board, year))):
        raise damaged(_path(), "it should hold a board's number, a year, and keys")
    return Remembered(board, year, keys)


def remember(board: Board, view_key: str | None) -> None:
    with writing.editing(_path()):
        before = remembered()
        keys = {n: key for n, key in (before.keys | {str(board.id): view_key}).items() if key}
        if (now := Remembered(board.id, board.year, keys)) != before:
            document = {"version": FORMAT_VERSION, **now._asdict()}
            writing.replace_json(_path(), document, private=True)


def note_look(board: Board) -> Look | None:
    """Record the board's stars as they are now, and return the previous record.

    The record is only a cache, so a damaged record counts as none.
    """
    path = environment.shared_folder() / "boards" / f"{board.year}-{board.id}.seen.json"
    last = None
    with suppress(SetupError, *MISSHAPEN):
        document = read_versioned(path, FORMAT_VERSION)
        stars = {int(who): list(map(int, days)) for who, days in document["stars"].items()}
        last = Look(min(environment.now(), abs(float(document["when"]))), stars)
    now = Look(environment.now(), {member.id: member.days for member in board.members})
    writing.replace_json(path, {"version": FORMAT_VERSION, **now._asdict()}, private=True)
    return last


def _path() -> Path:
    return environment.shared_folder() / "boards.json"
