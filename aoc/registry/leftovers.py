"""What a script leaves for its author's runner: answers in variables, or functions to call."""

import ast
from typing import NamedTuple

from aoc.registry.habits import what_it_takes
from aoc.registry.outline import Function, Kind, Outline
from aoc.registry.part_names import FOR_BOTH_PARTS, part_named
from aoc.values.solution import Takes

FOR_THE_WHOLE_FILE = ("main", "run", *FOR_BOTH_PARTS)


class Leftovers(NamedTuple):
    variables: list[tuple[int, str]]
    """The part, and the name."""
    functions: list[tuple[int | None, str, Takes]]
    """The part if its name gives one, the name, and what it is given."""


def leftovers_of(outline: Outline) -> Leftovers:
    """A function that the file itself mentions is left alone: a second call may differ."""
    used = {node.id for node in outline.nodes if isinstance(node, ast.Name)}
    takes = {
        name: given
        for name, binding in outline.names.items()
        if name not in used and (given := _given_to(outline, binding.node))
    }
    by_part = {part: name for name in takes if (part := part_named(name))}
    if whole := next((name for name in FOR_THE_WHOLE_FILE if name in takes), None):
        return Leftovers([], [(None, whole, takes[whole])])
    if by_part:
        return Leftovers([], [(part, name, takes[name]) for part, name in sorted(by_part.items())])
    return Leftovers(answer_variables(outline), [])


def answer_variables(outline: Outline) -> list[tuple[int, str]]:
    """One for each part, or none: a lone `p1` is as likely a point."""
    found = sorted(
        (part, name)
        for name, binding in outline.names.items()
        if binding.kind in (Kind.DATA, Kind.ASSIGNED) and not binding.node
        if (part := part_named(name))
    )
    return found if [part for part, _ in found] == [1, 2] else []


def _given_to(outline: Outline, node: ast.AST | None) -> Takes | None:
    """None if it is not something that we can call."""
    if not isinstance(node, Function) or node.decorator_list:
        return None
    required = len(node.args.posonlyargs) + len(node.args.args) - len(node.args.defaults)
    if required == 1 and "parse" not in outline.names:
        return what_it_takes(outline, node)
    return None if required else "nothing"
