"""Where a value comes from: typed, given to the API, or computed by a run that we make.

Each offer gathers the facts about its value, and `posting.py` judges them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aoc.basics.calendar import DEFAULT_IMPL, PARTS, PuzzleId
from aoc.examples.failing import is_on_a_guess
from aoc.examples.store import read_examples
from aoc.guest import paths
from aoc.guest.protocol import Probes
from aoc.guest.values import describe
from aoc.model.answer import UNSOLVED, NotAnAnswerError, answer_from
from aoc.model.job import Case, Job, Output
from aoc.model.result import Basis, Fault, Result, Status
from aoc.runner.runner import Runner
from aoc.solving import last_runs
from aoc.solving.on_examples import CheckRequest, check_examples
from aoc.solving.on_inputs import RunRequest, jobs_for
from aoc.submit.main_block import MainBlockRun, doubt_from_main_block
from aoc.submit.posting import Candidate
from aoc.submit.verdict import Refusal
from aoc.workspace.selecting import require_day

MOST_RUNS = 3


class Checks(NamedTuple):
    """One part's results on its examples."""

    results: list[Result]

    @property
    def failures(self) -> list[Result]:
        """The results that speak against the code.

        An example is excused if it has parameters that a script cannot take, or if it was not run
        because an earlier one had timed out.
        """
        excuses = (Fault.TAKES_NO_PARAMETERS, Fault.NOT_RUN)
        return [r for r in self.results if r.status is not Status.RIGHT and r.fault not in excuses]

    @property
    def failed_example(self) -> str | None:
        """The label of the first failed example that is not a guess."""
        labels = (r.input or "its examples" for r in self.failures if not is_on_a_guess(r))
        return next(labels, None)

    @property
    def failed_guesses(self) -> list[Case]:
        return [r.case for r in self.failures if r.case and is_on_a_guess(r)]

    @property
    def has_passed_one(self) -> bool:
        return any(result.status is Status.RIGHT for result in self.results)


@dataclass(frozen=True)
class Typed:
    """A value that the user has typed, or has piped in."""

    text: str
    source: "Computed | None" = None
    """The run that gave this value, if the user is now insisting on it."""

    def value(self, part: int) -> str:
        return self.text.strip()

    def is_stale(self, part: int) -> bool:
        return False

    def expire(self) -> None:
        pass

    def candidate(self, part: int, own_input: Callable[[], str | None]) -> Candidate:
        return Candidate(self.value(part), Basis.TYPED)

    def failed_guesses(self, part: int) -> list[Case]:
        return self.source.failed_guesses(part) if self.source else []


