"""What people call their inputs, their samples and their tokens."""

import os
import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId

SAMPLE = re.compile(
    r"(?<![a-z])(test(s|ing)?|samples?|examples?|demo)(?![a-z])", re.IGNORECASE | re.ASCII
)
# A file's name has no room for a space or a whole word, and a size there means a sample.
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
FILE_NAME = re.compile(r"[\w./\\-]*[./]\w+")
PIECE = re.compile(r"[^\W\d_]+|\d+")


class Likeness(IntEnum):
    """How much a path looks like that of a puzzle's input."""

    NONE = 0
    """A sample, a token, an output, or no data file at all."""
    DATA = 1
    """As `primes.txt` or `calories.txt`."""
    SOME = 2
    """It has a word or a number too many, as `input2.txt` and `day01_twice.txt` have."""
    PLAIN = 3
    """As `data.txt`."""
    SURE = 4
    """As `input.txt` or `01.in`."""


def numbers_in_name(name: str, puzzle: PuzzleId) -> set[int] | None:
    """None unless every word and number in it is accounted for by the puzzle's input."""
    pieces = PIECE.findall(name.lower())
    numbers = {int(piece) for piece in pieces if piece.isdecimal()}
    words = "".join(piece for piece in pieces if not piece.isdecimal())
    is_known = not words or INPUT_WORDS.fullmatch(words)
    return numbers if pieces and is_known and numbers <= {puzzle.day, puzzle.year} else None


def numbers_in_sample_name(name: str) -> list[int] | None:
    """None unless each word in it is one for a sample, for an input or for a part."""
    pieces = PIECE.findall(re.sub(r"(?<=\d)[a-e]\b", "", name.lower()))
    words = "".join(piece for piece in pieces if not piece.isdecimal())
    rest = re.sub(r"tests?|samples?|examples?|demo|small|\bex|part|pt", "", words)
    is_known = not rest or INPUT_WORDS.fullmatch(rest)
    return [int(piece) for piece in pieces if piece.isdecimal()] if is_known else None


def likeness(path: str, puzzle: PuzzleId) -> Likeness:
    """`path` is from the solution's folder."""
    *folders, name = _steps(path)
    if not _holds_data(name) or is_sample(path):
        return Likeness.NONE
    elsewhere = {
        int(n) for folder in folders for n in re.findall(r"\b\D*?(\d\d?|20\d\d)\b", folder)
    }
    if elsewhere - {puzzle.day, puzzle.year}:  # Another day's.
        return Likeness.DATA
    numbers = numbers_in_name(name, puzzle)
    if numbers is not None:
        return Likeness.SURE if puzzle.day in numbers or INPUT.search(name) else Likeness.PLAIN
    has_day = any(int(number) == puzzle.day for number in re.findall(r"[0-9]{1,9}", name))
    is_among_inputs = any(map(INPUT.search, folders[-1:]))
    return Likeness.SOME if has_day or is_among_inputs or INPUT.search(name) else Likeness.DATA


def is_sample(path: str) -> bool:
    *folders, name = _steps(path)
    if SAMPLE_FILE.search(os.path.splitext(name)[1]):  # 04.test
        return True
    folder = re.sub(r"(?i)\W?_?(inputs?|data)$", "", folders[-1] if folders else "")
    return _holds_data(name) and bool(SAMPLE.fullmatch(folder) or SAMPLE_FILE.search(name))


class Pasted(NamedTuple):
    """A text in a program's source."""

    name: str
    """Of the variable that holds it."""
    text: str
    replaces: bool = False
    """That variable held something else, perhaps the input."""
    is_a_list: bool = False


def likeliest_sample(texts: Iterable[Pasted]) -> str | None:
    def signs(pasted: Pasted) -> tuple[bool, bool, bool]:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", pasted.name)
        return (
            bool(SAMPLE.search(words) or re.fullmatch(r"(?i)(ex|eg)\d?", words)),
            pasted.replaces and len({*pasted.text.replace(",", " ").split()}) > 2,
            "\n" in pasted.text.strip() and not pasted.is_a_list,
        )

    data = (at for at in texts if at.text.strip() and not FILE_NAME.fullmatch(at.text))
    best = max(data, key=signs, default=None)
    return best.text if best and any(signs(best)) else None


def is_surely_a_file(path: str) -> bool:
    """With no suffix, it may as well be a folder that is about to be made."""
    *folders, name = _steps(path)
    is_a_day = re.fullmatch(r"(day|input)?[_-]?\d\d?", name, re.IGNORECASE)
    is_among_inputs = any(INPUT_WORDS.fullmatch(folder.lower()) for folder in folders[-1:])
    return "." in name or name in ("input", "in") or bool(is_a_day and is_among_inputs)


def _steps(path: str) -> list[str]:
    """Even if its author wrote it on Windows."""
    return re.split(r"[/\\]", path)


def _holds_data(name: str) -> bool:
    suffix = os.path.splitext(name)[1].lower()
    return (suffix in DATA_SUFFIXES or suffix[1:].isdigit()) and not NOT_DATA.search(name)
