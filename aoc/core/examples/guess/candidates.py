"""The examples that a page has brought up so far, and which of them it is talking about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from aoc.core.examples.guess.input_shape import InputShape
from aoc.core.examples.guess.passages import Block, Sentence
from aoc.core.examples.guess.stated import NUMBER, Likeness, Question, Stated

NAMED_EXAMPLE = re.compile(r"\b(?:the|this) ((?:\w+ )?\w+) example\b", re.IGNORECASE)
ORDINALS = {"first": 0, "original": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
SHORTEST_QUOTATION = 3


class Place(Enum):
    BLOCK = auto()
    TRACE = auto()  # A sentence gives the input, and a block works through it.
    SENTENCE = auto()
    ITEM = auto()  # One item of a list.
    LIST = auto()  # All the items of a list, as the lines of one input.


# Beside an answered example of the second kind, one of the first only illustrates a rule.
OUTRANKED_BY = {Place.ITEM: Place.LIST, Place.SENTENCE: Place.BLOCK}


@dataclass
class Candidate:
    text: str
    place: Place
    introduction: str = ""
    results: list[Stated] = field(default_factory=list)


class Reading:
    """What is known at one point of the page. Part 2 carries on from part 1."""

    def __init__(self, shape: InputShape | None) -> None:
        self.shape = shape
        self.candidates: list[Candidate] = []
        self.current: Candidate | None = None
        self.is_part2 = False
        self.has_block = False
        self.blocks_fit = False
        """If none does, the example is laid out unlike the input, whose shape then says nothing."""
        self.expects_examples = False
        """After "here are more examples", the blocks need no introduction of their own."""
        self.question = Question([])
        self.digression: int | None = None
        """A paragraph that has turned to a little example of its own."""

    def answers(self) -> Iterator[tuple[Candidate, str]]:
        """A wrong example costs more than a missing one, so only the likeliest kind is kept."""
        stated = (result.likeness for known in self.candidates for result in known.results)
        best = max([Likeness.PLAIN, *stated])
        answered = [
            (candidate, values[-1])
            for candidate in self.candidates
            if (values := [r.value for r in candidate.results if r.likeness == best])
        ]
        places = {candidate.place for candidate, _ in answered}
        return (pair for pair in answered if OUTRANKED_BY.get(pair[0].place) not in places)

    def prepare_for_part2(self, answered: list[Candidate]) -> None:
        self.is_part2 = True
        kept = [k for k in self.candidates if k in answered or k.place is Place.BLOCK]
        self.candidates = kept or [known for known in self.candidates if self.fits(known.text)]
        self.current = next(iter(answered[-1:] or self.candidates), None)
        for candidate in self.candidates:
            candidate.results = []

    def with_earlier_lines(self, line: str) -> str:
        """Where the real input has just two lines, two sentences may give one each."""
        first = self.current
        is_pair = self.shape and len(self.shape.lines) == 2 and "\n" not in line
        if first and first.place is Place.SENTENCE and is_pair and "\n" not in first.text:
            first.text += f"\n{line}"
            return first.text
        return line

    def references(self, sentence: Sentence) -> list[tuple[int, Candidate]]:
        """The earlier examples that a sentence names or quotes, and where it does."""
        quoted = [mark for mark in sentence.codes if len(mark.text) >= SHORTEST_QUOTATION]
        found = [(mark.start, known) for mark in quoted if (known := self.known(mark.text))]
        for named in NAMED_EXAMPLE.finditer(sentence.text):
            found += [(named.start(), known) for known in self._called(named[1].lower())[:1]]
        return sorted(found, key=lambda pair: pair[0])

    def _called(self, name: str) -> list[Candidate]:
        """The examples that "the second" or "the larger" could mean, the likeliest first."""
        if (index := ORDINALS.get(name.split()[0])) is not None:
            return self.candidates[index:]
        called = [known for known in self.candidates if f"{name} example" in known.introduction]
        if not called and name in ("larger", "longer", "bigger", "full"):
            return sorted(self.candidates, key=lambda known: -len(known.text))
        return sorted(called, key=lambda known: known is not self.current)

    def takes_inline_inputs(self) -> bool:
        if self.is_part2:
            return not self.candidates
        return not self.has_block or (self.shape is not None and not self.blocks_fit)

    def is_foreign(self, text: str) -> bool:
        """Whether it is an input in its own right, and no piece of the current example."""
        is_input = self.fits(text) and not NUMBER.fullmatch(text)
        return is_input and text not in self.current_text().split("\n")

    def current_text(self) -> str:
        return self.current.text if self.current else ""

    def state(self, results: list[Stated]) -> None:
        if self.current:
            self.current.results += results

    def fits(self, text: str) -> bool:
        return self.shape is not None and self.shape.fits(text)

    def fitting(self, block: Block) -> str | None:
        return self.shape.input_in(block.text) if self.shape else None

    def known(self, text: str) -> Candidate | None:
        return next((known for known in self.candidates if known.text == text), None)

    def candidate(self, text: str, place: Place, introduction: str = "") -> Candidate:
        if known := self.known(text):
            return known
        self.candidates.append(Candidate(text, place, introduction))
        return self.candidates[-1]

    def turn_to(self, text: str, place: Place, introduction: str = "") -> None:
        self.current = self.candidate(text, place, introduction)

    def forget(self, *places: Place) -> None:
        self.candidates = [known for known in self.candidates if known.place not in places]
