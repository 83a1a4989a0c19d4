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
from enum import Enum, auto
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.reading import read_bytes
from aoc.core.catalog import Day, FunctionLister, SolutionFile
from aoc.core.solution import Function, Interpreter, Setup, Solution
from aoc.guest.protocol import ParseRule

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
LITERALS = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, ast.BinOp),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.UnaryOp, ast.Compare),
)
NAME_MAKERS = (b"globals(", b"vars(", b"locals(", b"exec(", b"setattr(", b"def __getattr__")
MAKES_NAMES = rb"(?m)\b(globals|vars|locals|exec|setattr)\(|^def __getattr__"
# A top-level call into one of these modules, such as `sys.setrecursionlimit(...)`, only prepares.
PREPARES = r"(sys|os|np|numpy|logging|warnings|random|threading|resource|pytest)\.(?!exit|stdout)"
FILLS_A_TABLE = (".append", ".add", ".update", ".extend", ".insert", ".sort", ".setdefault")
OPENS_INPUT = rb"(open|Path)\([^\n]*input|: *[\w.'\"]*Path\b"
WRITES = b"write .save .dump subprocess os.system multiprocessing concurrent".split()
DEEPEST_STAR_IMPORT = 4
PART_FUNCTION = re.compile(r"part([12])(?:_(\w+))?")
NO_INTERPRETER = Interpreter("", "")
"""For solutions that are only listed, and never run."""


class Bound(Enum):
    """How a name got its value."""

    DEFINED = auto()
    """By `def` or `class`."""
    ASSIGNED = auto()
    IMPORTED = auto()
    DATA = auto()
    """The value certainly cannot be called: it is a literal or a module."""


class Binding(NamedTuple):
    kind: Bound
    node: ast.AST | None = None
    """The function, lambda or class that the name stands for, if the source shows it."""
    is_certain: bool = True
    """False if the name is bound under an `if` or a `try`, or to the result of a call."""


class PartCall(NamedTuple):
    """A function to call, with the implementation and the parts that it stands for."""

    name: str
    parts: tuple[int, ...]
    call: Function


class Outline:
    """A module's syntax tree, and the names that it binds at the top level."""

    def __init__(self, path: Path, source: bytes, tree: ast.Module | None = None) -> None:
        self.path, self.source = path, source
        self.names: dict[str, Binding] = {}
        self.stars: list[ast.ImportFrom] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree, self.is_readable = tree or ast.parse(source), True
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # A half-written file's parts are still listed, so that running them shows the error.
            self.tree, self.is_readable = _readable_pieces(source), False
        self._bind(self.tree.body, is_certain=True)

    @property
    def makes_names(self) -> bool:
        """Whether the module may create names as it runs, as with `globals()[name] = ...`."""
        is_possible = any(word in self.source for word in NAME_MAKERS)  # Quicker than compiling.
        return is_possible and bool(re.search(MAKES_NAMES, self.source))

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def actions(self) -> list[ast.stmt]:
        """The top-level statements that do work, such as `main()` or `print(total)`."""
        return [statement for statement in self.tree.body if _acts(statement)]

    @property
    def has_main_block(self) -> bool:
        """Whether running the file does anything more than define names and press our button."""
        guards = [node for node in self.tree.body if is_main_guard(node) and _calls_in(node)]
        return bool(self.actions) or not all(map(_is_run_button, guards))

    def on_import(self) -> Iterator[ast.AST]:
        """The nodes that run when the module is imported."""
        return outside_functions(node for node in self.tree.body if not is_main_guard(node))

    def _bind(self, body: Iterable[ast.AST], is_certain: bool) -> None:
        for node in body:
            if isinstance(node, FunctionNode | ast.ClassDef):
                self.names[node.name] = Binding(Bound.DEFINED, node, is_certain)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self.names[alias.asname or alias.name.partition(".")[0]] = Binding(Bound.DATA)
            elif isinstance(node, ast.ImportFrom):
                self._bind_imported(node, is_certain)
            elif isinstance(node, ast.Assign):
                for target in node.targets:
                    self._bind_target(target, node.value, is_certain)
            elif isinstance(node, ast.AnnAssign) and node.value:
                self._bind_target(node.target, node.value, is_certain)
            elif isinstance(node, ast.Delete):
                for target in node.targets:
                    self.names.pop(ast.unparse(target), None)
            elif isinstance(node, ast.stmt | ast.ExceptHandler) and not is_main_guard(node):
                self._bind(ast.iter_child_nodes(node), is_certain=False)

    def _bind_imported(self, node: ast.ImportFrom, is_certain: bool) -> None:
        for alias in node.names:
            if alias.name == "*":
                self.stars.append(node)
            else:  # `import solve as part1` is as deliberate as `part1 = solve`.
                kind = Bound.ASSIGNED if alias.asname else Bound.IMPORTED
                self.names[alias.asname or alias.name] = Binding(kind, None, is_certain)

    def _bind_target(self, target: ast.expr, value: ast.expr | None, is_certain: bool) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            values = value.elts if isinstance(value, ast.Tuple) else []
            for index, element in enumerate(target.elts):
                paired = values[index] if index < len(values) else None
                self._bind_target(element, paired, is_certain)
        elif not isinstance(target, ast.Name):
            return
        elif isinstance(value, LITERALS):
            self.names[target.id] = Binding(Bound.DATA, None, is_certain)
        elif isinstance(value, ast.Lambda):
            self.names[target.id] = Binding(Bound.ASSIGNED, value, is_certain)
        elif isinstance(value, ast.Name) and (same := self.names.get(value.id)):
            kind = Bound.DATA if same.kind is Bound.DATA else Bound.ASSIGNED
            self.names[target.id] = Binding(kind, same.node, is_certain and same.is_certain)
        else:
            self.names[target.id] = Binding(Bound.ASSIGNED, None, is_certain=False)


