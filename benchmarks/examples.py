"""`aoc test 7`, which is 48 runs on examples, with fork and without it.

    python benchmarks/examples.py [--earlier AOC]

Memory is the peak of the largest process. Windows cannot report that, so this does not run there.
"""

import sys

from harness import NOW, is_no_worse, releases, report, scratch, solved_day7, time_and_memory

WAYS = {"with fork": {}, "without fork": {"AOC_NO_FORK": "1"}}


def main(commands):
    with scratch() as (root, env):
        folders = {name: solved_day7(aoc, root / name, env) for name, aoc in commands.items()}
        runs = {
            f"{way}, {name}": ([*aoc, "test", "7"], folders[name], env | variables)
            for way, variables in WAYS.items()
            for name, aoc in commands.items()
        }
        seconds, memory = time_and_memory(runs, rounds=11)
    cost = seconds[f"without fork, {NOW}"] / seconds[f"with fork, {NOW}"]
    met = [report("without fork / with fork", cost, at_most=2)]
    for way in WAYS:
        for what, figures in (("time", seconds), ("peak memory", memory)):
            by_release = {name: figures[f"{way}, {name}"] for name in commands}
            met.append(is_no_worse(f"{what} {way}", by_release))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
