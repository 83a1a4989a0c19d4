"""A returned value in plain terms, with its type, so that the runner can apply the answer rules."""

from __future__ import annotations

import operator
import reprlib
import sys
from typing import Any

# This is enough for any picture. Of a larger collection, the runner gets only a short description.
MOST_CELLS = 400_000
MOST_ITEMS = (MOST_CELLS // 2, 400)
DEEPEST = 2


def describe(value: Any, depth: int = 0) -> list[Any]:
    """The value as a list that the runner can unpickle: a tag for its type, then its content."""
    if value is None or isinstance(value, bool):
        return ["plain", value]
    if isinstance(value, str):
        return ["plain", str.__str__(value)]  # The runner could not unpickle a subclass.
    if isinstance(value, int):
        return ["plain", int.__index__(value)]
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.floating):
        return ["float", float(value), int(numpy.finfo(type(value)).nmant) + 1]
    if numpy and isinstance(value, numpy.generic):
        return describe(value.item(), depth)
    if numpy and isinstance(value, numpy.ndarray):
        if value.ndim == 0:
            return describe(value[()], depth)
        is_grid = value.ndim + depth == DEEPEST and value.size <= MOST_CELLS
        return describe(value.tolist(), depth) if is_grid or value.shape == (2,) else _other(value)
    if isinstance(value, float):
        return ["float", float(value), sys.float_info.mant_dig]
    if isinstance(value, complex):
        return ["complex", float(value.real), float(value.imag)]
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        return _collection(value, depth)
    if type(value).__module__.partition(".")[0] == "z3":
        return _from_z3(value)
    return _number(value) or _other(value)


def _collection(value: Any, depth: int) -> list[Any]:
    if depth >= DEEPEST or len(value) > MOST_ITEMS[depth]:
        return _other(value)
    if sum(len(item) for item in value if isinstance(item, (list, tuple, set, dict))) > MOST_CELLS:
        return _other(value)
    if isinstance(value, dict):
        return ["dict", [[describe(side, depth + 1) for side in pair] for pair in value.items()]]
    kind = "list" if isinstance(value, list) else "tuple" if isinstance(value, tuple) else "set"
    return [kind, [describe(item, depth + 1) for item in value]]


def _from_z3(value: Any) -> list[Any]:
    """Describe a z3 value.

    A bit vector with its top bit set could be either of two numbers, so it counts as neither.
    """
    kind = type(value).__name__
    if kind == "RatNumRef":
        return ["fraction", value.numerator_as_long(), value.denominator_as_long()]
    if kind == "IntNumRef" or (kind == "BitVecNumRef" and value.as_signed_long() >= 0):
        return ["plain", value.as_long()]
    return _other(value)


def _number(value: Any) -> list[Any] | None:
    decimal = sys.modules.get("decimal")
    if decimal and isinstance(value, decimal.Decimal):
        return ["decimal", str(value)]
    try:
        if hasattr(value, "denominator"):
            return ["fraction", int(value.numerator), int(value.denominator)]
        return ["plain", int(operator.index(value))]
    except Exception:
        return None


def _other(value: Any) -> list[Any]:
    return ["other", type(value).__name__, reprlib.repr(value)]
