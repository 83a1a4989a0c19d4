"""What people call their parts. Kept as text, since a plain day needs only the first."""

import re

PART_FUNCTION = re.compile(r"part([12])(?:_(\w+))?")
FOR_BOTH_PARTS = ("solve", "solution")
PART_SPELLINGS = (
    *(("1", "2"), ("01", "02"), ("a", "b"), ("one", "two"), ("i", "ii")),
    *(("silver", "gold"), ("first", "second")),
)
PART_NUMBERS = {word: number for pair in PART_SPELLINGS for number, word in enumerate(pair, 1)}
OTHER_PART_NAME = (
    r"(?:(?:solve|solution|answer|run|do|get|compute|day_?\d\d?)_?)?"
    r"(?:(?:part|pt|p|star|puzzle|task|solve|solution)_?(1|2|one|two|a|b)"
    r"|(first|second)_?(?:part|star|puzzle|task|half)|(silver|gold))"
    r"(?:_?(?:answer|solution|result))?"
)


def part_named(name: str) -> int | None:
    match = re.fullmatch(OTHER_PART_NAME, name, re.IGNORECASE | re.ASCII)
    return PART_NUMBERS[next(filter(None, match.groups())).lower()] if match else None
