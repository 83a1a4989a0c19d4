"""What people call their inputs, their samples and their tokens."""

import os
import re
from enum import IntEnum

from aoc.basics.calendar import PuzzleId

SAMPLE = re.compile(
    r"(?<![a-z])(test(s|ing)?|samples?|examples?|demo)(?![a-z])", re.IGNORECASE | re.ASCII
)
# In a file's name, words run together or are cut short, and a word for a size means a sample.
SAMPLE_FILE = re.compile(
    r"test|sampl|exampl|demo|small|mini|tiny|dummy|practi[cs]e|(?<![a-z])(ex|eg|toy)(?![a-z])", re.I
)
TOKEN = re.compile(r"session|cookie|token|secret|credential", re.IGNORECASE)
NOT_DATA = re.compile(
    rf"^\.|{TOKEN.pattern}|config|answer|output|expect|result|readme"
    r"|requirements|licen[cs]e|(?<![a-z])(out|log|key|env|ans)(?![a-z])",
    re.IGNORECASE,
)
DATA_SUFFIXES = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".csv", ".text", ".aoc")
INPUT_WORDS = re.compile(
    r"(?:puzzles?|inputs?|inp?|data|days?|dec|[dqy]|real|actual|full|final|my|aoc|year|resources?"
    r"|res|assets|files|txt|text|dat)+"
)
INPUT = re.compile(r"input|puzzle|(?<![a-z])inp?(?![a-z])", re.IGNORECASE)
PIECE = re.compile(r"[^\W\d_]+|\d+")


class Likeness(IntEnum):
    """How much a path looks like that of a puzzle's input."""

    NONE = 0
    """A sample, a token, an output, or no data file at all."""
    DATA = 1
    """Such as `primes.txt` or `calories.txt`."""
    SOME = 2
    """The name has a word or a number too many, as `input2.txt` and `day01_twice.txt` have."""
    PLAIN = 3
    """Such as `data.txt`."""
    SURE = 4
    """Such as `input.txt` or `01.in`."""


def numbers_in_name(name: str, puzzle: PuzzleId) -> set[int] | None:
    """The numbers in a file's name, or None if it could not be the name of this puzzle's input.

    In such a name, each word is a usual word for an input, and each number is the day or the year.
    """
    pieces = PIECE.findall(name.lower())
    numbers = {int(piece) for piece in pieces if piece.isdecimal()}
    words = "".join(piece for piece in pieces if not piece.isdecimal())
    is_known = not words or INPUT_WORDS.fullmatch(words)
    return numbers if pieces and is_known and numbers <= {puzzle.day, puzzle.year} else None


def numbers_in_sample_name(name: str) -> list[int] | None:
    """The numbers in a file's name, if each word is a usual one for a sample, input or part."""
    pieces = PIECE.findall(re.sub(r"(?<=\d)[a-e]\b", "", name.lower()))
    words = "".join(piece for piece in pieces if not piece.isdecimal())
    rest = re.sub(r"tests?|samples?|examples?|demo|small|\bex|part|pt", "", words)
    is_known = not rest or INPUT_WORDS.fullmatch(rest)
    return [int(piece) for piece in pieces if piece.isdecimal()] if is_known else None


def likeness(path: str, puzzle: PuzzleId) -> Likeness:
    """How much a path, given from the solution's folder, looks like this puzzle's input."""
    *folders, name = _steps(path)
    if not _holds_data(name) or is_sample(path):
        return Likeness.NONE
    elsewhere = {
        int(n) for folder in folders for n in re.findall(r"\b\D*?(\d\d?|20\d\d)\b", folder)
    }
    if elsewhere - {puzzle.day, puzzle.year}:  # It is in another day's folder.
        return Likeness.DATA
    numbers = numbers_in_name(name, puzzle)
    if numbers is not None:
        return Likeness.SURE if puzzle.day in numbers or INPUT.search(name) else Likeness.PLAIN
    has_day = any(int(number) == puzzle.day for number in re.findall(r"[0-9]{1,9}", name))
    is_among_inputs = any(map(INPUT.search, folders[-1:]))
    return Likeness.SOME if has_day or is_among_inputs or INPUT.search(name) else Likeness.DATA


def is_sample(path: str) -> bool:
    *folders, name = _steps(path)
    if SAMPLE_FILE.search(os.path.splitext(name)[1]):  # The suffix may say so, as in 04.test.
        return True
    folder = re.sub(r"(?i)\W?_?(inputs?|data)$", "", folders[-1] if folders else "")
    return _holds_data(name) and bool(SAMPLE.fullmatch(folder) or SAMPLE_FILE.search(name))


def is_surely_a_file(path: str) -> bool:
    """Whether a path cannot be a folder that is about to be made, as `data` could be."""
    *folders, name = _steps(path)
    is_a_day = re.fullmatch(r"(day|input)?[_-]?\d\d?", name, re.IGNORECASE)
    is_among_inputs = any(INPUT_WORDS.fullmatch(folder.lower()) for folder in folders[-1:])
    return "." in name or name in ("input", "in") or bool(is_a_day and is_among_inputs)


def _steps(path: str) -> list[str]:
    """The folders and the name in a path, which may have slashes or backslashes."""
    return re.split(r"[/\\]", path)


def _holds_data(name: str) -> bool:
    suffix = os.path.splitext(name)[1].lower()
    return (suffix in DATA_SUFFIXES or suffix[1:].isdigit()) and not NOT_DATA.search(name)


def likeliest_input(paths: list[str], puzzle: PuzzleId, *, only_if_sure: bool) -> str | None:
    """Of the paths in a program's source, the one that is named most like this puzzle's input.

    A name that says nothing, such as `calories.txt`, is taken only if it is the one data file.
    """
    # On day 2, `input.txt` comes before `input2.txt`.
    ranked = sorted(paths, key=lambda path: (-likeness(path, puzzle), len(path)))
    data = [path for path in ranked if likeness(path, puzzle)]
    if not data:
        return None
    best = likeness(data[0], puzzle)
    if only_if_sure:
        return data[0] if best is Likeness.SURE else None
    return data[0] if best > Likeness.DATA or len(data) == 1 else None
