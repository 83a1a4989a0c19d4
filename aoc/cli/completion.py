"""Shell completion. It reads file names and source text, and never runs a day."""

from pathlib import Path

import typer

from aoc.registry.solutions import implementation_names
from aoc.values.errors import AocError
from aoc.values.progress import Progress
from aoc.workflows.select import select_days
from aoc.workflows.session import Session
from aoc.workspace.root import find_workspace


def puzzles(incomplete: str) -> list[str]:
    try:
        workspace = find_workspace(Path.cwd())
        ids = [day.puzzle for day in workspace.catalog.all()]
    except (AocError, OSError):
        return []
    names = [str(p.day) if p.day and p.year == workspace.year else str(p) for p in ids]
    return [name for name in names if name.startswith(incomplete)]


def implementations(ctx: typer.Context, incomplete: str) -> list[str]:
    # While a line is unfinished, its puzzle may still be among the unparsed arguments.
    spec = ctx.params.get("puzzle") or next(iter(ctx.args), "all")
    try:
        session = Session(find_workspace(Path.cwd()), Progress(), ctx.params.get("year"))
        names = {n for day in select_days(session, spec) for n in implementation_names(day)}
    except (AocError, OSError):
        return []
    return sorted(name for name in names if name.startswith(incomplete))
