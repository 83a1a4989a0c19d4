"""Writing a year's table into the README, with the chart and the results file beside it."""

import re
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.tools.readme.chart import SIGNATURE, chart
from aoc.tools.readme.results import results_path, save_results
from aoc.tools.readme.table import YearSummary, as_markdown, summarise
from aoc.tools.status.overview import YearStatus
from aoc.workspace.session import Session
from aoc.workspace.settings import Workspace


def update_readme(session: Session, status: YearStatus) -> Path:
    """Replace the text between the year's two markers. Missing markers are added at the end."""
    workspace = session.workspace
    path, results_file = _readme_in(workspace), results_path(workspace, status.year)
    start, end = f"<!-- aoc status {status.year} -->", f"<!-- /aoc status {status.year} -->"

    def with_table(text: str) -> str:
        if start not in text and end not in text:
            text = f"{writing.with_blank_line(text)}{start}{end}\n"
        if (text.count(start), text.count(end)) != (1, 1) or text.index(end) < text.index(start):
            raise SetupError(
                f"The markers in {path} do not make one pair, so the file was left as it is.",
                f"Keep one `{start}` and, after it, one `{end}`.",
            )
        before, _, rest = text.partition(start)
        old_table, _, after = rest.partition(end)
        year = summarise(session, status)
        if not results_file.exists():
            _refuse_to_lose_stars(old_table, year, results_file)
        table = as_markdown(year)
        if year.benched:
            table += f"\n\n![The time of each day]({_draw_chart(workspace, year).name})"
        save_results(results_file, year.results)
        return f"{before}{start}\n{table}\n{end}{after}"

    writing.edit(path, with_table)
    return path


def _refuse_to_lose_stars(old_table: str, year: YearSummary, results_file: Path) -> None:
    """A clone that lacks the results file may know less than the README's table shows."""
    shown = re.search(r"\b([0-9]{1,2}) of [0-9]+ stars", old_table)
    if shown and int(shown[1]) > year.stars:
        raise SetupError(
            f"The README's table shows {shown[1]} stars, but only {year.stars} are known here "
            f"and there is no {results_file.name}. The table was left as it is.",
            "Run `aoc status --sync` and `aoc run all` first, or delete the table to start again.",
        )


def _draw_chart(workspace: Workspace, year: YearSummary) -> Path:
    assert year.bench
    path = workspace.root / f"aoc-{year.status.year}.svg"
    picture = chart(year.status.year, year.benched, year.bench.setup)

    def drawn_over(text: str) -> str:
        if text and SIGNATURE not in text:
            raise SetupError(f"{path} is not our chart, so it was left as it is.", "Rename it.")
        return picture

    writing.edit(path, drawn_over)
    return path


def _readme_in(workspace: Workspace) -> Path:
    """The README in any spelling. On Windows and macOS, README.md and readme.md would collide."""
    found = (path for path in workspace.root.iterdir() if path.name.lower() == "readme.md")
    return min(found, key=lambda path: path.name, default=workspace.root / "README.md")
