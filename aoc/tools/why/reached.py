"""The `untested` and `precision` checks: code and corner cases that only the real input reaches."""

import ast
import re
from collections.abc import Iterator, Mapping

from aoc.guest.protocol import Seen
from aoc.tools.why.corners import IMPRECISE, UNTESTED, Corner
from aoc.tools.why.evidence import Evidence, Finding, SourceFile, quoted, sight_of

LINES, BRANCH, BRANCH_OF_A_LIMIT, SIDE = 0.6, 0.45, 0.6, 0.35
STRONG = 0.8
IF_ACCEPTED = 0.45
"""A weight is multiplied by this if part 1 reached the same code and gave the right answer."""
EACH_FURTHER = 0.85
"""Each further finding is multiplied by this, because many untested places say less than one."""
MOST_VALUES = 4
VAST = r"^<|\(length [\d,]+\)$"
"""Matches a value that is too large or too opaque to be worth showing."""
LIMIT = r"[<>]=? *(\d{2,}|[A-Z_]{3,})\b|\b(\d{2,}|[A-Z_]{3,}) *[<>]"


def untested(evidence: Evidence) -> Iterator[Finding]:
    yield from _corners(evidence, UNTESTED)
    if evidence.on_examples is not None:
        found = [lead for source in evidence.sources for lead in _ways(evidence, source)]
        for rank, finding in enumerate(sorted(found, key=lambda lead: -lead.weight)):
            yield finding._replace(weight=finding.weight * EACH_FURTHER**rank)


def imprecise(evidence: Evidence) -> Iterator[Finding]:
    """The strongest loss of precision. Any others probably follow from it."""
    found = list(_corners(evidence, IMPRECISE))
    yield from [max(found, key=lambda finding: finding.weight)] if found else []


def _corners(evidence: Evidence, table: Mapping[str, Corner]) -> Iterator[Finding]:
    told: dict[str, int] = {}
    for seen in evidence.on_input:
        if (corner := table.get(seen.what)) and (source := evidence.source(seen.file)):
            is_new = _is_new(evidence, seen)
            # If no example runs this line at all, we report the line and not its weak corner cases.
            if corner.alone < STRONG and _is_new(evidence, Seen(seen.file, seen.line, "line")):
                continue
            operands = (
                text.strip("'") if seen.what == "overflow" else text for text in seen.operands
            )
            message = corner.wording.format(*operands, code=quoted(source.code_of(seen)))
            message += " No example does that." if is_new else ""
            weight = corner.alone if is_new else corner.anyway
            weight *= EACH_FURTHER ** (2 * told.get(seen.what, 0))
            told[seen.what] = told.get(seen.what, 0) + is_new
            finding = _finding(evidence, source, seen, weight, message)
            yield finding._replace(explains=corner.explains)


def _ways(evidence: Evidence, source: SourceFile) -> Iterator[Finding]:
    """Findings for the lines that only the input runs, and then for the branches that only it
    takes.
    """
    new = [s for s in evidence.on_input if s.file == str(source.path) and _is_new(evidence, s)]
    lines = {seen.line: seen for seen in new if seen.what == "line"}
    branches = [seen for seen in new if seen.what in ("true", "false")]
    covered: set[int] = set()
    for owner, block in _blocks(source.tree):
        stretch = [node for node in block if node.lineno in lines and node.lineno not in covered]
        if not stretch:
            continue
        first, last = stretch[0].lineno, stretch[-1].end_lineno or 0
        covered.update(range(first, last + 1))
        guard = _guard_of(owner, block, stretch[0])
        causes = [
            branch for branch in branches if guard and guard.lineno <= branch.line <= _end_of(guard)
        ]
        branches = [branch for branch in branches if branch not in causes]
        if isinstance(owner, ast.FunctionDef) and stretch[0] is block[0]:
            continue  # The line that calls this function is reported instead.
        span = f"lines {first} to {last}" if last > first else f"line {first}"
        message = f"The input runs {span}, and no example does"
        seen = lines[first]
        if causes:
            message += f": {quoted(source.code_of(causes[-1]))} is {causes[-1].what}"
            seen = seen._replace(variables=(*causes[-1].variables, *seen.variables))
        yield _finding(evidence, source, seen, LINES, f"{message}.")
    for seen in branches:
        if seen.line not in covered:
            code = source.code_of(seen)
            is_side = re.search(r"\b(and|or)\b", source.place(seen.line).text)
            weight = BRANCH_OF_A_LIMIT if re.search(LIMIT, code) else BRANCH
            message = f"{quoted(code)} is {seen.what} on the input, and on no example."
            yield _finding(
                evidence, source, seen, weight - (BRANCH - SIDE if is_side else 0), message
            )


def _blocks(tree: ast.AST) -> Iterator[tuple[ast.AST, list[ast.stmt]]]:
    """Every block of statements, with the node that owns it. Outer blocks come first."""
    for node in ast.walk(tree):
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, name, None), list):
                yield node, block


def _guard_of(owner: ast.AST, block: list[ast.stmt], first: ast.stmt) -> ast.expr | None:
    """The condition that decides whether a statement runs: that of the `if` just above or around
    it.
    """
    place = block.index(first)
    test: ast.expr | None = getattr(block[place - 1] if place else owner, "test", None)
    return test


def _end_of(node: ast.expr) -> int:
    return node.end_lineno or node.lineno


def _is_new(evidence: Evidence, seen: Seen) -> bool:
    return evidence.on_examples is not None and sight_of(seen) not in evidence.on_examples


def _finding(
    evidence: Evidence, source: SourceFile, seen: Seen, weight: float, message: str
) -> Finding:
    line = _line_of_input(evidence, seen)
    values = {name: value for name, value, places in seen.variables if not places}
    brief = [f"{name} = {value}" for name, value in values.items() if not re.search(VAST, value)]
    return Finding(
        weight * (IF_ACCEPTED if sight_of(seen) in evidence.on_accepted else 1),
        message,
        source.place(seen.line),
        evidence.data(line) if line else None,
        ", ".join(brief[:MOST_VALUES]),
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
