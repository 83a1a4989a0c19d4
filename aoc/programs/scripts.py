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
from aoc.programs.printing import refusal_of, results_printed


class Script(NamedTuple):
    answers: str | None = None
    """The `answers` setting: a regular expression that finds the answers in its output."""
    may_print_both: bool = False
    """Whether the script may print both parts, although we expect only one of it."""
    watches_parts: bool = False
    """Whether to report what `part1` and `part2` return when the script calls them."""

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
            return RunScript(arguments, facts.variables, facts.functions, self.watches_parts)

        return refusal_of(job) or python_launch(job, launcher, task_for)

    def read(self, run: Run) -> Iterator[Result]:
        return results_printed(run, self.answers, may_print_both=self.may_print_both)


def script_in(base: Solution, file: ListedFile, *, watches_parts: bool = False) -> Solution:
    answers = file.entry.answers if file.entry else None
    only = facts_of(base).only_part if len(base.parts) == 2 and not answers else None
    kind = Script(
        answers, may_print_both=only == 2 or bool(file.share), watches_parts=watches_parts
    )
    return base._replace(kind=kind, parts=(only,) if only else base.parts)
