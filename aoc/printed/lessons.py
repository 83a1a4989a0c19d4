"""Learning where a program prints an answer, from a run whose answer is known."""

import re
from typing import NamedTuple

from aoc.printed.reading import Reading
from aoc.printed.screen import lines_of

WORD = re.compile(r"-?(?<!\d)\d++(?:,\d+)*+|(?<![A-Z])[A-Z]{2,}+\b")
# Further up than this, a line like any other is more likely debugging that happens to match.
DEEPEST_FROM_THE_END = 4


class Place(NamedTuple):
    shape: str
    """The line, with its values blanked."""
    later_lines: int
    """How many more of that shape follow it."""
    word: int


def place_of(answer: str, output: str) -> Place | None:
    """None unless the answer is at one place only, among those where answers are printed."""
    lines = lines_of(output)
    shapes = list(map(_shape, lines))
    places = {
        Place(shapes[at], shapes[at + 1 :].count(shapes[at]), word)
        for at, line in enumerate(lines)
        if answer in line
        for word, value in enumerate(WORD.findall(line))
        if value == answer
        and (len(lines) - at <= DEEPEST_FROM_THE_END or shapes.count(shapes[at]) == 1)
    }
    return places.pop() if len(places) == 1 else None


def read_at(place: Place, output: str) -> Reading | None:
    lines = [line for line in lines_of(output) if _shape(line) == place.shape]
    if len(lines) <= place.later_lines:
        return None
    line = lines[-1 - place.later_lines]
    words = WORD.findall(line)
    return Reading(words[place.word], line) if place.word < len(words) else None


def _shape(line: str) -> str:
    return WORD.sub("0", line)
