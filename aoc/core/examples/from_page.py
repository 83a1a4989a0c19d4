"""A page's examples: from aocd's table where that has been checked, otherwise by a guess."""

from typing import Any

from bs4 import Tag

from aoc.basics.calendar import Date, is_last
from aoc.basics.reading import as_input
from aoc.core.examples.guess.rules import guess_examples
from aoc.core.job import Case, Origin
from aoc.site.pages import Page
from aoc.site.transport import quiet_aocd

Entry = list[dict[str, Any]]
DEFAULT_LOCATORS: Entry = [{}]


def examples_on(page: Page, date: Date, real_input: str | None = None) -> list[Case]:
    # The table is not its package's public API, and it points into the page by position.
    try:
        with quiet_aocd():
            known = _from_aocds_table(page, date)
    except Exception:
        known = None
    return guess_examples(puzzle_articles(page, date), real_input) if known is None else known


def puzzle_articles(page: Page, date: Date) -> list[Tag]:
    """The last day's second part is only a story."""
    return page.articles[: 1 if is_last(date) else 2]


def _from_aocds_table(page: Page, date: Date) -> list[Case] | None:
    from aocd.examples import Page as AocdPage
    from aocd_example_parser import reference

    entry = _entry_for(date)
    if entry is None:
        return None
    found = reference(AocdPage.from_raw(page.html), [])
    for key in ("answer_a", "answer_b")[: len(puzzle_articles(page, date))]:
        is_promised = any(locators.get(key) != "None" for locators in entry)
        if is_promised and not any(getattr(example, key) for example in found):
            return None
    examples = [
        Case(
            label="",
            text=as_input(example.input_data),
            expected={
                part: answer.strip("\n")
                for part, answer in ((1, example.answer_a), (2, example.answer_b))
                if answer and answer.strip() and not _names_a_picture(answer, entry)
            },
            optional_params=dict(example.extra or {}),
            origin=Origin.EXAMPLE,
        )
        for example in found
    ]
    return [example for example in examples if example.expected]


def _entry_for(date: Date) -> Entry | None:
    """None for a puzzle that nobody has checked, where the parser guesses and does not say so.

    The table leaves out the days on which its default locators are right. The package's version
    is the date up to which that was checked.
    """
    from importlib.metadata import version

    from aocd_example_parser import extraction

    year, month, day = map(int, version("aocd-example-parser").split(".")[:3])
    is_checked = (date.year, 12, date.day) <= (year, month, day)
    table = extraction._locators()
    # With other keys than these, every day would seem to have been left out.
    is_understood = "default_locators" in table and "2015/01" in table
    entry: Entry | None = table.get(str(date))
    return DEFAULT_LOCATORS if entry is None and is_checked and is_understood else entry


def _names_a_picture(answer: str, entry: Entry) -> bool:
    """Where an example only draws a pattern, the table makes up a word or a symbol for it."""
    is_made_up = any(f"'{answer}'" in locators.values() for locators in entry)
    return is_made_up and not any(map(str.isdigit, answer))
