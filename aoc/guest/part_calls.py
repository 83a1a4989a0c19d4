"""Reporting what a day's parts return when the day's own main block calls them."""

from __future__ import annotations

import ast
import re
from _thread import get_ident
from collections import Counter
from contextlib import suppress
from io import FileIO
from types import CodeType
from typing import Any

from . import current, streams
from .protocol import PartReturned
from .values import describe

PART_NAME = re.compile(r"part[12](_\w+)?")
HOOK = "__aoc_watched__"
# A main block that times a part may call it a million times.
MOST_CALLS = 100

_threads_in_a_part: set[int] = set()
_calls: Counter[str] = Counter()


def compiled_for_watching(path: str, names: dict[str, Any]) -> CodeType:
    """A file's code, with its uses of the parts watched. `names` are the globals that it gets."""
    with current.OurOwnWork(), FileIO(path) as file:
        tree = _Uses().visit(ast.parse(file.readall(), path))
    names[HOOK] = _watched
    code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return code


class _Uses(ast.NodeTransformer):
    """Wrap each use of a part. The parts themselves stay as they are, so recursion is no slower."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        is_compiled = any("jit" in ast.dump(decorator) for decorator in node.decorator_list)
        return node if is_compiled or PART_NAME.fullmatch(node.name) else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        """Leave an assertion alone, because it tries a sample or an answer that is known."""
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not (PART_NAME.fullmatch(node.id) and isinstance(node.ctx, ast.Load)):
            return node
        call = ast.Call(ast.Name(HOOK, ast.Load()), [node, ast.Constant(node.id)], [])
        return ast.copy_location(call, node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return node if isinstance(node.value, ast.Name) else self.generic_visit(node)


def _watched(value: Any, name: str) -> Any:
    is_plain = not callable(value) or isinstance(value, (type, _WatchedPart))
    return value if is_plain or get_ident() in _threads_in_a_part else _WatchedPart(value, name)


class _WatchedPart:
    """A part's function that reports its calls, and otherwise passes for the function itself."""

    def __init__(self, function: Any, name: str) -> None:
        self.__wrapped__, self._name, self.__doc__ = function, name, function.__doc__

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        if get_ident() in _threads_in_a_part or _calls[self._name] >= MOST_CALLS:
            return self.__wrapped__(*arguments, **keywords)
        _calls[self._name] += 1
        data, began = _fingerprint(arguments[:1]), streams.bytes_printed()
        _threads_in_a_part.add(get_ident())
        try:
            value = self.__wrapped__(*arguments, **keywords)
        finally:
            _threads_in_a_part.discard(get_ident())
        ended = streams.bytes_printed()
        current.observe(PartReturned(self._name, describe(value), data, began, ended))
        return value

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __eq__(self, other: Any) -> bool:
        return bool(self.__wrapped__ == other)

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> Any:
        """Give a pool of processes the function itself, since its workers lack this module."""
        return next, (iter([self.__wrapped__]),)


def _fingerprint(value: object) -> int:
    with suppress(Exception):
        return hash(repr(value))
    return 0
