"""`aoc input`: a day's input or an example, as text or as a file."""

from pathlib import Path

from aoc.basics import writing
from aoc.basics.calendar import PuzzleId
from aoc.examples.store import chosen_example, read_examples
from aoc.inputs.cache import CACHE, prepare_folder
from aoc.model.job import Case
from aoc.solving.lookup import input_case
from aoc.workspace.session import Session


def input_text(session: Session, puzzle: PuzzleId, example: str | None) -> str:
    return _case(session, puzzle, example)[0].text


def input_file(session: Session, puzzle: PuzzleId, example: str | None) -> Path:
    """The path of the input or of an example.

    An example is first written to a file in the cache.
    """
    case, number = _case(session, puzzle, example)
    workspace = session.workspace
    if number is None:
        return workspace.root / case.label
    workspace.require_writable("write an example's file")
    prepare_folder(workspace)
    path = workspace.inputs / CACHE / f"{puzzle}.example{number}.txt"
    writing.replace(path, case.text + "\n", durable=False)
    return path


def _case(session: Session, puzzle: PuzzleId, example: str | None) -> tuple[Case, int | None]:
    if example is None:
        return input_case(session, puzzle), None
    day = session.workspace.registry.planned(puzzle)
    examples = read_examples(day)
    chosen = chosen_example(day, examples, example)
    return chosen, examples.index(chosen) + 1
