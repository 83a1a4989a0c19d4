"""Plain `aoc compare`: check that the solutions agree, then time and rank the sound ones."""

from dataclasses import dataclass

from aoc.examples.store import read_examples
from aoc.inputs.cases import how_to_get_input
from aoc.model.job import Case, Job
from aoc.model.result import Fault, Result, Status
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.solving.many_days import NothingToRunError
from aoc.solving.on_examples import as_loaded
from aoc.tools.compare.agreement import (
    Disagreement,
    agree,
    cases_in,
    count_cases,
    disagreements_in,
    first_fault,
    has_two_answers,
    rows_of,
)
from aoc.tools.compare.checking import check_each
from aoc.tools.compare.empty_program import empty_seconds
from aoc.tools.compare.entrants import examples_for, given_inputs, roster_for
from aoc.tools.compare.generating import Generator, NoGeneratorError
from aoc.tools.compare.ranking import Table, tables_of
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.timing import Series, measure_memory, sample
from aoc.workspace.registry import Day

GENERATED_SIZE = 1000
TIMEOUT_SECONDS, BUDGET_SECONDS = 60.0, 4.0


@dataclass(frozen=True)
class Comparison:
    day: Day
    results: list[Result]
    disagreements: list[Disagreement]
    tables: list[Table]
    empty_seconds: dict[str, float]

    @property
    def failed(self) -> bool:
        answered = any(result.answered for result in self.results)
        return not answered or bool(self.disagreements) or any(r.failed for r in self.results)

    @property
    def cases_agreed_on(self) -> list[Case]:
        """The cases on which at least two solutions agreed. There are none if anything failed."""
        return [] if self.failed else cases_in(filter(agree, rows_of(self.results)))

    @property
    def cases_checked(self) -> list[Case]:
        return cases_in(rows_of(r for r in self.results if r.status is not Status.SKIPPED))

    @property
    def differences(self) -> list[Disagreement]:
        """Like `disagreements`, but including solutions that failed on some other input."""
        rows = rows_of(r for r in self.results if r.status is Status.OK)
        return [
            Disagreement(row[0].part, row[0].input or "", {r.impl: r.answer or "" for r in row})
            for row in filter(has_two_answers, rows)
        ]

    @property
    def by_input(self) -> list[list[Result]]:
        """The results on each input, for the parts in which anything differs or fails.

        The list is empty if there is only one input.
        """
        rows = rows_of(result for result in self.results if not result.is_example)
        parts = {
            row[0].part
            for row in rows
            if has_two_answers(row) or any(result.failed for result in row)
        }
        rows = sorted((row for row in rows if row[0].part in parts), key=lambda row: row[0].part)
        return rows if count_cases(rows) > 1 else []

    @property
    def is_worth_fuzzing(self) -> bool:
        """Whether the solutions disagree, or one is wrong on an input where another is right."""
        statuses = ({result.status for result in row} for row in rows_of(self.results))
        return bool(self.disagreements) or any({Status.RIGHT, Status.WRONG} <= s for s in statuses)


def compare(runner: Runner, day: Day, request: CompareRequest) -> Comparison:
    runner = runner.with_timeout(runner.limits.timeout or TIMEOUT_SECONDS)
    session, examples = runner.session, read_examples(day)
    solutions, broken = roster_for(runner, day, request)
    inputs = _inputs(runner, day, request) if solutions else []
    if solutions and not inputs and not examples:
        raise NothingToRunError(
            f"{day.puzzle} has nothing to run on.", how_to_get_input(session, day)
        )
    timed = {part: _timed_case(part, examples, inputs) for part in day.parts(request.part)}

    def job_for(solution: Solution, _: list[Result]) -> Job:
        return runner.job(solution, [*examples_for(solution, examples), *inputs], request.part)

    try:
        checked = [
            (job, _worth_showing(own)) for job, own in check_each(runner, solutions, job_for)
        ]
        results = [result for _, own in checked for result in own]
        everyone = [series for job, own in checked for series in _series_of(job, own, timed)]
        if everyone:
            sample(runner, everyone, request.budget or BUDGET_SECONDS)
            measure_memory(runner, everyone, request.budget or BUDGET_SECONDS)
        whole = (series.job.solution for series in everyone if not series.is_self_reported)
        empty = empty_seconds(runner, whole)
    finally:
        session.progress.clear()
    latest = {(r.solution, r.part, id(r.case)): r for series in everyone for r in series.results}
    results = [*broken, *(latest.get((r.solution, r.part, id(r.case)), r) for r in results)]
    disagreements = disagreements_in(results)
    return Comparison(
        day, results, disagreements, tables_of(results, timed, everyone, disagreements), empty
    )


def _worth_showing(results: list[Result]) -> list[Result]:
    """Filter one solution's results. If it never reads its input, that is reported only once."""
    unread = {result.part: result for result in results if result.fault is Fault.NOT_READ}
    if unread:
        return [result._replace(case=None, answer=None) for result in unread.values()]
    return [as_loaded(result) for result in results if result.fault is not Fault.ABSENT]


def _series_of(job: Job, results: list[Result], timed: dict[int, Case | None]) -> list[Series]:
    """The series in which to time this job, as a list of one.

    It is empty if no part can be ranked.
    """
    sound = [
        p for p in job.parts if p in timed and not first_fault(r for r in results if r.part == p)
    ]
    case = timed[sound[0]] if sound else None
    firsts = [result for result in results if result.case is case and result.part in sound]
    return [Series.after(job, firsts)] if case and firsts else []


def _inputs(runner: Runner, day: Day, request: CompareRequest) -> list[Case]:
    """The inputs to compare on, stored or generated. The first of them is the one that is timed."""
    session = runner.session
    stored = given_inputs(runner, day, request)
    if stored and not request.size:
        return stored
    size = request.size or GENERATED_SIZE
    try:
        [case] = Generator(runner, day, request).cases(size, [str(request.seed)])
    except NoGeneratorError:
        if request.size:
            raise
        session.progress.note(f"{day.puzzle} has no input and no generator: timing an example.")
        return []
    if not request.size:
        session.progress.note(f"{day.puzzle} has no real input: timing a generated one.")
    return [case, *stored]


def _timed_case(part: int, examples: list[Case], inputs: list[Case]) -> Case | None:
    usable = [example for example in examples if example.covers(part)]
    return inputs[0] if inputs else max(usable, key=lambda case: len(case.text), default=None)
