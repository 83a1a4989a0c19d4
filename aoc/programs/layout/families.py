"""Grouping paths into families, each of which is described by one pattern.

`01/solution_1.py` alone could match `{day}/solution_{day}.py` or `{day}/solution_{part}.py`. We
list every possibility, and the repository's other files decide between them.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from aoc.programs.patterns import number_of

YEARS = range(2015, 2100)
DAYS = range(1, 26)
BOTH_PARTS = (
    r"(?:part|puzzle|task|star)s?[ _-]?(?:1|one)[ _-]?(?:and|&|\+)[ _-]?(?:[a-z]+[ _-]?)?(?:2|two)"
    r"|parts?[ _-]?(?:1|one)[ _-]{1,3}(?:part[ _-]?)?(?:2|two)"
)
TOKEN = re.compile(
    rf"{BOTH_PARTS}|\d+"
    r"|(?:(?<=part)|(?<=part[ _-]))(?:one|two|ii?|[ab])(?![a-z])"
    r"|(?<![a-z])(?:silver|gold|first|second)(?=$|[ _-]?(?:part|star|half|task|puzzle))"
    r"|(?<=[\d ._-])(?:one|two)(?![a-z])"
    r"|(?:(?<=\d)|(?<=[ ._-])|^)[ab]$",
    re.IGNORECASE | re.ASCII,
)
BEFORE_A_DAY = re.compile(r"(?:day|dec|december|(?<![a-z])(?:d|dag|tag|jour|d[ií]a))[ ._-]*$", re.I)
BEFORE_A_PART = re.compile(r"(?:part|parte|partie|teil|(?<![a-z])pt)[ ._-]*$", re.I)
BEFORE_A_VERSION = re.compile(
    r"(?:python|version|attempt|week|(?<![a-z])(?:v|py|try))[ _-]?$", re.I
)
SHORT_YEAR = re.compile(r"(?:aoc|y|year|advent\D*)[ _-]?(1[5-9]|2\d)", re.I)
PART_TAIL = re.compile(r"(?:[ ._-]?(?:part|pt|p)[ _-]?|[ ._-])\{part\}$", re.I)
TITLE = re.compile(
    r"(?<=\{day\})[ ._-]+(?!(?:solution|sol|solve|main|part|pt|p|code|puzzle|day)s?\b)"
    r"[a-z][^{/]{2,}?(?=/|\.\w+$|[ ._-]*(?:part|pt|p)?[ _-]?\{part\})",
    re.IGNORECASE,
)
# A pattern cannot contain a literal brace, star or backslash, so a star stands in for them.
UNWRITABLE = re.compile(r"[{}*\\]+")

# A star may match helpers too, so a pattern with a star must cover clearly more files to win.
WORTH_WITH_A_STAR = 0.6
FEWEST_UNMARKED_DAYS = 3

Slot = tuple[int | None, int | None, int | None]
"""A year, a day and a part."""


class Spelling(NamedTuple):
    """One way to read a path: a pattern, and the numbers that its placeholders would stand for."""

    pattern: str
    year: int | None = None
    day: int | None = None
    part: int | None = None
    is_marked: bool = False
    """Whether the day's number follows a word for "day", as in `day04.py`."""
    is_bare: bool = False
    """Whether the day's number begins a name, as in `04.py`."""


def spellings_of(path: str) -> list[Spelling]:
    """Every way to read a path that gives it a day.

    If some way has the number after a word for "day", then only such ways are returned.
    """
    stem, _, suffix = path.rpartition(".")
    found = [s._replace(pattern=f"{s.pattern}.{suffix}") for s in _of_path(stem, True) if s.day]
    return [spelling for spelling in found if spelling.is_marked] or found


@lru_cache(maxsize=4096)
def _of_path(path: str, is_file: bool) -> list[Spelling]:
    folder, _, name = path.rpartition("/")
    if not folder:
        return _of_name(name, is_file)
    pairs = product(_of_path(folder, False), _of_name(name, is_file))
    return list(filter(None, (_joined(left, "/", right) for left, right in pairs)))[:64]


@lru_cache(maxsize=4096)
def _of_name(name: str, is_file: bool) -> list[Spelling]:
    if not is_file and (short := SHORT_YEAR.fullmatch(name)):
        # `y22` is a year, but `aoc22` may as well be the folder of day 22.
        as_day = Spelling(name[:-2] + "{day}", day=int(short[1]))
        return [
            Spelling(name, year=2000 + int(short[1])),
            *([as_day] if as_day.day in DAYS else []),
        ]
    found, position = [Spelling("")], 0
    for token in TOKEN.finditer(name):
        between = UNWRITABLE.sub("*", name[position : token.start()])
        pairs = product(found, _of_token(token[0], name[: token.start()]))
        found = list(filter(None, (_joined(left, between, right) for left, right in pairs)))[:16]
        position = token.end()
    rest = UNWRITABLE.sub("*", name[position:])
    exact = [spelling._replace(pattern=spelling.pattern + rest) for spelling in found]
    loose = [star for spelling in exact for star in _with_a_star(spelling, is_file)]
    return list(dict.fromkeys([*exact, *loose]))


