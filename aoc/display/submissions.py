"""Submitting an answer and showing the verdict, for `submit`, `run --submit` and `--watch`."""

from datetime import datetime

from aoc.basics.calendar import PuzzleId
from aoc.display import terminal
from aoc.display.results import abridged, result_json
from aoc.display.terminal import hint, indented, say
from aoc.site.records import Guess
from aoc.submit.flow import SubmitOptions, submit
from aoc.submit.offers import Computed, Offer
from aoc.submit.verdict import NextStep, SubmitOutcome, Verdict
from aoc.workspace.session import Session

STYLE_OF = {
    Verdict.RIGHT: "green",
    Verdict.DRY_RUN: "cyan",
    Verdict.WAIT: "yellow",
    Verdict.UNKNOWN: "yellow",
}
NEXT_STEPS = {
    NextStep.READ_PART_2: "Next: `aoc read {} --part 2`.",
    NextStep.CLAIM_LAST_STAR: "With all the other stars, `aoc submit {}` claims the last one.",
}


def submit_and_show(
    session: Session,
    puzzle: PuzzleId,
    offer: Offer,
    options: SubmitOptions,
    *,
    as_json: bool = False,
    shows_part_2: bool = False,
) -> SubmitOutcome:
    """`shows_part_2` says that the caller shows part 2's text itself, so that no hint is needed."""
    latest: SubmitOutcome | None = None
    is_shown = False

    def on_verdict(submission: SubmitOutcome) -> None:
        nonlocal latest, is_shown
        latest = submission
        if not as_json:
            show_submission(submission)
            is_shown = True

    try:
        latest = submit(session, puzzle, offer, options, on_verdict)
        if as_json:
            results = offer.just_run if isinstance(offer, Computed) else []
            terminal.print_json(
                {**submission_json(latest), "results": list(map(result_json, results))}
            )
            is_shown = True
    finally:
        # The site's verdict must be shown even after Ctrl-C, or if stdout can no longer be written.
        if latest and not is_shown:
            show_verdict_on_stderr(latest)
        if latest:
            show_follow_up(latest, shows_part_2=shows_part_2)
    return latest


def show_submission(submission: SubmitOutcome) -> None:
    answer = submission.answer or ""
    shown = f"{abridged(answer)}  " if answer and "\n" not in answer else ""
    say(
        f"{submission.date} part {submission.part}  ",
        (shown, "bold"),
        (submission.message, STYLE_OF.get(submission.verdict, "red")),
    )
    if submission.verdict is Verdict.UNKNOWN and submission.site_said:
        say(indented(f"The site said: {abridged(submission.site_said)}", 2))
    has_other_guesses = any(guess.value != answer for guess in submission.guesses)
    if has_other_guesses and submission.verdict not in (Verdict.RIGHT, Verdict.WAIT):
        say("  Guesses so far:")
        for guess in submission.guesses:
            when = f"{datetime.fromtimestamp(guess.when):%Y-%m-%d %H:%M}"
            say(f"    {when}  {guess.value}  {_verdict(guess).replace('_', ' ')}")
    if submission.hint:
        hint(submission.hint)


def show_follow_up(submission: SubmitOutcome, *, shows_part_2: bool) -> None:
    for problem in submission.unsaved:
        hint(problem)
    is_on_its_way = shows_part_2 and submission.next_step is NextStep.READ_PART_2
    if submission.next_step and not is_on_its_way:
        hint(NEXT_STEPS[submission.next_step].format(submission.date))


def show_verdict_on_stderr(submission: SubmitOutcome) -> None:
    hint(f"{submission.date} part {submission.part}  {submission.message}")


def submission_json(submission: SubmitOutcome) -> dict[str, object]:
    return {
        "verdict": submission.verdict,
        "part": submission.part,
        "answer": submission.answer,
        "puzzle": str(submission.date),
        "sent": submission.sent,
        "message": submission.message,
        "hint": submission.hint or None,
        "site_said": submission.site_said,
        "wait_seconds": round(submission.wait_seconds, 1),
        "guesses": [{"answer": g.value, "verdict": _verdict(g)} for g in submission.guesses],
        "unsaved": list(submission.unsaved),
    }


def _verdict(guess: Guess) -> str:
    return guess.reply.meaning.name.lower()
