"""Whether a file is a script or a module of functions, and what those want to be given."""

import ast
import os
import re
from pathlib import Path

from aoc.core.syntax import (
    FOR_BOTH_PARTS,
    PART_FUNCTION,
    Binding,
    Bound,
    FunctionNode,
    Outline,
    arity,
    dotted,
    mentions,
    outside_functions,
    part_named,
)
from aoc.guest.protocol import Takes

READS_STREAMS = re.compile(r"(sys\.)?(stdin|argv)\b|fileinput\.")
OPENS = re.compile(r"open|.*\.(read_text|read_bytes|open)")
FETCHES = re.compile(rb"\baocd\b|\bopen\(|\bstdin\b|\bread_text\(|\bfileinput\b|\baoc\.puzzle\(")
SPLITS = re.compile(
    r".*\.split|.*(lines|_ints|_list|grid)|list|map|tuple|open|sorted|Path|.*\.array"
)
KEEPS_TEXT = re.compile(r".*\.(strip|rstrip|lstrip|replace)")
TAKES_BY_USE: dict[Takes, str] = {
    "file": r"read|readlines?",
    "path": r"read_text|open",
    "text": r"split|splitlines|strip|rstrip|replace|find|partition|startswith",
}
TAKES_BY_NAME: dict[Takes, str] = {
    "path": r".*(path|file_?name|fname)|fn",
    "file": r"f|fp|fh|fd|.*file|stream|stdin",
    "lines": r".*(lines|rows|list)",
}
LONGEST_CHAIN = 6
FOR_THE_WHOLE_FILE = ("main", "run", *FOR_BOTH_PARTS)


def is_script(
    outline: Outline, names: dict[str, Binding], functions: list[str], root: Path, home: Path | None
) -> bool:
    """`functions` are those that we would call. `home` is the day's module, for a file in days/.

    There, whatever could be called as a day is one. Elsewhere, whatever does something is a script.
    """
    if home:
        return bool(outline.actions) and _is_script_in_days(outline, names, root, home)
    if outline.actions or (
        not functions and not outline.makes_names and b"print" in outline.source
    ):
        return True
    # It does nothing when run, and may leave its answers to a runner.
    nodes = [outline.names[name].node if name in outline.names else None for name in functions]
    if answer_variables(outline) and not any(nodes):
        # `part1 = make_solver(4)` is a function, and `p1 = max(totals)` is not.
        return all(name in names and names[name].kind is Bound.DATA for name in functions)
    prints = b"print" in outline.source and not any(map(_returns_something, nodes))
    return prints and bool(uncalled_functions(outline))


def uncalled_functions(outline: Outline) -> list[tuple[int | None, str, Takes]]:
    """For its author's runner to call, each with its part if its name gives one.

    A function that the file itself mentions is left alone: a second call may differ.
    """
    used = {node.id for node in outline.nodes if isinstance(node, ast.Name)}
    takes = {
        name: given
        for name, binding in outline.names.items()
        if name not in used and (given := _given_to(outline, binding.node))
    }
    by_part = {part: name for name in takes if (part := part_named(name))}
    if whole := next((name for name in FOR_THE_WHOLE_FILE if name in takes), None):
        return [(None, whole, takes[whole])]
    return [(part, name, takes[name]) for part, name in sorted(by_part.items())]


def answer_variables(outline: Outline) -> list[tuple[int, str]]:
    """One for each part, or none: a lone `p1` is as likely a point."""
    found = sorted(
        (part, name)
        for name, binding in outline.names.items()
        if binding.kind in (Bound.DATA, Bound.ASSIGNED) and not binding.node
        if (part := part_named(name))
    )
    return found if [part for part, _ in found] == [1, 2] else []


def reads_input_itself(outline: Outline) -> bool:
    return bool(FETCHES.search(outline.source))


def what_it_takes(outline: Outline, function: ast.AST | None, depth: int = 0) -> Takes | None:
    """By what the function does with its first argument, or else by that argument's name."""
    if not isinstance(function, FunctionNode | ast.Lambda):
        return None
    arguments = [a for a in (*function.args.posonlyargs, *function.args.args) if a.arg != "self"]
    if not arguments:
        return None
    name, annotation = arguments[0].arg, arguments[0].annotation
    by_name = next(
        (t for t, names in TAKES_BY_NAME.items() if re.fullmatch(names, name, re.I)), None
    )
    is_iterated = False
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute) and dotted(node.value) == name:
            for takes, methods in TAKES_BY_USE.items():
                if re.fullmatch(methods, node.attr):
                    return takes
        elif isinstance(node, ast.Call) and _first_argument(node) == name:
            called = dotted(node.func).removeprefix("self.")
            if called in ("open", "Path"):
                return "path"
            inner = next((n for n in outline.nodes if getattr(n, "name", "") == called), None)
            if depth < 2 and (passed_on := what_it_takes(outline, inner, depth + 1)):
                return passed_on
            is_iterated |= called in ("enumerate", "zip")
        elif isinstance(node, ast.For | ast.comprehension | ast.Subscript):
            is_iterated |= (
                dotted(node.value if isinstance(node, ast.Subscript) else node.iter) == name
            )
    if annotation and by_name != "path":
        written = ast.unparse(annotation).lower()
        return "text" if written == "str" else "lines" if "list" in written else by_name
    return by_name or ("lines" if is_iterated else None)


def _first_argument(call: ast.Call) -> str:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    return dotted(given[0]) if given else ""


