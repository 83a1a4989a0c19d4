"""`aoc new`: starting a day."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from aoc.basics import calendar
from aoc.basics.calendar import DEFAULT_IMPL, Date, PuzzleId
from aoc.basics.errors import LockedError, SetupError
from aoc.setting_up.fetch import Fetched, fetch
from aoc.site import environment
from aoc.workspace import scaffold
from aoc.workspace.outline import implementation_names
from aoc.workspace.registry import DAY_STEM, Day, is_helper_or_test
from aoc.workspace.selecting import select_day, select_puzzle
from aoc.workspace.session import Session, count_down

JUST_UNLOCKED_SECONDS = 3600
RETRY_PAUSES = (1, 2, 3, 5, 8, 13)
# How far our clock may be ahead of the site's, in seconds, for us to correct the countdown. The
# site's Date header counts whole seconds, so a smaller lead may be only rounding.
BELIEVABLE_CLOCK_LEAD = (2, 120)


@dataclass(frozen=True)
class StartedDay:
    day: Day
    paths: list[Path]
    is_new: bool
    """False if all the files were there already."""
    new_pattern: str | None = None
    """The `files` of an entry that had to be added to the settings."""


def puzzle_to_start(session: Session, spec: str | None, *, wait: bool) -> PuzzleId:
    """The puzzle that was named, or else today's, or else the first that is not started."""
    session.workspace.require_writable("start a day")
    puzzle = select_puzzle(session, spec) if spec else _next_puzzle(session, wait)
    if puzzle.name and _is_reserved(session, puzzle.name):
        raise SetupError(
            f"days/{puzzle.name}.py would be taken for a helper, a test or an alternative.",
            "Choose another name. For an alternative, use --impl NAME.",
        )
    return puzzle


def start_day(day: Day) -> StartedDay:
    """Write the day's module in `days/`, and a file for its examples."""
    created = scaffold.start_day(day, {day.home: scaffold.module_template(day.parts())})
    return StartedDay(day, [day.home], bool(created))


def start_alternative(session: Session, spec: str | None, name: str) -> StartedDay:
    session.workspace.require_writable("start an alternative")
    day = select_day(session, spec)
    hidden = is_helper_or_test(f"{day.home.stem}_{name}")
    if not re.fullmatch(r"[A-Za-z0-9]\w*", name, re.ASCII) or name == DEFAULT_IMPL or hidden:
        raise SetupError(
            f"`{name}` cannot name an alternative.", "Use a word such as `fast` or `two_pass`."
        )
    if all(file.name != name for file in day.files) and name in implementation_names(day):
        return StartedDay(day, [day.path], is_new=False)  # It is a function in the day's module.
    path, is_new = scaffold.start_alternative(day, name)
    return StartedDay(day, [path], is_new)


def fetch_at_unlock(session: Session, puzzle: PuzzleId) -> Fetched:
    date = session.require_date(puzzle, "wait for")
    session.client.check_token()  # An expired token can still be replaced before the unlock.
    least, most = BELIEVABLE_CLOCK_LEAD
    lead = session.client.clock_lead
    unlock = calendar.unlock_time(date) + (lead if least < lead < most else 0)
    label = f"{date} unlocks at {calendar.local_unlock(date)}"
    count_down(session.progress, label, lambda: unlock - environment.now())
    for pause in RETRY_PAUSES:
        try:
            return fetch(session, puzzle)
        except LockedError:
            session.progress.note(
                f"Still locked: this clock may be fast. Trying again in {pause} s."
            )
            time.sleep(pause)
    return fetch(session, puzzle)


def _is_reserved(session: Session, name: str) -> bool:
    others = [day.puzzle.name for day in session.workspace.registry.all() if day.puzzle.name]
    is_alternative = any(name.startswith(f"{other}_") for other in others)
    return bool(is_alternative or is_helper_or_test(name) or DAY_STEM.fullmatch(name))


def _next_puzzle(session: Session, wait: bool) -> PuzzleId:
    now = environment.now()
    started = {day.puzzle.date or day.puzzle.day for day in session.workspace.registry.all()}
    today = calendar.todays(now)
    date: Date | None = today
    if wait and (
        not today or today in started or now - calendar.unlock_time(today) > JUST_UNLOCKED_SECONDS
    ):
        date = calendar.next_to_unlock(now)
    if date and session.chosen_year in (None, date.year):
        return date.puzzle
    for number in range(1, calendar.days_in(session.year) + 1):
        puzzle = PuzzleId(session.year, number)
        if (puzzle.date or number) not in started:
            return puzzle
    raise SetupError(
        "Every day of this year has been started.", "Name a day of another year: `aoc new 2022/1`."
    )
