"""`--scale`: how each implementation's time grows with the size of its input."""

import math
import time
from dataclasses import dataclass, field
from statistics import linear_regression

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.result import Result, Status
from aoc.values.solution import Solution
from aoc.workflows.check import as_loaded
from aoc.workflows.compare.agreement import Disagreement, disagreements_in
from aoc.workflows.compare.field import CompareRequest, roster_for
from aoc.workflows.compare.generating import generated
from aoc.workflows.harness import Harness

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
    dropped: str | None = None
    spent: float = 0

    @property
    def exponent(self) -> float | None:
        points = list(self.points.items())[-POINTS_FITTED:]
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
        """Being too slow for a large size is what is being measured, and no failure."""
        broken = any(result.failed for result in self.results)
        return broken or bool(self.disagreements) or not any(c.points for c in self.curves)


def scale(harness: Harness, day: Day, request: CompareRequest) -> Scaling:
    harness = harness._replace(preloads=True)
    solutions, results = roster_for(harness, day, request)
    curves = [
        Curve(s, part) for part in day.parts(request.part) for s in solutions if part in s.parts
    ]
    share = request.budget / max(1, len(curves))
    try:
        for done, size in enumerate(SIZES):
            active = [curve for curve in curves if not curve.dropped]
            if not active:
                break
            harness.session.progress.advanced(
                f"Scaling {day.puzzle}: size {size:,}", done / len(SIZES)
            )
            began = time.monotonic()
            [text] = generated(harness, day, size, [f"{request.seed}/{size}"])
            is_last = (
                time.monotonic() - began > SLOWEST_GENERATION_SECONDS or len(text) > LONGEST_TEXT
            )
            case = Case(f"generated input of size {size}", text)
            for curve in active:
                results += _extend(harness, curve, case, size, share)
            if is_last:
                break
    finally:
        harness.session.progress.clear()
    return Scaling(day, request.seed, curves, results, disagreements_in(results)[:1])


def _extend(harness: Harness, curve: Curve, case: Case, size: int, share: float) -> list[Result]:
    """Add a point to the curve, or drop it. Returns the result, unless it was merely too slow."""
    if curve.points:
        harness = harness.with_timeout(min(harness.limits.timeout or math.inf, 1 + 2 * share))
    runs = harness.solve(curve.solution, case, curve.part)
    while len(runs) < REPEATS and runs[-1].answer and (runs[-1].seconds or 0) < QUICK_SECONDS:
        runs += harness.solve(curve.solution, case, curve.part)
    if runs[-1].answer is None:
        curve.dropped = f"{runs[-1].status} at size {size:,}"
        return [] if runs[-1].status is Status.TIMEOUT and curve.points else [as_loaded(runs[-1])]
    best = min(runs, key=lambda result: result.seconds or 0)
    curve.points[size] = seconds = best.seconds or 0
    curve.spent += sum(result.seconds or 0 for result in runs)
    if curve.spent + seconds * 2 ** max(1, curve.exponent or 1) > share:
        curve.dropped = f"too slow beyond size {size:,}"
    return [best]
