"""Sorting paths into families, each of which one pattern describes."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from aoc.layout.spellings import Spelling

# A pattern with a star must describe clearly more than one without, since it may let helpers in.
WORTH_WITH_A_STAR = 0.6
FEWEST_UNMARKED_DAYS = 3

Slot = tuple[int | None, int | None, int | None]
"""A year, a day and a part."""


class Family(NamedTuple):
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
        """`md5.py` is not day 5, but `q04.py` is day 4 if there are others like it."""
        is_plain = any(s.is_marked or s.is_bare for s in self.members.values())
        return is_plain or len(self.days) >= FEWEST_UNMARKED_DAYS


def families_of(spellings: Mapping[str, Iterable[Spelling]]) -> list[Family]:
    """The pattern that explains most takes its files, then the best for the rest, and so on."""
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
