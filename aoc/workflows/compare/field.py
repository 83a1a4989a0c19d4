"""Who takes part in a comparison."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.registry.catalog import Day
from aoc.runner.attempts import OUR_PYTHON
from aoc.values.errors import SetupError
from aoc.values.solution import Call, Habitat, Interpreter, Shape, Solution
from aoc.workflows.harness import Harness, Roster

PLUGIN_GROUP = "adventofcode.user"
PACKAGE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages")


class CompareRequest(NamedTuple):
    part: int | None
    plugins: Sequence[str]
    budget: float
    seed: int
    input: Path | None = None
    size: int | None = None


class Plugin(NamedTuple):
    module: str
    function: str
    python: Interpreter


def find_plugins(harness: Harness, names: Sequence[str]) -> dict[str, Plugin]:
    """In the solutions' own environment, or else beside us."""
    if not names:
        return {}
    from importlib.metadata import distributions

    python = harness.python_for(None)
    environment = Path(python.path).parents[1]
    folders = [str(at) for pattern in PACKAGE_FOLDERS for at in environment.glob(pattern)]
    installed = {
        point.name: Plugin(point.module, point.attr, home)
        for home, found in ((OUR_PYTHON, distributions()), (python, distributions(path=folders)))
        for distribution in found
        for point in distribution.entry_points.select(group=PLUGIN_GROUP)
    }
    for name in names:
        if name not in installed:
            there = ", ".join(sorted(installed)) or "none"
            raise SetupError(
                f"No solver `{name}` is installed (there is: {there}).",
                f"Install a package with that `{PLUGIN_GROUP}` entry point.",
            )
    return {name: installed[name] for name in names}


def roster_for(harness: Harness, day: Day, request: CompareRequest) -> Roster:
    solutions, broken = harness.roster(day, request.part)
    own = {*(solution.name for solution in solutions), *(result.impl for result in broken)}
    parts = (
        tuple(sorted({part for solution in solutions for part in solution.parts})) or day.parts()
    )
    plugins = find_plugins(harness, request.plugins)
    if plugins and not day.puzzle.date:
        harness.session.progress.note(f"Plugins need a year and a day, so {day.puzzle} has none.")
    for name, (module, function, python) in plugins.items() if day.puzzle.date else ():
        if name in own:
            raise SetupError(f"{day.puzzle} has its own `{name}`.", "Rename it to use the plugin.")
        call = Call(function, Shape.PLUGIN)
        solutions.append(
            Solution(day.puzzle, name, parts, day.root, None, python, call, Habitat(module))
        )
    if not (solutions or broken):
        raise SetupError(f"{day.puzzle} has no part {request.part} to compare.", "Write it first.")
    return Roster(solutions, broken)
