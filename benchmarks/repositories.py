"""How many of other people's solutions give the right answer after `aoc init` alone.

python benchmarks/repositories.py REPOSITORIES INPUTS [--python PATH] [--details FOLDER]

REPOSITORIES holds one folder for each. INPUTS holds 2022-01.txt to 2022-09.txt, and answers.json:
{"2022-01": {"part1": "...", "part2": "..."}, ...}. `aoc` is told no answer and no example.

This runs other people's code, so read it first. Each repository is copied, and runs with a time
limit, with no token, and with no network (by Linux's `unshare`). It can still reach your files.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from harness import AOC, report, scratch, write

YEAR, DAYS = 2022, range(1, 10)
SECONDS_FOR_A_PART, SECONDS_FOR_A_REPOSITORY = 20, 300
# With its own process numbers, whatever a solution starts ends when the command does.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
OUTCOMES = ("right", "misread", "wrong", "unclear", "not run", "absent")


def aoc(root, env, *arguments):
    command = [*ISOLATED, *AOC, *map(str, arguments)]
    try:
        return subprocess.run(
            command,
            cwd=root,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_FOR_A_REPOSITORY,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, "", "Out of time.")


def results_of(repository, options):
    with scratch() as (folder, env):
        env = {name: env[name] for name in ("PATH", "HOME", "AOCD_DIR", "AOC_BASE_URL")}
        root = shutil.copytree(repository, folder / repository.name, symlinks=True)
        init = aoc(root, env, "init")
        for day in DAYS:
            stored = root / "inputs" / str(YEAR) / f"{day:02}.txt"
            stored.unlink(missing_ok=True)  # It may be a link, to a file outside the copy.
            write(stored, (options.inputs / f"{YEAR}-{day:02}.txt").read_text())
        flags = ["--json", "--timeout", SECONDS_FOR_A_PART, "--python", options.python]
        ran = aoc(root, env, "run", f"{YEAR}/{DAYS[0]}-{DAYS[-1]}", *flags)
    if options.details:
        write(options.details / f"{repository.name}.json", ran.stdout)
        write(options.details / f"{repository.name}.txt", init.stdout + init.stderr + ran.stderr)
    return json.loads(ran.stdout or "{}").get("results", []), ran.stderr


def outcome_of(result, answers, printed):
    """`wrong` is the solution's own doing: the right answer was nowhere in what was printed."""
    if result is None:
        return "absent"
    if result["status"] != "ok":
        return "unclear" if "is unclear" in (result["error"] or "") else "not run"
    right = answers[f"part{result['part']}"]
    if result["answer"] == right:
        return "right"
    was_there = re.search(rf"\b{right}\b", printed) or result["answer"] in answers.values()
    return "misread" if result["line"] and was_there else "wrong"


def measure(repository, answers, options):
    """Its outcomes, and whether it prints its answers."""
    results, printed = results_of(repository, options)
    by_part = {(result["puzzle"], result["part"]): result for result in results}
    outcomes = Counter(
        outcome_of(by_part.get((f"{YEAR}/{day:02}", part)), answers[f"{YEAR}-{day:02}"], printed)
        for day in DAYS
        for part in (1, 2)
    )
    lines = sum(bool(result["line"]) for result in results) + outcomes["unclear"]
    return outcomes, lines > outcomes["right"] / 2


def show(name, outcomes):
    print(f"{name[:44]:44}", *(f"{outcomes[outcome]:8}" for outcome in OUTCOMES), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repositories", type=Path)
    parser.add_argument("inputs", type=Path)
    parser.add_argument("--python", default=sys.executable, help="one that has their libraries")
    parser.add_argument("--details", type=Path, help="a folder for what each run printed")
    options = parser.parse_args()
    options.python = os.path.abspath(shutil.which(options.python) or options.python)  # noqa: PTH100
    if not shutil.which(ISOLATED[0]) or subprocess.run([*ISOLATED, "true"]).returncode:
        sys.exit("Nothing was run: `unshare` cannot take the network away on this machine.")
    answers = json.loads((options.inputs / "answers.json").read_text())
    print(" " * 44, *(f"{outcome:>8}" for outcome in OUTCOMES))
    everything, printing = Counter(), Counter()
    for repository in sorted(filter(Path.is_dir, options.repositories.iterdir())):
        outcomes, prints = measure(repository, answers, options)
        show(repository.name, outcomes)
        everything += outcomes
        printing += outcomes if prints else Counter()
    show("All", everything)
    show("Those that print their answers", printing)
    parts = printing.total() - printing["absent"] or 1
    return all(
        [
            report("Right, % of their parts", 100 * printing["right"] / parts, at_least=90),
            report("Misread, %", 100 * printing["misread"] / parts, at_most=1),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
