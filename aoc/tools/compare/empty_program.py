"""Timing an empty program, to show how much of a solution's time is only start-up."""

from collections.abc import Iterable
from contextlib import suppress
from statistics import median

from aoc.basics import writing
from aoc.basics.errors import AocError
from aoc.inputs.cache import prepare_folder
from aoc.model.job import Case, Output
from aoc.model.solution import Context, Solution
from aoc.programs.kinds.builds import Recipe
from aoc.programs.kinds.command import Command
from aoc.programs.kinds.command_lines import program_in
from aoc.programs.languages.table import language_of
from aoc.runner.runner import Runner
from aoc.workspace.registry import BUILDS

SAMPLES = 5
NOTHING = Case("nothing", "")


def empty_seconds(runner: Runner, solutions: Iterable[Solution]) -> dict[str, float]:
    """The time of an empty program in each language whose solutions are timed as processes."""
    models = {title: solution for solution in solutions if (title := _title(solution))}
    runner, found = runner._replace(output=Output.DISCARDED, parallel=1), {}
    for title, model in models.items():
        # The usual compiler may be missing, if the settings run the solution with another tool.
        with suppress(AocError):
            if not runner.session.workspace.bundled:
                prepare_folder(runner.session.workspace)
            jobs = [runner.job(_empty_like(model), [NOTHING])] * SAMPLES
            if times := [result.times.total for result in runner.run(jobs) if result.times]:
                found[title] = median(times)
    return found


def _title(solution: Solution) -> str | None:
    if not (solution.is_command and solution.file):
        return None
    language = language_of(solution.file)
    return language.title if language else "Python" if solution.file.suffix == ".py" else None


def _empty_like(model: Solution) -> Solution:
    assert model.file
    language, folder = language_of(model.file), model.root / BUILDS / "empty"
    file = folder / f"empty{model.file.suffix}"
    writing.create(file, language.empty if language else "")
    base = model._replace(name="empty", parts=(1,), file=file, context=Context(), revision=None)
    if language:
        return program_in(base, None, None, None)
    return base._replace(
        kind=Command((model.python.path, str(file)), Recipe((), folder, folder), True)
    )
