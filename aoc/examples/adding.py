"""Bringing a page's examples into the workspace."""

from aoc.basics.calendar import Date
from aoc.examples.edit import add_from_page
from aoc.examples.from_page import examples_on, guesses_on
from aoc.site.pages import Page
from aoc.workspace.session import Session, stored_input


def add_examples(session: Session, date: Date, page: Page) -> int:
    """Add the page's examples to the day's examples file, and return how many were added.

    Nothing is added to a day that has no solution yet.
    """
    day = session.workspace.registry.find(date.puzzle)
    if day is None:
        return 0
    real_input = stored_input(session, date.puzzle)
    found = examples_on(page, date, real_input)
    has_part2 = any(example.guessed and example.covers(2) for example in found)
    earlier = guesses_on(page, date, real_input, up_to_part=1) if has_part2 else []
    return add_from_page(day, found, {example.text for example in earlier})
