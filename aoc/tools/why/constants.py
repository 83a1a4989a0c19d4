"""The `constant` check: a number in the code that fits the example, but not the real input."""

import ast
import math
import re
from collections.abc import Callable, Iterator

from aoc.tools.why.evidence import Evidence, Finding, SourceFile
from aoc.tools.why.texts import Text

SMALLEST, COMMON = 3, (3, 4, 10)
FROM_THE_PAGE, A_SIZE, ONE_OFF, COPIED, OUTGROWN = 0.9, 0.7, 0.5, 0.55, 0.42
SMALLEST_COPIED, SMALLEST_BOUND, FAR_LARGER = 13, 10, 1000

MEASURES: dict[str, Callable[[Text], int | None]] = {
    "width": lambda text: text.width,
    "height": lambda text: len(text.grid) or None,
    "number of lines": lambda text: len(text.lines),
    "number of paragraphs": lambda text: len(text.paragraphs),
    "count of numbers on a line": lambda text: text.numbers_on_a_line,
    "count of numbers in the first list": lambda text: text.first_list,
    "first line's length": lambda text: len(text.lines[0]) if len(text.paragraphs) > 1 else None,
    "first paragraph's number of lines": lambda text: len(text.paragraphs[0]),
    "last paragraph's number of lines": lambda text: len(text.paragraphs[-1]),
    "largest number": lambda text: text.largest,
}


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
    sizes = list(_sizes(evidence, real, examples))
    told = set()
    for source, node, value in sorted(numbers, key=lambda number: -_as_a_size(*number[:2])):
        leads = [
            (weight, f"{value} is {what} {ours:,}.")
            for weight, what, theirs, ours in sizes
            if value == theirs and not in_code & {ours, ours - 1, ours + 1}
        ]
        leads += _by_value(evidence, value, real, examples)
        if leads and value not in told:
            told.add(value)
            weight, message = max(leads)
            weight *= _as_a_size(source, node) * (0.8 if value in COMMON else 1)
            yield Finding(weight, message, source.place(node.lineno))


def _sizes(
    evidence: Evidence, real: Text, examples: list[Text]
) -> Iterator[tuple[float, str, int, int]]:
    """The sizes that differ between the examples and the input.

    Each comes as a weight, a description, the example's value and the input's value.
    """
    for case in evidence.examples:
        for name, size in case.maybe_params.items():
            what = f"the page's `{name}` for the example. For the input it seems to be"
            yield FROM_THE_PAGE, what, *size
    for name, measure in MEASURES.items():
        theirs, ours = {measure(example) for example in examples}, measure(real)
        if ours and ours not in theirs:
            for value in filter(None, theirs):
                yield A_SIZE, f"the example's {name}. The input's is", value, ours
                for step, word in ((-1, "less"), (1, "more")):
                    what = f"one {word} than the example's {name}. The input's is"
                    yield ONE_OFF * (1 if value > 6 else 0.5), what, value + step, ours


def _by_value(
    evidence: Evidence, value: int, real: Text, examples: list[Text]
) -> Iterator[tuple[float, str]]:
    """Other reasons to suspect a number in the code, each as a weight and a message."""
    if str(value) == evidence.answer:
        yield 1, f"The answer is this very number, {value}. Is it a limit, or a starting value?"
    for case in evidence.examples:
        for name, given in case.all_params.items():
            if given == value:
                yield (
                    FROM_THE_PAGE,
                    f"{value} is the example's own `{name}`. Is it the input's too?",
                )
    is_copied = any(value in example.numbers for example in examples)
    if is_copied and value >= SMALLEST_COPIED and value not in real.numbers:
        yield COPIED, f"{value} is in the example, and nowhere in the input."
    for example in examples:
        for field, ours in real.fields.items():
            theirs = example.fields.get(field, [])
            is_product = 2 < len(theirs) < 20 and min(theirs) > 1
            if is_product and value == math.prod(theirs) != math.prod(ours[:20]):
                factors = " * ".join(map(str, theirs))
                yield FROM_THE_PAGE, f"{value} is {factors}, from the example. The input's differ."
    largest = max((example.largest or 0 for example in examples), default=0)
    top = real.largest or 0
    is_outgrown = largest <= value or top > FAR_LARGER * largest
    if largest and is_outgrown and SMALLEST_BOUND <= value < top:
        sizes = f"go up to {largest:,}, and the input's to {top:,}"
        yield OUTGROWN, f"Is {value} right for both? The example's numbers {sizes}."


def _as_a_size(source: SourceFile, node: ast.AST) -> float:
    """A factor for how likely a number is to be a size, judging by the code around it."""
    parent = source.parents[node]
    while isinstance(parent, ast.Tuple | ast.UnaryOp):
        parent = source.parents[parent]
    match parent:
        case ast.Assign() | ast.AnnAssign() | ast.arguments() | ast.keyword():
            return 1.1
        case ast.Call(func=function):
            return 0.3 if re.fullmatch("int|round|divmod|print", ast.unparse(function)) else 1
        case ast.Compare() | ast.BinOp(op=ast.Mod()):
            return 0.95
        case ast.BinOp(left=ast.List()) | ast.BinOp(op=ast.Sub()):
            return 0.85
        case ast.Slice(lower=lower):
            return 0.4 if lower is node else 0.6
        case ast.Dict() | ast.List() | ast.Set():
            return 0.2
    return 0.5
