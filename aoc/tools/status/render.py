"""What `aoc status` shows: the year's stars, files and times."""

from aoc.basics.calendar import PARTS
from aoc.basics.errors import SetupError
from aoc.basics.text import brief
from aoc.display import terminal
from aoc.display.tables import Grid
from aoc.display.terminal import Piece
from aoc.solving.last_runs import LastRun, by_run
from aoc.tools.status.overview import DayStatus, YearStatus, solve_time

BESIDE_OTHERS = "~"
TIME_HEADERS = {(1,): ">part 1", (2,): ">part 2", PARTS: ">both parts"}
SOLVED_HEADERS = (">star 1", ">star 2")


def status_grid(status: YearStatus) -> Grid:
    star = "★" if terminal.has_unicode() else "*"
    grid = Grid(
        f"Advent of Code {status.year}: {status.stars} of {2 * len(status.days)} stars",
        [">day", "stars", "file", "implementations", *TIME_HEADERS.values(), *SOLVED_HEADERS],
        expendable=("implementations", "file"),
    )
    for day in status.days:
        grid.rows.append(
            [
                str(day.date.day),
                ("locked", "dim") if day.locked else (star * day.stars, "yellow"),
                day.file or "",
                ", ".join(day.implementations),
                *(_time(day, parts) for parts in TIME_HEADERS),
                *(solve_time(day.solve_times.get(part)) for part in PARTS),
            ]
        )
    if any(run.beside_others for day in status.days for run in day.times.values()):
        grid.notes.append(
            f"{BESIDE_OTHERS} Timed beside other jobs; `aoc run all --jobs 1` times each alone."
        )
    unused = {">both parts", *SOLVED_HEADERS}
    return grid.without_empty_columns(keep=set(grid.headers) - unused)


def _time(day: DayStatus, parts: tuple[int, ...]) -> Piece:
    if len(parts) == 1 and parts[0] in day.by_hand:
        return "by hand"
    if (run := by_run(day.times).get(parts)) is None:
        return ""
    time = f"{BESIDE_OTHERS if run.beside_others else ''}{brief(run.seconds)}"
    return (f"{time} ({run.flaw})", "red") if run.flaw else time


def python_line(status: YearStatus) -> str:
    if isinstance(status.python, SetupError):
        return str(status.python)
    return f"Solutions run in {status.python.path}, from {status.python.why}."


def account_line(status: YearStatus) -> str:
    if not status.token_source:
        return "There is no token. `aoc login` stores one."
    owner = status.owner or "not yet checked; try `aoc status --sync`"
    return f"The token comes from {status.token_source} ({owner})."


def status_json(status: YearStatus) -> dict[str, object]:
    python = status.python
    return {
        "year": status.year,
        "stars": status.stars,
        "account": status.owner,
        "token_source": status.token_source,
        "python": None if isinstance(python, SetupError) else python.path,
        "python_source": None if isinstance(python, SetupError) else python.why,
        "days": [
            {
                "day": day.date.day,
                "stars": day.stars,
                "locked": day.locked,
                "file": day.file,
                "implementations": day.implementations,
                "seconds": {f"part{part}": run and run.seconds for part, run in _runs(day)},
                "parallel": {f"part{part}": run and run.beside_others for part, run in _runs(day)},
                "both_parts": PARTS in by_run(day.times),
                "solve_times": {f"part{part}": day.solve_times.get(part) for part in PARTS},
            }
            for day in status.days
        ],
    }


def _runs(day: DayStatus) -> list[tuple[int, LastRun | None]]:
    return [(part, day.times.get(part)) for part in PARTS]
