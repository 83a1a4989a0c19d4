"""Choosing the inputs to fuzz with: sizes for a generator, or else pieces of the stored inputs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random

from aoc.model.job import Case
from aoc.model.result import Result
from aoc.model.solution import Solution
from aoc.tools.fuzz.cuts import Cuts

SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100)
FIRST_BATCH, LARGEST_BATCH = 128, 2048
# Sizes stop growing once a case has slowed by this share of the timeout. Otherwise a slow solution
# would time out, and be reported as hanging.
SLOW_SHARE = 0.1
MOST_REPEATS = 200


@dataclass
class Schedule:
    seed: int
    timeout: float
    largest: int = SIZES[-1]
    _fixed_costs: dict[Solution, float] = field(default_factory=dict)

    def batches(self) -> Iterator[tuple[int, list[str]]]:
        """Yield sizes, each with its seeds, for ever.

        Every pass starts again from the smallest size, with more cases than the pass before.
        """
        for number in count():
            batch = min(LARGEST_BATCH, FIRST_BATCH << min(number, 10))
            for size in SIZES:
                if size <= self.largest:
                    cases = range(batch * 4 // max(4, size))
                    yield size, [f"{self.seed}/{number}/{size}/{case}" for case in cases]

    def heed(self, size: int, results: Iterable[Result]) -> None:
        """Stop the sizes from growing if a solution is getting slow.

        Each solution is measured against its first batch, so that a fixed cost such as an import
        does not count.
        """
        slowest: dict[Solution, float] = {}
        for result in results:
            slowest[result.solution] = max(slowest.get(result.solution, 0), result.seconds or 0)
        for solution, seconds in slowest.items():
            growth = seconds - self._fixed_costs.setdefault(solution, seconds)
            if growth > SLOW_SHARE * self.timeout:
                self.largest = min(self.largest, size)


def pieces_of(cases: Sequence[Case], seed: int) -> Iterator[tuple[Case, str]]:
    """Yield pieces and shuffles of the cases, each with its case, until new ones get rare."""
    rng = Random(seed)
    seen = {case.text for case in cases}
    repeats = 0
    for case, cuts in cycle([(case, Cuts(case.text)) for case in cases]):
        text = _piece(case.text, cuts, rng) if rng.random() < 0.9 else case.text
        text = _shuffled(text, rng) if rng.random() < 0.3 else text
        repeats += 1
        if text.strip() and text not in seen and cuts.promises.are_kept_by(text):
            seen.add(text)
            repeats = 0
            yield case, text
        elif repeats > MOST_REPEATS:
            return


def _piece(text: str, cuts: Cuts, rng: Random) -> str:
    """A random piece of a text.

    Half of the time only one paragraph is cut, because the others may be a header that the input
    needs.
    """
    blocks = text.split("\n\n") if rng.random() < 0.5 else [text]
    [index] = rng.choices(range(len(blocks)), [len(block) + 1 for block in blocks])
    # Cuts within a line are a last resort. They often make the input invalid, and then right
    # solutions disagree.
    for kind in cuts.large if "\n" in text else cuts.small:
        edits = kind(blocks[index])
        if edits.units > 1 and rng.random() < 0.6:
            # This makes small pieces as likely as large ones.
            kept = round(edits.units ** rng.random())
            start = rng.choice([0, rng.randint(0, edits.units - kept)])
            edits = kind(edits.apply(start + kept, edits.units))
            blocks[index] = edits.apply(0, start)
    return "\n\n".join(filter(None, blocks))


def _shuffled(text: str, rng: Random) -> str:
    blocks = [block.split("\n") for block in text.split("\n\n")]
    if len(blocks) > 2 and rng.random() < 0.5:
        rng.shuffle(blocks)
    else:
        rng.shuffle(max(blocks, key=len))
    return "\n\n".join(map("\n".join, blocks))
