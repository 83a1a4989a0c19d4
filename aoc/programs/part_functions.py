"""Which functions to call in a Python file: one for each part, one for both, or a class's."""

import ast
import re
from collections.abc import Iterator

from aoc.guest.protocol import ParseRule, Takes
from aoc.model.solution import Function, Solution
from aoc.programs.function_argument import may_want_lines, what_it_takes
from aoc.programs.listed_files import ListedFile
from aoc.programs.part_names import part_named
from aoc.programs.scripts_in_days import has_parts_that_take_text
from aoc.workspace.outline import (
    PART_FUNCTION,
    FunctionNode,
    Names,
    Outline,
    PartCall,
    arguments_of,
    arity,
    confirmed_names,
    mentions,
    missing_parts,
    outline_of,
    parse_rule,
    part_calls,
)
from aoc.workspace.registry import Day, FunctionLister

FOR_BOTH_PARTS = ("solve", "solution")
# The name of an argument that takes the part's number. An argument named `part2` would be a flag.
PART_ARGUMENT = r"(?i)(puzzle|which)?_?part_?(n|no|nr|num|number|id)?"
READS_ITS_INPUT = re.compile(rb"\b(aocd|stdin|fileinput)\b|\b(open|read_text|aoc\.puzzle)\(")


def calls_in(
    file: ListedFile, day: Day, module: Solution, list_functions: FunctionLister | None
) -> list[PartCall] | None:
    """The functions to call in a file, or None if the file is a script to be run from the top."""
    outline, in_days = outline_of(file.path), day.is_in_days(file)
    setting = file.entry.takes if file.entry else None
    if outline.is_script and not setting:
        is_own = file.path == day.home
        if not (in_days and has_parts_that_take_text(outline, is_the_days_own=is_own)):
            return None
    calls = _calls_found(outline, file, day, module, list_functions)
    is_a_new_day = in_days and "parse" in outline.names
    if not (calls or setting or is_a_new_day) and b"print" in outline.source:
        return None  # There is nothing to call, so running the file is the only way to an answer.
    wanted = []
    for name, parts, call in calls or missing_parts(file, day):
        if not file.part or file.part in parts:
            takes = _given(outline, call, setting, in_days)
            wanted.append(PartCall(name, parts, call._replace(takes=takes)))
    return wanted


def _calls_found(
    outline: Outline,
    file: ListedFile,
    day: Day,
    module: Solution,
    list_functions: FunctionLister | None,
) -> list[PartCall]:
    """Calls of `part1` and `part2` if the file has those, and otherwise of their other names."""
    in_days = day.is_in_days(file)
    # In days/, `part1_answer` is an alternative even with no `part1` beside it.
    is_a_part = PART_FUNCTION.fullmatch if in_days else ("part1", "part2").__contains__
    has_usual_names = any(map(is_a_part, outline.names))
    if not has_usual_names and (calls := _under_other_names(outline, file, day)):
        return calls
    names = confirmed_names(outline, module, list_functions)
    if in_days:
        return part_calls(names, file, day, parse_rule(outline))
    # In code that was not written for us, `part2_step(x, y)` is a helper.
    names = {name: node for name, node in names.items() if is_a_part(name) or arity(node) == 1}
    return part_calls(names, file, day, _foreign_parse_rule(outline))


def functions_for_parts(outline: Outline) -> list[str]:
    """The functions and the methods that are named for a part or for both."""
    return [
        prefix + name
        for prefix, names in _holders(outline)
        for name in names
        if part_named(name) or name in FOR_BOTH_PARTS
    ]


def hint_to_call_functions(script: Solution) -> str | None:
    """For a script that printed nothing: the setting that has its parts called, if it has any."""
    assert script.file
    outline = outline_of(script.file)
    if not (functions := functions_for_parts(outline)):
        return None
    takes = asked_for_by(outline, Function(functions[0])) or "text"
    return f'To have `{functions[0]}` called, set `takes = "{takes.lower()}"` in the file\'s entry.'


def may_be_given_the_wrong_thing(outline: Outline, call: Function) -> bool:
    return any(map(may_want_lines, _receivers(outline, call)))


