"""How a submission ended."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from aoc.basics.calendar import Date
from aoc.basics.errors import FAILED, TRY_LATER
from aoc.site.records import Guess


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    TOO_HIGH = "too_high"
    TOO_LOW = "too_low"
    REFUSED = "refused"
    WAIT = "wait"
    UNKNOWN = "unknown"
    DRY_RUN = "dry_run"


class Remedy(Enum):
    """A way to get past a refusal. The command, the watch and the API each word it differently."""

    FORCE = auto()
    WAIT = auto()
    PART_1 = auto()
    WHY = auto()


class NextStep(Enum):
    READ_PART_2 = auto()
    CLAIM_LAST_STAR = auto()


class Refusal(Exception):
    """A guard's reason not to send a value, and what to do about it."""

    def __init__(
        self, reason: str, hint: str = "", remedy: Remedy | None = None, question: str | None = None
    ) -> None:
        self.reason = reason
        self.hint = hint
        self.remedy = remedy
        self.question = question
        """What the user may be asked, if they can have the value sent by saying yes."""

    @property
    def is_question(self) -> bool:
        return self.question is not None


@dataclass(frozen=True)
class SubmitOutcome:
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
    remedy: Remedy | None = None
    unsaved: tuple[str, ...] = ()
    """A sentence about each thing that could not be saved afterwards.

    These change neither the verdict nor the exit status.
    """
    next_step: NextStep | None = None

    @property
    def exit_status(self) -> int:
        if self.verdict in (Verdict.RIGHT, Verdict.DRY_RUN):
            return 0
        return TRY_LATER if self.verdict is Verdict.WAIT or self.reply_lost else FAILED
