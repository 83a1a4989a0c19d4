"""Checking functions that are in no file, such as a notebook's."""

import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from aoc.basics.calendar import DEFAULT_IMPL, PARTS, PuzzleId
from aoc.basics.errors import SetupError, TryLaterError
from aoc.examples.failing import holds_back_the_input
from aoc.examples.hints import hints_for
from aoc.model.job import Case, Job
from aoc.model.result import Failure, Fault, Result, Status
from aoc.model.solution import Context, Function, Solution
from aoc.runner.shared_resources import Shared
from aoc.runner.this_process import THIS_PYTHON, call_loaded
from aoc.runner.user_state import UserState, leaving_no_trace
from aoc.solving import last_runs
from aoc.solving.lookup import examples_of, input_case
from aoc.solving.many_days import NothingToRunError
from aoc.workspace.session import Session

MODULE = "_aoc_cells.functions"
HELD_BACK = Failure(Fault.NOT_RUN, "The input is run once this part's examples pass.")


def check_functions(
    session: Session, puzzle: PuzzleId, functions: Mapping[str, Callable[..., Any] | None]
) -> Iterator[Result]:
    """Run the examples, and then run the input for each part that fails none but guesses."""
    module = ModuleType(MODULE)
    vars(module).update({name: call for name, call in functions.items() if call is not None})
    parts = [part for part in PARTS if hasattr(module, f"part{part}")]
    if not parts:
        raise SetupError("There is nothing to check.", "Pass part1, part2 or both.")
    jobs = {part: Job(_solution(session, puzzle, part), []) for part in parts}
    examples = _examples(session, puzzle)
    sys.modules[MODULE], shared = module, Shared(session)
    try:
        checks: list[Result] = []
        for example in examples:
            with leaving_no_trace(functions.values()):
                for job in jobs.values():
                    checks += call_loaded(shared, job, example) if job.parts_on(example) else []
        failing = {result.part for result in checks if holds_back_the_input(result)}
        for result in sorted(checks, key=lambda result: result.part):
            yield _with_advice(session, result)
        try:
            case = input_case(session, puzzle)
        except NothingToRunError as error:
            if not examples:
                raise
            session.progress.note(f"Only the examples were run. {error}")
            return
        # An earlier cell may have called a part on an example.
        (state := UserState(functions.values())).clear_caches()
        doubt = None
        if checks and state.out_of_reach:
            name = min(state.out_of_reach)
            doubt = f"the examples may have changed the global `{name}`, so make it inside the part"
        for part, job in jobs.items():
            if part in failing:
                yield Result(job.solution, part, case, failure=HELD_BACK)
            else:
                result = last_runs.with_verdicts(session, *call_loaded(shared, job, case))
                is_open = result.status is Status.OK
                yield result._replace(doubt=doubt) if is_open else result
    finally:
        sys.modules.pop(MODULE, None)
        shared.close()


def _solution(session: Session, puzzle: PuzzleId, part: int) -> Solution:
    root = session.workspace.root if session.workspace.holds(Path.cwd()) else Path.cwd()
    call = Function(f"part{part}", parse="always")
    return Solution(puzzle, DEFAULT_IMPL, (part,), root, None, THIS_PYTHON, call, Context(MODULE))


def _examples(session: Session, puzzle: PuzzleId) -> list[Case]:
    try:
        return examples_of(session, puzzle)
    except TryLaterError as error:  # A stored input can still be run.
        session.progress.note(f"No examples were run. {error}")
        return []


def _with_advice(session: Session, result: Result) -> Result:
    if not (result.failed and result.case):
        return result
    day = session.workspace.registry.planned(result.puzzle)
    if day.examples_path.exists():
        hints = hints_for(session, result)
    else:
        guess = "This example is a guess, so it may be what is wrong."
        hints = [guess] if result.case.guessed else []
    return result._replace(advice=(*result.advice, *hints))
