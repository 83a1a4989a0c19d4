"""Reading a page from the top, by ordered tables of rules.

A puzzle shows an example, works through it, and emphasises the result. So we keep track of which
example the text is talking about, and each example gets the last result that was stated for it. The
real input, if it is known, tells an example from a diagram, and finds one inside a sentence.

In each table the first rule that applies decides. `benchmarks/extractor.py --rules` counts what
each of them wins and loses.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bs4.element import Tag

from aoc.core.examples.guess.candidates import Place, Reading
from aoc.core.examples.guess.input_shape import (
    InputShape,
    alphabet_of,
    inputs_of_item,
    supposed_input,
    traced_input,
)
from aoc.core.examples.guess.passages import Block, Listing, Passage, Sentence, passages_of
from aoc.core.examples.guess.sizes import sizes_in
from aoc.core.examples.guess.stated import NUMBER, Likeness, Question, Stated, likely_answers
from aoc.core.job import Case, Origin

# What the sentence before a block can say about it.
IS_AN_EXAMPLE = re.compile(
    r"^for (example|instance):|\b(an|another|following|second|third|\w+er|more \w+) example\b"
    r"|\b(suppose|consider|imagine)\b.*\bfollowing\b",
    re.IGNORECASE,
)
MAY_BE_AN_EXAMPLE = re.compile(r"\b(examples?|instance|suppose|consider|imagine)\b", re.IGNORECASE)
IS_ANOTHER = re.compile(r"\b(an? (\w+ )?(larger|longer|bigger|more \w+)|another)\b", re.IGNORECASE)
REFERS_BACK = re.compile(
    r"\b(above|earlier|again|same|previous"
    r"|(in|for|from|with|using|through) (this|the|that) (\w+ )?example)\b",
    re.IGNORECASE,
)
SHOWS_A_STEP = re.compile(r"\b(before|after|becomes?|marked)\b", re.IGNORECASE)
MORE_EXAMPLES = re.compile(r"\bexamples\b|^for example:|\b(other|more) example", re.IGNORECASE)
ADDS_TO_THE_LAST = re.compile(r"\b(more|other|another|additional)\b", re.IGNORECASE)
MOST_OTHER_ANSWERS = 12


def guess_examples(articles: Sequence[Tag], real_input: str | None = None) -> list[Case]:
    shape = InputShape(real_input) if real_input and real_input.strip() else None
    cases: dict[str, Case] = {}
    page = Reading(shape)
    for part, article in enumerate(articles[:2], 1):
        passages = passages_of(article)
        values, sizes = likely_answers(passages), sizes_in(passages)
        for text, answer in _read_part(page, passages):
            case = cases.get(text) or _guessed(text)
            others = [value for value in values if value != answer][-MOST_OTHER_ANSWERS:]
            cases[text] = case._replace(
                expected={**case.expected, part: answer},
                maybe_answers={**case.maybe_answers, part: others},
                maybe_params={**sizes, **case.maybe_params},
            )
        if not cases:  # An input without its answer still saves some typing.
            cases = {known.text: _guessed(known.text) for known in page.candidates[:1]}
    return list(cases.values())


def _guessed(text: str) -> Case:
    return Case("", text, origin=Origin.EXAMPLE, guessed=True)


def _read_part(page: Reading, passages: list[Passage]) -> list[tuple[str, str]]:
    """Each example's input and answer."""
    page.question, page.digression, page.expects_examples = Question(passages), None, False
    blocks = [(_before(passages, n), b) for n, b in enumerate(passages) if isinstance(b, Block)]
    page.blocks_fit |= any(page.fitting(block) for _, block in blocks)
    page.has_block |= any(_example_in(page, *pair) for pair in blocks)
    _read_passages(page, passages)
    if blocks and not page.candidates and not page.shape:  # None is called an example.
        page.turn_to(blocks[0][1].text, Place.BLOCK)
        _read_passages(page, passages)
    answered = list(page.answers())
    page.prepare_for_part2([candidate for candidate, _ in answered])
    return [(candidate.text, answer) for candidate, answer in answered]


def _read_passages(page: Reading, passages: list[Passage]) -> None:
    for index, passage in enumerate(passages):
        if isinstance(passage, Sentence):
            following = next(iter(passages[index + 1 :]), None)
            _read_sentence(page, passage, following if isinstance(following, Block) else None)
        elif isinstance(passage, Listing):
            _read_list(page, _before(passages, index), passage)
        else:
            any(rule(page, _before(passages, index), passage) for rule in BLOCK_RULES)


