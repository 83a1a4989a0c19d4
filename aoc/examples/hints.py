"""Hints that a failing example may itself be wrong, or may need parameters.

They are worked out from the stored page when they are needed, so the user's file holds no notes.
"""

import re
from contextlib import suppress

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.model.job import Case
from aoc.model.result import Result
from aoc.model.solution import Solution
from aoc.model.written_parts import WrittenPart, as_written
from aoc.workspace.session import Session, stored_input


def with_notes(session: Session, puzzle: PuzzleId, examples: list[Case], part: int) -> list[Case]:
    """The examples, with the other answers and the sizes that the page gives up to this part.

    No request is made. An example that the stored page lacks keeps the notes that its file has.
    """
    on_page = _guesses_by_input(session, puzzle, part) if examples else {}
    return [
        example._replace(maybe_answers=guess.maybe_answers, maybe_params=guess.maybe_params)
        if (guess := on_page.get(example.text)) and not example.optional_params
        else example
        for example in examples
    ]


def _guesses_by_input(session: Session, puzzle: PuzzleId, part: int) -> dict[str, Case]:
    from aoc.examples.from_page import guesses_on  # Reading HTML takes a heavy library.
    from aoc.site.pages import cached_page

    with suppress(AocError, OSError):  # A hint is not worth an error.
        if puzzle.date and (page := cached_page(puzzle.date, session.known_records)):
            guesses = guesses_on(page, puzzle.date, stored_input(session, puzzle), up_to_part=part)
            return {guess.text: guess for guess in guesses}
    return {}


def hints_for(session: Session, result: Result) -> list[str]:
    case, answer, puzzle = result.case, result.answer, result.puzzle
    assert case
    if case.guessed:
        [case] = with_notes(session, puzzle, [case], result.part)
    hints = []
    if case.guessed and answer is not None and answer in case.maybe_answers.get(result.part, ()):
        day = session.workspace.registry.planned(puzzle)
        hints.append(
            f"Your answer, {answer}, is another value that the page highlights. If the page gives "
            f"it for this example, correct {day.shown(day.examples_path)}."
        )
    if case.maybe_params and not case.params:
        hints.append(advice_on_sizes(case, puzzle, result.part, result.solution))
    if case.guessed and not hints:
        hints.append(
            f"This example is a guess, so it may be what is wrong: see `aoc examples {puzzle}`."
        )
    return hints


def advice_on_sizes(
    case: Case, puzzle: PuzzleId, part: int, solution: Solution | None = None
) -> str:
    """What to write when the page works an example with other sizes than the real input."""
    sizes = case.maybe_params.items()
    small = [f"{name}={size.in_example}" for name, size in sizes]
    real = ", ".join(f"{name}={size.in_real_input}" for name, size in sizes)
    fact = f"The page seems to use {', '.join(small)} for the example, and {real} for your input."
    if solution and solution.is_program:
        return f"{fact} A script takes no parameters, so choose by the size of its input."
    flags = "".join(f" --param {setting}" for setting in small)
    if number := re.fullmatch(r"example (\d+)", case.label):
        flags = f" --example {number[1]}{flags}"
    command = f"run `aoc examples {puzzle}{flags}`"
    written = (solution and as_written(solution)) or WrittenPart(f"part{part}", ["text"])
    if case.maybe_params.keys() <= set(written.arguments):
        return f"{fact} If so, {command}."
    return (
        f"{fact} If so, write `def {written.name}({written.arguments[0]}, {real})`, and {command}."
    )
