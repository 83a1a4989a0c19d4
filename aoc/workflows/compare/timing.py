"""What a set of timed samples shows, and what it does not."""

import math
from dataclasses import dataclass
from statistics import median

from aoc.values.result import Times

SMALLEST_REAL_DIFFERENCE = 0.05
FEW_SAMPLES = 5
MARGIN_FOR_FEW_SAMPLES = 0.25
UNSTABLE_SPREAD = 0.2
Z_99_PERCENT = 2.58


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
        """The median of each stage, taken apart."""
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

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true median lies, from the order of the samples alone: times are not normal."""
        totals, count = self.totals, len(self.samples)
        if count < FEW_SAMPLES:
            return totals[0] * (1 - MARGIN_FOR_FEW_SAMPLES), totals[-1] * (
                1 + MARGIN_FOR_FEW_SAMPLES
            )
        outside = max(0, math.floor((count - Z_99_PERCENT * math.sqrt(count)) / 2) - 1)
        return totals[outside], totals[-1 - outside]

    def clearly_beats(self, other: "Timing") -> bool:
        far_enough = other.median > self.median * (1 + SMALLEST_REAL_DIFFERENCE)
        return far_enough and self.interval[1] < other.interval[0]
