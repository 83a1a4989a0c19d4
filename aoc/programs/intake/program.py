"""What has been found out about one program since the user's last save."""

import os
from contextlib import suppress
from functools import cached_property

from aoc.basics.errors import AocError
from aoc.examples.store import read_examples
from aoc.model.job import Case, Job
from aoc.model.result import Result
from aoc.model.solution import Solution
from aoc.programs.intake.input_files import InputFiles, Intake
from aoc.programs.intake.source_clues import clues_about
from aoc.programs.languages import clues
from aoc.runner.one_run import Worker
from aoc.workspace.session import Session


class Program:
    def __init__(self, solution: Solution, session: Session) -> None:
        self._solution, self._session = solution, session
        self.intake: Intake | None = None
        """How it takes its input. This is set once its first run has been prepared."""
        self.results_on_examples: dict[str, list[Result]] = {}
        """By an example's label. Fuzzing reads hundreds of outputs, and each may need these."""
        self.sources: dict[str, str] = {}
        """For a command: a stamp for each source file. `builds.stamps_of_sources` finds them."""

    @cached_property
    def files(self) -> InputFiles:
        return InputFiles(self._solution, clues_about(self._solution), self._session)

    @cached_property
    def examples(self) -> list[Case]:
        with suppress(AocError):  # `aoc test` says what is wrong with them.
            return read_examples(self._session.workspace.registry.planned(self._solution.puzzle))
        return []

    @cached_property
    def code(self) -> str:
        """The text of a command's sources, without their comments."""
        return "\n".join(map(clues.code_of, self.sources))

    @cached_property
    def absolute_path(self) -> str | None:
        """A path in a command by which it would reach the user's files even from a copy."""
        solution = self._solution
        if os.path.isabs(solution.context.input or ""):
            return solution.context.input
        root = solution.revision.original if solution.revision else solution.root
        folders = {str(root), os.path.realpath(root)}
        sources = (source for source in self.sources if not source.endswith(".py"))
        found = (clues.absolute_path_in(source, folders) for source in sources)
        return next(filter(None, found), None)


def program_of(job: Job, worker: Worker) -> Program:
    return worker.shared.record(Program, job.solution)
