"""From a day's files to its solutions."""

import re
from collections.abc import Callable
from pathlib import Path

from aoc.basics.errors import SetupError
from aoc.core.catalog import Day, SolutionFile
from aoc.core.solution import Function, Interpreter, Setup, Solution
from aoc.core.syntax import is_main_guard, names_with_stars, outline_of
from aoc.programs.shapes import calls_in

WRITES = rb"write|\.save|\.dump|subprocess|os\.system|multiprocessing|concurrent"
OPENS_INPUT = rb"(open|Path)\([^\n]*input"
NOBODY = Interpreter("", "")

ListNames = Callable[[Solution], list[str] | None]


def solutions_in(
    day: Day, file: SolutionFile, python: Interpreter, list_names: ListNames | None = None
) -> list[Solution]:
    entry = file.entry
    fields = {"year": str(day.puzzle.year or ""), "day": str(day.puzzle.day or ""), **file.fields}
    base = Solution(
        day.puzzle, file.name, day.parts(file.part), day.root, file.path, python, Function("")
    )
    if entry and entry.run:
        from aoc.programs.language_commands import commands_in

        return commands_in(base, file, fields)
    if file.is_command:
        from aoc.programs.language_commands import program_in

        answers = entry.answers if entry else None
        return [program_in(base, file.input_setting(fields), file.ending_setting, answers)]
    outline = outline_of(file.path)
    in_days = _is_in_days(day, file)
    settings = {
        "input": file.input_setting(fields),
        "ending": file.ending_setting,
        "may_write": bool(re.search(WRITES, outline.source)),
        "reads_examples": b"aoc" in outline.source and b".example" in outline.source,
    }

    def setup(*, is_day: bool) -> Setup:
        if is_day:
            found = Setup(module_name(day, file.path), later=(day.root,))
        else:
            from aoc.programs.facts import setup_of

            found = setup_of(outline, day.root)
        return found._replace(**settings)  # type: ignore[arg-type]

    def names_once_loaded() -> list[str] | None:
        assert list_names
        return list_names(base._replace(way=Function("part1"), setup=setup(is_day=in_days)))

    answers = entry.answers if entry else None
    calls = (
        None if answers else calls_in(outline, file, day, in_days, list_names and names_once_loaded)
    )
    if calls is None:
        from aoc.programs.scripts import script_in

        return [script_in(base._replace(setup=setup(is_day=False)), file)]
    around = setup(is_day=in_days)
    opens_input = re.search(OPENS_INPUT, outline.source)
    takes_nothing = any(found.call.takes == "nothing" for found in calls)
    peers = tuple(
        module_name(day, other.path) for other in day.files if in_days and _is_in_days(day, other)
    )
    solutions = [
        base._replace(name=name, parts=parts, way=call._replace(peers=peers), setup=around)
        for name, parts, call in calls
    ]
    if not in_days or settings["input"] or opens_input or takes_nothing or outline.actions:
        from aoc.programs.functions import among_its_own_files

        return list(map(among_its_own_files, solutions))
    return solutions


def generator_of(day: Day, python_for: Callable[[SolutionFile], Interpreter]) -> Solution | None:
    """The first of the day's modules with a `generate` that can be imported without running it."""
    for file in sorted(day.files, key=lambda file: file.name != day.default_name):
        if file.is_command:
            continue
        outline = outline_of(file.path)
        is_unclear = outline.makes_names or not outline.is_readable
        if "generate" in names_with_stars(outline, day.root) or (
            is_unclear and file.path == day.home
        ):
            solution = solutions_in(day, file, python_for(file))[0]
            if not solution.is_program or all(map(is_main_guard, outline.actions)):
                return solution._replace(way=Function("generate"))
    return None


def implementation_names(day: Day) -> list[str]:
    """For listings, where no code may run and one unreadable file must not hide the rest."""
    names = []
    for file in day.files:
        names.append(file.name)
        if file.name == day.default_name and not file.is_command:
            try:
                names += [solution.name for solution in solutions_in(day, file, NOBODY)]
            except SetupError:
                continue
    return list(dict.fromkeys(names))


def _is_in_days(day: Day, file: SolutionFile) -> bool:
    """Whether the rules for days apply. They do not in a layout such as `days/04/part1.py`."""
    is_module = file.path.suffix == ".py" and file.path.stem.isidentifier()
    return not file.entry or (is_module and file.path.parent == day.home.parent)


def module_name(day: Day, path: Path) -> str:
    return ".".join(path.relative_to(day.root).with_suffix("").parts)
