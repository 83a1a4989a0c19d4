"""The three kinds of solution. Each is a module with the members of `Kind`."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from aoc.core.job import Case, Job
from aoc.core.result import Result
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import Command, Function, Script, Solution

MODULES = {
    Function: "aoc.core.running.functions",
    Script: "aoc.programs.scripts",
    Command: "aoc.programs.commands",
}


class Kind(Protocol):
    def run(
        self, shared: Shared, worker: Worker[Any], job: Job, cases: Sequence[Case]
    ) -> Iterator[Result]:
        """In one process, which may leave all but the first case undone.

        With no cases the solution is only loaded, and there are results only if that fails.
        """


def kind_of(solution: Solution) -> Kind:
    return cast(Kind, import_module(MODULES[type(solution.way)]))
