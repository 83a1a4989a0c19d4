"""Pairs of implementations that do the same work in different places, ranked by `aoc compare`.

    python benchmarks/same_work.py [--earlier AOC]

The work is building a table, for tens of milliseconds. It needs numpy, as a library to import.
"""

import json
import sys

from harness import NOW, releases, report, run, scratch, write

TOLERANCE = 1.3
INPUT = "inputs/2023/01.txt"
BUILD = "def build():\n    return [n * n % 1009 for n in range(400_000)]\n"
READ = "text = open('input.txt').read()\n"
HELPERS = {"_builder": BUILD, "_built": f"{BUILD}TABLE = build()\n"}
IN_THE_PART = f"{BUILD}def part1(text):\n    return build()[int(text)]\n"
AT_IMPORT = f"{BUILD}TABLE = build()\ndef part1(text):\n    return TABLE[int(text)]\n"
IN_PARSE = f"""{BUILD}
def parse(text):
    return build(), int(text)
def part1(model):
    return model[0][model[1]]
"""
AS_A_SCRIPT = f"{BUILD}{READ}table = build()\nprint('Part 1:', table[int(text)])\n"
PAIRS = {
    "in the part, at import": (IN_THE_PART, AT_IMPORT),
    "in the part, in parse": (IN_THE_PART, IN_PARSE),
    "in the part, as a script": (IN_THE_PART, AS_A_SCRIPT),
    "in a helper's function, at its import": (
        "from days._builder import build\ndef part1(text):\n    return build()[int(text)]\n",
        "from days._built import TABLE\ndef part1(text):\n    return TABLE[int(text)]\n",
    ),
    "in a default argument, in a late helper": (
        f"{BUILD}def part1(text, table=build()):\n    return table[int(text)]\n",
        "def part1(text):\n    from days._built import TABLE\n    return TABLE[int(text)]\n",
    ),
    "numpy at the top, in the part": (
        f"import numpy\n{IN_THE_PART}",
        IN_THE_PART.replace("    return build", "    import numpy\n    return build"),
    ),
    "numpy in parse, in a script": (
        IN_PARSE.replace("    return build", "    import numpy\n    return build"),
        f"import numpy\n{AS_A_SCRIPT}",
    ),
    "in the part, behind a cache file": (
        IN_THE_PART,
        f"""import os\n{BUILD}
def part1(text):
    if not os.path.exists("answer.cache"):
        with open("answer.cache", "w") as file:
            file.write(str(build()[int(text)]))
    return open("answer.cache").read()
""",
    ),
    "at import, outside a script's timer": (
        AT_IMPORT,
        AS_A_SCRIPT.replace("table[int(text)])", "table[int(text)], '(0.001ms)')"),
    ),
    "both parts: in parse, as a script": (
        f"{IN_PARSE}def part2(model):\n    return len(model[0])\n",
        f"{AS_A_SCRIPT}print('Part 2:', len(table))\n",
    ),
}


def seconds_of(aoc, first, second):
    """The two times that `aoc compare` ranks by."""
    with scratch() as (root, env):
        write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
        write(root / INPUT, "1234\n")
        for name, source in {**HELPERS, "day01": first, "day01_other": second}.items():
            write(root / f"days/{name}.py", source)
        run([*aoc, "run", "1", "--impl", "other"], root, env)  # This leaves the cache file.
        document = json.loads(run([*aoc, "compare", "1", "--budget", "5", "--json"], root, env))
    rows = document["both_parts"] or [row for row in document["results"] if row["part"] == 1]
    seconds = {row["impl"]: row["seconds"] for row in rows}
    return seconds["default"], seconds["other"]


def main():
    commands, met = releases(__doc__), []
    for name, pair in PAIRS.items():
        for release, aoc in commands.items():
            first, second = seconds_of(aoc, *pair)
            ratio = max(first / second, second / first)
            if release == NOW:
                met.append(report(name, ratio, at_most=TOLERANCE))
            print(f"    {release}: {first * 1e3:.3f} ms and {second * 1e3:.3f} ms, {ratio:,.2f}")
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
