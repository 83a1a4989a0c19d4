"""`--with`: other people's solvers, installed as aocd plugins."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.core.catalog import Day
from aoc.core.roster import python_for
from aoc.core.running.interpreters import OURS
from aoc.core.running.runner import Runner
from aoc.core.solution import Function, Interpreter, Setup, Solution

OUR_PYTHON = Interpreter(sys.executable, OURS)
PLUGIN_GROUP = "adventofcode.user"
PACKAGE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages")


class Plugin(NamedTuple):
    name: str
    module: str
    function: str
    python: Interpreter

    def solution(self, day: Day, parts: tuple[int, ...]) -> Solution:
        call, setup = Function(self.function, "a plugin's pair"), Setup(self.module)
        return Solution(day.puzzle, self.name, parts, day.root, None, self.python, call, setup)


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
