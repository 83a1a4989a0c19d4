"""Compiling the user's code so that its operations can be watched, which no tracer can do.

`a < b` becomes `__aoc_watchers__[7](a, b)`. After a fixed number of calls, the plain operation
takes the watcher's place in that list. The answer of such a run is never shown.
"""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from itertools import chain, groupby, islice
from types import CodeType
from typing import Any, Callable

from ..protocol import Seen
from ..variables import brief
from . import corners
from .corners import Corner

TABLE = "__aoc_watchers__"
MOST_LOOKS, MOST_TESTS, MOST_ITEMS = 20_000, 1_000_000, 100_000
ITEMS_TO_A_LOOK = 50
COMPILERS = ("numba", "jax", "taichi")
"""These libraries compile a function's bytecode, and cannot compile calls of our watchers."""
LEFT_ALONE = ("annotation", "returns", "pattern", "type_params")
ARITHMETIC = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Pow: "pow"},
    **{ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.MatMult: "matmul", ast.LShift: "lshift"},
}
ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
HARMLESS = (ast.Name, ast.Constant, ast.Attribute, ast.BinOp, ast.UnaryOp, ast.Tuple)
HARMLESS_PARTS = (ast.operator, ast.unaryop, ast.expr_context)

Report = Callable[[Seen], None]
Tell = Callable[[Corner], None]

compiled_files: set[str] = set()
_watchers: list[Any] = []


