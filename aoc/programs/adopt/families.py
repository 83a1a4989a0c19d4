"""Turning each path's numbers into placeholders, and taking the commonest patterns.

`01/solution_1.py` alone could be `{day}/solution_{day}.py` or `{day}/solution_{part}.py`. So a path
may have several patterns, and the repository's other files decide between them.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from aoc.programs import patterns
from aoc.programs.part_names import SPELLING, WORD_FOR_A_PART

DAYS = range(1, 26)
YEAR = re.compile(r"(?<!\d)20(?:1[5-9]|[2-9]\d)(?=(\d\d)?(?!\d))", re.ASCII)
SHORT_YEAR = re.compile(r"(?:^|/)(?:aoc|y|year)[ _-]?(1[5-9]|2\d)/", re.IGNORECASE)
NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d)", re.ASCII)
WORD_FOR_A_DAY = r"(?:day|dec|december|(?<![a-z])(?:d|dag|tag|jour|dia)|\{year\}(?:-12-)?)[ ._-]*"
# The day is the number after a word for it, or else one that begins a name, or else the last.
MARKED_DAY = re.compile(rf"{WORD_FOR_A_DAY}(\d\d?)(?!\d)", re.IGNORECASE | re.ASCII)
BARE_DAY = re.compile(r"(?:^|/)(\d\d?)(?!\d)", re.ASCII)
LAST_NUMBER = re.compile(r"(?<!\d)(\d\d?)\D*$", re.ASCII)
# A part is spelled after `part` or the day, as in `day04b`, or at the end of a name, as in `4_two`.
PART = re.compile(
    rf"(part[ _-]?|\{{day\}}){SPELLING}(?![^\W_])"
    rf"|(?<![^\W_]){SPELLING}$"
    r"|(?<![\dv])0?[12](?![^\W_])"
    rf"|(?:first|second)(?=[ _-]?{WORD_FOR_A_PART})",
    re.IGNORECASE | re.ASCII,
)
BOTH_PARTS = re.compile(r"\{part\}[ _-]*(?:and|&|\+)?[ _-]*(?:part[ _-]?)?(?:\{part\}|2)|[12]and")
TITLE_AFTER_THE_DAY = re.compile(r"(?<=\{day\})[^{]*?(?=(?:[ ._-]*(?:part|pt|p)?[ _-]?\{part\})?$)")
# A pattern cannot contain a literal brace, star or backslash.
UNWRITABLE = re.compile(r"[{}*\\]")

# A star may match helpers too, so a pattern with a star must cover clearly more files to win.
WORTH_WITH_A_STAR = 0.6
FEWEST_UNMARKED_DAYS = 3
MOST_REPEATS = 2


class Slot(NamedTuple):
    """What a file solves, as far as its path says."""

    year: int | None
    day: int
    part: int | None


class Family(NamedTuple):
    """The paths that one pattern describes."""

    pattern: str
    members: dict[str, Slot]

    @property
    def days(self) -> set[tuple[int | None, int]]:
        return {(slot.year, slot.day) for slot in self.members.values()}

    @property
    def is_marked(self) -> bool:
        """Whether the day's number follows a word for "day", as in `day04.py`."""
        return bool(re.search(rf"(?i){WORD_FOR_A_DAY}\{{day\}}", self.pattern))

    @property
    def is_believable(self) -> bool:
        """Whether the numbers really are days.

        `md5.py` alone is not day 5, but `q04.py` is day 4 if there are several files like it.
        """
        begins_a_name = "/{day}" in f"/{self.pattern}"
        return self.is_marked or begins_a_name or len(self.days) >= FEWEST_UNMARKED_DAYS


def families_of(paths: Iterable[str]) -> list[Family]:
    """The commonest pattern takes its paths, then the commonest among the rest does, and so on."""
    fitting: dict[str, dict[str, Slot]] = defaultdict(dict)
    for path in paths:
        for pattern, slot in patterns_of(path).items():
            fitting[pattern][path] = slot
    queue = sorted(_rank(Family(*item)) for item in fitting.items())
    families: list[Family] = []
    taken: set[str] = set()
    while queue:
        rank = heapq.heappop(queue)
        pattern = rank[-1]
        free = {path: slot for path, slot in fitting[pattern].items() if path not in taken}
        family = Family(pattern, free)
        if _rank(family) == rank:
            families.append(family)
            taken.update(free)
        elif free:  # Earlier patterns took some of its paths, so it waits for its new turn.
            heapq.heappush(queue, _rank(family))
    return families


def _rank(family: Family) -> tuple[float, int, str]:
    pattern = family.pattern
    worth = len(set(family.members.values())) * WORTH_WITH_A_STAR ** pattern.count("*")
    return -worth, -pattern.count("{"), pattern


def patterns_of(path: str) -> dict[str, Slot]:
    """The patterns that fit a path, each with what it takes the file for. It may have none."""
    stem, _, suffix = UNWRITABLE.sub("*", path).rpartition(".")
    short_year = SHORT_YEAR.search(path)
    found = {}
    for exact in _with_placeholders(stem):
        for loose in _with_stars(exact):
            if fields := patterns.fields_in(f"{loose}.{suffix}", path):
                year = 2000 + int(short_year[1]) if short_year and short_year[0] in loose else None
                part = patterns.number_of("part", fields["part"]) if "part" in fields else None
                year = int(fields["year"]) if "year" in fields else year
                found[f"{loose}.{suffix}"] = Slot(year, int(fields["day"]), part)
    return found


def _with_placeholders(stem: str) -> Iterator[str]:
    """The path with `{year}`, `{day}` and `{part}`. A repeat of the day may be no day at all."""
    stem = YEAR.sub("{year}", stem)
    day = MARKED_DAY.search(stem) or BARE_DAY.search(stem) or LAST_NUMBER.search(stem)
    if not day or int(day[1]) not in DAYS:
        return

    repeats = [
        n for n in NUMBER.finditer(stem) if int(n[0]) == int(day[1]) and n.end() != day.end(1)
    ]
    for count in range(min(len(repeats), MOST_REPEATS) + 1):
        for chosen in combinations(repeats, count):
            pattern = stem
            for start, end in sorted([day.span(1), *(n.span() for n in chosen)], reverse=True):
                pattern = pattern[:start] + "{day}" + pattern[end:]
            yield "/".join(map(_with_the_part, pattern.split("/")))


def _with_the_part(name: str) -> str:
    """The name with `{part}` for a part's spelling, unless it names both, as `part1_2` does."""
    changed = PART.sub(lambda found: (found[1] or "") + "{part}", name)
    return name if BOTH_PARTS.search(changed) else changed


def _with_stars(pattern: str) -> Iterator[str]:
    """The pattern, and the same with a star for each name that may be the puzzle's title."""
    *folders, name = pattern.split("/")
    choices = [[step, TITLE_AFTER_THE_DAY.sub("*", step, count=1)] for step in (*folders, name)]
    if "{" not in name:
        choices[-1].append("*")
    return ("/".join(steps) for steps in product(*map(dict.fromkeys, choices)))
