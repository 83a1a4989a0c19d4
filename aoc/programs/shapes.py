"""Which functions to call in a Python file: one for each part, one for both, or a class's."""

import ast
import re

from aoc.core.catalog import Day, FunctionLister, SolutionFile
from aoc.core.solution import Function, Solution
from aoc.core.syntax import (
    PART_FUNCTION,
    Binding,
    Bound,
    FunctionNode,
    Outline,
    PartCall,
    arity,
    confirmed_names,
    mentions,
    missing_parts,
    names_with_stars,
    parse_rule,
    part_calls,
)
from aoc.guest.protocol import ParseRule, Takes
from aoc.programs import calling
from aoc.programs.calling import FOR_BOTH_PARTS, part_named
from aoc.programs.listed_files import ListedFile

PARTS = ("part1", "part2")
# A function with one of these names is a solution only in a file that is named for one part.
FOR_ONE_PART = ("compute", "result", "answer", "run", "main")
# The name of an argument that takes the part's number. An argument named `part2` would be a flag.
PART_ARGUMENT = r"(?i)(puzzle|which)?_?part_?(n|no|nr|num|number|id)?"


def calls_in(
    outline: Outline,
    file: ListedFile,
    day: Day,
    module: Solution,
    list_functions: FunctionLister | None,
    in_days: bool,
) -> list[PartCall] | None:
    """The functions to call in a file, or None if the file is a script to be run from the top."""
    takes = file.entry.takes if file.entry else None
    names = names_with_stars(outline, day.root)
    # In days/, `part1_answer` is an alternative even with no `part1` beside it.
    has_parts = any(map(PART_FUNCTION.fullmatch if in_days else PARTS.__contains__, names))
    others = [] if has_parts else _other_shapes(outline, names, file, day)
    calls = others or _parts(outline, names, file, day, in_days)
    is_day = in_days and calling.has_parts_that_take_text(outline, names, file.path == day.home)
    functions = [found.call.function for found in calls]
    if not (takes or is_day) and calling.is_script(outline, names, functions):
        return None
    if not others:
        names = confirmed_names(outline, names, module, list_functions)
        calls = _parts(outline, names, file, day, in_days)

    def taken_by(found: PartCall) -> Takes:
        seen = _takes(outline, names, found, in_days)
        return seen if takes is None or (takes, seen) == ("path", "Path") else takes

    return [
        found._replace(call=found.call._replace(takes=taken_by(found)))
        for found in calls or missing_parts(file, day)
        if not file.part or file.part in found.parts
    ]


def _parts(
    outline: Outline, names: dict[str, Binding], file: SolutionFile, day: Day, in_days: bool
) -> list[PartCall]:
    """Calls of `part1`, `part2` and their alternatives, such as `part2_fast`."""
    if in_days:
        return part_calls(names, file, day, parse_rule(outline))
    # In code that was not written for us, `part2_step(grid, x, y)` is only a helper.
    usable = {
        name: binding
        for name, binding in names.items()
        if name in PARTS or arity(binding.node) in (None, 1)
    }
    functions = list(filter(PART_FUNCTION.fullmatch, names))
    return part_calls(usable, file, day, _foreign_parse_rule(outline, functions))


def _other_shapes(
    outline: Outline, names: dict[str, Binding], file: SolutionFile, day: Day
) -> list[PartCall]:
    """Look for parts under other names, first in the module and then in each of its classes."""
    holders = {"": names}
    for name, binding in reversed(names.items()):
        if isinstance(binding.node, ast.ClassDef):
            methods = (node for node in binding.node.body if isinstance(node, FunctionNode))
            holders[f"{name}."] = {node.name: Binding(Bound.DEFINED, node) for node in methods}
    for find in (_named_for_parts, _for_both_parts):
        for prefix, members in holders.items():
            callable_ones = {n: b for n, b in members.items() if b.node or b.kind is Bound.IMPORTED}
            if found := find(callable_ones, file, day):
                functions = [item.call.function for item in found]
                parse = "never" if prefix else _foreign_parse_rule(outline, functions)
                return [
                    item._replace(call=item.call._replace(function=prefix + function, parse=parse))
                    for item, function in zip(found, functions, strict=True)
                ]
    return []


def _named_for_parts(names: dict[str, Binding], file: SolutionFile, day: Day) -> list[PartCall]:
    """Calls of functions with names such as `part_one` or `solve_b`."""
    by_part: dict[int, str] = {}
    for name in sorted(names, key=lambda name: "part" not in name.lower()):
        if (part := part_named(name)) and (arity(names[name].node) or 0) <= 1:
            by_part.setdefault(part, name)
    return [PartCall(file.name, (part,), Function(by_part[part])) for part in sorted(by_part)]


def _for_both_parts(names: dict[str, Binding], file: SolutionFile, day: Day) -> list[PartCall]:
    """Calls of one function such as `solve`, which gives both answers or is told the part."""
    known = (*FOR_BOTH_PARTS, *FOR_ONE_PART) if file.part else FOR_BOTH_PARTS
    name = next((name for name in known if name in names), None)
    if name is None:
        return []
    node = names[name].node
    last = node.args.args[-1] if isinstance(node, FunctionNode) and node.args.args else None
    if last and re.fullmatch(PART_ARGUMENT, last.arg):
        if last.annotation and not re.match(r"int|Literal\[1", ast.unparse(last.annotation)):
            return []  # It takes the author's own enum, and a number could pick the wrong part.
        return [
            PartCall(file.name, (n,), Function(name, "the part it is given")) for n in day.parts()
        ]
    if file.part:
        return [PartCall(file.name, (file.part,), Function(name))]
    return [PartCall(file.name, day.parts(), Function(name, "both parts"))]


def _foreign_parse_rule(outline: Outline, parts: list[str]) -> ParseRule:
    """In code that was not written for us, we call `parse` only if the code itself does not."""
    binding = outline.names.get("parse")
    functions = [node for node in outline.tree.body if isinstance(node, FunctionNode)]
    if binding and mentions([node for node in functions if node.name in parts], "parse"):
        return "never"
    if binding is None or binding.kind is Bound.IMPORTED:
        return parse_rule(outline)
    is_used = mentions([node for node in functions if node.name != "main"], "parse")
    return "never" if is_used else "if it fits"


def _takes(outline: Outline, names: dict[str, Binding], found: PartCall, in_days: bool) -> Takes:
    """What the function is given: the text, its lines, an open file, a path or nothing."""
    holder, _, method = found.call.function.partition(".")
    node = names[holder].node if holder in names else None
    functions = [node]
    if isinstance(node, ast.ClassDef):
        functions = [
            n for name in (method, "__init__") for n in node.body if getattr(n, "name", "") == name
        ]
    extra = found.call.gives == "the part it is given"
    takes_nothing = all(arity(function) == extra for function in functions)
    if takes_nothing:
        has_base = isinstance(node, ast.ClassDef) and bool(node.bases)
        if has_base or not in_days or calling.reads_input_itself(outline):
            return "nothing"
    if found.call.parse != "never" and "parse" in names:
        functions = [names["parse"].node]
    seen = next(filter(None, (calling.what_it_takes(outline, f) for f in functions)), None)
    # A day in days/ is given the text, unless it can only mean a `Path`.
    return seen if seen and (seen == "Path" or not in_days) else "text"
