"""The examples on a puzzle's page: from aocd's table if it has the puzzle, otherwise guessed."""

from bs4 import Tag

from aoc.basics.calendar import Date, is_last
from aoc.examples.guess.passages import CodeBlock, passages_of, unwrapped
from aoc.examples.guess.rules import guess_examples
from aoc.model.job import Case, Origin
from aoc.site.example_table import checked_examples
from aoc.site.pages import Page


def examples_on(page: Page, date: Date, real_input: str | None = None) -> list[Case]:
    articles = puzzle_articles(page, date)
    checked = checked_examples(page, date, len(articles))
    if checked is None:
        return guess_examples(articles, real_input)
    blocks = {p.text for a in articles for p in passages_of(a) if isinstance(p, CodeBlock)}
    return [
        Case(
            label="",
            text=_as_meant(text, blocks),
            expected=answers,
            optional_params=params,
            origin=Origin.EXAMPLE,
        )
        for text, answers, params in checked
    ]


def guesses_on(page: Page, date: Date, real_input: str | None, *, up_to_part: int) -> list[Case]:
    """What is guessed from the page as it was while this part was the last to be unlocked."""
    return guess_examples(puzzle_articles(page, date)[:up_to_part], real_input)


def _as_meant(text: str, blocks: set[str]) -> str:
    """aocd's table keeps the line breaks of a block that the page wrapped only for display."""
    return unwrapped(text) if text not in blocks and unwrapped(text) in blocks else text


def example_answers_on(page: Page, date: Date) -> set[str]:
    """Each value that the page may mean as an example's answer, in case our guess is wrong."""
    highlighted = (
        tag.get_text().strip()
        for article in puzzle_articles(page, date)
        for tag in article.select("code > em, em > code")
        if not tag.find_parent("pre")
    )
    expected = (answer for case in examples_on(page, date) for answer in case.expected.values())
    return {*highlighted, *expected}


def puzzle_articles(page: Page, date: Date) -> list[Tag]:
    """The parts of the page that set a puzzle. The last day's second part is only a story."""
    return page.articles[: 1 if is_last(date) else 2]
