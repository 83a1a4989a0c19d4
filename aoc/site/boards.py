"""Private leaderboards, fetched at most every 15 minutes as the site's author asks."""

import json
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from aoc.basics import calendar, writing
from aoc.basics.calendar import PARTS, Date
from aoc.basics.errors import NoTokenError, OutageError, SetupError
from aoc.basics.text_files import read_json
from aoc.site import environment
from aoc.site.tokens import Token

FRESH_SECONDS = 15 * 60
MISSHAPEN = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
# The site was down at these unlocks, so it gives no points for their stars.
DAYS_WITHOUT_POINTS = (Date(2018, 6), Date(2020, 1))


@dataclass(frozen=True)
class Member:
    id: int
    name: str | None
    score: int
    stars: int
    last_star: int
    days: list[int]
    """Stars on each day of the year."""
    times: dict[int, dict[str, int | None]]
    """For each day, the seconds from the unlock to each star, under `part1` and `part2`."""
    places: dict[int, dict[str, int]]
    """For each day, the member's place on this board in getting each star, from 1."""

    def place_of(self, day: int, part: int) -> int | None:
        return self.places.get(day, {}).get(f"part{part}")

    def time_of(self, day: int, part: int) -> int | None:
        return self.times.get(day, {}).get(f"part{part}")

    def gap_on(self, day: int) -> int | None:
        """The seconds between the member's two stars on that day."""
        first, second = (self.time_of(day, part) for part in PARTS)
        return None if first is None or second is None else second - first


@dataclass(frozen=True)
class Board:
    id: int
    year: int
    fetched: float
    members: list[Member]
    is_cached: bool = False

    def points_of(self, member: Member, day: int) -> int:
        """The first to get a star has a point for each member, and each later one a point less."""
        if Date(self.year, day) in DAYS_WITHOUT_POINTS:
            return 0
        return sum(len(self.members) + 1 - place for place in member.places.get(day, {}).values())


def load_board(year: int, board: int, token: Token | None, view_key: str | None) -> Board:
    path = environment.shared_folder() / "boards" / f"{year}-{board}.json"
    awaited = f"another command to fetch board {board}"
    with writing.locked(
        path.with_suffix(".lock"), awaited, patience=environment.request_patience()
    ):
        try:
            cached = read_json(path, {})
            if abs(environment.now() - cached["fetched"]) < FRESH_SECONDS:
                return replace(_board(year, board, cached), is_cached=True)
        except (SetupError, *MISSHAPEN):
            pass  # The cached board is absent or damaged, so the board is fetched again.
        if not (token or view_key):
            raise NoTokenError
        from aoc.site.client import board_json

        data = board_json(year, board, token, view_key)
        try:
            fresh = {"fetched": environment.now(), "members": json.loads(data)["members"]}
            loaded = _board(year, board, fresh)
        except MISSHAPEN:
            raise OutageError("The site sent something other than a leaderboard.") from None
        writing.replace_json(path, fresh, private=True)
        return loaded


def _board(year: int, board: int, document: dict[str, Any]) -> Board:
    places = _places(year, document["members"])
    members = [
        Member(
            id=_count(key),
            name=None if member["name"] is None else str(member["name"]),
            score=_count(member["local_score"]),
            stars=_count(member["stars"]),
            last_star=_count(member["last_star_ts"]),
            days=[
                min(2, len(member["completion_day_level"].get(str(date.day), ())))
                for date in calendar.dates_in(year)
            ],
            times={
                date.day: {f"part{part}": _time(date, levels.get(str(part), {})) for part in PARTS}
                for date in calendar.dates_in(year)
                if (levels := member["completion_day_level"].get(str(date.day)))
            },
            places=places[key],
        )
        for key, member in document["members"].items()
    ]
    members.sort(key=lambda member: (-member.score, -member.stars, member.last_star, member.id))
    return Board(board, year, document["fetched"], members)


def _places(year: int, members: dict[str, Any]) -> dict[str, dict[int, dict[str, int]]]:
    """Each member's places. The site's `star_index` orders two stars of the same second."""
    places: dict[str, dict[int, dict[str, int]]] = {key: {} for key in members}
    for date, part in product(calendar.dates_in(year), PARTS):
        arrivals = []
        for key, member in members.items():
            star = member["completion_day_level"].get(str(date.day), {}).get(str(part), {})
            if (time := _time(date, star)) is not None:
                arrivals.append((time, _count(star.get("star_index", 0)), key))
        for place, (_, _, key) in enumerate(sorted(arrivals), 1):
            places[key].setdefault(date.day, {})[f"part{part}"] = place
    return places


def _time(date: Date, star: dict[str, Any]) -> int | None:
    stamp = star.get("get_star_ts")
    return None if stamp is None else _count(stamp) - int(calendar.unlock_time(date))


def _count(value: Any) -> int:
    if abs(count := int(value)) >= 2**63:
        raise OverflowError
    return count
