"""Stars: your own year, and a private leaderboard."""

from dataclasses import asdict
from datetime import datetime

from aoc.cli import terminal
from aoc.cli.render.tables import Grid
from aoc.site.boards import FRESH_SECONDS, Board
from aoc.values.durations import brief
from aoc.values.puzzle import PARTS
from aoc.workflows.status import YearStatus

NAME_WIDTH = 40


def status_grid(status: YearStatus, *, whole_calendar: bool) -> Grid:
    star = "★" if terminal.has_unicode() or not whole_calendar else "*"
    grid = Grid(
        f"Advent of Code {status.year}: {status.stars} of {2 * len(status.days)} stars",
        [">day", "stars", "file", "implementations", ">part 1", ">part 2"],
    )
    for day in status.days:
        if whole_calendar or day.stars or day.file:
            grid.rows.append(
                [
                    str(day.date.day),
                    ("locked", "dim") if day.locked else (star * day.stars, "yellow"),
                    day.file or "",
                    ", ".join(day.implementations),
                    *(brief(day.seconds[part]) if part in day.seconds else "" for part in PARTS),
                ]
            )
    return grid


def account_line(status: YearStatus) -> str:
    if not status.token_source:
        return "There is no token. `aoc login` stores one."
    owner = status.owner or "not yet checked; try `aoc status --sync`"
    return f"The token comes from {status.token_source} ({owner})."


def status_json(status: YearStatus) -> dict[str, object]:
    return {
        "year": status.year,
        "stars": status.stars,
        "account": status.owner,
        "token_source": status.token_source,
        "days": [
            {
                "day": day.date.day,
                "stars": day.stars,
                "locked": day.locked,
                "file": day.file,
                "implementations": day.implementations,
                "seconds": {f"part{part}": day.seconds.get(part) for part in PARTS},
            }
            for day in status.days
        ],
    }


def board_grid(board: Board) -> Grid:
    grid = Grid(f"Board {board.id}, {board.year}", [">#", ">score", ">stars", "days", "name"])
    for member in board.members:
        place = 1 + sum(other.score > member.score for other in board.members)
        days = "".join(".+*"[stars] for stars in member.days)
        name = (member.name or f"(anonymous user #{member.id})")[:NAME_WIDTH]
        grid.rows.append([str(place), str(member.score), str(member.stars), (days, "yellow"), name])
    fetched, due = (datetime.fromtimestamp(board.fetched + s) for s in (0, FRESH_SECONDS))
    grid.notes.append(f"As of {fetched:%H:%M}; not fetched again before {due:%H:%M}.")
    return grid


def board_json(board: Board) -> dict[str, object]:
    return asdict(board)
