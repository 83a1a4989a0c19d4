"""Turning results and samples into ranked tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aoc.core.job import Case
from aoc.core.result import Result, Status, Times
from aoc.core.solution import Solution
from aoc.tools.compare.agreement import Disagreement, first_fault
from aoc.tools.compare.timing import Series, Timing

TIMES_BOTH_PARTS = "its one run solves both parts"


@dataclass(frozen=True)
class RankedRow:
    solution: Solution
    result: Result | None
    """The result on the input that was timed. It is None in the table for both parts together."""
    timing: Timing | None = None
    peak_bytes: int | None = None
    resident_bytes: int | None = None
    unranked: str | None = None
    """The reason why the solution has no rank, or None if it has one."""
    rank: int | None = None
    ratio: float | None = None
    times_both_parts: bool = False

    @property
    def impl(self) -> str:
        return self.solution.name

    @property
    def is_sound(self) -> bool:
        """Whether the solution is ranked, or unranked only because its time covers both parts."""
        return self.unranked in (None, TIMES_BOTH_PARTS)


@dataclass(frozen=True)
class Table:
    part: int | None
    input: str
    rows: list[RankedRow]


def tables_of(
    results: list[Result],
    timed: Mapping[int, Case | None],
    everyone: list[Series],
    disagreements: list[Disagreement],
) -> list[Table]:
    """A ranked table for each part, and one for the totals if some solution runs both parts at
    once. `timed` gives the case on which each part was timed.
    """
    measured = {series.job.solution: series for series in everyone if not series.failed}
    grouped: dict[tuple[int, Solution], list[Result]] = {}
    for result in results:
        grouped.setdefault((result.part, result.solution), []).append(result)
    rows: dict[int, list[RankedRow]] = {}
    # A script that prints only one answer so far counts as a solution of that part alone.
    stubs = {key for key, own in grouped.items() if all(r.status is Status.UNSOLVED for r in own)}
    for (part, solution), own in grouped.items():
        row = RankedRow(solution, next((r for r in own if r.case and r.case is timed[part]), None))
        if series := measured.get(solution):
            timing, peaks = (
                Timing(tuple(series.samples)),
                (series.peak_bytes, series.resident_bytes),
            )
            row = RankedRow(solution, row.result, timing, *peaks)
        disputed = any(d.part == part and solution.name in d.answers for d in disagreements)
        unranked = first_fault(own) or ("disputed" if disputed else None if series else "not run")
        does_both = len(solution.parts) == 2 and not stubs & {(1, solution), (2, solution)}
        if (part, solution) in stubs:
            row = RankedRow(solution, row.result)
        rows.setdefault(part, []).append(
            replace(row, unranked=unranked, times_both_parts=does_both)
        )
    labels = {part: case.label if case else "no input" for part, case in timed.items()}
    tables = [Table(part, labels[part], _ranked(_one_part(rows[part]))) for part in sorted(rows)]
    if len(rows) == 2 and any(row.times_both_parts for row in rows[1]):
        tables.append(Table(None, tables[0].input, _ranked(_both_parts(rows[1], rows[2]))))
    return tables


def _one_part(rows: list[RankedRow]) -> list[RankedRow]:
    """Leave a time that covers both parts unranked, unless all the times in the table do."""
    if all(row.times_both_parts for row in rows if not row.unranked):
        return rows
    return [
        replace(row, unranked=row.unranked or TIMES_BOTH_PARTS) if row.times_both_parts else row
        for row in rows
    ]


def _both_parts(first: list[RankedRow], second: list[RankedRow]) -> list[RankedRow]:
    rows = []
    for one, two in ((a, b) for a in first for b in second if a.impl == b.impl):
        timing = one.timing if one.times_both_parts else None
        if one.timing and two.timing and not timing:
            pairs = zip(one.timing.samples, two.timing.samples, strict=False)
            sums = (Times(a.importing, a.parse + b.parse, a.solve + b.solve) for a, b in pairs)
            timing = Timing(tuple(sums))
        peak = max(filter(None, (one.peak_bytes, two.peak_bytes)), default=None)
        resident = max(filter(None, (one.resident_bytes, two.resident_bytes)), default=None)
        rows.append(
            RankedRow(one.solution, None, timing, peak, resident, one.unranked or two.unranked)
        )
    return rows


def _ranked(rows: list[RankedRow]) -> list[RankedRow]:
    """Rank the rows by median time.

    A solution shares the rank of a faster one unless that one clearly beats it.
    """
    timed = [(r.timing, r) for r in rows if r.timing and not r.unranked]
    timed.sort(key=lambda pair: pair[0].median)
    ranked: list[RankedRow] = []
    leader, rank = None, 0
    for place, (timing, row) in enumerate(timed, 1):
        if leader is None or leader.clearly_beats(timing):
            leader, rank = timing, place
        ranked.append(replace(row, rank=rank, ratio=timing.median / max(timed[0][0].median, 1e-9)))
    return [*ranked, *(row for row in rows if row.unranked)]
