"""Reading a module's source without running it: the names that it defines, and its solutions.

A plain day defines `part1`, `part2` and perhaps `parse`, and does nothing when it is imported. Any
other file is handed to the workspace's discovery.
"""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_bytes
from aoc.guest.protocol import ParseRule
from aoc.model.solution import Context, Function, Interpreter, Solution
from aoc.workspace.registry import Day, FunctionLister, SolutionFile

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
LITERALS = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, ast.BinOp),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.UnaryOp, ast.Compare),
)
# A top-level call into one of these modules, such as `sys.setrecursionlimit(...)`, only prepares.
PREPARES = r"(sys|os|np|numpy|logging|warnings|random|threading|resource|pytest)\.(?!exit|stdout)"
FILLS_A_TABLE = (".append", ".add", ".update", ".extend", ".insert", ".sort", ".setdefault")
OPENS_INPUT = rb"(open|Path)\([^\n]*input|: *[\w.'\"]*Path\b"
WRITES = b"write .save .dump subprocess os.system multiprocessing concurrent".split()
PART_FUNCTION = re.compile(r"part([12])(?:_(\w+))?")
NO_INTERPRETER = Interpreter("", "")
"""For solutions that are only listed, and never run."""


Names = dict[str, ast.AST | None]
"""A module's names that may be callable. Each maps to its `def`, lambda or class, or else to None
if the source does not show what it is, as after `from helpers import parse`."""


class PartCall(NamedTuple):
    """A function to call, with the implementation and the parts that it stands for."""

    name: str
    parts: tuple[int, ...]
    call: Function


class Outline:
    """A module's syntax tree, and the names of its functions."""

    def __init__(self, path: Path, source: bytes, tree: ast.Module | None = None) -> None:
        self.path, self.source = path, source
        self.names: Names = {}
        self.imported: set[str] = set()
        """The names that `from ... import` binds, with `*` for any that it does not spell out."""
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree, self.is_readable = tree or ast.parse(source), True
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # A half-written file's parts are still listed, so that running them shows the error.
            self.tree, self.is_readable = _readable_pieces(source), False
        self._bind(self.tree.body)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def actions(self) -> list[ast.stmt]:
        """The top-level statements that do work, such as `main()` or `print(total)`."""
        return [statement for statement in self.tree.body if _acts(statement)]

    @property
    def is_script(self) -> bool:
        """Whether the file does something when it is run. Everything that asks this asks here."""
        return bool(self.actions)

    @property
    def has_main_block(self) -> bool:
        """Whether running the file does anything more than define names and press our button."""
        guards = [node for node in self.tree.body if is_main_guard(node) and _calls_in(node)]
        if self.is_script or not all(map(_is_run_button, guards)):
            return True
        return any(map(_calls_a_part, self.tree.body))

    def on_import(self) -> Iterator[ast.AST]:
        """The nodes that run when the module is imported."""
        return outside_functions(node for node in self.tree.body if not is_main_guard(node))

    def _bind(self, body: Iterable[ast.AST]) -> None:
        for node in body:
            if isinstance(node, FunctionNode | ast.ClassDef):
                self.names[node.name] = node
            elif isinstance(node, ast.ImportFrom):
                self.names |= dict.fromkeys(alias.asname or alias.name for alias in node.names)
                # `import solve as parse` is as deliberate as `parse = solve`.
                self.imported |= {alias.name for alias in node.names if not alias.asname}
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                self._bind_assigned(node)
            elif isinstance(node, ast.stmt | ast.ExceptHandler) and not is_main_guard(node):
                self._bind(ast.iter_child_nodes(node))

    def _bind_assigned(self, node: ast.Assign | ast.AnnAssign) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        value = node.value
        if isinstance(targets[0], ast.Tuple):
            self.names |= {item.id: None for item in targets[0].elts if isinstance(item, ast.Name)}
        elif value and not isinstance(value, LITERALS):
            function = value if isinstance(value, ast.Lambda) else self.names.get(dotted(value))
            self.names |= {item.id: function for item in targets if isinstance(item, ast.Name)}


def outline_of(path: Path) -> Outline:
    source = read_bytes(path)
    return _outline(path, source, _newer_trees.get(source))


_outline = lru_cache(maxsize=512)(Outline)
_newer_trees: dict[bytes, ast.Module] = {}
"""The tree of each source that only the user's Python could parse."""


def _parse_with(python: Interpreter, path: Path) -> None:
    """If we cannot parse a file, ask the Python that will run it, which may be newer than ours."""
    if python.path not in ("", sys.executable) and not (outline := outline_of(path)).is_readable:
        from aoc.workspace.newer_syntax import tree_from

        if tree := tree_from(python.path, outline.source):
            _newer_trees[outline.source] = tree


