"""How people spell a part: in a file's name, in a function's name, and in what they print."""

import re

SPELLINGS = (
    ("1", "2"),
    ("01", "02"),
    ("a", "b"),
    ("one", "two"),
    ("i", "ii"),
    ("first", "second"),
    ("silver", "gold"),
)
NUMBERS = {word: number for pair in SPELLINGS for number, word in enumerate(pair, 1)}
# The longest spelling comes first, so that `ii` is not taken for `i`.
SPELLING = "(?ai:" + "|".join(sorted(NUMBERS, key=len, reverse=True)) + ")"
"""A regular expression for any of the spellings."""
WORD_FOR_A_PART = "(?ai:parte|partie|part|teil|pt|p|star|puzzle|task|answer|solution|solve|result)"
"""A regular expression for the word that stands before a spelling, as `part` does in `part_two`."""

# These match `part_one`, `p1` and `solve_b`; `p7a` and `day7_2`; and `first_star` and `gold`.
WORD_THEN_PART = rf"{WORD_FOR_A_PART}_?({SPELLING})"
DAY_THEN_PART = r"(?:p|d|day|problem|puzzle|solve)_?\d\d?_?(a|b|(?<=_)[12])"
PART_THEN_WORD = rf"(first|second)_?{WORD_FOR_A_PART}|(silver|gold)"
NAME_OF_A_PART = (
    r"(?:(?:solve|solution|answer|run|do|get|compute|d(?:ay)?_?\d\d?)_?)?"
    rf"(?!pi\b|p_?0|p[ab]\b)(?:{WORD_THEN_PART}|{DAY_THEN_PART}|{PART_THEN_WORD})"
    r"(?:_?(?:answer|solution|result))?"
)


def part_spelled(spelling: str) -> int:
    """The number for a spelling: 2 for `b`, `Two` or `gold`."""
    return NUMBERS[spelling.lower()]


def spelled_like(model: str, part: int) -> str:
    """Spell a part in the style of `model`: part 2 is `b` after `a`, and `Two` after `One`."""
    word = next(pair for pair in SPELLINGS if model.lower() in pair)[part - 1]
    if model.isupper():
        return word.upper()
    return word.title() if model.istitle() else word


def part_named(name: str) -> int | None:
    """The part that a name stands for: 1 for `part_one` or `p7a`, and 2 for `solve_b` or `gold`."""
    match = re.fullmatch(NAME_OF_A_PART, name, re.IGNORECASE | re.ASCII)
    return part_spelled(next(filter(None, match.groups()))) if match else None
