"""Values that cannot be right. `--force` lifts none of these."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from aoc.site.records import Guess
from aoc.site.replies import Meaning
from aoc.workflows.submit.verdict import Refusal

LONGEST_ANSWER = 1000
INTEGER = re.compile(r"[-+]?[0-9]{1,1000}")
BOUNDS = ((Meaning.TOO_HIGH, 1, "below", "high"), (Meaning.TOO_LOW, -1, "above", "low"))
NOT_ANSWERS = {
    r"": "it is blank",
    r"(?s:.*\n.*)": "it is a picture whose letters could not be read; type them yourself",
    r"None|True|False|-?inf|nan|NotImplemented": "it is a Python constant",
    r"[-+]?(\d+\.\d*|\.\d+)([eE][-+]?\d+)?|[-+]?\d+[eE][-+]\d+": "it is a float; give the integer",
    r"\[.*\]|\(.*\)|\{.*\}": "it is a printed list, tuple, set or dict",
    r"[\w.]+\(.*\)|<.* at 0x\w+>|b?'.*'|b?\".*\"": "it is a printed Python object",
}


class RuledOut(NamedTuple):
    mark: str
    """A few words, to go beside the value."""
    reason: str


def check_shape(value: str) -> None:
    if len(value) > LONGEST_ANSWER:
        raise Refusal(f"That is no answer: it has {len(value):,} characters.")
    for pattern, why in NOT_ANSWERS.items():
        if re.fullmatch(pattern, value):
            raise Refusal(f"That is no answer: {why}.")
    if not (value.isascii() and value.isprintable()):
        raise Refusal(f"That is no answer: {value!a} has characters that answers never have.")


def ruled_out(value: str, part: int, guesses: Iterable[Guess]) -> RuledOut | None:
    """Why the site's replies so far show that a value is wrong, if they do."""
    rejected = [guess for guess in guesses if guess.part == part and guess.reply.rejects_answer]
    for guess in rejected:
        if guess.value.strip() == value:
            how = guess.reply.meaning.name.lower().replace("_", " ")
            return RuledOut(f"guessed before: {how}", "It was guessed before, and was wrong.")
    number = int(value) if INTEGER.fullmatch(value) else None
    for meaning, sign, side, word in BOUNDS:
        bounds = [
            int(guess.value)
            for guess in rejected
            if guess.reply.meaning is meaning and INTEGER.fullmatch(guess.value.strip())
        ]
        bound = min(bounds, key=lambda value: sign * value, default=None)
        if bound is not None and (number is None or sign * number >= sign * bound):
            reason = f"The answer is a number {side} {bound}, which was too {word}."
            return RuledOut(f"must be {side} {bound}", reason)
    return None


def check_not_part1(value: str, part: int, answers: Mapping[int, str]) -> None:
    if part == 2 and value == answers.get(1):
        raise Refusal("That was part 1's answer, and part 1 is solved.", "Give part 2's answer.")
