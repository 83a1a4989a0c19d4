"""A page's examples: from aocd's table where it has the puzzle, otherwise by a guess."""

from aoc.files.reading import as_input
from aoc.site.guessing import guess_examples
from aoc.site.pages import Page
from aoc.site.transport import import_aocd
from aoc.values.calendar import is_last
from aoc.values.case import Case
from aoc.values.puzzle import Date


def examples_on(page: Page, date: Date) -> list[Case]:
    known = _from_aocds_table(page, date)
    return guess_examples(page.articles) if known is None else known


def _from_aocds_table(page: Page, date: Date) -> list[Case] | None:
    import_aocd()
    from aocd.examples import Page as AocdPage
    from aocd_example_parser import extraction, reference

    # For any other puzzle the parser guesses too, and does not say so.
    entry = extraction._locators().get(str(date))
    if entry is None:
        return None
    # The table points into the page by position, so it fails on a page that has changed.
    try:
        found = reference(AocdPage.from_raw(page.html), [])
    except Exception:
        return None
    for key in ("answer_a", "answer_b")[: len(page.articles)]:
        is_promised = any(locators.get(key) != "None" for locators in entry)
        is_button = key == "answer_b" and is_last(date)
        if is_promised and not is_button and not any(getattr(e, key) for e in found):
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
            optional_params=example.extra or {},
            is_example=True,
        )
        for example in found
    ]
    return [example for example in examples if example.expected]


def _names_a_picture(answer: str, entry: list[dict[str, object]]) -> bool:
    """Where an example only draws a pattern, the table makes up a word or a symbol for it."""
    is_made_up = any(f"'{answer}'" in locators.values() for locators in entry)
    return is_made_up and not any(map(str.isdigit, answer))
