"""The kind of solution that is a program in any language, and may have to be built first.

We cannot see such a program open files. So we learn whether it read its input from that file's time
of last access.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.guest.paths import is_inside
from aoc.guest.protocol import BUILD_WORD, STDERR_FILE, Order, RunCommand
from aoc.model.job import Job
from aoc.model.result import Failure, Fault, Result
from aoc.model.solution import Solution
from aoc.programs.intake import launching, trial
from aoc.programs.intake.input_files import SETTINGS, InputFiles, Intake
from aoc.programs.intake.program import Program, program_of
from aoc.programs.kinds import builds
from aoc.programs.kinds.printed_answers import refusal_of, results_printed
from aoc.programs.languages.table import JAVA_OFFLINE
from aoc.runner.copy_contents import is_build_folder
from aoc.runner.interpreters import POETRYS
from aoc.runner.one_run import Run, Worker

HOME_FOLDER = re.compile(r"\b(HOME|USERPROFILE)\b|(?i:home_?dir|\b(user|dir)\.?home\b)|(?<!\w)~/")
JVM_NETWORK = re.compile(r"\bjava\.net\b|\b(okhttp3|io\.ktor|org\.jsoup|org\.apache\.h(c|ttp))\b")


class Command(NamedTuple):
    run: tuple[str, ...]
    recipe: builds.Recipe
    is_piped: bool
    """Whether the program is offered the case on standard input."""
    answers: str | None = None
    """The `answers` setting: a regular expression that finds the answers in its output."""
    embeds_input: bool = False
    """Whether the build reads the input, or fixes the folder in which the program looks for it."""
    found_by: str = SETTINGS
    folder_variables: tuple[tuple[str, str], ...] = ()
    """Environment variables that its usual tool would set to a folder of the project."""

    @property
    def call(self) -> None:
        return None

    @property
    def is_command(self) -> bool:
        return True

    def prepare(self, job: Job, worker: Worker) -> Order | Failure:
        if refusal := refusal_of(job):
            return refusal
        program = program_of(job, worker)
        builds.stamps_of_sources(job, worker, self.recipe)
        intake = program.intake or self._from_source(program.files)
        refusal = _refusal_of_a_copy(program)
        if not self.embeds_input and (failure := builds.build_if_stale(job, worker, self.recipe)):
            return failure
        if program.intake is None and intake.path and not self.embeds_input:
            if refusal:  # It cannot be tried, so we trust its source if that file is there.
                is_there = os.path.isfile(intake.path)
                intake = intake._replace(is_confirmed=intake.is_confirmed or is_there)
            else:
                intake = self._tried(job, worker, intake)
        program.intake = intake
        task = RunCommand(self.run, folder_variables=self.folder_variables)
        order = launching.placed(job, worker, intake, task)
        order = self._kept_offline(order, job, worker)
        if order.in_copy:
            return refusal or self._in_a_copy(order, job, worker)
        if self.embeds_input:
            return builds.build_if_stale(job, worker, self.recipe, order.input_paths) or order
        return order

    def read(self, run: Run) -> Iterator[Result]:
        for path, stamp in builds.stamps_of_sources(run.job, run.worker, self.recipe).items():
            run.use_code(path, stamp)
        return results_printed(run, self.answers)

    def _from_source(self, files: InputFiles) -> Intake:
        context = files.solution.context
        intake = Intake(self.found_by, is_piped=self.is_piped)
        if not context.input:
            return intake
        # The path may be from the working folder, or from the source's as with `include_str!`.
        path, *others = files.places([context.input])
        others = [other for other in others if os.path.isdir(os.path.dirname(other))]
        is_only_there = any(map(os.path.isfile, others)) and not os.path.isfile(path)
        if others and (self.embeds_input or is_only_there):
            path, others = others[0], [path]
        # No trial is possible for a path that the build reads, nor for an absolute path.
        is_sure = self.embeds_input or os.path.isabs(context.input)
        return intake._replace(path=path, also_at=tuple(others), is_confirmed=is_sure)

    def _tried(self, job: Job, worker: Worker, guess: Intake) -> Intake:
        files = program_of(job, worker).files

        def on_trial(intake: Intake) -> Order:
            order = launching.in_a_copy(job, files, intake, RunCommand(self.run))
            return self._in_a_copy(self._kept_offline(order, job, worker), job, worker)

        return trial.tried(job, worker, files, guess, on_trial)

    def _in_a_copy(self, order: Order, job: Job, worker: Worker) -> Order:
        """The order, with its words and its environment changed for the copy."""
        solution, recipe = job.solution, self.recipe
        words = tuple(_as_built(word, solution.root) for word in self.run)
        task = RunCommand(words, moved=(str(solution.file),))
        if self.embeds_input and recipe.words:
            # The build goes in a folder of the server's, so that libraries are not built each time.
            run, build = (
                tuple(word.replace(str(recipe.output), BUILD_WORD) for word in command)
                for command in (words, recipe.words)
            )
            sources = (word for word in build[1:] if is_inside(word, str(solution.root)))
            task = RunCommand(run, tuple(sources), build, str(recipe.folder))
        has_own_home = bool(HOME_FOLDER.search(program_of(job, worker).code))
        task = task._replace(has_own_home=has_own_home, folder_variables=self.folder_variables)
        environment = {**order.environment, **_project_variables(solution)}
        # Its errors name paths in the copy, so they go through us, and we put in the real paths.
        return order._replace(task=task, environment=environment, err=STDERR_FILE)

    def _kept_offline(self, order: Order, job: Job, worker: Worker) -> Order:
        """The order, with a proxy for a JVM that an entry's own `run` starts.

        A JVM announces this variable on every start, so only a program that needs it gets it.
        """
        if JAVA_OFFLINE[0] in self.run or not JVM_NETWORK.search(program_of(job, worker).code):
            return order
        options = " ".join([os.environ.get("JAVA_TOOL_OPTIONS", ""), *JAVA_OFFLINE]).strip()
        return order._replace(environment={**order.environment, "JAVA_TOOL_OPTIONS": options})


def _refusal_of_a_copy(program: Program) -> Failure | None:
    if (path := program.absolute_path) is None:
        return None
    return Failure(
        Fault.NOT_READ,
        f"It names {path} by an absolute path, so it is run only on your own input, from there.",
        hint="Use a relative path, and it can run on examples and other inputs in a copy. If that "
        "is only the end of its input's path, name the file with `input` in its entry in the "
        "settings.",
    )


def _as_built(word: str, root: Path) -> str:
    """A word of a command, as a real path if it is in a build folder, which is not copied."""
    path = Path(os.path.normpath(root / word))
    folders = (folder for folder in (path, *path.parents) if folder.is_relative_to(root))
    with suppress(OSError, ValueError):  # Most words are no paths.
        for folder in filter(Path.is_dir, folders):
            if folder != root and is_build_folder(str(folder), os.listdir(folder)):
                return str(path)
    return word


def _project_variables(solution: Solution) -> dict[str, str]:
    """What makes `uv run` and `poetry run` use the project's real environment from a copy.

    Each would otherwise make a new one, or install the copy in the real one.
    """
    assert solution.file
    if solution.python.why == POETRYS:
        return {"VIRTUAL_ENV": str(Path(solution.python.path).parents[1])}
    folders = (folder for folder in solution.file.parents if folder.is_relative_to(solution.root))
    environments = (folder / ".venv" for folder in folders)
    if environment := next(filter(Path.is_dir, environments), None):
        return {"UV_PROJECT_ENVIRONMENT": str(environment), "UV_NO_SYNC": "1"}
    return {}
