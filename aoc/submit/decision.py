"""Deciding whether to send an answer. Nothing here reads a file, writes one, or asks the site."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from aoc.basics import calendar
from aoc.basics.calendar import Date
from aoc.basics.text import clock
from aoc.site.records import Guess, ruled_out
from aoc.submit.posting import Candidate, objection_to
from aoc.submit.verdict import Refusal, Remedy, SubmitOutcome, Verdict

LONGEST_ANSWER = 1000
NOT_ANSWERS = {
    r"": "it is blank",
    r"(?s:.*\n.*)": "it is a picture whose letters could not be read; type them yourself",
    r"None|True|False|-?inf|nan|NotImplemented": "it is a Python constant",
    r"[-+]?(\d+\.\d*|\.\d+)([eE][-+]?\d+)?|[-+]?\d+[eE][-+]\d+": "it is a float; give the integer",
    r"\[.*\]|\(.*\)|\{.*\}": "it is a printed list, tuple, set or dict",
    r"[\w.]+\(.*\)|<.* at 0x\w+>|b?'.*'|b?\".*\"": "it is a printed Python object",
}


class Step(Enum):
    """Something that `decide` needs to have done before it can go on."""

    GET_VALUE = auto()
    SEEK_DOUBTS = auto()
    ASK = auto()
    TAKE_LOCK = auto()
    LOOK_AT_PAGE = auto()
    LOOK_AT_CALENDAR = auto()
    SEND = auto()


class PageSeen(IntEnum):
    """How recently this command fetched the puzzle's page."""

    NOT_LATELY = auto()
    LATELY = auto()
    UNDER_THIS_LOCK = auto()


@dataclass(frozen=True)
class Attempt:
    """One try at submitting a part. The value is filled in once it is known."""

    date: Date
    part: int
    value: str | None = None
    typed: str | None = None
    """What the user typed, if they named no part. They may be repeating part 1's answer."""
    is_unchecked: bool = False
    """Whether the value still has to be checked for doubts, which may mean running the examples."""
    candidate: Candidate | None = None
    """What that check has found. It is None again once the user has said yes to a question."""
    force: bool = False
    dry_run: bool = False

    @property
    def is_button(self) -> bool:
        """Whether this is the last day's second star, which takes a button and no answer."""
        return self.part == 2 and calendar.is_last(self.date)

    def ends(self, verdict: Verdict, message: str, hint: str = "") -> SubmitOutcome:
        return SubmitOutcome(self.date, self.part, self.value, verdict, message, hint)


@dataclass(frozen=True)
class Known:
    """The account's records of one day, and what this command has seen for itself."""

    stars: int
    answers: Mapping[int, str]
    guesses: list[Guess]
    lost: list[str]
    """The values that were sent for this part and got no reply."""
    cooldown: float
    page_seen: PageSeen
    other_stars_missing: int | None = None
    needs_lock: bool = False
    answers_on_page: Collection[str] = ()
    """The values that the puzzle's page gives for its examples."""


def decide(attempt: Attempt, known: Known) -> Step | SubmitOutcome:
    """The next step to take, or the outcome if no step is left.

    All the guards are here, with the cheapest first.
    """
    try:
        return _on_the_value(attempt, known) or _on_sending(attempt, known)
    except Refusal as refusal:
        return refused(attempt, refusal)


def _on_the_value(attempt: Attempt, known: Known) -> Step | SubmitOutcome | None:
    """The guards that concern the value.

    They come before the lock is taken, so that no other submission has to wait while a solution
    runs.
    """
    if attempt.part == 2 and known.stars == 0:
        if known.page_seen is PageSeen.NOT_LATELY:
            return Step.LOOK_AT_PAGE
        raise Refusal("Part 1 is not solved yet.", remedy=Remedy.PART_1)
    if attempt.value is None:
        return Step.GET_VALUE
    check_shape(attempt.value)
    if _repeats_part1(attempt, known):
        raise Refusal("That was part 1's answer, and part 1 is solved.", "Give part 2's answer.")
    if is_settled(attempt, known):
        return already_solved(attempt, known)
    if attempt.is_button:
        return None
    if wrong := ruled_out(attempt.value, attempt.part, known.guesses):
        raise Refusal(wrong.reason)
    is_open = known.stars < attempt.part
    return Step.SEEK_DOUBTS if attempt.is_unchecked and is_open and not attempt.force else None


