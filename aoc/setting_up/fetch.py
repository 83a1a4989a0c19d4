"""`aoc fetch`: bringing a day's input, page, examples and answers into the workspace."""

from dataclasses import dataclass
from pathlib import Path

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.examples.adding import add_examples
from aoc.inputs.fetching import adopt_answers, fetch_input, refresh_input, text_or_fault
from aoc.site.pages import cached_page
from aoc.workspace.session import Session, say_if_another_accounts


@dataclass(frozen=True)
class Fetched:
    puzzle: PuzzleId
    title: str
    input: Path
    input_is_new: bool
    examples_added: int
    refreshed: bool = False
    fault: SetupError | None = None
    """If the input file that was already there cannot be read as an input, this says why."""


def fetch(session: Session, puzzle: PuzzleId, *, refresh: bool = False) -> Fetched:
    date = session.require_date(puzzle, "fetch")
    path, is_new = refresh_input(session, puzzle) if refresh else fetch_input(session, puzzle)
    page = cached_page(date, session.client.records)
    if page is None or page.stars < 2:
        page = session.client.page(date)
    adopt_answers(session, date)
    added = add_examples(session, date, page)
    stored = text_or_fault(path)
    fault = stored if isinstance(stored, SetupError) else None
    if isinstance(stored, str):
        say_if_another_accounts(session, puzzle, session.workspace.shown(path), stored)
    return Fetched(puzzle, page.title, path, is_new, added, refresh, fault)
