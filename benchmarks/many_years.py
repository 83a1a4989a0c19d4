"""`aoc test 7` in a workspace with eleven years of days and inputs, all of which are copied.

python benchmarks/many_years.py [--earlier AOC]
"""

import sys
from functools import partial

from harness import EARLIER, NOW, medians, releases, report, run, scratch, solved_day7, write

YEARS, DAYS = range(2015, 2026), range(1, 26)


def eleven_years(aoc, root, env):
    """Each other day has a module, examples, an input of 15 kB and its answers."""
    solved_day7(aoc, root, env)
    for year in YEARS:
        for day in DAYS if year != 2023 else ():
            write(root / f"days/y{year}/day{day:02}.py", "def part1(text):\n    return 1\n" * 40)
            write(root / f"days/y{year}/day{day:02}.toml", "[[example]]\ninput = '1'\npart1 = 1\n")
            write(root / f"inputs/{year}/{day:02}.txt", f"{year} {day}\n" * 2000)
            write(root / f"inputs/{year}/{day:02}.answers.json", "{}")
    return root


def main(commands):
    with scratch() as (root, env):
        tasks = {
            name: partial(run, [*aoc, "test", "7"], eleven_years(aoc, root / name, env), env)
            for name, aoc in commands.items()
        }
        seconds = dict(zip(tasks, medians(tasks, rounds=15), strict=True))
    return EARLIER not in seconds or report(
        "now / earlier", seconds[NOW] / seconds[EARLIER], at_most=1.3
    )


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
