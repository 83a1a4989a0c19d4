"""The examples that aocd-example-parser has checked, for puzzles up to its release.

That package has a table which says, for each puzzle, where on the page the examples are.
"""

from typing import Any, NamedTuple

from aoc.basics.calendar import Date
from aoc.basics.text_files import as_input
from aoc.site.pages import Page
from aoc.site.transport import quiet_aocd

Locators = list[dict[str, Any]]
"""One puzzle's row of the table: for each example, where to find its input and its answers."""
DEFAULT_LOCATORS: Locators = [{}]


class CheckedExample(NamedTuple):
    text: str
    answers: dict[int, str]
    params: dict[str, Any]


def checked_examples(page: Page, date: Date, parts: int) -> list[CheckedExample] | None:
    """None if the table lacks the puzzle, or misses an answer to one of the page's `parts`."""
    # The table is not its package's public API, and it points into the page by position. So any
    # error can come out of it, after an upgrade or after the site has edited a page.
    try:
        with quiet_aocd():
            return _from_the_table(page, date, parts)
    except Exception:
        return None


def _from_the_table(page: Page, date: Date, parts: int) -> list[CheckedExample] | None:
    from aocd.examples import Page as AocdPage
    from aocd_example_parser import reference

    entry = _locators_for(date)
    if entry is None:
        return None
    found = reference(AocdPage.from_raw(page.html), [])
    for key in ("answer_a", "answer_b")[:parts]:
        is_promised = any(locators.get(key) != "None" for locators in entry)
        if is_promised and not any(getattr(example, key) for example in found):
            return None
    examples = [
        CheckedExample(
            text=as_input(example.input_data),
            answers={
                part: answer.strip("\n")
                for part, answer in ((1, example.answer_a), (2, example.answer_b))
                if answer and answer.strip() and not _names_a_picture(answer, entry)
            },
            params=dict(example.extra or {}),
        )
        for example in found
    ]
    return [example for example in examples if example.answers]


def _locators_for(date: Date) -> Locators | None:
    """None for a puzzle that nobody has checked. The parser would guess there without saying so.

    The table leaves out the days on which its default locators are right. The package's version
    is the date up to which the puzzles were checked.
    """
    from importlib.metadata import version

    from aocd_example_parser import extraction

    year, month, day = map(int, version("aocd-example-parser").split(".")[:3])
    is_checked = (date.year, 12, date.day) <= (year, month, day)
    table = extraction._locators()
    # If a new release spelled its keys differently, every day would seem to have been left out.
    is_understood = "default_locators" in table and "2015/01" in table
    entry: Locators | None = table.get(str(date))
    return DEFAULT_LOCATORS if entry is None and is_checked and is_understood else entry


def _names_a_picture(answer: str, entry: Locators) -> bool:
    """Whether the table made this answer up, as it does when an example only draws a pattern."""
    is_made_up = any(f"'{answer}'" in locators.values() for locators in entry)
    return is_made_up and not any(map(str.isdigit, answer))
