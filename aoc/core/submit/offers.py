"""Where a value comes from: typed, given to the API, or computed by a run that we make.

Each offer gathers the facts about its value, and `posting.py` judges them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.core import history
from aoc.core.answer import NotAnAnswerError, answer_from
from aoc.core.check import CheckRequest, check_examples
from aoc.core.examples.store import read_examples
from aoc.core.job import Case, Job
from aoc.core.result import Basis, Fault, Result, Status
from aoc.core.run import RunRequest, jobs_for
from aoc.core.running.runner import Runner
from aoc.core.select import require_day
from aoc.core.submit.main_block import MainBlockRun, why_unconfirmed
from aoc.core.submit.posting import Candidate
from aoc.core.submit.verdict import Refusal
from aoc.guest import paths
from aoc.guest.protocol import Probes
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

    def candidate(self, part: int, own_input: Callable[[], str | None]) -> Candidate:
        return Candidate(self.value(part), Basis.TYPED)


class Checked(NamedTuple):
    """What the API's `check` showed of one part on one example."""

    example: str
    has_failed: bool


@dataclass(frozen=True)
class Returned:
    """A value that the user's own program gave to the API. It may have come from an example."""

    returned: object
    examples: Callable[[], list[Case]]
    stored_input: Case | None
    """The input that the API gives to the program, if the workspace has one."""
    checks: Callable[[int], Sequence[Checked] | None]
    """What the latest `check` of a part showed, or None if the part has not been checked."""
    doubt_from_check: Callable[[int], str | None]
    is_from_picture: bool = False

    def value(self, part: int) -> str:
        try:
            answer = answer_from(describe(self.returned))
        except NotAnAnswerError as error:
            raise Refusal(f"That is no answer: {error}") from None
        return answer.text if answer else "None"

    def is_stale(self, part: int) -> bool:
        return False

    def expire(self) -> None:
        pass

    def candidate(self, part: int, own_input: Callable[[], str | None]) -> Candidate:
        answer, examples = answer_from(describe(self.returned)), self.examples()
        assert answer, "only a value is checked"
        checks, stored = self.checks(part), self.stored_input
        failed = [f"{c.example}, in the last `check`" for c in checks or () if c.has_failed]
        why = self.doubt_from_check(part)
        doubt = why and f"The answer from the last `check` is in doubt: {why}."
        if checks is not None and not checks and any(each.covers(part) for each in examples):
            doubt = f"The page has an example for part {part} that `check` has not run yet."
        return Candidate(
            answer.text,
            Basis.HANDED_IN,
            doubt,
            is_from_picture=self.is_from_picture or bool(answer.picture),
            has_passed_an_example=bool(checks) and not failed,
            other_input=stored.label if stored and stored.text != own_input() else None,
            failed_example=next(iter(failed), None),
            example_answers=_answers_of(examples),
        )


