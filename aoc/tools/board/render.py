"""Showing a private leaderboard: the whole year, one day's times, and what is new."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime

from aoc.basics import calendar
from aoc.basics.calendar import PARTS
from aoc.basics.text import one_line, stopwatch
from aoc.display import terminal
from aoc.display.tables import Grid
from aoc.display.terminal import Piece, counted
from aoc.site.boards import FRESH_SECONDS, Member
from aoc.tools.board.standings import DayOrder, News, View, placed_on

NAME_WIDTH = 40
MOST_NAMED = 8
STARS = ".+*"


def year_grid(view: View, *, everyone: bool, markdown: bool) -> Grid:
    """The year's standings.

    In Markdown each day gets its own column, because a proportional font would not line the stars
    up.
    """
    board = view.board
    numbers = range(1, calendar.days_in(board.year) + 1)
    ruler = "1   " + "".join(f"{number:<5}" for number in numbers if number % 5 == 0)
    days = list(map(str, numbers)) if markdown else [ruler.rstrip()]
    grid = Grid(f"Board {board.id}, {board.year}", [">#", ">score", ">stars", *days, "name"])
    folded = [m for m in board.members if not (everyone or m.stars or m.id == view.you)]
    for member in board.members:
        if member not in folded:
            place = 1 + sum(other.score > member.score for other in board.members)
            stars = "".join(STARS[count] for count in member.days)
            cells: list[Piece] = [(text, "yellow") for text in (stars if markdown else [stars])]
            figures = map(str, (place, member.score, member.stars))
            grid.rows.append([*figures, *cells, _name_cell(view, member)])
    if folded:
        grid.notes.append(f"No stars yet: {_some(folded)}. --all gives them rows.")
    grid.notes += _notes(view)
    return grid


def day_grid(view: View, day: int, order: DayOrder, *, everyone: bool) -> Grid:
    board = view.board
    title = f"Board {board.id}, {board.year} day {day}: times from the unlock"
    grid = Grid(title, [">#", ">part 1", ">part 2", ">gap", "name"])
    placed = placed_on(board, day, order)
    rest = [member for member in board.members if not member.days[day - 1]]
    folded = [member for member in rest if not (everyone or member.id == view.you)]
    for place, member in [*placed, *((None, member) for member in rest if member not in folded)]:
        times = [*(member.time_of(day, part) for part in PARTS), member.gap_on(day)]
        cells = ("" if seconds is None else stopwatch(seconds) for seconds in times)
        grid.rows.append([str(place or ""), *cells, _name_cell(view, member)])
    if folded:
        grid.notes.append(f"No star on this day: {_some(folded)}. --all gives them rows.")
    grid.notes += _notes(view)
    return grid


def _name(member: Member) -> str:
    name = member.name or f"(anonymous user #{member.id})"
    return one_line(name if len(name) <= NAME_WIDTH else name[: NAME_WIDTH - 3] + "...")


def _name_cell(view: View, member: Member) -> Piece:
    """A member's name, with `>` before the user's own.

    The other names are indented, so that nobody can pass for the user by choosing such a name.
    """
    if member.id == view.you:
        return f"> {_name(member)} (you)", "bold"
    is_marked = any(other.id == view.you for other in view.board.members)
    return f"  {_name(member)}" if is_marked else _name(member)


def _some(members: Sequence[Member]) -> str:
    """The first few members' names, and how many more there are."""
    more = len(members) - MOST_NAMED
    names = list(map(_name, members[:MOST_NAMED]))
    return terminal.listed([*names, f"{more} more"] if more > 0 else names)


def _notes(view: View) -> Iterator[str]:
    if view.last_look is not None:
        since = f"since {datetime.fromtimestamp(view.last_look):%b %d, %H:%M}"
        yield f"New {since}:" if view.news else f"Nothing is new {since}."
        yield from (f"  {_name(news.member)}: {_in_words(news)}" for news in view.news[:MOST_NAMED])
        if rest := view.news[MOST_NAMED:]:
            stars = counted(sum(len(news.stars) for news in rest), "star")
            yield f"  {_some([news.member for news in rest])}: {stars} in all"
    fetched, due = (datetime.fromtimestamp(view.board.fetched + s) for s in (0, FRESH_SECONDS))
    yield f"As of {fetched:%H:%M}; not fetched again before {due:%H:%M}."


def _in_words(news: News) -> str:
    firsts, seconds = ({day for day, part in news.stars if part == wanted} for wanted in PARTS)
    words = ["joined"] if news.has_joined else []
    for days, which in (
        (firsts & seconds, "both parts"),
        (firsts - seconds, "part 1"),
        (seconds - firsts, "part 2"),
    ):
        if days:
            numbers = ", ".join(terminal.ranges(sorted(days)))
            words.append(f"{which} of {'days' if len(days) > 1 else 'day'} {numbers}")
    return "; ".join(words)


def board_json(view: View, day: int | None, order: DayOrder) -> dict[str, object]:
    board = view.board
    members = [member for _, member in placed_on(board, day, order)] if day else board.members
    return {
        "id": board.id,
        "year": board.year,
        "fetched": board.fetched,
        "members": list(map(asdict, members)),
        "you": view.you,
        "last_look": view.last_look,
        "news": [
            {
                "id": news.member.id,
                "joined": news.has_joined,
                "stars": [{"day": number, "part": part} for number, part in news.stars],
            }
            for news in view.news
        ],
    }
