"""The one exception to the rule that a script is run from the top.

In `days/`, a `part1` or a `part2` that takes the text is called even if its file has a main block.
"""

import ast
import re
from collections.abc import Iterable, Iterator

from aoc.programs.function_argument import what_it_takes
from aoc.workspace.outline import (
    PART_FUNCTION,
    FunctionNode,
    Outline,
    arity,
    dotted,
    outside_functions,
)

READS_A_STREAM = re.compile(r"(sys\.)?(stdin|argv)\b|fileinput\.|input\(|open\(0")
# Main code that splits the input hands the parts its lines, and not the text.
SPLITS_THE_TEXT = (".split", ".splitlines", ".readlines")


def has_parts_that_take_text(outline: Outline, *, is_the_days_own: bool) -> bool:
    """Whether the parts of a script in `days/` can be imported and given the text.

    `is_the_days_own` is true for `day07.py`, and false for a file such as `day07_friend.py`.
    """
    parts = [name for name in outline.names if _is_a_part_with_one_argument(outline, name)]
    if not parts or _reads_a_stream_on_import(outline):
        return False
    takes = what_it_takes(outline.names.get("parse") or outline.names[parts[0]])
    # A script cannot be given parameters, so parts that have some were written for aoc.
    if is_the_days_own or any(_has_defaults(outline.names[name]) for name in parts):
        if takes:
            return takes in ("text", "Path")
        return not any(dotted(node).endswith(SPLITS_THE_TEXT) for node in _main_code(outline))
    if not _uses_any(parts, _main_code(outline)):  # Its top level only prepares for the parts.
        return True
    # A friend's file is run as its author runs it, unless that is plainly not needed.
    is_text = takes == "text" or "parse" in outline.imported
    gives_answers = any(_returns_something(outline.names[name]) for name in parts)
    return is_text and gives_answers and not _uses_any(parts, outline.on_import())


def _is_a_part_with_one_argument(outline: Outline, name: str) -> bool:
    if not PART_FUNCTION.fullmatch(name):
        return False
    if function := outline.names[name]:
        return arity(function) in (None, 1)
    # After `part1 = f(x)`, only a call of `part1` shows that it is a function and not the answer.
    calls = (node for node in outline.nodes if isinstance(node, ast.Call))
    return name in outline.imported or any(dotted(call.func) == name for call in calls)


def _reads_a_stream_on_import(outline: Outline) -> bool:
    """Whether importing the module would read standard input or a command-line argument."""
    uses = (n for n in outline.on_import() if isinstance(n, ast.Attribute | ast.Name | ast.Call))
    return any(READS_A_STREAM.match(ast.unparse(use)) for use in uses)


def _main_code(outline: Outline) -> Iterator[ast.AST]:
    """The nodes of the top level, and of any function that the top level names, such as `main`."""
    top_level = list(outside_functions(outline.tree.body))
    yield from top_level
    for name, function in outline.names.items():
        is_ours = name == "parse" or PART_FUNCTION.fullmatch(name)
        if function and not is_ours and _uses_any([name], top_level):
            yield from ast.walk(function)


def _uses_any(names: list[str], nodes: Iterable[ast.AST]) -> bool:
    return any(isinstance(node, ast.Name) and node.id in names for node in nodes)


def _has_defaults(function: ast.AST | None) -> bool:
    if not isinstance(function, FunctionNode):
        return False
    return bool(function.args.defaults or function.args.kwonlyargs)


def _returns_something(function: ast.AST | None) -> bool:
    if not isinstance(function, FunctionNode):
        return True
    return any(isinstance(n, ast.Return) and n.value for n in outside_functions(function.body))
