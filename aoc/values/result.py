"""The one result type behind the terminal, JSON, Markdown and pytest."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from aoc.values.puzzle import PuzzleId


class Status(StrEnum):
    OK = "ok"
    RIGHT = "right"
    WRONG = "wrong"
    UNSOLVED = "unsolved"
    ERROR = "error"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"


class Times(NamedTuple):
    """Seconds spent in each stage."""

    importing: float
    parse: float
    solve: float

    @property
    def total(self) -> float:
        return self.parse + self.solve


class HotSpot(NamedTuple):
    function: str
    place: str
    calls: int
    own_seconds: float
    total_seconds: float


@dataclass(frozen=True)
class Result:
    puzzle: PuzzleId
    part: int
    impl: str
    input: str | None
    status: Status
    answer: str | None = None
    expected: str | None = None
    times: Times | None = None
    error: str | None = None
    traceback: str | None = None
    hint: str | None = None
    picture: str | None = None
    is_example: bool = False
    peak_bytes: int | None = None
    hot_spots: tuple[HotSpot, ...] = ()

    @property
    def failed(self) -> bool:
        if self.status is Status.UNSOLVED:
            # Half-written code may skip an example, but losing a known answer is a regression.
            return self.expected is not None and not self.is_example
        return self.status in (Status.WRONG, Status.ERROR, Status.TIMEOUT)

    @property
    def seconds(self) -> float | None:
        return self.times.total if self.times else None
