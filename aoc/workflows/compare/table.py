"""`aoc compare`: agreement first, then a ranking of those that earned one."""

from dataclasses import dataclass

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.result import Result
from aoc.worker.protocol import Solver, Source
from aoc.workflows.cases import file_case, how_to_get_input, stored_cases
from aoc.workflows.compare.agreement import (
    ANSWERED,
    Disagreement,
    disagreements_in,
    first_fault,
    result_on,
)
from aoc.workflows.compare.entrants import CompareRequest, NoGeneratorError, entrants, generated
from aoc.workflows.compare.ranking import Table, tables_of
from aoc.workflows.compare.sampling import Series, measure_memory, sample
from aoc.workflows.judge import Judge
from aoc.workflows.run import NothingToRunError
from aoc.workflows.session import Session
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
        answered = any(result.status in ANSWERED for result in self.results)
        return not answered or bool(self.disagreements) or any(r.failed for r in self.results)


def compare(session: Session, judge: Judge, day: Day, request: CompareRequest) -> Comparison:
    examples = read_examples(day)
    roster = entrants(judge, day, request.part, request.plugins)
    results = {
        solver: [result]
        for solver, result in zip(roster.unloadable, judge.unloadable(day, roster), strict=True)
    }
    inputs = _inputs(session, judge, day, request) if roster.solvers else []
    if roster.solvers and not inputs and not examples:
        raise NothingToRunError(
            f"{day.puzzle} has nothing to run on.", how_to_get_input(session, day)
        )
    try:
        for done, solver in enumerate(roster.solvers):
            session.progress.advanced(f"Checking {day.puzzle}", done / len(roster.solvers))
            cases = [*_examples_for(solver, examples), *inputs]
            results[solver] = list(judge.solve_each(day, solver, cases))
        sound = [s for s in roster.solvers if results[s] and not first_fault(results[s])]
        disagreements = disagreements_in([result for s in sound for result in results[s]])
        timed = {solver: _timed_case(solver.part, examples, inputs) for solver in results}
        field_of = [
            Series(solver, case, result)
            for solver in sound
            if (case := timed[solver]) and (result := result_on(case, results[solver]))
        ]
        if field_of:
            sample(judge, day, field_of, request.budget)
            measure_memory(judge, day, field_of)
    finally:
        session.progress.clear()
    for series in field_of:
        label = series.case.label
        results[series.solver] = [
            series.result if result.input == label else result for result in results[series.solver]
        ]
    tables = tables_of(results, timed, field_of, disagreements)
    return Comparison(day, [r for own in results.values() for r in own], disagreements, tables)


def _inputs(session: Session, judge: Judge, day: Day, request: CompareRequest) -> list[Case]:
    """The first is the one that is timed."""
    if request.input:
        return [file_case(session, day.puzzle, request.input)]
    stored = stored_cases(session, day.puzzle)
    if stored and not request.size:
        return stored
    size = request.size or GENERATED_SIZE
    try:
        [text] = generated(judge, day, size, [str(request.seed)])
    except NoGeneratorError:
        if request.size:
            raise
        session.progress.note(f"{day.puzzle} has no input and no generator: timing an example.")
        return []
    if not request.size:
        session.progress.note(f"{day.puzzle} has no real input: timing a generated one.")
    return [Case(f"generated input of size {size}", text), *stored]


def _examples_for(solver: Solver, examples: list[Case]) -> list[Case]:
    if solver.source is not Source.PLUGIN:
        return examples
    # A plugin takes no parameters, and may fail in the part that an example is not meant for.
    parts = {part for example in examples for part in example.expected}
    return [
        example
        for example in examples
        if not (example.params or example.optional_params) and example.expected.keys() == parts
    ]


def _timed_case(part: int, examples: list[Case], inputs: list[Case]) -> Case | None:
    usable = [example for example in examples if example.covers(part)]
    return inputs[0] if inputs else max(usable, key=lambda case: len(case.text), default=None)
