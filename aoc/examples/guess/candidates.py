"""The possible examples that a page has mentioned so far, and which one it is discussing now."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from aoc.examples.guess.input_shape import InputShape
from aoc.examples.guess.passages import CodeBlock, Sentence
from aoc.examples.guess.stated import NUMBER, Likelihood, Question, Stated

NAMED_EXAMPLE = re.compile(r"\b(?:the|this) ((?:\w+ )?\w+) example\b", re.IGNORECASE)
ORDINALS = {"first": 0, "original": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
SHORTEST_QUOTATION = 3


class FoundIn(Enum):
    """Where on the page an example's input was found."""

    BLOCK = auto()
    TRACE = auto()  # A sentence gives the input, and a block works through it.
    SENTENCE = auto()
    ITEM = auto()  # One item of a list.
    LIST = auto()  # All the items of a list, as the lines of one input.


# If an example in a whole list has an answer, the list's single items only illustrate a rule. The
# same goes for examples in sentences, if an example in a block has an answer.
OUTRANKED_BY = {FoundIn.ITEM: FoundIn.LIST, FoundIn.SENTENCE: FoundIn.BLOCK}


@dataclass
class Candidate:
    """A text that may be an example's input, with the values that the page has stated for it."""

    text: str
    place: FoundIn
    introduction: str = ""
    results: list[Stated] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    """The sentences of the part being read that discuss this example."""


class PageSoFar:
    """What has been learnt from a page up to the sentence being read.

    Part 2 carries on from part 1.
    """

    def __init__(self, shape: InputShape | None) -> None:
        self.shape = shape
        self.candidates: list[Candidate] = []
        self.current: Candidate | None = None
        self.is_part2 = False
        self.has_block = False
        self.blocks_fit = False
        """Whether any block looks like the real input.

        If no block does, the example is laid out differently, and the input's shape cannot be used
        to reject a block.
        """
        self.expects_examples = False
        """Whether the page has said something like "here are more examples".

        The blocks after that need no introduction of their own.
        """
        self.question = Question([])
        self.digression: int | None = None
        """The number of a paragraph that discusses a small example of its own, and not the current
        example.
        """

    def answers(self) -> Iterator[tuple[Candidate, str]]:
        """Each example that has an answer, with that answer.

        A wrong example does more harm than a missing one. So only the page's most answer-like
        values are used: if any value is emphasised, plain values are ignored.
        """
        stated = (result.likelihood for known in self.candidates for result in known.results)
        best = max([Likelihood.PLAIN, *stated])
        answered = [
            (candidate, values[-1])
            for candidate in self.candidates
            if (values := [r.value for r in candidate.results if r.likelihood == best])
        ]
        places = {candidate.place for candidate, _ in answered}
        return (pair for pair in answered if OUTRANKED_BY.get(pair[0].place) not in places)

    def prepare_for_part2(self, answered: list[Candidate]) -> None:
        self.is_part2 = True
        kept = [k for k in self.candidates if k in answered or k.place is FoundIn.BLOCK]
        self.candidates = kept or [known for known in self.candidates if self.fits(known.text)]
        self.current = next(iter(answered[-1:] or self.candidates), None)
        for candidate in self.candidates:
            candidate.results, candidate.sentences = [], []

    def with_earlier_lines(self, line: str) -> str:
        """Join this line to the current example, if the two lines seem to be one input.

        When the real input has just two lines, the page may give the example's lines in two
        sentences.
        """
        first = self.current
        is_pair = self.shape and len(self.shape.lines) == 2 and "\n" not in line
        if first and first.place is FoundIn.SENTENCE and is_pair and "\n" not in first.text:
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
        """Whether code inside a sentence may be taken for an input.

        A block is preferred if there is one.
        """
        if self.is_part2:
            return not self.candidates
        return not self.has_block or (self.shape is not None and not self.blocks_fit)

    def is_foreign(self, text: str) -> bool:
        """Whether the text looks like a whole input, and is not a line of the current example."""
        is_input = self.fits(text) and not NUMBER.fullmatch(text)
        return is_input and text not in self.current_text().split("\n")

    def current_text(self) -> str:
        return self.current.text if self.current else ""

    def state(self, results: list[Stated]) -> None:
        """Record values that the page states for the current example."""
        if self.current:
            self.current.results += results

    def discuss(self, *sentences: Sentence) -> None:
        """Record that these sentences are about the current example."""
        if self.current:
            self.current.sentences += sentences

    def fits(self, text: str) -> bool:
        return self.shape is not None and self.shape.fits(text)

    def fitting(self, block: CodeBlock) -> str | None:
        return self.shape.input_in(block.text) if self.shape else None

    def known(self, text: str) -> Candidate | None:
        return next((known for known in self.candidates if known.text == text), None)

    def candidate(self, text: str, place: FoundIn, introduction: str = "") -> Candidate:
        if known := self.known(text):
            return known
        self.candidates.append(Candidate(text, place, introduction))
        return self.candidates[-1]

    def turn_to(self, text: str, place: FoundIn, introduction: str = "") -> None:
        """Make this text the current example."""
        self.current = self.candidate(text, place, introduction)

    def forget(self, *places: FoundIn) -> None:
        self.candidates = [known for known in self.candidates if known.place not in places]
