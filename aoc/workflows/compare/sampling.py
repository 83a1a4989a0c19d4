"""Taking cold, interleaved samples within a time budget."""

import time
from dataclasses import dataclass, field, replace
from random import Random

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.result import Result, Status, Times
from aoc.worker.protocol import Instruments, Solver
from aoc.workflows.judge import Judge

ENOUGH_SAMPLES = 5
MOST_SAMPLES = 100
OVERRUN_FOR_ENOUGH_SAMPLES = 3
# Tracing every allocation can slow a solution by about this factor.
TRACING_SLOWDOWN = 30


@dataclass
class Series:
    solver: Solver
    case: Case
    result: Result
    """Its first result, until a sample goes wrong: then that one."""
    samples: list[Times] = field(default_factory=list)
    spent: float = 0
    peak_bytes: int | None = None


def sample(judge: Judge, day: Day, field_of: list[Series], budget: float) -> None:
    """Each gets an equal share of the budget. Rounds are shuffled, so that drift hits all alike."""
    share = budget / len(field_of)
    order = Random(0)
    for series in field_of:
        assert series.result.times
        # The first run paid for a cold disk cache, which only a slow solution can shrug off.
        if series.result.times.total > share:
            series.samples.append(series.result.times)
            series.spent = series.result.times.total
    while active := [series for series in field_of if _wants_more(series, share)]:
        order.shuffle(active)
        for series in active:
            done = (max(s.spent / share, len(s.samples) / MOST_SAMPLES) for s in field_of)
            fraction = sum(min(1.0, part) for part in done) / len(field_of)
            judge.worker.progress.advanced(f"Timing {day.puzzle}", fraction)
            _take(judge, day, series)


def measure_memory(judge: Judge, day: Day, field_of: list[Series]) -> None:
    """A run of its own, whose time is thrown away. If it takes too long there is no figure."""
    for done, series in enumerate(field_of):
        judge.worker.progress.advanced(f"Memory of {day.puzzle}", done / len(field_of))
        if series.result.failed or not series.samples:
            continue
        allowed = 5 + series.samples[0].importing + TRACING_SLOWDOWN * series.samples[0].total
        timeout = min(allowed, judge.timeout or allowed)
        tracer = replace(judge, timeout=timeout, instruments=Instruments(memory=True))
        series.peak_bytes = tracer.solve(day, series.solver, series.case).peak_bytes


def _wants_more(series: Series, share: float) -> bool:
    count = len(series.samples)
    if series.result.failed or count >= MOST_SAMPLES:
        return False
    allowed = share * (OVERRUN_FOR_ENOUGH_SAMPLES if count < ENOUGH_SAMPLES else 1)
    return series.spent < allowed


def _take(judge: Judge, day: Day, series: Series) -> None:
    began = time.monotonic()
    result = judge.solve(day, series.solver, series.case)
    series.spent += time.monotonic() - began
    if result.answer == series.result.answer and result.times:
        series.samples.append(result.times)
    elif result.failed:
        series.result = result
    else:
        error = f"Its answer changes from run to run: {series.result.answer}, then {result.answer}."
        series.result = replace(result, status=Status.ERROR, error=error)
