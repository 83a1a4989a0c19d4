"""A part as the user wrote it, and hints for mistaking what it is given or what it must return."""

import ast
import re
from contextlib import suppress
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text
from aoc.guest.protocol import Raised
from aoc.model.solution import Solution

PIXELS = re.compile(r"""['"][ .]?[#\u2588]{1,2}[ .]?['"]""")
RETURNS_A_VALUE = re.compile(r"\b(return|yield) (?!None\b)")


class WrittenPart(NamedTuple):
    name: str
    arguments: list[str]
    code: str = ""
    has_parse: bool = False
    helpers: str = ""
    """The code of the file's other functions that the part names."""


def as_written(solution: Solution) -> WrittenPart | None:
    """The solution's function, or None unless its own file defines it with an argument."""
    call = solution.kind.call
    if not (call and solution.file):
        return None
    with suppress(SetupError, SyntaxError, ValueError, RecursionError):
        body = ast.parse(read_text(solution.file)).body
        functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
        if (node := functions.get(call.function)) and node.args.args:
            arguments = [argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)]
            names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
            helpers = "\n".join(ast.unparse(functions[name]) for name in names & functions.keys())
            code = ast.unparse(node)
            return WrittenPart(node.name, arguments, code, "parse" in functions, helpers)
    return None


def hint_to_return_letters(solution: Solution) -> tuple[str, ...]:
    """A hint for a part that has no `return`, and that prints with pixels such as `#`."""
    part = as_written(solution)
    if not part or RETURNS_A_VALUE.search(part.code):
        return ()
    if "print(" not in (code := part.code + part.helpers) or not PIXELS.search(code):
        return ()
    return (f"If {part.name} prints block letters, return that picture, and aoc will read them.",)


def hint_on_the_input(error: Raised, solution: Solution) -> str | None:
    """A hint if the error suggests that a part took its input for something that it is not."""
    if not (part := as_written(solution)):
        return None
    given, kind = part.arguments[0], error.families[0]
    lacking = re.search(r"has no attribute '(\w+)'", error.message)
    method = lacking[1] if lacking and re.search(rf"\b{given}\.{lacking[1]}\b", part.code) else ""
    if kind == "EOFError":
        return f"Do not call `input()`: {part.name} is handed the input as `{given}`."
    if part.has_parse:
        is_none = any(value[:2] == (given, "None") for frame in error.variables for value in frame)
        if is_none and "NoneType" in error.message:
            return f"`{given}` is what `parse` returns. Check that `parse` ends with a `return`."
        if hasattr(str, method):
            return f"`{given}` is what `parse` returns. To be handed the text, delete `parse`."
    elif solution.kind.call and solution.kind.call.takes != "text":
        return None
    elif method.startswith("read"):
        return f"`{given}` is the input as one string. For its lines, use `{given}.splitlines()`."
    elif kind in ("ValueError", "IndexError") and re.search(
        rf"\bfor .* in {given}[:)\]]", part.code
    ):
        return f"A loop over `{given}` gives characters. For lines, use `{given}.splitlines()`."
    return None
