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

OWN_PROCESS = (
    "Each part runs in its own process, so part 2 cannot use what part 1 leaves on `self`. "
    "Compute that value in `__init__`, or in a method that both parts call."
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
                yield self._with_facts(result, run)
        finally:  # After Ctrl-C too, or git would see an input that the function has saved.
            hide_saved_inputs(run)

    def _with_facts(self, result: Result, run: Run) -> Result:
        if self.call.takes == "nothing" and result.answer and not has_read_its_case(run):
            result = result._replace(failure=never_read(run))
        class_name, is_method, _ = self.call.function.partition(".")
        lacks_attribute = f"'{class_name}' object has no attribute" in (result.error or "")
        if is_method and result.part == 2 and lacks_attribute:
            result = result._replace(advice=(*result.advice, OWN_PROCESS))
        return with_launch_facts(result, run)


def among_its_own_files(solution: Solution, as_itself: Solution | None) -> Solution:
    assert solution.kind.call
    return solution._replace(kind=FunctionWithFiles(solution.kind.call), as_itself=as_itself)
