"""`aoc run`: solve days on their inputs."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from aoc.registry.catalog import Day
from aoc.values.case import Case, Params
from aoc.values.errors import FAILED, AocError, SetupError
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.values.result import Result, Status
from aoc.worker.protocol import DEBUGGER_QUIT, Solver
from aoc.workflows.cases import file_case, how_to_get_input, own_case
from aoc.workflows.judge import Judge, Roster, not_run, parts_of
from aoc.workflows.session import Session
from aoc.workspace.answers import SAVED, KnownAnswers
from aoc.workspace.examples import read_examples
from aoc.workspace.times import record_times


class NothingToRunError(SetupError):
    pass


@dataclass(frozen=True)
class RunRequest:
    part: int | None = None
    impl: str = DEFAULT_IMPL
    input: Path | None = None
    params: Params = field(default_factory=dict)


class DayRun(NamedTuple):
    day: Day
    case: Case | None
    """None when examples stood in for the input."""
    results: list[Result]
    problem: AocError | None = None


def run_day(
    session: Session, judge: Judge, day: Day, request: RunRequest, show: Callable[[Result], None]
) -> DayRun:
    roster = _roster(judge, day, request)
    if request.input:
        case: Case | None = file_case(session, day.puzzle, request.input)
    else:
        case = own_case(session, day.puzzle)
    results = []
    for result in judge.unloadable(day, roster):
        results.append(result)
        show(result)
    for solver, chosen in _pair_with_cases(session, day, roster.solvers, case):
        if request.params:  # What is known was for other parameters.
            chosen = replace(chosen, params={**chosen.params, **request.params}, expected={})
        result = judge.solve(day, solver, chosen)
        has_no_function = result.status is Status.UNSOLVED and result.times is None
        if has_no_function and not (request.part or result.failed):
            continue
        results.append(result)
        show(result)
        if ends_debugging(judge, result):
            break
    if case and request == RunRequest(request.part) and not judge.instruments.profile:
        times = {r.part: r.seconds for r in results if r.answer and r.seconds is not None}
        if times:
            record_times(session.workspace, day.puzzle, times)
    return DayRun(day, case, results)


def run_days(
    session: Session,
    judge: Judge,
    days: list[Day],
    request: RunRequest,
    show: Callable[[Result], None],
) -> list[DayRun]:
    """One day's trouble becomes its result, and never stops another."""
    runs = []
    for day in having_impl(days, request.impl):
        try:
            runs.append(run_day(session, judge, day, request, show))
        except AocError as error:
            results = not_run(day, request.part, request.impl, error)
            skipped = isinstance(error, NothingToRunError)
            if skipped:
                results = [replace(result, status=Status.SKIPPED) for result in results]
            for result in results:
                show(result)
            runs.append(DayRun(day, None, results, None if skipped else error))
    return runs


def having_impl(days: list[Day], impl: str | None) -> list[Day]:
    if impl in (None, DEFAULT_IMPL):
        return days
    if chosen := [day for day in days if impl in day.written_implementations()]:
        return chosen
    raise SetupError(f"None of these days has an implementation `{impl}`.", "See `aoc status`.")


def ends_debugging(judge: Judge, result: Result) -> bool:
    """Whoever has just left a debugger wants to edit, not to enter the next one."""
    was_post_mortem = judge.instruments.post_mortem and result.status is Status.ERROR
    return was_post_mortem or result.error == DEBUGGER_QUIT.message


def exit_status(runs: list[DayRun]) -> int:
    results = [result for run in runs if not run.problem for result in run.results]
    if any(result.failed for result in results):
        return FAILED
    if problems := [run.problem.exit_status for run in runs if run.problem]:
        return min(problems)
    return FAILED if all(result.status is Status.SKIPPED for result in results) else 0


def save_answers(session: Session, run: DayRun) -> None:
    """Remember a run's answers as right, for its input."""
    if run.case is None:
        raise SetupError(
            f"Not saved: {run.day.puzzle} ran on an example.", how_to_get_input(session, run.day)
        )
    answers = {result.part: result.answer for result in run.results if result.answer}
    if not answers:
        session.progress.note(f"Nothing to save: {run.day.puzzle} gave no answer.")
    KnownAnswers(session.workspace, run.day.puzzle).remember(run.case.text, answers, SAVED)
    for part, answer in answers.items():
        before = run.case.expected.get(part, answer)
        replaced = f", in place of {before}" if before != answer else ""
        session.progress.note(f"Saved {run.day.puzzle} part {part} as {answer}{replaced}.")


def _roster(judge: Judge, day: Day, request: RunRequest) -> Roster:
    day.check_unique()
    asked = [Solver(request.impl, part) for part in parts_of(day, request.part)]
    if request.impl == DEFAULT_IMPL:  # There is nothing to look up, which saves an import.
        return Roster(asked)
    roster = judge.roster(day, request.part, request.impl)
    return roster if roster.everyone else Roster(asked)


def _pair_with_cases(
    session: Session, day: Day, solvers: list[Solver], case: Case | None
) -> list[tuple[Solver, Case]]:
    if case:
        return [(solver, case) for solver in solvers]
    examples = read_examples(day)
    pairs = [
        (solver, example)
        for solver in solvers
        if (example := next((e for e in examples if e.covers(solver.part)), None))
    ]
    if solvers and not pairs:
        which = f" for part {solvers[0].part}" if examples else ""
        raise NothingToRunError(
            f"{day.puzzle} has no input, and no example{which}.", how_to_get_input(session, day)
        )
    return pairs
