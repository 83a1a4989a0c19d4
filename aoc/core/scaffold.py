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
from aoc.core.catalog import DAYS, Day, SolutionFile
from aoc.core.solution import Function
from aoc.core.syntax import PART_FUNCTION
from aoc.core.workspace import Workspace
from aoc.programs.cargo import give_it_a_package
from aoc.programs.languages import language_of
from aoc.programs.solutions import NOBODY, module_name, solutions_in

OWN_TEMPLATE = "_template"
# The import is for Python 3.9, which cannot evaluate `int | None`.
HEADING = '"""${puzzle}: ${url}"""\n\nfrom __future__ import annotations\n'
PARSE = "\n\ndef parse({argument}) -> list[str]:\n    return {lines}\n"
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
PARSE_BY_WHAT_IT_TAKES = {
    "text": ("text: str", "text.splitlines()"),
    "lines": ("lines: list[str]", "lines"),
    "file": ("file", "file.read().splitlines()"),
    "path": ("path: str", "open(path).read().splitlines()"),
}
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


def start_day(day: Day, files: Sequence[SolutionFile]) -> bool:
    """Returns whether any of the files is new. The day's examples get a file too."""
    created = [writing.create(file.path, _module(day, file)) for file in files]
    for file in (file for file, is_new in zip(files, created, strict=True) if is_new):
        give_it_a_package(file.path, day)
    writing.create(day.examples_path, EXAMPLES_TEMPLATE)
    return any(created)


def _module(day: Day, file: SolutionFile) -> str:
    date, own = day.puzzle.date, day.root / DAYS / f"{OWN_TEMPLATE}{file.path.suffix}"
    takes = file.entry.takes if file.entry else None
    usual = HEADING + _functions(day.parts(file.part), takes) + RUN_BUTTON
    if language := language_of(file.path):
        usual = read_text(language.template)
    template = read_text(own) if own.exists() else usual
    if not date:
        template = template.replace(": ${url}", "")
    fields = {
        "puzzle": day.puzzle,
        "year": day.puzzle.year,
        "day": day.puzzle.day,
        "url": date and date.url,
    }
    return re.sub(r"\$\{(puzzle|year|day|url)\}", lambda m: str(fields[m[1]] or ""), template)


def _functions(parts: Sequence[int], takes: str | None = None) -> str:
    argument, lines = PARSE_BY_WHAT_IT_TAKES[takes or "text"]
    return PARSE.format(argument=argument, lines=lines) + "".join(
        PART.format(part=n) for n in parts
    )


def start_alternative(day: Day, name: str) -> tuple[Path, bool]:
    """The sibling module, and whether it is new. It shares the day's parse and signatures."""
    present = (file.path for file in day.files if file.name == name)
    path = next(present, day.home.with_name(f"{day.home.stem}_{name}.py"))
    head = f'"""{day.puzzle}, another way: {name}."""\n\nfrom __future__ import annotations'
    if not _is_a_module_of_parts(day):  # To import from a script would run it.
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
        head += f"\n\nfrom {module_name(day, day.path)} import {', '.join(imported)}"
    stubs = [
        f"def {part.name}({ast.unparse(part.args)}) -> int | None:\n    return None"
        for part in parts
    ]
    return path, writing.create(path, "\n\n\n".join([head, *stubs]) + "\n")


def _is_a_module_of_parts(day: Day) -> bool:
    main = next((file for file in day.files if file.path == day.path), None)
    if main is None or day.path != day.home:
        return main is None
    ways = [solution.way for solution in solutions_in(day, main, NOBODY)]
    return all(isinstance(way, Function) and PART_FUNCTION.fullmatch(way.function) for way in ways)


class CiFile(NamedTuple):
    path: Path
    is_new: bool
    lacks_source: bool = False
    """The user must say where it installs us from."""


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
    """The public URL that we were installed from. Our name on PyPI could be a stranger's."""
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("aoc-workbench").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return ""
    url, vcs = origin.get("url", ""), origin.get("vcs_info")
    if not re.fullmatch(r"https://[\w.-]+/[\w./%+-]+", url, re.ASCII):  # So no password, either.
        return ""
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
