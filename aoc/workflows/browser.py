"""Opening a puzzle's page in the browser."""

import webbrowser

from aoc.values.errors import SetupError
from aoc.values.puzzle import PuzzleId
from aoc.workflows.session import Session


def open_page(session: Session, puzzle: PuzzleId) -> str:
    """Returns its address, which after a star leads to part 2."""
    date = puzzle.date or session.require_date(puzzle, "open")
    records = session.known_records
    url = date.url + "#part2" * bool(records and records.stars(date) == 1)
    if not webbrowser.open(url):
        raise SetupError(
            f"No browser could be opened for {url}", "Set BROWSER, or go there yourself."
        )
    return url
