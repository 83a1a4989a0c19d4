"""Where a value comes from: typed, given to the API, or computed by a run that we make.

Each offer gathers the facts about its value, and `posting.py` judges them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from aoc.basics.calendar import Date, PuzzleId
from aoc.core import history
from aoc.core.answer import NotAnAnswerError, answer_from
from aoc.core.catalog import Day
from aoc.core.check import EXAMPLE_TIMEOUT_SECONDS, CheckRequest, check_examples
from aoc.core.examples.store import read_examples
from aoc.core.harness import Harness
from aoc.core.job import Case, Job, Output, Probes
from aoc.core.result import Basis, Fault, Result, Status
from aoc.core.run import RunRequest, run_day
from aoc.core.select import require_day
from aoc.core.submit.posting import Candidate
from aoc.core.submit.verdict import Refusal
from aoc.guest import paths
from aoc.guest.values import describe

MOST_RUNS = 3


@dataclass(frozen=True)
class Typed:
    """A value that the user has typed, or has piped in."""

    text: str

    def value(self, part: int) -> str:
        return self.text.strip()

    def is_stale(self, part: int) -> bool:
        return False

    def expire(self) -> None:
        pass

    def candidate(self, date: Date, part: int) -> Candidate:
        return Candidate(self.value(part), Basis.TYPED)


@dataclass(frozen=True)
class Returned(Typed):
    """A value from the user's own program, which may have been working on an example."""

    examples: Callable[[], list[Case]] = list
    why_not: str | None = None

    @classmethod
    def of(cls, value: object, examples: Callable[[], list[Case]]) -> Self:
        try:
            answer = answer_from(describe(value))
        except NotAnAnswerError as error:
            return cls("", examples, str(error))
        return cls(answer.text if answer else "None", examples)

    def value(self, part: int) -> str:
        if self.why_not:
            raise Refusal(f"That is no answer: {self.why_not}")
        return self.text

    def candidate(self, date: Date, part: int) -> Candidate:
        return Candidate(self.text, Basis.HANDED_IN, example_answers=_answers_of(self.examples()))


@dataclass
class Computed:
    """A solution's answer, from a run that this command has made of the code as it is now."""

    harness: Harness
    puzzle: PuzzleId
    request: RunRequest
    show: Callable[[Result], None]
    just_run: list[Result] = field(default_factory=list)
    runs: int = 0
    passed_examples: bool = False

    def expire(self) -> None:
        """Forget the runs so far, because anything may have changed during a wait."""
        self.just_run, self.runs = [], 0

    def value(self, part: int) -> str | None:
        """The part's answer. It is None if the code changed as it ran, so ask again then."""
        note = self.harness.session.progress.note
        if self.is_stale(part):
            if self._result(part):
                note("The code has changed since that answer, so it is run again.")
            if self.runs == MOST_RUNS:
                raise Refusal("The code keeps changing as it runs.", "Try again once it is saved.")
            self._compute(part)
        result = self._result(part)
        if result is None or self.is_stale(part):
            return None
        if result.is_example:
            raise Refusal("It ran on an example, not on your input.", "Fetch it: `aoc fetch`.")
        if result.status is Status.UNSOLVED:
            raise Refusal(f"Part {part} has no answer yet.", f"Return one from part{part}.")
        if result.answer is None:
            raise Refusal(f"Part {part} gave no answer: {result.error}")
        if result.line and not result.doubt:
            note(f"Part {part}'s answer, {result.answer}, was read from this line: {result.line}")
        return result.answer

    def is_stale(self, part: int) -> bool:
        result = self._result(part)
        return result is None or bool(paths.changed(result.code))

    def candidate(self, date: Date, part: int) -> Candidate:
        session, result = self.harness.session, self._result(part)
        assert result and result.case and result.answer, "only a value is checked"
        day = require_day(session, self.puzzle)
        examples = read_examples(day)
        covered = any(example.covers(part) for example in examples)
        failed_example = self._first_failed_example(day, part) if covered else None
        if not (self.passed_examples or failed_example):
            session.progress.note(f"Warning: part {part} has no examples, so it is untested.")
        if result.doubt and result.rule and not failed_example and self._is_agreed(day, result):
            result = result._replace(doubt=None, basis=Basis.CONFIRMED)
        assert result.case and result.answer
        return Candidate(
            result.answer,
            result.basis,
            history.in_doubt(result) if result.doubt else None,
            has_read_input=result.fault is not Fault.NOT_READ,
            has_params=bool(self.request.params),
            other_input=None if result.case.text == session.client.input(date) else result.input,
            failed_example=failed_example,
            example_answers=_answers_of(examples),
        )

    def _first_failed_example(self, day: Day, part: int) -> str | None:
        checker = self.harness.with_timeout(None)._replace(probes=Probes(), is_for_posting=False)
        for checked in check_examples(checker, [day], CheckRequest(part, self.request.impl)):
            if checked.status is Status.RIGHT:
                self.passed_examples = True
            elif checked.fault is not Fault.TAKES_NO_PARAMETERS:
                self.show(checked)
                return checked.input or "its examples"
        return None

    def _is_agreed(self, day: Day, result: Result) -> bool:
        """Whether another of the day's solutions gives the same answer, and leaves no doubt."""
        assert result.case
        limits = self.harness.with_timeout(EXAMPLE_TIMEOUT_SECONDS).limits
        jobs = [
            Job(solution, [result.case], result.part, limits, output=Output.DISCARDED)
            for solution in self.harness.roster(day, result.part).solutions
            if solution.name != result.impl
        ]
        for other in self.harness.run(jobs):
            if other.answer == result.answer and other.answered and not other.doubt:
                self.harness.session.progress.note(f"`{other.impl}` gives the same answer.")
                return True
        return False

    def _result(self, part: int) -> Result | None:
        return next((result for result in self.just_run if result.part == part), None)

    def _compute(self, part: int) -> None:
        session, request = self.harness.session, self.request._replace(part=part)
        day = require_day(session, self.puzzle)
        self.runs += 1
        self.just_run = [result for result in self.just_run if result.part != part]
        self.just_run += run_day(self.harness.for_posting(), day, request, self.show).results


Offer = Typed | Computed


def _answers_of(examples: list[Case]) -> dict[str, str]:
    return {answer: case.label for case in reversed(examples) for answer in case.expected.values()}
