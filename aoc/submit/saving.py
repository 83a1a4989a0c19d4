"""`aoc run --save`: remembering answers as right, with the care that posting them would get."""

from aoc.basics.errors import AocError, SetupError
from aoc.guest.protocol import Probes
from aoc.inputs.cases import how_to_get_input
from aoc.inputs.known_answers import SAVED, KnownAnswers
from aoc.model.job import Output
from aoc.model.result import Result, Status
from aoc.runner.runner import Runner
from aoc.solving.last_runs import in_doubt
from aoc.solving.on_examples import CheckRequest, check_examples
from aoc.solving.on_inputs import DayRun
from aoc.submit.main_block import doubt_from_main_block
from aoc.submit.posting import why_unlikely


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
                    _save(runner, run, result, force)
                except AocError as error:
                    problems.append(error)
    return problems


def _save(runner: Runner, run: DayRun, result: Result, force: bool) -> None:
    assert result.case and result.answer
    session = runner.session
    doubt = None if force or result.status is Status.RIGHT else _doubt_about(runner, run, result)
    if doubt and not session.progress.confirm(f"{doubt}\nSave it as right?"):
        raise AocError(f"Not saved: {doubt}", "If you are sure, add --force.")
    known = KnownAnswers(session.workspace, result.puzzle)
    known.remember(result.case.text, {result.part: result.answer}, SAVED)
    replaced = f", in place of {result.expected}" if result.status is Status.WRONG else ""
    session.progress.note(f"Saved {result.puzzle} part {result.part} as {result.answer}{replaced}.")


def _doubt_about(runner: Runner, run: DayRun, result: Result) -> str | None:
    assert result.answer
    if result.doubt:
        return in_doubt(result)
    checker = runner._replace(probes=Probes(), output=Output.DISCARDED)
    if doubt := doubt_from_main_block(checker, result):
        return f"{result.puzzle} part {result.part}: {doubt}"
    if not why_unlikely(result.answer, bool(result.picture)):
        return None
    checks = check_examples(checker, [run.day], CheckRequest(result.part, result.impl))
    has_passed = Status.RIGHT in {check.status for check in checks}
    reason = why_unlikely(result.answer, has_passed)
    return reason and f"{result.puzzle} part {result.part}: {reason}"
