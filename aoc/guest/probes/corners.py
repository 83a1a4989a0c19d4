"""Spotting corner cases of single operations, such as an index below zero.

Each function here is a *look*. It returns the corner case's name and the values that show it, or
None. The weight and the wording of each name are in `tools/why/corners.py`.
"""

from __future__ import annotations

import math
import operator
import re
import sys
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any, Callable, NamedTuple, Optional

Corner = tuple[Any, ...]
Found = Optional[Corner]

EXACT = 2**53
INFINITY = float("inf")
SEQUENCES = (list, str, tuple, bytes, bytearray, deque)
NUMBERS = (int, float)
TAKING_ALL = (set, frozenset, dict, sorted, min, max)
LONGEST_OVERLAP = 40
ROUNDING_ERROR = 1e-6


class Call(NamedTuple):
    function: Any
    owner: Any
    values: tuple[Any, ...]
    named: dict[str, Any]
    result: Any


class Rule(NamedTuple):
    look: Callable[[Call], Found | Iterator[Corner]]
    looks_first: bool = False
    """Whether to look before the call, because the call changes its owner."""


def of_order(_: object, left: Any, right: Any) -> Found:
    if type(left) is not str or not _are_numerals([left, right]):
        return None
    return ("text order", left, right) if (left < right) != (int(left) < int(right)) else None


