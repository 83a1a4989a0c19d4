"""Bringing an account's input and its accepted answers from the site into the workspace."""

from pathlib import Path

from aoc.basics import calendar
from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import ExpiredTokenError, OutageError, SetupError
from aoc.basics.text_files import read_input
from aoc.inputs.cache import replace_input, store_input
from aoc.inputs.known_answers import ACCEPTED, KnownAnswers
from aoc.inputs.privacy import how_to_commit_to_own_repository
from aoc.site.client import require_unlocked
from aoc.site.records import cached_input, without_cached_input
from aoc.workspace.session import Session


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
    if text_or_fault(path) == text:
        return path, False
    if old := replace_input(session.workspace, path, text):
        session.progress.note(f"The old file is now {session.workspace.shown(old)}.")
    return path, True


def _input_path(session: Session, puzzle: PuzzleId) -> Path:
    path = session.workspace.place_for_input(puzzle, session.account)
    assert path, "a writable workspace has a place for every dated puzzle"
    return path


def text_or_fault(path: Path) -> str | SetupError:
    """The input in a file, or why the file cannot be read as one."""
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
