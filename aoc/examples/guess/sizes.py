"""Spotting that a page works its example with other sizes or step counts than the real input.

The sign is one quantity with two values: "11 tiles wide" where the example is discussed, and
"101 tiles wide" in the question, or in a sentence that the example is set against.
"""

import re
from collections import Counter
from collections.abc import Iterator

from aoc.examples.guess.passages import Passage, Sentence, closing_of, sentences_in
from aoc.examples.guess.stated import NUMBER_WORDS
from aoc.model.job import Size

COUNT = rf"\d{{1,18}}|\d{{1,3}}(?:,\d{{3}}){{1,5}}|{'|'.join(NUMBER_WORDS[2:])}"
# The groups are the word before the count, the count, the "x6" of "6x6", the unit, and the "wide"
# of "7 tiles wide".
QUANTITY = re.compile(
    rf"(?:\b([a-z]+)[ =]\(?)?(?<![\w,.-])({COUNT})(?:(x\d+)|th)?(?!\w|,\d)"
    r"(?=(?: ([a-z]+)(?: (wide|tall|high|long|deep))?)?)",
    re.IGNORECASE | re.ASCII,
)
# As in "after making the ten shortest trips" or "after the first 12 rounds".
STOPS_AFTER = re.compile(
    rf"\bafter (?:\w+ing )?the (?:first )?({COUNT}) [a-z]", re.IGNORECASE | re.ASCII
)
LEAST_GROWTH = 10
EXAMPLE = re.compile(r"\b(examples?|suppose|imagine)\b", re.IGNORECASE)
CONTRAST = re.compile(r"\b(instead|only|smaller|however|simplified|rather than)\b", re.IGNORECASE)
REAL = re.compile(r"\b(actual|real)\b", re.IGNORECASE)
NAMED_BY_THE_WORD_BEFORE = {
    **dict.fromkeys(("to", "through"), "limit"),
    **{word: word for word in ("x", "y", "least", "most", "length", "size")},
}
# Quantities with these names are nearly always parameters, so they count anywhere on the page.
DIMENSIONS = ("_wide", "_tall", "least", "most", "length")
NOT_UNITS = frozenset({"is", "as", "was", "has", "this", "its", "plus", "minus", "contains"})


def sizes_in(passages: list[Passage], discussion: list[Sentence]) -> dict[str, Size]:
    """The quantities that differ between one example and the real input, under names such as
    `tiles_wide`.

    The example's values are taken only from `discussion`, the sentences that are about it.
    """
    sentences = list(sentences_in(passages))
    general = [s for s in sentences if not EXAMPLE.search(s.text)]
    closing = [s for s in closing_of(passages) if s in general]
    real = [*closing, *(s for s in general if REAL.search(s.text))]
    worked = [s for s in discussion if s not in real]
    naming_it = [s for s in discussion if s not in general]
    sizes = _set_by_the_question(worked, real, sentences) | _dimensions(naming_it, general)
    return sizes | _contrasted(naming_it, sentences) or _under_two_names(worked, closing)


def _set_by_the_question(
    example: list[Sentence], real: list[Sentence], page: list[Sentence]
) -> dict[str, Size]:
    """A real value that the page's examples use too is a rule of the puzzle, and is left out."""
    first = next((index for index, s in enumerate(page) if EXAMPLE.search(s.text)), 0)
    used = set(_quantities([s for s in page[first:] if s not in real]))
    sizes = _differing(example, real)
    return {name: size for name, size in sizes.items() if (name, size.in_real_input) not in used}


def _dimensions(example: list[Sentence], general: list[Sentence]) -> dict[str, Size]:
    sizes = _differing(example, general)
    return {name: size for name, size in sizes.items() if name.endswith(DIMENSIONS)}


def _contrasted(example: list[Sentence], page: list[Sentence]) -> dict[str, Size]:
    """The quantities that a sentence such as "this example has only 5 rows" sets against the rules
    before it.
    """
    sizes: dict[str, Size] = {}
    for sentence in example:
        if CONTRAST.search(sentence.text):
            rules = [s for s in page[: page.index(sentence)] if not EXAMPLE.search(s.text)]
            sizes |= _differing([sentence], rules)
    return sizes


def _under_two_names(example: list[Sentence], question: list[Sentence]) -> dict[str, Size]:
    """A count that has one noun in the example and another in the question.

    The example stops "after the ten shortest trips", and the question asks for "1000 pairs". With
    no noun in common, the question must have exactly one count that is far larger.
    """
    stops = [_value(match[1]) for s in example for match in STOPS_AFTER.finditer(s.text)]
    if not stops:
        return {}
    worked_with = {value for _, value in _quantities(example)}
    larger = {
        name: Size(stops[-1], value)
        for name, value in _quantities(question)
        if value >= LEAST_GROWTH * stops[-1] and value not in worked_with
    }
    return larger if len(larger) == 1 else {}


def _value(count: str) -> int:
    return NUMBER_WORDS.index(count.lower()) if count.isalpha() else int(count.replace(",", ""))


def _differing(example: list[Sentence], real: list[Sentence]) -> dict[str, Size]:
    """The quantities that are smaller in the example's sentences than in the real input's.

    A quantity is left out if the example is also worked with the real value, or if the real input's
    sentences do not mostly agree on its value, since it then names no single thing.
    """
    in_example, stated = list(_quantities(example)), Counter(_quantities(real))
    uses = Counter(name for name, _ in stated.elements())
    in_real = {name: value for (name, value), times in stated.items() if times > uses[name] / 2}
    return {
        name: Size(value, in_real[name])
        for name, value in in_example
        if value < in_real.get(name, 0) and (name, in_real[name]) not in in_example
    }


def _quantities(sentences: list[Sentence]) -> Iterator[tuple[str, int]]:
    for sentence in sentences:
        results = {mark.emphasised for mark in sentence.codes if "?" not in sentence.text}
        for match in QUANTITY.finditer(sentence.text):
            before, number, square, unit, extent = (group.lower() for group in match.groups(""))
            value = _value(number)
            if square:
                yield "size", value
            elif unit.endswith("s") and unit not in NOT_UNITS:
                if number not in results or before in ("after", "first") or extent:
                    yield f"{unit}_{extent}".rstrip("_"), value
            elif before in NAMED_BY_THE_WORD_BEFORE:
                yield NAMED_BY_THE_WORD_BEFORE[before], value
