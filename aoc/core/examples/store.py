"""A day's examples file: reading it, choosing from it, and advice on an example that fails."""

import re
import reprlib
from collections import Counter
from typing import Any

from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.reading import as_input, read_toml
from aoc.basics.text import any_number_of_digits
from aoc.core.answer import NotAnAnswerError, to_answer
from aoc.core.arguments import WrittenPart, as_written
from aoc.core.by_hand import BY_HAND
from aoc.core.catalog import Day
from aoc.core.job import Case, Origin, Size
from aoc.core.result import Result
from aoc.core.solution import Solution

SKIPPED = r"part[12]|(?!part ?\d+$)[^:]+(:part[12])?"
KEY_TYPES: dict[str, tuple[type, str]] = {
    "name": (str, "a string"),
    "input": (str, "a string"),
    "part1": (object, ""),
    "part2": (object, ""),
    "params": (dict, "a table, as in { size = 7 }"),
    "optional_params": (dict, "a table, as in { size = 7 }"),
    "skip": (list, 'a list, as in ["part2"], ["fast"] or ["fast:part2"]'),
    "guessed": (bool, "true or false"),
    "maybe_part1": (list, "a list of answers"),
    "maybe_part2": (list, "a list of answers"),
    "maybe_params": (dict, "a table, as in { size = [7, 70] }"),
}


def read_examples(day: Day) -> list[Case]:
    if not day.examples_path.exists():
        return []
    return examples_in(read_toml(day.examples_path), day.shown(day.examples_path))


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
            raise SetupError(f"{place}: unknown key `{key}`.", f"Use {', '.join(KEY_TYPES)}.")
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


def hints_for(result: Result, examples_file: str) -> list[str]:
    """Hints that a failing example may itself be wrong, or may need parameters."""
    case, answer = result.case, result.answer
    assert case
    hints = []
    if case.guessed and answer is not None and answer in case.maybe_answers.get(result.part, ()):
        hints.append(
            f"Your answer, {answer}, is another value that the page highlights. If the page gives "
            f"it for this example, correct {examples_file}."
        )
    if case.maybe_params and not case.params:
        hints.append(advice_on_sizes(case, result.puzzle, result.part, result.solution))
    if case.guessed and not hints:
        hints.append(
            f"This example is a guess, so it may be what is wrong. `aoc examples {result.puzzle}` "
            "shows it, with the page's other blocks and answers."
        )
    return hints


def advice_on_sizes(
    case: Case, puzzle: PuzzleId, part: int, solution: Solution | None = None
) -> str:
    """What to write when the page works an example with other sizes than the real input."""
    sizes = case.maybe_params.items()
    small = [f"{name}={size.in_example}" for name, size in sizes]
    real = ", ".join(f"{name}={size.in_real_input}" for name, size in sizes)
    fact = f"The page seems to use {', '.join(small)} for the example, and {real} for your input."
    if solution and solution.is_program:
        return f"{fact} A script takes no parameters, so choose by the size of its input."
    flags = "".join(f" --param {setting}" for setting in small)
    if number := re.fullmatch(r"example (\d+)", case.label):
        flags = f" --example {number[1]}{flags}"
    command = f"run `aoc examples {puzzle}{flags}`"
    written = (solution and as_written(solution)) or WrittenPart(f"part{part}", ["text"])
    if case.maybe_params.keys() <= set(written.arguments):
        return f"{fact} If so, {command}."
    return (
        f"{fact} If so, write `def {written.name}({written.arguments[0]}, {real})`, and {command}."
    )
