"""Reading answers from what a program printed. A misread is worse than no reading."""

import re
from typing import NamedTuple

from aoc.values.puzzle import PuzzleId

LABELLED = re.compile(r"(?:part|answer)[ _]?(1|2|a|b|one|two)\b\W*?\s*(-?\w\S*)\s*", re.IGNORECASE)
PART_NUMBERS = {"1": 1, "a": 1, "one": 1, "2": 2, "b": 2, "two": 2}


class Reading(NamedTuple):
    value: str
    line: str
    """Where it was read."""


class Unclear(NamedTuple):
    why: str


def read_answers(
    output: str, parts: tuple[int, ...], puzzle: PuzzleId, pattern: str | None, *, ended_well: bool
) -> dict[int, Reading | Unclear]:
    """`parts` are those that the program answers. One that it plainly did not is left out."""
    found: dict[int, Reading | Unclear] = {}
    if pattern:
        for match in re.finditer(pattern, output, re.MULTILINE):
            for part in parts:
                if value := match.groupdict().get(f"part{part}"):
                    found[part] = Reading(value, match[0].strip())
        return found
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    for line in lines:
        if labelled := LABELLED.fullmatch(line):
            found[PART_NUMBERS[labelled[1].lower()]] = Reading(labelled[2], line)
    if found or not lines:
        return found
    if len(lines) <= len(parts) and not any(" " in line for line in lines):
        return {part: Reading(line, line) for part, line in zip(parts, lines, strict=False)}
    return dict.fromkeys(parts, Unclear("no line is plainly an answer"))