def _of_token(text: str, before: str) -> list[Spelling]:
    if re.fullmatch(BOTH_PARTS, text, re.IGNORECASE):
        return [Spelling(text)]
    if not text.isdigit():
        return [Spelling("{part}", part=number_of("part", text))]
    number, literal = int(text[:9]), Spelling(text)
    if len(text) == 4 and number in YEARS:
        return [Spelling("{year}", year=number)]
    if len(text) == 6 and number // 100 in YEARS and number % 100 in DAYS:
        return [Spelling("{year}{day}", number // 100, number % 100, is_marked=True)]
    if len(text) > 2 or number not in DAYS or BEFORE_A_VERSION.search(before):
        return [literal]
    if BEFORE_A_DAY.search(before):
        return [Spelling("{day}", day=number, is_marked=True)]
    other = Spelling("{part}", part=number) if number <= 2 else literal
    if BEFORE_A_PART.search(before):
        return [other]
    return [Spelling("{day}", day=number, is_bare=not before), other]


def _with_a_star(spelling: Spelling, is_file: bool) -> Iterator[Spelling]:
    """The same spelling with a star in place of the text that may be the puzzle's title."""
    head, day, tail = spelling.pattern.rpartition("{day}")
    part = PART_TAIL.search(tail)
    title = tail[: part.start()] if part else tail
    if (day or is_file) and "{" not in title and (title or day):
        yield spelling._replace(pattern=f"{head}{day}*{part[0] if part else ''}")
    elif day and tail.startswith("{part}") and len(tail) > len("{part}"):
        yield spelling._replace(pattern=f"{head}{day}{{part}}*")


def _joined(left: Spelling, between: str, right: Spelling) -> Spelling | None:
    """Join the spellings of two pieces of a path, or return None if their numbers conflict."""
    for ours, theirs in zip(left[1:4], right[1:4], strict=True):
        if ours and theirs and ours != theirs:
            return None
    return Spelling(
        left.pattern + between + right.pattern,
        left.year or right.year,
        left.day or right.day,
        left.part or right.part,
        left.is_marked or right.is_marked,
        left.is_bare or right.is_bare,
    )


class Family(NamedTuple):
    """The paths that one pattern describes."""

    pattern: str
    members: Mapping[str, Spelling]

    @property
    def slots(self) -> set[Slot]:
        return {spelling[1:4] for spelling in self.members.values()}

    @property
    def days(self) -> set[tuple[int | None, int | None]]:
        return {spelling[1:3] for spelling in self.members.values()}

    @property
    def is_believable(self) -> bool:
        """Whether the numbers really are days.

        `md5.py` alone is not day 5, but `q04.py` is day 4 if there are several files like it.
        """
        is_plain = any(s.is_marked or s.is_bare for s in self.members.values())
        return is_plain or len(self.days) >= FEWEST_UNMARKED_DAYS

    def untitled(self) -> "Family":
        """If the family has only one day, take the words after its number for its title."""
        is_alone = len(self.days) == 1
        return self._replace(pattern=TITLE.sub("*", self.pattern)) if is_alone else self


def families_of(spellings: Mapping[str, Iterable[Spelling]]) -> list[Family]:
    """Divide the paths into families.

    The pattern that covers the most paths takes them, then the best pattern for the remaining paths
    takes those, and so on.
    """
    members: dict[str, dict[str, Spelling]] = defaultdict(dict)
    for path, ways in spellings.items():
        for way in ways:
            members[way.pattern][path] = way
    queue = [_rank(Family(*item)) for item in members.items()]
    heapq.heapify(queue)
    families: list[Family] = []
    taken: set[str] = set()
    while queue and len(taken) < len(spellings):
        rank = heapq.heappop(queue)
        pattern = rank[-1]
        family = Family(pattern, {p: s for p, s in members[pattern].items() if p not in taken})
        if family.members and _rank(family) == rank:
            families.append(family)
            taken.update(family.members)
        elif family.members:
            heapq.heappush(queue, _rank(family))
    return families


def _rank(family: Family) -> tuple[float, int, int, str]:
    pattern = family.pattern
    worth = len(family.slots) * WORTH_WITH_A_STAR ** pattern.count("*")
    return -worth, -pattern.count("{"), pattern.find("{day}"), pattern
