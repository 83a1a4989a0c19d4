"""Values that cannot be right. `--force` lifts none of these."""

import re

from aoc.site.records import Guess
from aoc.site.replies import Meaning
from aoc.workflows.submit.verdict import Refusal

LONGEST_ANSWER = 1000
INTEGER = re.compile(r"[-+]?[0-9]+")
NOT_ANSWERS = {
    r"": "it is blank",
    r"(?s:.*\n.*)": "it is a picture whose letters could not be read; type them yourself",
    r"None|True|False|-?inf|nan|NotImplemented": "it is a Python constant",
    r"[-+]?(\d+\.\d*|\.\d+)([eE][-+]?\d+)?|[-+]?\d+[eE][-+]\d+": "it is a float; give the integer",
    r"\[.*\]|\(.*\)|\{.*\}": "it is a printed list, tuple, set or dict",
    r"[\w.]+\(.*\)|<.* at 0x\w+>|b?'.*'|b?\".*\"": "it is a printed Python object",
}


def check_shape(value: str) -> None:
    if len(value) > LONGEST_ANSWER:
        raise Refusal(f"That is no answer: it has {len(value):,} characters.")
    for pattern, why in NOT_ANSWERS.items():
        if re.fullmatch(pattern, value):
            raise Refusal(f"That is no answer: {why}.")
    if not (value.isascii() and value.isprintable()):
        raise Refusal(f"That is no answer: {value!a} has characters that answers never have.")


def check_history(value: str, guesses: list[Guess]) -> None:
    number = int(value) if INTEGER.fullmatch(value) else None
    for guess in guesses:
        if guess.reply.rejects_answer and guess.value.strip() == value:
            raise Refusal("It was guessed before, and was wrong.")
    for guess in guesses:
        meaning = guess.reply.meaning
        if meaning not in (Meaning.TOO_HIGH, Meaning.TOO_LOW) or not INTEGER.fullmatch(guess.value):
            continue
        too_high, bound = meaning is Meaning.TOO_HIGH, int(guess.value)
        if number is None or (number >= bound if too_high else number <= bound):
            side, word = ("below", "high") if too_high else ("above", "low")
            raise Refusal(f"The answer is a number {side} {bound}, which was too {word}.")


def check_not_part1(value: str, part: int, answers: dict[int, str]) -> None:
    if part == 2 and value == answers.get(1):
        raise Refusal("That was part 1's answer, and part 1 is solved.", "Give part 2's answer.")
