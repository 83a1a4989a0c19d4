"""A puzzle's text as HTML of our own making, so that nothing on the page can act in a notebook."""

from html import escape

from bs4 import Tag

from aoc.api.records import PLAIN
from aoc.site.prose import Block, Span, blocks_of
from aoc.values.text import inert

TAG_OF_STYLE = {"code": "code", "em": "strong"}


def html_of(articles: list[Tag]) -> str:
    blocks = (block for article in articles for block in blocks_of(article))
    return f"<div {PLAIN}>{''.join(map(_block, blocks))}</div>"


def _block(block: Block) -> str:
    text = "".join(map(_span, block.spans))
    if block.tag == "li":
        return f'<div style="display:list-item;margin-left:{2 * block.depth}em">{text}</div>'
    tag = block.tag if block.tag in ("h2", "pre") else "p"
    return f"<{tag}>{text}</{tag}>"


def _span(span: Span) -> str:
    html = escape(inert(span.text))
    for style, tag in TAG_OF_STYLE.items():
        if style in span.tags and not (style == "code" and "pre" in span.tags):
            html = f"<{tag}>{html}</{tag}>"
    return html
