"""Turning the value that a solution returns into the text of an answer.

Few answers are pictures, so `letters` is imported only for a value that could be one.
"""

import reprlib
import sys
from typing import Any, NamedTuple

from aoc.basics.text import any_number_of_digits
from aoc.guest.protocol import Described

CONTAINERS = {"list": list, "tuple": tuple, "set": frozenset}
UNSOLVED = "None"
"""What an unwritten part prints. It is no answer, but it holds that part's place in the output."""
LONGEST_QUOTED = 40
FROM_A_MODEL = "Ask z3 for its value: `return solver.model().eval(answer)`."
REMEDIES = {
    "ArithRef": FROM_A_MODEL,
    "BitVecRef": FROM_A_MODEL,
    "BitVecNumRef": "Write `return answer.as_signed_long()`, or `as_long()` if it has no sign.",
    "bytes": "Write `return answer.decode()`.",
    "ndarray": "For its total, write `return answer.sum()`; for its one item, `answer.item()`.",
    **dict.fromkeys(("generator", "map"), "For its total, write `return sum(answer)`."),
}


class NotAnAnswerError(Exception):
    def __init__(self, why: str, picture: str | None = None) -> None:
        super().__init__(why)
        self.picture = picture
        """The value as a drawing, if it looks like a picture but does not read as letters."""


class Answer(NamedTuple):
    text: str
    picture: str | None = None
    """The drawing, if the solution returned a picture.

    `text` then holds the picture's letters, or the drawing itself if no letters could be read.
    """


class Opaque:
    """A value that could not be sent from the solution's process.

    Only its type and its repr are known.
    """

    def __init__(self, kind: str, text: str) -> None:
        self.kind, self.text = kind, text

    def __repr__(self) -> str:
        return self.text


def to_answer(value: object) -> Answer | None:
    """The answer that a solution's return value stands for.

    None means that the part is unsolved.
    """
    if value is None:
        return None
    with any_number_of_digits():
        return _from_value(value)


def _from_value(value: object) -> Answer:
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, bool):
        raise NotAnAnswerError(f"{value} is a bool. Return a number or a string.")
    if isinstance(value, int):
        return Answer(str(value))
    if isinstance(value, float):
        return _from_float(value)
    if hasattr(value, "denominator") or _is_decimal(value):
        return _from_exact_number(value)
    return _from_collection(value)


def _from_collection(value: object) -> Answer:
    from aoc.model.letters import drawings_of, read_letters, why_unreadable

    drawings = drawings_of(value)
    for drawing in drawings:
        if letters := read_letters(drawing):
            return Answer(letters, drawing)
    if isinstance(value, Opaque):
        raise NotAnAnswerError(f"{value.text} is of type {value.kind}. {_advice_for(value)}")
    kind = type(value).__name__
    if drawings:
        raise NotAnAnswerError(
            f"this {kind} does not read as letters: {why_unreadable(drawings[0])}. "
            "If you can read it, return the letters as a string.",
            drawings[0],
        )
    raise NotAnAnswerError(f"{reprlib.repr(value)} is of type {kind}. {_advice_for(value)}")


def _advice_for(value: object) -> str:
    if isinstance(value, Opaque) and value.kind in REMEDIES:
        return REMEDIES[value.kind]
    if isinstance(value, complex) and value.real.is_integer() and value.imag.is_integer():
        code = 'f"{answer.real:.0f},{answer.imag:.0f}"'
        return f'For "{value.real:.0f},{value.imag:.0f}", write `return {code}`.'
    if isinstance(value, list | tuple | set) and {type(item) for item in value} in ({int}, {str}):
        if len(value) == 1:
            return "For its one item, write `return next(iter(answer))`."
        items, name = (sorted(value), "sorted(answer)") if type(value) is set else (value, "answer")
        joined = ",".join(map(str, items))
        joined = joined if len(joined) <= LONGEST_QUOTED else joined[:LONGEST_QUOTED] + "..."
        return f'For "{joined}", write `return ",".join(map(str, {name}))`.'
    return "Return one number, one string, or a picture of letters."


def _from_text(text: str) -> Answer:
    rows = [row.rstrip() for row in text.splitlines()]
    picture = "\n".join(rows).strip("\n")
    if not picture:
        raise NotAnAnswerError("the string is blank. Return None while a part is unsolved.")
    if "\n" not in picture:
        return Answer(picture.strip())
    from aoc.model.letters import read_letters

    return Answer(read_letters(picture) or picture, picture)


def _from_float(value: float) -> Answer:
    if not value.is_integer():
        raise NotAnAnswerError(f"{value} is not a whole number. Use // or round().")
    return Answer(str(int(check_exact(value, sys.float_info.mant_dig))))


def check_exact(value: float, exact_bits: int) -> float:
    """Refuse a float that is too large to hold every digit.

    The caller gives the precision, because a numpy float32 is exact only up to 2**24, even after it
    has become a Python float.
    """
    if value.is_integer() and abs(value) >= 2**exact_bits:
        raise NotAnAnswerError(
            f"{value} is a float of 2**{exact_bits} or more, so its last digits may be lost. "
            "Compute with integers."
        )
    return value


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


def answer_from(described: Described) -> Answer | None:
    """The answer for a value that the guest has described. None means unsolved."""
    value = _rebuilt(described)
    return to_answer(set(value) if isinstance(value, frozenset) else value)


def _rebuilt(described: Described) -> Any:
    """A value like the one that was described, made of built-in types."""
    match described:
        case ["plain", value]:
            return value
        case ["float", value, exact_bits]:
            return check_exact(value, exact_bits)
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["dict", pairs]:
            return {_rebuilt(key): _rebuilt(value) for key, value in pairs}
        case ["decimal", text]:
            from decimal import Decimal

            return Decimal(text)
        case ["fraction", numerator, denominator]:
            from fractions import Fraction

            return Fraction(numerator, denominator)
        case ["other", kind, text]:
            return Opaque(kind, text)
    return CONTAINERS[described[0]](map(_rebuilt, described[1]))