def of_arithmetic(name: str, result: Any, left: Any, right: Any) -> Found:
    kind = type(result)
    if kind is int:
        if name == "floordiv" and left % right:
            return "floor" if result < 0 else "remainder", left, right, result
        return ("laps", left, right) if name == "mod" and abs(left // right) > 1 else None
    if kind is float:
        return _of_float(result, left, right)
    if kind.__module__ == "numpy":
        return _of_array(result, getattr(operator, name), (left, right), {})
    return None


def of_update(name: str, result: Any, left: Any, right: Any) -> Found:
    """Look at `+=` and the like. They may change `left`, so the result is computed separately."""
    if result is None and (type(left) in NUMBERS or type(left).__module__ == "numpy"):
        result = getattr(operator, name)(left, right)
    return of_arithmetic(name, result, left, right)


def of_reading(is_from_end: bool, result: Any, holder: Any, index: Any) -> Found:
    if type(holder) is str and result and not holder.isdigit():
        start, stop, step = (index if type(index) is slice else _one(index)).indices(len(holder))
        is_cut_after = result[-1].isdigit() and holder[stop : stop + 1].isdigit()
        is_cut_before = result[0].isdigit() and start > 0 and holder[start - 1].isdigit()
        if step == 1 and (is_cut_after or is_cut_before):
            return "cut number", result, holder
    return None if is_from_end else _of_index(holder, index)


def of_writing(_: object, holder: Any, index: Any) -> Found:
    return _of_index(holder, index)


def of_assigning(_: object, new: Any, old: Any) -> Found:
    """Spot a number that is replaced by a smaller one, alone or as the end of a range."""
    if type(new) in (tuple, list) and len(new) == len(old) == 2 and new[0] == old[0]:
        new, old = new[1], old[1]
    return ("lowered", old, new) if type(new) is type(old) is int and new < old else None


def of_storing(result: object, new: Any, holder: Any, index: Any) -> Found:
    return of_assigning(result, new, holder[index]) if type(holder) is list else None


def of_gathering(result: Any, items: Any) -> Found:
    if type(items) not in (list, tuple, str) or len(result) == len(items):
        return None
    keys = (pair[0] for pair in items) if isinstance(result, dict) else items
    return "dropped", next(key for key, count in Counter(keys).items() if count > 1)


def _one(index: int) -> slice:
    return slice(index, index + 1 or None)


def _of_index(holder: Any, index: Any) -> Found:
    if type(index) is slice:
        if type(index.start) is int and index.start < 0 and type(holder) in SEQUENCES:
            return "wrapped", index.start
    elif type(holder) in SEQUENCES or type(holder).__module__ == "numpy":
        least = min(index) if type(index) is tuple else index
        if type(least) is int and least < 0:
            return "wrapped", least
    return None


def _of_float(result: float, *operands: Any) -> Found:
    """Spot a float that passes 2**53. An operand that large is a sentinel, or is reported."""
    if EXACT <= abs(result) < INFINITY and not any(
        isinstance(value, float) and abs(value) >= EXACT for value in operands
    ):
        return "float", result
    return None


def _of_array(result: Any, act: Any, values: tuple[Any, ...], named: dict[str, Any]) -> Found:
    """numpy's integers overflow silently, so the operation is repeated in floats to compare."""
    numpy, kind = sys.modules["numpy"], result.dtype
    if kind == numpy.float64:
        top = float(numpy.abs(result).max())
        was_smaller = all(numpy.abs(value).max() < top for value in values)
        return ("float", top) if EXACT <= top < INFINITY and was_smaller else None
    if kind.kind not in "iu":
        return None
    first, *others = values
    rough = act(numpy.asarray(first, dtype=float), *others, **named)
    limits, low, high = numpy.iinfo(kind), float(numpy.min(rough)), float(numpy.max(rough))
    if low < limits.min or high > limits.max:
        return "overflow", kind.name, int(high if high > limits.max else low)
    return None


def _are_numerals(items: Any) -> bool:
    return all(type(item) is str and item.strip().removeprefix("-").isdecimal() for item in items)


def _of_gathering(call: Call) -> Found:
    return of_gathering(call.result, *call.values) if call.function in TAKING_ALL else None


def _of_adding(call: Call) -> Found:
    [item] = call.values
    return ("dropped", item) if type(call.owner) is set and item in call.owner else None


def _of_search(call: Call) -> Found:
    [item] = call.values
    if type(call.owner) in SEQUENCES and call.owner.count(item) > 1:
        return "ambiguous", item, call.owner.count(item)
    return None


def _of_ranking(call: Call) -> Found:
    items = call.owner if type(call.owner) is list else call.values
    items = items[0] if items is call.values and len(items) == 1 else items
    if isinstance(items, Iterator) or call.named.get("key"):
        return None
    if _are_numerals(items):
        ordered = sorted(items)
        for left, right in zip(ordered, ordered[1:]):
            if int(left) > int(right):
                return "text order", left, right
    return None


def _of_range(call: Call) -> Found:
    made = call.result
    return ("backwards", made) if (made.stop - made.start) * made.step < 0 else None


def _is_nearly_whole(value: float) -> bool:
    return 0 < abs(round(value) - value) < max(ROUNDING_ERROR, 4 * math.ulp(value))


def _of_int(call: Call) -> Found:
    [value] = call.values
    if not isinstance(value, float) or value == call.result:
        return None
    if _is_nearly_whole(value) and round(value) != call.result:
        return "nearly whole", float(value), call.result
    return None


def _of_casting(call: Call) -> Found:
    """Look at numpy's `astype`, which cuts off a fraction as `int` does."""
    before, after = call.owner, call.result
    if before.dtype.kind == "f" and after.dtype.kind in "iu":
        is_cut = before.round() != after
        for value, whole in zip(before[is_cut].flat[:100], after[is_cut].flat[:100]):
            if _is_nearly_whole(float(value)):
                return "nearly whole", float(value), int(whole)
    return None


def _of_wholeness(call: Call) -> Found:
    return ("not whole", float(call.owner)) if _is_nearly_whole(call.owner) else None


def _of_ceiling(call: Call) -> Found:
    [value] = call.values
    return ("whole", value) if type(value) is float and value.is_integer() else None


def _of_flooring(call: Call) -> Found:
    return _of_int(call) if _is_nearly_whole(*call.values) else _of_ceiling(call)


def _of_root(call: Call) -> Found:
    [value] = call.values
    return ("float", float(value)) if type(value) is int and value >= EXACT else None


def _of_total(call: Call) -> Found:
    if type(call.result) is float:
        items = call.values[0] if type(call.values[0]) in (list, tuple) else call.values
        return _of_float(call.result, *items)
    if type(call.result).__module__ != "numpy":
        return None
    if isinstance(call.owner, sys.modules["numpy"].ndarray):
        method = getattr(type(call.owner), call.function.__name__)
        return _of_array(call.result, method, (call.owner, *call.values), call.named)
    return _of_array(call.result, call.function, call.values, call.named)


def _of_matching(call: Call) -> Iterator[Corner]:
    pattern = call.owner if isinstance(call.owner, re.Pattern) else call.values[0]
    [text] = call.values[pattern is not call.owner :]
    pattern = re.compile(pattern)
    is_one = isinstance(call.result, re.Match) or call.result is None
    for match in filter(None, [call.result]) if is_one else pattern.finditer(text):
        for start, end in map(match.span, range(pattern.groups + 1)):
            if not text[start:end][-1:].isdigit():
                continue
            if text[start:end].isdigit() and re.search(
                r"(?<![\w-])-$", text[max(0, start - 2) : start]
            ):
                yield "unsigned", text[start:end], text[start - 1 : end]
            if text[end : end + 1].isdigit():
                yield "cut number", text[start:end], text[start : end + 1]
        start, end = (0, 0) if is_one else match.span()
        for inside in range(start + 1, min(end, start + LONGEST_OVERLAP)):
            if (other := pattern.match(text, inside)) and other.end() > end:
                yield "overlap", other[0], text[start : other.end()]


def _of_digits(call: Call) -> Found:
    is_negative = call.owner[0] == "-" and call.owner[1:].isdigit()
    return ("not digits", call.owner) if is_negative else None


def _of_defaulting(call: Call) -> Found:
    key = call.values[0]
    return ("dropped", key) if type(call.owner) is dict and key in call.owner else None


CALLS = {
    **dict.fromkeys(("set", "frozenset", "dict"), Rule(_of_gathering)),
    **dict.fromkeys(("index", "find"), Rule(_of_search)),
    **dict.fromkeys(("min", "max", "sorted", "sort"), Rule(_of_ranking)),
    **dict.fromkeys(("findall", "finditer", "search", "match"), Rule(_of_matching)),
    **dict.fromkeys(("isdigit", "isnumeric", "isdecimal"), Rule(_of_digits)),
    **dict.fromkeys(("float", "pow", "sum", "prod", "dot", "matmul"), Rule(_of_total)),
    **dict.fromkeys(("cumsum", "cumprod", "matrix_power"), Rule(_of_total)),
    "add": Rule(_of_adding, looks_first=True),
    "remove": Rule(_of_search, looks_first=True),
    "setdefault": Rule(_of_defaulting, looks_first=True),
    "range": Rule(_of_range),
    "int": Rule(_of_int),
    "astype": Rule(_of_casting),
    "is_integer": Rule(_of_wholeness),
    "floor": Rule(_of_flooring),
    "ceil": Rule(_of_ceiling),
    "sqrt": Rule(_of_root),
}
