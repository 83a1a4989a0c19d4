"""`aoc run` on a trivial day with a 50 MB input: its time, and its largest process's peak memory.

    python benchmarks/large_input.py [--earlier AOC]

Windows cannot report that memory, so this does not run there.
"""

import sys

from harness import is_no_worse, releases, scratch, time_and_memory, write

MEGABYTES = 50
DAY = "def part1(text):\n    return len(text)\n\n\ndef part2(text):\n    return len(text) + 1\n"


def workspace(root):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    write(root / "days/day01.py", DAY)
    write(path := root / "inputs/2023/01.txt", "")
    with path.open("ab") as file:
        for _ in range(MEGABYTES):  # In pieces, since a child's peak starts from its parent's.
            file.write(b"123456789\n" * 100_000)
    return root


def main(commands):
    with scratch() as (root, env):
        runs = {
            name: ([*aoc, "run", "1"], workspace(root / name), env)
            for name, aoc in commands.items()
        }
        seconds, memory = time_and_memory(runs, rounds=11)
    return all([is_no_worse("time", seconds), is_no_worse("peak memory", memory)])


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
