"""`aoc status`: a year at a glance."""

from dataclasses import dataclass

from aoc.basics import calendar
from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import OutageError, SetupError
from aoc.basics.text import stopwatch
from aoc.basics.text_files import read_input
from aoc.examples.by_hand import parts_by_hand
from aoc.inputs.known_answers import ACCEPTED, KnownAnswers
from aoc.inputs.privacy import warning_about_tracked
from aoc.model.solution import Interpreter
from aoc.site import environment
from aoc.solving.last_runs import LastRun, last_runs
from aoc.solving.roster import choose_python
from aoc.workspace.outline import implementation_names
from aoc.workspace.registry import Day
from aoc.workspace.session import Session


@dataclass(frozen=True)
class DayStatus:
    date: Date
    stars: int
    locked: bool
    file: str | None
    implementations: list[str]
    times: dict[int, LastRun]
    solve_times: dict[int, int | str]
    by_hand: tuple[int, ...] = ()


@dataclass(frozen=True)
class YearStatus:
    year: int
    days: list[DayStatus]
    owner: str | None
    token_source: str | None
    python: Interpreter | SetupError

    @property
    def stars(self) -> int:
        return sum(day.stars for day in self.days)


def year_status(session: Session) -> YearStatus:
    """The year's stars, solutions and times, from what is stored. This makes no request."""
    year = session.require_year()
    records = session.known_records
    written = {day.puzzle: day for day in session.workspace.registry.all()}
    days = []
    for date in calendar.dates_in(year):
        puzzle = date.puzzle
        day = written.get(puzzle)
        by_hand = _by_hand(day or session.workspace.registry.unstarted(puzzle))
        times = last_runs(session.workspace, puzzle) if day else {}
        days.append(
            DayStatus(
                date,
                stars=records.stars(date) if records else _stars_in_workspace(session, puzzle),
                locked=calendar.unlock_time(date) > environment.now(),
                file=day.shown(day.path) if day else None,
                implementations=implementation_names(day) if day else [],
                times={part: run for part, run in times.items() if part not in by_hand},
                by_hand=by_hand,
                solve_times=records.solve_times(date) if records else {},
            )
        )
    source = session.token.source if session.token else None
    return YearStatus(year, days, records.owner if records else None, source, _python(session))


def tracked_inputs(session: Session) -> str | None:
    """A warning that git tracks some of the workspace's inputs, if it does."""
    return warning_about_tracked(session.workspace, session.workspace.all_inputs())


def sync(session: Session) -> None:
    """Bring in the stars and answers that were earned in the browser.

    A day's page is fetched only if it has an answer that we lack.
    """
    from aoc.inputs.fetching import adopt_answers, catch_up

    session.workspace.require_writable("sync")
    stars = {date: n for date, n in session.client.calendar(session.require_year()).items() if n}
    try:
        for done, (date, count) in enumerate(sorted(stars.items())):
            session.progress.advanced(f"Syncing {date}", done / len(stars))
            catch_up(session, date, count)
            adopt_answers(session, date)
    finally:
        session.progress.clear()
    records = session.client.records
    if any(len(records.solve_times(date)) < count for date, count in stars.items()):
        try:
            session.client.fetch_solve_times(session.require_year())
        except OutageError as error:
            # The stars and the answers are saved by now, so this is only worth a note.
            session.progress.note(f"Your solve times were not brought in. {error.cause}")


def solve_time(time: int | str | None) -> str:
    return stopwatch(time) if isinstance(time, int) else time or ""


def _by_hand(day: Day) -> tuple[int, ...]:
    try:
        return parts_by_hand(day)
    except SetupError:  # `aoc run` says what is wrong with the file.
        return ()


def _python(session: Session) -> Interpreter | SetupError:
    """The interpreter for solutions.

    An error is returned and not raised, so that the stars are still shown.
    """
    try:
        return choose_python(session)
    except SetupError as error:
        return error


def _stars_in_workspace(session: Session, puzzle: PuzzleId) -> int:
    """The stars that the workspace's known answers prove, for when there is no account to ask."""
    path = session.workspace.input_path(puzzle, session.account)
    known = KnownAnswers(session.workspace, puzzle)
    if not (path and path.exists() and known.path.exists()):
        return 0
    try:
        text = read_input(path)
    except SetupError:  # `aoc run` says what is wrong with it.
        return 0
    return max(known.for_input(text, at_least=ACCEPTED), default=0)
