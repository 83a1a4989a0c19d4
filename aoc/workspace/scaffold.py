"""The files that a new workspace, day or alternative starts with. Nothing is overwritten."""

import ast
import builtins
import re
from pathlib import Path
from symtable import symtable

from aoc.files import writing
from aoc.files.reading import read_text
from aoc.registry.catalog import DAYS, Day
from aoc.registry.solutions import module_name
from aoc.values import calendar
from aoc.values.errors import SetupError
from aoc.workspace.inputs import prepare_folder
from aoc.workspace.root import Workspace
from aoc.workspace.settings import read_settings

OWN_TEMPLATE = "_template.py"
DAY_TEMPLATE = '''\
"""${puzzle}: ${url}"""

from __future__ import annotations


def parse(text: str) -> list[str]:
    return text.splitlines()


def part1(lines: list[str]) -> int | None:
    return None
'''
PART2_TEMPLATE = """

def part2(lines: list[str]) -> int | None:
    return None
"""
EXAMPLES_TEMPLATE = """\
# Examples for `aoc test`. Each starts with [[example]], and has an input = '''...''' with
# part1 = ..., part2 = ... or both.
"""


def init_workspace(root: Path, year: int | None) -> Workspace:
    present = read_settings(root).year
    if year and present and year != present:
        raise SetupError(
            f"The days/ folder of {root} is for {present}.",
            f"Days of {year} go beside them: `aoc new {year}/1`.",
        )
    if year and not present:
        writing.edit(root / "pyproject.toml", lambda text: _with_year(text, year))
    (root / "days").mkdir(parents=True, exist_ok=True)
    if not any((root / "days").iterdir()):
        writing.create(root / "days" / ".gitkeep", "")  # Or a clone would not be a workspace.
    workspace = Workspace(root, read_settings(root))
    prepare_folder(workspace)
    return workspace


def _with_year(text: str, year: int) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    tool = document.setdefault("tool", tomlkit.table(is_super_table=True))
    tool.setdefault("aoc", {})["year"] = year
    return tomlkit.dumps(document)


def start_day(day: Day) -> bool:
    """Returns whether the module is new."""
    date = day.puzzle.date
    own = day.root / DAYS / OWN_TEMPLATE
    one_part = date and calendar.is_last(date)
    template = read_text(own) if own.exists() else DAY_TEMPLATE + PART2_TEMPLATE * (not one_part)
    if not date:
        template = template.replace(": ${url}", "")
    fields = {
        "puzzle": day.puzzle,
        "year": day.puzzle.year,
        "day": day.puzzle.day,
        "url": date and date.url,
    }
    source = re.sub(r"\$\{(puzzle|year|day|url)\}", lambda m: str(fields[m[1]] or ""), template)
    created = writing.create(day.path, source)
    writing.create(day.examples_path, EXAMPLES_TEMPLATE)
    return created


def start_alternative(day: Day, name: str) -> tuple[Path, bool]:
    """The sibling module, and whether it is new. It shares the day's parse and signatures."""
    present = (file.path for file in day.files if file.name == name)
    path = next(present, day.home.with_name(f"{day.home.stem}_{name}.py"))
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
    head = f'"""{day.puzzle}, another way: {name}."""\n\nfrom __future__ import annotations'
    if imported:
        head += f"\n\nfrom {module_name(day, day.path)} import {', '.join(imported)}"
    stubs = [
        f"def {part.name}({ast.unparse(part.args)}) -> int | None:\n    return None"
        for part in parts
    ]
    return path, writing.create(path, "\n\n\n".join([head, *stubs]) + "\n")
