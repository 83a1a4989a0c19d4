"""Guessing a page's examples by reading it from the top, with ordered tables of rules.

A puzzle shows an example, works through it, and emphasises the result. So we keep track of which
example the text is discussing, and each example gets the last result that was stated for it. If the
real input is known, its shape tells an example from a diagram, and helps to find an example inside
a sentence.

In each table, the first rule that applies decides. `benchmarks/extractor.py --rules` counts the
examples that each rule gets right and wrong.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bs4.element import Tag

from aoc.examples.guess.candidates import Candidate, FoundIn, PageSoFar
from aoc.examples.guess.input_shape import (
    InputShape,
    alphabet_of,
    inputs_of_item,
    supposed_input,
    traced_input,
)
from aoc.examples.guess.passages import BulletList, CodeBlock, Passage, Sentence, passages_of
from aoc.examples.guess.sizes import sizes_in
from aoc.examples.guess.stated import NUMBER, Likelihood, Question, Stated, likely_answers
from aoc.model.job import Case, Origin

# These patterns are matched against the sentence that introduces a block.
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
    page = PageSoFar(shape)
    for part, article in enumerate(articles[:2], 1):
        passages = passages_of(article)
        values = likely_answers(passages)
        answered = _read_part(page, passages)
        for candidate, answer in answered:
            text, sizes = candidate.text, sizes_in(passages, candidate.sentences)
            case = cases.get(text) or _guessed(text)
            others = [value for value in values if value != answer][-MOST_OTHER_ANSWERS:]
            cases[text] = case._replace(
                expected={**case.expected, part: answer},
                maybe_answers={**case.maybe_answers, part: others},
                maybe_params={**sizes, **case.maybe_params},
            )
        page.prepare_for_part2([candidate for candidate, _ in answered])
        if not cases:  # An input without its answer still saves some typing.
            cases = {known.text: _guessed(known.text) for known in page.candidates[:1]}
    return list(cases.values())


def _guessed(text: str) -> Case:
    return Case("", text, origin=Origin.EXAMPLE, guessed=True)


def _read_part(page: PageSoFar, passages: list[Passage]) -> list[tuple[Candidate, str]]:
    """Read one part of the puzzle.

    Returns each example that has an answer in that part, with that answer.
    """
    page.question, page.digression, page.expects_examples = Question(passages), None, False
    blocks = [(_before(passages, n), b) for n, b in enumerate(passages) if isinstance(b, CodeBlock)]
    page.blocks_fit |= any(page.fitting(block) for _, block in blocks)
    page.has_block |= any(_example_in(page, *pair) for pair in blocks)
    _read_passages(page, passages)
    # No block is called an example, so the first block is taken for one.
    if blocks and not page.candidates and not page.shape:
        page.turn_to(blocks[0][1].text, FoundIn.BLOCK)
        _read_passages(page, passages)
    return list(page.answers())


def _read_passages(page: PageSoFar, passages: list[Passage]) -> None:
    for index, passage in enumerate(passages):
        if isinstance(passage, Sentence):
            following = next(iter(passages[index + 1 :]), None)
            _read_sentence(page, passage, following if isinstance(following, CodeBlock) else None)
        elif isinstance(passage, BulletList):
            _read_list(page, _before(passages, index), passage)
        else:
            any(rule(page, _before(passages, index), passage) for rule in BLOCK_RULES)


def _before(passages: list[Passage], index: int) -> str:
    before = passages[index - 1] if index else None
    return before.text if isinstance(before, Sentence) else ""


# Rules for whether a block is a new example. The table below gives each rule's verdict.


class BlockFacts(NamedTuple):
    """What the rules know about a block that may be a new example."""

    introduction: str
    text: str
    """The part of the block that would be the example's input."""
    fits: bool
    is_whole_block: bool
    is_first: bool


def _example_in(page: PageSoFar, introduction: str, block: CodeBlock) -> str | None:
    """The input of the new example in a block, or None if the block is not a new example."""
    fitting = page.fitting(block)
    text = fitting or block.text
    if page.shape and page.blocks_fit and not page.shape.has_sections:
        text = text.partition("\n\n")[0]
    is_first = not any(known.place is FoundIn.BLOCK for known in page.candidates)
    shown = BlockFacts(introduction, text, bool(fitting), fitting == block.text, is_first)
    return (
        text
        if next((is_one for rule, is_one in NEW_EXAMPLE_RULES if rule(page, shown)), False)
        else None
    )


