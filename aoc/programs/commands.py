"""A program in any language, which may have to be built first."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from aoc.core.job import Case, Job
from aoc.core.result import Failure, Result
from aoc.core.running.runs import Run
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import Command, Solution
from aoc.guest.paths import is_inside
from aoc.guest.protocol import INPUT_WORD, RunCommand
from aoc.programs import builds
from aoc.programs.printing import Program, results_of


def run(shared: Shared, worker: Worker[Any], job: Job, cases: Sequence[Case]) -> Iterator[Result]:
    for case in cases[:1]:
        yield from results_of(Program(shared, worker, _task_for), job, case)


def _task_for(run: Run) -> RunCommand | Failure:
    solution, way, stage = run.job.solution, run.job.solution.way, run.where.stage
    finder = run.where.finder
    assert isinstance(way, Command) and solution.file
    run.loaded |= builds.sources_of(solution, way)
    builds_here = bool(stage and way.build and run.where.plan.embeds_input)
    moved = str(solution.root if builds_here else solution.file)

    def as_seen(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word.replace(moved, run.where.seen(moved)) for word in words)

    if way.build and not builds_here and (failure := builds.build_if_stale(run, way)):
        return failure
    if stage and finder:
        # What it writes is out of our sight, so nothing that it is likely to use is only linked.
        named = [] if builds_here else _named_in(solution, way)
        for path in (str(solution.file.parent), *named, *finder.named_outside()):
            stage.bring(path)
        stage.update()
    if stage and builds_here:
        Path(run.where.seen(way.build_folder)).mkdir(parents=True, exist_ok=True)
        failure = builds.build(as_seen(way.build), Path(run.where.seen(way.project)), run, {})
        stage.accept_changes()
        if failure:
            return failure
    return RunCommand(as_seen(way.run), way.is_piped)


def _named_in(solution: Solution, way: Command) -> list[str]:
    """What its command names in the workspace, such as target/release/day07."""
    words = (word for word in way.run if not os.path.isabs(word) and INPUT_WORD not in word)
    paths = (os.path.normpath(solution.root / word) for word in words)
    return [path for path in paths if is_inside(path, str(solution.root)) and os.path.exists(path)]
