"""Timing several days, and comparing the times with earlier benches."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from aoc.basics.errors import BAD_SETUP, FAILED, AocError, SetupError
from aoc.model.job import Output
from aoc.runner.runner import Runner
from aoc.solving.many_days import NothingToRunError, each_day
from aoc.tools.bench.fastest import Timed, time_day
from aoc.tools.bench.history import (
    FILE,
    Bench,
    DayTime,
    Grade,
    TimedRun,
    add_bench,
    latest_times,
    read_benches,
    total_of,
)
from aoc.tools.bench.machine import blank_bench
from aoc.tools.compare.empty_program import empty_seconds
from aoc.tools.compare.table import TIMEOUT_SECONDS
from aoc.workspace.registry import Day
from aoc.workspace.settings import Workspace

BUDGET_SECONDS = 1.0


@dataclass(frozen=True)
class BenchReport:
    bench: Bench
    """What goes into the history. It leaves out the days that were skipped."""
    days: list[Timed]
    before: dict[str, DayTime]
    target: float | None
    empty_seconds: dict[str, float]

    @property
    def total(self) -> float:
        return total_of(timed.time for timed in self.days)

    @property
    def is_whole(self) -> bool:
        """Whether every day has a sound time. If not, the total is only a lower bound."""
        return bool(self.days) and all(t.time.mark.is_sound or t.is_all_by_hand for t in self.days)

    @property
    def meets_target(self) -> bool | None:
        return None if self.target is None else self.is_whole and self.total <= self.target

    @property
    def exit_status(self) -> int:
        if not (self.bench.days or self.is_whole):
            return BAD_SETUP
        has_failed = any(timed.time.mark.is_failure for timed in self.days)
        return FAILED if has_failed or self.meets_target is False else 0

    def earlier(self, timed: Timed) -> float | None:
        """The day's time in the last bench, if both runs were sound and covered the same parts."""
        now, then = timed.time, self.before.get(str(timed.day.puzzle))
        is_alike = then and then.parts == now.parts and then.mark.is_sound and now.mark.is_sound
        return then.seconds if then and is_alike else None


def bench(
    runner: Runner, days: list[Day], budget: float | None, target: float | None
) -> BenchReport:
    progress = runner.session.progress
    runner = runner.with_timeout(runner.limits.timeout or TIMEOUT_SECONDS)
    runner = runner._replace(output=Output.DISCARDED)
    blank = blank_bench(runner)
    before = latest_times(read_benches(runner.session.workspace), blank.setup)

    def work(day: Day) -> list[Timed]:
        return list(filter(None, [time_day(runner, day, budget or BUDGET_SECONDS)]))

    def in_trouble(day: Day, error: AocError) -> list[Timed]:
        mark = Grade.SKIPPED if isinstance(error, NothingToRunError) else Grade.ERROR
        time = DayTime((TimedRun(day.parts(), day.default_name, mark, None),))
        return [Timed(day, time, why=str(error))]

    try:
        timed = list(each_day(days, work, in_trouble))
        empty = empty_seconds(runner, (solution for day in timed for solution in day.timed_by_us))
    finally:
        progress.clear()
    if not timed:
        raise SetupError("None of these days gives an answer yet.", "Solve one first.")
    ran = {str(t.day.puzzle): t.time for t in timed if t.time.mark is not Grade.SKIPPED}
    return BenchReport(replace(blank, days=ran), timed, before, target, empty)


def add_to_history(workspace: Workspace, report: BenchReport) -> bool:
    """Record the bench, unless every day was skipped. Return whether that created the history."""
    if not report.bench.days:
        return False
    is_first = not (workspace.root / FILE).exists()
    add_bench(workspace, report.bench)
    return is_first


def history(workspace: Workspace, names: Collection[str]) -> list[Bench]:
    """The benches that timed any of the named days.

    A day that a bench left out is filled in from the latest earlier bench on the same set-up, so
    that the totals can be compared.
    """
    benches, latest = [], dict[str, dict[str, DayTime]]()
    for bench in read_benches(workspace):
        if own := {name: day for name, day in bench.days.items() if name in names}:
            latest[bench.setup] = latest.get(bench.setup, {}) | own
            benches.append(replace(bench, days=latest[bench.setup]))
    return benches
