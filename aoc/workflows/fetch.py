"""`aoc fetch`: bringing a day's input, page, examples and answers into the workspace."""

from dataclasses import dataclass
from pathlib import Path

from aoc.site.errors import ExpiredTokenError, OutageError
from aoc.site.own_inputs import cached_input
from aoc.site.pages import Page, cached_page
from aoc.values import calendar
from aoc.values.puzzle import Date, PuzzleId
from aoc.workflows.bench import Bench
from aoc.workspace.answers import ACCEPTED, KnownAnswers
from aoc.workspace.inputs import store_input


@dataclass(frozen=True)
class Fetched:
    puzzle: PuzzleId
    title: str
    input: Path
    input_is_new: bool
    examples_added: int


def fetch(bench: Bench, puzzle: PuzzleId) -> Fetched:
    date = bench.require_date(puzzle, "fetch")
    path, is_new = fetch_input(bench, puzzle)
    page = cached_page(date, bench.client.records)
    if page is None or page.stars < 2:
        page = bench.client.page(date)
    adopt_answers(bench, date)
    return Fetched(puzzle, page.title, path, is_new, add_examples(bench, date, page))


def fetch_input(bench: Bench, puzzle: PuzzleId) -> tuple[Path, bool]:
    """Where the account's input is, and whether it has just been put there."""
    date = bench.require_date(puzzle, "fetch")
    path = bench.workspace.input_path(puzzle, bench.account)
    assert path, "a writable workspace has a place for every dated puzzle"
    if path.exists():
        return path, False
    if bench.no_requests:
        raise bench.no_requests
    try:
        text = bench.client.input(date)
    except (OutageError, ExpiredTokenError) as error:
        bench.no_requests = error  # The next day of a range would only fail in the same way.
        raise
    store_input(bench.workspace, path, text)
    adopt_answers(bench, date)
    return path, True


def adopt_answers(bench: Bench, date: Date) -> None:
    """Make the account's accepted answers known answers, for the account's own input."""
    records = bench.client.records
    answers = records.answers(date)
    if calendar.is_last(date):
        answers.pop(2, None)
    puzzle = date.puzzle
    if answers and (cached_input(records, date) or bench.workspace.stored_inputs(puzzle)):
        KnownAnswers(bench.workspace, puzzle).remember(bench.client.input(date), answers, ACCEPTED)


def add_examples(bench: Bench, date: Date, page: Page) -> int:
    """The number added to the day's file, if the day has been started."""
    from aoc.site.page_examples import examples_on
    from aoc.workspace.example_edits import add_from_page

    day = bench.workspace.catalog.find(date.puzzle)
    return add_from_page(day, examples_on(page, date)) if day else 0
