"""`aoc run 7` on a stored input against aocd's runner on the same day, as whole processes.

pip install advent-of-code-wim
python benchmarks/startup.py
"""

import json
import random
import sys

from harness import AOC, day7_workspace, hands, medians, report, run, scratch, write

EMPTY_TYPER_APP = "import typer; typer.run(lambda: None)"
AOCD_RUNNER = "from aocd.runner import main; main()"


def seed_aocd(folder, text, answers):
    """With all of this in its folder, aocd's runner makes no request."""
    write(folder / "token", "0")
    write(folder / "token2id.json", json.dumps({"0": "bench.bench.0"}))
    account = folder / "bench.bench.0"
    write(account / "2023_07_input.txt", text)
    write(account / "2023_07_prose.2.html", "<h2>--- Day 7: Camel Cards ---</h2>")
    for letter, answer in zip("ab", answers, strict=True):
        write(account / f"2023_07{letter}_answer.txt", answer)


def main():
    with scratch() as (root, env):
        text = hands(1000, random.Random(0))
        write(day7_workspace(root) / "inputs/2023/07.txt", text)
        results = json.loads(run([*AOC, "run", "7", "--save", "--json"], root, env))["results"]
        seed_aocd(root / "aocd", text, [result["answer"] for result in results])
        runner = [
            sys.executable,
            "-c",
            AOCD_RUNNER,
            "-p",
            "wim",
            "-y",
            "2023",
            "-d",
            "7",
            "--no-submit",
        ]
        tasks = {
            "aoc run 7": lambda: run([*AOC, "run", "7"], root, env),
            "aocd's runner": lambda: run(runner, root, env),
            "an empty typer app": lambda: run([sys.executable, "-c", EMPTY_TYPER_APP], root, env),
        }
        ours, theirs, empty = medians(tasks, rounds=30)
    print(f"{'an empty typer app / the runner':44} {empty / theirs:10.2f}")
    return report("aoc run 7 / aocd's runner", ours / theirs, at_most=0.32)


if __name__ == "__main__":
    sys.exit(not main())
