"""How well this checkout's reader picks the answers out of output that was saved earlier.

python benchmarks/reader.py DETAILS

DETAILS is a folder that `repositories.py --details` wrote. Nothing is run, so the reader has no
examples and no known answers to go by. Each part whose outcome differs from the saved one is shown.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from aoc.core.answer import to_answer
from aoc.programs.reader.answers import Printout


def parts_in(details):
    """Each part's result, what it printed, and the parts that printed the same."""
    for file in sorted(details.glob("*/results.json")):
        for result in json.loads(file.read_text())["results"]:
            stem = result["puzzle"].replace("/", "-")
            paths = {part: file.with_name(f"{stem}-part{part}.txt") for part in (1, 2)}
            texts = {part: path.read_text() for part, path in paths.items() if path.exists()}
            was_read = result["line"] or result["outcome"] == "unclear"
            if was_read and (text := texts.get(result["part"])):
                parts = [part for part in texts if texts[part] == text]
                yield file.parent.name, result, text, [1] if stem.endswith("25") else parts


def outcome(result, text, parts):
    printout = Printout(text)
    if printout.names_any_of(parts):
        readings = printout.by_label(parts)
    else:
        readings = printout.by_position(parts) if len(printout.values) >= len(parts) else {}
    if not (reading := readings.get(result["part"])):
        return "unclear"
    if to_answer(reading.value).text == result["accepted"]:
        return "right"
    return "misread" if result["accepted"] in text else "wrong"


def main(details):
    saved, now = Counter(), Counter()
    for repository, result, text, parts in parts_in(details):
        before, after = result["outcome"], outcome(result, text, parts)
        saved[before] += 1
        now[after] += 1
        if before != after:
            print(repository, result["puzzle"], result["part"], f"was {before}, is {after}")
    print(f"{'':8} {'saved':>6} {'now':>6}")
    for name in sorted(saved | now):
        print(f"{name:8} {saved[name]:6} {now[name]:6}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
