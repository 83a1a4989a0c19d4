"""`aoc run 7` on a stored input against an empty typer app, as whole processes.

    python benchmarks/startup.py [--earlier AOC]

With advent-of-code-wim installed, aocd's runner is timed on the same day too.
"""

import json
import re
import subprocess
import sys
from functools import partial
from importlib.metadata import entry_points

from harness import AOC, EARLIER, NOW, medians, releases, report, run, scratch, solved_day7, write

EMPTY, AOCD = "an empty typer app", "aocd's runner"
EMPTY_TYPER_APP = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
AOCD_RUNNER = [
    *(sys.executable, "-c", "from aocd.runner import main; main()"),
    *("-p", "wim", "-y", "2023", "-d", "7", "--no-submit"),
]


def seed_aocd(folder, text, answers):
    """With all of this in its folder, aocd's runner makes no request."""
    write(folder / "token", "0")
    write(folder / "token2id.json", json.dumps({"0": "bench.bench.0"}))
    account = folder / "bench.bench.0"
    write(account / "2023_07_input.txt", text)
    write(account / "2023_07_prose.2.html", "<h2>--- Day 7: Camel Cards ---</h2>")
    for letter, answer in zip("ab", answers, strict=True):
        write(account / f"2023_07{letter}_answer.txt", answer)


def our_modules(aoc, root, env):
    """Those that the command and its guest load, each file once."""
    traced = env | {"PYTHONVERBOSE": "1"}
    done = subprocess.run([*aoc, "run", "7"], cwd=root, env=traced, capture_output=True, text=True)
    names = re.findall(r"import '((?:aoc|_aoc_guest)(?:\.[\w.]+)?)' #", done.stderr)
    return {name.replace("_aoc_guest", "aoc.guest") for name in names}


def main(commands):
    with scratch() as (root, env):
        tasks, modules = {}, {}
        for name, aoc in commands.items():
            folder = solved_day7(aoc, root / name, env)
            tasks[name] = partial(run, [*aoc, "run", "7"], folder, env)
            # Under load, a part can last long enough to have its memory measured.
            modules[name] = min(len(our_modules(aoc, folder, env)) for _ in range(5))
        tasks[EMPTY] = partial(run, EMPTY_TYPER_APP, root, env)
        if entry_points(group="adventofcode.user", name="wim"):
            results = json.loads(run([*AOC, "run", "7", "--json"], root / NOW, env))["results"]
            text = (root / NOW / "inputs/2023/07.txt").read_text(encoding="utf-8")
            seed_aocd(root / "aocd", text, [result["answer"] for result in results])
            tasks[AOCD] = partial(run, AOCD_RUNNER, root, env)
        seconds = dict(zip(tasks, medians(tasks, rounds=40), strict=True))
    for other in (EMPTY, AOCD):
        if other in seconds:
            print(f"{f'now / {other}':44} {seconds[NOW] / seconds[other]:10.2f}")
    met = [report("our modules loaded", modules[NOW], at_most=50)]
    if EARLIER in commands:
        print(f"{'our modules loaded, earlier':44} {modules[EARLIER]:10}")
        added = (seconds[NOW] - seconds[EMPTY]) / (seconds[EARLIER] - seconds[EMPTY])
        met.append(report("added to the empty app: now / earlier", added, at_most=0.5))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
