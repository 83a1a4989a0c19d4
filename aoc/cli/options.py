"""Arguments and flags that several commands share, so that each means the same everywhere."""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from aoc.cli import completion
from aoc.cli.progress import TerminalProgress
from aoc.values.calendar import check_year
from aoc.values.errors import SetupError
from aoc.worker.client import Worker
from aoc.worker.protocol import Output
from aoc.workflows.session import Session
from aoc.workspace.root import find_workspace


def positive(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise BadParameter("give a number of seconds above 0.")
    return seconds


def _puzzle(description: str) -> object:
    return Argument(metavar="[PUZZLE]", help=description, autocompletion=completion.puzzles)


ONE = "7, day07, 2022/10 or a name."
MANY = "7, day07, 2022/10, a name, 1-5 or all."
Puzzle = Annotated[str | None, _puzzle(f"{ONE} Left out: the day last edited.")]
Puzzles = Annotated[str | None, _puzzle(f"{MANY} Left out: the day last edited.")]
NewPuzzle = Annotated[str | None, _puzzle(f"{ONE} Left out: today's, or the first not started.")]
Part = Annotated[
    int | None, Option("--part", "-p", min=1, max=2, metavar="PART", help="Only this part.")
]
Impl = Annotated[
    str | None,
    Option(
        "--impl",
        metavar="NAME",
        help="Use this implementation.",
        autocompletion=completion.implementations,
    ),
]
Input = Annotated[
    Path | None, Option("--input", metavar="FILE", help="Use this input; - is standard input.")
]
Timeout = Annotated[
    float | None,
    Option("--timeout", metavar="SECONDS", callback=positive, help="Time limit for each solve."),
]
Year = Annotated[
    int | None, Option("--year", "-y", envvar="AOC_YEAR", metavar="YEAR", help="Year to work on.")
]
Account = Annotated[
    str | None, Option("--account", metavar="NAME", help="An account in aocd's tokens.json.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Markdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]
Watch = Annotated[bool, Option("--watch", help="Start again on every save.")]
Pdb = Annotated[bool, Option("--pdb", help="Open the debugger where a solution fails.")]
Wait = Annotated[bool, Option("--wait", help="Sit out a cooldown, then submit.")]
Force = Annotated[bool, Option("--force", help="Lift the guards that can be mistaken.")]


def open_session(
    year: int | None, account: str | None = None, *, reads_days: bool = False
) -> Session:
    workspace = find_workspace(Path.cwd())
    session = Session(
        workspace, TerminalProgress(), None if year is None else check_year(year), account
    )
    if workspace.bundled and reads_days:
        session.progress.note("Not in a workspace: using the bundled days. `aoc init` makes one.")
    return session


def open_worker(session: Session, as_json: bool) -> Worker:
    return Worker(session.progress, Output.STDERR if as_json else Output.INHERIT)


def forbid(flag: str, given: object, others: dict[str, object]) -> None:
    for other, also_given in others.items():
        if given and also_given:
            raise SetupError(f"{flag} does not go with {other}.", "Leave one of them out.")


def require(flag: str, given: object, dependents: dict[str, object]) -> None:
    for dependent, also_given in dependents.items():
        if also_given and not given:
            raise SetupError(f"{dependent} only goes with {flag}.", "Add that, or leave it out.")
