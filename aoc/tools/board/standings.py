"""Loading a private leaderboard, ranking its members, and finding what is new."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import parse_qs

from aoc.basics.calendar import check_day, check_year
from aoc.basics.errors import AocError, SetupError
from aoc.site import board_memory
from aoc.site.boards import Board, Member, load_board
from aoc.workspace.session import Session

BOARD_LINK = re.compile(
    r"(?:\S*/(\d{4})/leaderboard/private/view/)?(\d{1,12})(?:\.json)?/?(?:\?([^\s#]*))?(?:#\S*)?",
    re.ASCII,
)


LEADERS_PLOTTED = 5


class DayOrder(StrEnum):
    """Which of a day's times ranks the members. The gap is the time between the two stars."""

    PART_1 = "part1"
    PART_2 = "part2"
    GAP = "gap"

    def time_of(self, member: Member, day: int) -> int | None:
        if self is DayOrder.GAP:
            return member.gap_on(day)
        return member.time_of(day, 1 if self is DayOrder.PART_1 else 2)

    def total_of(self, member: Member) -> int | None:
        """The sum of this time over the year, or None if the member has it on no day."""
        times = [time for day in member.times if (time := self.time_of(member, day)) is not None]
        return sum(times) if times else None


class News(NamedTuple):
    member: Member
    has_joined: bool
    stars: list[tuple[int, int]]
    """The member's new stars, each as a day and a part."""


class View(NamedTuple):
    """A board as it is shown, with the user's own id and what is new since their last look."""

    board: Board
    you: int | None
    last_look: float | None
    news: list[News]


def look_at(session: Session, board: str | None, view_key: str | None, day: int | None) -> View:
    """Load a board, and record that the user has looked at it.

    `board` is a number or a link. A link is never fetched as it is: only its year, number and view
    key are used.
    """
    memory = board_memory.remembered()
    if board is None and memory.board is None:
        raise SetupError("No board has been shown yet.", "Give its number or its link, once.")
    link = BOARD_LINK.fullmatch(str(memory.board) if board is None else board.strip())
    if not link:
        raise SetupError("That is not a board.", "Give the number that ends its link, or the link.")
    view_key = view_key or parse_qs(link[3] or "").get("view_key", [""])[0] or None
    if view_key and not re.fullmatch(r"[\w-]+", view_key, re.ASCII):
        raise SetupError("That is not a view key.", "Give what follows `view_key=` in the link.")
    year = check_year(int(link[1])) if link[1] else _usual_year(session, memory.year)
    if day:
        check_day(year, day)
    number = int(link[2])
    kept_key = memory.keys.get(str(number))
    you = _own_id(session, may_ask=not (view_key or kept_key))
    found, key = _load(session, year, number, view_key, kept_key)
    board_memory.remember(found, key)
    last = board_memory.note_look(found)
    return View(found, you, last.when if last else None, list(_news(found, last)) if last else [])


def _usual_year(session: Session, last: int | None) -> int:
    year = session.chosen_year if session.workspace.bundled else session.year
    if not (year := year or last):
        raise SetupError("It is not clear which year's board you want.", "Give --year.")
    return check_year(year)


def _load(
    session: Session, year: int, number: int, given_key: str | None, kept_key: str | None
) -> tuple[Board, str | None]:
    """Load a board with a view key if there is one, and otherwise with the token.

    Returns the board, and the key to remember for it.
    """
    if key := given_key or kept_key:
        try:
            board = load_board(year, number, None, key)
        except SetupError:  # The board's owner may have withdrawn the key.
            if given_key or not session.token:
                raise
        else:  # A cached board does not show whether a new key works, so the old key is kept.
            return board, kept_key or key if board.is_cached else key
    return load_board(year, number, session.token, None), None


def _own_id(session: Session, *, may_ask: bool) -> int | None:
    """The user's id on the site.

    `may_ask` is false with a view key, so that the token is not sent.
    """
    with suppress(AocError):
        records = session.client.records if may_ask else session.known_records
        if records and (number := re.search(r"\.([0-9]{1,18})$", records.owner)):
            return int(number[1])
    return None


def _news(board: Board, last: board_memory.Look) -> Iterator[News]:
    for member in board.members:
        before = dict(enumerate(last.stars.get(member.id, ()), 1))
        stars = [
            (day, part)
            for day, count in enumerate(member.days, 1)
            for part in range(max(0, before.get(day, 0)) + 1, count + 1)
        ]
        if stars or member.id not in last.stars:
            yield News(member, member.id not in last.stars, stars)


def placed_on(board: Board, day: int, order: DayOrder) -> list[tuple[int | None, Member]]:
    """The members who have a star on that day, each with their place.

    Members who lack the time that is being ranked come last, with no place.
    """

    def figure_of(member: Member) -> int | None:
        if order is DayOrder.GAP:
            return member.gap_on(day)
        return member.place_of(day, 1 if order is DayOrder.PART_1 else 2)

    members = [member for member in board.members if member.days[day - 1]]
    members.sort(key=lambda m: (figure_of(m) is None, figure_of(m) or 0, m.place_of(day, 1) or 0))
    figures = list(map(figure_of, members))
    places = (None if figure is None else figures.index(figure) + 1 for figure in figures)
    return list(zip(places, members, strict=True))


def placed_in_the_year(board: Board, order: DayOrder | None) -> list[tuple[int, Member]]:
    """Each member with their place: by score, or else by stars and then by the sum of a time."""

    def standing_of(member: Member) -> tuple[float, ...]:
        if order is None:
            return (-member.score,)
        total = order.total_of(member)
        return -member.stars, math.inf if total is None else total

    members = sorted(board.members, key=standing_of)
    standings = list(map(standing_of, members))
    return [(standings.index(standing_of(member)) + 1, member) for member in members]


def scores_by_day(view: View, order: DayOrder | None) -> list[tuple[Member, list[int]]]:
    """For the leaders and the user: the score that the stars up to each day have earned."""
    board = view.board
    members = [member for _, member in placed_in_the_year(board, order) if member.stars]
    chosen = [m for n, m in enumerate(members) if n < LEADERS_PLOTTED or m.id == view.you]
    days = range(1, max((day for member in members for day in member.places), default=0) + 1)
    return [(m, list(accumulate(board.points_of(m, day) for day in days))) for m in chosen]
