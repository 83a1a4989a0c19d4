"""Making an input smaller for as long as it still shows the fault.

The shrinker edits a draft. A draft is either the text itself, or the choices from which a generator
made the text.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

Draft = TypeVar("Draft")

# With at most FEW_UNITS units, runs of up to SHORT_RUN are tried at every offset, because lines
# often belong together in twos or threes.
FEW_UNITS, SHORT_RUN = 40, 4
# Ways to lower a number, from coarse to fine. Each is repeated for as long as the fault remains.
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
    """Given `start` and `stop`, returns the draft with those units removed or simplified."""


EditKind = Callable[[Draft], Edits[Draft]]


class Shrinker(Generic[Draft]):
    """Shrinks a draft.

    `draft` and `text` always hold the best so far, so it is safe to interrupt.
    """

    def __init__(
        self,
        draft: Draft,
        text: str,
        write: Callable[[Iterator[Draft]], Iterator[tuple[Draft, str]]],
        still_fail: Callable[[list[str]], list[bool]],
        at_once: int = 1,
    ) -> None:
        """`write` turns drafts into texts.

        `still_fail` judges up to `at_once` texts in one call, and is never asked about the same
        text twice.
        """
        self.draft, self.steps = draft, [text]
        self._write, self._still_fail, self._at_once = write, still_fail, at_once
        self._verdicts: dict[str, bool] = {}
        self._only_shorter = False
        self.is_valid: Callable[[str], bool] = lambda _: True
        """A text that this refuses is never tried."""

    def restarted(self, draft: Draft, text: str) -> "Shrinker[Draft]":
        """A shrinker that starts from another draft, and knows all that this one has tried."""
        other = copy(self)
        other.draft, other.steps = draft, [text]
        return other

    @property
    def text(self) -> str:
        return self.steps[-1]

    def shrink(
        self,
        kinds: Sequence[EditKind[Draft]],
        most_pieces: float = math.inf,
        *,
        only_shorter: bool = False,
    ) -> None:
        """Apply edits until none helps.

        If `most_pieces` is 8, each edit covers at least an eighth.
        """
        self._only_shorter = only_shorter
        before = None
        while self.text != before:
            before = self.text
            for kind in kinds:
                while self._sweep(kind, most_pieces):
                    pass

    def _sweep(self, kind: EditKind[Draft], most_pieces: float) -> bool:
        before, run = self.text, kind(self.draft).units
        while run and run * most_pieces >= kind(self.draft).units:
            self._edit_runs(kind, run)
            run = min(run, kind(self.draft).units)
            run = max(0, run - 1) if run <= SHORT_RUN else (run + 1) // 2
        return self.text != before

    def _edit_runs(self, kind: EditKind[Draft], run: int) -> None:
        """Try editing `run` units at a time.

        We work backwards from the end, because the start of a valid input is often valid too.
        """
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
        """Adopt the first draft that is simpler and still fails, and return its index.

        Taking the first, and not the first to finish, makes the outcome the same on any number of
        cores.
        """
        hopeful = (
            (index, draft, text)
            for index, (draft, text) in enumerate(self._write(drafts))
            if self._is_simpler(text) and self._verdicts.get(text, True) and self.is_valid(text)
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
