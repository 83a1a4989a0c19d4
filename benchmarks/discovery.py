"""A repository of 5,000 files: finding its days should take under a second, and `run 7` no longer.

python benchmarks/discovery.py
"""

import sys

from harness import AOC, medians, report, run, scratch, write

from aoc.basics.calendar import Date, dates_in

FILES = 5000
FILLER = "".join(
    f"def step{n}(grid):\n    return [row[{n}] for row in grid]\n\n\n" for n in range(25)
)
SCRIPT = f"{FILLER}print(len(open('input.txt').read()))\n"
BESIDE_A_DAY = {
    **{f"part{part}{version}.py": SCRIPT for part in (1, 2) for version in ("", "_fast", "_old")},
    **{f"{name}.py": FILLER for name in ("__init__", "grid", "parsing", "test_day", "utils")},
    **dict.fromkeys(("input.txt", "sample.txt", "README.md", "notes.md", "day.rs", "day.go"), "7"),
}


def repository(root, dates, files):
    paths = {
        f"{date.year}/day{date.day:02}/{name}": text
        for date in dates
        for name, text in BESIDE_A_DAY.items()
    }
    paths |= {f"lib/package{n // 20}/module{n}.py": FILLER for n in range(files - len(paths))}
    for path, text in paths.items():
        write(root / path, text)
    return root


def main():
    dates = [date for year in range(2015, 2026) for date in dates_in(year)]
    with scratch() as (root, env):
        small = repository(root / "small", [Date(2025, 7)], 0)
        large = repository(root / "large", dates, FILES)

        def task(folder, *arguments):
            return lambda: run([*AOC, *arguments], folder, env)

        [finding] = medians({"init --dry-run, 5,000 files": task(large, "init", "--dry-run")}, 7)
        for folder in (small, large):
            run([*AOC, "init"], folder, env)
        tasks = {
            "run 7, 17 files": task(small, "run", "7"),
            "run 7, 5,000 files": task(large, "run", "7"),
        }
        alone, among = medians(tasks, rounds=25)
    return all(
        [
            report("init --dry-run: seconds", finding, at_most=1),
            report("run 7: 5,000 files / 17 files", among / alone, at_most=1.05),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
