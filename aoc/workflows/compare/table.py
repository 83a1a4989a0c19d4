"""`aoc compare`: agreement first, then a ranking of those that earned one."""

from dataclasses import dataclass

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.result import Fault, Result
from aoc.values.solution import Solution
from aoc.workflows.cases import file_case, how_to_get_input, stored_cases
from aoc.workflows.check import as_loaded
from aoc.workflows.compare.agreement import Disagreement, disagreements_in, first_fault
from aoc.workflows.compare.field import CompareRequest, roster_for
from aoc.workflows.compare.generating import NoGeneratorError, generated
from aoc.workflows.compare.ranking import Table, tables_of
from aoc.workflows.compare.sampling import Series, measure_memory, sample
from aoc.workflows.harness import Harness
from aoc.workflows.many_days import NothingToRunError
from aoc.workspace.examples import read_examples

GENERATED_SIZE = 1000


@dataclass(frozen=True)
class Comparison:
    day: Day
    results: list[Result]
    disagreements: list[Disagreement]
    tables: list[Table]

    @property
    def failed(self) -> bool:
        answered = any(result.answered for result in self.results)
        return not answered or bool(self.disagreements) or any(r.failed for r in self.results)


def compare(harness: Harness, day: Day, request: CompareRequest) -> Comparison:
    session, examples = harness.session, read_examples(day)
    solutions, broken = roster_for(harness, day, request)
    inputs = _inputs(harness, day, request) if solutions else []
    if solutions and not inputs and not examples:
        raise NothingToRunError(
            f"{day.puzzle} has nothing to run on.", how_to_get_input(session, day)
        )
    timed = {part: _timed_case(part, examples, inputs) for part in day.parts(request.part)}
    results, everyone = list(broken), []
    try:
        for done, solution in enumerate(solutions):
            session.progress.advanced(f"Checking {day.puzzle}", done / len(solutions))
            job = harness.job(solution, [*_examples_for(solution, examples), *inputs], request.part)
            own = [
                as_loaded(result)
                for result in harness.run([job])
                if result.fault is not Fault.ABSENT
            ]
            results += own
            everyone += _series_of(job, own, timed)
        disagreements = disagreements_in(results)
        if everyone:
            sample(harness, everyone, request.budget)
            measure_memory(harness, everyone)
    finally:
        session.progress.clear()
    latest = {(r.solution, r.part, id(r.case)): r for series in everyone for r in series.results}
    results = [latest.get((r.solution, r.part, id(r.case)), r) for r in results]
    return Comparison(
        day, results, disagreements, tables_of(results, timed, everyone, disagreements)
    )


def _series_of(job: Job, results: list[Result], timed: dict[int, Case | None]) -> list[Series]:
    """One, if any of its parts is sound."""
    sound = [
        p for p in job.parts if p in timed and not first_fault(r for r in results if r.part == p)
    ]
    case = timed[sound[0]] if sound else None
    firsts = [result for result in results if result.case is case and result.part in sound]
    if not (case and firsts):
        return []
    return [
        Series(
            job._replace(cases=[case], part=firsts[0].part if len(firsts) == 1 else None), firsts
        )
    ]


def _inputs(harness: Harness, day: Day, request: CompareRequest) -> list[Case]:
    """The first is the one that is timed."""
    session = harness.session
    if request.input:
        return [file_case(session, day.puzzle, request.input)]
    stored = stored_cases(session, day.puzzle)
    if stored and not request.size:
        return stored
    size = request.size or GENERATED_SIZE
    try:
        [text] = generated(harness, day, size, [str(request.seed)])
    except NoGeneratorError:
        if request.size:
            raise
        session.progress.note(f"{day.puzzle} has no input and no generator: timing an example.")
        return []
    if not request.size:
        session.progress.note(f"{day.puzzle} has no real input: timing a generated one.")
    return [Case(f"generated input of size {size}", text), *stored]


def _examples_for(solution: Solution, examples: list[Case]) -> list[Case]:
    if solution.takes_params and len(solution.parts) == 1:
        return examples
    # One run for both may fail in the part that an example is not meant for.
    parts = {part for example in examples for part in example.expected}
    return [
        example
        for example in examples
        if solution.takes_params or not (example.params or example.optional_params)
        if len(solution.parts) == 1 or example.expected.keys() == parts
    ]


def _timed_case(part: int, examples: list[Case], inputs: list[Case]) -> Case | None:
    usable = [example for example in examples if example.covers(part)]
    return inputs[0] if inputs else max(usable, key=lambda case: len(case.text), default=None)
