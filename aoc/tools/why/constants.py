"""The `constant` check: a number in the code that fits the example, but not the real input."""

import ast
import math
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from aoc.tools.why.evidence import Evidence, Finding, SourceFile
from aoc.tools.why.texts import Text

SMALLEST = 3
SMALLEST_RARE = 7
"""Smaller numbers match by chance, so they count only as a bound or under a name for a size."""
SMALLEST_COPIED = 13
MOST_GROWTH = 3
"""Nobody writes down a count that is ten in the example and a thousand in the input."""
SIZE_NAME = re.compile(r"size|width|height|len|rows|cols|steps|bits|\b[nwh]\b", re.IGNORECASE)
FROM_THE_PAGE, A_SIZE, COPIED = 0.9, 0.7, 0.55

GRID_SIZES: dict[str, Callable[[Text], int | None]] = {
    "width": lambda text: text.width,
    "height": lambda text: len(text.grid) or None,
}
COUNTS: dict[str, Callable[[Text], int | None]] = {
    "number of lines": lambda text: len(text.lines),
    "number of lines with numbers": lambda text: sum(map(bool, text.rows)),
}


class Use(Enum):
    """What the code does with a number."""

    SIZE = auto()
    """It bounds a loop, a slice or a comparison, or is named as a size."""
    INCIDENTAL = auto()
    """It picks a place, as in `line[15:17]`, or is a base, a date or an item of a table."""
    MODULUS = auto()
    OTHER = auto()


class Reason(NamedTuple):
    """A reason to suspect a number in the code."""

    weight: float
    rule: str
    message: str


def look(evidence: Evidence) -> Iterator[Finding]:
    real, examples = Text(evidence.case.text), [Text(case.text) for case in evidence.examples]
    numbers = [
        (source, node, int(node.value))
        for source in evidence.sources
        for node in source.literals()
        if isinstance(node.value, int | float) and SMALLEST <= node.value < math.inf
        if node.value == int(node.value)
    ]
    in_code = {value for _, _, value in numbers}
    told = set()
    for source, node, value in numbers:
        use = _use_of(source, node, value)
        reasons: list[Reason] = []
        if use is Use.SIZE:
            reasons += _sizes_of_the_example(value, real, examples, in_code - {value})
        if use in (Use.SIZE, Use.OTHER):
            reasons += _copied_from_the_example(value, real, examples)
        if use is Use.SIZE or (use is not Use.INCIDENTAL and value >= SMALLEST_RARE):
            reasons += _from_the_page(evidence, value, in_code)
        if reasons and value not in told:
            told.add(value)
            weight, rule, message = max(reasons)
            yield Finding(rule, weight, message, (source.place(node.lineno),))


def _from_the_page(evidence: Evidence, value: int, in_code: set[int]) -> Iterator[Reason]:
    for case in evidence.examples:
        for name, size in case.maybe_params.items():
            if value == size.in_example and size.in_real_input not in in_code:
                message = (
                    f"{value} is the page's `{name}` for the example. "
                    f"For the input it seems to be {size.in_real_input:,}."
                )
                yield Reason(FROM_THE_PAGE + 0.01, "parameter", message)
        for name, given in case.all_params.items():
            if given == value:
                message = f"{value} is the example's own `{name}`. Does your input need another?"
                yield Reason(FROM_THE_PAGE, "parameter", message)


def _sizes_of_the_example(
    value: int, real: Text, examples: list[Text], others: set[int]
) -> Iterator[Reason]:
    """`others` are the code's other numbers. If the input's size is among them, all is well."""
    if value in (real.width, len(real.grid)):  # It may as well be the input's own size.
        return
    for name, measure in (GRID_SIZES | COUNTS).items():
        theirs, ours = {measure(example) for example in examples}, measure(real)
        if value not in theirs or not ours or ours in theirs | others:
            continue
        if name in GRID_SIZES or ours <= MOST_GROWTH * value:
            message = f"{value} is the example's {name}. The input's is {ours:,}."
            yield Reason(A_SIZE, "size", message)


def _copied_from_the_example(value: int, real: Text, examples: list[Text]) -> Iterator[Reason]:
    is_copied = any(value in example.numbers for example in examples)
    if is_copied and value >= SMALLEST_COPIED and value % 10 and value not in real.numbers:
        yield Reason(COPIED, "copied", f"{value} is in the example, and nowhere in the input.")


def _use_of(source: SourceFile, node: ast.AST, value: int) -> Use:
    parent = source.parents[node]
    if isinstance(parent, ast.Tuple):
        parent = source.parents[parent]
    match parent:
        case ast.Call(ast.Name("range"), [last] | [_, last]) if last is node:
            return Use.SIZE
        case ast.Slice(lower=None, upper=upper) if upper is node:
            return Use.SIZE
        case ast.arguments():
            return Use.SIZE
        case ast.Assign([target]) if SIZE_NAME.search(ast.unparse(target)):
            return Use.SIZE
        case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_]):
            return Use.SIZE if value >= SMALLEST_RARE else Use.OTHER
        case ast.BinOp(op=ast.Mod()) | ast.AugAssign(op=ast.Mod()) | ast.Call(ast.Name("divmod")):
            return Use.MODULUS
        case ast.Slice() | ast.Subscript() | ast.Dict() | ast.List() | ast.Set() | ast.Tuple():
            return Use.INCIDENTAL
        case ast.Call(ast.Name("int" | "round" | "print")) | ast.keyword("day" | "year"):
            return Use.INCIDENTAL
    return Use.OTHER