def outline_of(path: Path) -> Outline:
    source = read_bytes(path)
    return _outline(path, source, _newer_trees.get(source))


_outline = lru_cache(maxsize=512)(Outline)
_newer_trees: dict[bytes, ast.Module] = {}
"""The tree of each source that only the user's Python could parse."""


def _parse_with(python: Interpreter, path: Path) -> None:
    """If we cannot parse a file, ask the Python that will run it, which may be newer than ours."""
    if python.path not in ("", sys.executable) and not (outline := outline_of(path)).is_readable:
        from aoc.core.newer_syntax import tree_from

        if tree := tree_from(python.path, outline.source):
            _newer_trees[outline.source] = tree


def names_with_stars(outline: Outline, root: Path, depth: int = 0) -> dict[str, Binding]:
    """The module's names, with those that `import *` brings from the user's other modules."""
    names: dict[str, Binding] = {}
    for star in outline.stars if depth < DEEPEST_STAR_IMPORT else ():
        base = (
            outline.path.parents[star.level - 1]
            if 0 < star.level < len(outline.path.parts)
            else root
        )
        stem = base.joinpath(*(star.module or "").split("."))
        for path in filter(Path.is_file, (stem.with_name(f"{stem.name}.py"), stem / "__init__.py")):
            theirs = names_with_stars(outline_of(path), root, depth + 1)
            is_certain = "__all__" not in theirs
            names |= {
                name: binding._replace(is_certain=binding.is_certain and is_certain)
                for name, binding in theirs.items()
                if not name.startswith("_")
            }
    return names | outline.names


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


def arity(node: ast.AST | None) -> int | None:
    """How many positional arguments we must give a function, or None if that is unknown.

    `self` is not counted. A first argument with a default is counted, since it can take the input.
    """
    if not isinstance(node, FunctionNode | ast.Lambda) or node.args.vararg:
        return None
    given = [a for a in (*node.args.posonlyargs, *node.args.args) if a.arg not in ("self", "cls")]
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
    """
    calls = _calls_in(guard)
    called = {dotted(call.func) for call in calls if not _prints_a_message(call)}
    return called - {"sys.exit", "exit", "SystemExit"} == {"aoc.main"}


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
        names = names_with_stars(outline, day.root)
        if _is_plain(outline, names):
            kind, setup = Function("part1"), day_setup(day, outline)
            module = Solution(
                day.puzzle, file.name, day.parts(), day.root, file.path, python, kind, setup
            )
            names = confirmed_names(outline, names, module, list_functions)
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
        may_hide_it = file.path == day.home and (outline.makes_names or not outline.is_readable)
        if may_hide_it or "generate" in names_with_stars(outline, day.root):
            solution = solutions_in(day, file, python_for(file))[0]
            if isinstance(solution.kind, Function) or all(map(is_main_guard, outline.actions)):
                return solution._replace(kind=Function("generate"))
    return None


def _is_plain(outline: Outline, names: dict[str, Binding]) -> bool:
    """Whether the module has parts that are given their input, and does nothing by itself."""
    parts = [binding for name, binding in names.items() if PART_FUNCTION.fullmatch(name)]
    if not parts or outline.has_main_block or any(arity(part.node) == 0 for part in parts):
        return False
    may_open = b"open(" in outline.source or b"Path" in outline.source
    return not (may_open and re.search(OPENS_INPUT, outline.source))


def day_setup(day: Day, outline: Outline) -> Setup:
    """A module in `days/` is imported by its full name, with the workspace on `sys.path`."""
    return Setup(
        day.module_name(outline.path),
        later=(day.root,),
        may_write=any(word in outline.source for word in WRITES),
        reads_examples=b"aoc" in outline.source and b".example" in outline.source,
    )


def confirmed_names(
    outline: Outline,
    names: dict[str, Binding],
    module: Solution,
    list_functions: FunctionLister | None,
) -> dict[str, Binding]:
    """Correct the names by importing the module, if its source leaves an alternative in doubt.

    For example, `part1_total = count(grid)` may bind a function or a number.
    """
    alternatives = {name for name in names if PART_FUNCTION.fullmatch(name) and "_" in name}
    is_clear = not outline.makes_names and all(names[name].is_certain for name in alternatives)
    if is_clear or not list_functions or (functions := list_functions(module)) is None:
        return names
    not_functions = alternatives - set(functions)
    kept = {name: binding for name, binding in names.items() if name not in not_functions}
    return dict.fromkeys(filter(PART_FUNCTION.fullmatch, functions), Binding(Bound.ASSIGNED)) | kept


def part_calls(
    names: dict[str, Binding], file: SolutionFile, day: Day, parse: ParseRule
) -> list[PartCall]:
    """Calls of `part1` and `part2`. A day's main file may add alternatives, like `part2_fast`."""
    calls = []
    for function, binding in names.items():
        if match := PART_FUNCTION.fullmatch(function):
            part, alternative = int(match[1]), match[2]
            if not alternative or (
                file.name == day.default_name and binding.kind is not Bound.DATA
            ):
                call = Function(function, parse=parse)
                calls.append(PartCall(alternative or file.name, (part,), call))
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
    binding = outline.names.get("parse")
    if binding is None:
        return "if own"
    if binding.kind is not Bound.IMPORTED:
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
