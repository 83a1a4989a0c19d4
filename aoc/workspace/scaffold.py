"""The files that a new workspace, day or alternative starts with. Nothing is overwritten."""

import re
from pathlib import Path

from aoc.files import writing
from aoc.files.reading import read_text
from aoc.registry.catalog import Day
from aoc.values import calendar
from aoc.values.errors import SetupError
from aoc.workspace.inputs import prepare_folder
from aoc.workspace.root import Workspace, read_year

OWN_TEMPLATE = "_template.py"
DAY_TEMPLATE = '''\
"""${puzzle}: ${url}"""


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
    present = read_year(root)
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
    workspace = Workspace(root, year or present)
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
    own = day.days_folder / OWN_TEMPLATE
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
    """The sibling module, and whether it is new. It has the same signatures as the day."""
    path = day.siblings.get(name) or day.path.with_name(f"{day.path.stem}_{name}.py")
    has_parse, signatures = _outline(day)
    blocks = [f'"""{day.puzzle}, another way: {name}."""']
    if has_parse:
        blocks[0] += f"\n\nfrom {day.module_name(day.path)} import parse as parse"
    blocks += [f"def {signature} -> int | None:\n    return None" for signature in signatures]
    return path, writing.create(path, "\n\n\n".join(blocks) + "\n")


def _outline(day: Day) -> tuple[bool, list[str]]:
    import ast

    try:
        body = ast.parse(read_text(day.path)).body
    except SyntaxError:
        body = []
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    has_parse = "parse" in functions or not body
    first = "model" if has_parse else "text: str"
    signatures = []
    for name in [name for name in ("part1", "part2") if name in functions] or ["part1", "part2"]:
        arguments = functions[name].args if name in functions else None
        pairs = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if arguments else ()
        # A default that names something in the day would not exist in the sibling.
        keywords = [
            argument.arg
            if default is None or any(isinstance(node, ast.Name) for node in ast.walk(default))
            else f"{argument.arg}={ast.unparse(default)}"
            for argument, default in pairs
        ]
        signatures.append(f"{name}({', '.join([first, *['*'] * bool(keywords), *keywords])})")
    return has_parse, signatures
