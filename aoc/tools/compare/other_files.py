"""Keeping a solution from winning, or from answering, by a file that an earlier run left.

A solution that reads anything but its input and its code is run again without those files. A cache
is then rebuilt, at its true cost. Only a solution that cannot do without a file keeps it.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from aoc.display.terminal import listed
from aoc.inputs.file_names import TOKEN, is_sample
from aoc.model.job import Job, Origin
from aoc.model.result import Result, Status
from aoc.model.solution import Solution, shown
from aoc.programs.languages.clues import code_of
from aoc.runner.runner import Runner

MOST_ROUNDS = 3
MOST_TRIED_ALONE = 4
MOST_NAMED = 3
QUOTED_PATH = re.compile(r"""["'`}]([\w./-]{1,200})(?=["'`])""")


def other_files(results: Sequence[Result]) -> list[str]:
    """The user's files that these runs read, apart from their input, their code and samples."""
    inputs = {str(result.case.path) for result in results if result.case}
    found: dict[str, None] = {}
    for result in results:
        solution, order = result.solution, result.order
        given = order.input_paths if order else ()
        usual = {*inputs, *given, *result.code, *solution.context.withheld}
        for path in (*result.data_files, *_named_by_a_command(result)):
            if path not in usual and _may_hold_work(Path(path), solution):
                found[path] = None
    return list(found)


def first_run(runner: Runner, job: Job) -> tuple[Job, list[Result]]:
    """Run a job. Returns it without each other file that it can do without, and its results."""

    def run(solution: Solution) -> list[Result]:
        return list(runner.run([job._replace(solution=solution)]))

    leaner, results = without_other_files(job.solution, run(job.solution), run)
    return job._replace(solution=leaner), results


def without_other_files(
    solution: Solution, results: list[Result], run: Callable[[Solution], list[Result]]
) -> tuple[Solution, list[Result]]:
    """The solution without each other file that it can do without, and its results that way."""
    tried: set[str] = set()
    for _ in range(MOST_ROUNDS):  # Without one cache, a solution may turn to another.
        files = [path for path in other_files(results) if path not in tried]
        tried.update(files)
        attempts = [files, *([path] for path in files if 1 < len(files) <= MOST_TRIED_ALONE)]
        for paths in attempts:
            context = solution.context
            if new := [path for path in paths if path not in context.withheld]:
                leaner = solution._replace(
                    context=context._replace(withheld=(*context.withheld, *new))
                )
                if _is_no_worse(again := run(leaner), results):
                    solution, results = leaner, again
    return solution, results


def file_notes(results: Iterable[Result]) -> list[str]:
    """A sentence for each solution that was run without a file, and for each that needs one."""
    by_solution: dict[Solution, list[Result]] = {}
    for result in results:
        by_solution.setdefault(result.solution, []).append(result)
    notes = []
    for solution, own in by_solution.items():
        if withheld := solution.context.withheld:
            notes.append(
                f"{solution.name} was run without {named(withheld, solution)}, "
                "which could hold the work of an earlier run."
            )
        if needed := other_files(own):
            notes.append(
                f"{solution.name} reads {named(needed, solution)}, "
                "and the work that went into that is not in its time."
            )
    return list(dict.fromkeys(notes))


def named(paths: Iterable[str], solution: Solution) -> str:
    names = [shown(path, solution.root) for path in paths]
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more])


def _may_hold_work(path: Path, solution: Solution) -> bool:
    is_for_a_token = path.name == ".env" or TOKEN.search(path.name)
    return path.is_file() and not (is_for_a_token or is_sample(shown(path, solution.root)))


def _named_by_a_command(result: Result) -> list[str]:
    """We cannot see a command open files, so take those in the workspace that its source names."""
    solution = result.solution
    if not (solution.is_command and solution.file):
        return []
    code = "\n".join(map(code_of, result.code))
    folders = [solution.context.folder or solution.root, solution.file.parent]
    names = sorted({name.lstrip("/") for name in QUOTED_PATH.findall(code)})
    paths = (os.path.normpath(folder / name) for name in names for folder in folders)
    return [path for path in paths if Path(path).is_relative_to(solution.root)]


def _is_no_worse(now: list[Result], before: list[Result]) -> bool:
    """Whether every answer is still there.

    An answer to another input may change, because a cache gives its old answer on any input.
    """
    by_case = {(id(result.case), result.part): result for result in now}
    for old in (result for result in before if result.answered):
        new = by_case.get((id(old.case), old.part))
        if not (new and new.answered):
            return False
        is_own = old.case is not None and old.case.origin is Origin.OWN_INPUT
        if is_own and new.answer != old.answer and new.status is not Status.RIGHT:
            return False
    return True
