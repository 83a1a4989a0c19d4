"""Naming puzzles, and the calendar on which the site unlocks them."""

from datetime import UTC, datetime
from typing import NamedTuple

from aoc.basics.errors import SetupError

PARTS = (1, 2)
DEFAULT_IMPL = "default"


class Date(NamedTuple):
    """A year and a day. Only a puzzle that has a date can be fetched or submitted."""

    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year}/{self.day:02}"

    @property
    def puzzle(self) -> "PuzzleId":
        return PuzzleId(self.year, self.day)

    @property
    def url(self) -> str:
        return f"https://adventofcode.com/{self.year}/day/{self.day}"


class PuzzleId(NamedTuple):
    """A puzzle's name: `2023/07`, `day07` in a workspace with no year, or `modten`."""

    year: int | None = None
    day: int | None = None
    name: str = ""

    def __str__(self) -> str:
        return str(self.date) if self.date else self.stem

    @property
    def date(self) -> Date | None:
        return Date(self.year, self.day) if self.year and self.day else None

    @property
    def stem(self) -> str:
        """The name of the puzzle's file in `days/`, without `.py`."""
        return self.name or f"day{self.day:02}"

    @property
    def order(self) -> tuple[str, int, int]:
        """A key for sorting: puzzles go by date, and named puzzles come after them."""
        return self.name, self.year or 0, self.day or 0


FIRST_YEAR = 2015
FIRST_SHORT_YEAR = 2025
UNLOCK_HOUR_UTC = 5
SECONDS_A_DAY = 24 * 60 * 60


def days_in(year: int | None) -> int:
    return 12 if year and year >= FIRST_SHORT_YEAR else 25


def dates_in(year: int) -> list[Date]:
    return [Date(year, day) for day in range(1, days_in(year) + 1)]


def is_last(date: Date) -> bool:
    """Whether this is the year's last day. It has one puzzle, and its second star is a button."""
    return date.day == days_in(date.year)


def unlock_time(date: Date) -> float:
    return datetime(date.year, 12, date.day, UNLOCK_HOUR_UTC, tzinfo=UTC).timestamp()


def local_unlock(date: Date) -> str:
    return datetime.fromtimestamp(unlock_time(date)).astimezone().strftime("%Y-%m-%d %H:%M %Z")


def _dates_around(now: float) -> list[Date]:
    year = datetime.fromtimestamp(now, UTC).year
    return [date for near in (year - 1, year, year + 1) for date in dates_in(near)]


def latest_unlocked(now: float) -> Date:
    return max(date for date in _dates_around(now) if unlock_time(date) <= now)


def next_to_unlock(now: float) -> Date:
    return min(date for date in _dates_around(now) if unlock_time(date) > now)


def todays(now: float) -> Date | None:
    """The puzzle that unlocked in the last 24 hours, if there is one."""
    latest = latest_unlocked(now)
    return latest if now - unlock_time(latest) < SECONDS_A_DAY else None


def check_year(year: int) -> int:
    if not FIRST_YEAR <= year <= 2999:
        raise SetupError(
            f"{year} is not a year of Advent of Code.", f"Give four digits, {FIRST_YEAR} or later."
        )
    return year


def check_day(year: int | None, day: int) -> int:
    if not 1 <= day <= days_in(year):
        raise SetupError(
            f"There is no day {day}{f' in {year}' if year else ''}.",
            f"Give a day from 1 to {days_in(year)}.",
        )
    return day
