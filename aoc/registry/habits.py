"""What a module calls its parts, how it gets its input, and what its author had around it."""

import ast
import os
import re
from pathlib import Path

from aoc.registry.outline import Function, Outline, dotted, outside_functions
from aoc.values.solution import Habitat, Takes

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


def reads_input_itself(outline: Outline) -> bool:
    return bool(FETCHES.search(outline.source))


def cannot_be_imported(outline: Outline, root: Path) -> bool:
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
            if first == 0 or (is_named and not _exists(str(first), root, outline.path.parent)):
                return True
    return False


def gives_other_than_text(outline: Outline, function: str) -> bool:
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
        for function in (n for n in nodes if isinstance(n, Function) and n.name == name):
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
        elif isinstance(node, Function) and name in [a.arg for a in node.args.args[:1]]:
            calls = (n for n in nodes if isinstance(n, ast.Call) and dotted(n.func) == node.name)
            given = (call.args[0] for call in calls if call.args)
            values += [value for value in given if dotted(value) != name]
    return values


def what_it_takes(outline: Outline, function: ast.AST | None, depth: int = 0) -> Takes | None:
    """By what the function does with its first argument, or else by that argument's name."""
    if not isinstance(function, Function | ast.Lambda):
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


def wants_argument(outline: Outline) -> bool:
    """Whether a first argument would be taken for the input's path, and not for a switch."""
    if re.search(
        rb"\bint\((sys\.)?argv\[1\]|argv\[1\] *(==|!=|in\b)|globals\(\)\[", outline.source
    ):
        return False
    if re.search(
        rb"argv\[(1|-1)\]|for \w+ in (sys\.)?argv|= *(sys\.)?argv\b|argv\.pop\(|click\.argument",
        outline.source,
    ):
        return True
    for node in outline.nodes if b"add_argument" in outline.source else ():
        if isinstance(node, ast.Call) and dotted(node.func).endswith(".add_argument") and node.args:
            name = str(getattr(node.args[0], "value", "-"))
            if not name.startswith("-"):
                return not re.search(r"part|day|year|mode", name, re.IGNORECASE)
    return False


def prompts(outline: Outline) -> bool:
    """Whether it asks a question, where a bare `input()` reads a line of the puzzle's."""
    calls = (node for node in outline.nodes if isinstance(node, ast.Call))
    return any(dotted(call.func) == "input" and call.args for call in calls)


def habitat_of(outline: Outline, root: Path) -> Habitat:
    """For a module outside `days/`, or a script inside it."""
    folder = outline.path.parent
    levels = [n.level for n in outline.nodes if isinstance(n, ast.ImportFrom)]
    above = [at for at in folder.parents if at.is_relative_to(root)]
    if climbs := max(levels, default=0):  # It was run as a module of a package.
        packages = [folder, *above]
        base = packages[min(climbs, len(packages)) - 1].parent
        while base != root and base.is_relative_to(root) and (base / "__init__.py").exists():
            base = base.parent
        module = ".".join(outline.path.relative_to(base).with_suffix("").parts)
        return Habitat(module, _working_folder(outline, root, root), (base,), (folder, *above))
    module = re.sub(r"\W", "_", outline.path.stem)
    return Habitat(module, _working_folder(outline, root, folder), (folder,), tuple(above))


def _working_folder(outline: Outline, root: Path, usual: Path) -> Path:
    """The one from which the relative paths in its source lead somewhere."""
    texts = {
        n.value for n in outline.nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)
    }
    paths = [text for text in texts if re.fullmatch(r"\w[\w -]*[./][\w ./-]*|\./\w.*", text)]
    folders = [usual, *(at for at in outline.path.parents if at.is_relative_to(root))]

    def hits(folder: Path) -> int:
        return sum(_exists(os.path.normpath(path).split(os.sep)[0], folder) for path in paths)  # noqa: PTH206

    return max(folders, key=hits)


def _exists(path: str, *folders: Path) -> bool:
    return any(os.path.exists(folder / path) for folder in folders)  # noqa: PTH110  (any text)


def returns_something(function: ast.AST | None) -> bool:
    if not isinstance(function, Function):
        return True
    own = outside_functions(function.body)
    return any(isinstance(n, ast.Yield) or (isinstance(n, ast.Return) and n.value) for n in own)