def _before(passages: list[Passage], index: int) -> str:
    before = passages[index - 1] if index else None
    return before.text if isinstance(before, Sentence) else ""


# Is a block a new example?


class Shown(NamedTuple):
    introduction: str
    text: str
    """The input in the block."""
    fits: bool
    is_whole_block: bool
    is_first: bool


def _example_in(page: Reading, introduction: str, block: Block) -> str | None:
    fitting = page.fitting(block)
    text = fitting or block.text
    if page.shape and page.blocks_fit and not page.shape.has_sections:
        text = text.partition("\n\n")[0]
    is_first = not any(known.place is Place.BLOCK for known in page.candidates)
    shown = Shown(introduction, text, bool(fitting), fitting == block.text, is_first)
    return (
        text
        if next((is_one for rule, is_one in NEW_EXAMPLE_RULES if rule(page, shown)), False)
        else None
    )


def first_like_the_input(page: Reading, shown: Shown) -> object:
    return shown.is_whole_block and shown.is_first and not page.is_part2


def unlike_the_input(page: Reading, shown: Shown) -> object:
    """Part 2 may bring symbols that the input does not have."""
    may_differ = page.is_part2 and called_an_example(page, shown)
    return page.blocks_fit and not shown.fits and not may_differ


def announced_and_longer(page: Reading, shown: Shown) -> object:
    is_announced = page.expects_examples or IS_ANOTHER.search(shown.introduction)
    return shown.fits and len(shown.text) > len(page.current_text()) and is_announced


def an_excerpt(page: Reading, shown: Shown) -> object:
    current = page.current_text()
    return "\n" in current and shown.text != current and f"\n{shown.text}\n" in f"\n{current}\n"


def a_step_of_the_working(page: Reading, shown: Shown) -> object:
    is_resized = shown.fits and shown.text.count("\n") != page.current_text().count("\n")
    return SHOWS_A_STEP.search(shown.introduction) and not is_resized


def refers_back(page: Reading, shown: Shown) -> object:
    return REFERS_BACK.search(shown.introduction)


def called_an_example(page: Reading, shown: Shown) -> object:
    return IS_AN_EXAMPLE.search(shown.introduction)


def hinted_and_alike(page: Reading, shown: Shown) -> object:
    """On a weaker hint, a later block must be written like the example before it."""
    is_alike = alphabet_of(shown.text) <= alphabet_of(page.current_text())
    return (shown.fits or shown.is_first or is_alike) and MAY_BE_AN_EXAMPLE.search(
        shown.introduction
    )


NEW_EXAMPLE_RULES = [
    (first_like_the_input, True),
    (unlike_the_input, False),
    (announced_and_longer, True),
    (an_excerpt, False),
    (a_step_of_the_working, False),
    (refers_back, False),
    (called_an_example, True),
    (hinted_and_alike, True),
]


# What does a block do? Each rule acts, and returns whether it applied.


def works_through_a_sentences_input(page: Reading, introduction: str, block: Block) -> bool:
    given = page.current
    if not given or given.place is Place.BLOCK or given.introduction != introduction:
        return False
    ending = block.text.rpartition("\n")[2].strip()
    if given.place is Place.TRACE and NUMBER.fullmatch(ending):
        page.state([Stated(Likeness.ANSWER, ending)])
    return True


def completes_the_input(page: Reading, introduction: str, block: Block) -> bool:
    whole = page.shape and page.shape.completed(page.current_text(), block.text)
    if whole and page.current:
        page.current.text = whole
    return bool(whole)


def brings_an_example(page: Reading, introduction: str, block: Block) -> bool:
    if text := _example_in(page, introduction, block):
        # Lists before a full example only illustrated one step of the rules.
        page.forget(Place.ITEM, Place.LIST)
        page.turn_to(text, Place.BLOCK, introduction)
    return bool(text)


BLOCK_RULES = [
    works_through_a_sentences_input,
    completes_the_input,
    brings_an_example,
]


# Which example is a sentence about? A rule that applies turns to it, and returns its results.


class Said(NamedTuple):
    sentence: Sentence
    results: list[Stated]
    block: Block | None
    """The one that follows."""
    introduced: str | None
    """The new example in that block."""
    is_whole: bool
    """That example is certainly all of an input."""
    supposed: str | None


