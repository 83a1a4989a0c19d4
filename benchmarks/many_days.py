"""A workspace of 260 trivial days in 11 years: `run all` should be linear, and `run 7` unaffected.

python benchmarks/many_days.py
"""

import sys

from harness import AOC, medians, report, run, scratch, write

from aoc.values.calendar import dates_in
from aoc.values.puzzle import Date

DAY = "def part1(text):\n    return len(text)\n\n\ndef part2(text):\n    return text\n"


def workspace(root, dates, env):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    for date in dates:
        folder = "days" if date.year == 2023 else f"days/y{date.year}"
        write(root / folder / f"day{date.day:02}.py", DAY)
        write(root / "inputs" / f"{date}.txt", "input")
    run([*AOC, "run", "all", "--save"], root, env)
    return lambda puzzle: run([*AOC, "run", puzzle], root, env)


def main():
    dates = [date for year in range(2015, 2026) for date in dates_in(year)][:260]
    with scratch() as (root, env):
        one = workspace(root / "one", [Date(2023, 7)], env)
        some = workspace(root / "some", dates[::4], env)
        full = workspace(root / "full", dates, env)
        tasks = {"run all, 65 days": lambda: some("all"), "run all, 260 days": lambda: full("all")}
        quarter, whole = medians(tasks, rounds=3)
        tasks = {"run 7, 1 day": lambda: one("7"), "run 7, 260 days": lambda: full("7")}
        alone, among = medians(tasks, rounds=40)
    return all(
        [
            report("run all: time a day, 260 / 65 days", whole / quarter / 4, at_most=1.1),
            report("run 7: 260 days / 1 day", among / alone, at_most=1.05),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
