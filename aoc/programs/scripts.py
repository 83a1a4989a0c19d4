"""A Python file that is run from the top, and prints its answers."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from aoc.core.job import Case, Job
from aoc.core.result import Result
from aoc.core.running.placement import NO_TOKEN
from aoc.core.running.runs import Run
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import Script, Solution
from aoc.guest.protocol import INPUT_WORD, RunScript
from aoc.programs.facts import facts_of
from aoc.programs.listed_files import ListedFile
from aoc.programs.printing import Program, results_of


def run(shared: Shared, worker: Worker[Any], job: Job, cases: Sequence[Case]) -> Iterator[Result]:
    for case in cases[:1]:
        yield from results_of(Program(shared, worker, _task_for), job, case)


def _task_for(run: Run) -> RunScript:
    assert run.where.finder
    plan, facts = run.where.plan, run.where.finder.facts
    path = INPUT_WORD
    if plan.argument and plan.input_path and run.where.finder.is_case_file(plan.input_path):
        path = os.path.relpath(plan.input_path, run.job.solution.setup.folder)  # As they would.
    return RunScript(
        (path,) * plan.argument,
        facts.asks_for_file and not plan.input_path,
        plan.unchecked,
        dict.fromkeys(plan.token_variables, NO_TOKEN),
        facts.variables,
        facts.functions,
    )


def script_in(base: Solution, file: ListedFile) -> Solution:
    base = base._replace(setup=base.setup._replace(may_open_input=True))
    answers = file.entry.answers if file.entry else None
    only = facts_of(base).only_part if len(base.parts) == 2 and not answers else None
    way = Script(answers, may_print_both=only == 2 or bool(file.share))
    return base._replace(way=way, parts=(only,) if only else base.parts)
