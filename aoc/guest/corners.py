"""The corners of an operation: a tie, an index below zero, a key that is there already.

Each look gives the corner's name and the values that show it, or nothing. What a corner is worth,
and its wording, are the runner's side: `tools/why/corners.py`.
"""

from __future__ import annotations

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


class Call(NamedTuple):
    function: Any
    owner: Any
    values: tuple[Any, ...]
    named: dict[str, Any]
    result: Any


class Rule(NamedTuple):
    look: Callable[[Call], Found | Iterator[Corner]]
    looks_first: bool = False


def of_order(_: object, left: Any, right: Any) -> Found:
    if type(left) is str:
        is_odd = _are_numerals([left, right]) and (left < right) != (int(left) < int(right))
        return ("text order", left, right) if is_odd else None
    return ("tie", left) if type(left) in NUMBERS and left == right else None


def of_identity(_: object, left: Any, right: Any) -> Found:
    is_twin = type(left) in (int, str, tuple) and left is not right and left == right
    return ("twin", left) if is_twin else None


def of_arithmetic(name: str, result: Any, left: Any, right: Any) -> Found:
    kind = type(result)
    if kind is int:
        if name == "floordiv" and left % right:
            return "floor" if result < 0 else "remainder", left, right, result
        return ("wraps", left, right, result) if name == "mod" and result != left else None
    if kind is float:
        return _of_float(result, left, right)
    if kind.__module__ == "numpy":
        return _of_array(result, getattr(operator, name), (left, right), {})
    return None


def of_update(name: str, result: Any, left: Any, right: Any) -> Found:
    """Of `+=` and the like, which may change `left`, so the result is worked out apart."""
    if result is None and (type(left) in NUMBERS or type(left).__module__ == "numpy"):
        result = getattr(operator, name)(left, right)
    return of_arithmetic(name, result, left, right)


def of_reading(is_from_end: bool, result: Any, holder: Any, index: Any) -> Found:
    if type(holder) is str and result and not holder.isdigit():
        start, stop, step = (index if type(index) is slice else _one(index)).indices(len(holder))
        is_cut = step == 1 and (
            (result[-1].isdigit() and holder[stop : stop + 1].isdigit())
            or (result[0].isdigit() and start > 0 and holder[start - 1].isdigit())
        )
        if is_cut:
            return "cut number", result, holder
    return None if is_from_end else _of_index(holder, index)


def of_writing(is_from_end: bool, is_store: bool, _: object, holder: Any, key: Any) -> Found:
    if isinstance(holder, dict):
        return ("overwritten", key, holder[key]) if is_store and key in holder else None
    return None if is_from_end else _of_index(holder, key)


def of_gathering(result: Any, items: Any) -> Found:
    if type(items) not in (list, tuple, str) or len(result) == len(items):
        return None
    keys = (pair[0] for pair in items) if isinstance(result, dict) else items
    return "dropped", next(key for key, count in Counter(keys).items() if count > 1)


def looped_over(tell: Callable[[Corner], None], may_leave: bool, items: Any) -> Any:
    if type(items) is list:
        return _unless_it_shrinks(tell, items)
    return _until_it_ends(tell, items) if may_leave and type(items) is range else items


def _unless_it_shrinks(tell: Callable[[Corner], None], items: list[Any]) -> Iterator[Any]:
    for place, item in enumerate(items):
        size = len(items)
        yield item
        if len(items) < size and place < len(items) and items[place] is not item:
            tell(("skipped", items[place]))


def _until_it_ends(tell: Callable[[Corner], None], turns: range) -> Iterator[int]:
    yield from turns
    tell(("ran out", len(turns)))


def _one(index: int) -> slice:
    return slice(index, index + 1 or None)


def _of_index(holder: Any, index: Any) -> Found:
    if type(index) is slice:
        if type(index.start) is int and index.start < 0 and type(holder) in SEQUENCES:
            return "wrapped", index.start
        if type(index.stop) is int and type(holder) in SEQUENCES and index.stop > len(holder):
            return "clipped", index.stop, len(holder)
    elif type(holder) in SEQUENCES or type(holder).__module__ == "numpy":
        least = min(index) if type(index) is tuple else index
        if type(least) is int and least < 0:
            return "wrapped", least
    return None


def _of_float(result: float, *operands: Any) -> Found:
    """A float that was already that large is a stand-in for infinity, or has been reported."""
    if EXACT <= abs(result) < INFINITY and not any(
        isinstance(at, float) and abs(at) >= EXACT for at in operands
    ):
        return "float", result
    return None


def _of_array(result: Any, act: Any, values: tuple[Any, ...], named: dict[str, Any]) -> Found:
    """numpy wraps an array's integers without a word, so the same is worked out in floats."""
    numpy, kind = sys.modules["numpy"], result.dtype
    if kind.kind == "f":
        top = float(numpy.abs(result).max())
        was_finite = all(numpy.abs(at).max() < top for at in values)
        is_past = 2 ** (numpy.finfo(kind).nmant + 1) <= top < INFINITY and was_finite
        return ("float" if kind.itemsize == 8 else "short float", top) if is_past else None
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
    return ("not found", item) if call.result == -1 and type(call.owner) is str else None


