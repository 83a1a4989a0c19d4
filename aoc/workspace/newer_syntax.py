"""Parsing a day with the Python that will run it, when its syntax is too new for ours."""

import ast
import pickle
import subprocess
from pathlib import Path
from typing import Any

PARSER = Path(__file__).parents[1] / "guest" / "syntax_tree.py"
PATIENCE_SECONDS = 30


def tree_from(python: str, source: bytes) -> ast.Module | None:
    """The source's tree, or None if that Python cannot parse it either. A run then says why."""
    try:
        parsed = subprocess.run(
            [python, "-I", PARSER],
            input=source,
            capture_output=True,
            check=True,
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    tree: ast.Module = ast.fix_missing_locations(_rebuilt(pickle.loads(parsed.stdout)))
    return tree


def _rebuilt(value: Any) -> Any:
    """Our nodes for theirs. A node that our Python lacks becomes one that does nothing."""
    if isinstance(value, list):
        return list(map(_rebuilt, value))
    if not isinstance(value, tuple):
        return value
    name, fields = value
    if not hasattr(ast, name):
        return ast.Pass() if name == "TypeAlias" else ast.Constant(None)
    node = getattr(ast, name)()
    vars(node).update({field: _rebuilt(inner) for field, inner in fields.items()})
    if isinstance(node, ast.FormattedValue) and not _can_be_written(node):
        node.value = ast.Constant(None)
    return node


def _can_be_written(field: ast.FormattedValue) -> bool:
    """Whether `ast.unparse` accepts an f-string's field. Until 3.12, none may have a backslash."""
    try:
        ast.unparse(ast.JoinedStr([field]))
    except ValueError:
        return False
    return True
