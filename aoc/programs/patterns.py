"""Paths with placeholders, such as `{year}/day{day}/part{part}.py`."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from aoc.programs.part_names import SPELLING, part_spelled, spelled_like

STAR = "*"
PLACEHOLDER = re.compile(r"\{(\w*)(?::(0?[12]|a))?\}")
# `{day}` always takes two digits if it can, so `{day}{part}` does not read 21 as day 2, part 1.
FIELDS = {
    "year": r"20\d\d",
    "day": r"\d\d?+",
    "part": SPELLING,
}

Fields = dict[str, str]
"""The text that each placeholder matched. What the stars matched is under the key `*`."""


def number_of(field: str, text: str) -> int:
    return part_spelled(text) if field == "part" else int(text)


def matches(root: Path, pattern: str, only: Mapping[str, int]) -> Iterator[tuple[Path, Fields]]:
    """The files under `root` that match a pattern, each with what its placeholders matched.

    `only` narrows the search: with `{"year": 2022}`, the folders of other years are not entered.
    """
    for path, fields in _descend(str(root), pattern.split("/"), {}, only):
        yield Path(path), fields


def fields_in(pattern: str, relative_path: str) -> Fields | None:
    """What each placeholder matches in a path, or None if the path does not match the pattern."""
    steps, names = pattern.split("/"), relative_path.split("/")
    fields: Fields | None = {} if len(steps) == len(names) else None
    for step, name in zip(steps, names, strict=False):
        fields = None if fields is None else _extended(fields, step, name, {})
    return fields


def filled(template: str, values: Mapping[str, str]) -> str:
    """Fill in the placeholders.

    `{day:02}` gives 04, `{day:1}` gives 4, and `{part:a}` gives a or b.
    """

    def value(match: re.Match[str]) -> str:
        text = values.get(match[1])
        if text is None:
            return match[0]
        if match[2] == "a":
            return spelled_like("a", part_spelled(text)) if match[1] == "part" else text
        return f"{int(text):0{int(match[2])}}" if match[2] and text.isdigit() else text

    return PLACEHOLDER.sub(value, template)


def _descend(
    folder: str, steps: list[str], fields: Fields, only: Mapping[str, int]
) -> Iterator[tuple[str, Fields]]:
    step, rest = steps[0], steps[1:]
    if STAR in step or "{" in step:
        try:
            names = sorted(entry.name for entry in os.scandir(folder) if entry.name[0] != ".")
        except OSError:
            return
    else:
        names = [step]
    for name in names:
        if (found := _extended(fields, step, name, only)) is not None:
            path = os.path.join(folder, name)
            if rest:
                yield from _descend(path, rest, found, only)
            elif os.path.isfile(path):
                yield path, found


def _extended(fields: Fields, step: str, name: str, only: Mapping[str, int]) -> Fields | None:
    """Match a name against one step of a pattern, and add what it matched to the earlier fields.

    The result is None if the name does not match, or contradicts the earlier fields or `only`.
    """
    expression, order = _compiled(step)
    if not (match := expression.fullmatch(name)):
        return None
    fields = dict(fields)
    for field, text in zip(order, match.groups(), strict=True):
        if field == STAR:
            fields[STAR] = fields.get(STAR, "") + "/" + text
            continue
        number = number_of(field, text)
        if number != only.get(field, number) or number != number_of(field, fields.get(field, text)):
            return None
        fields[field] = text
    return fields


@cache
def _compiled(step: str) -> tuple[re.Pattern[str], list[str]]:
    """The regular expression for one step of a pattern, and the field of each of its groups."""
    pieces = [piece for piece in re.split(r"(\*+|\{\w+(?::\w+)?\})", step) if piece]
    expression, order = "", []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece.startswith(STAR):
            order.append(STAR)
            expression += "(.*?)"
        elif match := PLACEHOLDER.fullmatch(piece):
            order.append(match[1])
            # A star must not take a digit from a number: `*{day}` reads 14 as day 14, not as day 4.
            if before.startswith(STAR) and match[1] != "part":
                expression += r"(?<!\d)"
            expression += f"({FIELDS[match[1]]})"
            if after.startswith(STAR):
                expression += r"(?!\d)"
        else:
            expression += re.escape(piece)
    return re.compile(expression, re.ASCII), order
