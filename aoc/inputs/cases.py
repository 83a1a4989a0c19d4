"""Choosing what a day is run on."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError, SetupError
from aoc.basics.text_files import STDIN, ending_of, read_input
from aoc.guest.paths import stamp_of
from aoc.inputs.cache import place_to_save
from aoc.inputs.known_answers import KnownAnswers
from aoc.model.job import Case, Origin
from aoc.workspace.registry import Day
from aoc.workspace.session import SET_THE_YEAR, Session, say_if_another_accounts

# A character takes this many bytes in UTF-32, if it is a line end with a carriage return.
MOST_BYTES_FOR_A_CHARACTER = 8


def path_for_input(session: Session, puzzle: PuzzleId, given: Path) -> Path:
    """The file that `--input` means: `ann` is `inputs/2023/07.ann.txt`, unless `ann` exists."""
    is_a_path = (
        given == STDIN or str(given) != given.name or (given.exists() and not given.is_dir())
    )
    place = None if is_a_path else session.workspace.place_for_input(puzzle)
    if place is None:
        return given
    named = {
        unquote(path.stem.removeprefix(f"{place.stem}.")): path
        for path in sorted(place.parent.glob(f"{place.stem}.*.txt"))
    }
    if given.name in named or given.suffix or given.exists():
        return named.get(given.name, given)
    wanted = session.workspace.shown(place.with_name(f"{place.stem}.{given.name}.txt"))
    raise SetupError(
        f"There is no file `{given}`, and no {wanted}.",
        f"The names that {puzzle} has: {', '.join(named)}." if named else "Save the input there.",
    )


def file_case(session: Session, puzzle: PuzzleId, path: Path) -> Case:
    """The case in a file, with its known answers. `path` may be a friend's name instead."""
    workspace, path = session.workspace, path_for_input(session, puzzle, path)
    if path == STDIN:
        case = Case("stdin", read_input(path), origin=Origin.FILE)
    elif not path.is_file():  # It may be a pipe, as a shell's `<(...)` is.
        case = Case(workspace.shown(path), read_input(path), origin=Origin.FILE)
    else:
        path, stamp = Path(os.path.normpath(path.absolute())), stamp_of(str(path))
        case = Case(workspace.shown(path), read_input(path), path=path, stamp=stamp)
        place, ending = workspace.place_for_input(puzzle), ending_of(path)
        is_stored = bool(place and path.parent == place.parent and path.stem.startswith(place.stem))
        is_own = path == workspace.input_path(puzzle, session.account)
        other_origin = Origin.FURTHER_INPUT if is_stored else Origin.FILE
        origin = Origin.OWN_INPUT if is_own else other_origin
        case = case._replace(origin=origin, ending=ending, is_stored=is_stored)
    return case._replace(expected=KnownAnswers(workspace, puzzle).for_input(case.text))


def stored_case(session: Session, puzzle: PuzzleId) -> Case | None:
    """The account's input, if the workspace has it. This makes no request."""
    path = session.workspace.input_path(puzzle, session.account)
    return file_case(session, puzzle, path) if path and path.is_file() else None


def stored_cases(session: Session, puzzle: PuzzleId) -> list[Case]:
    return [file_case(session, puzzle, path) for path in session.workspace.stored_inputs(puzzle)]


def own_case(session: Session, puzzle: PuzzleId) -> Case | None:
    """The account's input, fetched if need be. None if there is none, and no way to fetch it."""
    path = session.workspace.input_path(puzzle, session.account)
    if path is None:
        return None
    if not path.exists():
        if puzzle.date is None or session.token is None:
            return None
        from aoc.inputs.fetching import fetch_input

        fetch_input(session, puzzle)
    case = file_case(session, puzzle, path)
    say_if_another_accounts(session, puzzle, case.label, case.text)
    return case


def holds(path: str, case: Case) -> bool:
    """Whether a file has the case's text, however it is encoded and however its lines end."""
    with suppress(OSError, AocError):
        if case.path and case.path.samefile(path):
            return True
        file = Path(path)
        could_fit = file.is_file() and could_hold(file.stat().st_size, case)
        return could_fit and read_input(file) == case.text
    return False


def could_hold(size: int, case: Case) -> bool:
    return len(case.text) <= size <= MOST_BYTES_FOR_A_CHARACTER * (len(case.text) + 100)


def how_to_get_input(session: Session, day: Day) -> str:
    path = session.workspace.input_path(day.puzzle, session.account)
    if session.workspace.bundled:
        return "For a real input, give --input FILE, or make a workspace with `aoc init`."
    if path is None:
        return f"For a real input, give --input FILE. Or: {SET_THE_YEAR}"
    fetch = "run `aoc login`, or " if day.puzzle.date else ""
    return f"For your own input, {fetch}save it as {place_to_save(session.workspace, path)}."


def parse_params(pairs: list[str]) -> dict[str, object]:
    """The values of `--param NAME=VALUE`. A value is read as TOML, and is a string if it is not
    valid TOML.
    """
    params: dict[str, object] = {}
    for pair in pairs:
        name, equals, value = (piece.strip() for piece in pair.partition("="))
        if not equals or not name.isidentifier():
            raise SetupError(f"--param {pair} is not NAME=VALUE.", "Write it like factor=10.")
        spelled = value.lower() if value in ("True", "False") else value
        try:
            params[name] = tomllib.loads(f"value = {spelled}")["value"]
        except tomllib.TOMLDecodeError:
            params[name] = value
    return params
