"""Submitting and saying what came of it: for `submit`, `run --submit` and the key in `--watch`."""

from aoc.cli import terminal
from aoc.cli.render.results import printer, result_json
from aoc.cli.render.submission import show_submission, submission_json
from aoc.values import calendar
from aoc.values.puzzle import PuzzleId
from aoc.workflows.judge import Judge
from aoc.workflows.run import DayRun, RunRequest
from aoc.workflows.session import Session
from aoc.workflows.submit.flow import SubmitOptions, follow_up, submit
from aoc.workflows.submit.offers import Computed, Offer
from aoc.workflows.submit.verdict import Verdict


def submit_and_show(
    session: Session,
    puzzle: PuzzleId,
    offer: Offer,
    options: SubmitOptions,
    *,
    as_json: bool = False,
) -> int:
    date = session.require_date(puzzle, "submit")
    submission = submit(session, date, offer, options)
    if as_json:
        results = offer.run.results if isinstance(offer, Computed) and offer.run else []
        document = submission_json(submission)
        terminal.print_json({**document, "results": [result_json(result) for result in results]})
    else:
        show_submission(submission)
    if options.dry_run or submission.verdict is Verdict.REFUSED:
        return submission.exit_status
    is_solved = submission.part in session.client.records.answers(date)
    if is_solved and (added := follow_up(session, submission)):
        terminal.hint(f"Updated {terminal.counted(added, 'example')} from the page.")
    if submission.verdict is Verdict.RIGHT and session.client.records.stars(date) == 1:
        if calendar.is_last(date):
            terminal.hint(f"With all the other stars, `aoc submit {date}` claims the last one.")
        else:
            terminal.hint(f"Next: `aoc read {date} --part 2`.")
    return submission.exit_status


def submit_solution(
    session: Session,
    judge: Judge,
    puzzle: PuzzleId,
    request: RunRequest,
    run: DayRun | None = None,
    *,
    dry_run: bool = False,
    wait: bool = False,
    force: bool = False,
    as_json: bool = False,
) -> int:
    """With no `run` to take the answer from, the part is solved first."""
    offer = Computed(session, judge, puzzle, request, printer(as_json), run)
    options = SubmitOptions(request.part, dry_run, wait, force)
    return submit_and_show(session, puzzle, offer, options, as_json=as_json)
