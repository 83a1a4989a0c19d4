"""`aoc run`: solve days on their inputs."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import DEFAULT_IMPL, Date, PuzzleId
from aoc.basics.errors import FAILED, AocError
from aoc.inputs.cases import file_case, how_to_get_input, own_case
from aoc.model.job import NO_PARAMS, Case, Job, Origin, Params
from aoc.model.result import Failure, Fault, Result, Status
from aoc.runner.runner import Runner
from aoc.solving.input_copies import hide_copies
from aoc.solving.last_runs import DayHistory
from aoc.solving.many_days import (
    NothingToRunError,
    as_results,
    each_day,
    having_impl,
    show_how_far,
    worst_status,
)
from aoc.solving.roster import results_by_hand, roster_of, unrun, with_results_by_hand
from aoc.workspace.registry import Day
from aoc.workspace.session import Session


class RunRequest(NamedTuple):
    part: int | None = None
    impl: str = DEFAULT_IMPL
    input: Path | None = None
    params: Params = NO_PARAMS
    unsolved_first: bool = False
    strict: bool = False

    @property
    def is_on_own_puzzle(self) -> bool:
        return not (self.input or self.params)


class DayRun(NamedTuple):
    day: Day
    case: Case | None
    """None when examples stood in for the input."""
    results: list[Result]
    problem: AocError | None = None


def run_days(
    runner: Runner,
    days: list[Day],
    request: RunRequest,
    show: Callable[[Result], None],
    *,
    many: bool = False,
) -> list[DayRun]:
    session, runs = runner.session, dict[PuzzleId, DayRun]()
    days = having_impl(days, request.impl) if many else days
    runner = runner._replace(has_keyboard=not many)
    strictness = Strictness(session) if request.strict else None

    def jobs_of(day: Day) -> Sequence[Job | Result]:
        if strictness:
            strictness.bring_in_answers(day, day.parts(request.part))
        case, jobs = jobs_for(runner, day, request)
        runs[day.puzzle] = DayRun(day, case, [])
        return jobs

    def in_trouble(day: Day, error: AocError) -> Sequence[Job | Result]:
        runs[day.puzzle] = DayRun(day, None, [], error)
        return as_results(day, error, request.part, request.impl)

    # A day is planned, and its input is fetched, only as the runner reaches it.
    jobs = each_day(days, jobs_of, in_trouble if many else None)
    is_remembered = request.is_on_own_puzzle and not runner.probes.profile
    beside_others = runner.parallel > 1
    for puzzle, results in groupby(runner.run(jobs), lambda result: result.puzzle):
        run = runs[puzzle]
        past = DayHistory(session, run.day, beside_others=beside_others) if is_remembered else None
        try:
            for result in results:
                result = past.add(result) if past else result
                result = strictness.judged(result) if strictness else result
                if result.fault is Fault.ABSENT and not (request.part or result.failed):
                    continue
                run.results.append(result)
                session.progress.clear()
                show(result)
                if runner.ends_debugging(result):
                    return list(runs.values())
                if many:
                    show_how_far(session.progress, days, result)
        finally:  # After Ctrl-C too: part 1 may have taken minutes.
            if past:
                past.keep()
            session.progress.clear()
    return list(runs.values())


def run_day(
    runner: Runner, day: Day, request: RunRequest, show: Callable[[Result], None]
) -> DayRun:
    [run] = run_days(runner, [day], request, show)
    return run


def jobs_for(
    runner: Runner, day: Day, request: RunRequest
) -> tuple[Case | None, list[Job | Result]]:
    """The input, if there is one, and what to run. Without one, examples stand in."""
    session = runner.session
    solutions, broken = roster_of(runner, day, request.part, request.impl)
    if request.input:
        case: Case | None = file_case(session, day.puzzle, request.input)
    else:
        case = own_case(session, day.puzzle)
    hide_copies(session, day.puzzle, None if request.input else case)
    by_hand = results_by_hand(day, request.part)
    unrunnable = {result.part for result in (*broken, *by_hand)}
    parts = [part for part in day.parts(request.part) if part not in unrunnable]
    if request.unsolved_first and case:
        parts.sort(key=lambda part: part in case.expected)
    cases = dict.fromkeys(parts, case) if case else _standing_in(session, day, request.impl, parts)
    is_own = bool(case and case.origin is Origin.OWN_INPUT)
    is_one_case = len({*map(id, cases.values())}) == 1
    jobs: list[Job | Result] = [*broken]
    for part, plain in cases.items():
        chosen = _with_params(plain, request.params)
        solution = next((solution for solution in solutions if part in solution.parts), None)
        if solution is None:
            absent = Failure(Fault.ABSENT, f"There is no function part{part} yet.")
            jobs += unrun(day, request.impl, part, absent, chosen)
            continue
        answers_both = len(solution.parts) == 2 and is_one_case and not request.part
        if not answers_both or part == min(cases):
            job = runner.job(solution, [chosen], None if answers_both else part)
            jobs.append(job._replace(is_users_own=is_own))
    return case, with_results_by_hand(jobs, by_hand)


def _with_params(case: Case, params: Params) -> Case:
    if not params:
        return case
    # The answers that are known were for other parameters.
    unknown = dict.fromkeys(case.expected, "") if case.is_example else {}
    return case._replace(params={**case.params, **params}, expected=unknown)


def exit_status(runs: list[DayRun], problems: list[AocError]) -> int:
    results = [r for run in runs for r in run.results if r.fault is not Fault.SETUP]
    nothing_ran = all(result.status is Status.SKIPPED for result in results)
    return worst_status(
        any(result.failed for result in results),
        [*problems, *filter(None, (run.problem for run in runs))],
        FAILED if nothing_ran else 0,
    )


def _standing_in(session: Session, day: Day, impl: str, parts: list[int]) -> dict[int, Case]:
    from aoc.examples.store import read_examples  # A run on an input needs no examples.

    examples = read_examples(day) or day.found_samples()
    firsts = {part: next((e for e in examples if e.is_for(impl, part)), None) for part in parts}
    cases = {part: example for part, example in firsts.items() if example}
    if parts and not cases:
        which = f" for part {parts[0]}" if examples else ""
        raise NothingToRunError(
            f"{day.puzzle} has no input, and no example{which}.", how_to_get_input(session, day)
        )
    return cases


class Strictness:
    """`--strict`: a solved part that cannot be checked is a failure.

    It asks the site only about parts with no known answer: once a year, then once a day.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._calendars: dict[int, dict[Date, int]] = {}

    def bring_in_answers(self, day: Day, parts: tuple[int, ...]) -> None:
        session, date = self._session, day.puzzle.date
        case = own_case(session, day.puzzle)
        lacking = [part for part in parts if not case or part not in case.expected]
        if not (date and lacking and session.token):
            return
        from aoc.inputs.fetching import adopt_answers, catch_up

        client = session.client
        if set(lacking) - client.records.answers(date).keys():
            if date.year not in self._calendars:
                self._calendars[date.year] = client.calendar(date.year)
            catch_up(session, date, self._calendars[date.year].get(date, 0))
        adopt_answers(session, date)

    def judged(self, result: Result) -> Result:
        is_checked = result.status is Status.RIGHT and not result.is_example
        if result.failed or is_checked or result.status is Status.BY_HAND:
            return result
        why = self._why_unchecked(result)
        return result._replace(failure=Failure(Fault.UNCHECKED, why)) if why else result

    def _why_unchecked(self, result: Result) -> str | None:
        session, date = self._session, result.puzzle.date
        if date and session.token:
            if session.client.records.stars(date) < result.part:
                return None
            reason = result.error or (
                f"{result.input} is not this account's input"
                if result.answer
                else "it has no answer"
            )
            return f"This part is solved, and cannot be checked: {reason.rstrip('.')}."
        if result.status is Status.UNSOLVED or not (date or result.status is Status.OK):
            return None
        lack = "no answer is known" if result.status is Status.OK else "there is no input"
        step = "Set AOC_SESSION, or run `aoc login`." if date else "Keep one with --save."
        return f"It cannot be checked: {(result.error or lack).rstrip('.')}. {step}"
