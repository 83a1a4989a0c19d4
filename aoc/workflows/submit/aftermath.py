"""What follows a star: the answer becomes known, and part 2 is brought in."""

from dataclasses import replace

from aoc.site.pages import cached_page
from aoc.values import calendar
from aoc.values.errors import AocError
from aoc.workflows.fetch import add_examples, adopt_answers
from aoc.workflows.session import Session
from aoc.workflows.submit.sending import cause_of
from aoc.workflows.submit.verdict import NextStep, Submission, Verdict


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
