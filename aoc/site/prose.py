"""A puzzle's text, as styled blocks for a terminal or as Markdown."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bs4.element import Comment, NavigableString, Tag

from aoc.values.text import fenced, markdown_escaped

INLINE_STYLES = frozenset({"em", "code", "a"})


@dataclass(frozen=True)
class Span:
    text: str
    tags: frozenset[str]


@dataclass(frozen=True)
class Block:
    tag: str
    """`h2`, `p`, `pre` or `li`."""
    spans: list[Span]
    depth: int = 0


def blocks_of(element: Tag, depth: int = 0) -> Iterator[Block]:
    """Markdown has no emphasis inside code, which is where puzzles use it most."""
    for child in element.children:
        if not isinstance(child, Tag):
            if element.name != "li" and child.get_text().strip():
                yield Block("p", [Span(child.get_text().strip(), frozenset())])
        elif child.name in ("ul", "ol"):
            yield from blocks_of(child, depth + 1)
        elif child.name == "pre":
            yield Block("pre", list(_spans(child, frozenset({"pre"}))), depth)
        elif element.name != "li" and child.name not in ("script", "style"):
            yield Block(child.name, list(_spans(child, frozenset())), depth)
            if child.name == "li":
                yield from blocks_of(child, depth)


def _spans(element: Tag, tags: frozenset[str]) -> Iterator[Span]:
    for child in element.children:
        if isinstance(child, NavigableString) and not isinstance(child, Comment):
            yield Span(str(child) if "pre" in tags else re.sub(r"\s*\n\s*", " ", child), tags)
        elif isinstance(child, Tag) and child.name == "br":
            yield Span("\n", tags)
        elif isinstance(child, Tag) and not (
            element.name == "li" and child.name in ("ul", "ol", "pre")
        ):
            yield from _spans(child, tags | (INLINE_STYLES & {child.name}))


def markdown_of(article: Tag) -> str:
    from markdownify import MarkdownConverter

    class Converter(MarkdownConverter):
        def convert_pre(self, block: Tag, *_: object, **__: object) -> str:
            return "\n\n" + fenced(block.get_text().strip("\n")) + "\n\n"

        def escape(self, text: str, *_: object, **__: object) -> str:
            return markdown_escaped(text)

    article = copy.copy(article)
    for emphasis in article.select(":not(pre) > code > em"):
        if (code := emphasis.parent) and code.get_text() == emphasis.get_text():
            code.name, emphasis.name = "em", "code"
    converter = Converter(heading_style="ATX", bullets="-", wrap=True)
    return str(converter.convert_soup(article)).strip()