def _is_script_in_days(outline: Outline, names: dict[str, Binding], root: Path, home: Path) -> bool:
    parts = {name: binding for name, binding in names.items() if PART_FUNCTION.fullmatch(name)}
    if not parts:
        is_hidden = outline.makes_names and not reads_input_itself(outline)
        return not is_hidden and not _is_called_with_text(outline, names, root, home)
    if all(
        binding.kind is Bound.DATA or arity(binding.node) not in (None, 1)
        for binding in parts.values()
    ):
        return True
    if not any(binding.node or binding.is_certain for binding in parts.values()):
        is_printed = any(mentions([*outline.actions], name) for name in parts)
        return is_printed and not any(_is_called(outline, name) for name in parts)
    return not _is_called_with_text(outline, names, root, home)


def _is_called_with_text(
    outline: Outline, names: dict[str, Binding], root: Path, home: Path
) -> bool:
    """Unless its own `main` shows otherwise."""
    entries = [n for n in names if PART_FUNCTION.fullmatch(n)] or [
        n for n in names if (part_named(n) or n in FOR_BOTH_PARTS) and arity(names[n].node) == 1
    ]
    if not entries or _cannot_be_imported(outline, root):
        return False
    is_run = any(_is_called(outline, name) for name in entries)
    only_print = not any(_returns_something(names[name].node) for name in entries)
    if is_run and only_print and outline.path != home:  # The day's own are half-written.
        return False
    if not PART_FUNCTION.fullmatch(entries[0]) and is_run:
        return False  # Nothing but its own main says what it should be given.
    given_the_text = ["parse"] if "parse" in names else entries
    return not any(_gives_other_than_text(outline, name) for name in given_the_text)


def _is_called(outline: Outline, name: str) -> bool:
    return any(isinstance(n, ast.Call) and getattr(n.func, "id", "") == name for n in outline.nodes)


def _given_to(outline: Outline, node: ast.AST | None) -> Takes | None:
    """None if it is not something that we can call."""
    if not isinstance(node, FunctionNode) or node.decorator_list:
        return None
    required = len(node.args.posonlyargs) + len(node.args.args) - len(node.args.defaults)
    if required == 1 and "parse" not in outline.names:
        return what_it_takes(outline, node)
    return None if required else "nothing"


def _cannot_be_imported(outline: Outline, root: Path) -> bool:
    """At import it reads standard input, an argument, or a file that is not there."""
    for node in outline.on_import():
        if isinstance(node, ast.Attribute | ast.Name) and READS_STREAMS.match(dotted(node)):
            return True
        if isinstance(node, ast.Call) and dotted(node.func) == "input":
            return True
        if isinstance(node, ast.Call) and OPENS.fullmatch(dotted(node.func)):
            first, *others = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)] or [
                ""
            ]
            writes = any(mode in ("w", "a", "x", "wb", "ab") for mode in others)
            is_named = isinstance(first, str) and first and not writes
            if first == 0 or (
                is_named
                and not any(os.path.exists(at / str(first)) for at in (root, outline.path.parent))
            ):
                return True
    return False


def _gives_other_than_text(outline: Outline, function: str) -> bool:
    """The module's own call of this function plainly hands it lines, a file, a path or a model."""
    callers = [n for n in outline.tree.body if not re.match(r"part|test", getattr(n, "name", ""))]
    nodes = [node for caller in callers for node in ast.walk(caller)]
    calls = [n for n in nodes if isinstance(n, ast.Call) and dotted(n.func) == function and n.args]
    return bool(calls) and all(_is_not_text(call.args[0], nodes, 0) for call in calls)


def _is_not_text(value: ast.expr, nodes: list[ast.AST], depth: int) -> bool:
    if depth > LONGEST_CHAIN:
        return False
    if isinstance(value, ast.Name):
        sources = _values_of(value.id, nodes)
        return bool(sources) and all(_is_not_text(v, nodes, depth + 1) for v in sources)
    if isinstance(value, ast.Call):
        name = dotted(value.func)
        if isinstance(value.func, ast.Attribute) and KEEPS_TEXT.fullmatch(name):
            return False
        for function in (n for n in nodes if isinstance(n, FunctionNode) and n.name == name):
            returned = [
                n.value for n in ast.walk(function) if isinstance(n, ast.Return) and n.value
            ]
            return any(_is_not_text(v, nodes, depth + 1) for v in returned)
        return bool(SPLITS.fullmatch(name))
    if isinstance(value, ast.Constant):
        return bool(re.fullmatch(r"[\w./-]*(input|\.txt|\.in)", str(value.value)))
    if isinstance(value, ast.Subscript | ast.Attribute):
        return bool(READS_STREAMS.match(ast.unparse(value)))
    return isinstance(
        value, ast.ListComp | ast.List | ast.Tuple | ast.DictComp | ast.Dict | ast.SetComp
    )


def _values_of(name: str, nodes: list[ast.AST]) -> list[ast.expr]:
    values = []
    for node in nodes:
        if isinstance(node, ast.Assign) and name in map(dotted, node.targets):
            values.append(node.value)
        elif isinstance(node, ast.withitem) and dotted(node.optional_vars or node) == name:
            values.append(node.context_expr)
        elif isinstance(node, ast.ImportFrom) and node.module == "aocd":
            values += [ast.List([]) for a in node.names if a.name == name in ("lines", "numbers")]
        elif isinstance(node, FunctionNode) and name in [a.arg for a in node.args.args[:1]]:
            calls = (n for n in nodes if isinstance(n, ast.Call) and dotted(n.func) == node.name)
            given = (call.args[0] for call in calls if call.args)
            values += [value for value in given if dotted(value) != name]
    return values


def _returns_something(function: ast.AST | None) -> bool:
    if not isinstance(function, FunctionNode):
        return True
    own = outside_functions(function.body)
    return any(isinstance(n, ast.Yield) or (isinstance(n, ast.Return) and n.value) for n in own)
