"""Turning a PUZZLE argument, such as `7`, `2022/10` or `all,-14`, into puzzles and days."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from aoc.basics import calendar
from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.text import first_few
from aoc.workspace.registry import Day, Discovery, SolutionFile
from aoc.workspace.session import Session
from aoc.workspace.settings import Workspace, find_workspace

ONE_DAY = re.compile(r"(?:y?(\d{4})/)?(?:day)?(\d\d?)", re.ASCII)
SPAN = re.compile(r"(?:(\d{4})(?:/|$))?(?:all|(\d\d?)-(\d\d?)|(?<=.))", re.ASCII)
DAYS_LISTED = 12
LIST_HINT = "Write a list like 1,3,5-9, or all,-14 to leave a day out."


class _Item(NamedTuple):
    """One item of a list, such as `5-9` or `-14` in `1,5-9,-14`."""

    text: str
    is_left_out: bool
    year: int | None = None
    numbers: range | None = None
    """The day numbers. This is None if the item is a puzzle's name, or means every day."""
    name: str = ""

    def has(self, puzzle: PuzzleId) -> bool:
        if self.name:
            return puzzle.name == self.name
        if self.numbers is None:
            return self.year is None or (puzzle.year == self.year and not puzzle.name)
        is_any_year = self.is_left_out and self.year is None
        return puzzle.day in self.numbers and (is_any_year or puzzle.year == self.year)

    @property
    def single(self) -> PuzzleId | None:
        """The puzzle that the item names, or None if the item is a range or a year."""
        if self.numbers and ONE_DAY.fullmatch(self.text):
            return PuzzleId(self.year, self.numbers[0])
        return PuzzleId(name=self.name) if self.name else None


def names_many(spec: str | None) -> bool:
    """Whether the argument is a list, a range, a year or `all`, and not a single puzzle."""
    return bool(spec and (SPAN.fullmatch(spec) or ("," in spec and not os.path.isfile(spec))))  # noqa: PTH113


def workspace_for(spec: str | None, discovery: Discovery) -> Workspace:
    """The workspace around the working folder, or else the one around a file that `spec` names."""
    workspace = find_workspace(Path.cwd(), discovery)
    if workspace.bundled and spec and Path(spec).suffix and os.path.isfile(spec):  # noqa: PTH113
        file = Path(os.path.abspath(spec))  # noqa: PTH100  (resolve() would follow a link)
        return find_workspace(file.parent, discovery)
    return workspace


def select_puzzle(session: Session, spec: str | None) -> PuzzleId:
    """The one puzzle that the argument names, whether or not it has been started."""
    if spec is None:
        return _last_edited(session).puzzle
    if names_many(spec):
        raise SetupError(f"This command takes one puzzle, not `{spec}`.", "Name one, such as 7.")
    if match := ONE_DAY.fullmatch(spec):
        year = calendar.check_year(int(match[1])) if match[1] else session.year
        return PuzzleId(year, calendar.check_day(year, int(match[2])))
    if spec.isidentifier():
        return PuzzleId(name=spec)
    if found := _by_path(session, spec):
        return found[0].puzzle
    raise SetupError(f"`{spec}` is not a puzzle.", "Name one like 7, day07, 2022/10 or modten.")


def narrowed(
    session: Session, spec: str | None, impl: str | None, part: int | None
) -> tuple[str | None, int | None]:
    """The implementation and the part to use.

    If the argument is a path such as `days/day07_fast.py`, that file supplies whichever of the two
    the flags leave open.
    """
    is_path = spec and not (names_many(spec) or ONE_DAY.fullmatch(spec) or spec.isidentifier())
    day, file = (_by_path(session, spec) if spec and is_path else None) or (None, None)
    if not (day and file):
        return impl, part
    return impl or (None if file.name == day.default_name else file.name), part or file.part


def _by_path(session: Session, spec: str) -> tuple[Day, SolutionFile | None] | None:
    """The day and the file that a path names. The file is None if the path is the examples file.

    A symbolic link is matched by its own name first, and only then by the file that it points to.
    """
    days = session.workspace.registry.all()
    for normal in (_in_real_folder, os.path.realpath):
        wanted = normal(Path(spec))
        for day in days:
            for file in day.files:
                if normal(file.path) == wanted:
                    return day, file
            if normal(day.examples_path) == wanted:
                return day, None
    return None


def _in_real_folder(path: Path) -> str:
    return str(path.parent.resolve() / path.name)


