"""The year's table in the README. What this machine does not know is kept as it was."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aoc.basics import writing
from aoc.basics.calendar import DEFAULT_IMPL, PARTS
from aoc.basics.errors import SetupError
from aoc.basics.reading import read_text
from aoc.basics.text import brief, markdown_escaped, one_line
from aoc.core.history import by_run
from aoc.core.session import Session
from aoc.core.status import DayStatus, YearStatus, solve_time
from aoc.core.workspace import Workspace
from aoc.site.pages import cached_page
from aoc.tools.bench.history import Bench, DayTime, Mark, Run, latest_times, read_benches
from aoc.tools.readme.chart import SIGNATURE, chart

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
UNSOUND = "|".join(mark.words for mark in Mark if not mark.is_sound)
EVERY_DAY = "Every day has {}."
SECONDS_IN = {"s": 1, "ms": 1e-3, "µs": 1e-6}

Row = dict[str, str]
"""Markdown for each header."""


class _Year(NamedTuple):
    status: YearStatus
    titles: dict[int, str]
    bench: Bench | None
    """The year's latest."""
    benched: dict[int, DayTime]
    """Each day as it was last timed on that one's set-up."""


def publish(session: Session, status: YearStatus) -> Path:
    year = _year(session, status)
    links = [f"![The time of each day]({_draw(session, year)})"] if year.benched else []
    return _update_readme(
        session.workspace, status.year, lambda old: "\n\n".join([_table(year, old), *links])
    )


def as_markdown(session: Session, status: YearStatus) -> str:
    return _table(_year(session, status), _table_in_readme(session.workspace, status.year))


def _year(session: Session, status: YearStatus) -> _Year:
    numbers = {str(day.date): day.date.day for day in status.days if day.file}
    benches = [bench for bench in read_benches(session.workspace) if bench.days.keys() & numbers]
    times = latest_times(benches, benches[-1].setup) if benches else {}
    benched = {numbers[name]: day for name, day in times.items() if name in numbers}
    return _Year(status, _titles(session, status), benches[-1] if benches else None, benched)


def _draw(session: Session, year: _Year) -> str:
    """Returns the chart's name."""
    assert year.bench
    path = session.workspace.root / f"aoc-{year.status.year}.svg"
    picture = chart(year.status.year, year.benched, year.bench.setup)

    def drawn_over(text: str) -> str:
        if text and SIGNATURE not in text:
            raise SetupError(f"{path} is not our chart, so it was left as it is.", "Rename it.")
        return picture

    writing.edit(path, drawn_over)
    return path.name


def _titles(session: Session, status: YearStatus) -> dict[int, str]:
    records = session.known_records
    pages = {d.date.day: cached_page(d.date, records) for d in status.days if d.stars or d.file}
    return {day: page.title.split(": ", 1)[-1] for day, page in pages.items() if page}


def _table(year: _Year, old_table: str) -> str:
    status, old = year.status, _rows_in(old_table)
    rows = [
        _row(year, day, old.get(day.date.day, {}))
        for day in status.days
        if day.stars or day.file or old.get(day.date.day, {}).get("stars")
    ]
    stars = sum(len(row["stars"]) for row in rows)
    pieces = [f"**Advent of Code {status.year}: {stars} of {2 * len(status.days)} stars**"]
    headers = [header for header in HEADERS if header == "day" or _says_something(header, rows)]
    totals = {
        header: sum(map(_seconds, (row[header] for row in rows))) for header in TIMES.values()
    }
    timed = [any(row[header] for header in totals) for row in rows]
    if len(rows) > 1 and any(totals.values()):
        sums = {header: brief(total) for header, total in totals.items()}
        rows.append(dict.fromkeys(HEADERS, "") | sums | {"day": "**Total**"})
    lines = [
        headers,
        ["---:" if header in RIGHT_ALIGNED else "---" for header in headers],
        *([row[header] for header in headers] for row in rows),
    ]
    pieces.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    notes = [EVERY_DAY.format(rows[0]["stars"])] if stars and "stars" not in headers else []
    is_flawed = any(re.search(UNSOUND, row[header]) for row in rows for header in totals)
    total = "at least " * is_flawed + brief(sum(totals.values()))
    total += f", for {sum(timed)} of {len(timed)} days" * (not all(timed))
    notes += [f"Total time: {total}."] * any(totals.values())
    if bench := year.bench:
        notes.append(
            f"Timed by `aoc bench` with {_text(bench.setup)}, last on {bench.date:%Y-%m-%d}."
        )
    if set(SOLVED.values()) & set(headers):
        notes.append("A star's time is from the puzzle's unlock.")
    return "\n\n".join(filter(None, [*pieces, " ".join(notes)]))


