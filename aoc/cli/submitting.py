"""Submitting and saying what came of it: for `submit`, `run --submit` and the key in `--watch`."""

from aoc.cli import terminal
from aoc.cli.render.results import result_json
from aoc.cli.render.submission import (
    show_aftermath,
    show_submission,
    show_verdict_on_stderr,
    submission_json,
)
from aoc.values.puzzle import PuzzleId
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
    part_2_hint: str | None = None,
) -> Submission:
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
            results = offer.results if isinstance(offer, Computed) else []
            terminal.print_json(
                {**submission_json(latest), "results": list(map(result_json, results))}
            )
            is_shown = True
    finally:
        # Neither Ctrl-C nor a stdout that takes no more may hide what the site said.
        if latest and not is_shown:
            show_verdict_on_stderr(latest)
        if latest:
            show_aftermath(latest, part_2_hint)
    return latest
