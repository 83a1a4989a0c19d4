"""Turning an article's HTML into a flat list of sentences, code blocks and lists."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bs4.element import Comment, NavigableString, Tag

from aoc.basics.text_files import as_input

SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][)\"]))\s+(?=[A-Z(])")
LISTS = ("ul", "ol")
STRUCTURE = ("p", "pre", "li", *LISTS)
SAYS_WRAPPED = re.compile(
    r"\b(wrapped|split|broken)\b[^.]*\b(legibility|readability|clarity|to fit)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Highlight:
    """A stretch of a sentence that is set as code, emphasised, or both."""

    text: str
    start: int
    is_code: bool
    emphasised: str
    """The emphasised text, if it is the whole stretch or follows the stretch's last `=`.

    Otherwise this is empty.
    """

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Sentence:
    text: str
    marks: tuple[Highlight, ...]
    paragraph: int

    @property
    def codes(self) -> list[Highlight]:
        return [mark for mark in self.marks if mark.is_code]


@dataclass(frozen=True)
class CodeBlock:
    text: str
    emphasised: tuple[str, ...]


@dataclass(frozen=True)
class BulletList:
    items: tuple[tuple[Sentence, ...], ...]


Passage = Sentence | CodeBlock | BulletList


def passages_of(article: Tag) -> list[Passage]:
    passages: list[Passage] = []
    for number, element in enumerate(_elements(_with_line_breaks(article))):
        if element.name == "pre":
            text = as_input(element.get_text()).lstrip("\n")
            if _is_said_to_be_wrapped(element):
                text = unwrapped(text)
            if text.strip():
                passages.append(
                    CodeBlock(text, tuple(em.get_text() for em in element.select("em")))
                )
        elif element.name in LISTS:
            items = (tuple(_sentences(item, number)) for item in element.select("li"))
            passages.append(BulletList(tuple(filter(None, items))))
        elif element.name != "h2":
            passages += _sentences(element, number)
    return passages


def _with_line_breaks(article: Tag) -> Tag:
    """A copy of the article in which each `<br/>` is a newline, since `get_text` drops the tag."""
    article = copy.copy(article)
    for line_break in article.select("br"):
        after = line_break.next_sibling
        has_newline = isinstance(after, NavigableString) and after.startswith("\n")
        line_break.replace_with("" if has_newline else "\n")
    return article


def unwrapped(text: str) -> str:
    """Undo the line breaks that a page has added to a block.

    Paragraphs with hanging indents become one line each. Otherwise only the first paragraph is
    joined, because a later one may be a grid.
    """
    first, *others = paragraphs = text.split("\n\n")
    if all("\n " in paragraph for paragraph in paragraphs):
        return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    gap = " " if " " in first else ""
    return "\n\n".join([gap.join(line.strip() for line in first.split("\n")), *others])


def _is_said_to_be_wrapped(block: Tag) -> bool:
    """Whether the paragraph after a block says that its lines were broken only for display."""
    after = block.find_next_sibling()
    remark = after.get_text() if after and after.name == "p" else ""
    return bool(SAYS_WRAPPED.search(remark) and re.search(r"\bline", remark))


def sentences_in(passages: list[Passage]) -> Iterator[Sentence]:
    for passage in passages:
        if isinstance(passage, Sentence):
            yield passage
        elif isinstance(passage, BulletList):
            yield from (sentence for item in passage.items for sentence in item)


def closing_of(passages: list[Passage]) -> list[Sentence]:
    """The sentences of the closing question: the last paragraph that asks something, and all after
    it.
    """
    sentences = [passage for passage in passages if isinstance(passage, Sentence)]
    last = sentences[-1].paragraph if sentences else 0
    asking = [s.paragraph for s in sentences if "?" in s.text and s.paragraph >= last - 1]
    return [s for s in sentences if asking and s.paragraph >= asking[-1]]


def _elements(parent: Tag) -> Iterator[Tag]:
    """The article's elements in order, including blocks that are nested in a list or an unclosed
    paragraph.
    """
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
            marks.append(Highlight(piece, len(text), is_code, emphasised))
        text += piece
    in_code = {index for mark in marks if mark.is_code for index in range(mark.start, mark.end)}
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
    """The emphasised text in a piece of code, if it is all of the code or follows an `=`.

    Emphasis anywhere else in code draws attention to a detail, and does not mark a result.
    """
    last = next((em.get_text() for em in reversed(code.select("em"))), "")
    before, _, after = code.get_text().rpartition(last) if last else ("", "", "")
    return last if not after.strip() and before.strip()[-1:] in ("", "=") else ""
