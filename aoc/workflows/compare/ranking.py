"""Turning results and samples into ranked tables."""

from dataclasses import dataclass, replace

from aoc.values.case import Case
from aoc.values.result import Result, Times
from aoc.worker.protocol import Solver, Source
from aoc.workflows.compare.agreement import Disagreement, first_fault, result_on
from aoc.workflows.compare.sampling import Series
from aoc.workflows.compare.timing import Timing

TIMES_BOTH_PARTS = "its one call solves both parts"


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


def tables_of(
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
        unranked = first_fault(own) or ("disputed" if disputed else None if series else "not run")
        rows.setdefault(solver.part, []).append(
            Row(
                solver.impl,
                result_on(timed[solver], own),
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
