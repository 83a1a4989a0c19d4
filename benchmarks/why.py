"""What `aoc why` says of real faults, and how much it says of the same solutions once fixed.

    python benchmarks/why.py FAULTS [NAME ...] [--earlier AOC]

FAULTS has a folder for each fault, with a name that starts like 2022-01. Each folder holds:

    wrong/, right/   the files of a workspace, such as days/day01.py, before and after the fix
    input.txt        a real input
    examples.toml    as for any day
    fault.toml       `part`, and the accepted `answer`

A fault counts only if wrong/ passes its examples and is wrong on the input, and right/ is right.
`aoc why` is not told the answer, nor "too high" or "too low". The script prints the leads, and a
reader says whether one of them gives the cause. It ends with how often each rule spoke.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from harness import AOC, scratch, write

FIRST = 3


class Look(NamedTuple):
    report: dict
    seconds: float

    @property
    def leads(self):
        return self.report["findings"][:FIRST]


class UnfitError(Exception):
    """The fault is not one that counts."""


def look(aoc, folder, version):
    """Run `aoc why` on the `wrong` or the `right` version of a fault."""
    year, day, *_ = folder.name.split("-")
    fault = tomllib.loads((folder / "fault.toml").read_text(encoding="utf-8"))
    with scratch() as (root, env):
        shutil.copytree(folder / version, root, dirs_exist_ok=True)
        shutil.copy(folder / "examples.toml", root / f"days/day{day}.toml")
        write(root / "pyproject.toml", f"[tool.aoc]\nyear = {year}\n")
        write(root / f"inputs/{year}/{day}.txt", (folder / "input.txt").read_text(encoding="utf-8"))
        command = [*aoc, "why", day, "--part", str(fault["part"]), "--json"]
        began = time.perf_counter()
        done = subprocess.run(command, cwd=root, env=env, capture_output=True, encoding="utf-8")
        seconds = time.perf_counter() - began
    if not done.stdout or "error" in (report := json.loads(done.stdout)):
        raise UnfitError(f"`aoc why` failed: {done.stdout}{done.stderr}".strip())
    if version == "wrong" and report["failed_examples"]:
        raise UnfitError("the wrong version fails an example")
    if not report["answer"] or (report["answer"] == str(fault["answer"])) != (version == "right"):
        raise UnfitError(f"the {version} version answers {report['answer']}")
    return Look(report, seconds)


def trial(aoc, folder):
    print(f"\n{folder.name}")
    try:
        wrong, right = look(aoc, folder, "wrong"), look(aoc, folder, "right")
    except UnfitError as error:
        print(f"  Left out: {error}", flush=True)
        return None
    for lead in wrong.leads:
        print(f"  - {rule_of(lead)}: {lead['message']}")
        for place in lead["places"]:
            print(f"      {place['file']}:{place['line']}  {place['text'][:90]}")
        if lead["values"]:
            print(f"      first with {lead['values'][:100]}")
    for note in wrong.report["notes"]:
        print(f"    ({note})")
    print(f"  Once fixed: {', '.join(map(rule_of, right.leads)) or 'no leads'}", flush=True)
    return wrong, right


def rule_of(lead):
    return lead.get("rule", lead["kind"])


def summarise(wrong, right):
    counts = [len(fixed.leads) for fixed in right]
    print(f"Leads once fixed: {mean(counts):.2f} on average, and none for {counts.count(0)}")
    seconds = [faulty.seconds for faulty in wrong]
    print(f"Seconds: median {median(seconds):.1f}, most {max(seconds):.1f}")
    print(f"Cut short by the budget: {sum(faulty.report['cut_short'] for faulty in wrong)}")
    on_wrong, on_right = (
        Counter(rule_of(lead) for each in looks for lead in each.leads) for looks in (wrong, right)
    )
    print(f"\n{'rule':24} wrong  fixed")
    for rule, _ in (on_wrong + on_right).most_common():
        print(f"{rule:24} {on_wrong[rule]:5}  {on_right[rule]:5}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("faults", type=Path)
    parser.add_argument("names", nargs="*", help="only the faults whose names start so")
    parser.add_argument("--earlier", metavar="AOC", help="measure this `aoc` command instead")
    options = parser.parse_args()
    aoc = [options.earlier] if options.earlier else AOC
    folders = [file.parent for file in sorted(options.faults.glob("*/fault.toml"))]
    folders = [path for path in folders if path.name.startswith(tuple(options.names) or "")]
    trials = list(filter(None, (trial(aoc, folder) for folder in folders)))
    if not trials:
        sys.exit(f"{options.faults} has no fault that counts.")
    print(f"\n{len(trials)} of {len(folders)} faults count.")
    summarise(*zip(*trials, strict=True))


if __name__ == "__main__":
    main()
