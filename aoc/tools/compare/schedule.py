"""Which inputs to try next: sizes for a generator, or else pieces of the inputs that there are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random

from aoc.core.job import Case
from aoc.core.result import Result
from aoc.core.solution import Solution
from aoc.tools.compare.cuts import Cuts

SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100)
FIRST_BATCH, LARGEST_BATCH = 128, 2048
# Sizes stop growing once a case has slowed by this share of the timeout: slow is not hung.
SLOW_SHARE = 0.1
MOST_REPEATS = 200


@dataclass
class Schedule:
    seed: int
    timeout: float
    largest: int = SIZES[-1]
    _fixed_costs: dict[Solution, float] = field(default_factory=dict)

    def batches(self) -> Iterator[tuple[int, list[str]]]:
        """A size and its seeds. Each pass goes from the smallest, with more cases than the last."""
        for number in count():
            batch = min(LARGEST_BATCH, FIRST_BATCH << min(number, 10))
            for size in SIZES:
                if size <= self.largest:
                    cases = range(batch * 4 // max(4, size))
                    yield size, [f"{self.seed}/{number}/{size}/{case}" for case in cases]

    def heed(self, size: int, results: Iterable[Result]) -> None:
        """Against each one's first batch, since a fixed cost such as a late import is no growth."""
        slowest: dict[Solution, float] = {}
        for result in results:
            slowest[result.solution] = max(slowest.get(result.solution, 0), result.seconds or 0)
        for solution, seconds in slowest.items():
            growth = seconds - self._fixed_costs.setdefault(solution, seconds)
            if growth > SLOW_SHARE * self.timeout:
                self.largest = min(self.largest, size)


def pieces_of(cases: Sequence[Case], seed: int) -> Iterator[tuple[Case, str]]:
    """Pieces and shuffles, each with the case that it is from, until new ones are hard to find."""
    rng = Random(seed)
    seen = {case.text for case in cases}
    repeats = 0
    for case, cuts in cycle([(case, Cuts(case.text)) for case in cases]):
        text = _piece(case.text, cuts, rng) if rng.random() < 0.9 else case.text
        text = _shuffled(text, rng) if rng.random() < 0.3 else text
        repeats += 1
        if text.strip() and text not in seen:
            seen.add(text)
            repeats = 0
            yield case, text
        elif repeats > MOST_REPEATS:
            return


def _piece(text: str, cuts: Cuts, rng: Random) -> str:
    """Half the time from one paragraph, with the rest kept: that may be a header."""
    blocks = text.split("\n\n") if rng.random() < 0.5 else [text]
    [at] = rng.choices(range(len(blocks)), [len(block) + 1 for block in blocks])
    # A cut within a line so often breaks a promise that right solutions would be accused.
    for kind in cuts.large if "\n" in text else cuts.small:
        edits = kind(blocks[at])
        if edits.units > 1 and rng.random() < 0.6:
            kept = round(edits.units ** rng.random())  # Small pieces as often as large ones.
            start = rng.choice([0, rng.randint(0, edits.units - kept)])
            edits = kind(edits.apply(start + kept, edits.units))
            blocks[at] = edits.apply(0, start)
    return "\n\n".join(filter(None, blocks))


def _shuffled(text: str, rng: Random) -> str:
    blocks = [block.split("\n") for block in text.split("\n\n")]
    if len(blocks) > 2 and rng.random() < 0.5:
        rng.shuffle(blocks)
    else:
        rng.shuffle(max(blocks, key=len))
    return "\n\n".join(map("\n".join, blocks))