def _read_sentence(page: Reading, sentence: Sentence, block: Block | None) -> None:
    page.expects_examples |= sentence.text.endswith(" examples:")
    completes = block and page.shape and page.shape.completed(page.current_text(), block.text)
    introduced = _example_in(page, sentence.text, block) if block and not completes else None
    is_whole = bool(introduced and page.fits(introduced) and "\n  " not in introduced)
    looks_back = page.current and REFERS_BACK.search(sentence.text)
    supposed = None if looks_back else supposed_input(sentence, page.shape)
    said = Said(
        sentence, page.question.conclusions_in(sentence), block, introduced, is_whole, supposed
    )
    rulings = (rule(page, said) for rule in SENTENCE_RULES)
    results = next((ruling for ruling in rulings if ruling is not None), said.results)
    is_digression = sentence.paragraph == page.digression
    page.state([result.as_step() for result in results] if is_digression else results)


def quotes_what_a_block_traces(page: Reading, said: Said) -> list[Stated] | None:
    traced = said.block and traced_input(said.sentence, said.block)
    if not traced or (said.is_whole and traced != said.introduced):
        return None
    page.turn_to(traced, Place.TRACE, said.sentence.text)
    return said.results


def supposes_an_input(page: Reading, said: Said) -> list[Stated] | None:
    if not said.supposed or said.is_whole or not page.takes_inline_inputs():
        return None
    page.turn_to(page.with_earlier_lines(said.supposed), Place.SENTENCE, said.sentence.text)
    return [result for result in said.results if result.value not in said.supposed.split()]


def introduces_a_block(page: Reading, said: Said) -> list[Stated] | None:
    if not said.introduced:
        return None
    page.turn_to(said.introduced, Place.BLOCK, said.sentence.text)
    return page.question.results_in(said.sentence) if page.expects_examples else said.results


def names_earlier_examples(page: Reading, said: Said) -> list[Stated] | None:
    """Each that is named gets its own results, and those of the last are returned."""
    results, references = said.results, page.references(said.sentence)
    for number, (start, candidate) in enumerate(references):
        if number:
            page.state([result for result in results if result.start < start])
            results = [result for result in results if result.start >= start]
        page.current, page.digression = candidate, None
        results = [result for result in results if result.value != candidate.text]
    return results if references else None


def digresses(page: Reading, said: Said) -> list[Stated] | None:
    if not (
        said.supposed and said.sentence.text.startswith("For ") and page.is_foreign(said.supposed)
    ):
        return None
    page.digression = said.sentence.paragraph
    return said.results


SENTENCE_RULES = [
    quotes_what_a_block_traces,
    supposes_an_input,
    introduces_a_block,
    names_earlier_examples,
    digresses,
]


# Are a list's items, such as "`abc` gives 7", examples?


def announced_as_examples(page: Reading, introduction: str, inputs: list[list[str]]) -> bool:
    return bool(MORE_EXAMPLES.search(introduction))


def all_like_the_input(page: Reading, introduction: str, inputs: list[list[str]]) -> bool:
    return _all_fit(page, inputs) and not page.has_block and not page.current


LIST_RULES = [announced_as_examples, all_like_the_input]


def _all_fit(page: Reading, inputs: list[list[str]]) -> bool:
    return all(texts and page.fits(texts[0]) for texts in inputs)


def _read_list(page: Reading, introduction: str, listing: Listing) -> None:
    """Its items are whole examples, or the lines of one, or else steps of the working."""
    page.expects_examples = False
    is_expected = bool(MORE_EXAMPLES.search(introduction)) and not page.has_block
    inputs = [
        inputs_of_item(item[0], page.shape, is_expected=is_expected) for item in listing.items
    ]
    has_examples = any(inputs) and any(rule(page, introduction, inputs) for rule in LIST_RULES)
    if has_examples and not page.is_part2 and not ADDS_TO_THE_LAST.search(introduction):
        page.forget(Place.ITEM)
    for item, texts in zip(listing.items, inputs, strict=True):
        _read_item(page, item, texts if has_examples else [])
    lines = "\n".join(texts[0] for texts in inputs if texts)
    is_one_input = _all_fit(page, inputs) and page.fits(lines) and not page.is_part2
    if is_one_input and not page.has_block and not page.fits(page.current_text()):
        page.turn_to(lines, Place.LIST)
    elif has_examples and not page.has_block:
        page.current = None


def _read_item(page: Reading, item: Sequence[Sentence], inputs: list[str]) -> None:
    results = [result for sentence in item for result in page.question.results_in(sentence)]
    if inputs:
        quoted = {mark.start for mark in item[0].codes[: len(inputs)]}
        own = [r.as_summary() for r in results if r.start not in quoted or r.value not in inputs]
        for text in inputs:
            page.candidate(text, Place.ITEM).results += own
    elif named := page.references(item[0]):
        named[0][1].results += results
    else:
        page.state([result.as_step() for result in results])
