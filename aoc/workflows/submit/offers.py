"""Where a value comes from, and the doubts that go with that. `--force` lifts these."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aoc.values.puzzle import Date, PuzzleId
from aoc.values.result import Result, Status
from aoc.worker.protocol import Instruments
from aoc.workflows.check import EXAMPLE_TIMEOUT_SECONDS, check_day
from aoc.workflows.judge import Judge
from aoc.workflows.run import DayRun, RunRequest, run_day
from aoc.workflows.select import require_day
from aoc.workflows.session import Session
from aoc.workflows.submit.verdict import Refusal
from aoc.workspace.examples import read_examples

INSIST = "If you are sure, add --force."


@dataclass(frozen=True)
class Typed:
    text: str

    def value(self, part: int) -> str:
        return self.text.strip()

    def check(self, date: Date, part: int) -> None:
        _check_one_word(self.value(part))


@dataclass
class Computed:
    """A solution's answer: from a run that has been made, or from one made when it is needed."""

    session: Session
    judge: Judge
    puzzle: PuzzleId
    request: RunRequest
    show: Callable[[Result], None]
    run: DayRun | None = None

    def value(self, part: int) -> str:
        if self.run is None:
            request = replace(self.request, part=part)
            day = require_day(self.session, self.puzzle)
            self.run = run_day(self.session, self.judge, day, request, self.show)
        if self.run.case is None:
            raise Refusal("It ran on an example, not on your input.", "Fetch it: `aoc fetch`.")
        result = next((result for result in self.run.results if result.part == part), None)
        if result is None or result.status is Status.UNSOLVED:
            raise Refusal(f"Part {part} has no answer yet.", f"Return one from part{part}.")
        if result.answer is None:
            raise Refusal(f"Part {part} gave no answer: {result.error}")
        return result.answer

    def check(self, date: Date, part: int) -> None:
        assert self.run and self.run.case, "only a value is checked"
        value, case = self.value(part), self.run.case
        _check_one_word(value)
        if self.request.params:
            raise Refusal("It was computed with --param, not with the puzzle's own values.", INSIST)
        if case.text != self.session.client.input(date):
            raise Refusal(
                f"It was computed from {case.label}, which is not this account's input.",
                f"A stored input is fetched again once you move it away. {INSIST}",
            )
        examples = read_examples(self.run.day)
        for example in examples:
            if value in example.expected.values():
                raise Refusal(f"That is the answer to {example.label}.", INSIST)
        if not any(example.covers(part) for example in examples):
            self.session.progress.note(f"Warning: part {part} has no examples, so it is untested.")
            return
        judge = replace(self.judge, timeout=EXAMPLE_TIMEOUT_SECONDS, instruments=Instruments())
        for result in check_day(judge, self.run.day, part, self.request.impl):
            if result.status is not Status.RIGHT:
                self.show(result)
                raise Refusal(f"Part {part} fails on {result.input or 'its examples'}.", INSIST)


Offer = Typed | Computed


def _check_one_word(value: str) -> None:
    if " " in value:
        raise Refusal("It has a space in it, and answers are one word.", INSIST)
