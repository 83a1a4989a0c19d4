"""The kind of solution that is a Python file, is run from the top, and prints its answers."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.core.job import Job, Launch
from aoc.core.result import Failure, Result
from aoc.core.running.runs import Launcher, Run
from aoc.core.solution import Solution
from aoc.guest.protocol import RunScript
from aoc.programs.facts import facts_of
from aoc.programs.launching import python_launch
from aoc.programs.listed_files import ListedFile
from aoc.programs.printed_answers import refusal_of, results_printed


class Script(NamedTuple):
    answers: str | None = None
    """The `answers` setting: a regular expression that finds the answers in its output."""
    is_left_alone: bool = False
    """Whether only what it prints counts. Otherwise, if it prints nothing, we call its parts."""

    @property
    def call(self) -> None:
        return None

    @property
    def is_command(self) -> bool:
        return False

    def prepare(self, job: Job, launcher: Launcher) -> Launch | Failure:
        facts = facts_of(job.solution)

        def task_for(argument: str | None) -> RunScript:
            arguments = (argument,) if argument else ()
            if self.is_left_alone:
                return RunScript(arguments, (), ())
            return RunScript(arguments, facts.variables, facts.functions)

        return refusal_of(job) or python_launch(job, launcher, task_for)

    def read(self, run: Run) -> Iterator[Result]:
        return results_printed(run, self.answers)


def script_in(base: Solution, file: ListedFile, *, is_left_alone: bool = False) -> Solution:
    answers = file.entry.answers if file.entry else None
    return base._replace(kind=Script(answers, is_left_alone))