def compile_watched(source: Any, file: str, report: Report) -> CodeType:
    """Compile a module, given as bytes or as a syntax tree, with its operations watched."""
    setattr(builtins, TABLE, _watchers)
    compiled_files.add(file)
    tree = ast.parse(source, file)
    imported = (n for n in ast.walk(tree) if isinstance(n, (ast.Import, ast.ImportFrom)))
    if not any(name in ast.dump(node) for node in imported for name in COMPILERS):
        tree = ast.fix_missing_locations(_Rewriter(file, report).visit(tree))
    return compile(tree, file, "exec", dont_inherit=True)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: str, report: Report) -> None:
        self._file, self._report = file, report
        self._just_compared: set[ast.AST] = set()
        """The assignments to a variable that the `if` around them has just compared."""

    def generic_visit(self, node: Any) -> Any:
        kept = {name: getattr(node, name) for name in LEFT_ALONE if getattr(node, name, None)}
        vars(node).update(dict.fromkeys(kept))
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def visit_If(self, node: Any) -> Any:
        if isinstance(node, ast.If):
            self._just_compared.update(_assignments_to_compared(node))
        test, node.test = node.test, ast.Constant(True)
        self.generic_visit(node)
        node.test = self._test(test)
        return node

    visit_IfExp = visit_While = visit_If

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        tests, node.ifs = node.ifs, []
        self.generic_visit(node)
        node.ifs = [self._test(test) for test in tests]
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        kinds, operands = [type(op) for op in node.ops], [node.left, *node.comparators]
        if not (set(kinds) <= ORDERS.keys() and all(map(_is_harmless, operands[1:-1]))):
            return self.generic_visit(node)
        links = [
            self._watched(node, ORDERS[kind], corners.of_order, [deepcopy(left), deepcopy(right)])
            for kind, left, right in zip(kinds, operands, operands[1:])
        ]
        return ast.copy_location(ast.BoolOp(ast.And(), links), node) if links[1:] else links[0]

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        if not (name := ARITHMETIC.get(type(node.op))):
            return self.generic_visit(node)
        look = partial(corners.of_arithmetic, name)
        return self._watched(node, getattr(operator, name), look, [node.left, node.right])

    def visit_Assign(self, node: ast.Assign) -> Any:
        """Watch the old value beside the new one, wherever the old value is safe to read."""
        target, look = deepcopy(node.targets[0]), None
        if node in self._just_compared and isinstance(target, ast.Name):
            look, old = corners.of_assigning, [ast.Name(target.id, ast.Load())]
        elif isinstance(target, ast.Subscript) and _is_harmless(target, ast.Subscript):
            look, old = corners.of_storing, [target.value, target.slice]  # type: ignore[assignment,list-item]
        # A computed value, as in `(turn + 1) % 4`, is meant to go down at times.
        if look is None or len(node.targets) > 1 or isinstance(node.value, ast.BinOp):
            return self.generic_visit(node)
        node.value = self._watched(node, lambda new, *_: new, look, [node.value, *old])
        node.targets = [self.visit(node.targets[0])]
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        name = ARITHMETIC.get(type(node.op))
        if not (name and _is_harmless(node.target, ast.Subscript, ast.Slice)) or _may_move(node):
            return self.generic_visit(node)
        before = deepcopy(node.target)
        before.ctx = ast.Load()
        act, look = getattr(operator, f"i{name}"), partial(corners.of_update, name)
        value = self._watched(node, act, look, [before, node.value], looks_first=name != "truediv")
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        index = node.slice
        inner = index.elts if isinstance(index, ast.Tuple) else []
        is_ours = getattr(node.value, "id", "") == TABLE
        if is_ours or any(isinstance(child, (ast.Slice, ast.Starred)) for child in inner):
            return self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            is_from_end = _has_minus(index)
            if isinstance(index, ast.Slice):
                ends = (index.lower, index.upper, index.step)
                index = _call(_kept(slice), node, [end or ast.Constant(None) for end in ends])
            look = partial(corners.of_reading, is_from_end)
            return self._watched(node, operator.getitem, look, [node.value, index])
        is_plain = not (isinstance(index, ast.Slice) or _has_minus(index))
        if not (is_plain and _is_harmless(node.value, ast.Subscript)):
            return self.generic_visit(node)
        operands = [deepcopy(node.value), index]
        node.slice = self._watched(node, lambda _, key: key, corners.of_writing, operands)
        node.value = self.visit(node.value)
        return node

    def visit_DictComp(self, node: ast.DictComp) -> Any:
        if node.value is None:  # `**` in a comprehension, since Python 3.15.
            return self.generic_visit(node)
        pairs = ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        return self._watched(node, dict, corners.of_gathering, [ast.copy_location(pairs, node)])

    def visit_SetComp(self, node: ast.SetComp) -> Any:
        items = ast.copy_location(ast.ListComp(node.elt, node.generators), node)
        return self._watched(node, set, corners.of_gathering, [items])

    def visit_Call(self, node: ast.Call) -> Any:
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if name not in corners.CALLS:
            return self.generic_visit(node)
        watcher = partial(_watch_call, self._teller(node), len(_watchers), [MOST_LOOKS], name)
        index = _kept(partial(_unless_own, watcher))
        self.generic_visit(node)
        node.func = _call(index, node, [node.func])
        return node

    def _test(self, node: ast.expr) -> ast.expr:
        """Each side of an `and` or an `or` is a branch of its own."""
        if isinstance(node, ast.BoolOp):
            node.values = [self._test(value) for value in node.values]
            return node
        if isinstance(node, ast.Constant):
            return node
        tell, index, ways, left = self._teller(node), len(_watchers), set(), MOST_TESTS

        def watcher(value: object) -> bool:
            nonlocal left
            left -= 1
            if (way := bool(value)) not in ways:
                ways.add(way)
                tell(("true" if way else "false",))
            if len(ways) == 2 or left < 0:
                _watchers[index] = bool
            return way

        return _call(_kept(watcher), node, [self.visit(node)])

    def _watched(
        self, node: Any, act: Any, look: Any, operands: list[Any], *, looks_first: bool = False
    ) -> ast.expr:
        """`look` is given the result and the operands. If it looks first, the result is None."""
        tell, index, left = self._teller(node), len(_watchers), MOST_LOOKS

        def watcher(*values: object) -> object:
            nonlocal left
            left -= 1
            if left < 0:
                _watchers[index] = act
            result = None if looks_first else act(*values)
            try:
                if corner := look(result, *values):
                    tell(corner)
            except Exception:  # The operands are not of the types that this look expects.
                pass
            return act(*values) if looks_first else result

        return _call(_kept(watcher), node, [self.visit(operand) for operand in operands])

    def _teller(self, node: Any) -> Tell:
        told: set[object] = set()
        span = node.col_offset, node.end_lineno, node.end_col_offset

        def tell(corner: Corner) -> None:
            name, *operands = corner
            if name not in told:
                told.add(name)
                values = tuple(map(brief, operands))
                self._report(Seen(self._file, node.lineno, name, span, values))

        return tell