def first_like_the_input(page: PageSoFar, shown: BlockFacts) -> object:
    return shown.is_whole_block and shown.is_first and not page.is_part2


def unlike_the_input(page: PageSoFar, shown: BlockFacts) -> object:
    """The block is unlike the real input, although other blocks on the page are like it.

    A block that part 2 calls an example is exempt, because part 2 may bring new symbols.
    """
    may_differ = page.is_part2 and called_an_example(page, shown)
    return page.blocks_fit and not shown.fits and not may_differ


def announced_and_longer(page: PageSoFar, shown: BlockFacts) -> object:
    is_announced = page.expects_examples or IS_ANOTHER.search(shown.introduction)
    return shown.fits and len(shown.text) > len(page.current_text()) and is_announced


def an_excerpt(page: PageSoFar, shown: BlockFacts) -> object:
    current = page.current_text()
    return "\n" in current and shown.text != current and f"\n{shown.text}\n" in f"\n{current}\n"


def a_step_of_the_working(page: PageSoFar, shown: BlockFacts) -> object:
    is_resized = shown.fits and shown.text.count("\n") != page.current_text().count("\n")
    return SHOWS_A_STEP.search(shown.introduction) and not is_resized


def refers_back(page: PageSoFar, shown: BlockFacts) -> object:
    return REFERS_BACK.search(shown.introduction)


def called_an_example(page: PageSoFar, shown: BlockFacts) -> object:
    return IS_AN_EXAMPLE.search(shown.introduction)


def hinted_and_alike(page: PageSoFar, shown: BlockFacts) -> object:
    """The introduction only hints at an example, with a word such as "consider".

    That is enough if the block is the first, or looks like the real input or the current example.
    """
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


# Rules for what a block means. A rule that applies updates the page's state and returns True.


def works_through_a_sentences_input(page: PageSoFar, introduction: str, block: CodeBlock) -> bool:
    given = page.current
    if not given or given.place is FoundIn.BLOCK or given.introduction != introduction:
        return False
    ending = block.text.rpartition("\n")[2].strip()
    if given.place is FoundIn.TRACE and NUMBER.fullmatch(ending):
        page.state([Stated(Likelihood.ANSWER, ending)])
    return True


def completes_the_input(page: PageSoFar, introduction: str, block: CodeBlock) -> bool:
    whole = page.shape and page.shape.completed(page.current_text(), block.text)
    if whole and page.current:
        page.current.text = whole
    return bool(whole)


def brings_an_example(page: PageSoFar, introduction: str, block: CodeBlock) -> bool:
    if text := _example_in(page, introduction, block):
        # Lists before a full example only illustrated one step of the rules.
        page.forget(FoundIn.ITEM, FoundIn.LIST)
        page.turn_to(text, FoundIn.BLOCK, introduction)
    return bool(text)


BLOCK_RULES = [
    works_through_a_sentences_input,
    completes_the_input,
    brings_an_example,
]


# Rules for which example a sentence is about. A rule that applies makes that example the current
# one, and returns the values that the sentence states for it. Any other rule returns None.


class SentenceFacts(NamedTuple):
    """What the rules know about a sentence."""

    sentence: Sentence
    results: list[Stated]
    block: CodeBlock | None
    """The block that follows the sentence, if one does."""
    introduced: str | None
    """The new example in that block."""
    is_whole: bool
    """Whether that new example is certainly a complete input."""
    supposed: str | None


def _read_sentence(page: PageSoFar, sentence: Sentence, block: CodeBlock | None) -> None:
    page.expects_examples |= sentence.text.endswith(" examples:")
    completes = block and page.shape and page.shape.completed(page.current_text(), block.text)
    introduced = _example_in(page, sentence.text, block) if block and not completes else None
    is_whole = bool(introduced and page.fits(introduced) and "\n  " not in introduced)
    looks_back = page.current and REFERS_BACK.search(sentence.text)
    supposed = None if looks_back else supposed_input(sentence, page.shape)
    said = SentenceFacts(
        sentence, page.question.conclusions_in(sentence), block, introduced, is_whole, supposed
    )
    rulings = (rule(page, said) for rule in SENTENCE_RULES)
    results = next((ruling for ruling in rulings if ruling is not None), said.results)
    is_digression = sentence.paragraph == page.digression
    page.state([result.as_step() for result in results] if is_digression else results)
    page.discuss(sentence)


