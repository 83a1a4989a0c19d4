"""Showing a puzzle's text, for `aoc read` and for the key that does the same in `--watch`."""

import sys

from bs4 import Tag
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from aoc.basics.text import inert
from aoc.display import pager, terminal
from aoc.site.prose import ProseBlock, blocks_of, markdown_of

READING_WIDTH = 100
STYLES = {"code": "cyan", "pre": "cyan", "a": "underline", "em": "bold bright_yellow"}


def show_puzzle(articles: list[Tag], *, markdown: bool, seconds: float | None = None) -> None:
    """`seconds` is how long a pager may stay open."""
    # Without colour, only Markdown can show the emphasis.
    if markdown or not terminal.has_colour(sys.stdout):
        text = inert("\n\n".join(map(markdown_of, articles))) + "\n"
    else:
        console = Console(color_system="standard")
        console.width = min(console.width, READING_WIDTH)
        with console.capture() as capture:
            _show_in_colour(console, articles)
        text = capture.get()
    pager.show(text, seconds)


def _show_in_colour(console: Console, articles: list[Tag]) -> None:
    previous = None
    for block in (block for article in articles for block in blocks_of(article)):
        if previous and not (previous == block.tag == "li"):
            console.print()
        _show(console, block)
        previous = block.tag


def _show(console: Console, block: ProseBlock) -> None:
    text = Text(style="bold green" if block.tag == "h2" else "")
    for span in block.spans:
        style = " ".join(style for tag, style in STYLES.items() if tag in span.tags)
        text.append(inert(span.text), style)
    text.rstrip()
    if block.tag == "pre":
        # An example is neither indented nor wrapped, so that it can be copied exactly.
        console.print(text, soft_wrap=True)
    elif block.tag == "li":
        item = Table.grid(padding=(0, 1))
        item.add_row("-", text)
        console.print(Padding.indent(item, 2 * block.depth))
    else:
        console.print(text)
