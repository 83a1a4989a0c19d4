"""A puzzle's text: as styled blocks for a terminal, as Markdown, or as HTML."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from bs4.element import Comment, NavigableString, Tag

from aoc.basics.text import fenced, inert, markdown_escaped

INLINE_STYLES = frozenset({"em", "code", "a"})

TAG_OF_STYLE = {"code": "code", "em": "strong"}


@dataclass(frozen=True)
class Span:
    """A stretch of text, and the HTML tags that style it."""

    text: str
    tags: frozenset[str]


@dataclass(frozen=True)
class ProseBlock:
    tag: str
    """`h2`, `p`, `pre` or `li`."""
    spans: list[Span]
    depth: int = 0


def blocks_of(element: Tag, depth: int = 0) -> Iterator[ProseBlock]:
    """Split an article into headings, paragraphs, list items and code blocks, keeping their styles.

    This does not go through Markdown, which cannot emphasise text inside code as puzzles often do.
    """
    for child in element.children:
        if not isinstance(child, Tag):
            if element.name != "li" and child.get_text().strip():
                yield ProseBlock("p", [Span(child.get_text().strip(), frozenset())])
        elif child.name in ("ul", "ol"):
            yield from blocks_of(child, depth + 1)
        elif child.name == "pre":
            yield ProseBlock("pre", list(_spans(child, frozenset({"pre"}))), depth)
        elif element.name != "li" and child.name not in ("script", "style"):
            yield ProseBlock(child.name, list(_spans(child, frozenset())), depth)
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


def html_of(articles: list[Tag]) -> str:
    """The articles as HTML that is built afresh, so that no script on the page can run in a
    notebook.
    """
    blocks = (block for article in articles for block in blocks_of(article))
    return "".join(map(_block_html, blocks))


def _block_html(block: ProseBlock) -> str:
    text = "".join(map(_span_html, block.spans))
    if block.tag == "li":
        return f'<div style="display:list-item;margin-left:{2 * block.depth}em">{text}</div>'
    tag = block.tag if block.tag in ("h2", "pre") else "p"
    return f"<{tag}>{text}</{tag}>"


def _span_html(span: Span) -> str:
    html = escape(inert(span.text))
    for style, tag in TAG_OF_STYLE.items():
        if style in span.tags and not (style == "code" and "pre" in span.tags):
            html = f"<{tag}>{html}</{tag}>"
    return html
