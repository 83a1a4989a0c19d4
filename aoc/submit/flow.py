"""Submitting an answer, from getting the value to the verdict. At most one guess is graded."""

import math
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from aoc.basics import calendar
from aoc.basics.calendar import Date, PuzzleId
from aoc.basics.errors import AocError
from aoc.basics.writing import locked
from aoc.examples.adding import add_examples
from aoc.examples.from_page import example_answers_on
from aoc.inputs.cases import own_case
from aoc.inputs.fetching import adopt_answers
from aoc.model.job import Progress
from aoc.model.result import Basis
from aoc.site import environment
from aoc.site.client import Client, require_unlocked
from aoc.site.pages import Page, cached_page
from aoc.solving.input_copies import hide_copies
from aoc.submit import decision
from aoc.submit.decision import Attempt, Known, PageSeen, Step
from aoc.submit.offers import Computed, Offer, Typed
from aoc.submit.sending import (
    MISSES,
    follow_up,
    send,
    set_failed_guesses_aside,
    with_way_to_the_fault,
)
from aoc.submit.verdict import Refusal, Remedy, SubmitOutcome, Verdict
from aoc.workspace.session import Session, count_down

PAGE_FRESH_SECONDS = 30
LAST_STAR_VALUE = "0"
FLAG_REMEDIES = {
    Remedy.FORCE: "If you are sure, add --force.",
    Remedy.WAIT: "Add --wait to have it sent then.",
    Remedy.PART_1: "Submit that first, with --part 1.",
}


@dataclass(frozen=True)
class SubmitOptions:
    part: int | None = None
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    remedies: Mapping[Remedy, str] = field(default_factory=lambda: FLAG_REMEDIES)
    """How to word each remedy in a hint.

    The command names a flag, and the API names an argument.
    """

    @property
    def may_wait(self) -> bool:
        return self.wait and not self.dry_run


@dataclass
class _Observer:
    """Gathers what is known of one day, from the records and from the site."""

    client: Client
    date: Date
    held: ExitStack
    locked_at: float = math.inf
    page_seen_at: float = -math.inf
    other_stars_missing: int | None = None
    page: Page | None = None

    def known(self, part: int) -> Known:
        records, date = self.client.records, self.date
        is_fresh = time.monotonic() - self.page_seen_at <= PAGE_FRESH_SECONDS
        seen = PageSeen.LATELY if is_fresh else PageSeen.NOT_LATELY
        return Known(
            stars=records.stars(date),
            answers=records.answers(date),
            guesses=records.guesses(date),
            lost=records.unconfirmed(date, part),
            cooldown=records.cooldown_left(date),
            page_seen=PageSeen.UNDER_THIS_LOCK if self.page_seen_at >= self.locked_at else seen,
            other_stars_missing=self.other_stars_missing,
            needs_lock=self.locked_at == math.inf,
        )

    def with_answers_on_page(self, known: Known, attempt: Attempt) -> Known:
        """Add the page's example answers, if a computed value has to be compared with them."""
        if not (self.page and attempt.candidate and attempt.candidate.basis is not Basis.TYPED):
            return known
        return replace(known, answers_on_page=example_answers_on(self.page, self.date))

    def lock(self, progress: Progress) -> None:
        """Keep other processes from submitting for this account until `unlock` is called."""
        path, awaited = (
            self.client.records.own_folder / "submit.lock",
            "another submission to finish",
        )
        patience = environment.request_patience()
        self.held.enter_context(locked(path, awaited, patience=patience, say=progress.note))
        self.locked_at = time.monotonic()

    def unlock(self) -> None:
        self.held.close()
        self.locked_at = math.inf

    def look_at_page(self) -> None:
        self.page = self.client.page(self.date)
        self.page_seen_at = time.monotonic()

    def page_with(self, part: int) -> Page:
        """A page that shows this part. The site is asked only if no stored page does."""
        page = self.page or cached_page(self.date, self.client.records)
        if page is None or len(page.articles) < part:
            self.look_at_page()
        page = self.page or page
        assert page
        return page

    def look_at_calendar(self) -> None:
        stars = self.client.calendar(self.date.year)
        others = calendar.dates_in(self.date.year)[:-1]
        self.other_stars_missing = sum(2 - stars.get(date, 0) for date in others)