def _holders(outline: Outline) -> Iterator[tuple[str, Names]]:
    """The module's functions, and then each class's methods with a prefix such as `Day.`."""
    names = outline.names
    yield "", {name: node for name, node in names.items() if node or name in outline.imported}
    for name, node in reversed(names.items()):
        if isinstance(node, ast.ClassDef):
            yield f"{name}.", {n.name: n for n in node.body if isinstance(n, FunctionNode)}


def _under_other_names(outline: Outline, file: ListedFile, day: Day) -> list[PartCall]:
    for find in (_one_for_each_part, _one_for_both_parts):
        for prefix, names in _holders(outline):
            calls = []
            for parts, call in find(names, file, day).items():
                parse = "never" if prefix else _foreign_parse_rule(outline)
                named = call._replace(function=prefix + call.function, parse=parse)
                calls.append(PartCall(file.name, parts, named))
            if calls:
                return calls
    return []


def _one_for_each_part(names: Names, file: ListedFile, day: Day) -> dict[tuple[int, ...], Function]:
    """Functions with names such as `part_one` or `solve_b`. A name with `part` is preferred."""
    by_part: dict[int, str] = {}
    for name in sorted(names, key=lambda name: "part" not in name.lower()):
        if (part := part_named(name)) and (arity(names[name]) or 0) <= 1:
            by_part.setdefault(part, name)
    return {(part,): Function(by_part[part]) for part in sorted(by_part)}


def _one_for_both_parts(
    names: Names, file: ListedFile, day: Day
) -> dict[tuple[int, ...], Function]:
    """One function such as `solve`, which gives both answers or is told the part."""
    name = next((name for name in FOR_BOTH_PARTS if name in names), None)
    if name is None:
        return {}
    last = next(reversed(arguments_of(names[name])), None)
    if last and re.fullmatch(PART_ARGUMENT, last.arg):
        if last.annotation and not re.match(r"int|Literal\[1", ast.unparse(last.annotation)):
            return {}  # It takes the author's own enum, and a number could pick the wrong part.
        return {(part,): Function(name, "the part it is given") for part in day.parts()}
    if file.part:
        return {(file.part,): Function(name)}
    return {day.parts(): Function(name, "both parts")}


def _foreign_parse_rule(outline: Outline) -> ParseRule:
    """In code that was not written for us, we call `parse` only if no function of its own does."""
    functions = [node for node in outline.tree.body if isinstance(node, FunctionNode)]
    if mentions([node for node in functions if node.name != "main"], "parse"):
        return "never"
    return "if it fits" if "parse" in outline.names else "if own"


def _given(outline: Outline, call: Function, setting: Takes | None, in_days: bool) -> Takes:
    """What the function is given: what the setting says, or else what it asks for."""
    asked_for = asked_for_by(outline, call)
    if setting:
        return "Path" if (setting, asked_for) == ("path", "Path") else setting
    if not in_days:
        return asked_for or "text"
    # A day in days/ is given the text, unless it can only mean a `Path` or finds its own input.
    if asked_for == "nothing" and ("." in call.function or READS_ITS_INPUT.search(outline.source)):
        return "nothing"
    return "Path" if asked_for == "Path" else "text"


def asked_for_by(outline: Outline, call: Function) -> Takes | None:
    """What a call's function says that it takes, or None if it does not say."""
    part_arguments = 1 if call.gives == "the part it is given" else 0
    own = _receivers(outline, call._replace(parse="never"))
    if all(arity(function) == part_arguments for function in own):
        return "nothing"
    return next(filter(None, map(what_it_takes, _receivers(outline, call))), None)


def _receivers(outline: Outline, call: Function) -> list[ast.AST | None]:
    """What may be handed the input: `parse`, the function, or a method and its constructor."""
    if call.parse != "never" and "parse" in outline.names:
        return [outline.names["parse"]]
    name, _, method = call.function.partition(".")
    node = outline.names.get(name)
    if not isinstance(node, ast.ClassDef):
        return [node]
    return [n for n in node.body if isinstance(n, FunctionNode) and n.name in (method, "__init__")]
