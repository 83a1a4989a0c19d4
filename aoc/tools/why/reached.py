"""The `untested` and `precision` checks: code and corner cases that only the real input reaches."""

import ast
import re
from collections.abc import Iterator, Mapping

from aoc.guest.protocol import Seen
from aoc.tools.why.corners import IMPRECISE, UNTESTED, Corner
from aoc.tools.why.evidence import Evidence, Finding, SourceFile, quoted, sight_of

LINES, BRANCH = 0.6, 0.4
STRONG = 0.8
"""A corner case of this weight is a likely fault even in code that has passed elsewhere."""
MOST_VALUES, MOST_PLACES = 4, 6
VAST = r"^<|\(length [\d,]+\)$"
"""Matches a value that is too large or too opaque to be worth showing."""
NO_EFFECT = ("print(", "pass", "logging.", "logger.")
LIMIT = r"[<>]=? *(\d{2,}|[A-Z_]{3,})\b|\b(\d{2,}|[A-Z_]{3,}) *[<>]"


def untested(evidence: Evidence) -> Iterator[Finding]:
    """The corner cases that the input meets, and one finding for the code that only it runs."""
    yield from _corners(evidence, UNTESTED)
    found = [lead for source in evidence.sources for lead in _lines(evidence, source)]
    found = found or [lead for source in evidence.sources for lead in _branches(evidence, source)]
    if len(found) > 1:
        # Nothing tells these places apart, so they must not crowd out the other leads.
        places = sorted(place for finding in found for place in finding.code)
        message = f"No example tests these {len(places)} places, which the input reaches."
        if rest := ", ".join(f"{place.file}:{place.line}" for place in places[MOST_PLACES:]):
            message += f" Those not quoted are {rest}."
        found = [Finding(found[0].rule, found[0].weight, message, tuple(places[:MOST_PLACES]))]
    yield from found


def imprecise(evidence: Evidence) -> Iterator[Finding]:
    """The strongest loss of precision. Any others probably follow from it."""
    found = list(_corners(evidence, IMPRECISE))
    yield from [max(found, key=lambda finding: finding.weight)] if found else []


def _corners(evidence: Evidence, table: Mapping[str, Corner]) -> Iterator[Finding]:
    """For each kind of corner case, the first place that meets it, preferably on the input only."""
    found: dict[str, Finding] = {}
    for seen in evidence.on_input:
        if not ((corner := table.get(seen.what)) and (source := evidence.source(seen.file))):
            continue
        is_new = _is_new(evidence, seen)
        weight = corner.alone if is_new else corner.anyway
        # If no example runs this line at all, the line is reported instead.
        is_untested = _is_new(evidence, Seen(seen.file, seen.line, "line"))
        is_cleared = sight_of(seen) in evidence.on_accepted
        if not weight or (weight <= STRONG and (is_untested or is_cleared)):
            continue
        operands = (text.strip("'") if seen.what == "overflow" else text for text in seen.operands)
        message = corner.wording.format(*operands, code=quoted(source.code_of(seen)))
        message += " No example does that." if is_new else ""
        if seen.what not in found or weight > found[seen.what].weight:
            finding = Finding(seen.what, weight, message, explains=corner.explains)
            found[seen.what] = _placed(finding, evidence, source, seen)
    yield from found.values()


def _only_on_input(evidence: Evidence, source: SourceFile, *events: str) -> list[Seen]:
    """The events that neither an example nor an accepted part 1 has tested."""
    return [
        seen
        for seen in evidence.on_input
        if seen.what in events and seen.file == str(source.path) and _is_new(evidence, seen)
        if sight_of(seen) not in evidence.on_accepted
    ]


def _lines(evidence: Evidence, source: SourceFile) -> Iterator[Finding]:
    """A finding for each stretch of lines that only the input runs."""
    lines = {seen.line: seen for seen in _only_on_input(evidence, source, "line")}
    branches = _only_on_input(evidence, source, "true", "false")
    covered: set[int] = set()
    for owner, block in _blocks(source.tree):
        stretch = [node for node in block if node.lineno in lines and node.lineno not in covered]
        if not stretch:
            continue
        first, last = stretch[0].lineno, _end_of(stretch[-1])
        covered.update(range(first, last + 1))
        # A function that only the input calls is reported at the call.
        is_function = isinstance(owner, ast.FunctionDef) and stretch[0] is block[0]
        if is_function or all(ast.unparse(node).startswith(NO_EFFECT) for node in stretch):
            continue
        span = f"lines {first} to {last}" if last > first else f"line {first}"
        message, seen = f"The input runs {span}, and no example does", lines[first]
        guard = _guard_of(owner, block, stretch[0])
        causes = [way for way in branches if guard and guard.lineno <= way.line <= _end_of(guard)]
        if causes:
            message += f": {quoted(source.code_of(causes[-1]))} is {causes[-1].what}"
            seen = seen._replace(variables=(*causes[-1].variables, *seen.variables))
        yield _placed(Finding("lines", LINES, f"{message}."), evidence, source, seen)


def _branches(evidence: Evidence, source: SourceFile) -> Iterator[Finding]:
    """A finding for each test against a limit that goes a way on the input and on no example.

    A small example leaves one side of most other conditions untried, so those are no leads.
    """
    for seen in _only_on_input(evidence, source, "true", "false"):
        code = source.code_of(seen)
        if re.search(LIMIT, code):
            message = f"{quoted(code)} is {seen.what} on the input, and on no example."
            yield _placed(Finding("branch", BRANCH, message), evidence, source, seen)


def _blocks(tree: ast.AST) -> Iterator[tuple[ast.AST, list[ast.stmt]]]:
    """Every block of statements, with the node that owns it. Outer blocks come first."""
    for node in ast.walk(tree):
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, name, None), list):
                yield node, block


def _guard_of(owner: ast.AST, block: list[ast.stmt], first: ast.stmt) -> ast.expr | None:
    """The condition of the `if` just above or around a statement."""
    place = block.index(first)
    test: ast.expr | None = getattr(block[place - 1] if place else owner, "test", None)
    return test


def _end_of(node: ast.expr | ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _is_new(evidence: Evidence, seen: Seen) -> bool:
    return evidence.on_examples is not None and sight_of(seen) not in evidence.on_examples


def _placed(finding: Finding, evidence: Evidence, source: SourceFile, seen: Seen) -> Finding:
    """The finding with its line of code, its line of the input and the values of its variables."""
    line = _line_of_input(evidence, seen)
    values = {name: value for name, value, places in seen.variables if not places}
    brief = [f"{name} = {value}" for name, value in values.items() if not re.search(VAST, value)]
    return finding._replace(
        code=(source.place(seen.line),),
        data=evidence.data(line) if line else None,
        values=", ".join(brief[:MOST_VALUES]),
    )


def _line_of_input(evidence: Evidence, seen: Seen) -> int | None:
    """The input line that the code was working on.

    That is a line which a variable holds whole, or else the only line that contains a variable's
    text.
    """
    if whole := [places[0] for _, _, places in seen.variables if places]:
        return whole[0]  # Of several equal lines, the earliest is the one that got here first.
    for _, value, _ in seen.variables:
        if piece := re.fullmatch(r"'([^'\\]{3,})'", value):
            lines = [number for number, line in enumerate(evidence.lines, 1) if piece[1] in line]
            if len(lines) == 1:
                return lines[0]
    return None