def select_puzzles(session: Session, spec: str | None) -> list[PuzzleId]:
    """The puzzles that the argument names. A range includes the days that are not started yet."""
    if not (spec and names_many(spec)):
        return [select_puzzle(session, spec)]
    items = _items(session, spec)
    puzzles = {day.puzzle for day in session.workspace.registry.all() if not day.puzzle.name}
    for item in items:
        numbers = (n for n in item.numbers or () if n <= calendar.days_in(item.year))
        puzzles.update(PuzzleId(item.year, number) for number in numbers)
    if chosen := [puzzle for puzzle in puzzles if _is_chosen(puzzle, items)]:
        return sorted(chosen, key=lambda puzzle: puzzle.order)
    raise _no_match(session, spec)


def select_day(session: Session, spec: str | None) -> Day:
    return require_day(session, select_puzzle(session, spec))


def select_days(session: Session, spec: str | None) -> list[Day]:
    """The started days that the argument names. It is an error if there are none."""
    if not (spec and names_many(spec)):
        return [select_day(session, spec)]
    items, days = _items(session, spec), session.workspace.registry.all()
    written = {day.puzzle for day in days}
    # A mistyped day is an error. Otherwise it would silently be left out of the list.
    for item in items:
        if (one := item.single) and one not in written and (item.name or not item.is_left_out):
            require_day(session, one)
    if chosen := [day for day in days if _is_chosen(day.puzzle, items)]:
        return chosen
    raise _no_match(session, spec)


def _is_chosen(puzzle: PuzzleId, items: list[_Item]) -> bool:
    return {item.is_left_out for item in items if item.has(puzzle)} == {False}


def _no_match(session: Session, spec: str) -> SetupError:
    return SetupError(f"No day matches `{spec}`.", _what_there_is(session, "1"))


def require_day(session: Session, puzzle: PuzzleId) -> Day:
    day = session.workspace.registry.find(puzzle)
    if day is None:
        planned = session.workspace.registry.planned(puzzle)
        has_entries = session.workspace.settings.entries
        missing = f"solution for {puzzle}" if has_entries else planned.shown(planned.path)
        raise SetupError(f"There is no {missing}.", _what_there_is(session, str(puzzle)))
    day.check_unique()
    return day


def _items(session: Session, spec: str) -> list[_Item]:
    """Parse a list.

    A year applies to the numbers after it too, so `2022/1,3` is two days of 2022.
    """
    items, year = [], session.year
    for word in filter(None, map(str.strip, spec.split(","))):
        text, is_left_out = word.removeprefix("-"), word.startswith("-")
        one, span = ONE_DAY.fullmatch(text), SPAN.fullmatch(text)
        if not (match := one or span):
            if not text.isidentifier():
                raise SetupError(f"`{word}` in `{spec}` names no days.", LIST_HINT)
            items.append(_Item(text, is_left_out, name=text))
            continue
        own = calendar.check_year(int(match[1])) if match[1] else None
        if match[2]:
            first = calendar.check_day(own or year if one else None, int(match[2]))
            last = first if one else calendar.check_day(None, int(match[3]))
            if first > last:
                raise SetupError(f"The range {text} runs backwards.", f"Write {last}-{first}.")
            items.append(_Item(text, is_left_out, own or year, range(first, last + 1)))
        else:
            items.append(_Item(text, is_left_out, own or session.chosen_year))
        year = year if is_left_out else own or year
    return items


def _last_edited(session: Session) -> Day:
    days = [
        day
        for day in session.workspace.registry.all()
        if day.sources and session.chosen_year in (None, day.puzzle.year)
    ]
    if not days or session.workspace.bundled:
        raise SetupError(
            "No puzzle was named, and there is no day of yours to take instead.",
            _what_there_is(session, "1"),
        )

    def edited(day: Day) -> int:
        files = filter(Path.exists, [*day.sources, day.examples_path])
        return max((path.stat().st_mtime_ns for path in files), default=0)  # A link may dangle.

    day = max(days, key=edited)
    session.progress.note(f"Taking {day.puzzle}, the day last edited.")
    return day


def _what_there_is(session: Session, to_start: str) -> str:
    """A hint that lists the workspace's days, and says how to start another."""
    names = [str(day.puzzle) for day in session.workspace.registry.all()]
    listed = first_few(names, DAYS_LISTED)
    if session.workspace.bundled:
        return f"The bundled days are {listed}. `aoc init` makes a workspace for your own."
    return f"Start it with `aoc new {to_start}`." + (f" There are: {listed}." if names else "")