def is_main_guard(node: ast.AST) -> bool:
    """Whether the node is `if __name__ == "__main__":`."""
    if not (isinstance(node, ast.If) and isinstance(node.test, ast.Compare)):
        return False
    sides = (node.test.left, *node.test.comparators)
    return any(isinstance(side, ast.Name) and side.id == "__name__" for side in sides)


def outside_functions(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if not isinstance(node, FunctionNode | ast.Lambda):
            yield node
            yield from outside_functions(ast.iter_child_nodes(node))


def dotted(node: ast.AST) -> str:
    """The name in an expression: "sys.stdin.read" for `sys.stdin.read`, ".read" for `f().read`."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def mentions(nodes: list[ast.AST], name: str) -> bool:
    return any(isinstance(n, ast.Name) and n.id == name for node in nodes for n in ast.walk(node))


def arguments_of(node: ast.AST | None) -> list[ast.arg]:
    """A function's positional arguments, without `self`."""
    if not isinstance(node, FunctionNode | ast.Lambda):
        return []
    return [a for a in (*node.args.posonlyargs, *node.args.args) if a.arg not in ("self", "cls")]


def arity(node: ast.AST | None) -> int | None:
    """How many positional arguments we must give a function, or None if that is unknown.

    `self` is not counted. A first argument with a default is counted, since it can take the input.
    """
    if not isinstance(node, FunctionNode | ast.Lambda) or node.args.vararg:
        return None
    given = arguments_of(node)
    return max(min(1, len(given)), len(given) - len(node.args.defaults))


def _acts(statement: ast.stmt) -> bool:
    if isinstance(
        statement, FunctionNode | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assert
    ):
        return False
    if is_main_guard(statement) and _is_run_button(statement):
        return False
    for node in outside_functions([statement]):
        if isinstance(node, ast.Expr | ast.Raise):
            call = node.value if isinstance(node, ast.Expr) else node.exc
            name = dotted(call.func) if isinstance(call, ast.Call) else None
            # `table.append(...)` fills a table, but `Day().run()` and `main()` do the work.
            is_harmless = name is None or name == "aoc.main" or name.endswith(FILLS_A_TABLE)
            if not is_harmless and not re.match(PREPARES, name or ""):
                return True
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and dotted(node).endswith((".answer_a", ".answer_b", ".answers")):
            return True
    return False


def _is_run_button(guard: ast.AST) -> bool:
    """Whether a main block only calls `aoc.main`, which calls the parts as `aoc run` does.

    It may also exit with the status, and print a fixed message, as the block of `aoc new` does.
    It may not set a value such as `STEPS = 309`, because `aoc run` would not see that value.
    """
    for node in ast.walk(guard):
        is_assignment = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
        if is_assignment and not _calls_in(node):
            return False
    calls = _calls_in(guard)
    called = {dotted(call.func) for call in calls if not _prints_a_message(call)}
    return called - {"sys.exit", "exit", "SystemExit"} == {"aoc.main"}


def _calls_a_part(statement: ast.stmt) -> bool:
    """Whether a statement solves a part, as `answer = part1(text, 309)` does, and is not a test."""
    if isinstance(statement, ast.Assert):
        return False
    calls = (node for node in outside_functions([statement]) if isinstance(node, ast.Call))
    return any(PART_FUNCTION.fullmatch(dotted(call.func)) for call in calls)


def _calls_in(node: ast.AST) -> list[ast.Call]:
    return [inner for inner in ast.walk(node) if isinstance(inner, ast.Call)]


def _prints_a_message(call: ast.Call) -> bool:
    return dotted(call.func) == "print" and all(isinstance(a, ast.Constant) for a in call.args)


def _readable_pieces(source: bytes) -> ast.Module:
    """The top-level statements that parse by themselves. A broken function keeps its name."""
    body: list[ast.stmt] = []
    for piece in re.split(r"\n(?=[^\s#)\]}])", source.decode(errors="replace")):
        if name := re.match(r"def +(\w+)", piece):
            stand_in = f"def {name[1]}(text): return text"
        else:
            stand_in = "print()" if "print(" in piece and not piece.startswith("class") else ""
        for text in (piece, stand_in):
            try:
                with warnings.catch_warnings(action="ignore"):
                    body += ast.parse(text).body
                break
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
    return ast.Module(body, [])


def solutions_in(
    day: Day, file: SolutionFile, python: Interpreter, list_functions: FunctionLister | None = None
) -> list[Solution]:
    """The solutions in one of a day's files.

    If the source leaves it open which alternatives there are, `list_functions` imports the module
    to find out. Without `list_functions`, no code of the user's is run.
    """
    if not file.is_command:
        _parse_with(python, file.path)
    if not file.has_entry:
        outline = outline_of(file.path)
        if _is_plain(outline):
            kind, context = Function("part1"), day_context(day, outline)
            module = Solution(
                day.puzzle, file.name, day.parts(), day.root, file.path, python, kind, context
            )
            names = confirmed_names(outline, module, list_functions)
            calls = part_calls(names, file, day, parse_rule(outline))
            peers = [other for other in day.files if day.is_in_days(other)]
            return solutions_from(calls or missing_parts(file, day), module, day, peers)
    return day.discovery.solutions_in(day, file, python, list_functions)


def implementation_names(day: Day) -> list[str]:
    """The names that `--impl` takes. No code is run, and an unreadable file is not an error."""
    names = []
    for file in day.files:
        names.append(file.name)
        if file.name == day.default_name and not file.is_command:
            with suppress(SetupError):
                names += [solution.name for solution in solutions_in(day, file, NO_INTERPRETER)]
    return list(dict.fromkeys(names))


def generator_of(day: Day, python_for: Callable[[SolutionFile], Interpreter]) -> Solution | None:
    """The `generate` function of the first module that has one and is safe to import."""
    for file in sorted(day.files, key=lambda file: file.name != day.default_name):
        if file.is_command:
            continue
        outline = outline_of(file.path)
        may_hide_it = file.path == day.home and not outline.is_readable
        if may_hide_it or "generate" in outline.names:
            solution = solutions_in(day, file, python_for(file))[0]
            if isinstance(solution.kind, Function) or all(map(is_main_guard, outline.actions)):
                return solution._replace(kind=Function("generate"))
    return None


def _is_plain(outline: Outline) -> bool:
    """Whether the module has parts that are given their input, and does nothing by itself."""
    parts = [node for name, node in outline.names.items() if PART_FUNCTION.fullmatch(name)]
    if not parts or outline.has_main_block or any(arity(part) == 0 for part in parts):
        return False
    may_open = b"open(" in outline.source or b"Path" in outline.source
    return not (may_open and re.search(OPENS_INPUT, outline.source))


def day_context(day: Day, outline: Outline) -> Context:
    """A module in `days/` is imported by its full name. Its folder and the workspace's are on
    `sys.path`.
    """
    return Context(
        day.module_name(outline.path),
        later=(outline.path.parent, day.root),
        may_write=any(word in outline.source for word in WRITES),
        reads_examples=b"aoc" in outline.source and b".example" in outline.source,
    )


def confirmed_names(
    outline: Outline, module: Solution, list_functions: FunctionLister | None
) -> Names:
    """The module's parts. If the source leaves them in doubt, the module is imported to see.

    For example, `part1_total = count(grid)` may bind a function or a number, and `import *` may
    bring a part that the file lacks.
    """
    names = {name: node for name, node in outline.names.items() if PART_FUNCTION.fullmatch(name)}
    has_unknown_alternative = any("_" in name and not node for name, node in names.items())
    may_import_a_part = "*" in outline.imported and not {"part1", "part2"} <= names.keys()
    is_in_doubt = has_unknown_alternative or may_import_a_part
    if is_in_doubt and list_functions and (functions := list_functions(module)) is not None:
        return {name: names.get(name) for name in functions if PART_FUNCTION.fullmatch(name)}
    return names


def part_calls(names: Names, file: SolutionFile, day: Day, parse: ParseRule) -> list[PartCall]:
    """Calls of `part1` and `part2`. A day's main file may add alternatives, like `part2_fast`."""
    calls = []
    for match in filter(None, map(PART_FUNCTION.fullmatch, names)):
        function, part, alternative = match[0], int(match[1]), match[2]
        if not alternative or file.name == day.default_name:
            calls.append(
                PartCall(alternative or file.name, (part,), Function(function, parse=parse))
            )
    return calls


def missing_parts(file: SolutionFile, day: Day) -> list[PartCall]:
    """Calls for a file in which no part was seen. Running them finds the parts, or says why not."""
    return [
        PartCall(file.name, (part,), Function(f"part{part}", parse="always"))
        for part in day.parts()
    ]


def parse_rule(outline: Outline) -> ParseRule:
    """Decide whether the module's `parse` is called before a part.

    A `parse` that the module defines is always called. An imported `parse` may be a library's
    function, so it is left alone if the parts call it themselves.
    """
    if "parse" not in outline.names:
        return "if own"
    if outline.names["parse"] or "parse" not in outline.imported:
        return "always"
    functions = [node for node in outline.tree.body if isinstance(node, FunctionNode)]
    if mentions([node for node in functions if PART_FUNCTION.fullmatch(node.name)], "parse"):
        return "never"
    is_used = mentions([node for node in functions if node.name != "main"], "parse")
    return "if own" if is_used else "if it fits"


def solutions_from(
    calls: Iterable[PartCall], module: Solution, day: Day, peers: Iterable[SolutionFile]
) -> list[Solution]:
    """A solution for each call. `peers` are the files that may declare the day's parameters."""
    modules = tuple(day.module_name(peer.path) for peer in peers)
    return [
        module._replace(name=name, parts=parts, kind=call._replace(peers=modules))
        for name, parts, call in calls
    ]
