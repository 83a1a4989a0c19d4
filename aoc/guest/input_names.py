"""Which of the paths that a solution opens is meant to be its input."""

from __future__ import annotations

import os
import re

DATA_SUFFIXES = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".csv", ".text", ".aoc")
SAMPLE = re.compile(
    r"test|sampl|exampl|demo|small|mini|tiny|dummy|practi[cs]e|(?<![a-z])(ex|eg|toy)(?![a-z])", re.I
)
SOMETHING_ELSE = re.compile(
    r"^\.|session|cookie|token|secret|credential|config|answer|output|expect|result|readme"
    r"|requirements|licen[cs]e|(?<![a-z])(out|log|key|env|ans)(?![a-z])",
    re.I,
)
INPUT = re.compile(r"input|puzzle|data|real|actual|day|(?<![a-z])inp?(?![a-z])|^\D{0,4}\d", re.I)
INPUT_FOLDER = re.compile(r"(puzzle.?)?(inputs?|data|resources?)|in", re.I)


def is_named_like_input(path: str) -> bool:
    """By its name and its folder's. A sample, a cookie or an output file never is."""
    folder, name = os.path.split(path)
    return may_be_input(path) and bool(
        INPUT.search(name) or INPUT_FOLDER.fullmatch(os.path.basename(folder))
    )


def may_be_input(path: str) -> bool:
    folder, name = os.path.split(path)
    suffix = os.path.splitext(name)[1].lower()
    if suffix not in DATA_SUFFIXES and not suffix[1:].isdigit():
        return False
    in_samples = re.fullmatch(
        r"(tests?|samples?|examples?)(\W?_?(inputs?|data))?", os.path.basename(folder), re.I
    )
    return not (in_samples or SAMPLE.search(name) or SOMETHING_ELSE.search(name))
