"""The year of solutions whose paths give none."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aoc.layout.roles import glance

YEAR = r"(?<!\d)(20(?:1[5-9]|[2-9]\d))(?!\d)"
SHORT_YEAR = re.compile(r"(?:aoc|advent|code)\W?_?(1[5-9]|2\d)(?!\d)", re.IGNORECASE)
IN_TEXT = re.compile(
    rf"(?:adventofcode\.com/|advent.of.code\W{{0,3}}|aoc\W?|\byear\W{{1,3}}|Puzzle\(){YEAR}", re.I
)
SOURCES_READ = 50


class Guess(NamedTuple):
    year: int
    source: str
    """Where it was seen, in words that follow "from"."""


def guess_year(root: Path, solutions: Iterable[str], top_files: Iterable[str]) -> Guess | None:
    """None unless the first place that names any year plainly names one."""
    for source, years in _mentions(root, list(solutions), list(top_files)):
        if years:
            ((year, count),) = Counter(years).most_common(1)
            return Guess(year, source) if count > len(years) * 2 / 3 else None
    return None


def _mentions(
    root: Path, solutions: list[str], top_files: list[str]
) -> Iterator[tuple[str, list[int]]]:
    def in_files(paths: Iterable[str]) -> list[int]:
        texts = (glance(root, path).decode(errors="replace") for path in paths)
        return [int(year) for text in texts for year in IN_TEXT.findall(text)]

    named = re.findall(YEAR, root.name) or [f"20{year}" for year in SHORT_YEAR.findall(root.name)]
    yield "the folder's name", list(map(int, named))
    yield "the solutions' text", in_files(solutions[:SOURCES_READ])
    yield "the README", in_files(name for name in top_files if name.lower().startswith("readme"))
