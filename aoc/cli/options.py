"""Arguments and flags that several commands share, so that each means the same everywhere."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Context, Option

from aoc.basics.calendar import check_year
from aoc.basics.errors import AocError, SetupError
from aoc.basics.text import parse_limit
from aoc.display.progress import TerminalProgress
from aoc.model.job import Limits, Progress
from aoc.programs import DISCOVERY
from aoc.runner.runner import Runner
from aoc.runner.shared_resources import Shared
from aoc.solving.roster import choose_python
from aoc.workspace.outline import implementation_names
from aoc.workspace.selecting import select_days, workspace_for
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace


def complete_puzzles(incomplete: str) -> list[str]:
    """Puzzles for the shell's completion. No day is run to find them."""
    try:
        workspace = find_workspace(Path.cwd(), DISCOVERY)
        ids = [day.puzzle for day in workspace.registry.all()]
    except (AocError, OSError):
        return []
    names = [str(p.day) if p.day and p.year == workspace.year else str(p) for p in ids]
    return [name for name in names if name.startswith(incomplete)]


def complete_implementations(ctx: Context, incomplete: str) -> list[str]:
    # While a line is unfinished, its puzzle may still be among the unparsed arguments.
    spec = ctx.params.get("puzzle") or next(iter(ctx.args), "all")
    try:
        session = Session(find_workspace(Path.cwd(), DISCOVERY), Progress(), ctx.params.get("year"))
        names = {n for day in select_days(session, spec) for n in implementation_names(day)}
    except (AocError, OSError):
        return []
    return sorted(name for name in names if name.startswith(incomplete))


def positive(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise BadParameter("give a number of seconds above 0.")
    return seconds


def _puzzle(description: str) -> object:
    return Argument(metavar="[PUZZLE]", help=description, autocompletion=complete_puzzles)


ONE = "7, day07, 2022/10 or a name."
MANY = "7, day07, 2022/10, a name, 2022, all, or a list: 1,3,5-9 or all,-14."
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
        autocompletion=complete_implementations,
    ),
]
Input = Annotated[
    Path | None,
    Option(
        "--input",
        metavar="FILE",
        help="Use this input: a file, a friend's name, or - for standard input.",
    ),
]
Timeout = Annotated[
    float | None,
    Option("--timeout", metavar="SECONDS", callback=positive, help="Time limit for each solve."),
]
Budget = Annotated[
    float | None,
    Option("--budget", metavar="SECONDS", callback=positive, help="Time to spend on each day."),
]
Param = Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="Set a puzzle parameter.")]
Example = Annotated[
    str | None,
    Option("--example", metavar="N", help="This example: its number from 1, or its name."),
]
Python = Annotated[
    str | None,
    Option("--python", metavar="PYTHON", help="An interpreter or environment to run in."),
]
Memory = Annotated[
    str | None,
    Option("--memory", metavar="AMOUNT", help="Memory limit for each job: 2GB, or none."),
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", min=1, metavar="N", help="How many to run at once.")
]
Year = Annotated[
    int | None, Option("--year", "-y", envvar="AOC_YEAR", metavar="YEAR", help="Year to work on.")
]
Account = Annotated[
    str | None, Option("--account", metavar="NAME", help="An account in aocd's tokens.json.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Show every detail.")]
Markdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]
Watch = Annotated[bool, Option("--watch", help="Start again on every save.")]
Pdb = Annotated[bool, Option("--pdb", help="Open the debugger where a solution fails.")]
Wait = Annotated[bool, Option("--wait", help="Wait until the site allows a guess, then submit.")]
Force = Annotated[bool, Option("--force", help="Override the checks that can be mistaken.")]


def open_session(
    year: int | None,
    account: str | None = None,
    *,
    puzzle: str | None = None,
    reads_days: bool = False,
) -> Session:
    workspace = workspace_for(puzzle, DISCOVERY)
    session = Session(
        workspace, TerminalProgress(), None if year is None else check_year(year), account
    )
    if workspace.bundled and reads_days:
        from aoc.programs.adopt.survey import refuse_among_solutions

        refuse_among_solutions(Path.cwd())
        session.progress.note("Not in a workspace: using the bundled days. `aoc init` makes one.")
    return session


@contextmanager
def open_runner(
    session: Session, python: str | None, timeout: float | None, memory: str | None, as_json: bool
) -> Iterator[Runner]:
    limits = Limits(timeout, parse_limit(memory))
    # A wrong --python is reported once here, and not for every day.
    choose_python(session, python)
    with closing(Shared(session, keep_stdout_clean=as_json)) as shared:
        yield Runner(session, shared, python, limits)


def forbid(flag: str, given: object, others: dict[str, object]) -> None:
    """Refuse the command line if `flag` was given together with any of the others."""
    for other, also_given in others.items():
        if given and also_given:
            raise SetupError(f"{flag} does not go with {other}.", "Leave one of them out.")


def require(flag: str, given: object, dependents: dict[str, object]) -> None:
    """Refuse the command line if any of the dependent flags was given without `flag`."""
    for dependent, also_given in dependents.items():
        if also_given and not given:
            raise SetupError(f"{dependent} only goes with {flag}.", "Add that, or leave it out.")
