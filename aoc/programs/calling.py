"""Whether a file is a script or a module of functions, and what input its functions expect."""

import ast
import re

from aoc.core.solution import Solution
from aoc.core.syntax import (
    PART_FUNCTION,
    Binding,
    Bound,
    FunctionNode,
    Outline,
    arity,
    dotted,
    mentions,
    outline_of,
    outside_functions,
)
from aoc.guest.protocol import Takes
from aoc.programs.part_names import part_named as part_named

FOR_BOTH_PARTS = ("solve", "solution")
READS_STREAMS = re.compile(r"(sys\.)?(stdin|argv)\b|fileinput\.")
FETCHES = re.compile(rb"\baocd\b|\bopen\(|\bstdin\b|\bread_text\(|\bfileinput\b|\baoc\.puzzle\(")
SPLITS = re.compile(
    r".*\.split|.*(lines|_ints|_list|grid)|list|map|tuple|open|sorted|Path|.*\.array"
)
KEEPS_TEXT = re.compile(r".*\.(strip|rstrip|lstrip|replace)")
TAKES_BY_USE: dict[Takes, str] = {
    "file": r"read|readlines?",
    "Path": r"read_text|read_bytes|open",
    "text": r"split|splitlines|strip|rstrip|replace|find|partition|startswith",
}
TAKES_BY_NAME: dict[Takes, str] = {
    "path": r".*(path|file_?name|fname)|fn",
    "file": r"f|fp|fh|fd|.*file|stream|stdin",
    "lines": r".*(lines|rows|list)",
}
IS_A_PATH = r"'?(\w+\.)?(Pure|Posix)?Path( \| None)?'?"
LONGEST_CHAIN = 6
FOR_THE_WHOLE_FILE = ("main", "run", *FOR_BOTH_PARTS)


def hint_to_call_functions(script: Solution) -> str | None:
    """For a script that printed nothing: the setting that has its parts called, if it has any."""
    assert script.file
    outline = outline_of(script.file)
    for name, binding in outline.names.items():
        if part_named(name) and isinstance(binding.node, FunctionNode):
            takes = (what_it_takes(outline, binding.node) or "text").lower()
            return f'To have `{name}` called, set `takes = "{takes}"` in the file\'s entry.'
    return None


def has_parts_that_take_text(outline: Outline, names: dict[str, Binding], is_main: bool) -> bool:
    """Whether a file in `days/` has a `part1` or a `part2` that we can import and give the text.

    We call such parts even if the file also has a main block. `is_main` is true for the day's own
    module, and false for a file such as `day07_friend.py`.
    """
    parts = [name for name in names if PART_FUNCTION.fullmatch(name)]
    if not outline.actions and not parts:  # A new day may have nothing but `parse` so far.
        return "parse" in names and "main" not in names
    if not any(_may_take_one_argument(outline, name, names[name]) for name in parts):
        return False
    if not outline.actions:
        return True
    # The user's own parts that only print are half-written. A friend's parts print their answers.
    only_print = not any(_returns_something(names[name].node) for name in parts)
    if only_print and not is_main and any(_is_called(outline, name) for name in parts):
        return False
    # Importing such a friend's script solves the puzzle, so calling its parts would time it twice.
    # A script cannot be given parameters, so parts that have some are still called.
    has_parameters = any(_has_defaults(names[name].node) for name in parts)
    if not (is_main or has_parameters) and _solves_on_import(outline, parts):
        return False
    given_the_text = ["parse"] if "parse" in names else parts
    return not _reads_a_stream_on_import(outline) and not any(
        _gives_other_than_text(outline, name) for name in given_the_text
    )


def is_script(outline: Outline, names: dict[str, Binding], functions: list[str]) -> bool:
    """Whether a file is run from the top. Otherwise we import it, and call these functions.

    A file that does something when it is run is a script, whatever functions it has.
    """
    if outline.actions or (
        not functions and not outline.makes_names and b"print" in outline.source
    ):
        return True
    # The file does nothing when it is run. Its author's runner may read its variables.
    nodes = [outline.names[name].node if name in outline.names else None for name in functions]
    if answer_variables(outline) and not any(nodes):
        # `part1 = make_solver(4)` is a function, and `p1 = max(totals)` is not.
        return all(name in names and names[name].kind is Bound.DATA for name in functions)
    prints = b"print" in outline.source and not any(map(_returns_something, nodes))
    return prints and bool(uncalled_functions(outline))


