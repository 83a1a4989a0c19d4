"""The `constant` check: a number in the code that fits the example, but not the real input."""

import ast
import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aoc.tools.why.evidence import Evidence, Finding, SourceFile
from aoc.tools.why.texts import Text

SMALLEST = 3
SMALLEST_RARE = 7
"""Smaller numbers match a size by chance, so they count only as the bound of a loop or a slice."""
SMALLEST_COPIED, MOST_GROWTH = 13, 30
SIZE_NAME = re.compile(r"size|width|height|len|rows|cols|steps|bits|^[nwh]$", re.IGNORECASE)
FROM_THE_PAGE, A_SIZE, COPIED = 0.9, 0.7, 0.55

MEASURES: dict[str, Callable[[Text], int | None]] = {
    "width": lambda text: text.width,
    "height": lambda text: len(text.grid) or None,
    "number of lines": lambda text: len(text.lines),
    "number of lines with numbers": lambda text: sum(map(bool, text.rows)),
    "number of paragraphs": lambda text: len(text.paragraphs),
    "count of numbers on a line": lambda text: text.numbers_on_a_line,
    "first paragraph's number of lines": lambda text: len(text.paragraphs[0]),
}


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
        reasons = list(_copied_from_the_example(value, real, examples))
        if is_a_size := _may_be_a_size(source, node, value):
            reasons += _from_the_page(evidence, value, in_code)
            reasons += _sizes_of_the_example(value, real, examples, in_code - {value})
        if is_a_size and str(value) == evidence.answer:
            message = f"The answer is this very number, {value}. Is it a limit, or a first value?"
            reasons.append(Reason(1, "the answer", message))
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
    for name, measure in MEASURES.items():
        theirs, ours = {measure(example) for example in examples}, measure(real)
        if value not in theirs or not ours or ours in theirs | others:
            continue
        # `range(5)` beside an example of 5 lines and an input of 1,000 is a coincidence.
        if value >= SMALLEST_RARE or ours <= MOST_GROWTH * value:
            message = f"{value} is the example's {name}. The input's is {ours:,}."
            yield Reason(A_SIZE, "size", message)


def _copied_from_the_example(value: int, real: Text, examples: list[Text]) -> Iterator[Reason]:
    is_copied = any(value in example.numbers for example in examples)
    if is_copied and value >= SMALLEST_COPIED and value % 10 and value not in real.numbers:
        yield Reason(COPIED, "copied", f"{value} is in the example, and nowhere in the input.")
    for example in examples:
        for field, ours in real.fields.items():
            theirs = example.fields.get(field, [])
            is_product = 2 < len(theirs) < 20 and min(theirs) > 1
            if is_product and value == math.prod(theirs) != math.prod(ours[:20]):
                factors = " * ".join(map(str, theirs))
                message = f"{value} is {factors}, from the example. The input's numbers differ."
                yield Reason(FROM_THE_PAGE, "product", message)


def _may_be_a_size(source: SourceFile, node: ast.AST, value: int) -> bool:
    """Whether the code around a number uses it as a size, a bound or a setting."""
    parent = source.parents[node]
    if isinstance(parent, ast.Tuple):
        parent = source.parents[parent]
    match parent:
        case ast.Call(ast.Name("range"), [*_, last]) if len(parent.args) < 3:
            return last is node
        case ast.Slice(lower=None, upper=upper):
            return upper is node
        case ast.arguments():
            return True
        case ast.Assign([ast.Name(name)]) if SIZE_NAME.search(name):
            return True
        case ast.Call(ast.Name("int" | "round" | "divmod" | "print")) | ast.keyword("day" | "year"):
            return False
        case (
            ast.Dict()
            | ast.List()
            | ast.Set()
            | ast.Tuple()
            | ast.Subscript()
            | ast.BinOp(op=ast.Pow())
        ):
            return False
    return value >= SMALLEST_RARE
