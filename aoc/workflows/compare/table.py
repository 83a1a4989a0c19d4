"""`aoc compare`: agreement first, then a ranking of those that earned one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.result import Result, Status, Times
from aoc.worker.protocol import Solver, Source
from aoc.workflows.bench import Bench
from aoc.workflows.cases import file_case, how_to_get_input, stored_cases
from aoc.workflows.compare.entrants import NoGeneratorError, entrants, generated
from aoc.workflows.compare.sampling import Series, measure_memory, sample
from aoc.workflows.compare.timing import Timing
from aoc.workflows.judge import Judge
from aoc.workflows.run import NothingToRunError
from aoc.workspace.examples import read_examples

ANSWERED = (Status.OK, Status.RIGHT)
GENERATED_SIZE = 1000
TIMES_BOTH_PARTS = "its one call solves both parts"


@dataclass(frozen=True)
class CompareRequest:
    part: int | None
    plugins: Sequence[str]
    budget: float
    seed: int
    input: Path | None = None
    size: int | None = None


@dataclass(frozen=True)
class Row:
    impl: str
    result: Result | None
    """On the timed input; None in the table of both parts."""
    timing: Timing | None = None
    peak_bytes: int | None = None
    unranked: str | None = None
    """Why it has no rank."""
    rank: int | None = None
    ratio: float | None = None
    is_plugin: bool = False


@dataclass(frozen=True)
class Table:
    part: int | None
    input: str
    rows: list[Row]


@dataclass(frozen=True)
class Disagreement:
    part: int
    input: str
    answers: dict[str, str]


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


def compare(bench: Bench, judge: Judge, day: Day, request: CompareRequest) -> Comparison:
    examples = read_examples(day)
    roster = entrants(judge, day, request.part, request.plugins)
    results = {
        solver: [result]
        for solver, result in zip(roster.unloadable, judge.unloadable(day, roster), strict=True)
    }
    inputs = _inputs(bench, judge, day, request) if roster.solvers else []
    if roster.solvers and not inputs and not examples:
        raise NothingToRunError(
            f"{day.puzzle} has nothing to run on.", how_to_get_input(bench, day)
        )
    try:
        for done, solver in enumerate(roster.solvers):
            bench.progress.advanced(f"Checking {day.puzzle}", done / len(roster.solvers))
            cases = [*_examples_for(solver, examples), *inputs]
            results[solver] = list(judge.solve_each(day, solver, cases))
        sound = [s for s in roster.solvers if results[s] and not _fault(results[s])]
        disagreements = disagreements_in([result for s in sound for result in results[s]])
        timed = {solver: _timed_case(solver.part, examples, inputs) for solver in results}
        field_of = [
            Series(solver, case, result)
            for solver in sound
            if (case := timed[solver]) and (result := _result_on(case, results[solver]))
        ]
        if field_of:
            sample(judge, day, field_of, request.budget)
            measure_memory(judge, day, field_of)
    finally:
        bench.progress.clear()
    for series in field_of:
        label = series.case.label
        results[series.solver] = [
            series.result if result.input == label else result for result in results[series.solver]
        ]
    tables = _tables(results, timed, field_of, disagreements)
    return Comparison(day, [r for own in results.values() for r in own], disagreements, tables)


def _inputs(bench: Bench, judge: Judge, day: Day, request: CompareRequest) -> list[Case]:
    """The first is the one that is timed."""
    if request.input:
        return [file_case(bench, day.puzzle, request.input)]
    stored = stored_cases(bench, day.puzzle)
    if stored and not request.size:
        return stored
    size = request.size or GENERATED_SIZE
    try:
        [text] = generated(judge, day, size, [str(request.seed)])
    except NoGeneratorError:
        if request.size:
            raise
        bench.progress.note(f"{day.puzzle} has no input and no generator: timing an example.")
        return []
    if not request.size:
        bench.progress.note(f"{day.puzzle} has no real input: timing a generated one.")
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


def _result_on(case: Case | None, results: list[Result]) -> Result | None:
    return next((result for result in results if case and result.input == case.label), None)


def _fault(results: list[Result]) -> str | None:
    for result in results:
        if result.status not in ANSWERED:
            return f"{result.status} on {result.input}" if result.input else str(result.status)
    return None


def disagreements_in(results: list[Result]) -> list[Disagreement]:
    answers: dict[tuple[int, str], dict[str, str]] = {}
    for result in results:
        if result.status is Status.OK and result.input and result.answer:
            answers.setdefault((result.part, result.input), {})[result.impl] = result.answer
    return [
        Disagreement(part, label, by_impl)
        for (part, label), by_impl in answers.items()
        if len(set(by_impl.values())) > 1
    ]


def _tables(
    results: dict[Solver, list[Result]],
    timed: dict[Solver, Case | None],
    field_of: list[Series],
    disagreements: list[Disagreement],
) -> list[Table]:
    measured = {series.solver: series for series in field_of if not series.result.failed}
    rows: dict[int, list[Row]] = {}
    for solver, own in results.items():
        series = measured.get(solver)
        disputed = any(d.part == solver.part and solver.impl in d.answers for d in disagreements)
        unranked = _fault(own) or ("disputed" if disputed else None if series else "not run")
        rows.setdefault(solver.part, []).append(
            Row(
                solver.impl,
                _result_on(timed[solver], own),
                Timing(tuple(series.samples)) if series else None,
                series.peak_bytes if series else None,
                unranked,
                is_plugin=solver.source is Source.PLUGIN,
            )
        )
    labels = {solver.part: case.label for solver, case in timed.items() if case}
    tables = [
        Table(part, labels.get(part, "no input"), _ranked(_one_part(rows[part])))
        for part in sorted(rows)
    ]
    if any(solver.source is Source.PLUGIN for solver in results) and len(rows) == 2:
        tables.append(Table(None, tables[0].input, _ranked(_both_parts(rows[1], rows[2]))))
    return tables


def _one_part(rows: list[Row]) -> list[Row]:
    return [
        replace(row, unranked=row.unranked or TIMES_BOTH_PARTS) if row.is_plugin else row
        for row in rows
    ]


def _both_parts(first: list[Row], second: list[Row]) -> list[Row]:
    rows = []
    for one, two in ((a, b) for a in first for b in second if a.impl == b.impl):
        timing = None
        if one.timing and two.timing and one.is_plugin:
            timing = Timing(one.timing.samples + two.timing.samples)
        elif one.timing and two.timing:
            pairs = zip(one.timing.samples, two.timing.samples, strict=False)
            sums = (Times(a.importing, a.parse + b.parse, a.solve + b.solve) for a, b in pairs)
            timing = Timing(tuple(sums))
        peak = max(filter(None, (one.peak_bytes, two.peak_bytes)), default=None)
        rows.append(
            Row(one.impl, None, timing, peak, one.unranked or two.unranked, is_plugin=one.is_plugin)
        )
    return rows


def _ranked(rows: list[Row]) -> list[Row]:
    """Those that cannot be told from the first of their group share its rank."""
    timed = [(r.timing, r) for r in rows if r.timing and not r.unranked]
    timed.sort(key=lambda pair: pair[0].median)
    ranked: list[Row] = []
    leader, rank = None, 0
    for place, (timing, row) in enumerate(timed, 1):
        if leader is None or leader.clearly_beats(timing):
            leader, rank = timing, place
        ranked.append(replace(row, rank=rank, ratio=timing.median / max(timed[0][0].median, 1e-9)))
    return [*ranked, *(row for row in rows if row.unranked)]
