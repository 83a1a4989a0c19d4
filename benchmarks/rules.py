"""What each rule for reading output wins and loses.

python benchmarks/rules.py DETAILS

DETAILS is a folder that `repositories.py --details` wrote. The output in it is read again with each
rule left out in turn, and with none of the other evidence that a real run has. A win is an answer
that is right only with the rule, or certain only with it.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from aoc.core.answer import NotAnAnswerError, to_answer
from aoc.programs.reader.rules import BY_LABEL, BY_POSITION, Reading, read_answers


def parts_in(details):
    """Each part's result, what it printed, and the parts that printed the same."""
    for file in sorted(details.glob("*/results.json")):
        for result in json.loads(file.read_text())["results"]:
            stem = result["puzzle"].replace("/", "-")
            paths = {part: file.with_name(f"{stem}-part{part}.txt") for part in (1, 2)}
            texts = {part: path.read_text() for part, path in paths.items() if path.exists()}
            if text := texts.get(result["part"]):
                yield result, text, [part for part in texts if texts[part] == text]


def outcome(result, text, parts, without=()):
    reading = read_answers(text, parts, without=without).get(result["part"])
    if not isinstance(reading, Reading) or reading.is_assumed:
        return "nothing"
    try:
        is_right = to_answer(reading.value).text == result["accepted"]
    except NotAnAnswerError:
        return "nothing"
    return "other" if not is_right else "doubted" if reading.doubt else "right"


def main(details):
    names = [*BY_LABEL, *BY_POSITION]
    wins, losses = Counter(dict.fromkeys(names, 0)), Counter()
    for result, text, parts in parts_in(details):
        usual = outcome(result, text, parts)
        is_loss = usual == "other" and result["accepted"] in text
        for name in names if usual in ("right", "doubted") or is_loss else ():
            if outcome(result, text, parts, [name]) != usual:
                (losses if is_loss else wins)[name] += 1
    print(f"{'':48} {'wins':>6} {'losses':>6}")
    for name in wins:
        print(f"{name:48} {wins[name]:6} {losses[name]:6}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
