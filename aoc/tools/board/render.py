"""Showing a private leaderboard: the whole year, one day's times, and what is new."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime

from aoc.basics import calendar
from aoc.basics.calendar import PARTS
from aoc.basics.text import fenced, one_line, stopwatch
from aoc.display import terminal
from aoc.display.plots import COLOURS, MARKERS, Line, plot_counts
from aoc.display.tables import Grid
from aoc.display.terminal import Piece, counted
from aoc.site.boards import FRESH_SECONDS, Member
from aoc.tools.board.standings import (
    DayOrder,
    News,
    View,
    placed_in_the_year,
    placed_on,
    scores_by_day,
)

NAME_WIDTH = 40
MOST_NAMED = 8
STARS = ".+*"
TOTAL_OF = {DayOrder.PART_1: "all part 1", DayOrder.PART_2: "all part 2", DayOrder.GAP: "all gaps"}
SPAN_OF = {
    DayOrder.PART_1: "from the unlock to part 1",
    DayOrder.PART_2: "from the unlock to part 2",
    DayOrder.GAP: "from part 1 to part 2",
}


def year_grid(view: View, order: DayOrder | None, *, everyone: bool, markdown: bool) -> Grid:
    """The year's standings.

    In Markdown each day gets its own column, because a proportional font would not line the stars
    up.
    """
    board = view.board
    numbers = range(1, calendar.days_in(board.year) + 1)
    ruler = "1   " + "".join(f"{number:<5}" for number in numbers if number % 5 == 0)
    days = list(map(str, numbers)) if markdown else [ruler.rstrip()]
    figures = [">#", ">score", ">stars", *([f">{TOTAL_OF[order]}"] if order else [])]
    ranking = f": by stars, then by the total time {SPAN_OF[order]}" if order else ""
    grid = Grid(f"Board {board.id}, {board.year}{ranking}", [*figures, *days, "name"])
    folded = [m for m in board.members if not (everyone or m.stars or m.id == view.you)]
    for place, member in placed_in_the_year(board, order):
        if member not in folded:
            stars = "".join(STARS[count] for count in member.days)
            cells: list[Piece] = [(text, "yellow") for text in (stars if markdown else [stars])]
            figures = list(map(str, (place, member.score, member.stars)))
            if order:
                total = order.total_of(member)
                figures.append("" if total is None else stopwatch(total))
            grid.rows.append([*figures, *cells, _name_cell(view, member)])
    if folded:
        grid.notes.append(f"No stars yet: {_some(folded)}. --all gives them rows.")
    grid.notes += _notes(view)
    return grid


def show_scores(view: View, order: DayOrder | None, *, markdown: bool) -> None:
    """Plot the leaders' scores against the days, with a key under the plot."""
    scores = scores_by_day(view, order)
    lines: list[Line] = [list(enumerate([0, *by_day])) for _, by_day in scores]
    is_coloured = terminal.has_colour(sys.stdout) and not markdown
    ends = ["0", str(len(scores[0][1])) if scores else ""]
    drawn = plot_counts(lines, "day", ends, coloured=is_coloured)
    if drawn is None:
        terminal.hint("There are no points to plot yet.")
        return
    key = [
        (f"{marker} {by_day[-1]:>6}  {_name(member)}", colour)
        for (member, by_day), marker, colour in zip(scores, MARKERS, COLOURS, strict=False)
    ]
    if markdown:
        print("\n" + fenced("\n".join([drawn, *(text for text, _ in key)])))
        return
    print(f"\n{drawn}")
    for piece in key:
        terminal.say("  ", piece)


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


def board_json(view: View, day: int | None, order: DayOrder | None) -> dict[str, object]:
    board = view.board
    placed: Sequence[tuple[int | None, Member]] = placed_in_the_year(board, order)
    if day:
        placed = placed_on(board, day, order or DayOrder.PART_2)
    members = [asdict(member) for _, member in placed]
    if order and not day:
        for fields, (_, member) in zip(members, placed, strict=True):
            fields["total_seconds"] = order.total_of(member)
    return {
        "id": board.id,
        "year": board.year,
        "fetched": board.fetched,
        "members": members,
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
