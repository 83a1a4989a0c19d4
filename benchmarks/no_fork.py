"""Without fork, as on Windows: a save under `--watch`, and shrinking.

python benchmarks/no_fork.py [--earlier AOC]
PYTHONPATH=benchmarks .ci/wine benchmarks/no_fork.py

`examples.py` times `aoc test` with and without fork.
"""

import json
import subprocess
import sys
import time

from harness import AOC, releases, report, scratch, write
from watch import BOTH_ANSWERS, measure

LINES, FAULTY_LINE = 1000, 617
TWO_WAYS = """\
def part1(text):
    return len(text.split())

def part1_faulty(text):
    return len(text.split()) + ("x" in text)
"""


def lines_after_shrinking(aoc, root, env):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    write(root / "days/day01.py", TWO_WAYS)
    lines = ("x" if number == FAULTY_LINE else f"a{number}" for number in range(LINES))
    write(root / "inputs/2023/01.txt", "\n".join(lines))
    command = [*aoc, "compare", "1", "--fuzz", "--json"]
    done = subprocess.run(command, cwd=root, env=env, capture_output=True)
    return len(json.loads(done.stdout)["counterexample"]["input"].splitlines())


def main(commands):
    with scratch() as (root, env):
        env["AOC_NO_FORK"] = "1"
        began = time.perf_counter()
        lines = lines_after_shrinking(AOC, root / "shrinking", env)
        print(f"aoc compare 1 --fuzz: {time.perf_counter() - began:.1f} s")
        met = [report("1,000 lines shrink to", lines, at_most=1)]
        met.append(measure(BOTH_ANSWERS, commands, root, env))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
