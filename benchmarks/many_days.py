"""Whole years: the overhead for each day, and the use of every core.

python benchmarks/many_days.py [--earlier AOC]
"""

import sys

from harness import AOC, EARLIER, NOW, is_no_worse, medians, releases, report, run, scratch, write

from aoc.basics.calendar import Date, dates_in

DAY = "def part1(text):\n    return len(text)\n\n\ndef part2(text):\n    return text\n"


BUSY_DAY = "def part1(text):\n    return sum(n % 7 for n in range(5_000_000))\n\n\npart2 = part1\n"


def workspace(root, dates, env, source=DAY, aoc=AOC):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    for date in dates:
        folder = "days" if date.year == 2023 else f"days/y{date.year}"
        write(root / folder / f"day{date.day:02}.py", source)
        write(root / "inputs" / f"{date}.txt", "input")
    run([*aoc, "run", "all", "--save"], root, env)
    return lambda *arguments: run([*aoc, "run", *arguments], root, env)


def main(commands):
    dates = [date for year in range(2015, 2026) for date in dates_in(year)][:260]
    with scratch() as (root, env):
        one = workspace(root / "one", [Date(2023, 7)], env)
        full = workspace(root / "full", dates, env)
        busy = workspace(root / "busy", dates[:12], env, BUSY_DAY)
        tasks = {"run 7, 1 day": lambda: one("7"), "run 7, 260 days": lambda: full("7")}
        alone, among = medians(tasks, rounds=40)
        met = [report("run 7: 260 days / 1 day", among / alone, at_most=1.05)]
        tasks = {"12 busy days": lambda: busy("all"), "with --jobs 1": lambda: busy("all", "-j1")}
        parallel, serial = medians(tasks, rounds=3)
        met.append(report("busy days: every core / --jobs 1", parallel / serial, at_most=0.6))
        print("aoc run all, on 260 trivial days")
        tasks = {NOW: lambda: full("all")}
        if EARLIER in commands:
            earlier = workspace(root / EARLIER, dates, env, aoc=commands[EARLIER])
            tasks[EARLIER] = lambda: earlier("all")
        seconds = dict(zip(tasks, medians(tasks, rounds=5), strict=True))
        met.append(is_no_worse("260 trivial days", seconds))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
