"""`aoc read`: the puzzle's text, from the cache whenever that is enough."""

from bs4 import Tag

from aoc.site.pages import Page, cached_page
from aoc.values.errors import AocError, TryLaterError
from aoc.values.puzzle import Date, PuzzleId
from aoc.workflows.bench import Bench


def read_puzzle(bench: Bench, puzzle: PuzzleId, part: int | None) -> list[Tag]:
    date = bench.require_date(puzzle, "read")
    records = bench.known_records
    page = cached_page(date, records)
    wants_part2 = part == 2 or (part is None and records and records.stars(date) > 0)
    if page is None:
        page = _from_site(bench, date)
    elif wants_part2 and len(page.articles) < 2 and bench.token:
        try:
            page = _from_site(bench, date)
        except AocError as error:
            if part == 2:
                raise
            bench.progress.note(f"{error.cause} This is the page as it was, without part 2.")
    if part is None:
        return page.articles
    if part > len(page.articles):
        step = f"Solve part 1 first: `aoc submit {puzzle}`." if bench.token else "Run `aoc login`."
        raise TryLaterError(f"Part 2 of {date} is still locked.", step)
    return [page.articles[part - 1]]


def _from_site(bench: Bench, date: Date) -> Page:
    from aoc.site.client import public_page

    return bench.client.page(date) if bench.token else public_page(date)
