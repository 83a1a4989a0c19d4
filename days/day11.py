"""Cosmic Expansion: add up the distances between all pairs of galaxies, as empty lines widen.

A Manhattan distance is a row distance plus a column distance, so each axis is solved alone. And
along an axis no pair need be visited: a gap between neighbours is crossed by every pair with one
galaxy on each side. With galaxies in columns 0, 1 and 4, and empty columns counting twice:

    # # . . #     the first gap is 1 wide and has 1 * 2 pairs across it,
    0 1     4     the second 1 + 2 * 2 = 5 wide with 2 * 1: in all, 2 + 10 = 12
"""

from itertools import combinations
from random import Random

Galaxy = tuple[int, int]


def parse(text: str) -> list[Galaxy]:
    rows = [
        (number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    for number, row in rows:
        if stray := row.strip(".#"):
            raise ValueError(f"line {number}: {stray[0]!r} is neither . nor #")
        if len(row) != len(rows[0][1]):
            raise ValueError(f"line {number}: {len(row)} wide, but the first is {len(rows[0][1])}")
    return [(y, x) for y, (_, row) in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]


def part1(galaxies: list[Galaxy]) -> int:
    return part2(galaxies, factor=2)


def part2(galaxies: list[Galaxy], *, factor: int = 1_000_000) -> int:
    return sum(distances_along(sorted(axis), factor) for axis in zip(*galaxies))


def distances_along(positions: list[int], factor: int) -> int:
    return sum(
        (1 + (right - left - 1) * factor) * before * (len(positions) - before)
        for before, (left, right) in enumerate(zip(positions, positions[1:]), 1)
        if left < right
    )


def part1_pairs(galaxies: list[Galaxy]) -> int:
    return part2_pairs(galaxies, factor=2)


def part2_pairs(galaxies: list[Galaxy], *, factor: int = 1_000_000) -> int:
    """As the puzzle puts it: move the galaxies apart, then measure every pair."""
    ys, xs = expanded([y for y, _ in galaxies], factor), expanded([x for _, x in galaxies], factor)
    pairs = combinations(zip(ys, xs), 2)
    return sum(abs(y1 - y2) + abs(x1 - x2) for (y1, x1), (y2, x2) in pairs)


def expanded(positions: list[int], factor: int) -> list[int]:
    filled_before = {position: count for count, position in enumerate(sorted(set(positions)))}
    return [filled_before[at] + (at - filled_before[at]) * factor for at in positions]


def generate(rng: Random, size: int) -> str:
    """Sparse, so that some rows and columns are empty."""
    width = rng.randint(2, 12)
    return "\n".join("".join(rng.choices(".#", [5, 1], k=width)) for _ in range(size))