def _assignments_to_compared(node: ast.If) -> Iterator[ast.Assign]:
    first = node.test.values[0] if isinstance(node.test, ast.BoolOp) else node.test
    if (
        isinstance(first, ast.Compare)
        and len(first.ops) == 1
        and _is_harmless(first, ast.Compare, ast.cmpop)
    ):
        names = {name.id for name in ast.walk(first) if isinstance(name, ast.Name)}
        for statement in (*node.body, *node.orelse):
            if (
                isinstance(statement, ast.Assign)
                and getattr(statement.targets[0], "id", "") in names
            ):
                yield statement


def _unless_own(watcher: Any, call: Any) -> Any:
    """Leave the user's own `match` or `find` unwatched, since a watcher deepens its recursion."""
    code = getattr(getattr(call, "__wrapped__", call), "__code__", None)
    is_own = getattr(code, "co_filename", None) in compiled_files  # PyPy's builtins have no file.
    return call if is_own else partial(watcher, call)


def _watch_call(
    tell: Tell, index: int, left: list[int], name: str, call: Any, /, *values: Any, **named: Any
) -> Any:
    rule = corners.CALLS[name]
    if call in corners.TAKING_ALL and len(values) == 1 and _can_read_ahead(values[0]):
        head = list(islice(values[0], MOST_ITEMS))
        values = (head if len(head) < MOST_ITEMS else chain(head, values[0]),)
    owner: Any = getattr(call, "__self__", None)
    sizes = (len(value) for value in (owner, *values[:2]) if type(value) in (list, str, tuple))
    left[0] -= 2 + sum(sizes) // ITEMS_TO_A_LOOK
    if left[0] < 0:
        _watchers[index] = _itself
    result = None if rule.looks_first else call(*values, **named)
    try:
        found = rule.look(corners.Call(call, owner, values, named, result))
        for corner in [found] if isinstance(found, tuple) else found or ():
            tell(corner)
    except Exception:  # This is another function with the same name.
        pass
    return call(*values, **named) if rule.looks_first else result


def _itself(call: Any) -> Any:
    return call


def _can_read_ahead(items: object) -> bool:
    """`groupby` cannot be read ahead, because taking a group empties the one before it."""
    return isinstance(items, Iterator) and not isinstance(items, groupby)


def _kept(watcher: Any) -> int:
    _watchers.append(watcher)
    return len(_watchers) - 1


def _call(index: int, place: ast.AST, values: list[Any], named: Any = ()) -> ast.expr:
    watcher = ast.Subscript(ast.Name(TABLE, ast.Load()), ast.Constant(index), ast.Load())
    return ast.copy_location(ast.Call(watcher, values, list(named)), place)


def _is_harmless(node: ast.AST, *also: type) -> bool:
    """Whether evaluating an expression a second time has no effect."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len":
        return all(_is_harmless(child, *also) for child in node.args)
    is_plain = isinstance(node, (*HARMLESS, *HARMLESS_PARTS, *also))
    return is_plain and all(_is_harmless(child, *also) for child in ast.iter_child_nodes(node))


def _may_move(node: ast.AugAssign) -> bool:
    """Whether evaluating the value may change the target, as in `xs[len(xs) - 2] += xs.pop()`."""
    inner = (child for part in ast.iter_child_nodes(node.target) for child in ast.walk(part))
    reads_state = any(isinstance(child, (ast.Call, ast.Attribute)) for child in inner)
    return reads_state and not _is_harmless(node.value, ast.Subscript, ast.Slice)


def _has_minus(index: ast.AST) -> bool:
    """Whether an index counts from the end on purpose, as `[-1]` and `[~i]` do."""
    return any(isinstance(child, ast.UnaryOp) for child in ast.walk(index))
