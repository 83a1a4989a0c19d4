"""Keeping a table between markers in the workspace's README."""

from collections.abc import Callable
from pathlib import Path

from aoc.files import writing
from aoc.files.reading import read_text
from aoc.values.errors import SetupError
from aoc.workspace.root import Workspace


def update_readme(workspace: Workspace, year: int, table_after: Callable[[str], str]) -> Path:
    """Each year has its own markers. If they are not there yet, they go at the end."""
    path = workspace.root / "README.md"
    start, end = _markers(year)

    def with_table(text: str) -> str:
        if start not in text and end not in text:
            text = (text.rstrip("\n") + "\n\n" if text.strip() else "") + f"{start}{end}\n"
        if (text.count(start), text.count(end)) != (1, 1) or text.index(end) < text.index(start):
            raise SetupError(
                f"The markers in {path} do not make one pair, so it was left as it is.",
                f"Keep one `{start}` and, after it, one `{end}`.",
            )
        table = table_after(_between(text, year))
        return f"{text.partition(start)[0]}{start}\n{table}\n{end}{text.partition(end)[2]}"

    writing.edit(path, with_table)
    return path


def table_in_readme(workspace: Workspace, year: int) -> str:
    try:
        return _between(read_text(workspace.root / "README.md"), year)
    except SetupError:
        return ""


def _markers(year: int) -> tuple[str, str]:
    return f"<!-- aoc status {year} -->", f"<!-- /aoc status {year} -->"


def _between(text: str, year: int) -> str:
    start, end = _markers(year)
    return text.partition(start)[2].partition(end)[0]
