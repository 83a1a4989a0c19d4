"""Cathode-Ray Tube: one register, X, steers a three-pixel sprite while a beam draws the screen.

`noop` is one word and takes one cycle. `addx 3` is two words and takes two, changing X at the end
of the second. So every word is a cycle, and X is a running sum in which only the numbers count:

    word       noop  addx  3  addx  -5  noop
    X during   1     1     1  4     4   -1

Part 2 returns the picture itself, and aoc reads its letters.
"""

import re
from itertools import accumulate

WIDTH, HEIGHT = 40, 6
INSTRUCTION = re.compile(r"noop|addx\s+[-+]?[0-9]+")


def parse(text: str) -> list[int]:
    """X during each cycle that the screen lasts. It keeps its value if the program ends first."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not INSTRUCTION.fullmatch(line.strip()):
            raise ValueError(f"line {number}: expected noop or addx N, found {line[:40]!r}")
    changes = [0 if word.isalpha() else int(word) for word in text.split()]
    return list(accumulate(changes + [0] * WIDTH * HEIGHT, initial=1))[: WIDTH * HEIGHT]


def part1(xs: list[int]) -> int:
    return sum(cycle * xs[cycle - 1] for cycle in range(20, len(xs), WIDTH))


def part2(xs: list[int]) -> str:
    pixels = "".join("#" if abs(x - beam % WIDTH) <= 1 else "." for beam, x in enumerate(xs))
    return "\n".join(pixels[start : start + WIDTH] for start in range(0, len(pixels), WIDTH))
