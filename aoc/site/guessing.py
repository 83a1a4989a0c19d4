"""Guessing a puzzle's examples from the shape of its page, with no table of known puzzles.

A puzzle's text shows an example in a block, works through it, and emphasises the result. So each
block that is introduced as an example gets the last result before the next such block. Part 2
carries on with part 1's main example until it brings in one of its own.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bs4 import Tag

from aoc.files.reading import as_input
from aoc.values.case import Case

INTRODUCES = re.compile(r"\b(example|suppose|consider|imagine)\b", re.IGNORECASE)
# A block that shows what became of an example, or repeats one.
REFERS_BACK = re.compile(
    r"\b(above|earlier|before|again|after|same|previous|becomes?|steps to|marked"
    r"|(in|for|from|with|using) (this|the|that) (\w+ )?example)\b",
    re.IGNORECASE,
)
NUMBER = re.compile(r"-?\d+")


@dataclass
class Candidate:
    text: str
    results: list[str] = field(default_factory=list)


def guess_examples(articles: Sequence[Tag]) -> list[Case]:
    first = _answered(_candidates(articles[0], None))
    answers = {text: {1: answer} for text, answer in first.items()}
    if not answers:
        # An input whose answer could not be found still saves the user some typing.
        answers = {candidate.text: {} for candidate in _candidates(articles[0], None)[:1]}
    for article in articles[1:2]:
        carried = next(reversed(answers), None)
        for text, answer in _answered(_candidates(article, carried)).items():
            answers.setdefault(text, {})[2] = answer
    return [
        Case("", text, expected, is_example=True, guessed=True)
        for text, expected in answers.items()
    ]


def _answered(candidates: list[Candidate]) -> dict[str, str]:
    return {c.text: _best(c.results) for c in candidates if c.results}


def _best(results: list[str]) -> str:
    """The last result, passing over names that the closing words emphasise."""
    likely = [result for result in results if NUMBER.fullmatch(result) or len(result) > 4]
    return (likely or results)[-1]


def _candidates(article: Tag, carried: str | None) -> list[Candidate]:
    candidates = [Candidate(carried)] if carried else []
    has_example = carried or any(map(_is_example, article.select("pre")))
    for element in article.select("pre, code, em"):
        if element.name == "pre":
            if _is_example(element) or not (has_example or candidates):
                candidates.append(Candidate(as_input(element.get_text()).lstrip("\n")))
        elif candidates and (result := _result(element)):
            candidates[-1].results.append(result)
    return [candidate for candidate in candidates if candidate.text.strip()]


def _is_example(block: Tag) -> bool:
    sentence = _introduction(block)
    return bool(INTRODUCES.search(sentence)) and not REFERS_BACK.search(sentence)


def _introduction(block: Tag) -> str:
    before = block.find_previous_sibling()
    if before is None or before.name != "p":
        return ""
    return re.split(r"(?<=[.!?])\s+(?=[A-Z])", before.get_text().strip())[-1]


def _result(element: Tag) -> str | None:
    """Emphasised code, either way round, in the running text."""
    inside = element.find_parent("em" if element.name == "code" else "code")
    text = element.get_text().strip()
    if not inside or element.find_parent("pre") or len(text.split()) != 1:
        return None
    return text