def _says_something(header: str, rows: list[Row]) -> bool:
    """Times are kept even when they are equal, so that they can be read back."""
    cells = {row[header] for row in rows}
    is_usual = cells <= {"", DEFAULT_IMPL}
    return not is_usual and (len(cells) > 1 or len(rows) == 1 or header in RIGHT_ALIGNED)


def _row(year: _Year, day: DayStatus, old: Row) -> Row:
    title, benched = year.titles.get(day.date.day), year.benched.get(day.date.day)
    named = f"[{_text(title or f'Day {day.date.day}')}]({day.date.url})"
    solved = {SOLVED[part]: _text(solve_time(time)) for part, time in day.solve_times.items()}
    return {
        "day": str(day.date.day),
        "puzzle": named if title else old.get("puzzle") or named,
        "stars": STAR * max(day.stars, old.get("stars", "").count(STAR)),
        "file": f"[{_text(day.file)}]({quote(day.file)})" if day.file else "",
        "implementations": _text(", ".join(day.implementations)),
        "fastest": _text(benched.impl) if benched else "",
        **{header: solved.get(header) or old.get(header, "") for header in SOLVED.values()},
        **_times(year, day, old),
    }


def _times(year: _Year, day: DayStatus, old: Row) -> Row:
    """From the last bench, or else the last run, or else as they were."""
    if benched := year.benched.get(day.date.day):
        cells, old = {run.parts: _benched(run) for run in benched.runs}, {}
    else:
        cells = {
            parts: _with_notes(brief(run.seconds), run.flaw, "last run" * bool(year.bench))
            for parts, run in by_run(day.times).items()
        }
    known = {part for parts in cells for part in parts}
    kept = {
        parts: old.get(header, "") for parts, header in TIMES.items() if known.isdisjoint(parts)
    }
    return {header: (kept | cells).get(parts, "") for parts, header in TIMES.items()}


def _benched(run: Run) -> str:
    if run.seconds is None:
        return run.status.words
    time = "over " * (run.status is Mark.TIMEOUT) + brief(run.seconds)
    return _with_notes(time, run.status.words * (run.status is not Mark.RIGHT))


def _with_notes(time: str, *notes: str) -> str:
    return f"{time} ({', '.join(filter(None, notes))})" if any(notes) else time


def _rows_in(table: str) -> dict[int, Row]:
    """Of any release's table: columns go by their headers."""
    lines = [line.strip() for line in table.splitlines() if line.lstrip().startswith("|")]
    cells = [
        [cell.strip() for cell in re.findall(r"((?:\\.|[^|\\])*)\|", line[1:])] for line in lines
    ]
    every = re.search(EVERY_DAY.format(f"({STAR}+)"), table)
    common = {"stars": every[1]} if every else {}
    rows = [common | dict(zip(cells[0], row, strict=False)) for row in cells[1:]]
    return {int(row["day"]): row for row in rows if re.fullmatch("[0-9]{1,2}", row.get("day", ""))}


def _seconds(cell: str) -> float:
    match = re.fullmatch(r"(?:~|over )?([0-9]+\.?[0-9]*) (s|ms|µs)( \(.*\))?", cell)
    return float(match[1]) * SECONDS_IN[match[2]] if match else 0


def _text(text: str) -> str:
    return markdown_escaped(one_line(text))


def _update_readme(workspace: Workspace, year: int, table_after: Callable[[str], str]) -> Path:
    """Each year has its own markers. If they are not there yet, they go at the end."""
    path = _readme_in(workspace)
    start, end = _markers(year)

    def with_table(text: str) -> str:
        if start not in text and end not in text:
            text = f"{writing.with_blank_line(text)}{start}{end}\n"
        if (text.count(start), text.count(end)) != (1, 1) or text.index(end) < text.index(start):
            raise SetupError(
                f"The markers in {path} do not make one pair, so it was left as it is.",
                f"Keep one `{start}` and, after it, one `{end}`.",
            )
        table = table_after(_between(text, year))
        return f"{text.partition(start)[0]}{start}\n{table}\n{end}{text.partition(end)[2]}"

    writing.edit(path, with_table)
    return path


def _readme_in(workspace: Workspace) -> Path:
    """However it is spelt: a second one would hide it, and collide with it on Windows and macOS."""
    found = (path for path in workspace.root.iterdir() if path.name.lower() == "readme.md")
    return min(found, key=lambda path: path.name, default=workspace.root / "README.md")


def _table_in_readme(workspace: Workspace, year: int) -> str:
    try:
        return _between(read_text(_readme_in(workspace)), year)
    except SetupError:
        return ""


def _markers(year: int) -> tuple[str, str]:
    return f"<!-- aoc status {year} -->", f"<!-- /aoc status {year} -->"


def _between(text: str, year: int) -> str:
    start, end = _markers(year)
    return text.partition(start)[2].partition(end)[0]
