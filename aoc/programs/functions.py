"""The kind of solution that is a function in a file which may also open its input by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.core.job import Job, Launch
from aoc.core.result import Result
from aoc.core.running import functions
from aoc.core.running.runs import Launcher, Run
from aoc.core.solution import Function, Solution
from aoc.programs.launching import (
    has_read_its_case,
    hide_saved_inputs,
    never_read,
    python_launch,
    with_launch_facts,
)


class FunctionWithFiles(NamedTuple):
    call: Function

    @property
    def is_command(self) -> bool:
        return False

    def prepare(self, job: Job, launcher: Launcher) -> Launch:
        return python_launch(job, launcher, lambda _: functions.task_for(job))

    def read(self, run: Run) -> Iterator[Result]:
        try:
            for result in functions.read(run):
                if self.call.takes == "nothing" and result.answer and not has_read_its_case(run):
                    result = result._replace(failure=never_read(run))
                yield with_launch_facts(result, run)
        finally:
            hide_saved_inputs(run)


def among_its_own_files(solution: Solution) -> Solution:
    assert solution.kind.call
    return solution._replace(kind=FunctionWithFiles(solution.kind.call))
