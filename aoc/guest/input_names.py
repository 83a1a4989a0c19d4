"""Which of the paths that a solution opens is meant to be its input."""

from __future__ import annotations

import os
import re

DATA_SUFFIXES = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".csv", ".text", ".aoc")
SAMPLE = re.compile(
    r"test|sampl|exampl|demo|small|mini|tiny|dummy|practi[cs]e|(?<![a-z])(ex|eg|toy)(?![a-z])", re.I
)
CREDENTIAL = r"session|cookie|token|secret|credential"
SOMETHING_ELSE = re.compile(
    rf"^\.|{CREDENTIAL}|config|answer|output|expect|result|readme"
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
    return _holds_data(path) and not _says_sample(path)


def is_named_like_sample(path: str) -> bool:
    has_its_suffix = bool(SAMPLE.search(os.path.splitext(path)[1]))  # 04.test
    return has_its_suffix or (_holds_data(path) and _says_sample(path))


def is_named_like_token(name: str) -> bool:
    return bool(re.search(CREDENTIAL, name, re.I))


def is_surely_a_file(path: str) -> bool:
    """With no suffix, it may as well be a folder that is about to be made."""
    folder, name = os.path.split(path)
    is_a_day = re.fullmatch(r"(day|input)?[_-]?\d\d?", name, re.I)
    is_among_inputs = is_a_day and INPUT_FOLDER.fullmatch(os.path.basename(folder))
    return "." in name or name in ("input", "in") or bool(is_among_inputs)


def _holds_data(path: str) -> bool:
    name = os.path.basename(path)
    suffix = os.path.splitext(name)[1].lower()
    return (suffix in DATA_SUFFIXES or suffix[1:].isdigit()) and not SOMETHING_ELSE.search(name)


def _says_sample(path: str) -> bool:
    folder, name = os.path.split(path)
    in_samples = re.fullmatch(
        r"(tests?|samples?|examples?)(\W?_?(inputs?|data))?", os.path.basename(folder), re.I
    )
    return bool(in_samples or SAMPLE.search(name))
