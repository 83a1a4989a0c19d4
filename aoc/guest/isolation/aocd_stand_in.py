"""advent-of-code-data, old and new, as a solution sees it while we run it."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any, NamedTuple

from .. import this_job
from . import stand_ins

__all__ = ["AocdError", "Puzzle", "data", "get_data", "submit"]  # noqa: F822  (`data` is computed)

PARTS = {"1": 1, "a": 1, "2": 2, "b": 2}
AOC_TZ = timezone(timedelta(hours=-5), "EST")
URL = "https://adventofcode.com/{year}/day/{day}"
COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


class AocdError(Exception):
    pass


class UnavailableError(AocdError, AttributeError):
    """A solution has asked for something of aocd's that we do not stand in for."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is not available while aoc runs a solution, since solutions are kept from "
            "the site and from your account. Run that code with plain Python."
        )


class Example(NamedTuple):
    input_data: str
    answer_a: str | None = None
    answer_b: str | None = None
    extra: dict[str, Any] | None = None

    @property
    def answers(self) -> tuple[str | None, str | None]:
        return self.answer_a, self.answer_b


class User:
    id = "aoc.workbench.0"

    def __init__(self, token: str = "") -> None:
        self.token = token

    @classmethod
    def from_id(cls, id: str) -> User:
        """Every user gets the case in hand. `aoc run --account` chooses another account's input."""
        return cls()

    def __getattr__(self, name: str) -> Any:
        raise UnavailableError(f"aocd's User.{name}")


class Puzzle:
    answered_a = answered_b = False
    title = ""
    # Nothing has been fetched or sent on behalf of a solution.
    easter_eggs: tuple[()] = ()
    submit_results: tuple[()] = ()

    def __init__(self, year: Any = None, day: Any = None, user: User | None = None) -> None:
        self.year = int(year or most_recent_year())
        self.day = int(day or current_day())
        self.user = user or User()
        self.url = URL.format(year=self.year, day=self.day)
        self.input_data_url, self.submit_url = f"{self.url}/input", f"{self.url}/answer"

    def __getattr__(self, name: str) -> Any:
        raise UnavailableError(f"aocd's Puzzle.{name}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "answers":
            self.answer_a, self.answer_b = value
            return
        if name in ("answer_a", "answer_b"):
            self._submit(value, name[-1])
        super().__setattr__(name, value)

    @property
    def answers(self) -> tuple[Any, Any]:
        return self.answer_a, self.answer_b

    @property
    def input_data(self) -> str:
        return stand_ins.input_of(self.year, self.day)

    @property
    def input_data_path(self) -> Path:
        return Path(stand_ins.path_of_input(self.year, self.day))

    def unlock_time(self, local: bool = True) -> datetime:
        midnight = datetime(self.year, 12, self.day, tzinfo=AOC_TZ)
        return midnight.astimezone() if local else midnight

    @property
    def examples(self) -> list[Example]:
        return [Example(*fields) for fields in stand_ins.examples_of(self.year, self.day)]

    @property
    def example_data(self) -> str:
        return self.examples[0].input_data

    def answered(self, part: str) -> bool:
        return False

    def view(self) -> None:
        """Do nothing. aocd would open a browser tab for every example."""

    def _submit(self, value: object, part: object = None, **_: object) -> None:
        submit(value, part, self.day, self.year)


def get_puzzle(session: object = None, day: Any = None, year: Any = None, **_: object) -> Puzzle:
    return Puzzle(year, day)


def get_data(session: object = None, day: Any = None, year: Any = None, *_: Any, **__: Any) -> str:
    return stand_ins.input_of(year, day)


def submit(
    answer: object, part: object = None, day: Any = None, year: Any = None, *_: Any, **__: Any
) -> None:
    if stand_ins.is_this_puzzle(year, day):
        this_job.hand_in(answer, PARTS.get(str(part).lower()))


def current_day() -> int:
    return this_job.order.day


def most_recent_year() -> int:
    return this_job.order.year


def get_day_and_year() -> tuple[int, int]:
    return current_day(), most_recent_year()


def default_user() -> User:
    return User()


def blocker(*_: object, **__: object) -> None:
    """Do nothing. aocd would wait for the puzzle to unlock, but the case is here already."""


def colored(txt: str, color: str | None) -> str:
    return f"\x1b[{30 + COLOURS.index(color.lower())}m{txt}\x1b[0m" if color else txt


def lines(text: str) -> list[str]:
    return text.splitlines()


def numbers(text: str) -> Any:
    rows = [[int(n) for n in re.findall(r"-?\d+", line)] for line in text.splitlines()]
    rows = [row for row in rows if row]
    found = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return found[0] if len(found) == 1 else found


def attribute(module: str, name: str) -> Any:
    if name == "data":
        return get_data()
    if name == "puzzle":
        return Puzzle()
    if name == "extra":
        return this_job.params()
    if name in ("lines", "numbers") and module == "aocd":
        return globals()[name](get_data())
    if name.endswith("Error"):
        return AocdError
    if module == "aocd.types" and name[0].isupper():
        return Any
    if name in globals() and not name.startswith("_") and name not in ("current", "stand_ins"):
        return globals()[name]
    raise UnavailableError(f"{module}.{name}")
