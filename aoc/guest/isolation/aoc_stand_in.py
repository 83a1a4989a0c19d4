"""Our Python API, as a solution sees it while we run it: the case in hand, and no submitting."""

from __future__ import annotations

import os
import re
from types import SimpleNamespace
from typing import Any

from .. import this_job
from . import stand_ins

__all__ = ["AocError", "Example", "Puzzle", "Result", "Submission", "main", "puzzle"]

NUMBERED = r"(?:y?(\d{4})/)?(?:day)?(\d\d?)"


class AocError(Exception):
    pass


class Example(SimpleNamespace):
    pass


class Result(SimpleNamespace):
    pass


class Submission(SimpleNamespace):
    pass


class Puzzle:
    def __init__(self, year: Any, day: Any) -> None:
        self._date = year, day

    @property
    def input(self) -> str:
        return stand_ins.input_of(*self._date)

    @property
    def examples(self) -> list[Example]:
        known = stand_ins.examples_of(*self._date)
        return [Example(**dict(zip(("input", "part1", "part2", "params"), row))) for row in known]

    def check(self, *_: object, **__: object) -> list[Result]:
        """Do nothing, since the solution is being checked already."""
        return []

    def submit(self, answer: object, part: int | None = None, **_: object) -> Submission:
        """Give the answer to the runner, and post nothing."""
        if stand_ins.is_this_puzzle(*self._date):
            this_job.hand_in(answer, part)
        return Submission(verdict="refused", sent=False, part=part, answer=str(answer))


def puzzle(name: Any, *, year: int | None = None, account: str | None = None) -> Puzzle:
    numbered = None if isinstance(name, os.PathLike) else re.fullmatch(NUMBERED, str(name))
    return Puzzle(numbered[1] or year, numbered[2]) if numbered else Puzzle(None, None)


def main(file: object) -> int:
    """Do nothing, since the run that this would start is the one in progress."""
    return 0


def attribute(module: str, name: str) -> Any:
    if name in __all__:
        return globals()[name]
    raise AttributeError(f"{module}.{name} is not available while aoc runs a solution")