def uncalled_functions(outline: Outline) -> list[tuple[int | None, str, Takes]]:
    """The functions that the file leaves for its author's runner to call.

    Each is given as its part (None for both), its name and what it takes. A function that the file
    itself mentions is left out, because calling it a second time could give another result.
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
    """The variables that hold the two answers, such as `p1` and `p2`, each with its part.

    A file must have both, because a `p1` with no `p2` could just as well be a point.
    """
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
    """Guess whether a function expects the text, its lines, an open file or a path.

    What the function does with its first argument decides. Otherwise the argument's name does.
    """
    if not isinstance(function, FunctionNode | ast.Lambda):
        return None
    arguments = [a for a in (*function.args.posonlyargs, *function.args.args) if a.arg != "self"]
    if not arguments:
        return None
    name, annotation = arguments[0].arg, arguments[0].annotation
    if annotation and re.fullmatch(IS_A_PATH, ast.unparse(annotation)):
        return "Path"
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


def _is_called(outline: Outline, name: str) -> bool:
    return any(isinstance(n, ast.Call) and getattr(n.func, "id", "") == name for n in outline.nodes)


def _given_to(outline: Outline, node: ast.AST | None) -> Takes | None:
    """What we would pass to this function, or None if we cannot tell how to call it."""
    if not isinstance(node, FunctionNode) or node.decorator_list:
        return None
    required = len(node.args.posonlyargs) + len(node.args.args) - len(node.args.defaults)
    if required == 1 and "parse" not in outline.names:
        return what_it_takes(outline, node)
    return None if required else "nothing"


def _may_take_one_argument(outline: Outline, name: str, binding: Binding) -> bool:
    if binding.node or binding.is_certain:
        return binding.kind is not Bound.DATA and arity(binding.node) in (None, 1)
    # After `part1 = f(x)`, a file that prints `part1` and never calls it has an answer there.
    return _is_called(outline, name) or not mentions([*outline.actions], name)


def _has_defaults(function: ast.AST | None) -> bool:
    return isinstance(function, FunctionNode) and bool(
        function.args.defaults or function.args.kwonlyargs
    )


def _solves_on_import(outline: Outline, parts: list[str]) -> bool:
    """Whether importing the module reads its input, and prints what one of its parts returns."""
    prints = [
        n for n in outline.on_import() if isinstance(n, ast.Call) and dotted(n.func) == "print"
    ]
    return reads_input_itself(outline) and any(mentions([*prints], name) for name in parts)


def _reads_a_stream_on_import(outline: Outline) -> bool:
    """Whether importing the module would read standard input or a command-line argument."""
    for node in outline.on_import():
        if isinstance(node, ast.Attribute | ast.Name) and READS_STREAMS.match(dotted(node)):
            return True
        if isinstance(node, ast.Call) and ast.unparse(node).startswith(("input(", "open(0")):
            return True
    return False


def _gives_other_than_text(outline: Outline, function: str) -> bool:
    """Whether the module's own calls pass this function something else, such as a list of lines."""
    callers = [n for n in outline.tree.body if not re.match(r"part|test", getattr(n, "name", ""))]
    nodes = [node for caller in callers for node in ast.walk(caller)]
    calls = [n for n in nodes if isinstance(n, ast.Call) and dotted(n.func) == function and n.args]
    return bool(calls) and all(_is_not_text(call.args[0], nodes, 0) for call in calls)


def _is_not_text(value: ast.expr, nodes: list[ast.AST], depth: int) -> bool:
    """Whether an expression clearly gives something other than the input's text."""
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
    """Every expression whose value a variable may get, by assignment, `with` or as an argument."""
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
