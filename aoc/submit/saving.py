"""`aoc run --save`: remembering answers as right, with the care that posting them would get."""

from aoc.basics.errors import AocError, SetupError
from aoc.guest.protocol import Probes
from aoc.inputs.cases import how_to_get_input
from aoc.inputs.known_answers import SAVED, TYPED, KnownAnswers
from aoc.model.job import Output
from aoc.model.result import Result, Status
from aoc.runner.runner import Runner
from aoc.solving.last_runs import in_doubt
from aoc.solving.on_inputs import DayRun, RunRequest
from aoc.submit.offers import Computed
from aoc.submit.posting import objection_to


def save_answers(runner: Runner, runs: list[DayRun], *, many: bool, force: bool) -> list[AocError]:
    """Remember answers as right, for their inputs. Returns why any were not."""
    session, problems = runner.session, list[AocError]()
    for run in runs:
        if run.case is None and not many:
            hint = how_to_get_input(session, run.day)
            problems.append(SetupError(f"Not saved: {run.day.puzzle} ran on an example.", hint))
        elif run.case:
            answered = [result for result in run.results if result.answer and not result.failure]
            if not answered:
                session.progress.note(f"Nothing to save: {run.day.puzzle} gave no answer.")
            for result in answered:
                try:
                    _save(runner, result, force)
                except AocError as error:
                    problems.append(error)
    return problems


def _save(runner: Runner, result: Result, force: bool) -> None:
    assert result.case and result.answer
    session = runner.session
    known = KnownAnswers(session.workspace, result.puzzle)
    # No question is put about a part with an accepted answer, because a yes could not replace it.
    is_accepted = result.part in known.for_input(result.case.text, at_least=TYPED)
    needs_no_check = force or is_accepted or result.status is Status.RIGHT
    doubt = None if needs_no_check else _doubt_about(runner, result)
    if doubt and not session.progress.confirm(f"{doubt}\nSave it as right?"):
        raise AocError(f"Not saved: {doubt}", "If you are sure, add --force.")
    known.remember(result.case.text, {result.part: result.answer}, SAVED)
    replaced = f", in place of {result.expected}" if result.status is Status.WRONG else ""
    session.progress.note(f"Saved {result.puzzle} part {result.part} as {result.answer}{replaced}.")


def _doubt_about(runner: Runner, result: Result) -> str | None:
    """Why the answer would not be posted unasked. Any input may be the one that it is saved for."""
    assert result.case
    opening, text = f"{result.puzzle} part {result.part}", result.case.text
    if result.ruled_out:
        return f"{opening}: The site has ruled {result.answer} out ({result.ruled_out})."
    if result.doubt:
        return in_doubt(result)
    quiet = runner._replace(probes=Probes(), output=Output.DISCARDED)
    offer = Computed(quiet, result.puzzle, RunRequest(impl=result.impl), lambda _: None, [result])
    candidate = offer.candidate(result.part, lambda: text)
    objection = objection_to(candidate, answers_on_page=(), is_for_the_site=False)
    return f"{opening}: {objection.reason}" if objection else None
