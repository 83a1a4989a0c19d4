"""Which shape a Python file has: parts, one function for both, a class, or a script."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from aoc.core.catalog import Day, SolutionFile
from aoc.core.solution import Function
from aoc.core.syntax import (
    FOR_BOTH_PARTS,
    PART_FUNCTION,
    Binding,
    Bound,
    FunctionNode,
    Outline,
    arity,
    mentions,
    names_with_stars,
    part_named,
)
from aoc.guest.protocol import ParseRule, Takes

PARTS = ("part1", "part2")
# These count only in a file that is named for its part.
FOR_ONE_PART = ("compute", "result", "answer", "run", "main")
# A number, where `part2` would be a flag.
PART_ARGUMENT = r"(?i)(puzzle|which)?_?part_?(n|no|nr|num|number|id)?"

ListNames = Callable[[], list[str] | None]
"""Imports the module in its own interpreter, and gives its functions. None if it does not load."""


class Found(NamedTuple):
    name: str
    parts: tuple[int, ...]
    call: Function


def calls_in(
    outline: Outline, file: SolutionFile, day: Day, in_days: bool, list_names: ListNames | None
) -> list[Found] | None:
    """None if it is a script. Without `list_names`, names that the tree cannot show are guessed."""
    takes = file.entry.takes if file.entry else None
    names = names_with_stars(outline, day.root)
    # In days/, `part1_answer` is an alternative even with no `part1` beside it.
    has_parts = any(map(PART_FUNCTION.fullmatch if in_days else PARTS.__contains__, names))
    others = [] if has_parts else _other_shapes(outline, names, file, day)
    found = others or _parts(outline, names, file, day, in_days)
    if not takes and (outline.actions or not in_days):  # A plain day need not load these rules.
        from aoc.programs.calling import is_script

        functions = [item.call.function for item in found]
        if is_script(outline, names, functions, day.root, day.home if in_days else None):
            return None
    if not others and list_names and _hides_names(outline, names):
        names = _confirmed(names, list_names())
        found = _parts(outline, names, file, day, in_days)
    # Running it will say what is wrong, or find what the tree could not.
    found = found or [
        Found(file.name, (part,), Function(f"part{part}", parse="always")) for part in day.parts()
    ]
    return [
        item._replace(call=item.call._replace(takes=takes or _takes(outline, names, item, in_days)))
        for item in found
        if not file.part or file.part in item.parts
    ]


def _hides_names(outline: Outline, names: dict[str, Binding]) -> bool:
    """Whether the tree leaves it open which alternatives there are."""
    doubtful = [n for n, b in names.items() if PART_FUNCTION.fullmatch(n) and not b.is_certain]
    return outline.makes_names or any("_" in name for name in doubtful)


def _confirmed(names: dict[str, Binding], functions: list[str] | None) -> dict[str, Binding]:
    if functions is None:
        return names
    gone = {name for name in names if PART_FUNCTION.fullmatch(name) and "_" in name}
    kept = {name: binding for name, binding in names.items() if name not in gone - {*functions}}
    made = filter(PART_FUNCTION.fullmatch, functions)
    return dict.fromkeys(made, Binding(Bound.ASSIGNED)) | kept


def _parts(
    outline: Outline, names: dict[str, Binding], file: SolutionFile, day: Day, in_days: bool
) -> list[Found]:
    """`part1` and `part2`, and in a day's main file their alternatives, such as `part2_fast`."""
    found = []
    functions = {name: match for name in names if (match := PART_FUNCTION.fullmatch(name))}
    parse = _parse_rule(outline, list(functions), is_ours=in_days)
    for function, match in functions.items():
        if not match[2]:
            found.append(Found(file.name, (int(match[1]),), Function(function, parse=parse)))
            continue
        takes_one = in_days or arity(names[function].node) in (None, 1)
        if file.name == day.default_name and names[function].kind is not Bound.DATA and takes_one:
            found.append(Found(match[2], (int(match[1]),), Function(function, parse=parse)))
    return found


def _other_shapes(
    outline: Outline, names: dict[str, Binding], file: SolutionFile, day: Day
) -> list[Found]:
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
                parse = "never" if prefix else _parse_rule(outline, functions, is_ours=False)
                return [
                    item._replace(call=item.call._replace(function=prefix + function, parse=parse))
                    for item, function in zip(found, functions, strict=True)
                ]
    return []


def _named_for_parts(names: dict[str, Binding], file: SolutionFile, day: Day) -> list[Found]:
    by_part: dict[int, str] = {}
    for name in sorted(names, key=lambda name: "part" not in name.lower()):
        if (part := part_named(name)) and (arity(names[name].node) or 0) <= 1:
            by_part.setdefault(part, name)
    return [Found(file.name, (part,), Function(by_part[part])) for part in sorted(by_part)]


def _for_both_parts(names: dict[str, Binding], file: SolutionFile, day: Day) -> list[Found]:
    known = (*FOR_BOTH_PARTS, *FOR_ONE_PART * bool(file.part))
    name = next((name for name in known if name in names), None)
    if name is None:
        return []
    node = names[name].node
    last = node.args.args[-1] if isinstance(node, FunctionNode) and node.args.args else None
    if last and re.fullmatch(PART_ARGUMENT, last.arg):
        if last.annotation and not re.match(r"int|Literal\[1", ast.unparse(last.annotation)):
            return []  # An enum of its own: given 1, it would answer the wrong part.
        return [Found(file.name, (n,), Function(name, "the part it is given")) for n in day.parts()]
    if file.part:
        return [Found(file.name, (file.part,), Function(name))]
    return [Found(file.name, day.parts(), Function(name, "both parts"))]


def _parse_rule(outline: Outline, parts: list[str], *, is_ours: bool) -> ParseRule:
    """A `parse` that the parts call themselves, or that is a library's, is not the hook."""
    binding = outline.names.get("parse")
    if binding is None:
        return "if own"
    if is_ours and binding.kind is not Bound.IMPORTED:
        return "always"
    functions = [node for node in outline.tree.body if isinstance(node, FunctionNode)]
    if mentions([node for node in functions if node.name in parts], "parse"):
        return "never"
    is_used = mentions([node for node in functions if node.name != "main"], "parse")
    if is_used and binding.kind is not Bound.IMPORTED:
        return "never"
    return "if own" if is_used else "if it fits"


def _takes(outline: Outline, names: dict[str, Binding], found: Found, in_days: bool) -> Takes:
    holder, _, method = found.call.function.partition(".")
    node = names[holder].node if holder in names else None
    functions = [node]
    if isinstance(node, ast.ClassDef):
        functions = [
            n for name in (method, "__init__") for n in node.body if getattr(n, "name", "") == name
        ]
    extra = found.call.gives == "the part it is given"
    takes_nothing = all(arity(function) == extra for function in functions)
    if in_days and not takes_nothing:
        return "text"
    from aoc.programs import calling

    if takes_nothing:
        has_base = isinstance(node, ast.ClassDef) and bool(node.bases)
        if has_base or not in_days or calling.reads_input_itself(outline):
            return "nothing"
    if in_days:
        return "text"
    if found.call.parse != "never" and "parse" in names:
        functions = [names["parse"].node]
    return next(filter(None, (calling.what_it_takes(outline, f) for f in functions)), "text")
