"""The kind of solution that is a Python file, is run from the top, and prints its answers."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.guest.protocol import Order, RunScript
from aoc.model.job import Job
from aoc.model.result import Failure, Result
from aoc.model.solution import Solution
from aoc.programs.intake.launching import python_order
from aoc.programs.kinds.printed_answers import refusal_of, results_printed
from aoc.programs.listed_files import ListedFile
from aoc.runner.one_run import Run, Worker


class Script(NamedTuple):
    answers: str | None = None
    """The `answers` setting: a regular expression that finds the answers in its output."""

    @property
    def call(self) -> None:
        return None

    @property
    def is_command(self) -> bool:
        return False

    def prepare(self, job: Job, worker: Worker) -> Order | Failure:
        def task_for(argument: str | None) -> RunScript:
            return RunScript((argument,) if argument else ())

        return refusal_of(job) or python_order(job, worker, task_for)

    def read(self, run: Run) -> Iterator[Result]:
        return results_printed(run, self.answers)


def script_in(base: Solution, file: ListedFile) -> Solution:
    answers = file.entry.answers if file.entry else None
    return base._replace(kind=Script(answers))
