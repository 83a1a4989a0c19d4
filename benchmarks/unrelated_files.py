"""`aoc test` on five examples among 30,000 unrelated files, against an otherwise empty workspace.

python benchmarks/unrelated_files.py [--earlier AOC]
"""

import json
import sys
from functools import partial

from harness import EARLIER, NOW, medians, releases, report, run, scratch, write

FILES = 30_000
EXAMPLES = "".join(
    f'[[example]]\ninput = "{"x" * size}"\npart1 = {size}\n\n' for size in range(1, 6)
)
READS_ITS_INPUT = 'open("input.txt").read().strip()'
WRITES_A_FRAME = 'open("frames/0.txt", "w").write(text)'
# Each of these writes into the crowded folder, so it cannot be run in place.
KINDS = {
    "a function": f"def part1(text):\n    {WRITES_A_FRAME}\n    return len(text)\n",
    "a script": f"text = {READS_ITS_INPUT}\n{WRITES_A_FRAME}\nprint('Part 1:', len(text))\n",
}


def workspace(root, frames):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    write(root / "days/day01.toml", EXAMPLES)
    for number in range(frames):
        write(root / f"frames/{number}.txt", "#")
    return root


def check_examples(aoc, root, env):
    results = json.loads(run([*aoc, "test", "1", "--json"], root, env))["results"]
    if [result["status"] for result in results].count("right") != 5:
        sys.exit(f"{aoc} did not get five examples right: {results}")


def main(commands):
    met = []
    with scratch() as (root, env):
        empty, crowded = workspace(root / "empty", 1), workspace(root / "crowded", FILES)
        for kind, source in KINDS.items():
            for folder in (empty, crowded):
                write(folder / "days/day01.py", source)
            # An earlier release may take half a minute among the files, so it gets few turns.
            for name, rounds in ((NOW, 15), (EARLIER, 15)):
                if name in commands:
                    tasks = {
                        f"{kind}, {folder.name}, {name}": partial(
                            check_examples, commands[name], folder, env
                        )
                        for folder in (empty, crowded)
                    }
                    alone, among = medians(tasks, rounds)
                    if name == NOW:
                        met.append(report(f"{kind}: crowded / empty", among / alone, at_most=2))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
