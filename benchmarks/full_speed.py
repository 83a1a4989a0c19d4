"""The time of a part in the user's own run and in a timed sample, against plain Python.

    python benchmarks/full_speed.py [--earlier AOC]

Each figure is the time that `aoc` reports for a part, or the time of the same call in a fresh
Python. The least of many is taken, because other work on the machine only ever adds to it.
"""

import json
import sys
from functools import partial

from harness import NOW, releases, report, run, scratch, write

ROUNDS = 30
WORKLOADS = ("deepcopy", "a search")
DAY = """\
from collections import deque
from copy import deepcopy


def part1(text):
    grid = [list(row) for row in text.split()]
    for _ in range(8):
        grid = deepcopy(grid)
    return len(grid)


def neighbours(x, y):
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def part2(text):
    size = 2 * len(text.split())
    seen, queue = {(0, 0)}, deque([(0, 0)])
    while queue:
        for x, y in neighbours(*queue.popleft()):
            if 0 <= x < size and 0 <= y < size and (x, y) not in seen:
                seen.add((x, y))
                queue.append((x, y))
    return len(seen)
"""
TIMED_BY_HAND = """\
import sys, time
from days import day01
part, text = getattr(day01, sys.argv[1]), open("inputs/2023/01.txt").read()
began = time.perf_counter()
part(text)
print(time.perf_counter() - began)
"""
PLAIN = "plain Python"
# With so small a budget, `compare` takes one sample of each part.
WAYS = {"own run": ["run", "1"], "timed sample": ["compare", "1", "--budget", "0.001"]}


def workspace(root):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    write(root / "days/day01.py", DAY)
    write(root / "inputs/2023/01.txt", ("." * 80 + "\n") * 80)
    return root


def in_plain_python(root, env):
    commands = ([sys.executable, "-c", TIMED_BY_HAND, part] for part in ("part1", "part2"))
    return [float(run(command, root, env)) for command in commands]


def as_reported(command, root, env):
    return [result["seconds"] for result in json.loads(run(command, root, env))["results"]]


def main(commands):
    with scratch() as (root, env):
        tasks = {PLAIN: partial(in_plain_python, workspace(root / NOW), env)}
        for name, aoc in commands.items():
            for way, arguments in WAYS.items():
                command = [*aoc, *arguments, "--json"]
                tasks[f"{way}, {name}"] = partial(as_reported, command, workspace(root / name), env)
        rounds = [{name: task() for name, task in tasks.items()} for _ in range(ROUNDS)]
    met = []
    for index, workload in enumerate(WORKLOADS):
        least = {name: min(times[name][index] for times in rounds) for name in tasks}
        for name, seconds in least.items():
            print(f"{f'{workload}: {name}':44} {seconds * 1000:10.2f} ms")
        for way in WAYS:
            ratio = least[f"{way}, {NOW}"] / least[PLAIN]
            met.append(report(f"{workload}: {way} / {PLAIN}", ratio, at_most=1.05))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
