"""Submitting and saying what came of it: for `submit`, `run --submit` and the key in `--watch`."""

from aoc.cli import terminal
from aoc.cli.render.results import printer, result_json
from aoc.cli.render.submission import (
    show_aftermath,
    show_submission,
    show_verdict_on_stderr,
    submission_json,
)
from aoc.values.puzzle import PuzzleId
from aoc.workflows.judge import Judge
from aoc.workflows.run import DayRun, RunRequest
from aoc.workflows.session import Session
from aoc.workflows.submit.flow import SubmitOptions, submit
from aoc.workflows.submit.offers import Computed, Offer
from aoc.workflows.submit.verdict import Submission


def submit_and_show(
    session: Session,
    puzzle: PuzzleId,
    offer: Offer,
    options: SubmitOptions,
    *,
    as_json: bool = False,
) -> int:
    latest: Submission | None = None
    is_shown = False

    def on_verdict(submission: Submission) -> None:
        nonlocal latest, is_shown
        latest = submission
        if not as_json:
            show_submission(submission)
            is_shown = True

    try:
        latest = submit(session, puzzle, offer, options, on_verdict)
        if as_json:
            results = offer.run.results if isinstance(offer, Computed) and offer.run else []
            terminal.print_json(
                {**submission_json(latest), "results": list(map(result_json, results))}
            )
            is_shown = True
    finally:
        # Neither Ctrl-C nor a stdout that takes no more may hide what the site said.
        if latest and not is_shown:
            show_verdict_on_stderr(latest)
        if latest:
            show_aftermath(latest)
    return latest.exit_status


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
