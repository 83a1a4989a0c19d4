"""Choosing what a day is run on."""

import os
from pathlib import Path

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.reading import STDIN, ending_of, read_input
from aoc.core.catalog import Day
from aoc.core.inputs import place_to_save
from aoc.core.job import Case, Origin
from aoc.core.known_answers import KnownAnswers
from aoc.core.session import SET_THE_YEAR, Session
from aoc.guest import stamps


def file_case(session: Session, puzzle: PuzzleId, path: Path) -> Case:
    workspace = session.workspace
    if path == STDIN:
        case = Case("stdin", read_input(path), origin=Origin.FILE)
    elif not path.is_file():  # Such as a shell's `<(...)`.
        case = Case(workspace.shown(path), read_input(path), origin=Origin.FILE)
    else:
        path, stamp = Path(os.path.normpath(path.absolute())), stamps.of_path(str(path))
        case = Case(workspace.shown(path), read_input(path), path=path, stamp=stamp)
        place, ending = workspace.place_for_input(puzzle), ending_of(path)
        is_stored = bool(place and path.parent == place.parent and path.stem.startswith(place.stem))
        is_own = path == place or path == workspace.input_path(puzzle)
        case = case._replace(
            origin=Origin.OWN_INPUT
            if is_own
            else Origin.FURTHER_INPUT
            if is_stored
            else Origin.FILE,
            # One that we may have stored says nothing of how its user's programs like it to end.
            ending=None if is_stored and len(ending) < 2 else ending,
        )
    return case._replace(expected=KnownAnswers(workspace, puzzle).for_input(case.text))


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
        from aoc.core.fetch import fetch_input

        fetch_input(session, puzzle)
    return file_case(session, puzzle, path)


def how_to_get_input(session: Session, day: Day) -> str:
    path = session.workspace.input_path(day.puzzle, session.account)
    if session.workspace.bundled:
        return "For a real input, give --input FILE, or make a workspace with `aoc init`."
    if path is None:
        return f"For a real input, give --input FILE. Or: {SET_THE_YEAR}"
    fetch = "run `aoc login`, or " if day.puzzle.date else ""
    return f"For your own input, {fetch}save it as {place_to_save(session.workspace, path)}."


def parse_params(pairs: list[str]) -> dict[str, object]:
    """Values are read as in an examples file. What is not TOML is a string."""
    import tomllib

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
