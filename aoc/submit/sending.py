"""Posting an answer and recording the reply.

Once the site has replied, no failure may hide its verdict.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aoc.basics import calendar
from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import AocError, ExpiredTokenError, LockedError, NotSentError, OutageError
from aoc.basics.text import clock
from aoc.examples.adding import add_examples
from aoc.examples.edit import set_guesses_aside
from aoc.inputs.fetching import adopt_answers
from aoc.inputs.known_answers import TYPED, KnownAnswers
from aoc.site import environment
from aoc.site.client import Client
from aoc.site.pages import cached_page
from aoc.site.records import Guess, Records, cached_input, ruled_out
from aoc.site.replies import Meaning, Reply
from aoc.submit.decision import Attempt, cooling_down
from aoc.submit.offers import Offer
from aoc.submit.verdict import NextStep, SubmitOutcome, Verdict
from aoc.workspace.session import Session

REJECTIONS = {
    Meaning.WRONG: (Verdict.WRONG, "Wrong."),
    Meaning.TOO_HIGH: (Verdict.TOO_HIGH, "Wrong: too high."),
    Meaning.TOO_LOW: (Verdict.TOO_LOW, "Wrong: too low."),
}

MISSES = (Verdict.WRONG, Verdict.TOO_HIGH, Verdict.TOO_LOW)


def send(client: Client, attempt: Attempt, lost: list[str]) -> SubmitOutcome:
    """Post the attempt's value.

    `lost` holds the earlier values that got no reply. This value is stored with them until its own
    reply comes, so that even after a kill it is not sent twice.
    """
    date, part, value, records = attempt.date, attempt.part, attempt.value, client.records
    assert value is not None
    in_flight = lost if value in lost else [*lost, value]
    try:
        reply = client.post(
            date, part, value, lambda: records.set_unconfirmed(date, part, in_flight)
        )
    except (NotSentError, ExpiredTokenError, LockedError):
        # The site certainly did not grade the value, so it may be sent again.
        with suppress(AocError):
            records.set_unconfirmed(date, part, lost)
        raise
    except OutageError as error:
        message = f"Sent, but it may or may not have been graded. {error.cause}"
        hint = "Try again: the puzzle's page will be looked at before anything is sent."
        return replace(attempt.ends(Verdict.UNKNOWN, message, hint), sent=True, reply_lost=True)
    guess = Guess(part, value, reply, environment.now())
    return replace(
        _verdict_on(attempt, reply),
        sent=True,
        site_said=" ".join(reply.message.split()),
        unsaved=_record(records, attempt, guess, lost),
    )


def _record(records: Records, attempt: Attempt, guess: Guess, lost: list[str]) -> tuple[str, ...]:
    """Save the site's reply in the records.

    Returns a sentence about each thing that could not be saved.
    """
    date, reply = attempt.date, guess.reply
    unsaved = []

    def saved(what: str, save: Callable[[], None]) -> bool:
        try:
            save()
        except (AocError, OSError) as error:
            unsaved.append(f"Not saved: {what}. {cause_of(error)}")
            return False
        return True

    # A graded value stays marked as sent unless its grade is kept, so it is never sent twice.
    is_kept, still_lost = True, lost
    if attempt.is_button and reply.meaning in (Meaning.RIGHT, Meaning.LAST_STAR):
        is_kept, still_lost = saved("the star", lambda: records.save_stars({date: 2})), []
    elif reply.accepts_answer or reply.rejects_answer:
        # Only a graded guess is saved, because aocd never sends a saved value again.
        is_kept = saved("this guess", lambda: records.save_guess(date, guess))
        still_lost = [] if reply.accepts_answer else [v for v in lost if v != guess.value]
        if reply.accepts_answer:
            saved("the answer", lambda: records.save_answer(date, guess.part, guess.value))
    if reply.wait_seconds:
        saved("the cooldown", lambda: records.start_cooldown(reply.wait_seconds))
    if is_kept:
        saved("that a reply came", lambda: records.set_unconfirmed(date, guess.part, still_lost))
    return tuple(unsaved)


def cause_of(error: AocError | OSError) -> str:
    return error.cause if isinstance(error, AocError) else f"{error}."


def _verdict_on(attempt: Attempt, reply: Reply) -> SubmitOutcome:
    look = f"Look at {attempt.date.url}."
    match reply.meaning:
        case Meaning.RIGHT:
            return attempt.ends(Verdict.RIGHT, "Right!")
        case Meaning.LAST_STAR:
            return attempt.ends(Verdict.RIGHT, "That was the last star: the year is complete!")
        case Meaning.TOO_SOON:
            return cooling_down(attempt, reply.wait_seconds)
        case Meaning.WRONG_LEVEL:
            message = f"Not graded: the site says that part {attempt.part} is not the one to solve."
            return attempt.ends(Verdict.REFUSED, message, look)
        case Meaning.UNKNOWN:
            message = "The site's reply is not one that this tool knows. Nothing was recorded."
            return attempt.ends(Verdict.UNKNOWN, message, look)
    verdict, message = REJECTIONS[reply.meaning]
    hint = f"The next guess can go in {clock(reply.wait_seconds)}."
    if reply.someone_elses:
        hint += " It is right for someone else: check the account and the input."
    return replace(attempt.ends(verdict, message, hint), wait_seconds=reply.wait_seconds)


def with_way_to_the_fault(
    puzzle: PuzzleId, submission: SubmitOutcome, how: str | None
) -> SubmitOutcome:
    """Add a pointer to `aoc why`, for a rejected answer whose examples passed.

    The watch passes its own wording as `how`.
    """
    advice = (
        "The examples pass, so your input has something that they lack. "
        f"{how or f'`aoc why {puzzle} --part {submission.part}` looks for it.'}"
    )
    return replace(submission, hint=f"{submission.hint} {advice}".strip())


def set_failed_guesses_aside(
    session: Session, submission: SubmitOutcome, offer: Offer
) -> SubmitOutcome:
    """Skip the guessed examples that an accepted answer's code fails, since they must be wrong."""
    part, day = submission.part, session.workspace.registry.find(submission.date.puzzle)
    try:
        guesses = offer.failed_guesses(part) if day else []
        if day and guesses and (sentence := set_guesses_aside(day, guesses, part)):
            session.progress.note(sentence)
    except (AocError, OSError) as error:
        problem = f"A guessed example that your code fails was not set aside. {cause_of(error)}"
        return replace(submission, unsaved=(*submission.unsaved, problem))
    return submission


