"""The short list of computed answers that may be posted without a question.

Nothing here reads a file or runs a solution. `aoc submit`, `aoc run --submit`, the watch, the
Python API, `aoc run --save` and the hint after a slow run all gather the same facts about a value,
and `objection_to` judges them.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from aoc.model.result import Basis
from aoc.submit.verdict import Refusal, Remedy

# Half-written code gives these values when it has found nothing.
MEANING_NOTHING = ("0", "-1")


@dataclass(frozen=True)
class Candidate:
    """A value that may be posted, and what is known of how it came about."""

    value: str
    basis: Basis | None
    """Why the value is taken for the program's answer. None means that this is only a guess."""
    doubt: str | None = None
    """The sentences that say why the value is in doubt, and how to settle that."""
    is_doubt_shown: bool = False
    """Whether the doubt stands beside the result on the screen, so that it need not be repeated."""
    is_from_picture: bool = False
    has_passed_an_example: bool = False
    has_read_input: bool = True
    has_params: bool = False
    other_input: str | None = None
    """The input that the value was computed from, unless that was the account's own."""
    failed_example: str | None = None
    """The label of a failed example that is not a guess."""
    failed_guesses: Sequence[str] = ()
    """The labels of the failed examples that were guessed from the page, and so may be wrong."""
    example_answers: Mapping[str, str] = field(default_factory=dict)
    """For each answer of a stored example that is not a guess, that example's label."""
    guessed_answers: Collection[str] = ()
    """The answers of the stored examples that were guessed from the page."""


def objection_to(
    candidate: Candidate, answers_on_page: Collection[str], *, is_for_the_site: bool = True
) -> Refusal | None:
    """Why a value may not be posted unasked, or None if it may.

    `answers_on_page` are the values that the puzzle's page gives for its examples. `--force` lifts
    every objection. A value that is only to be saved may have spaces, as other puzzles' answers do.
    """
    value = candidate.value
    if is_for_the_site and " " in value:
        return _refusal("It has a space in it, and answers are one word.")
    if candidate.basis is Basis.TYPED:
        return None
    if not candidate.has_read_input:
        return _refusal("It never read the input that it was offered.")
    if candidate.has_params:
        return _refusal("It was computed with --param, not with the puzzle's own values.")
    if candidate.other_input:
        return _refusal(
            f"It was computed from {candidate.other_input}, which is not this account's input.",
            "To fetch your input again, run `aoc fetch` with --refresh.",
        )
    if example := candidate.example_answers.get(value):
        hint = "Check that your solution is not left on a sample."
        return _refusal(f"That is the answer to {example}.", hint)
    if candidate.failed_example:
        return _refusal(f"It fails on {candidate.failed_example}.")
    reasons = list(_reasons_to_ask(candidate, answers_on_page))
    if not reasons:
        return None
    unseen = [r for r in reasons if not (r == candidate.doubt and candidate.is_doubt_shown)]
    question = "\n".join([*unseen, f"Send {value}?"])
    cause = " ".join(reason if reason in unseen else "It is in doubt." for reason in reasons)
    return Refusal(cause, remedy=Remedy.FORCE, question=question)


def _reasons_to_ask(candidate: Candidate, answers_on_page: Collection[str]) -> Iterator[str]:
    """Every reason is given, because one yes answers them all."""
    value, guesses = candidate.value, candidate.failed_guesses
    # A page highlights more than its examples' answers, so a right answer can be among them.
    if value in answers_on_page or value in candidate.guessed_answers:
        yield f"The puzzle's page has {value} too, so your solution may be left on a sample."
    if guesses:
        which = "which is a guess" if len(guesses) == 1 else "which are guesses"
        yield f"It fails on {', '.join(guesses)}, {which}."
    if candidate.doubt or candidate.basis is None:
        yield candidate.doubt or f"Nothing shows that {value} is the program's answer."
    elif why := _why_unlikely(value, candidate.is_from_picture or candidate.has_passed_an_example):
        yield why


def _why_unlikely(value: str, is_text_confirmed: bool) -> str | None:
    """Why a value looks like what unfinished code gives, or None if it looks like an answer.

    Text is confirmed if it was read from a picture, or if its part has passed an example.
    """
    if value in MEANING_NOTHING:
        return f"{value} is what a program often gives when it has found no answer."
    if not (re.fullmatch(r"-?[0-9]+", value) or is_text_confirmed):
        return f"{value} is not a number, and this part has passed no example."
    return None


def _refusal(reason: str, hint: str = "") -> Refusal:
    return Refusal(reason, hint, Remedy.FORCE)
