"""Taking cold, interleaved samples within a time budget."""

import time
from dataclasses import dataclass, field
from random import Random

from aoc.values.job import Job, Probes
from aoc.values.result import Failure, Fault, Result, Times
from aoc.workflows.harness import Harness

ENOUGH_SAMPLES = 5
MOST_SAMPLES = 100
OVERRUN_FOR_ENOUGH_SAMPLES = 3
# Tracing every allocation can slow a solution by about this factor.
TRACING_SLOWDOWN = 30


@dataclass
class Series:
    """The samples of one job, on its one case."""

    job: Job
    results: list[Result]
    """Those of its first run, until a sample goes wrong: then that one's."""
    samples: list[Times] = field(default_factory=list)
    spent: float = 0
    peak_bytes: int | None = None

    @property
    def failed(self) -> bool:
        return any(result.failed for result in self.results)

    @property
    def resident_bytes(self) -> int | None:
        return max(filter(None, (result.resident_bytes for result in self.results)), default=None)


def sample(harness: Harness, everyone: list[Series], budget: float) -> None:
    """Each gets an equal share of the budget. Rounds are shuffled, so that drift hits all alike."""
    share = budget / len(everyone)
    order = Random(0)
    for series in everyone:
        # The first run paid for a cold disk cache, which only a slow solution can shrug off.
        if (first := times_of(series.results)).total > share:
            series.samples.append(first)
            series.spent = first.total
    while active := [series for series in everyone if _wants_more(series, share)]:
        order.shuffle(active)
        for series in active:
            done = (max(s.spent / share, len(s.samples) / MOST_SAMPLES) for s in everyone)
            fraction = sum(min(1.0, part) for part in done) / len(everyone)
            harness.session.progress.advanced(f"Timing {series.job.solution.puzzle}", fraction)
            _take(harness, series)


def measure_memory(harness: Harness, everyone: list[Series]) -> None:
    """A run of its own, whose time is thrown away. If it takes too long there is no figure."""
    for done, series in enumerate(everyone):
        job = series.job
        harness.session.progress.advanced(f"Memory of {job.solution.puzzle}", done / len(everyone))
        if series.failed or not series.samples or job.solution.is_command:
            continue
        allowed = 5 + series.samples[0].importing + TRACING_SLOWDOWN * series.samples[0].total
        limits = job.limits._replace(timeout=min(allowed, job.limits.timeout or allowed))
        traced = harness.run([job._replace(limits=limits, probes=Probes(memory=True))])
        peaks = [result.peak_bytes for result in traced if result.peak_bytes is not None]
        series.peak_bytes = max(peaks, default=None)


def times_of(results: list[Result]) -> Times:
    """Of one run, whichever parts it answered."""
    times = [result.times for result in results if result.times and result.timed_with != 1]
    return Times(times[0].importing, sum(t.parse for t in times), sum(t.solve for t in times))


def _wants_more(series: Series, share: float) -> bool:
    count = len(series.samples)
    if series.failed or count >= MOST_SAMPLES:
        return False
    allowed = share * (OVERRUN_FOR_ENOUGH_SAMPLES if count < ENOUGH_SAMPLES else 1)
    return series.spent < allowed


def _take(harness: Harness, series: Series) -> None:
    began = time.monotonic()
    results = list(harness.run([series.job]))
    took = time.monotonic() - began
    pairs = list(zip(series.results, results, strict=True))
    if all(now.answer == before.answer and now.times for before, now in pairs):
        series.samples.append(times_of(results))
        series.spent += max(took, series.samples[-1].total)
    else:
        series.results = [_as_unsteady(before, now) for before, now in pairs]


def _as_unsteady(before: Result, now: Result) -> Result:
    if now.failed or (now.answer == before.answer and now.times):
        return now
    message = f"Its answer changes from run to run: {before.answer}, then {now.answer}."
    return now._replace(failure=Failure(Fault.UNSTEADY, message))