def submit(
    session: Session,
    puzzle: PuzzleId,
    offer: Offer,
    options: SubmitOptions,
    on_verdict: Callable[[SubmitOutcome], None] = lambda _: None,
) -> SubmitOutcome:
    """Submit an answer, and update the workspace after a star.

    `on_verdict` is called before the update, so that the user does not wait for the update's
    requests.
    """
    date = session.require_date(puzzle, "submit")
    require_unlocked(date)
    with ExitStack() as held:
        submission = _reach_verdict(session, _Observer(session.client, date, held), offer, options)
    if submission.remedy and (remedy := options.remedies.get(submission.remedy)):
        submission = replace(submission, hint=f"{submission.hint} {remedy}".strip())
    is_miss = submission.sent and submission.verdict in MISSES
    if is_miss and isinstance(offer, Computed) and offer.passes_its_examples(submission.part):
        submission = with_way_to_the_fault(puzzle, submission, options.remedies.get(Remedy.WHY))
    # Earlier guesses are only listed, so failing to read them must not hide the verdict.
    with suppress(AocError, OSError):
        guesses = session.client.records.guesses(date)
        wrong = [g for g in guesses if g.part == submission.part and g.reply.rejects_answer]
        submission = replace(submission, guesses=tuple(wrong))
    try:
        on_verdict(submission)
        if submission.verdict is Verdict.RIGHT and not options.dry_run:
            submission = set_failed_guesses_aside(session, submission, offer)
    finally:  # The workspace is updated even if the verdict could not be printed.
        if not options.dry_run:
            submission = follow_up(session, submission)
    # People commit after a star. The input may have been fetched, or shown to be real, only now.
    with suppress(AocError, OSError):  # No failure may hide the verdict.
        hide_copies(session, puzzle)
    return submission


def _reach_verdict(
    session: Session, observer: _Observer, offer: Offer, options: SubmitOptions
) -> SubmitOutcome:
    """Take the steps that `decide` asks for, until it gives an outcome.

    The records are read again before each step.
    """
    part = options.part or _first_unsolved_part(observer, offer, options)
    blank = attempt = Attempt(observer.date, part, force=options.force, dry_run=options.dry_run)
    confirmed = None
    while True:
        if attempt.value is not None and not attempt.is_button and offer.is_stale(part):
            attempt = blank
        known = observer.with_answers_on_page(observer.known(part), attempt)
        match decision.decide(attempt, known):
            case Step.GET_VALUE:
                observer.unlock()
                if known.stars < part and not attempt.is_button:
                    _bring_in_examples(session, observer, offer, part)
                try:
                    attempt = _with_value(blank, offer, is_part_named=bool(options.part))
                except Refusal as refusal:
                    return decision.refused(blank, refusal)
            case Step.SEEK_DOUBTS:
                attempt = _with_candidate(session, attempt, offer)
            case Step.ASK:
                observer.unlock()
                # After a cooldown the solution runs again. The same value needs no second yes.
                if attempt.value != confirmed and (no := _ask(session.progress, attempt, known)):
                    return decision.refused(attempt, no)
                attempt, confirmed = replace(attempt, candidate=None), attempt.value
            case Step.TAKE_LOCK:
                observer.lock(session.progress)
            case Step.LOOK_AT_PAGE:
                observer.look_at_page()
            case Step.LOOK_AT_CALENDAR:
                observer.look_at_calendar()
            case ending:
                submission = _concluded(observer, attempt, known, ending)
                if submission.verdict is not Verdict.WAIT or not options.may_wait:
                    return submission
                observer.unlock()
                _sit_out(session, submission)
                offer.expire()


