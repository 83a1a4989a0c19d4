"""A year's stars and times as a Markdown table."""

from typing import NamedTuple
from urllib.parse import quote

from aoc.basics.calendar import DEFAULT_IMPL, PARTS
from aoc.basics.text import brief, markdown_escaped, one_line
from aoc.tools.bench.history import Bench, DayTime, Grade, TimedRun, latest_times, read_benches
from aoc.tools.readme.results import DayResults, year_results
from aoc.tools.status.overview import DayStatus, YearStatus
from aoc.workspace.session import Session

STAR = "★"
TIMES = {(1,): "part 1", (2,): "part 2", PARTS: "both parts"}
SOLVED = {1: "star 1", 2: "star 2"}
HEADERS = (
    "day",
    "puzzle",
    "stars",
    *SOLVED.values(),
    "file",
    "implementations",
    "fastest",
    *TIMES.values(),
)
RIGHT_ALIGNED = ("day", *SOLVED.values(), *TIMES.values())

Row = dict[str, str]
"""The Markdown of each cell, by the header of its column."""


class YearSummary(NamedTuple):
    status: YearStatus
    results: dict[int, DayResults]
    bench: Bench | None
    """The latest bench that timed a day of this year."""
    benched: dict[int, DayTime]
    """Each day's latest time on the machine and the interpreter of that bench."""

    @property
    def stars(self) -> int:
        return sum(day.stars for day in self.results.values())


class _TimeCell(NamedTuple):
    header: str
    text: str
    seconds: float
    is_sound: bool
    """False if the run failed or its answer is in doubt, so that a right run may take longer."""


def summarise(session: Session, status: YearStatus) -> YearSummary:
    numbers = {str(day.date): day.date.day for day in status.days if day.file}
    benches = [bench for bench in read_benches(session.workspace) if bench.days.keys() & numbers]
    times = latest_times(benches, benches[-1].setup) if benches else {}
    benched = {numbers[name]: day for name, day in times.items() if name in numbers}
    latest = benches[-1] if benches else None
    return YearSummary(status, year_results(session, status), latest, benched)


def as_markdown(year: YearSummary) -> str:
    days = [day for day in year.status.days if day.date.day in year.results]
    times = [_time_cells(year, day) for day in days]
    rows = [_row(year, day, cells) for day, cells in zip(days, times, strict=True)]
    headers = [header for header in HEADERS if header == "day" or _says_something(header, rows)]
    notes = _notes(year, headers, rows, times)
    if len(rows) > 1 and any(cell.seconds for cells in times for cell in cells):
        rows.append(_row_of_totals([cell for cells in times for cell in cells]))
    lines = [
        headers,
        ["---:" if header in RIGHT_ALIGNED else "---" for header in headers],
        *([row[header] for header in headers] for row in rows),
    ]
    possible = 2 * len(year.status.days)
    title = f"**Advent of Code {year.status.year}: {year.stars} of {possible} stars**"
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return "\n\n".join(filter(None, [title, table, " ".join(notes)]))


def _notes(
    year: YearSummary, headers: list[str], rows: list[Row], times: list[list[_TimeCell]]
) -> list[str]:
    notes = []
    if year.stars and "stars" not in headers:
        notes.append(f"Every day has {rows[0]['stars']}.")
    if any(cell.seconds for cells in times for cell in cells):
        notes.append(f"Total time: {_total_time(times)}.")
    if bench := year.bench:
        notes.append(
            f"Timed by `aoc bench` with {_text(bench.setup)}, last on {bench.date:%Y-%m-%d}."
        )
    if set(SOLVED.values()) & set(headers):
        notes.append("A star's time is from the puzzle's unlock.")
    return notes


def _says_something(header: str, rows: list[Row]) -> bool:
    """Whether a column is worth showing. A column of equal cells is not, unless they are times."""
    cells = {row[header] for row in rows}
    is_usual = cells <= {"", DEFAULT_IMPL}
    return not is_usual and (len(cells) > 1 or len(rows) == 1 or header in RIGHT_ALIGNED)


def _row(year: YearSummary, day: DayStatus, times: list[_TimeCell]) -> Row:
    number = day.date.day
    results, benched = year.results[number], year.benched.get(number)
    return {
        **dict.fromkeys(HEADERS, ""),
        "day": str(number),
        "puzzle": f"[{_text(results.title or f'Day {number}')}]({day.date.url})",
        "stars": STAR * results.stars,
        "file": f"[{_text(day.file)}]({quote(day.file)})" if day.file else "",
        "implementations": _text(", ".join(day.implementations)),
        "fastest": _text(benched.impl) if benched else "",
        **{header: _text(results.solve_times.get(part, "")) for part, header in SOLVED.items()},
        **{cell.header: cell.text for cell in times},
    }


def _row_of_totals(times: list[_TimeCell]) -> Row:
    totals = {
        header: brief(sum(cell.seconds for cell in times if cell.header == header))
        for header in TIMES.values()
    }
    return dict.fromkeys(HEADERS, "") | totals | {"day": "**Total**"}


def _total_time(times_by_day: list[list[_TimeCell]]) -> str:
    cells = [cell for times in times_by_day for cell in times]
    total = brief(sum(cell.seconds for cell in cells))
    if not all(cell.is_sound for cell in cells):
        total = f"at least {total}"
    if not all(times_by_day):
        total += f", for {sum(map(bool, times_by_day))} of {len(times_by_day)} days"
    return total


def _time_cells(year: YearSummary, day: DayStatus) -> list[_TimeCell]:
    by_hand = [_TimeCell(TIMES[part,], "by hand", 0, True) for part in day.by_hand]
    taken = {cell.header for cell in by_hand}
    timed = (cell for cell in _timed_cells(year, day.date.day) if cell.header not in taken)
    return [*timed, *by_hand]


def _timed_cells(year: YearSummary, number: int) -> list[_TimeCell]:
    """A day's times from the latest bench or, if the bench lacks the day, from its last run."""
    if benched := year.benched.get(number):
        return [
            _TimeCell(TIMES[run.parts], _benched(run), run.seconds or 0, run.status.is_sound)
            for run in benched.runs
        ]
    source = "last run" if year.bench else ""
    return [
        _TimeCell(TIMES[parts], _with_notes(brief(seconds), _text(flaw), source), seconds, not flaw)
        for parts, seconds, flaw in year.results[number].last_runs
    ]


def _benched(run: TimedRun) -> str:
    if run.seconds is None:
        return run.status.words
    time = f"over {brief(run.seconds)}" if run.status is Grade.TIMEOUT else brief(run.seconds)
    return time if run.status is Grade.RIGHT else _with_notes(time, run.status.words)


def _with_notes(time: str, *notes: str) -> str:
    return f"{time} ({', '.join(filter(None, notes))})" if any(notes) else time


def _text(text: str) -> str:
    return markdown_escaped(one_line(text))
