"""Inputs that stand in the prose: in a sentence, or at the start of a list item."""

import re

from aoc.site.input_shape import Shape
from aoc.site.passages import Block, Mark, Sentence
from aoc.site.stated_results import NUMBER

SUPPOSES = re.compile(
    r"\b(for (example|instance)|suppose|consider|imagine|example,|if your|starting with)", re.I
)
BEFORE_AN_INPUT = re.compile(r"(\b(is|were|was|be|of|like|with|given|string|\w+ed)|[:,]) $")
BETWEEN_LISTED_VALUES = re.compile(r",? (and )?")
SHORTEST_UNCONFIRMED_INPUT = 3


def traced_input(sentence: Sentence, block: Block) -> str | None:
    """What the sentence quotes, if the block starts from that and works through it."""
    for mark in _quoted(sentence):
        starts_it = re.match(rf"{re.escape(mark.text)}(\n| *\n|  )", block.text)
        if starts_it and len(mark.text) >= SHORTEST_UNCONFIRMED_INPUT:
            return mark.text
    return None


def supposed_input(sentence: Sentence, shape: Shape | None) -> str | None:
    """As in "suppose your key is `abc`". An input given in pieces is put together."""
    codes = _quoted(sentence)
    if not SUPPOSES.search(sentence.text):
        return None
    offered = [mark for mark in codes if BEFORE_AN_INPUT.search(sentence.text[: mark.start])]
    if shape is None:
        return next((m.text for m in offered if len(m.text) >= SHORTEST_UNCONFIRMED_INPUT), None)
    numbers = [number for mark in codes for number in NUMBER.findall(mark.text)]
    if whole := shape.assembled(_listed_together(codes, sentence)) or shape.filled_in(numbers):
        return whole
    fitting = [m for m in offered if shape.fits(m.text)] or [m for m in codes if shape.fits(m.text)]
    return max((mark.text for mark in fitting[:2]), key=len, default=None)


def inputs_of_item(opening: Sentence, shape: Shape | None, *, is_expected: bool) -> list[str]:
    """The inputs that a list item starts with. `is_expected` lets any code count as one."""
    codes = opening.codes
    if not codes or codes[0].emphasised:
        return []
    if shape and (form := shape.filled_in([mark.text for mark in _quoted(opening)])):
        return [form]
    if codes[0].start > 1:
        is_input = shape.fits(codes[0].text) if shape else is_expected
        return [codes[0].text] if is_input and len(codes) > 1 else []
    return _listed_together(codes, opening) if " both " in opening.text else [codes[0].text]


def _quoted(sentence: Sentence) -> list[Mark]:
    return [mark for mark in sentence.codes if not mark.emphasised and mark.text.strip()]


def _listed_together(codes: list[Mark], sentence: Sentence) -> list[str]:
    """The first run of values with only commas and "and" between them."""
    run = codes[:1]
    for mark in codes[1:]:
        if not BETWEEN_LISTED_VALUES.fullmatch(sentence.text[run[-1].end : mark.start]):
            break
        run.append(mark)
    return [mark.text for mark in run]
