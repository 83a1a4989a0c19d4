"""What a function takes: the text, its lines, an open file or a path.

Only the name and the annotation of its argument are looked at. If those do not say, the function is
given the text, and a hint names the `takes` setting.
"""

import ast
import re

from aoc.core.syntax import FunctionNode, arguments_of, dotted
from aoc.guest.protocol import Takes

BY_ANNOTATION: dict[Takes, str] = {
    "Path": r"'?(\w+\.)?(Pure|Posix)?Path( \| None)?'?",
    "file": r"(\w+\.)?(TextIO\w*|IO\b.*)",
    "lines": r"(\w+\.)?([lL]ist|Sequence|Iterable)(\[str\])?",
}
BY_NAME: dict[Takes, str] = {
    "path": r".*(path|file_?name|fname)|fn",
    "file": r"f|fp|fh|fd|.*file|stream|stdin",
    "lines": r".*(lines|rows|list)",
    "text": r".*(text|txt|str|string)|s",
}


def what_it_takes(function: ast.AST | None) -> Takes | None:
    """What the function's first argument asks for, or None if it does not say."""
    if not (arguments := arguments_of(function)):
        return None
    name, annotation = arguments[0].arg.lower(), arguments[0].annotation
    written = ast.unparse(annotation) if annotation else ""
    by_name = _first_match(BY_NAME, name)
    if written == "str":  # A string is the text, unless it is named for a file.
        return "path" if by_name in ("path", "file") else "text"
    return _first_match(BY_ANNOTATION, written) or by_name


def may_want_lines(function: ast.AST | None) -> bool:
    """Whether a function loops over an argument that does not say what it is.

    Given the text, such a function may quietly get an answer from its characters.
    """
    if not isinstance(function, FunctionNode) or what_it_takes(function):
        return False
    names = [argument.arg for argument in arguments_of(function)[:1]]
    loops = (n for n in ast.walk(function) if isinstance(n, ast.For | ast.comprehension))
    return any(dotted(loop.iter) in names for loop in loops)


def _first_match(table: dict[Takes, str], text: str) -> Takes | None:
    return next((takes for takes, pattern in table.items() if re.fullmatch(pattern, text)), None)