@dataclass
class Computed:
    """A solution's answer, from a run that this command has made of the code as it is now."""

    runner: Runner
    puzzle: PuzzleId
    request: RunRequest
    show: Callable[[Result], None]
    just_run: list[Result] = field(default_factory=list)
    is_forced: bool = False
    """Whether the answer is to be sent unconfirmed, so that no main block has to be run."""
    on_new_examples: Callable[[], None] = lambda: None
    """Called when the page's examples have been added, which a watch must not take for a save."""
    runs: int = 0
    passed_examples: bool = False
    _by_itself: dict[int, Result] = field(default_factory=dict)
    """For each part, what its file gave when it was run as itself."""

    def expire(self) -> None:
        """Forget the runs so far, because anything may have changed during a wait."""
        self.just_run, self.runs = [], 0

    def value(self, part: int) -> str | None:
        """The part's answer. It is None if the code changed as it ran, so ask again then."""
        note = self.runner.session.progress.note
        if self.is_stale(part):
            if self._result(part):
                note("The code has changed since that answer, so it is run again.")
            if self.runs == MOST_RUNS:
                raise Refusal("The code keeps changing as it runs.", "Try again once it is saved.")
            self.compute(part)
        result = self._result(part)
        if result is None or self.is_stale(part):
            return None
        if result.is_example:
            raise Refusal("It ran on an example, not on your input.", "Fetch it: `aoc fetch`.")
        if result.status is Status.UNSOLVED:
            raise Refusal(f"Part {part} has no answer yet.", f"Return one from part{part}.")
        if result.answer is None:
            raise Refusal(f"Part {part} gave no answer: {result.error}")
        return result.answer

    def is_stale(self, part: int) -> bool:
        result = self._result(part)
        return result is None or bool(paths.changed(result.code))

    def candidate(self, part: int, own_input: Callable[[], str | None]) -> Candidate:
        result = self._result(part)
        assert result and result.case and result.answer, "only a value is checked"
        examples = read_examples(require_day(self.runner.session, self.puzzle))
        is_covered = any(example.covers(part) for example in examples)
        failed_example = self._first_failed_example(part) if is_covered else None
        doubt = history.in_doubt(result) if result.doubt else None
        if not (doubt or failed_example or self.request.params):
            doubt = self._doubt_from_main_block(result)
        return Candidate(
            result.answer,
            result.basis,
            doubt,
            is_from_picture=bool(result.picture),
            has_passed_an_example=self.passed_examples,
            has_read_input=result.fault is not Fault.NOT_READ,
            has_params=bool(self.request.params),
            other_input=None if result.case.text == own_input() else result.input,
            failed_example=failed_example,
            example_answers=_answers_of(examples),
        )

    def compute(self, part: int) -> None:
        """Run the part on the input. If its file has a main block, run that beside it."""
        session, runner = self.runner.session, self.runner.for_posting()
        day = require_day(session, self.puzzle)
        self.runs += 1
        self.just_run = [result for result in self.just_run if result.part != part]
        self._by_itself.pop(part, None)
        _, jobs = jobs_for(runner, day, self.request._replace(part=part))
        beside = self._main_block_beside(jobs[-1], part)
        if beside:
            runner, jobs = runner._replace(parallel=2), [*jobs, beside.job]
        is_remembered = self.request.is_on_own_puzzle and not runner.probes.profile
        past = history.DayHistory(session, day, beside_others=bool(beside))
        for result in runner.run(jobs):
            if beside and result.solution == beside.job.solution:
                self._by_itself[part] = result
                continue
            result = past.add(result) if is_remembered else result
            past.keep()
            self.just_run.append(result)
            session.progress.clear()
            self.show(result)
            if beside:
                beside.limit_by(result, session.workspace)
        session.progress.clear()

    def _main_block_beside(self, job: Job | Result, part: int) -> MainBlockRun | None:
        """The run of the job's file as itself, if the answer is likely to need it."""
        if not (isinstance(job, Job) and job.solution.as_itself and job.is_users_own):
            return None
        [case] = job.cases
        if self.is_forced or self.request.params or part in case.expected:
            return None
        return MainBlockRun(job.solution.as_itself, case, part, job.limits.memory)

    def _doubt_from_main_block(self, ours: Result) -> str | None:
        script, part = ours.solution.as_itself, ours.part
        if not (script and ours.case):
            return None
        if part not in self._by_itself:
            run = MainBlockRun(script, ours.case, part, self.runner.limits.memory)
            run.limit_by(ours, self.runner.session.workspace)
            [self._by_itself[part]] = self.runner.run([run.job])
        return why_unconfirmed(ours, self._by_itself[part])

    def _first_failed_example(self, part: int) -> str | None:
        day = require_day(self.runner.session, self.puzzle)
        checker = self.runner.with_timeout(None)._replace(probes=Probes(), is_for_posting=False)
        self.passed_examples = False
        for checked in check_examples(checker, [day], CheckRequest(part, self.request.impl)):
            if checked.status is Status.RIGHT:
                self.passed_examples = True
            elif checked.fault is not Fault.TAKES_NO_PARAMETERS:
                self.show(checked)
                return checked.input or "its examples"
        return None

    def _result(self, part: int) -> Result | None:
        return next((result for result in self.just_run if result.part == part), None)


Offer = Typed | Returned | Computed


def _answers_of(examples: list[Case]) -> dict[str, str]:
    return {answer: case.label for case in reversed(examples) for answer in case.expected.values()}