def _repeats_part1(attempt: Attempt, known: Known) -> bool:
    if attempt.part == 1 or 1 not in known.answers:
        return False
    if attempt.is_button:
        return attempt.typed == known.answers[1]
    return attempt.value == known.answers[1] and not is_settled(attempt, known)


def _on_sending(attempt: Attempt, known: Known) -> Step | SubmitOutcome:
    """The guards that need the lock or a fresh look at the site."""
    if known.needs_lock:  # Another process may be posting.
        return Step.TAKE_LOCK
    objection = objection_in(attempt, known)
    if known.cooldown and not objection:
        return cooling_down(attempt, known.cooldown)
    # The user may have solved the part in the browser, or an answer whose reply was lost may have
    # been right.
    if known.page_seen < (PageSeen.UNDER_THIS_LOCK if known.lost else PageSeen.LATELY):
        return Step.LOOK_AT_PAGE
    if objection and objection.is_question and not attempt.dry_run:
        return Step.ASK
    if objection:
        raise objection
    if attempt.is_button:
        if known.other_stars_missing is None:
            return Step.LOOK_AT_CALENDAR
        if missing := known.other_stars_missing:
            raise Refusal(
                f"The last star needs all the others, and you lack {missing}.", "See `aoc status`."
            )
    elif attempt.value in known.lost and not attempt.force:
        raise Refusal(
            "It was sent before and the reply was lost. The page shows no star for it, so "
            "it was wrong or never arrived.",
            remedy=Remedy.FORCE,
        )
    if attempt.dry_run:
        return attempt.ends(Verdict.DRY_RUN, "Would be sent. This was a dry run.")
    return Step.SEND


def objection_in(attempt: Attempt, known: Known) -> Refusal | None:
    return objection_to(attempt.candidate, known.answers_on_page) if attempt.candidate else None


def is_settled(attempt: Attempt, known: Known) -> bool:
    """Whether the part is solved already, so that the value is compared and not sent."""
    return known.stars == 2 if attempt.is_button else attempt.part in known.answers


def already_solved(attempt: Attempt, known: Known) -> SubmitOutcome:
    if attempt.is_button:
        return attempt.ends(Verdict.RIGHT, "You already have this star.")
    if attempt.typed and attempt.typed == known.answers.get(1):
        attempt = replace(attempt, part=1)
    answer = known.answers[attempt.part]
    if attempt.value == answer:
        return attempt.ends(Verdict.RIGHT, "Already solved, with this answer.")
    return attempt.ends(Verdict.WRONG, f"Already solved, and the answer was {answer}.")


def cooling_down(attempt: Attempt, seconds: float) -> SubmitOutcome:
    message = f"Too soon after the last guess: {clock(seconds)} left."
    return replace(attempt.ends(Verdict.WAIT, message), wait_seconds=seconds, remedy=Remedy.WAIT)


def refused(attempt: Attempt, refusal: Refusal) -> SubmitOutcome:
    submission = attempt.ends(Verdict.REFUSED, f"Not sent. {refusal.reason}".strip(), refusal.hint)
    return replace(submission, remedy=refusal.remedy)


def check_shape(value: str) -> None:
    """Refuse a value that cannot be an answer, such as `None` or a list.

    `--force` does not lift this.
    """
    if len(value) > LONGEST_ANSWER:
        raise Refusal(f"That is no answer: it has {len(value):,} characters.")
    for pattern, why in NOT_ANSWERS.items():
        if re.fullmatch(pattern, value):
            raise Refusal(f"That is no answer: {why}.")
    if not (value.isascii() and value.isprintable()):
        raise Refusal(f"That is no answer: {value!a} has characters that answers never have.")
