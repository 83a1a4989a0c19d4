"""Where a value comes from, and the doubts that go with that. `--force` lifts these."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from aoc.basics.calendar import Date, PuzzleId
from aoc.core import history
from aoc.core.answer import NotAnAnswerError, answer_from
from aoc.core.check import CheckRequest, check_examples
from aoc.core.examples.store import read_examples
from aoc.core.harness import Harness
from aoc.core.job import Case, Probes
from aoc.core.result import Fault, Result, Status
from aoc.core.run import RunRequest, run_day
from aoc.core.select import require_day
from aoc.core.submit.verdict import Refusal, Remedy
from aoc.guest import paths
from aoc.guest.values import describe

MOST_RUNS = 3


@dataclass(frozen=True)
class Typed:
    text: str

    def value(self, part: int) -> str:
        return self.text.strip()

    def is_stale(self, part: int) -> bool:
        return False

    def expire(self) -> None:
        pass

    def check(self, date: Date, part: int) -> None:
        _check_one_word(self.value(part))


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

    def check(self, date: Date, part: int) -> None:
        super().check(date, part)
        _check_not_an_examples(self.text, self.examples())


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
    confirmed: str | None = None
    """The value that the user has said yes to."""

    def expire(self) -> None:
        """Time has passed, in which anything may have changed."""
        self.just_run, self.runs = [], 0

    def value(self, part: int) -> str | None:
        """None if the code changed as it ran, so that it has to be asked for again."""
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

    def check(self, date: Date, part: int) -> None:
        session, result = self.harness.session, self._result(part)
        assert result and result.case and result.answer, "only a value is checked"
        _check_one_word(result.answer)
        if result.fault is Fault.NOT_READ:
            raise _doubt("It never read the input that it was offered.")
        if self.request.params:
            raise _doubt("It was computed with --param, not with the puzzle's own values.")
        if result.case.text != session.client.input(date):
            raise _doubt(
                f"It was computed from {result.input}, which is not this account's input.",
                f"`aoc fetch {date} --refresh` fetches that again.",
            )
        day = require_day(session, self.puzzle)
        examples = read_examples(day)
        _check_not_an_examples(result.answer, examples)
        checker = self.harness.with_timeout(None)._replace(probes=Probes(), is_for_posting=False)
        covered = any(example.covers(part) for example in examples)
        for checked in (
            check_examples(checker, [day], CheckRequest(part, self.request.impl)) if covered else ()
        ):
            if checked.status is Status.RIGHT:
                self.passed_examples = True
            elif checked.fault is not Fault.TAKES_NO_PARAMETERS:
                self.show(checked)
                raise _doubt(f"Part {part} fails on {checked.input or 'its examples'}.")
        if not self.passed_examples:
            session.progress.note(f"Warning: part {part} has no examples, so it is untested.")
        if result.doubt and result.answer != self.confirmed:
            raise Refusal(history.in_doubt(result), remedy=Remedy.FORCE, is_question=True)

    def ask(self, part: int) -> bool:
        result = self._result(part)
        assert result
        if is_yes := history.is_confirmed(self.harness.session, result, "Send it?"):
            self.confirmed = result.answer
        return is_yes

    def _result(self, part: int) -> Result | None:
        return next((result for result in self.just_run if result.part == part), None)

    def _compute(self, part: int) -> None:
        session, request = self.harness.session, self.request._replace(part=part)
        day = require_day(session, self.puzzle)
        self.runs += 1
        self.just_run = [result for result in self.just_run if result.part != part]
        self.just_run += run_day(self.harness.for_posting(), day, request, self.show).results


Offer = Typed | Computed


def _doubt(reason: str, hint: str = "") -> Refusal:
    return Refusal(reason, hint, Remedy.FORCE)


def _check_not_an_examples(value: str, examples: list[Case]) -> None:
    for example in examples:
        if value in example.expected.values():
            raise _doubt(f"That is the answer to {example.label}.")


def _check_one_word(value: str) -> None:
    if " " in value:
        raise _doubt("It has a space in it, and answers are one word.")
