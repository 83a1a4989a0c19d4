"""From a save to its results under `aoc run 7 --watch`, against a fresh `aoc run 7`.

python benchmarks/watch.py
"""

import random
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

from harness import AOC, day7_workspace, hands, report, run, scratch, write

ROUNDS = 30
THINKING_SECONDS = 0.15


@contextmanager
def watching(arguments, root, env):
    """Gives a function that saves the day, and returns the seconds until each of some lines."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    watcher = subprocess.Popen(
        [*AOC, *arguments, "--watch"], cwd=root, env=env, text=True, **streams
    )

    def wait_for(words):
        next(line for line in watcher.stdout if words in line)
        return time.perf_counter()

    def save(*lines):
        time.sleep(THINKING_SECONDS)
        began = time.perf_counter()
        with (root / "days/day07.py").open("a", encoding="utf-8") as source:
            source.write("# saved\n")
        seconds = [wait_for(words) - began for words in lines]
        wait_for("Watching")
        time.sleep(THINKING_SECONDS)
        return seconds

    try:
        wait_for("Watching")
        yield save
    finally:
        watcher.terminate()
        watcher.wait()


def ratios(arguments, lines, root, env):
    """Saves take turns with fresh runs. The first few are left out: libraries load in them."""
    rows = []
    with watching(arguments, root, env) as save:
        for _ in range(ROUNDS + 3):
            row = save(*lines)
            began = time.perf_counter()
            run([*AOC, "run", "7"], root, env)
            rows.append([*row, time.perf_counter() - began])
    *watched, fresh = (median(column) for column in zip(*rows[3:], strict=True))
    times = ", ".join(f"{seconds * 1000:.0f} ms" for seconds in watched)
    print(f"aoc {' '.join(arguments)} --watch: {times}; a fresh aoc run 7: {fresh * 1000:.0f} ms")
    return [seconds / fresh for seconds in watched]


def main():
    with scratch() as (root, env):
        write(day7_workspace(root) / "inputs/2023/07.txt", hands(1000, random.Random(0)))
        run([*AOC, "run", "7", "--save"], root, env)
        examples, answers = ratios(
            ["run", "7"], ["part 2  examples: 6 right", "part 2  "], root, env
        )
        numpy = ["run", "7", "--impl", "numpy"]
        _, with_numpy = ratios(
            numpy, ["part 2 numpy  examples: 6 right", "part 2 numpy  "], root, env
        )
        [everything] = ratios(["test", "7"], ["48 right"], root, env)
    print(f"{'both answers, with numpy / fresh':44} {with_numpy:10.2f}")
    print(f"{'four implementations tested / fresh':44} {everything:10.2f}")
    return all(
        [
            report("the examples / fresh", examples, at_most=0.25),
            report("both real answers / fresh", answers, at_most=0.4),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
