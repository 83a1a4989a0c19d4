"""The files that a day or an alternative starts with. Nothing is overwritten."""

import ast
import builtins
import re
from collections.abc import Sequence
from pathlib import Path
from symtable import symtable

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text
from aoc.model.solution import Function
from aoc.workspace.outline import NO_INTERPRETER, PART_FUNCTION, solutions_in
from aoc.workspace.registry import DAYS, Day

OWN_TEMPLATE = "_template"
# The import is for Python 3.9, which cannot evaluate `int | None`.
HEADING = '"""${puzzle}: ${url}"""\n\nfrom __future__ import annotations\n'
PARSE = "\n\ndef parse(text: str) -> list[str]:\n    return text.splitlines()\n"
PART = "\n\ndef part{part}(lines: list[str]) -> int | None:\n    return None\n"
RUN_BUTTON = """

if __name__ == "__main__":  # An editor's run button: the examples, then your input.
    try:
        import aoc
    except ImportError:
        print("This Python lacks aoc-workbench. Install it here, or use `aoc run`.")
    else:
        aoc.main(__file__)
"""
EXAMPLES_TEMPLATE = """\
# Examples for `aoc test`. Each starts with [[example]], and has an input = '''...''' with
# part1 = ..., part2 = ... or both.
"""


def start_day(day: Day, templates: dict[Path, str]) -> list[Path]:
    """Write each file from its template, and a file for the examples. Return the new solutions."""
    created = [
        path
        for path, usual in templates.items()
        if writing.create(path, _filled_in(_template_for(day, path, usual), day))
    ]
    writing.create(day.examples_path, EXAMPLES_TEMPLATE)
    return created


def module_template(parts: Sequence[int], parse: str = PARSE) -> str:
    return HEADING + _functions(parts, parse) + RUN_BUTTON


def _template_for(day: Day, path: Path, usual: str) -> str:
    """The text of the user's own template, such as `days/_template.py`, or else `usual`."""
    own = day.root / DAYS / f"{OWN_TEMPLATE}{path.suffix}"
    return read_text(own) if own.exists() else usual


def _filled_in(template: str, day: Day) -> str:
    date = day.puzzle.date
    if not date:
        template = template.replace(": ${url}", "")
    fields = {
        "puzzle": day.puzzle,
        "year": day.puzzle.year,
        "day": day.puzzle.day,
        "url": date and date.url,
    }
    return re.sub(r"\$\{(puzzle|year|day|url)\}", lambda m: str(fields[m[1]] or ""), template)


def _functions(parts: Sequence[int], parse: str = PARSE) -> str:
    return parse + "".join(PART.format(part=part) for part in parts)


def start_alternative(day: Day, name: str) -> tuple[Path, bool]:
    """Write a module such as `day07_fast.py`, and return its path and whether it is new.

    The new module imports the day's `parse`, and copies the signatures of the day's parts.
    """
    present = (file.path for file in day.files if file.name == name)
    path = next(present, day.home.with_name(f"{day.home.stem}_{name}.py"))
    head = f'"""{day.puzzle}, another way: {name}."""\n\nfrom __future__ import annotations'
    if not _is_a_module_of_parts(day):  # Importing from any other file might run it.
        return path, writing.create(path, f"{head}\n{_functions(day.parts())}")
    source = read_text(day.path)
    try:
        module = ast.parse(source)
    except SyntaxError as error:
        raise SetupError(
            f"{day.shown(day.path)} has a syntax error on line {error.lineno}.", "Correct it first."
        ) from None
    functions = (node for node in module.body if isinstance(node, ast.FunctionDef))
    parts = [function for function in functions if function.name in ("part1", "part2")]
    used = {n.id for part in parts for n in ast.walk(part.args) if isinstance(n, ast.Name)}
    imported = sorted(used - set(dir(builtins)))
    if "parse" in symtable(source, day.path.name, "exec").get_identifiers():
        imported.append("parse as parse")
    if imported:
        head += f"\n\nfrom {day.module_name(day.path)} import {', '.join(imported)}"
    stubs = [
        f"def {part.name}({ast.unparse(part.args)}) -> int | None:\n    return None"
        for part in parts
    ]
    return path, writing.create(path, "\n\n\n".join([head, *stubs]) + "\n")


def _is_a_module_of_parts(day: Day) -> bool:
    main = next((file for file in day.files if file.path == day.path), None)
    if main is None or day.path != day.home:
        return main is None
    kinds = [solution.kind for solution in solutions_in(day, main, NO_INTERPRETER)]
    return all(
        isinstance(kind, Function) and PART_FUNCTION.fullmatch(kind.function) for kind in kinds
    )
