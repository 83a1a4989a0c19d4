"""Day 7 in Python, numpy, Rust and Go: `aoc compare`'s table against each one's own timer.

    python benchmarks/languages.py

It needs numpy, rustc and go. For its own timer, each is run without aoc, in a fresh process.
"""

import json
import random
import re
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from statistics import median

from harness import AOC, day7_workspace, hands, report, run, scratch, write

SOURCES = Path(__file__).parent / "day07_elsewhere"
INPUT = "inputs/2023/07.txt"
ROUNDS, SAMPLES, TOLERANCE = 5, 20, 1.3
MODULES = {"default": "day07", "numpy": "day07_numpy"}
# By the rule of timing, libraries are imported and sources are compiled before the timer starts.
PYTHON_TIMER = """
import collections, random, sys, time, types, typing, __future__
name, part, text = *sys.argv[1:], sys.stdin.read().rstrip("\\n")
if "numpy" in name:
    import numpy, numpy.typing
days = sys.modules["days"] = types.ModuleType("days")
steps = []
for each in dict.fromkeys(["day07", name]):
    day = sys.modules["days." + each] = vars(days)[each] = types.ModuleType("days." + each)
    steps.append((compile(open(f"days/{each}.py").read(), each, "exec"), vars(day)))
time.sleep(0.02)  # On a busy machine, a process that has just been busy is soon interrupted.
began = time.perf_counter()
for code, names in steps:
    exec(code, names)
answer = getattr(day, "part" + part)(day.parse(text))
print(f"Part {part}: {answer} ({(time.perf_counter() - began) * 1e3:.3f}ms)")
"""


def set_up(root, env):
    """Fill the workspace, and return the commands that run each implementation without aoc."""
    write(day7_workspace(root) / INPUT, hands(1000, random.Random(0)) + "\n")
    for language, suffix in (("rust", "rs"), ("go", "go")):
        run([*AOC, "new", "7", "--impl", language], root, env)
        write(root / f"days/day07.{suffix}", (SOURCES / f"day07.{suffix}").read_text("utf-8"))
    run(["rustc", "-O", "--edition", "2021", "days/day07.rs", "-o", "rust"], root, env)
    run(["go", "build", "-o", "go", "days/day07.go"], root, env)
    commands = [(name, [str(root / name)]) for name in ("rust", "go")]
    for name, module in MODULES.items():
        commands += [(name, [sys.executable, "-c", PYTHON_TIMER, module, p]) for p in "12"]
    return commands


def own_timers(commands, root, env):
    """The median seconds that each implementation reports, by part and name."""
    samples, text = {}, (root / INPUT).read_text("utf-8")
    for _ in range(SAMPLES):
        for name, command in commands:
            out = subprocess.check_output(command, cwd=root, env=env, input=text, text=True)
            for part, time in re.findall(r"Part (\d): \d+ \(([\d.]+)ms\)", out):
                samples.setdefault((int(part), name), []).append(float(time) / 1e3)
    return {key: median(times) for key, times in samples.items()}


def compared(root, env):
    chosen = [word for name in (*MODULES, "rust", "go") for word in ("--impl", name)]
    results = json.loads(run([*AOC, "compare", "7", *chosen, "--json"], root, env))["results"]
    return {(row["part"], row["impl"]): row for row in results if row["input"] == INPUT}


def main():
    with scratch() as (root, env):
        # rustup looks for its toolchains in the real home folder.
        env.setdefault("RUSTUP_HOME", str(Path.home() / ".rustup"))
        commands = set_up(root, env)
        rounds = [(own_timers(commands, root, env), compared(root, env)) for _ in range(ROUNDS)]
    timers, tables = zip(*rounds, strict=True)
    # Other work on the machine only ever adds time, so each side counts its best round.
    own = {key: min(timer[key] for timer in timers) for key in timers[0]}
    rows = {key: min((t[key] for t in tables), key=lambda row: row["seconds"]) for key in own}
    met = []
    for part in (1, 2):
        keys = sorted((key for key in own if key[0] == part), key=own.get)
        for key in keys:
            row = rows[key]
            process = (
                f"process {row['process_seconds'] * 1e3:.2f} ms" if row["process_seconds"] else ""
            )
            times = f"aoc {row['seconds'] * 1e3:7.3f} ms   own timer {own[key] * 1e3:7.3f} ms"
            print(f"part {part}  rank {row['rank']}  {key[1]:8}{times}   {process}")
        pairs = list(combinations(keys, 2))
        swapped = sum(table[a]["rank"] > table[b]["rank"] for table in tables for a, b in pairs)
        errors = [rows[a]["seconds"] / rows[b]["seconds"] * own[b] / own[a] for a, b in pairs]
        worst = max(max(error, 1 / error) for error in errors)
        met.append(report(f"Part {part}: pairs in the wrong order", swapped, at_most=0))
        met.append(report(f"Part {part}: the worst ratio is off by", worst, at_most=TOLERANCE))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