def follow_up(session: Session, submission: SubmitOutcome) -> SubmitOutcome:
    """Bring the workspace up to date with the verdict: its known answers, and part 2's examples.

    A failure here does not change the verdict. It is added to the list of things that were not
    saved.
    """
    date, records = submission.date, session.client.records
    if submission.verdict is Verdict.REFUSED:
        return submission
    try:
        if submission.verdict is Verdict.RIGHT and records.stars(date) == 1:
            step = NextStep.CLAIM_LAST_STAR if calendar.is_last(date) else NextStep.READ_PART_2
            submission = replace(submission, next_step=step)
        if submission.verdict in MISSES:
            _forget_disproved_answer(session, date, submission.part)
        if submission.part not in records.answers(date):
            return submission
        adopt_answers(session, date)
        if submission.part == 2 or calendar.is_last(date):
            return submission
        page = None if submission.sent else cached_page(date, records)
        if page is None or len(page.articles) < 2:
            page = session.client.page(date)
        add_examples(session, date, page)
        return submission
    except (AocError, OSError) as error:
        problem = (
            f"The workspace was not updated. {cause_of(error)} `aoc fetch {date}` will catch up."
        )
        return replace(submission, unsaved=(*submission.unsaved, problem))


def _forget_disproved_answer(session: Session, date: Date, part: int) -> None:
    """Drop an answer from `aoc run --save` that the site has now ruled out."""
    records, known = session.client.records, KnownAnswers(session.workspace, date.puzzle)
    text = cached_input(records, date)
    if text is None or part in known.for_input(text, at_least=TYPED):
        return
    saved = known.for_input(text).get(part)
    if saved and ruled_out(saved, part, records.guesses(date)):
        known.forget(text, part)
        session.progress.note(f"{saved} is no longer saved as the answer to part {part}.")
