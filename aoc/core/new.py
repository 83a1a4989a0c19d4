"""`aoc new`: starting a day."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from aoc.basics import calendar, writing
from aoc.basics.calendar import DEFAULT_IMPL, Date, PuzzleId
from aoc.basics.errors import LockedError, SetupError
from aoc.core import scaffold
from aoc.core.catalog import DAY_STEM, NOT_A_DAY, Day, SolutionFile
from aoc.core.fetch import Fetched, fetch
from aoc.core.select import select_day, select_puzzle
from aoc.core.session import Session, count_down
from aoc.core.settings_edits import with_settings
from aoc.core.workspace import SETTINGS_FILE, Workspace
from aoc.programs.entries import Entry
from aoc.programs.languages import Language, language_named, language_of
from aoc.programs.layout.new_day import entry_beside, files_for, sole_language
from aoc.programs.solutions import implementation_names
from aoc.site import environment

JUST_UNLOCKED_SECONDS = 3600
RETRY_PAUSES = (1, 2, 3, 5, 8, 13)
# The site's Date header counts whole seconds, so a smaller lead proves nothing.
BELIEVABLE_CLOCK_LEAD = (2, 120)


@dataclass(frozen=True)
class Started:
    day: Day
    paths: list[Path]
    is_new: bool
    new_entry: Entry | None = None


def start_day(session: Session, spec: str | None, *, wait: bool) -> Started:
    session.workspace.require_writable("start a day")
    puzzle = select_puzzle(session, spec) if spec else _next_puzzle(session, wait)
    if puzzle.name and _is_reserved(session, puzzle.name):
        raise SetupError(
            f"days/{puzzle.name}.py would be taken for a helper, a test or an alternative.",
            "Choose another name. For an alternative, use --impl NAME.",
        )
    catalog = session.workspace.catalog
    day = catalog.planned(puzzle)
    # A day that the settings name is started, even if only in another language.
    files = [file for file in day.files if file.name == day.default_name]
    if not files and puzzle.day and (language := sole_language(catalog)):
        files = files_for(catalog, day, language)
    files = files or files_for(catalog, day) or [SolutionFile(DEFAULT_IMPL, day.home)]
    return Started(day, [file.path for file in files], scaffold.start_day(day, files))


def start_alternative(session: Session, spec: str | None, name: str) -> Started:
    session.workspace.require_writable("start an alternative")
    if language := language_named(name):
        puzzle = select_puzzle(session, spec)
        return _start_in(session.workspace, session.workspace.catalog.planned(puzzle), language)
    day = select_day(session, spec)
    hidden = NOT_A_DAY.fullmatch(f"{day.home.stem}_{name}")
    if not re.fullmatch(r"[A-Za-z0-9]\w*", name, re.ASCII) or name == DEFAULT_IMPL or hidden:
        raise SetupError(
            f"`{name}` cannot name an alternative.", "Use a word such as `fast` or `two_pass`."
        )
    if all(file.name != name for file in day.files) and name in implementation_names(day):
        return Started(day, [day.path], is_new=False)
    path, is_new = scaffold.start_alternative(day, name)
    return Started(day, [path], is_new)


def _start_in(workspace: Workspace, day: Day, language: Language) -> Started:
    if not day.puzzle.day:
        raise SetupError(
            f"{day.puzzle} has no number.", f"Give its {language.title} file an entry."
        )
    catalog, added = workspace.catalog, None
    files = [file for file in day.files if language_of(file.path) is language]
    if not (files := files or files_for(catalog, day, language)):
        added = entry_beside(catalog, day, language)
        files = files_for(catalog._replace(entries=(*catalog.entries, added)), day, language)
        path = workspace.root / SETTINGS_FILE
        writing.edit(path, lambda text: with_settings(text, None, [added], path))
    return Started(day, [file.path for file in files], scaffold.start_day(day, files), added)


def fetch_at_unlock(session: Session, puzzle: PuzzleId) -> Fetched:
    date = session.require_date(puzzle, "wait for")
    session.client.check_token()  # Now, while there is time to replace it.
    least, most = BELIEVABLE_CLOCK_LEAD
    lead = session.client.clock_lead
    unlock = calendar.unlock_time(date) + (lead if least < lead < most else 0)
    label = f"{date} unlocks at {calendar.local_unlock(date)}"
    count_down(session.progress, label, lambda: unlock - environment.now())
    for pause in RETRY_PAUSES:
        try:
            return fetch(session, puzzle)
        except LockedError:
            session.progress.note(f"Still locked: this clock may be fast. Again in {pause} s.")
            time.sleep(pause)
    return fetch(session, puzzle)


def _is_reserved(session: Session, name: str) -> bool:
    others = [day.puzzle.name for day in session.workspace.catalog.all() if day.puzzle.name]
    is_alternative = any(name.startswith(f"{other}_") for other in others)
    return bool(is_alternative or NOT_A_DAY.fullmatch(name) or DAY_STEM.fullmatch(name))


def _next_puzzle(session: Session, wait: bool) -> PuzzleId:
    now = environment.now()
    started = {day.puzzle.date or day.puzzle.day for day in session.workspace.catalog.all()}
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
        "Every day of this year has been started.", "Name a day of another: `aoc new 2022/1`."
    )
