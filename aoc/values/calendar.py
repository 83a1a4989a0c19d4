"""When puzzles unlock. Worked out locally, so that the site is never asked too early."""

from datetime import UTC, datetime

from aoc.values.errors import SetupError
from aoc.values.puzzle import Date

FIRST_YEAR = 2015
FIRST_SHORT_YEAR = 2025
UNLOCK_HOUR_UTC = 5
SECONDS_A_DAY = 24 * 60 * 60


def days_in(year: int | None) -> int:
    return 12 if year and year >= FIRST_SHORT_YEAR else 25


def dates_in(year: int) -> list[Date]:
    return [Date(year, day) for day in range(1, days_in(year) + 1)]


def is_last(date: Date) -> bool:
    """The last day has one puzzle; its second star is a button."""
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
