"""The files that a day, an alternative or a CI workflow starts with. Nothing is overwritten."""

import ast
import builtins
import json
import re
from collections.abc import Sequence
from pathlib import Path
from symtable import symtable
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.reading import read_text
from aoc.core.catalog import DAYS, Day
from aoc.core.solution import Function
from aoc.core.syntax import NO_INTERPRETER, PART_FUNCTION, solutions_in
from aoc.core.workspace import Workspace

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

CI_TEMPLATE = Path(__file__).with_name("ci_workflow.yml")
CI_FILE = Path(".github", "workflows", "aoc.yml")
CI_CACHE_TEMPLATE = CI_TEMPLATE.with_name("ci_cache_workflow.yml")
CI_CACHE_FILE = CI_FILE.with_name("aoc-cache.yml")
CI_SET_UP = """\
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Install
        if: env.AOC_WORKBENCH || !github.event.pull_request.head.repo.fork
        run: |
          python -m pip install "${AOC_WORKBENCH:?Set it at the top of this workflow.}" numpy
          if [ -f requirements.txt ]; then python -m pip install -r requirements.txt; fi"""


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
    ways = [solution.kind for solution in solutions_in(day, main, NO_INTERPRETER)]
    return all(isinstance(way, Function) and PART_FUNCTION.fullmatch(way.function) for way in ways)


class CiFile(NamedTuple):
    path: Path
    is_new: bool
    lacks_source: bool = False
    """Whether the user must still fill in where the workflow installs aoc-workbench from."""


def write_workflows(workspace: Workspace, *, dry_run: bool = False) -> list[CiFile]:
    def write(name: Path, text: str) -> CiFile:
        path = workspace.root / name
        return CiFile(path, not path.exists() if dry_run else writing.create(path, text))

    source = _our_source()
    text = (
        CI_TEMPLATE.read_text(encoding="utf-8")
        .replace("@SET_UP@", CI_SET_UP)
        .replace("@SOURCE@", source)
    )
    return [
        write(CI_FILE, text)._replace(lacks_source=not source),
        write(CI_CACHE_FILE, CI_CACHE_TEMPLATE.read_text(encoding="utf-8")),
    ]


def _our_source() -> str:
    """The public URL that aoc-workbench was installed from, or "" if there is none.

    The workflow does not install it by name, because a stranger could own that name on PyPI.
    """
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("aoc-workbench").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return ""
    url, vcs = origin.get("url", ""), origin.get("vcs_info")
    if not re.fullmatch(r"https://[\w.-]+/[\w./%+-]+", url, re.ASCII):  # This excludes passwords.
        return ""
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
