"""An article as a flat run of blocks and sentences, with the code and emphasis in each."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bs4.element import Comment, NavigableString, Tag

from aoc.basics.reading import as_input

SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][)\"]))\s+(?=[A-Z(])")
LISTS = ("ul", "ol")
STRUCTURE = ("p", "pre", "li", *LISTS)


@dataclass(frozen=True)
class Mark:
    """A stretch of a sentence that is set as code, emphasised, or both."""

    text: str
    start: int
    is_code: bool
    emphasised: str
    """The piece that is emphasised, if that is all of it or what follows its last `=`."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Sentence:
    text: str
    marks: tuple[Mark, ...]
    paragraph: int

    @property
    def codes(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.is_code]


@dataclass(frozen=True)
class Block:
    text: str
    emphasised: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    items: tuple[tuple[Sentence, ...], ...]


Passage = Sentence | Block | Listing


def passages_of(article: Tag) -> list[Passage]:
    passages: list[Passage] = []
    for number, element in enumerate(_elements(copy.copy(article))):
        if element.name == "pre":
            text = as_input(element.get_text()).lstrip("\n")
            if text.strip():
                passages.append(Block(text, tuple(em.get_text() for em in element.select("em"))))
        elif element.name in LISTS:
            items = (tuple(_sentences(item, number)) for item in element.select("li"))
            passages.append(Listing(tuple(filter(None, items))))
        elif element.name != "h2":
            passages += _sentences(element, number)
    return passages


def sentences_in(passages: list[Passage]) -> Iterator[Sentence]:
    for passage in passages:
        if isinstance(passage, Sentence):
            yield passage
        elif isinstance(passage, Listing):
            yield from (sentence for item in passage.items for sentence in item)


def closing_of(passages: list[Passage]) -> list[Sentence]:
    """The last paragraph that asks something, and what follows it."""
    sentences = [passage for passage in passages if isinstance(passage, Sentence)]
    last = sentences[-1].paragraph if sentences else 0
    asking = [s.paragraph for s in sentences if "?" in s.text and s.paragraph >= last - 1]
    return [s for s in sentences if asking and s.paragraph >= asking[-1]]


def _elements(parent: Tag) -> Iterator[Tag]:
    """Frees the blocks that a list holds, or that an unclosed paragraph has swallowed."""
    for element in parent.find_all(True, recursive=False):
        is_plain_list = element.name in LISTS and not element.pre
        if is_plain_list or element.name == "pre" or not element.find(STRUCTURE):
            yield element
            continue
        inner = Tag(name="div")
        inner.extend([child.extract() for child in element.find_all(STRUCTURE, recursive=False)])
        yield element
        yield from _elements(inner)


def _sentences(element: Tag, paragraph: int) -> Iterator[Sentence]:
    text, marks = "", []
    for piece, is_code, emphasised in _pieces(element, in_em=False):
        piece = piece.replace("\N{NO-BREAK SPACE}", " ")
        if is_code or emphasised:
            marks.append(Mark(piece, len(text), is_code, emphasised))
        text += piece
    in_code = {at for mark in marks if mark.is_code for at in range(mark.start, mark.end)}
    ends = [gap.end() for gap in SENTENCE_END.finditer(text) if gap.start() not in in_code]
    start = len(text) - len(text.lstrip())
    for end in [*ends, len(text)]:
        if sentence := text[start:end].rstrip():
            inside = (mark for mark in marks if mark.end > start and mark.start < end)
            moved = (replace(mark, start=max(mark.start - start, 0)) for mark in inside)
            yield Sentence(sentence, tuple(moved), paragraph)
        start = end


def _pieces(element: Tag, in_em: bool) -> Iterator[tuple[str, bool, str]]:
    for child in element.children:
        if isinstance(child, NavigableString) and not isinstance(child, Comment):
            yield str(child), False, str(child) if in_em else ""
        elif isinstance(child, Tag) and child.name == "code":
            yield child.get_text(), True, child.get_text() if in_em else _emphasis_in(child)
        elif isinstance(child, Tag) and child.name not in LISTS:
            yield from _pieces(child, in_em or child.name == "em")


def _emphasis_in(code: Tag) -> str:
    """Emphasis elsewhere in a piece of code only points at something."""
    last = next((em.get_text() for em in reversed(code.select("em"))), "")
    before, _, after = code.get_text().rpartition(last) if last else ("", "", "")
    return last if not after.strip() and before.strip()[-1:] in ("", "=") else ""
