"""Rebuilding a value that the guest has described, as far as the answer rules need it."""

from typing import Any

from aoc.values.answer import Answer, Opaque, check_exact, to_answer

CONTAINERS = {"list": list, "tuple": tuple, "set": frozenset}


def answer_from(described: list[Any]) -> Answer | None:
    value = _rebuilt(described)
    return to_answer(set(value) if isinstance(value, frozenset) else value)


def _rebuilt(described: list[Any]) -> Any:
    match described:
        case ["plain", value]:
            return value
        case ["int", digits]:
            return int(digits, 16)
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

            return Fraction(int(numerator, 16), int(denominator, 16))
        case ["other", kind, text]:
            return Opaque(kind, text)
    return CONTAINERS[described[0]](map(_rebuilt, described[1]))
