"""`aoc fetch`: bringing a day's input, page, examples and answers into the workspace."""

from dataclasses import dataclass
from pathlib import Path

from aoc.basics import calendar
from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import ExpiredTokenError, OutageError, SetupError
from aoc.basics.reading import read_input
from aoc.core.inputs import replace_input, store_input
from aoc.core.known_answers import ACCEPTED, KnownAnswers
from aoc.core.privacy import how_to_commit_to_own_repository
from aoc.core.session import Session, say_if_another_accounts, stored_input
from aoc.site.client import require_unlocked
from aoc.site.pages import Page, cached_page
from aoc.site.records import cached_input, without_cached_input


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
    stored = _stored(path)
    fault = stored if isinstance(stored, SetupError) else None
    if isinstance(stored, str):
        say_if_another_accounts(session, puzzle, session.workspace.shown(path), stored)
    return Fetched(puzzle, page.title, path, is_new, added, refresh, fault)


def fetch_input(session: Session, puzzle: PuzzleId) -> tuple[Path, bool]:
    """Fetch the account's input unless it is stored.

    Returns its path, and whether it was fetched.
    """
    date = session.require_date(puzzle, "fetch")
    path = _input_path(session, puzzle)
    if path.exists():
        return path, False
    if path.is_symlink():
        raise SetupError(
            f"{session.workspace.shown(path)} is a link to {path.readlink()}, which is missing.",
            f"Put that file back, or run `aoc fetch {puzzle} --refresh`.",
        )
    if session.no_requests:
        raise session.no_requests
    try:
        text = session.client.input(date)
    except (OutageError, ExpiredTokenError) as error:
        # In a range of days, the next request would fail in the same way.
        session.no_requests = error
        raise
    is_new = store_input(session.workspace, path, text)
    if is_new and (hint := how_to_commit_to_own_repository(session.workspace)):
        session.note_once(hint)
    adopt_answers(session, date)
    return path, is_new


def refresh_input(session: Session, puzzle: PuzzleId) -> tuple[Path, bool]:
    """Fetch the input even if it is stored. Returns its path, and whether the file changed."""
    date = session.require_date(puzzle, "fetch")
    path = _input_path(session, puzzle)
    require_unlocked(date)  # This comes first, because looking up the account can make a request.
    with without_cached_input(session.client.records, date):
        text = session.client.input(date)
    if _stored(path) == text:
        return path, False
    if old := replace_input(session.workspace, path, text):
        session.progress.note(f"The old file is now {session.workspace.shown(old)}.")
    return path, True


def _input_path(session: Session, puzzle: PuzzleId) -> Path:
    path = session.workspace.place_for_input(puzzle, session.account)
    assert path, "a writable workspace has a place for every dated puzzle"
    return path


def _stored(path: Path) -> str | SetupError:
    try:
        return read_input(path)
    except SetupError as fault:
        return fault


def catch_up(session: Session, date: Date, stars: int) -> None:
    """Fetch the day's page if the account has stars whose answers are not in the records yet."""
    answers_due = min(stars, 1 if calendar.is_last(date) else 2)
    if len(session.client.records.answers(date)) < answers_due:
        session.client.page(date)


def adopt_answers(session: Session, date: Date) -> None:
    """Copy the answers that the site accepted into the workspace's known answers."""
    records = session.client.records
    answers = records.answers(date)
    if calendar.is_last(date):
        answers.pop(2, None)
    puzzle = date.puzzle
    if answers and (cached_input(records, date) or session.workspace.stored_inputs(puzzle)):
        KnownAnswers(session.workspace, puzzle).remember(
            session.client.input(date), answers, ACCEPTED
        )


def add_examples(session: Session, date: Date, page: Page) -> int:
    """Add the page's examples to the day's examples file, and return how many were added.

    Nothing is added to a day that has no solution yet.
    """
    from aoc.core.examples.edit import add_from_page
    from aoc.core.examples.from_page import examples_on, guesses_on

    day = session.workspace.catalog.find(date.puzzle)
    if day is None:
        return 0
    real_input = stored_input(session, date.puzzle)
    found = examples_on(page, date, real_input)
    has_part2 = any(example.guessed and example.covers(2) for example in found)
    earlier = guesses_on(page, date, real_input, up_to_part=1) if has_part2 else []
    return add_from_page(day, found, {example.text for example in earlier})