def _first_unsolved_part(observer: _Observer, offer: Offer, options: SubmitOptions) -> int:
    known = observer.known(1)
    if known.stars == 0 and (options.may_wait or not known.cooldown):
        observer.look_at_page()
        known = observer.known(1)
    # A user who repeats a command that lost its reply means the same part, even if that answer
    # turned out to be right.
    repeats = known.lost and (not isinstance(offer, Typed) or offer.value(1) in known.lost)
    return 2 if known.stars and not repeats else 1


def _bring_in_examples(session: Session, observer: _Observer, offer: Offer, part: int) -> None:
    """Add what the page knows and the workspace lacks, as after a star earned in the browser."""
    if isinstance(offer, Typed):
        return
    page, date = observer.page_with(part), observer.date
    if isinstance(offer, Computed) and not offer.request.input:
        own_case(session, date.puzzle)  # The input helps to guess the examples.
    adopt_answers(session, date)
    if added := add_examples(session, date, page):
        if isinstance(offer, Computed):
            offer.on_new_examples()
        session.progress.note(f"Took {added} of the page's examples, to check part {part} with.")


def _with_value(attempt: Attempt, offer: Offer, *, is_part_named: bool) -> Attempt:
    typed = offer.value(attempt.part) if isinstance(offer, Typed) and not is_part_named else None
    value = LAST_STAR_VALUE if attempt.is_button else offer.value(attempt.part)
    return replace(attempt, value=value, typed=typed, is_unchecked=True)


def _with_candidate(session: Session, attempt: Attempt, offer: Offer) -> Attempt:
    candidate = offer.candidate(attempt.part, lambda: session.client.input(attempt.date))
    is_tested = (
        candidate.has_passed_an_example or candidate.failed_example or candidate.failed_guesses
    )
    # Only a dry run leaves the user time to act on this.
    if attempt.dry_run and isinstance(offer, Computed) and not is_tested:
        session.progress.note(f"Part {attempt.part} has no examples, so it is untested.")
    return replace(attempt, is_unchecked=False, candidate=candidate)


def _ask(progress: Progress, attempt: Attempt, known: Known) -> Refusal | None:
    """Put the objection to the user. Returns the refusal, or None if they say yes."""
    objection = decision.objection_in(attempt, known)
    assert objection and objection.question
    if progress.confirm(objection.question):
        return None
    # A user who has said no has just read the reason.
    return Refusal("", remedy=objection.remedy) if progress.can_ask else objection


def _concluded(
    observer: _Observer, attempt: Attempt, known: Known, ending: Literal[Step.SEND] | SubmitOutcome
) -> SubmitOutcome:
    if ending is Step.SEND:
        return _explained(observer, attempt, send(observer.client, attempt, known.lost))
    if known.lost and decision.is_settled(attempt, known) and not attempt.dry_run:
        with suppress(AocError):
            observer.client.records.set_unconfirmed(attempt.date, attempt.part, [])
    return ending


def _explained(observer: _Observer, attempt: Attempt, sent: SubmitOutcome) -> SubmitOutcome:
    """If the site refused to grade the part, check whether it was just solved elsewhere."""
    if sent.verdict is Verdict.REFUSED:
        with suppress(AocError, OSError):
            observer.look_at_page()
            known = observer.known(attempt.part)
            if decision.is_settled(attempt, known):
                solved = decision.already_solved(attempt, known)
                return replace(solved, sent=True, site_said=sent.site_said, unsaved=sent.unsaved)
    return sent


def _sit_out(session: Session, submission: SubmitOutcome) -> None:
    """Wait for the cooldown to end.

    Its length comes from the verdict, because saving it in the records may have failed.
    """
    ends = environment.now() + submission.wait_seconds
    label = f"Cooling down before part {submission.part} is sent"
    count_down(session.progress, label, lambda: ends - environment.now())
