from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aoc.cli import terminal
from aoc.values.calendar import check_year
from aoc.workspace.scaffold import init_workspace


def command(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where to make it.")] = Path(),
    year: Annotated[
        int | None, Option("--year", "-y", metavar="YEAR", help="The year of its days/ folder.")
    ] = None,
) -> int:
    """Make a workspace, or give one its year."""
    workspace = init_workspace(folder.resolve(), None if year is None else check_year(year))
    of_year = f" for {workspace.year}" if workspace.year else ""
    terminal.say(f"{workspace.root} is a workspace{of_year}.")
    there = "" if workspace.root == Path.cwd().resolve() else "go there, then "
    if workspace.year:
        terminal.hint(f"Next: {there}`aoc login` and `aoc new 1`.")
    else:
        terminal.hint(f"To fetch and submit it needs a year: {there}run `aoc init --year YEAR`.")
    return 0