def _of_ranking(call: Call) -> Found:
    items = call.owner if type(call.owner) is list else call.values
    items = items[0] if items is call.values and len(items) == 1 else items
    if isinstance(items, Iterator):
        return None
    if key := call.named.get("key"):
        if call.function not in (min, max):
            ordered = items if call.result is None else call.result
            pairs = zip(ordered, ordered[1:])
            return next((("level", a, b) for a, b in pairs if a != b and key(a) == key(b)), None)
        best = key(call.result)
        rival = next((at for at in items if at != call.result and key(at) == best), None)
        return None if rival is None else ("rivals", call.result, rival)
    if _are_numerals(items):
        ordered = sorted(items)
        for left, right in zip(ordered, ordered[1:]):
            if int(left) > int(right):
                return "text order", left, right
    return None


def _of_commonest(call: Call) -> Found:
    (first, most), (second, next_most) = Counter.most_common(call.owner, 2)
    return ("rivals", first, second) if most == next_most else None


def _of_zip(call: Call) -> Found:
    sizes = [len(at) for at in call.values]
    return ("uneven", min(sizes), max(sizes)) if min(sizes) < max(sizes) else None


def _of_range(call: Call) -> Found:
    made = call.result
    return ("backwards", made) if (made.stop - made.start) * made.step < 0 else None


def _of_int(call: Call) -> Found:
    [value] = call.values
    if type(value) is not float or value == call.result:
        return None
    if 0 < abs(round(value) - value) < 1e-6 and round(value) != call.result:
        return "nearly whole", value, call.result
    return "truncated" if value < 0 else "fraction", value, call.result


def _of_rounding(call: Call) -> Found:
    [value] = call.values
    return ("half", value, call.result) if value % 1 == 0.5 else None


def _of_edge(call: Call) -> Found:
    [value] = call.values
    return ("whole", value) if type(value) is float and value.is_integer() else None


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
            if not text[start:end].isdigit():
                continue
            if re.search(r"(?<![\w-])-$", text[max(0, start - 2) : start]):
                yield "unsigned", text[start:end], text[start - 1 : end]
            if text[end : end + 1].isdigit():
                yield "cut number", text[start:end], text[start : end + 1]
        start, end = (0, 0) if is_one else match.span()
        for inside in range(start + 1, min(end, start + LONGEST_OVERLAP)):
            if (other := pattern.match(text, inside)) and other.end() > end:
                yield "overlap", other[0], text[start : other.end()]


def _of_replacing(call: Call) -> Found:
    old = call.values[0]
    if len(call.values) == 2 and len(old) > 1 and call.owner.count(old) > 1:
        return "replaced twice", old, call.owner.count(old)
    return None


def _of_digits(call: Call) -> Found:
    is_negative = call.owner[0] == "-" and call.owner[1:].isdigit()
    return ("not digits", call.owner) if is_negative else None


def _of_splitting(call: Call) -> Found:
    return ("empty piece", call.owner) if call.values == (" ",) and "" in call.result else None


def _of_getting(call: Call) -> Found:
    key = call.values[0]
    return (
        ("missing", key, call.result)
        if type(call.owner) is dict and key not in call.owner
        else None
    )


def _of_defaulting(call: Call) -> Found:
    key = call.values[0]
    return ("dropped", key) if type(call.owner) is dict and key in call.owner else None


def _of_inserting(call: Call) -> Found:
    return _of_index(call.owner, slice(call.values[0], call.values[0]))


def _of_stripping(call: Call) -> Found:
    text = call.owner
    if not call.values and text[0] == " " and "\n" in text.strip():
        return "unindented", text.partition("\n")[0]
    return None


CALLS = {
    **dict.fromkeys(("set", "frozenset", "dict"), Rule(_of_gathering)),
    **dict.fromkeys(("index", "find"), Rule(_of_search)),
    **dict.fromkeys(("min", "max", "sorted", "sort"), Rule(_of_ranking)),
    **dict.fromkeys(("floor", "ceil"), Rule(_of_edge)),
    **dict.fromkeys(("findall", "finditer", "search", "match"), Rule(_of_matching)),
    **dict.fromkeys(("isdigit", "isnumeric", "isdecimal"), Rule(_of_digits)),
    **dict.fromkeys(("float", "pow", "sum", "prod", "dot", "matmul"), Rule(_of_total)),
    **dict.fromkeys(("cumsum", "cumprod", "matrix_power"), Rule(_of_total)),
    "add": Rule(_of_adding, looks_first=True),
    "remove": Rule(_of_search, looks_first=True),
    "setdefault": Rule(_of_defaulting, looks_first=True),
    "insert": Rule(_of_inserting, looks_first=True),
    "get": Rule(_of_getting),
    "split": Rule(_of_splitting),
    "most_common": Rule(_of_commonest),
    "zip": Rule(_of_zip),
    "range": Rule(_of_range),
    "int": Rule(_of_int),
    "round": Rule(_of_rounding),
    "sqrt": Rule(_of_root),
    "replace": Rule(_of_replacing),
    "strip": Rule(_of_stripping),
}
