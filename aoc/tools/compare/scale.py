"""`--scale`: how each implementation's time grows with the size of its input."""

import math
import time
from dataclasses import dataclass, field
from statistics import linear_regression

from aoc.model.job import Case
from aoc.model.result import Fault, Result, Status, total_seconds
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.solving.on_examples import as_loaded
from aoc.tools.compare.agreement import Disagreement, disagreements_in, with_answers
from aoc.tools.compare.entrants import roster_for
from aoc.tools.compare.generating import Generator
from aoc.tools.compare.other_files import first_run
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.table import TIMEOUT_SECONDS
from aoc.workspace.registry import Day

BUDGET_SECONDS = 8.0
SIZES = [2**power for power in range(2, 19)]
# Fixed costs flatten the small end of every curve, so only the large end is fitted.
POINTS_FITTED = 4
REPEATS = 3
QUICK_SECONDS = 0.05
SLOWEST_GENERATION_SECONDS = 1.5
LONGEST_TEXT = 2**24


@dataclass
class Curve:
    solution: Solution
    part: int
    points: dict[int, float] = field(default_factory=dict)
    """The best time at each size."""
    fixed_costs: dict[int, float] = field(default_factory=dict)
    """How much of each time went on a module's top level, which the input does not affect."""
    dropped: str | None = None
    spent: float = 0
    times_both_parts: bool = False
    is_self_reported: bool = False

    @property
    def exponent(self) -> float | None:
        points = [(n, t - self.fixed_costs.get(n, 0)) for n, t in self.points.items()]
        points = points[-POINTS_FITTED:]
        if len(points) < 3:
            return None
        sizes, times = zip(*((math.log(n), math.log(max(t, 1e-9))) for n, t in points), strict=True)
        return linear_regression(sizes, times).slope


@dataclass(frozen=True)
class Scaling:
    day: Day
    seed: int
    curves: list[Curve]
    results: list[Result]
    disagreements: list[Disagreement]

    @property
    def failed(self) -> bool:
        """Whether anything went wrong.

        Being too slow for a large input does not count as a failure.
        """
        broken = any(result.failed for result in self.results)
        return broken or bool(self.disagreements) or not any(c.points for c in self.curves)


def scale(runner: Runner, day: Day, request: CompareRequest) -> Scaling:
    runner = runner.with_timeout(runner.limits.timeout or TIMEOUT_SECONDS)
    runner = runner._replace(preloads=True)
    generator = Generator(runner, day, request)
    solutions, results = roster_for(runner, day, request)
    curves = [
        Curve(s, part) for part in day.parts(request.part) for s in solutions if part in s.parts
    ]
    share = (request.budget or BUDGET_SECONDS) / max(1, len(curves))
    try:
        for done, size in enumerate(SIZES):
            active = [curve for curve in curves if not curve.dropped]
            if not active:
                break
            runner.session.progress.advanced(
                f"Scaling {day.puzzle}: size {size:,}", done / len(SIZES)
            )
            began = time.monotonic()
            [case] = generator.cases(size, [f"{request.seed}/{size}"])
            # The first size is never judged slow, because its time includes starting a process.
            is_slow = done and time.monotonic() - began > SLOWEST_GENERATION_SECONDS
            is_last = is_slow or len(case.text) > LONGEST_TEXT
            for solution in dict.fromkeys(curve.solution for curve in active):
                own = [curve for curve in active if curve.solution is solution]
                results += _extend(runner, own, case, size, share * len(own))
            if is_last:
                break
    finally:
        runner.session.progress.clear()
    return Scaling(day, request.seed, curves, results, disagreements_in(results)[:1])


def _extend(
    runner: Runner, curves: list[Curve], case: Case, size: int, share: float
) -> list[Result]:
    """Run one solution at a new size, and add a point to each of its curves or end the curve.

    Return the results, except for those that only timed out.
    """
    if curves[0].points:
        runner = runner.with_timeout(min(runner.limits.timeout or math.inf, 1 + 2 * share))
    job = runner.job(curves[0].solution, [case], curves[0].part if len(curves) == 1 else None)
    if curves[0].points:  # It has passed a run at a smaller size.
        job = job._replace(is_timed=True)
        first = list(runner.run([job]))
    else:
        job, first = first_run(runner, job)
        for curve in curves:
            curve.solution = job.solution
    solution, runs = job.solution, [first]
    while len(runs) < REPEATS and _is_worth_repeating(runs[-1]):
        runs.append(list(runner.run([job._replace(is_timed=True)])))
    results = []
    for curve, own in zip(curves, zip(*runs, strict=True), strict=True):
        if not own[-1].answered:
            results += _drop(curve, own[-1], size)
            continue
        best = min(with_answers(own), key=lambda result: result.seconds or 0)
        results.append(best)
        curve.times_both_parts |= best.timed_with is not None
        curve.points[size] = seconds = best.seconds or 0
        if best.times and not solution.is_program:
            curve.fixed_costs[size] = best.times.top_level
        curve.is_self_reported |= best.process_seconds is not None
        curve.spent += sum(map(_seconds_of, runs))
        if curve.spent + seconds * 2 ** max(1, curve.exponent or 1) > share:
            curve.dropped = f"too slow beyond size {size:,}"
    return results


def _is_worth_repeating(run: list[Result]) -> bool:
    return not any(result.failure for result in run) and _seconds_of(run) < QUICK_SECONDS


def _seconds_of(run: list[Result]) -> float:
    return run[0].process_seconds or total_seconds(run)


def _drop(curve: Curve, result: Result, size: int) -> list[Result]:
    if result.fault is Fault.NOT_READ:
        curve.dropped = "it never read its input"
        return [result._replace(case=None, answer=None)]
    curve.dropped = f"{result.status} at size {size:,}"
    return [] if result.status is Status.TIMEOUT and curve.points else [as_loaded(result)]
