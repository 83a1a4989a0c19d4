"""`aoc compare --fuzz`: how many cases of day 7 it tries in its budget, and how fast it shrinks.

    python benchmarks/fuzzing.py [--earlier AOC]

Memory is the peak of the largest process. Windows cannot report that, so this does not run there.
"""

import json
import sys
from functools import partial
from statistics import median

from harness import is_no_worse, medians, releases, run, run_for_memory, scratch, solved_day7
from no_fork import lines_after_shrinking

ROUNDS = 5
BUDGET_SECONDS = 3
FUZZ = ["compare", "7", "--fuzz", "--seed", "1", "--budget", str(BUDGET_SECONDS), "--json"]


def shrink(aoc, root, env):
    if (lines := lines_after_shrinking(aoc, root, env)) != 1:
        sys.exit(f"{aoc} left {lines} lines, where one line shows the fault.")


def main(commands):
    with scratch() as (root, env):
        folders = {name: solved_day7(aoc, root / name, env) for name, aoc in commands.items()}
        cases, memory = {name: [] for name in commands}, {}
        for _ in range(ROUNDS):
            for name, aoc in commands.items():
                cases[name].append(json.loads(run([*aoc, *FUZZ], folders[name], env))["cases"])
        for name, aoc in commands.items():
            memory[name] = run_for_memory([*aoc, *FUZZ], folders[name], env)
            print(f"{name:44} {median(cases[name]):10} cases {memory[name] / 1e6:10.1f} MB")
        print("Shrinking 1,000 lines to one")
        tasks = {name: partial(shrink, aoc, folders[name], env) for name, aoc in commands.items()}
        shrinking = dict(zip(tasks, medians(tasks, rounds=9), strict=True))
    each_case = {name: BUDGET_SECONDS / median(counts) for name, counts in cases.items()}
    return all(
        [
            is_no_worse("time for a case", each_case),
            is_no_worse("peak memory", memory),
            is_no_worse("time to shrink", shrinking),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
