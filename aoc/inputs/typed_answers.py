"""`aoc answer`: recording accepted answers by hand, as for a friend's input."""

from collections.abc import Sequence
from pathlib import Path

from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.errors import SetupError
from aoc.inputs.cases import file_case, how_to_get_input, stored_cases
from aoc.inputs.known_answers import TYPED, KnownAnswers
from aoc.model.answer import NotAnAnswerError, to_answer
from aoc.model.job import Case
from aoc.workspace.session import Session


def inputs_of(session: Session, puzzle: PuzzleId, path: Path | None) -> list[Case]:
    cases = [file_case(session, puzzle, path)] if path else stored_cases(session, puzzle)
    if not cases:
        hint = how_to_get_input(session, session.workspace.registry.planned(puzzle))
        raise SetupError(f"{puzzle} has no stored input.", hint)
    return cases


def record(
    session: Session, puzzle: PuzzleId, path: Path | None, part: int | None, typed: Sequence[str]
) -> Case:
    """Store the typed answers. Returns the input's case, with all of its known answers."""
    session.workspace.require_writable("record an answer")
    parts = (part,) if part else PARTS
    if len(typed) > len(parts):
        raise SetupError(
            "There are more answers than parts.", "Put quotes around an answer that has a space."
        )
    case, *others = inputs_of(session, puzzle, path)
    if others or not (path or case.path == session.workspace.input_path(puzzle)):
        labels = ", ".join(one.label for one in (case, *others))
        raise SetupError(
            "It is not clear which input this answer is for.",
            f"Give --input, with one of: {labels}.",
        )
    answers = dict(zip(parts, map(_as_answer, typed), strict=False))
    KnownAnswers(session.workspace, puzzle).remember(case.text, answers, TYPED)
    return case._replace(expected={**case.expected, **answers})


def _as_answer(typed: str) -> str:
    try:
        answer = to_answer(typed)
    except NotAnAnswerError:
        answer = None
    if answer is None:
        raise SetupError(f"`{typed}` cannot be an answer.", "Give it as the site accepted it.")
    return answer.text
