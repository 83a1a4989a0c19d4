"""Guessing a puzzle's examples from the shape of its page, with no table of known puzzles.

A puzzle shows an example in a block, works through it, and emphasises the result. So the text is
read from the top, keeping track of which example it is talking about, and each example gets the
last result that was stated for it. Part 2 carries on from where part 1 left off.
"""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bs4.element import NavigableString, Tag

from aoc.files.reading import as_input
from aoc.values.case import Case

# What the sentence before a block can say about it.
IS_AN_EXAMPLE = re.compile(
    r"^for (example|instance):|\b(an|another|following|second|third|\w+er|more \w+) example\b"
    r"|\b(suppose|consider|imagine)\b.*\bfollowing\b",
    re.IGNORECASE,
)
MAY_BE_AN_EXAMPLE = re.compile(r"\b(example|instance|suppose|consider|imagine)\b", re.IGNORECASE)
REFERS_BACK = re.compile(
    r"\b(above|earlier|before|again|after|same|previous|becomes?|marked"
    r"|(in|for|from|with|using|through) (this|the|that) (\w+ )?example)\b",
    re.IGNORECASE,
)
ORDINAL_EXAMPLE = re.compile(r"\b(first|second|third) example\b")
ORDINALS = ("first", "second", "third")
MORE_EXAMPLES = re.compile(r"\bexamples\b|^for example:", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
NUMBER = re.compile(r"-?\d+")
SHORTEST_WORD_ANSWER = 3
LONGEST_NAME = 4
BLOCKS = ("p", "pre", "ul")


class Likeness(IntEnum):
    """How much a stated result looks like the answer."""

    IN_PASSING = 1  # One step in a list, or a number that is emphasised but not code.
    NAME = 2
    ANSWER = 3


Stated = tuple[Likeness, str]


@dataclass
class Candidate:
    text: str
    results: list[Stated] = field(default_factory=list)
    from_list: bool = False


def guess_examples(articles: Sequence[Tag]) -> list[Case]:
    answers: dict[str, dict[int, str]] = {}
    for part, article in enumerate(articles[:2], 1):
        reader = _Reader([Candidate(text) for text in answers])
        reader.read(_flattened(article))
        for text, answer in reader.answers():
            answers.setdefault(text, {})[part] = answer
        if not answers:  # An input without its answer still saves some typing.
            answers = {candidate.text: {} for candidate in reader.candidates[:1]}
    return [Case("", text, known, is_example=True, guessed=True) for text, known in answers.items()]


class _Reader:
    def __init__(self, candidates: list[Candidate]) -> None:
        self.candidates = candidates
        self.current = candidates[-1] if candidates else None

    def read(self, article: Tag) -> None:
        elements = article.find_all(True, recursive=False)
        if not self.candidates and not any(map(self._is_example, article.select("pre"))):
            for block in article.select("pre")[:1]:
                self._turn_to(_text_of(block))
        for element, following in zip(elements, [*elements[1:], None], strict=True):
            if element.name == "pre":
                if self._is_example(element):
                    # Lists before a full example only illustrated one step of the rules.
                    self.candidates = [known for known in self.candidates if not known.from_list]
                    self._turn_to(_text_of(element))
            elif element.name == "ul" and MORE_EXAMPLES.search(_introduction(element)):
                self._read_examples_list(element)
            else:
                introduces = following if following and following.name == "pre" else None
                self._read_text(element, introduces)

    def answers(self) -> Iterator[tuple[str, str]]:
        """A wrong example costs more than a missing one, so only the likeliest kind is kept."""
        best = max((kind for known in self.candidates for kind, _ in known.results), default=None)
        for candidate in self.candidates:
            if values := [value for kind, value in candidate.results if kind == best]:
                yield candidate.text, values[-1]

    def _read_text(self, element: Tag, introduces: Tag | None) -> None:
        sentences = _sentences(element)
        for number, (sentence, results) in enumerate(sentences, 1):
            if ordinal := ORDINAL_EXAMPLE.search(sentence):
                self._turn_to_number(ORDINALS.index(ordinal[1]))
            if number == len(sentences) and introduces and self._is_example(introduces):
                self._turn_to(_text_of(introduces))
            if self.current and not sentence.endswith("?"):
                in_list = element.name == "ul"
                self.current.results += _in_passing(results) if in_list else results

    def _read_examples_list(self, items: Tag) -> None:
        """Items such as "`abc` gives 7" are whole examples."""
        for item in items.select("li"):
            results = [result for _, found in _sentences(item) for result in found]
            starts_with_code = item.code and item.get_text().lstrip('"').startswith(item.code.text)
            if item.code and starts_with_code and results and not _is_emphasised(item.code):
                self.candidates.append(Candidate(item.code.get_text(), results, from_list=True))
            elif self.current:
                self.current.results += _in_passing(results)

    def _is_example(self, block: Tag) -> bool:
        sentence, text = _introduction(block), _text_of(block)
        if not text.strip() or REFERS_BACK.search(sentence):
            return False
        if IS_AN_EXAMPLE.search(sentence):
            return True
        # On a weaker hint, a later block must be written like the example before it.
        alike = self.current is None or _alphabet(text) <= _alphabet(self.current.text)
        return alike and bool(MAY_BE_AN_EXAMPLE.search(sentence))

    def _turn_to(self, text: str) -> None:
        self.current = next((known for known in self.candidates if known.text == text), None)
        if self.current is None:
            self.current = Candidate(text)
            self.candidates.append(self.current)

    def _turn_to_number(self, index: int) -> None:
        if index < len(self.candidates):
            self.current = self.candidates[index]


def _flattened(article: Tag) -> Tag:
    """A paragraph that the page leaves unclosed swallows the blocks after it. This frees them."""
    article = copy.copy(article)
    for paragraph in article.select("p"):
        if nested := paragraph.find(BLOCKS, recursive=False):
            paragraph.insert_after(nested, *nested.next_siblings)
    return article


def _in_passing(results: list[Stated]) -> list[Stated]:
    return [(Likeness.IN_PASSING, value) for _, value in results]


def _text_of(block: Tag) -> str:
    return as_input(block.get_text()).lstrip("\n")


def _alphabet(text: str) -> set[str]:
    """Its punctuation, and whether it has digits, small letters and capitals."""
    return {"0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in text}


def _introduction(block: Tag) -> str:
    before = block.find_previous_sibling()
    return SENTENCE_END.split(before.get_text().strip())[-1] if before else ""


def _sentences(element: Tag) -> list[tuple[str, list[Stated]]]:
    """Each sentence, with the results that it states."""
    sentences: list[tuple[str, list[Stated]]] = []
    text = ""
    found: list[tuple[int, Stated]] = []
    for string in element.strings:
        found += [(len(text), result) for result in _results(string)]
        text += string
    start = 0
    for end in [*(gap.end() for gap in SENTENCE_END.finditer(text)), len(text)]:
        sentences.append((text[start:end].strip(), [r for at, r in found if start <= at < end]))
        start = end
    return sentences


def _results(string: str) -> Iterator[Stated]:
    """Emphasised code is the usual way to state a result; an emphasised number is the next best."""
    assert isinstance(string, NavigableString)
    if not string.find_parent("em") or string.find_parent("pre"):
        return
    words = string.rpartition("=")[2].split()
    if not words:
        return
    word, is_number = words[0], NUMBER.fullmatch(words[0])
    if not string.find_parent("code"):
        if is_number:
            yield Likeness.IN_PASSING, word
    elif len(words) == 1 and (is_number or len(word) > LONGEST_NAME):
        yield Likeness.ANSWER, word
    elif len(words) == 1 and len(word) >= SHORTEST_WORD_ANSWER:
        yield Likeness.NAME, word


def _is_emphasised(code: Tag) -> bool:
    return bool(code.find_parent("em") or (code.em and code.em.text == code.text))
