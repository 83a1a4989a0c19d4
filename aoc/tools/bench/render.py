"""The table of `aoc bench`, and its history."""

import math
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from aoc.basics.text import brief, fenced, one_line
from aoc.display import terminal
from aoc.display.plots import plot
from aoc.display.tables import Grid, bar, show_grids
from aoc.display.terminal import Piece, counted
from aoc.tools.bench.fastest import Timed
from aoc.tools.bench.history import Bench, Grade, bench_json, total_of
from aoc.tools.bench.year import BenchReport
from aoc.tools.compare.render.table import (
    empty_program_note,
    empty_programs_json,
    self_reported_note,
    whole_process_note,
)
from aoc.tools.compare.timing import SMALLEST_REAL_DIFFERENCE

BAR_WIDTH = 20
LONGEST_WHY = 200
# Benches can be months apart and are noisier than a comparison, so only a large change is coloured.
CLEAR_CHANGE = 4 * SMALLEST_REAL_DIFFERENCE
HISTORY_ROWS = 20
PLOTTED_FACTOR = 2
"""The plot's y axis spans at least this factor. Otherwise noise would look like a real change."""


def show_report(report: BenchReport, *, markdown: bool) -> None:
    headers = ["day", ">time", "", ">share", "implementation", ">change", "note"]
    grid = Grid(
        report.bench.setup,
        headers,
        [_row(report, timed) for timed in report.days],
        expendable=("", ">share", ">change", "implementation", "note"),
    )
    grid.notes += [
        f"{timed.day.puzzle}: {one_line(timed.why)[:LONGEST_WHY]}"
        for timed in report.days
        if timed.why
    ]
    grid.notes += self_reported_note(name for timed in report.days for name in timed.self_reported)
    grid.notes += whole_process_note(s for timed in report.days for s in timed.timed_by_us)
    grid.notes += [*empty_program_note(report.empty_seconds), *_summary(report)]
    show_grids([grid.without_empty_columns()], markdown=markdown)


def _row(report: BenchReport, timed: Timed) -> list[Piece]:
    time, mark = timed.time, timed.time.mark
    slowest = max(other.time.seconds for other in report.days)
    style = "red" if mark.is_failure else "yellow"
    notes = [_grade_in_words(timed)] if mark is not Grade.RIGHT else []
    if timed.by_hand and not timed.is_all_by_hand:
        notes.append(f"part {timed.by_hand[0]} by hand")
    elif 0 < len(time.parts) < len(timed.day.parts()):
        notes.append(f"part {time.parts[0]} only")
    figures: list[Piece] = ["", "", ""]
    if time.seconds:
        figures = [
            (("over " if mark is Grade.TIMEOUT else "") + brief(time.seconds), "bold"),
            (bar(time.seconds / slowest, BAR_WIDTH), "cyan" if mark is Grade.RIGHT else style),
            f"{time.seconds / report.total:.0%}",
        ]
    return [
        str(timed.day.puzzle),
        *figures,
        "" if mark is Grade.SKIPPED else time.impl,
        _change(report.earlier(timed), time.seconds),
        (", ".join(notes), style),
    ]


def _grade_in_words(timed: Timed) -> str:
    return "by hand" if timed.is_all_by_hand else timed.time.mark.words


def _change(before: float | None, now: float) -> tuple[str, str]:
    if not (before and now):
        return "", ""
    factor = max(now / before, before / now)
    style = "dim" if factor < 1 + CLEAR_CHANGE else "green" if now < before else "red"
    if factor < 2:
        return f"{now / before - 1:+z.0%}", style
    return f"{factor:,.{int(factor < 10)}f}x {'faster' if now < before else 'slower'}", style


def _summary(report: BenchReport) -> Iterator[str]:
    marks = [timed.time.mark for timed in report.days]
    best_first = sorted(report.days, key=lambda timed: list(Grade).index(timed.time.mark))
    counts = Counter(map(_grade_in_words, best_first))
    tally = ", ".join(f"{count} {words}" for words, count in counts.items())
    total = ("at least " if not report.is_whole else "") + brief(report.total)
    yield f"Total: {total} for {counted(len(marks), 'day')} ({tally})."
    pairs = [(then, t.time.seconds) for t in report.days if (then := report.earlier(t))]
    if pairs:
        before, now = map(sum, zip(*pairs, strict=True))
        scope = f", for the {counted(len(pairs), 'day')} in both" if len(pairs) < len(marks) else ""
        yield f"Since the last bench{scope}: {_change(before, now)[0]}, from {brief(before)}."
    if report.target is not None:
        yield _distance(report, report.target, marks.count(Grade.UNCHECKED))


