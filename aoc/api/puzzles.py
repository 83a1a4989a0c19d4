"""`aoc.puzzle`: one day, through the same workflows as the commands."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc.api.types import PLAIN, Example, Results, Submission
from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError, SetupError
from aoc.basics.text import any_number_of_digits, inert, without_tokens
from aoc.display.progress import TerminalProgress
from aoc.display.public_result import Result, public_fields
from aoc.inputs.cases import stored_case
from aoc.programs import DISCOVERY
from aoc.solving import lookup
from aoc.workspace.session import Session

if TYPE_CHECKING:
    from aoc.model import result as model

Function = Callable[..., Any]

_last_checks: "dict[tuple[Path, PuzzleId, int], list[model.Result]]" = {}
"""For each workspace, puzzle and part, the results of the latest `check`. They are kept here
because a notebook may call `aoc.puzzle` again between `check` and `submit`."""


class Puzzle:
    """One day's input, examples and submissions. Call `aoc.puzzle` to get one."""

    def __init__(self, session: Session, puzzle: PuzzleId) -> None:
        self._workspace, self._account, self._puzzle = session.workspace, session.account, puzzle

    @property
    def input(self) -> str:
        """The text, as a day receives it. It is fetched once."""
        with self._session() as session:
            return lookup.input_case(session, self._puzzle).text

    @property
    def examples(self) -> list[Example]:
        """The examples in the workspace, or else the examples on the puzzle's page."""
        with self._session() as session:
            cases = lookup.examples_of(session, self._puzzle)
        return [
            Example(
                case.text,
                case.expected.get(1),
                case.expected.get(2),
                case.all_params,
            )
            for case in cases
        ]

    def check(
        self,
        part1: Function | None = None,
        part2: Function | None = None,
        *,
        parse: Function | None = None,
    ) -> list[Result]:
        """Run the parts on the examples, and then on the input if none but guesses fail.

        They run in this process. A function that is named for part 2 is run as part 2, so
        `check(part2)` works.
        """
        from aoc.solving.in_a_notebook import check_functions

        if _is_named_for_part_2(part1) and not _is_named_for_part_2(part2):
            part1, part2 = part2, part1
        functions = {"part1": part1, "part2": part2, "parse": parse}
        results, shown = Results(), set[str]()
        by_part: dict[int, list[model.Result]] = {}
        with self._session() as session:
            for result in check_functions(session, self._puzzle, functions):
                by_part.setdefault(result.part, []).append(result)
                results.append(Result(**_safe_fields(public_fields(result))))
                if (
                    result.traceback
                    and (text := f"{result.traceback}\n{result.error}") not in shown
                ):
                    shown.add(text)
                    print(inert(f"Part {result.part}, on {result.input}:\n{text}"), file=sys.stderr)
        for part, checked in by_part.items():
            _last_checks[self._workspace.root, self._puzzle, part] = checked
        return results

    def submit(
        self,
        answer: object,
        part: int | None = None,
        *,
        wait: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> Submission:
        """Submit an answer, or a `Result` of `check`, with every guard.

        A `Result` knows its part. Any other answer is for `part`, or for the first unsolved part.
        """
        from aoc.display.submissions import submission_json
        from aoc.submit.flow import SubmitOptions, submit
        from aoc.submit.offers import Returned
        from aoc.submit.verdict import Remedy

        if part not in (None, 1, 2):
            raise SetupError(f"There is no part {part!r}.", "Give part=1 or part=2.")
        remedies = {
            Remedy.FORCE: "If you are sure, pass force=True.",
            Remedy.WAIT: "Pass wait=True to have it sent then.",
            Remedy.PART_1: "Submit that first, with part=1.",
        }
        with self._session() as session:
            stored, is_from_picture = stored_case(session, self._puzzle), False
            if isinstance(answer, Result):
                self._require_own(answer, part, lookup.input_case(session, self._puzzle).label)
                part, is_from_picture = answer.part, bool(answer.picture)
                answer = answer.answer
            offer = Returned(
                answer,
                lambda: lookup.examples_of(session, self._puzzle),
                stored,
                lambda part: _last_checks.get((self._workspace.root, self._puzzle, part)),
                is_from_picture,
            )
            options = SubmitOptions(part, dry_run, wait, force, remedies)
            submission = submit(session, self._puzzle, offer, options)
        return Submission(**_safe_fields(submission_json(submission)))

    def _require_own(self, result: Result, part: int | None, own_input: str) -> None:
        """Refuse a result that is not an answer to this part of this puzzle, on the input."""
        pick = "Submit the result that `check` gave for your input."
        if result.puzzle != str(self._puzzle) or part not in (None, result.part):
            raise SetupError(f"That result is for {result.puzzle} part {result.part}.", pick)
        if result.example or result.input != own_input:
            raise SetupError(f"That result is for {result.input}.", pick)
        if result.answer is None:
            raise SetupError(f"Part {result.part} has no answer to submit.", result.error or "")

    def __repr__(self) -> str:
        return f"aoc.puzzle({str(self._puzzle)!r})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """In a notebook or IPython, the puzzle's text. `repr` itself never makes a request."""
        from aoc.inputs.puzzle_text import read_puzzle
        from aoc.site.prose import html_of, markdown_of

        try:
            with self._session() as session:
                articles = read_puzzle(session, self._puzzle, None)
        except AocError as error:
            return {"text/plain": inert(f"{self!r}: {error}")}
        text = inert("\n\n".join(map(markdown_of, articles)))
        return {"text/plain": text, "text/html": f"<div {PLAIN}>{html_of(articles)}</div>"}

    @contextmanager
    def _session(self) -> Iterator[Session]:
        """A new session for each call, because a notebook outlives a login or an outage."""
        with _as_aoc_errors(), any_number_of_digits():
            yield Session(self._workspace, TerminalProgress(), account=self._account)


def puzzle(
    name: str | int | os.PathLike[str], *, year: int | None = None, account: str | None = None
) -> Puzzle:
    """The puzzle that the command line calls this, or that a file such as `__file__` solves."""
    with _as_aoc_errors():
        text = os.fspath(name) if isinstance(name, os.PathLike) else str(name)
        return Puzzle(*lookup.locate(text, DISCOVERY, TerminalProgress(), year, account))


def _is_named_for_part_2(function: Function | None) -> bool:
    from aoc.programs.part_names import part_named

    name = getattr(function, "__name__", "")
    return part_named(name) == 2 or name.startswith("part2_")


def _safe_fields(fields: dict[str, object]) -> dict[str, Any]:
    """The fields of a JSON result, with each enum as a plain string and each token hidden."""
    return {
        name: without_tokens(str(value)) if isinstance(value, str) else value
        for name, value in fields.items()
    }


@contextmanager
def _as_aoc_errors() -> Iterator[None]:
    try:
        yield
    except AocError as error:
        error.cause, error.hint = without_tokens(error.cause), without_tokens(error.hint)
        error.args = (without_tokens(str(error)),)
        raise
    except OSError as cause:
        raise SetupError(f"{cause}.", "Check the path and its permissions.") from cause
