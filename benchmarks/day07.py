"""Day 7's `numpy`, warm, parse and both parts: against a Rust solver, and against `default`.

pip install advent-of-code
python benchmarks/day07.py
"""

import random
import sys
import tracemalloc

import advent_of_code
from harness import CHECKOUT, hands, medians, report

from aoc.guest.imports import pin_days


def both_parts(day, text):
    model = day.parse(text)
    return [day.part1(model), day.part2(model)]


def rust(text):
    return [int(advent_of_code.solve(2023, 7, part, text)) for part in (1, 2)]


def main():
    pin_days(str(CHECKOUT))
    from days import day07, day07_numpy

    small, large = (hands(count, random.Random(0)) for count in (1000, 1_000_000))
    assert both_parts(day07_numpy, small) == rust(small)
    assert both_parts(day07_numpy, large) == both_parts(day07, large)
    tasks = {
        "1,000 hands: numpy": lambda: both_parts(day07_numpy, small),
        "1,000 hands: Rust": lambda: rust(small),
    }
    ours, theirs = medians(tasks, rounds=5000)
    tasks = {
        "1,000,000 hands: numpy": lambda: both_parts(day07_numpy, large),
        "1,000,000 hands: default": lambda: both_parts(day07, large),
    }
    fast, plain = medians(tasks, rounds=3)
    tracemalloc.start()
    both_parts(day07_numpy, large)
    peak = tracemalloc.get_traced_memory()[1] + len(large)
    return all(
        [
            report("1,000 hands: numpy / Rust", ours / theirs, at_most=1.5),
            report("1,000,000 hands: default / numpy", plain / fast, at_least=20),
            report("1,000,000 hands: peak MB, with the text", peak / 1e6, at_most=300),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
