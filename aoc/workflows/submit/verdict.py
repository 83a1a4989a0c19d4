"""How a submission ended."""

from dataclasses import dataclass
from enum import StrEnum

from aoc.site.records import Guess
from aoc.values.errors import FAILED, TRY_LATER
from aoc.values.puzzle import Date


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    TOO_HIGH = "too_high"
    TOO_LOW = "too_low"
    REFUSED = "refused"
    WAIT = "wait"
    UNKNOWN = "unknown"
    DRY_RUN = "dry_run"


class Refusal(Exception):
    """A guard's reason not to send a value, and what to do about it."""

    def __init__(self, reason: str, hint: str = "") -> None:
        self.reason = reason
        self.hint = hint


@dataclass(frozen=True)
class Submission:
    date: Date
    part: int
    answer: str | None
    verdict: Verdict
    message: str
    hint: str = ""
    sent: bool = False
    reply_lost: bool = False
    site_said: str | None = None
    wait_seconds: float = 0
    guesses: tuple[Guess, ...] = ()

    @property
    def exit_status(self) -> int:
        if self.verdict in (Verdict.RIGHT, Verdict.DRY_RUN):
            return 0
        return TRY_LATER if self.verdict is Verdict.WAIT or self.reply_lost else FAILED
