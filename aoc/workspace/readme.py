"""Keeping a table between markers in the workspace's README."""

from pathlib import Path

from aoc.files import writing
from aoc.values.errors import SetupError
from aoc.workspace.root import Workspace


def update_readme(workspace: Workspace, year: int, table: str) -> Path:
    """Each year has its own markers. If they are not there yet, they go at the end."""
    path = workspace.root / "README.md"
    start, end = f"<!-- aoc status {year} -->", f"<!-- /aoc status {year} -->"
    block = f"{start}\n{table}\n{end}"

    def with_table(text: str) -> str:
        if start not in text and end not in text:
            return (text.rstrip("\n") + "\n\n" if text.strip() else "") + block + "\n"
        if (text.count(start), text.count(end)) != (1, 1) or text.index(end) < text.index(start):
            raise SetupError(
                f"The markers in {path} do not make one pair, so it was left as it is.",
                f"Keep one `{start}` and, after it, one `{end}`.",
            )
        return text[: text.index(start)] + block + text[text.index(end) + len(end) :]

    writing.edit(path, with_table)
    return path
