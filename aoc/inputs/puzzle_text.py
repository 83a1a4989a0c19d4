"""`aoc read` and `aoc open`: showing a puzzle.

The page is fetched only if the cache lacks a part.
"""

import webbrowser

from bs4 import Tag

from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import AocError, SetupError, TryLaterError
from aoc.site.pages import Page, cached_page
from aoc.workspace.session import Session


def read_page(session: Session, puzzle: PuzzleId, part: int | None) -> Page:
    date = session.require_date(puzzle, "read")
    records = session.known_records
    page = cached_page(date, records)
    wants_part2 = part == 2 or (part is None and records and records.stars(date) > 0)
    if page is None:
        page = _from_site(session, date)
    elif wants_part2 and len(page.articles) < 2 and session.token:
        try:
            page = _from_site(session, date)
        except AocError as error:
            if part == 2:
                raise
            session.progress.note(f"{error.cause} Showing the stored page, which lacks part 2.")
    return page


def read_puzzle(session: Session, puzzle: PuzzleId, part: int | None) -> list[Tag]:
    page = read_page(session, puzzle, part)
    if part is None:
        return page.articles
    if part > len(page.articles):
        step = (
            f"Solve part 1 first: `aoc submit {puzzle}`." if session.token else "Run `aoc login`."
        )
        raise TryLaterError(f"Part 2 of {puzzle} is still locked.", step)
    return [page.articles[part - 1]]


def _from_site(session: Session, date: Date) -> Page:
    from aoc.site.client import public_page

    return session.client.page(date) if session.token else public_page(date)


def open_page(session: Session, puzzle: PuzzleId) -> str:
    """Open the puzzle in a browser, at part 2 if part 1 is solved. Returns the address."""
    date = puzzle.date or session.require_date(puzzle, "open")
    records = session.known_records
    url = f"{date.url}#part2" if records and records.stars(date) == 1 else date.url
    if not webbrowser.open(url):
        raise SetupError(
            f"No browser could be opened for {url}", "Set BROWSER, or go there yourself."
        )
    return url
