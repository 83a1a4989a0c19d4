"""Timing solutions in shuffled rounds of fresh processes, and telling which is faster."""

import math
import time
from dataclasses import dataclass, field, replace
from random import Random
from statistics import median

from aoc.guest.protocol import Probes
from aoc.model.job import Job
from aoc.model.result import Failure, Fault, Result, Times
from aoc.model.solution import Solution
from aoc.runner.runner import Runner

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
# The hash seed decides the order of a set of strings, and so may decide a time or an answer. Each
# seed needs a server of its own, so the samples take turns with this many.
HASH_SEEDS = 8
MEMORY_SHARE, LEAST_MEMORY_SECONDS = 0.5, 1.0
UNSTEADY_HINT = "It may depend on chance, or on the order of a set, which each hash seed changes."


@dataclass(frozen=True)
class Timing:
    samples: tuple[Times, ...]
    process_seconds: float | None = None
    """The median time of the whole run, if the samples are times that the program reported."""

    @property
    def totals(self) -> list[float]:
        return sorted(sample.total for sample in self.samples)

    @property
    def median(self) -> float:
        return median(self.totals)

    @property
    def stages(self) -> Times:
        """The median time of each stage."""
        return Times(*map(median, zip(*self.samples, strict=True)))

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
    samples: list[list[Result]] = field(default_factory=list)
    """The results of each run whose time counts."""
    spent: float = 0
    peak_bytes: int | None = None

    @classmethod
    def after(cls, job: Job, firsts: list[Result]) -> "Series":
        """The series that repeats these results of a job, which are all on one case."""
        assert firsts[0].case
        part = firsts[0].part if len(firsts) == 1 else None
        return cls(job._replace(cases=[firsts[0].case], part=part), firsts)

    @property
    def failed(self) -> bool:
        return any(result.failed for result in self.results)

    @property
    def is_self_reported(self) -> bool:
        """Whether the program prints a time for each part, so that its parts are timed apart."""
        return _is_self_reported(self.results)

    def timing(self, part: int) -> Timing:
        """The part's times. If one run's time cannot be split, these cover both parts."""
        runs = self.samples or [self.results]
        if not self.is_self_reported:
            return Timing(tuple(map(times_of, runs)))
        own = [result for run in runs for result in run if result.part == part]
        return Timing(tuple(r.times for r in own if r.times), median(r.elapsed for r in own))

    @property
    def resident_bytes(self) -> int | None:
        return max(filter(None, (result.resident_bytes for result in self.results)), default=None)


def with_hash_seed(job: Job, number: int) -> Job:
    return job._replace(probes=job.probes._replace(hash_seed=1 + number % HASH_SEEDS))


def shares_work(first: Solution, second: Solution) -> bool:
    """Whether two parts have the same top level and `parse`, which a script would run only once."""
    return (first.file, first.python) == (second.file, second.python)


def without_shared_work(timing: Timing) -> Timing:
    return replace(timing, samples=tuple(t._replace(parse=0, top_level=0) for t in timing.samples))


def both_parts(first: Timing, second: Timing, is_work_shared: bool) -> Timing:
    """The times of solving part 1 and then part 2."""
    second = without_shared_work(second) if is_work_shared else second
    pairs = zip(first.samples, second.samples, strict=False)
    return Timing(tuple(_added(list(pair)) for pair in pairs), first.process_seconds)


def sample(runner: Runner, everyone: list[Series], budget: float) -> None:
    """Take samples until each series has used its share of the budget.

    Every round is shuffled, so that a machine which slows down affects all solutions alike.
    """
    share = budget / len(everyone)
    order = Random(0)
    for series in everyone:
        # In Python, the guard's audit hook slowed the first run. A command's first run only met a
        # cold disk cache, so that run counts as a sample if the command is slow.
        if series.job.solution.is_command and (first := _seconds_of(series.results)) > share:
            series.samples.append(series.results)
            series.spent = first
    while active := [series for series in everyone if _wants_more(series, share)]:
        order.shuffle(active)
        for series in active:
            done = (max(s.spent / share, len(s.samples) / MOST_SAMPLES) for s in everyone)
            fraction = sum(min(1.0, part) for part in done) / len(everyone)
            runner.session.progress.advanced(f"Timing {series.job.solution.puzzle}", fraction)
            _take(runner, series)


def measure_memory(runner: Runner, everyone: list[Series], budget: float) -> None:
    """Measure each solution's peak memory in a separate run, the quickest solution first.

    When time runs out, the remaining solutions get no figure.
    """
    deadline = time.monotonic() + max(LEAST_MEMORY_SECONDS, MEMORY_SHARE * budget)
    sound = [s for s in everyone if s.samples and not (s.failed or s.job.solution.is_command)]
    for done, series in enumerate(sorted(sound, key=lambda series: _seconds_of(series.samples[0]))):
        job = series.job
        runner.session.progress.advanced(f"Memory of {job.solution.puzzle}", done / len(sound))
        allowed = deadline - time.monotonic()
        if allowed <= TRACING_SLOWDOWN * _seconds_of(series.samples[0]):
            return
        limits = job.limits._replace(timeout=min(allowed, job.limits.timeout or allowed))
        traced = runner.run([job._replace(limits=limits, probes=Probes(memory=True))])
        peaks = [result.peak_bytes for result in traced if result.peak_bytes is not None]
        series.peak_bytes = max(peaks, default=None)


def times_of(results: list[Result]) -> Times:
    """The times of one run, added up over the parts that it answered."""
    shared = {result.timed_with for result in results if result.part == 1}
    times = [result.times for result in results if result.times and result.part not in shared]
    return _added(times)


def _added(times: list[Times]) -> Times:
    """The sum of each stage. Both parts import the same libraries, so those are not added up."""
    sums = Times(*map(sum, zip(*times, strict=True)))
    return sums._replace(importing=max(each.importing for each in times))


def _is_self_reported(results: list[Result]) -> bool:
    return all(result.process_seconds for result in results)


def _seconds_of(results: list[Result]) -> float:
    """What a run takes from the budget, at the least."""
    return results[0].process_seconds or times_of(results).total


def _wants_more(series: Series, share: float) -> bool:
    count = len(series.samples)
    if series.failed or count >= MOST_SAMPLES:
        return False
    allowed = share * (OVERRUN_FOR_ENOUGH_SAMPLES if count < ENOUGH_SAMPLES else 1)
    return series.spent < allowed


def _take(runner: Runner, series: Series) -> None:
    began = time.monotonic()
    # The first run's seed comes last, so even the first sample checks the answer under a new one.
    seed = (series.job.probes.hash_seed or 0) + len(series.samples)
    results = list(runner.run([with_hash_seed(series.job, seed)._replace(is_timed=True)]))
    took = time.monotonic() - began
    pairs = list(zip(series.results, results, strict=True))
    if all(now.answer == before.answer and now.times for before, now in pairs):
        series.spent += max(took, _seconds_of(results))
        # A program's own time may be rejected in one run and not in the next. The two never mix.
        if _is_self_reported(results) == series.is_self_reported:
            series.samples.append(results)
    else:
        series.results = [_as_unsteady(before, now) for before, now in pairs]


def _as_unsteady(before: Result, now: Result) -> Result:
    if now.failed or (now.answer == before.answer and now.times):
        return now
    message = f"Its answer changes from run to run: {before.answer}, then {now.answer}."
    return now._replace(failure=Failure(Fault.UNSTEADY, message, hint=UNSTEADY_HINT))
