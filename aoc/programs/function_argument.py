"""What a function takes: the text, its lines, an open file or a path.

Only the name and the annotation of its argument are looked at. If those do not say, the function is
given the text, and a hint names the `takes` setting.
"""

import ast
import re

from aoc.guest.protocol import Takes
from aoc.workspace.outline import arguments_of, dotted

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
ONLY_OF_TEXT = {*dir(str)} - {*dir(list)}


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
    """Whether nothing shows that a function which is given the text was written for the text.

    One that wanted lines may quietly get an answer from the characters. One that calls a method
    such as `split` on its argument cannot have wanted them, since a list has no such method.
    """
    if not (function and arguments_of(function)) or what_it_takes(function):
        return False
    name = arguments_of(function)[0].arg
    used = (node for node in ast.walk(function) if isinstance(node, ast.Attribute))
    return not any(dotted(use.value) == name and use.attr in ONLY_OF_TEXT for use in used)


def _first_match(table: dict[Takes, str], text: str) -> Takes | None:
    return next((takes for takes, pattern in table.items() if re.fullmatch(pattern, text)), None)
