"""A puzzle's input and examples for the Python API, which also works with no workspace."""

import os
import re
from contextlib import suppress
from pathlib import Path

from aoc.basics.calendar import PuzzleId, check_year
from aoc.basics.errors import AocError, SetupError
from aoc.examples.store import last_part_taken, read_examples
from aoc.inputs.cases import how_to_get_input, own_case
from aoc.model.job import Case, Progress
from aoc.site import environment
from aoc.solving.input_copies import hide_copies
from aoc.solving.many_days import NothingToRunError
from aoc.workspace.registry import Discovery
from aoc.workspace.selecting import select_puzzle
from aoc.workspace.session import Session
from aoc.workspace.settings import Settings, Workspace, find_workspace

YEAR_IN_PATH = r"(?<!\d)20[1-9]\d(?!\d)"
DAY_IN_NAME = r"(?<!\d)(?<!part)\d\d?(?!\d)"


def locate(
    name: str, discovery: Discovery, progress: Progress, year: int | None, account: str | None
) -> tuple[Session, PuzzleId]:
    """Find the workspace and the puzzle for a name that was given to `aoc.puzzle`.

    If the name is a file, the workspace is the one that holds the file. Otherwise it is the one
    that holds the working folder.
    """
    is_file = bool(Path(name).suffix) and Path(name).is_file()
    path = Path(os.path.abspath(name))  # noqa: PTH100  (a link's own place counts)
    found = find_workspace(path.parent if is_file else Path.cwd(), discovery)
    session = Session(_no_workspace() if found.bundled else found, progress, _year(year), account)
    try:
        puzzle = select_puzzle(session, str(path) if is_file else name)
    except SetupError:
        if not (is_file and (guessed := _named_in(path))):
            raise
        puzzle = select_puzzle(session, guessed)
    if found.bundled and not puzzle.date:
        raise SetupError(
            f"Outside a workspace, `{name}` is not enough.",
            'Give the year too, as in aoc.puzzle("2023/07").',
        )
    return session, puzzle


def locate_solution(
    file: str, discovery: Discovery, progress: Progress
) -> tuple[Session, PuzzleId]:
    path = Path(os.path.abspath(file))  # noqa: PTH100
    workspace = find_workspace(path.parent, discovery)
    if workspace.bundled:
        raise SetupError(f"{file} is in no workspace.", "Run `aoc init` in your top folder.")
    session = Session(workspace, progress)
    return session, select_puzzle(session, str(path))


def input_case(session: Session, puzzle: PuzzleId) -> Case:
    if session.workspace == _no_workspace():
        date = session.require_date(puzzle, "fetch")
        if session.token is None:
            raise NothingToRunError(
                "There is no session token.", "Run `aoc login`, or set AOC_SESSION."
            )
        return Case("your input", session.client.input(date), session.client.records.answers(date))
    if case := own_case(session, puzzle):
        hide_copies(session, puzzle, case)
        return case
    hint = how_to_get_input(session, session.workspace.registry.planned(puzzle))
    raise NothingToRunError(f"{puzzle} has no input.", hint)


def examples_of(session: Session, puzzle: PuzzleId) -> list[Case]:
    """The examples in the day's file, or else the page's, unless the user has removed those."""
    day = session.workspace.registry.planned(puzzle)
    examples = read_examples(day)
    if examples or not puzzle.date or last_part_taken(day):
        return examples
    from aoc.examples.from_page import examples_on
    from aoc.inputs.puzzle_text import read_page

    text = None
    with suppress(AocError):  # The input only improves the guess, so we can do without it.
        text = input_case(session, puzzle).text
    found = examples_on(read_page(session, puzzle, None), puzzle.date, text)
    return [case._replace(label=f"example {number}") for number, case in enumerate(found, 1)]


def _no_workspace() -> Workspace:
    """A workspace inside aocd's folder, for when the user has none.

    This keeps us from writing in the user's folder.
    """
    return Workspace(environment.shared_folder().absolute() / "no-workspace", Settings())


def _year(given: int | None) -> int | None:
    year = str(given or os.environ.get("AOC_YEAR") or "")
    if year and not (year.isascii() and year.isdigit()):
        raise SetupError(f"{year} is not a year.", "Give four digits.")
    return check_year(int(year)) if year else None


def _named_in(path: Path) -> str | None:
    """The puzzle that a path suggests: `2023/7` for aoc2023/day07/main.py."""
    steps = [re.sub(YEAR_IN_PATH, "", step).lower() for step in (path.stem, path.parent.name)]
    day = next(filter(None, (re.search(DAY_IN_NAME, step) for step in steps)), None)
    years = re.findall(YEAR_IN_PATH, str(path))
    return day and "/".join([*years[-1:], day[0]])
