"""Making something smaller for as long as its text still shows the fault.

What is edited is a draft: the text itself, or the choices that a generator made it from.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

Draft = TypeVar("Draft")

# Among so few, short runs are tried at every offset: lines often belong together in twos or threes.
FEW_UNITS, SHORT_RUN = 40, 4
# Each is repeated while it helps, so ever finer steps close in on a threshold.
LOWERINGS: tuple[Callable[[int], int], ...] = (
    lambda _: 0,
    lambda number: number // 10,
    lambda number: number // 2,
    lambda number: number - number // 8,
    lambda number: number - number // 64,
    lambda number: number - number // 512,
    lambda number: number - number // 4096,
    lambda number: number - 1,
)


class Edits(NamedTuple, Generic[Draft]):
    """A draft seen as a sequence of units, such as lines or numbers."""

    units: int
    apply: Callable[[int, int], Draft]
    """The draft with the units from `start` up to `stop` taken out, or made simpler."""


Kind = Callable[[Draft], Edits[Draft]]


class Shrinker(Generic[Draft]):
    """`draft` and `text` are the best so far, so it may be interrupted at any moment."""

    def __init__(
        self,
        draft: Draft,
        text: str,
        write: Callable[[Iterator[Draft]], Iterator[tuple[Draft, str]]],
        still_fail: Callable[[list[str]], list[bool]],
        at_once: int = 1,
    ) -> None:
        """`write` gives each draft with its text. `still_fail` is never asked about one twice."""
        self.draft, self.steps = draft, [text]
        self._write, self._still_fail, self._at_once = write, still_fail, at_once
        self._verdicts: dict[str, bool] = {}
        self._only_shorter = False

    @property
    def text(self) -> str:
        return self.steps[-1]

    def shrink(
        self,
        kinds: Sequence[Kind[Draft]],
        most_pieces: float = math.inf,
        *,
        only_shorter: bool = False,
    ) -> None:
        """Until no edit helps. With `most_pieces`, only edits of that share or more are tried."""
        self._only_shorter = only_shorter
        before = None
        while self.text != before:
            before = self.text
            for kind in kinds:
                while self._sweep(kind, most_pieces):
                    pass

    def _sweep(self, kind: Kind[Draft], most_pieces: float) -> bool:
        before, run = self.text, kind(self.draft).units
        while run and run * most_pieces >= kind(self.draft).units:
            self._edit_runs(kind, run)
            run = min(run, kind(self.draft).units)
            run = max(0, run - 1) if run <= SHORT_RUN else (run + 1) // 2
        return self.text != before

    def _edit_runs(self, kind: Kind[Draft], run: int) -> None:
        """From the end, because the start of a valid input is often one too."""
        edits = kind(self.draft)
        stop = edits.units
        while stop:
            step = 1 if run <= SHORT_RUN and edits.units <= FEW_UNITS else run
            spans = [(max(0, end - run), end) for end in range(stop, 0, -step)]
            taken = self._take_first(edits.apply(*span) for span in spans)
            if taken is None:
                return
            edits = kind(self.draft)
            stop = min(spans[taken][0], edits.units)

    def _take_first(self, drafts: Iterator[Draft]) -> int | None:
        """The first in their order, so that the outcome does not depend on the number of cores."""
        hopeful = (
            (index, draft, text)
            for index, (draft, text) in enumerate(self._write(drafts))
            if self._is_simpler(text) and self._verdicts.get(text, True)
        )
        while wave := list(islice(hopeful, self._at_once)):
            self._judge(text for _, _, text in wave)
            for index, draft, text in wave:
                if self._verdicts[text]:
                    self.draft = draft
                    self.steps.append(text)
                    return index
        return None

    def _is_simpler(self, text: str) -> bool:
        if len(text) == len(self.text):
            return text < self.text and not self._only_shorter
        return len(text) < len(self.text) and bool(text.strip())

    def _judge(self, texts: Iterable[str]) -> None:
        if new := [text for text in dict.fromkeys(texts) if text not in self._verdicts]:
            self._verdicts.update(zip(new, self._still_fail(new), strict=True))
