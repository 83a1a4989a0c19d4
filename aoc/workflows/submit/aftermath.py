"""What follows a verdict: after a star part 2 is brought in, and after a miss there is advice."""

from dataclasses import replace

from aoc.site.pages import cached_page
from aoc.values import calendar
from aoc.values.errors import AocError
from aoc.values.puzzle import PuzzleId
from aoc.workflows.fetch import add_examples, adopt_answers
from aoc.workflows.session import Session
from aoc.workflows.submit.sending import cause_of
from aoc.workflows.submit.verdict import NextStep, Submission, Verdict

MISSES = (Verdict.WRONG, Verdict.TOO_HIGH, Verdict.TOO_LOW)


def with_way_to_the_fault(session: Session, puzzle: PuzzleId, submission: Submission) -> Submission:
    """For a solution whose examples passed. It names no flag of this command: it may be a watch."""
    if not (submission.sent and submission.verdict in MISSES):
        return submission
    day = session.workspace.catalog.planned(puzzle)
    friend = day.shown(day.friend_path)
    advice = (
        "The examples pass, so your input has something that they lack. Save any working solution "
        f"as {friend}, and `aoc compare {puzzle} --fuzz`, in a shell, shows where yours goes wrong."
    )
    return replace(submission, hint=f"{submission.hint} {advice}".strip())


def follow_up(session: Session, submission: Submission) -> Submission:
    """The verdict stands whatever happens here, so a failure only joins what was not saved."""
    date, records = submission.date, session.client.records
    if submission.verdict is Verdict.REFUSED:
        return submission
    try:
        if submission.verdict is Verdict.RIGHT and records.stars(date) == 1:
            step = NextStep.CLAIM_LAST_STAR if calendar.is_last(date) else NextStep.READ_PART_2
            submission = replace(submission, next_step=step)
        if submission.part not in records.answers(date):
            return submission
        adopt_answers(session, date)
        if submission.part == 2 or calendar.is_last(date):
            return submission
        page = None if submission.sent else cached_page(date, records)
        if page is None or len(page.articles) < 2:
            page = session.client.page(date)
        return replace(submission, examples_added=add_examples(session, date, page))
    except (AocError, OSError) as error:
        problem = (
            f"The workspace was not updated. {cause_of(error)} `aoc fetch {date}` will catch up."
        )
        return replace(submission, unsaved=(*submission.unsaved, problem))
