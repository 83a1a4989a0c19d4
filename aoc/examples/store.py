"""A day's examples file: reading it, and choosing from it."""

import re
import reprlib
from collections import Counter
from typing import Any

from aoc.basics.calendar import PARTS
from aoc.basics.errors import SetupError
from aoc.basics.text import any_number_of_digits
from aoc.basics.text_files import as_input, read_text, read_toml
from aoc.examples.by_hand import BY_HAND
from aoc.model.answer import NotAnAnswerError, to_answer
from aoc.model.job import Case, Origin, Size
from aoc.workspace.registry import Day

SKIPPED = r"part[12]|(?!part ?\d+$)[^:]+(:part[12])?"
TAKEN = re.compile(r"^# Filled from the page up to part ([12])\b[^\r\n]*", re.MULTILINE)
KEY_TYPES: dict[str, tuple[type, str]] = {
    "name": (str, "a string"),
    "input": (str, "a string"),
    "part1": (object, ""),
    "part2": (object, ""),
    "params": (dict, "a table, as in { size = 7 }"),
    "optional_params": (dict, "a table, as in { size = 7 }"),
    "skip": (list, 'a list, as in ["part2"], ["fast"] or ["fast:part2"]'),
    "guessed": (bool, "true or false"),
    # Releases up to 0.4.0 wrote these notes. They now come from the stored page.
    "maybe_part1": (list, "a list of answers"),
    "maybe_part2": (list, "a list of answers"),
    "maybe_params": (dict, "a table, as in { size = [7, 70] }"),
}


def read_examples(day: Day) -> list[Case]:
    if not day.examples_path.exists():
        return []
    return examples_in(read_toml(day.examples_path), day.shown(day.examples_path))


def last_part_taken(day: Day) -> int:
    """The last part whose examples have been added to the file from the page, or 0."""
    text = read_text(day.examples_path) if day.examples_path.exists() else ""
    return int(match[1]) if (match := TAKEN.search(text)) else 0


def examples_in(document: dict[str, Any], file: str) -> list[Case]:
    tables = document.get("example", [])
    stray = document.keys() - {"example", BY_HAND}
    if stray or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        cause = f"has `{min(stray)}` outside any example" if stray else "has no list of examples"
        raise SetupError(f"{file} {cause}.", "Start each example with a line `[[example]]`.")
    with any_number_of_digits():
        return _told_apart([_example(table, n, file) for n, table in enumerate(tables, 1)])


def _told_apart(examples: list[Case]) -> list[Case]:
    """Add a number to each label that is used twice, because results are matched to examples by
    label.

    The number goes outside the quotes, so no example's name can produce the same label.
    """
    uses = Counter(example.label for example in examples)
    return [
        example._replace(label=f"{example.label} ({number})")
        if uses[example.label] > 1
        else example
        for number, example in enumerate(examples, 1)
    ]


def _example(table: dict[str, Any], number: int, file: str) -> Case:
    place = f"{file}, example {number}"
    for key, value in table.items():
        if key not in KEY_TYPES:
            keys = ", ".join(known for known in KEY_TYPES if not known.startswith("maybe_"))
            raise SetupError(f"{place}: unknown key `{key}`.", f"Use {keys}.")
        kind, described = KEY_TYPES[key]
        if not isinstance(value, kind):
            raise SetupError(f"{place}: `{key}` is {reprlib.repr(value)}.", f"Make it {described}.")
    for entry in table.get("skip", ()):
        if not (isinstance(entry, str) and re.fullmatch(SKIPPED, entry)):
            cause = f"{place}: `skip` has {reprlib.repr(entry)}."
            raise SetupError(cause, f"Make it {KEY_TYPES['skip'][1]}.")
    if "input" not in table:
        raise SetupError(f"{place} has no input.", "Add `input = '''...'''`.")
    return Case(
        label=f'example "{table["name"]}"' if table.get("name") else f"example {number}",
        text=as_input(table["input"]),
        expected={
            part: _expected(table[f"part{part}"], f"{place}: part{part}")
            for part in PARTS
            if f"part{part}" in table
        },
        params=table.get("params", {}),
        optional_params=table.get("optional_params", {}),
        origin=Origin.EXAMPLE,
        skip=tuple(table.get("skip", ())),
        guessed=table.get("guessed", False),
        maybe_answers={
            part: [_expected(value, f"{place}: a value in {key}") for value in table[key]]
            for part in PARTS
            if (key := f"maybe_part{part}") in table
        },
        maybe_params={
            name: _size(pair, f"{place}: `{name}` in maybe_params")
            for name, pair in table.get("maybe_params", {}).items()
        },
    )


def _size(pair: object, place: str) -> Size:
    if isinstance(pair, list) and len(pair) == 2 and all(type(value) is int for value in pair):
        return Size(*pair)
    raise SetupError(f"{place} is not a pair of whole numbers.", "Correct it, or delete the line.")


def _expected(value: object, place: str) -> str:
    try:
        answer = to_answer(value)
    except NotAnAnswerError:
        answer = None
    if answer is None:
        raise SetupError(
            f"{place} is {reprlib.repr(value)}, which is no answer.",
            "Write a whole number or a string, or leave the line out.",
        )
    return answer.text


def is_an_example(day: Day, text: str) -> bool:
    try:
        return any(case.text.strip() == text.strip() for case in read_examples(day))
    except SetupError:  # A broken examples file is reported by the command that runs the examples.
        return False


def chosen_example(day: Day, examples: list[Case], wanted: str) -> Case:
    """The example that `--example` names, by its number from 1 or by its name."""
    if wanted.isascii() and wanted.isdigit() and 1 <= int(wanted) <= len(examples):
        return examples[int(wanted) - 1]
    for example in examples:
        if f'"{wanted}"' in example.label:
            return example
    names = (example.label.partition('"')[2].rpartition('"')[0] for example in examples)
    listed = ", ".join(f"{number} {name}".strip() for number, name in enumerate(names, 1))
    hint = f"It has: {listed}." if examples else how_to_add(day)
    raise SetupError(f"{day.puzzle} has no example `{wanted}`.", hint)


def how_to_add(day: Day) -> str:
    return f"Paste one with `aoc examples {day.puzzle} --add - --answer VALUE --part N`."