def _distance(report: BenchReport, target: float, unchecked: int) -> str:
    start, over = f"The target of {brief(target)}", report.total - target
    if over > 0:
        least = "at least " if not report.is_whole else ""
        return (
            f"{start} is missed: {least}{brief(over)} to go, {over / report.total:.0%} of it all."
        )
    if not report.is_whole:
        return f"{start} is not met until every day has its answers."
    proviso = ", if the unchecked answers are right" if unchecked else ""
    return f"{start} is met with {brief(-over)} to spare{proviso}."


def report_json(report: BenchReport) -> dict[str, object]:
    results = [
        {
            "puzzle": str(timed.day.puzzle),
            "status": "by hand" if timed.is_all_by_hand else timed.time.mark,
            "by_hand": list(timed.by_hand),
            "seconds": timed.time.seconds or None,
            "impl": timed.time.impl,
            "previous_seconds": report.earlier(timed),
            "import_seconds": timed.import_seconds,
            "self_reported": bool(timed.self_reported),
            "why": timed.why,
            "runs": list(map(asdict, timed.time.runs)),
        }
        for timed in report.days
    ]
    return {
        **{key: value for key, value in bench_json(report.bench).items() if key != "days"},
        "total_seconds": report.total,
        "complete": report.is_whole,
        "target_seconds": report.target,
        "target_met": report.meets_target,
        "results": results,
        "empty_programs": empty_programs_json(report.empty_seconds),
    }


def show_history(benches: list[Bench], *, markdown: bool) -> None:
    """Show a table and a plot for each set-up. The set-up that was used last comes last."""
    setups = list(dict.fromkeys(bench.setup for bench in reversed(benches)))[::-1]
    for setup in setups:
        own = [bench for bench in benches if bench.setup == setup]
        if setup != setups[0]:
            terminal.say()
        show_grids([_history_grid(setup, own)], markdown=markdown)
        totals = [total_of(bench.days.values()) for bench in own]
        line = [(float(n), math.log(total)) for n, total in enumerate(totals) if total]
        ends = [f"{bench.date:%Y-%m-%d %H:%M}" for bench in (own[0], own[-1])]
        is_coloured = terminal.has_colour(sys.stdout) and not markdown
        if drawn := plot([line], "bench", ends, coloured=is_coloured, least_factor=PLOTTED_FACTOR):
            print(f"\n{fenced(drawn) if markdown else drawn}")


def _history_grid(setup: str, benches: list[Bench]) -> Grid:
    grid = Grid(setup, ["date", "commit", ">days", ">total", ">change", "note"])
    for before, bench in list(zip([None, *benches], benches, strict=False))[-HISTORY_ROWS:]:
        total, unsound = total_of(bench.days.values()), _unsound(bench)
        is_alike = before and _work(before) == _work(bench) and not (unsound or _unsound(before))
        grid.rows.append(
            [
                f"{bench.date:%Y-%m-%d %H:%M}",
                (bench.commit or "") + ("+" if bench.dirty else ""),
                str(len(bench.days)),
                (("at least " if unsound else "") + brief(total), "bold"),
                _change(total_of(before.days.values()) if before and is_alike else None, total),
                (unsound, "red"),
            ]
        )
    if len(benches) > HISTORY_ROWS:
        grid.notes.append(f"The plot has all {len(benches):,} benches.")
    return grid.without_empty_columns()


def _work(bench: Bench) -> dict[str, list[int]]:
    return {name: day.parts for name, day in bench.days.items()}


def _unsound(bench: Bench) -> str:
    marks = [day.mark for day in bench.days.values() if not day.mark.is_sound]
    return ", ".join(f"{marks.count(mark)} {mark.words}" for mark in Grade if mark in marks)


def history_json(benches: list[Bench]) -> dict[str, object]:
    return {
        "history": [
            {
                **bench_json(bench),
                "total_seconds": total_of(bench.days.values()),
                "complete": not _unsound(bench),
            }
            for bench in benches
        ]
    }
