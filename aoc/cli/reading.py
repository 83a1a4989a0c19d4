"""Showing a puzzle's text: for `read`, and the key in `--watch`."""

import sys

from bs4 import Tag

from aoc.cli import terminal
from aoc.site.prose import markdown_of


def show_puzzle(articles: list[Tag], *, markdown: bool) -> None:
    if markdown or not terminal.has_colour(sys.stdout):  # Without colour, emphasis needs marks.
        terminal.say("\n\n".join(map(markdown_of, articles)))
    else:
        from aoc.cli.render.prose import show_articles

        show_articles(articles)