@dataclass(frozen=True)
class Returned:
    """A value that the user's own program gave to the API. It may have come from an example."""

    returned: object
    examples: Callable[[], list[Case]]
    stored_input: Case | None
    """The input that the API gives to the program, if the workspace has one."""
    last_check: Callable[[int], Sequence[Result] | None]
    """The results of a part's latest `check`, or None if the part has not been checked."""
    is_from_picture: bool = False

    def value(self, part: int) -> str:
        try:
            answer = answer_from(describe(self.returned))
        except NotAnAnswerError as error:
            raise Refusal(f"That is no answer: {error}") from None
        return answer.text if answer else UNSOLVED

    def is_stale(self, part: int) -> bool:
        return False

    def expire(self) -> None:
        pass

    def candidate(self, part: int, own_input: Callable[[], str | None]) -> Candidate:
        answer, examples = answer_from(describe(self.returned)), self.examples()
        assert answer, "only a value is checked"
        results, stored = self.last_check(part), self.stored_input
        checks = Checks([result for result in results or () if result.is_example])
        failed = checks.failed_example
        return Candidate(
            answer.text,
            Basis.HANDED_IN,
            self._doubt_from_checks(part, examples),
            is_from_picture=self.is_from_picture or bool(answer.picture),
            has_passed_an_example=checks.has_passed_one,
            other_input=stored.label if stored and stored.text != own_input() else None,
            failed_example=failed and f"{failed}, in the last `check`",
            failed_guesses=[guess.label for guess in checks.failed_guesses],
            example_answers=_answers_of(examples, guessed=False),
            guessed_answers=_answers_of(examples, guessed=True),
        )

    def _doubt_from_checks(self, part: int, examples: list[Case]) -> str | None:
        """Once `check` has been used on a day, it has to agree with the value that is submitted.

        A plain value may have come from the other part's function, or from a second call of a
        function that keeps its totals in a global.
        """
        if all(self.last_check(either) is None for either in PARTS):
            return None
        results = self.last_check(part) or ()
        is_covered = any(example.is_for(DEFAULT_IMPL, part) for example in examples)
        if is_covered and not any(result.is_example for result in results):
            return f"The page has an example for part {part} that `check` has not run yet."
        on_input = next((result for result in results if not result.is_example), None)
        if on_input and on_input.answer not in (None, self.value(part)):
            return f"The last `check` gave {on_input.answer} for part {part}."
        if on_input and on_input.doubt:
            return f"The answer from the last `check` is in doubt: {on_input.doubt}."
        return None

    def failed_guesses(self, part: int) -> list[Case]:
        """The guesses that the last `check` failed, if its code is what gave this value."""
        results = self.last_check(part) or ()
        if not any(not r.is_example and r.answer == self.value(part) for r in results):
            return []
        return Checks([result for result in results if result.is_example]).failed_guesses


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
    is_shown: bool = True
    """Whether `show` puts a result, and so its doubt, on the screen."""
    failures_on_screen: Sequence[Result] = ()
    """The failed examples that a watch has shown since the last save."""
    runs: int = 0
    _checks: dict[int, Checks] = field(default_factory=dict)
    """For each part, how the code of its latest run did on the examples."""
    _by_itself: dict[int, MainBlockRun] = field(default_factory=dict)
    """For each part, the finished run of its file as itself."""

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
        if result.status is Status.BY_HAND:
            typed = f"aoc submit {self.puzzle} ANSWER --part {part}"
            raise Refusal(f"Part {part} is solved by hand.", f"Give its answer: `{typed}`.")
        if result.status is Status.UNSOLVED:
            raise Refusal(f"Part {part} has no answer yet.")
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
        checks = self._checks[part] = self._check(part, examples)
        self._show_failure(checks, examples, result.doubt)
        failed_example = checks.failed_example
        doubt = last_runs.in_doubt(result) if result.doubt else None
        if not (doubt or failed_example or self.request.params):
            doubt = doubt_from_main_block(self.runner, result, self._by_itself.get(part))
        return Candidate(
            result.answer,
            result.basis,
            doubt,
            is_doubt_shown=self.is_shown and bool(result.doubt),
            is_from_picture=bool(result.picture),
            has_passed_an_example=checks.has_passed_one,
            has_read_input=result.fault is not Fault.NOT_READ,
            has_params=bool(self.request.params),
            other_input=None if result.case.text == own_input() else result.input,
            failed_example=failed_example,
            failed_guesses=[guess.label for guess in checks.failed_guesses],
            example_answers=_answers_of(examples, guessed=False),
            guessed_answers=_answers_of(examples, guessed=True),
        )

    def passes_its_examples(self, part: int) -> bool:
        checks = self._checks.get(part)
        return bool(checks and checks.has_passed_one and not checks.failures)

    def failed_guesses(self, part: int) -> list[Case]:
        """The guesses that the code which gave the answer fails.

        With `--force`, the examples have not been run yet, and so they are run now.
        """
        if part in self._checks:
            return self._checks[part].failed_guesses
        examples = read_examples(require_day(self.runner.session, self.puzzle))
        if self.is_stale(part) or not any(example.guessed for example in examples):
            return []
        checks = self._check(part, examples)
        return [] if self.is_stale(part) else checks.failed_guesses

    def compute(self, part: int) -> None:
        """Run the part on the input. If its file has a main block, run that beside it."""
        session, runner = self.runner.session, self.runner.for_posting()
        day = require_day(session, self.puzzle)
        self.runs += 1
        self.just_run = [result for result in self.just_run if result.part != part]
        self._by_itself.pop(part, None)
        self._checks.pop(part, None)
        _, jobs = jobs_for(runner, day, self.request._replace(part=part))
        beside = self._main_block_beside(jobs[-1], part)
        if beside:
            runner, jobs = runner._replace(parallel=2), [*jobs, beside.job]
        is_remembered = self.request.is_on_own_puzzle and not runner.probes.profile
        past = last_runs.DayHistory(session, day, beside_others=bool(beside))
        for result in runner.run(jobs):
            if beside and result.solution == beside.job.solution:
                beside.result, self._by_itself[part] = result, beside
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

    def _check(self, part: int, examples: list[Case]) -> Checks:
        """Run the examples until one fails that is not a guess. Their prints are discarded."""
        results = []
        if any(example.covers(part) for example in examples):
            for result in self._run_examples(part, Output.DISCARDED):
                results.append(result)
                if Checks([result]).failed_example:
                    break
        return Checks(results)

    def _show_failure(self, checks: Checks, examples: list[Case], said: str | None) -> None:
        """Show the failure that matters most, below what the solution prints on that example.

        `said` is the doubt that stands beside the answer already.
        """
        failure = min(checks.failures, key=is_on_a_guess, default=None)
        if failure is None or _outcome(failure) in map(_outcome, self.failures_on_screen):
            return
        labels = [example.label for example in examples]
        is_heard = self.runner.output is not Output.DISCARDED
        if is_heard and failure.input in labels and failure.fault is not Fault.TIMEOUT:
            number = labels.index(failure.input) + 1
            list(self._run_examples(failure.part, Output.RELAYED, str(number)))
        self.show(failure._replace(doubt=None) if failure.doubt == said else failure)

    def _run_examples(
        self, part: int, output: Output, example: str | None = None
    ) -> Iterator[Result]:
        day = require_day(self.runner.session, self.puzzle)
        checker = self.runner._replace(probes=Probes(), is_for_posting=False, output=output)
        request = CheckRequest(part, self.request.impl, example)
        return check_examples(checker.with_timeout(None), [day], request)

    def _result(self, part: int) -> Result | None:
        return next((result for result in self.just_run if result.part == part), None)


Offer = Typed | Returned | Computed


def _answers_of(examples: list[Case], *, guessed: bool) -> dict[str, str]:
    chosen = (case for case in reversed(examples) if case.guessed == guessed)
    return {answer: case.label for case in chosen for answer in case.expected.values()}


def _outcome(result: Result) -> tuple[object, ...]:
    return result.part, result.impl, result.input, result.answer, result.expected, result.error
