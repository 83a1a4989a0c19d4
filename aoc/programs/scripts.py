"""The kind of solution that is a Python file, is run from the top, and prints its answers."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.core.job import Job
from aoc.core.result import Failure, Result
from aoc.core.running.one_run import Run, Worker
from aoc.core.solution import Solution
from aoc.guest.protocol import Order, RunScript
from aoc.programs.launching import python_order
from aoc.programs.listed_files import ListedFile
from aoc.programs.printed_answers import refusal_of, results_printed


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
