"""Haunted Wasteland: follow left and right turns through a network, over and over.

Part 2's ghosts would walk for some 10**13 steps. But the networks are built so that each ghost
stands on a Z node every n steps exactly, each with its own n. Ghosts with periods 4 and 6 first
stand on them together at step 12: the least common multiple.
"""

import re
from collections.abc import Iterator
from itertools import cycle
from math import lcm
from typing import NamedTuple

NODE = re.compile(r"(\w+) *= *\( *(\w+) *, *(\w+) *\)")


class Map(NamedTuple):
    turns: str
    network: dict[str, dict[str, str]]


def parse(text: str) -> Map:
    lines = [
        (number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    number, turns = lines[0] if lines else (1, "")
    if not re.fullmatch("[LR]+", turns):
        raise ValueError(f"line {number}: expected turns such as LRL, found {turns[:40]!r}")
    network = {}
    for number, line in lines[1:]:
        if not (node := NODE.fullmatch(line)):
            raise ValueError(f"line {number}: expected AAA = (BBB, CCC), found {line[:40]!r}")
        if node[1] in network:
            raise ValueError(f"line {number}: {node[1]} is defined twice")
        network[node[1]] = {"L": node[2], "R": node[3]}
    for (number, _), exits in zip(lines[1:], network.values()):
        if undefined := [name for name in exits.values() if name not in network]:
            raise ValueError(f"line {number}: {undefined[0]} is never defined")
    return Map(turns, network)


def part1(desert: Map) -> int:
    if "AAA" not in desert.network:
        raise ValueError("there is no node AAA to start from")
    return next(arrivals(desert, "AAA", "ZZZ"))[0]


def part2(desert: Map) -> int:
    starts = [node for node in desert.network if node.endswith("A")]
    if not starts:
        raise ValueError("there is no node ending in A to start from")
    return lcm(*(period(desert, start) for start in starts))


def period(desert: Map, start: str) -> int:
    """The steps between a ghost's Z nodes, checked until its whole walk starts to repeat."""
    gaps, states, previous = set(), set(), 0
    for step, node in arrivals(desert, start, "Z"):
        gaps.add(step - previous)
        if (state := (node, step % len(desert.turns))) in states:
            break
        states.add(state)
        previous = step
    if len(gaps) > 1:
        raise ValueError(f"the ghost from {start} meets Z nodes unevenly, so it has no period")
    return gaps.pop()


def arrivals(desert: Map, start: str, ending: str) -> Iterator[tuple[int, str]]:
    """Each step that lands on a node with this ending, and that node."""
    states = len(desert.turns) * len(desert.network)  # A longer gap must be a loop with no way out.
    node, last_arrival = start, 0
    for step, turn in enumerate(cycle(desert.turns), 1):
        node = desert.network[node][turn]
        if node.endswith(ending):
            last_arrival = step
            yield step, node
        elif step - last_arrival > states:
            raise ValueError(f"the walk from {start} ends in a loop with no {ending} node")
