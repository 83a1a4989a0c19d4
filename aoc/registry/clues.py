"""What a script's source says of which part it prints, where its output does not."""

import ast
import re

from aoc.registry.outline import Function, Outline, dotted
from aoc.registry.part_names import PART_NUMBERS, part_named

# A heading and no more: `# Part 2: 8640` is a note of the answer, and `# part 2: use 14` advice.
HEADING = re.compile(rb"\s*#[\W_]*part[ _]?(1|2|one|two|ii?|a|b)[\W_]*", re.IGNORECASE)
SAMPLE = re.compile(r"(?<![a-z])(test|sample|example)", re.IGNORECASE)
IS_THE_ANSWER = re.compile(r"(\w+) == (?:\d{3,}|'\w{3,}'|expected\w*)")


def only_part_run(outline: Outline) -> int | None:
    """Whatever it prints is for this part: the other is not called, or is an empty section."""
    if _functions_in_use(outline) == {1: False, 2: True}:
        return 2
    headings = _headings(outline)
    if [part for _, part in headings] != [1, 2] or _sections_that_print(outline) != {1}:
        return None
    is_empty = all(getattr(node, "lineno", 0) < headings[1][0] for node in outline.nodes)
    return 1 if is_empty else None


def part_of_a_lone_value(outline: Outline) -> int | None:
    """By the names that it prints, the one function that it calls, or the heading over it."""
    printed = (node for call in _prints(outline) for node in ast.walk(call))
    named = {part_named(node.id) for node in printed if isinstance(node, ast.Name)} - {None}
    named = named or {part for part, is_used in _functions_in_use(outline).items() if is_used}
    # Part 1's name or heading alone proves nothing: it stays when the code is edited into part 2.
    if named == {1} and 2 not in map(part_named, outline.names):
        return None
    if named:
        return named.pop() if len(named) == 1 else None
    return 2 if _sections_that_print(outline) == {2} else None


def prints_a_sample_first(outline: Outline) -> bool:
    """Of its two `print`s, each run once, the first names a sample and the second does not."""
    calls = sorted(_prints(outline), key=lambda call: call.lineno)
    if len(calls) != 2 or [bool(SAMPLE.search(ast.unparse(c))) for c in calls] != [True, False]:
        return False
    repeated = (
        node
        for node in outline.nodes
        if isinstance(node, ast.For | ast.While | Function) and getattr(node, "name", "") != "main"
    )
    return not any(calls[0] in ast.walk(node) for node in repeated)


def checks_of_answers(outline: Outline) -> list[int]:
    """The lines that assert that a variable, which it prints, is its author's answer."""
    printed = {n.id for call in _prints(outline) for n in ast.walk(call) if isinstance(n, ast.Name)}
    return [
        node.lineno
        for node in outline.nodes
        if isinstance(node, ast.Assert)
        and (match := IS_THE_ANSWER.fullmatch(ast.unparse(node.test)))
        and match[1] in printed
        and not SAMPLE.search(match[1])
    ]


def _functions_in_use(outline: Outline) -> dict[int, bool]:
    used = {node.id for node in outline.nodes if isinstance(node, ast.Name)}
    is_used: dict[int, bool] = {}
    for name, binding in outline.names.items():
        if isinstance(binding.node, Function) and (part := part_named(name)):
            is_used[part] = is_used.get(part) or name in used or bool(binding.node.decorator_list)
    return is_used


def _prints(outline: Outline) -> list[ast.Call]:
    return [n for n in outline.nodes if isinstance(n, ast.Call) and dotted(n.func) == "print"]


def _headings(outline: Outline) -> list[tuple[int, int]]:
    """Each one's line, and its part."""
    lines = enumerate(outline.source.splitlines() if outline.is_readable else [], 1)
    found = ((number, HEADING.fullmatch(line)) for number, line in lines)
    return [(number, PART_NUMBERS[match[1].decode().lower()]) for number, match in found if match]


def _sections_that_print(outline: Outline) -> set[int | None]:
    headings = _headings(outline)[::-1]
    return {
        next((part for number, part in headings if number < call.lineno), None)
        for call in _prints(outline)
    }
