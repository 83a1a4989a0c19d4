"""What a set of timed samples shows, and what it does not."""

import math
from dataclasses import dataclass
from statistics import median

from aoc.values.result import Times

SMALLEST_REAL_DIFFERENCE = 0.05
FEW_SAMPLES = 5
MARGIN_FOR_FEW_SAMPLES = 1.6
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

    def clearly_beats(self, other: "Timing") -> bool:
        mine, theirs = self.totals, other.totals
        if other.median <= self.median * (1 + SMALLEST_REAL_DIFFERENCE):
            return False
        if min(len(mine), len(theirs)) < FEW_SAMPLES:  # Too few for any test.
            return mine[-1] * MARGIN_FOR_FEW_SAMPLES < theirs[0]
        # The Mann-Whitney test, which uses only the order of the samples: times are not normal.
        pairs = len(mine) * len(theirs)
        wins = sum(own < rival for own in mine for rival in theirs)
        deviation = math.sqrt(pairs * (len(mine) + len(theirs) + 1) / 12)
        return wins - pairs / 2 > Z_99_PERCENT * deviation
