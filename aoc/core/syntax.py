"""What a module's syntax tree shows of it, and what people call their parts. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from aoc.basics.reading import read_bytes

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
LITERALS = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, ast.BinOp),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.UnaryOp, ast.Compare),
)
MAKES_NAMES = re.compile(rb"\b(globals|vars|locals|exec|setattr)\(|^def __getattr__", re.MULTILINE)
# Statements that prepare a module, and do not make it a script.
SET_UP = re.compile(
    r"(sys|os|np|numpy|logging|warnings|random|threading|resource|pytest)\.(?!exit|stdout)"
)
FOLLOWED_STARS = 4
PART_FUNCTION = re.compile(r"part([12])(?:_(\w+))?")
FOR_BOTH_PARTS = ("solve", "solution")
PART_SPELLINGS = (
    *(("1", "2"), ("01", "02"), ("a", "b"), ("one", "two"), ("i", "ii")),
    *(("silver", "gold"), ("first", "second")),
)
PART_NUMBERS = {word: number for pair in PART_SPELLINGS for number, word in enumerate(pair, 1)}
OTHER_PART_NAME = (
    r"(?:(?:solve|solution|answer|run|do|get|compute|day_?\d\d?)_?)?"
    r"(?:(?:part|pt|p|star|puzzle|task|solve|solution)_?(1|2|one|two|a|b|first|second)"
    r"|(first|second)_?(?:part|star|puzzle|task|half)|(silver|gold))"
    r"(?:_?(?:answer|solution|result))?"
)


class Bound(Enum):
    DEFINED = auto()
    """By `def` or `class`."""
    ASSIGNED = auto()
    IMPORTED = auto()
    DATA = auto()
    """Plainly nothing that can be called."""


class Binding(NamedTuple):
    kind: Bound
    node: ast.AST | None = None
    """The function, lambda or class, where the tree has it."""
    is_certain: bool = True
    """False under an `if` or a `try`, or if only running it would show what it is."""


class Outline:
    def __init__(self, path: Path, source: bytes) -> None:
        self.path, self.source = path, source
        self.names: dict[str, Binding] = {}
        self.stars: list[ast.ImportFrom] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree, self.is_readable = ast.parse(source), True
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # Half-written, or for a newer Python than ours. Its own interpreter has the last word.
            self.tree, self.is_readable = _readable_pieces(source), False
        self._bind(self.tree.body, is_certain=True)

    @property
    def makes_names(self) -> bool:
        return bool(MAKES_NAMES.search(self.source))

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def actions(self) -> list[ast.stmt]:
        """The statements that make it a script: whatever does something, outside any function."""
        return [statement for statement in self.tree.body if _acts(statement)]

    def on_import(self) -> Iterator[ast.AST]:
        """The nodes that run when it is imported."""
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
            else:  # To give it a name with `as` is as deliberate as to assign it.
                kind = Bound.ASSIGNED if alias.asname else Bound.IMPORTED
                self.names[alias.asname or alias.name] = Binding(kind, None, is_certain)

    def _bind_target(self, target: ast.expr, value: ast.expr | None, is_certain: bool) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            values = value.elts if isinstance(value, ast.Tuple) else []
            for at, element in enumerate(target.elts):
                self._bind_target(element, values[at] if at < len(values) else None, is_certain)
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


def part_named(name: str) -> int | None:
    match = re.fullmatch(OTHER_PART_NAME, name, re.IGNORECASE | re.ASCII)
    return PART_NUMBERS[next(filter(None, match.groups())).lower()] if match else None


def outline_of(path: Path) -> Outline:
    return _outline(path, read_bytes(path))


_outline = lru_cache(maxsize=512)(Outline)


def names_with_stars(outline: Outline, root: Path, depth: int = 0) -> dict[str, Binding]:
    """Its names, and those that `import *` brings from the user's other modules."""
    names: dict[str, Binding] = {}
    for star in outline.stars if depth < FOLLOWED_STARS else ():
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
    """`sys.stdin.read` for that expression, and `.read` where it hangs on something else."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def mentions(nodes: list[ast.AST], name: str) -> bool:
    return any(isinstance(n, ast.Name) and n.id == name for node in nodes for n in ast.walk(node))


def arity(node: ast.AST | None) -> int | None:
    """How many arguments it must be given, `self` aside. None if the tree does not show."""
    if not isinstance(node, FunctionNode | ast.Lambda) or node.args.vararg:
        return None
    given = [a for a in (*node.args.posonlyargs, *node.args.args) if a.arg not in ("self", "cls")]
    return max(min(1, len(given)), len(given) - len(node.args.defaults))


def _acts(statement: ast.stmt) -> bool:
    if isinstance(
        statement, FunctionNode | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assert
    ):
        return False
    if is_main_guard(statement) and "aoc.main" in map(dotted, ast.walk(statement)):
        return False  # The run button, which calls the module's functions as we would.
    for node in outside_functions([statement]):
        if isinstance(node, ast.Expr | ast.Raise):
            call = node.value if isinstance(node, ast.Expr) else node.exc
            name = dotted(call.func) if isinstance(call, ast.Call) else None
            # `table.append(...)` fills a table, but `Day().run()` and `main()` do the work.
            fills = re.search(r"\.(append|add|update|extend|insert|sort|setdefault)$", name or "")
            if name is not None and name != "aoc.main" and not SET_UP.match(name) and not fills:
                return True
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and dotted(node).endswith((".answer_a", ".answer_b", ".answers")):
            return True
    return False


def _readable_pieces(source: bytes) -> ast.Module:
    """Each top-level statement that parses alone. A function that does not keeps its name."""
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
