"""How far `aoc compare --fuzz` cuts a real input down, with a fault planted in a solution.

    python benchmarks/shrinking.py INPUTS [PUZZLE ...]

INPUTS holds files named like 2022-01.txt. For each puzzle, faults/ has a solution and, written in
another way, a friend's plain script. A finding counts only if it is small and is the planted
fault's doing: on it, the solution without the fault must agree with the friend. For a puzzle in
faults/made_inputs.py, it must also be valid, and an input is made up if INPUTS has none.
"""

import argparse
import json
import random
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from faults import made_inputs
from harness import AOC, report, scratch, write

FAULTS = Path(__file__).parent / "faults"
MOST_LINES, MOST_CHARACTERS = 5, 100
ROUNDS = ("first", "second")


def aoc(arguments, root, env, given=None):
    command = [*AOC, *arguments, "--json"]
    done = subprocess.run(command, cwd=root, env=env, input=given, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def shrink(puzzle, right, wrong, text):
    """What was found, how long that took, and whether the fault is its cause."""
    year, day = puzzle.split("-")
    source, friend = (
        (FAULTS / f"y{year}_{day}{ending}.py").read_text(encoding="utf-8")
        for ending in ("", "_friend")
    )
    assert not right or source.count(right) == 1, f"{puzzle} has no one place for its fault"
    with scratch() as (root, env):
        write(root / "pyproject.toml", f"[tool.aoc]\nyear = {year}\n")
        write(root / f"inputs/{year}/{day}.txt", text)
        write(root / f"days/day{day}.py", source.replace(right, wrong) if right else source)
        write(root / f"days/day{day}_friend.py", friend)
        began = time.perf_counter()
        found = aoc(["compare", day, "--fuzz", "--seed", "1"], root, env)["counterexample"]
        seconds = time.perf_counter() - began
        if found is None:
            return None, seconds, False
        write(root / f"days/day{day}.py", source)
        arguments = ["run", day, "--part", str(found["part"]), "--input", "-"]
        [mended] = aoc(arguments, root, env, found["input"])["results"]
        return found, seconds, mended["answer"] == found["answers"]["friend"]


def trial(puzzle, shape, planted, options):
    """Prints a line, and returns whether the finding counts."""
    whole = input_of(puzzle, options)
    found, seconds, is_the_fault = shrink(puzzle, planted["right"], planted["wrong"], whole)
    text = found["input"] if found else ""
    lines = len(text.splitlines())
    remark = "" if is_the_fault else "another cause" if found else "not found"
    if is_the_fault and not all(is_valid(puzzle, found[key]) for key in ("input", "whole_lines")):
        remark, is_the_fault = "not a valid input", False
    remark += " (found on a piece)" * bool(found and found["generated_input"] != whole)
    size = f"{lines:3} lines {len(text):5} characters {seconds:5.1f} s"
    print(f"{puzzle}  {shape:22}{planted['fault']:36}{size}  {remark}".rstrip(), flush=True)
    if options.show:
        print(text, end="\n\n")
    return is_the_fault and (lines <= MOST_LINES or len(text) <= MOST_CHARACTERS)


def is_false_alarm(puzzle, options):
    """With no fault planted, a piece of the input can still break the puzzle's promises."""
    found, _, _ = shrink(puzzle, None, None, input_of(puzzle, options))
    if found and options.show:
        print(f"{puzzle}  false alarm", found["input"], sep="\n", end="\n\n")
    return found is not None


def is_valid(puzzle, text):
    return puzzle not in made_inputs.SHAPES or made_inputs.SHAPES[puzzle].is_valid(text or "")


def has_file(puzzle, options):
    return (options.inputs / f"{puzzle}.txt").exists()


def input_of(puzzle, options):
    if not has_file(puzzle, options):
        return made_inputs.SHAPES[puzzle].make(random.Random(0))
    return (options.inputs / f"{puzzle}.txt").read_text(encoding="utf-8").rstrip("\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("inputs", type=Path)
    parser.add_argument("puzzles", nargs="*")
    parser.add_argument("--show", action="store_true", help="print what was found")
    options = parser.parse_args()
    planted = tomllib.loads((FAULTS / "planted.toml").read_text(encoding="utf-8"))
    puzzles = [
        puzzle
        for puzzle in planted
        if puzzle in (options.puzzles or planted)
        if has_file(puzzle, options) or puzzle in made_inputs.SHAPES
    ]
    if not puzzles:
        sys.exit(f"{options.inputs} has none of the inputs, such as {min(planted)}.txt.")
    met = []
    for name in ROUNDS:
        small = sum(trial(p, planted[p]["shape"], planted[p][name], options) for p in puzzles)
        what = f"{name.capitalize()} faults: {small} of {len(puzzles)} count"
        met.append(report(what, small / len(puzzles), at_least=7 / 8))
    alarms = [puzzle for puzzle in puzzles if is_false_alarm(puzzle, options)]
    print(f"With no fault, {len(alarms)} of {len(puzzles)} differ on a piece", *alarms)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
