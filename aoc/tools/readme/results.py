"""`aoc-YEAR.json`: the results behind the README's table. The file is meant to be committed.

Stars, titles and the times of last runs are kept outside git, so a fresh clone does not know them.
This file carries them from one machine to the next. It holds no answer and no input.
"""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import PARTS
from aoc.basics.text_files import damaged, read_versioned
from aoc.site.pages import cached_page
from aoc.solving.last_runs import by_run
from aoc.tools.status.overview import DayStatus, YearStatus, solve_time
from aoc.workspace.session import Session
from aoc.workspace.settings import Workspace

FORMAT_VERSION = 1


class RunningTime(NamedTuple):
    parts: tuple[int, ...]
    seconds: float
    flaw: str
    """`wrong`, `in doubt` or `may be cached` if the run was, and otherwise empty."""


class DayResults(NamedTuple):
    title: str
    stars: int
    solve_times: dict[int, str]
    """For each part, the time from the unlock to the star, as the table shows it."""
    last_runs: list[RunningTime]


NO_RESULTS = DayResults("", 0, {}, [])


def results_path(workspace: Workspace, year: int) -> Path:
    return workspace.root / f"aoc-{year}.json"


def year_results(session: Session, status: YearStatus) -> dict[int, DayResults]:
    """Each day's results: what this machine knows, with the gaps filled from the file."""
    stored = _read(results_path(session.workspace, status.year))
    return {
        day.date.day: _merged(session, day, stored.get(day.date.day, NO_RESULTS))
        for day in status.days
        if day.stars or day.file or stored.get(day.date.day, NO_RESULTS).stars
    }


def save_results(path: Path, results: dict[int, DayResults]) -> None:
    days = {
        number: {**day._asdict(), "last_runs": [run._asdict() for run in day.last_runs]}
        for number, day in results.items()
    }
    document = json.dumps({"version": FORMAT_VERSION, "days": days}, indent=2)
    writing.edit(path, lambda _: f"{document}\n")


def _merged(session: Session, day: DayStatus, stored: DayResults) -> DayResults:
    page = cached_page(day.date, session.known_records)
    runs = [RunningTime(parts, run.seconds, run.flaw) for parts, run in by_run(day.times).items()]
    if len(runs) == 2 and all(run.shared for run in day.times.values()):
        # As in a bench, the work that both parts share counts once, in part 1.
        runs[1] = runs[1]._replace(seconds=runs[1].seconds * (1 - day.times[2].shared))
    older_runs = [run for run in stored.last_runs if day.times.keys().isdisjoint(run.parts)]
    solve_times = {part: solve_time(time) for part, time in day.solve_times.items()}
    return DayResults(
        title=page.title.split(": ", 1)[-1] if page else stored.title,
        stars=max(day.stars, stored.stars),
        solve_times=stored.solve_times | solve_times,
        last_runs=sorted(runs + older_runs),
    )


def _read(path: Path) -> dict[int, DayResults]:
    if not path.exists():
        return {}
    document = read_versioned(path, FORMAT_VERSION)
    try:
        return {int(number): _day_in(entry) for number, entry in document["days"].items()}
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise damaged(path, "it should hold each day's title, stars and times") from None


def _day_in(entry: Any) -> DayResults:
    runs = [
        RunningTime(tuple(run["parts"]), float(run["seconds"]), str(run["flaw"]))
        for run in entry["last_runs"]
    ]
    are_times = all(
        run.parts in ((1,), (2,), PARTS) and 0 <= run.seconds < math.inf for run in runs
    )
    if not (are_times and entry["stars"] in (0, 1, 2)):
        raise ValueError(entry)
    solve_times = {int(part): str(time) for part, time in entry["solve_times"].items()}
    return DayResults(str(entry["title"]), int(entry["stars"]), solve_times, runs)
