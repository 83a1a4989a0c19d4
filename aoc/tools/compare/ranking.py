"""Turning results and samples into ranked tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aoc.model.job import Case
from aoc.model.result import Result, Status
from aoc.model.solution import Solution
from aoc.tools.compare.agreement import Disagreement, Unranked, first_fault
from aoc.tools.compare.other_files import named, other_files
from aoc.tools.compare.timing import Series, Timing, both_parts, shares_work

TIMES_BOTH_PARTS = Unranked("its one run solves both parts", "its time cannot be split into parts")
DISPUTED = Unranked("disputed", "its answer differs from another's, and the right one is not known")
NOT_RUN = Unranked("not run", "there is no input to time it on")


@dataclass(frozen=True)
class RankedRow:
    solution: Solution
    result: Result | None
    """The result on the input that was timed. It is None in the table for both parts together."""
    timing: Timing | None = None
    peak_bytes: int | None = None
    resident_bytes: int | None = None
    unranked: Unranked | None = None
    """The reason why the solution has no rank, or None if it has one."""
    rank: int | None = None
    ratio: float | None = None
    times_both_parts: bool = False
    other_files: tuple[str, ...] = ()
    """The files that the solution needs, apart from its input and its code."""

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
    """A ranked table for each part, and one of totals if some solution's time cannot be split.

    `timed` gives the case on which each part was timed.
    """
    rows = _rows_by_part(results, timed, everyone, disagreements)
    labels = {part: case.label if case else "no input" for part, case in timed.items()}
    tables = [Table(part, labels[part], _ranked(_one_part(rows[part]))) for part in sorted(rows)]
    totals = _totals(rows[1], rows[2]) if len(rows) == 2 else []
    if any(row.times_both_parts for row in totals):
        tables.append(Table(None, tables[0].input, _ranked(totals)))
    return tables


def _rows_by_part(
    results: list[Result],
    timed: Mapping[int, Case | None],
    everyone: list[Series],
    disagreements: list[Disagreement],
) -> dict[int, list[RankedRow]]:
    sound = (series for series in everyone if not series.failed)
    measured = {(r.part, series.job.solution): series for series in sound for r in series.results}
    grouped: dict[tuple[int, Solution], list[Result]] = {}
    for result in results:
        grouped.setdefault((result.part, result.solution), []).append(result)
    # A script that prints only one answer so far counts as a solution of that part alone.
    unfinished = {solution for (_, solution), own in grouped.items() if _is_stub(own)}
    rows: dict[int, list[RankedRow]] = {}
    for (part, solution), own in grouped.items():
        row = RankedRow(solution, next((r for r in own if r.case and r.case is timed[part]), None))
        if series := measured.get((part, solution)):
            row = _with_figures(row, series, part, is_finished=solution not in unfinished)
        unranked = _why_unranked(own, disagreements, is_measured=series is not None)
        rows.setdefault(part, []).append(replace(row, unranked=unranked))
    return rows


def _is_stub(results: list[Result]) -> bool:
    return all(result.status is Status.UNSOLVED for result in results)


def _with_figures(row: RankedRow, series: Series, part: int, *, is_finished: bool) -> RankedRow:
    does_both = len(row.solution.parts) == 2 and is_finished
    return replace(
        row,
        timing=series.timing(part),
        peak_bytes=series.peak_bytes,
        resident_bytes=series.resident_bytes,
        times_both_parts=does_both and not series.is_self_reported,
        other_files=tuple(other_files(series.results)),
    )


def _why_unranked(
    results: list[Result], disagreements: list[Disagreement], *, is_measured: bool
) -> Unranked | None:
    """`results` are those of one solution for one part."""
    if fault := first_fault(results):
        return fault
    part, name = results[0].part, results[0].impl
    if any(found.part == part and name in found.answers for found in disagreements):
        return DISPUTED
    return None if is_measured else NOT_RUN


def _one_part(rows: list[RankedRow]) -> list[RankedRow]:
    """Leave a time that covers both parts unranked, unless all the times in the table do."""
    if all(row.times_both_parts for row in rows if not row.unranked):
        return rows
    return [
        replace(row, unranked=row.unranked or TIMES_BOTH_PARTS) if row.times_both_parts else row
        for row in rows
    ]


def _totals(first: list[RankedRow], second: list[RankedRow]) -> list[RankedRow]:
    """A row for each implementation that can be ranked in both parts."""
    rows = []
    for one, two in ((a, b) for a in first for b in second if a.impl == b.impl):
        if one.unranked or two.unranked or not (one.timing and two.timing):
            continue
        timing = one.timing
        if not one.times_both_parts:
            timing = both_parts(timing, two.timing, shares_work(one.solution, two.solution))
        peak = max(filter(None, (one.peak_bytes, two.peak_bytes)), default=None)
        resident = max(filter(None, (one.resident_bytes, two.resident_bytes)), default=None)
        row = replace(one, result=None, timing=timing, peak_bytes=peak, resident_bytes=resident)
        files = tuple(dict.fromkeys(one.other_files + two.other_files))
        rows.append(replace(row, other_files=files))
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
        if rank == 1 and (unfair := _head_start(row, [other for _, other in timed])):
            return _ranked([replace(r, unranked=unfair) if r is row else r for r in rows])
        ranked.append(replace(row, rank=rank, ratio=timing.median / max(timed[0][0].median, 1e-9)))
    return [*ranked, *(row for row in rows if row.unranked)]


def _head_start(row: RankedRow, rivals: list[RankedRow]) -> Unranked | None:
    """Why a row may not come first, if it reads other files and some rival reads none."""
    if not row.other_files or all(rival.other_files for rival in rivals):
        return None
    files = named(row.other_files, row.solution)
    return Unranked(f"it reads {files}", f"it may owe first place to what it reads from {files}")
