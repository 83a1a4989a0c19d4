"""What counts as an answer, and its one spelling."""

import reprlib
import sys
from typing import NamedTuple

from aoc.values.letters import read_letters

EXACT_FLOATS_END = 2**53


class NotAnAnswerError(Exception):
    pass


class Answer(NamedTuple):
    text: str
    picture: str | None = None
    """What was returned, if it had several lines. `text` is its letters, if they can be read."""


def to_answer(value: object) -> Answer | None:
    """The answer that a solution's return value stands for; None means unsolved."""
    if value is None:
        return None
    value = _unwrap_numpy(value)
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, bool):
        raise NotAnAnswerError(f"{value} is a bool. Return a number or a string.")
    if isinstance(value, int):
        return Answer(str(int(value)))
    if isinstance(value, float):
        return _from_float(value)
    if hasattr(value, "denominator") or _is_decimal(value):
        return _from_exact_number(value)
    raise NotAnAnswerError(
        f"{reprlib.repr(value)} is of type {type(value).__name__}. Return one number or one string"
        + (", or join the rows of a picture with newlines." if isinstance(value, list) else ".")
    )


def _unwrap_numpy(value: object) -> object:
    numpy = sys.modules.get("numpy")
    if numpy is None or not isinstance(value, numpy.generic):
        return value
    if isinstance(value, numpy.floating):
        # A float32 stops being exact at 2**24, long before the Python float that it becomes.
        exact_bits = numpy.finfo(type(value)).nmant + 1
        if abs(float(value)) >= 2**exact_bits:
            raise _rounded(value, exact_bits)
        return float(value)
    return value.item()


def _from_text(text: str) -> Answer:
    rows = [row.rstrip() for row in text.splitlines()]
    picture = "\n".join(rows).strip("\n")
    if not picture:
        raise NotAnAnswerError("the string is blank. Return None while a part is unsolved.")
    if "\n" not in picture:
        return Answer(picture.strip())
    return Answer(read_letters(picture) or picture, picture)


def _from_float(value: float) -> Answer:
    if not value.is_integer():
        raise NotAnAnswerError(f"{value} is not a whole number. Use // or round().")
    if abs(value) >= EXACT_FLOATS_END:
        raise _rounded(value, 53)
    return Answer(str(int(value)))


def _rounded(value: object, exact_bits: int) -> NotAnAnswerError:
    return NotAnAnswerError(
        f"{value} is a float of 2**{exact_bits} or more, so its last digits may be lost. "
        "Compute with integers."
    )


def _is_decimal(value: object) -> bool:
    decimal = sys.modules.get("decimal")
    return decimal is not None and isinstance(value, decimal.Decimal)


def _from_exact_number(value: object) -> Answer:
    try:
        whole = int(value)  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError):
        whole = None
    if whole is None or whole != value:
        raise NotAnAnswerError(f"{value} is not a whole number.")
    return Answer(str(whole))
