"""The `search` check: a set of visited states that leaves out part of the state.

A search that takes `cost, position, heading` off its queue, and remembers only `position`, throws
away a route that arrives later with a better heading. A small example rarely has such a route.
"""

import ast
from collections.abc import Iterator

from aoc.tools.why.evidence import Evidence, Finding, quoted

WEIGHT = 0.7
TAKES_FROM_A_QUEUE = ("pop", "popleft", "heappop", "get")


def look(evidence: Evidence) -> Iterator[Finding]:
    for source in evidence.sources:
        for loop in ast.walk(source.tree):
            if isinstance(loop, ast.While) and loop.lineno not in source.unused:
                for test, name in _left_out(loop):
                    message = (
                        f"{quoted(ast.unparse(test))} ignores `{name}`, which the next moves "
                        f"depend on. A later arrival with another `{name}` is thrown away."
                    )
                    yield Finding("state left out", WEIGHT, message, (source.place(test.lineno),))


def _left_out(loop: ast.While) -> Iterator[tuple[ast.Compare, str]]:
    """The loop's test for a visited state, if it leaves out a variable that steers the search."""
    state: set[str] = set()
    steering: set[str] = set()
    tests = []
    for node in ast.walk(loop):
        match node:
            case ast.Assign([ast.Tuple() as target], ast.Call(function)):
                if ast.unparse(function).rpartition(".")[2] in TAKES_FROM_A_QUEUE:
                    state |= _names_in(target)
            case ast.If(ast.Compare(_, [ast.In()]) as test, [ast.Continue()]):
                tests.append(test)
            # A cost or a path is only added to. A heading is compared, or used to look up moves.
            case ast.Compare(ast.Name(left), [ast.Eq() | ast.NotEq()], [ast.Name(right)]):
                steering |= {left, right}
            case ast.Subscript(_, ast.Name(index)):
                steering.add(index)
    tests = [test for test in tests if set() < _names_in(test.left) <= state]
    remembered = {name for test in tests for name in _names_in(test.left)}
    if tests and (missing := state & steering - remembered):
        yield tests[0], min(missing)


def _names_in(node: ast.AST) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
