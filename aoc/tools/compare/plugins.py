"""`--with`: other people's solvers, installed as aocd plugins."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.model.solution import Context, Function, Interpreter, Solution
from aoc.runner.interpreters import OURS
from aoc.runner.runner import Runner
from aoc.solving.roster import python_for
from aoc.workspace.registry import Day

OUR_PYTHON = Interpreter(sys.executable, OURS)
PLUGIN_GROUP = "adventofcode.user"
PACKAGE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages")


class Plugin(NamedTuple):
    name: str
    module: str
    function: str
    python: Interpreter

    def solution(self, day: Day, parts: tuple[int, ...]) -> Solution:
        call, context = Function(self.function, "a plugin's pair"), Context(self.module)
        return Solution(day.puzzle, self.name, parts, day.root, None, self.python, call, context)


def find_plugins(runner: Runner, names: Sequence[str]) -> list[Plugin]:
    """Find the named plugins in the solutions' environment, or else in the one that aoc runs in."""
    if not names:
        return []
    from importlib.metadata import distributions

    python = python_for(runner, None)
    environment = Path(python.path).parents[1]
    folders = [str(folder) for pattern in PACKAGE_FOLDERS for folder in environment.glob(pattern)]
    installed = {
        point.name: Plugin(point.name, point.module, point.attr, home)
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
    return [installed[name] for name in dict.fromkeys(names)]
