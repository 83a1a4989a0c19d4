"""Timing solutions in shuffled rounds of fresh processes, and telling which is faster."""

import math
import time
from dataclasses import dataclass, field
from random import Random
from statistics import median

from aoc.core.harness import Harness
from aoc.core.job import Job, Probes
from aoc.core.result import Failure, Fault, Result, Times

SMALLEST_REAL_DIFFERENCE = 0.05
FEW_SAMPLES = 5
MARGIN_FOR_FEW_SAMPLES = 1.6
UNSTABLE_SPREAD = 0.2
Z_99_PERCENT = 2.58

ENOUGH_SAMPLES = 5
MOST_SAMPLES = 100
OVERRUN_FOR_ENOUGH_SAMPLES = 3
# Tracing every allocation slows a solution by at least about this factor.
TRACING_SLOWDOWN = 3
MEMORY_SHARE, LEAST_MEMORY_SECONDS = 0.5, 1.0


@dataclass(frozen=True)
class Timing:
    samples: tuple[Times, ...]

    @property
    def totals(self) -> list[float]:
        return sorted(sample.total for sample in self.samples)

    @property
    def median(self) -> float:
        return median(self.totals)

    @property
    def stages(self) -> Times:
        """The median time of each stage: importing, parsing and solving."""
        return Times(
            median(sample.importing for sample in self.samples),
            median(sample.parse for sample in self.samples),
            median(sample.solve for sample in self.samples),
        )

    @property
    def spread(self) -> float | None:
        """The median absolute deviation, as a share of the median."""
        middle = self.median
        if len(self.samples) < 2 or not middle:
            return None
        return median(abs(total - middle) for total in self.totals) / middle

    @property
    def is_unstable(self) -> bool:
        return (self.spread or 0) > UNSTABLE_SPREAD

    def clearly_beats(self, other: "Timing") -> bool:
        mine, theirs = self.totals, other.totals
        if other.median <= self.median * (1 + SMALLEST_REAL_DIFFERENCE):
            return False
        # There are too few samples for a statistical test.
        if min(len(mine), len(theirs)) < FEW_SAMPLES:
            return mine[-1] * MARGIN_FOR_FEW_SAMPLES < theirs[0]
        # The Mann-Whitney test uses only the order of the samples, which suits skewed times.
        pairs = len(mine) * len(theirs)
        wins = sum(own < rival for own in mine for rival in theirs)
        deviation = math.sqrt(pairs * (len(mine) + len(theirs) + 1) / 12)
        return wins - pairs / 2 > Z_99_PERCENT * deviation


@dataclass
class Series:
    """The repeated timings of one job on one case."""

    job: Job
    results: list[Result]
    """The results of the first run, or of a later sample if that sample went wrong."""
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
    """Take samples until each series has used its share of the budget.

    Every round is shuffled, so that a machine which slows down affects all solutions alike.
    """
    share = budget / len(everyone)
    order = Random(0)
    for series in everyone:
        # The first run met a cold disk cache, so it counts as a sample only for a slow solution.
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


def measure_memory(harness: Harness, everyone: list[Series], budget: float) -> None:
    """Measure each solution's peak memory in a separate run, the quickest solution first.

    When time runs out, the remaining solutions get no figure.
    """
    deadline = time.monotonic() + max(LEAST_MEMORY_SECONDS, MEMORY_SHARE * budget)
    sound = [s for s in everyone if s.samples and not (s.failed or s.job.solution.is_command)]
    for done, series in enumerate(sorted(sound, key=lambda series: series.samples[0].total)):
        job = series.job
        harness.session.progress.advanced(f"Memory of {job.solution.puzzle}", done / len(sound))
        allowed = deadline - time.monotonic()
        if allowed <= TRACING_SLOWDOWN * series.samples[0].total:
            return
        limits = job.limits._replace(timeout=min(allowed, job.limits.timeout or allowed))
        traced = harness.run([job._replace(limits=limits, probes=Probes(memory=True))])
        peaks = [result.peak_bytes for result in traced if result.peak_bytes is not None]
        series.peak_bytes = max(peaks, default=None)


def times_of(results: list[Result]) -> Times:
    """The times of one run, added up over the parts that it answered."""
    shared = {result.timed_with for result in results if result.part == 1}
    times = [result.times for result in results if result.times and result.part not in shared]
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