def quotes_what_a_block_traces(page: PageSoFar, said: SentenceFacts) -> list[Stated] | None:
    traced = said.block and traced_input(said.sentence, said.block)
    if not traced or (said.is_whole and traced != said.introduced):
        return None
    page.turn_to(traced, FoundIn.TRACE, said.sentence.text)
    return said.results


def supposes_an_input(page: PageSoFar, said: SentenceFacts) -> list[Stated] | None:
    if not said.supposed or said.is_whole or not page.takes_inline_inputs():
        return None
    page.turn_to(page.with_earlier_lines(said.supposed), FoundIn.SENTENCE, said.sentence.text)
    return [result for result in said.results if result.value not in said.supposed.split()]


def introduces_a_block(page: PageSoFar, said: SentenceFacts) -> list[Stated] | None:
    if not said.introduced:
        return None
    page.turn_to(said.introduced, FoundIn.BLOCK, said.sentence.text)
    return page.question.results_in(said.sentence) if page.expects_examples else said.results


def names_earlier_examples(page: PageSoFar, said: SentenceFacts) -> list[Stated] | None:
    """The sentence names earlier examples, as in "the first example gives 7, and the second example
    9".

    Each example gets the values that follow its name. The last example's values are returned.
    """
    results, references = said.results, page.references(said.sentence)
    for number, (start, candidate) in enumerate(references):
        if number:
            page.state([result for result in results if result.start < start])
            results = [result for result in results if result.start >= start]
        page.current, page.digression = candidate, None
        results = [result for result in results if result.value != candidate.text]
    return results if references else None


def digresses(page: PageSoFar, said: SentenceFacts) -> list[Stated] | None:
    """The sentence brings up a small example of its own, whose values are not the current
    example's.
    """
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


# Rules for whether the items of a list, such as "`abc` gives 7", are examples.


def announced_as_examples(page: PageSoFar, introduction: str, inputs: list[list[str]]) -> bool:
    return bool(MORE_EXAMPLES.search(introduction))


def all_like_the_input(page: PageSoFar, introduction: str, inputs: list[list[str]]) -> bool:
    return _all_fit(page, inputs) and not page.has_block and not page.current


LIST_RULES = [announced_as_examples, all_like_the_input]


def _all_fit(page: PageSoFar, inputs: list[list[str]]) -> bool:
    return all(texts and page.fits(texts[0]) for texts in inputs)


def _read_list(page: PageSoFar, introduction: str, listing: BulletList) -> None:
    """Read a list.

    Its items may be separate examples, the lines of one example, or steps in working through the
    current example.
    """
    page.expects_examples = False
    is_expected = bool(MORE_EXAMPLES.search(introduction)) and not page.has_block
    inputs = [
        inputs_of_item(item[0], page.shape, is_expected=is_expected) for item in listing.items
    ]
    has_examples = any(inputs) and any(rule(page, introduction, inputs) for rule in LIST_RULES)
    if has_examples and not page.is_part2 and not ADDS_TO_THE_LAST.search(introduction):
        page.forget(FoundIn.ITEM)
    for item, texts in zip(listing.items, inputs, strict=True):
        _read_item(page, item, texts if has_examples else [])
    lines = "\n".join(texts[0] for texts in inputs if texts)
    is_one_input = _all_fit(page, inputs) and page.fits(lines) and not page.is_part2
    if is_one_input and not page.has_block and not page.fits(page.current_text()):
        page.turn_to(lines, FoundIn.LIST)
    elif has_examples and not page.has_block:
        page.current = None


def _read_item(page: PageSoFar, item: Sequence[Sentence], inputs: list[str]) -> None:
    results = [result for sentence in item for result in page.question.results_in(sentence)]
    if inputs:
        quoted = {mark.start for mark in item[0].codes[: len(inputs)]}
        own = [r.as_summary() for r in results if r.start not in quoted or r.value not in inputs]
        for text in inputs:
            candidate = page.candidate(text, FoundIn.ITEM)
            candidate.results += own
            candidate.sentences += item
    elif named := page.references(item[0]):
        named[0][1].results += results
        named[0][1].sentences += item
    else:
        page.state([result.as_step() for result in results])
        page.discuss(*item)
