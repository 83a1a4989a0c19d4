"""From an offer to a verdict, with at most one graded POST."""

import time
from dataclasses import dataclass, replace

from aoc.files.writing import locked
from aoc.site import settings
from aoc.site.client import require_unlocked
from aoc.site.errors import ExpiredTokenError, LockedError, NotSentError, OutageError
from aoc.site.pages import cached_page
from aoc.site.records import Guess
from aoc.site.replies import Meaning, Reply
from aoc.values import calendar, durations
from aoc.values.errors import AocError
from aoc.values.puzzle import Date
from aoc.workflows.countdown import count_down
from aoc.workflows.fetch import add_examples, adopt_answers
from aoc.workflows.session import Session
from aoc.workflows.submit import guards
from aoc.workflows.submit.offers import Offer, Typed
from aoc.workflows.submit.verdict import Refusal, Submission, Verdict

PAGE_FRESH_SECONDS = 30
LAST_STAR_VALUE = "0"
REJECTIONS = {
    Meaning.WRONG: (Verdict.WRONG, "Wrong."),
    Meaning.TOO_HIGH: (Verdict.TOO_HIGH, "Wrong: too high."),
    Meaning.TOO_LOW: (Verdict.TOO_LOW, "Wrong: too low."),
}


@dataclass(frozen=True)
class SubmitOptions:
    part: int | None = None
    dry_run: bool = False
    wait: bool = False
    force: bool = False


def submit(session: Session, date: Date, offer: Offer, options: SubmitOptions) -> Submission:
    require_unlocked(date)
    return _Attempt(session, date, offer, options).make()


def follow_up(session: Session, submission: Submission) -> int:
    """After a right answer: remember it, and bring in part 2. Returns the examples added.

    The star is won whatever happens here, so a failure is only a note.
    """
    date = submission.date
    try:
        adopt_answers(session, date)
        if submission.part == 2 or calendar.is_last(date):
            return 0
        page = None if submission.sent else cached_page(date, session.client.records)
        if page is None or len(page.articles) < 2:
            page = session.client.page(date)
        return add_examples(session, date, page)
    except AocError as error:
        session.progress.note(f"{error.cause} `aoc fetch {date}` will catch up.")
        return 0


class _Attempt:
    def __init__(self, session: Session, date: Date, offer: Offer, options: SubmitOptions) -> None:
        self.session, self.date, self.offer, self.options = session, date, offer, options
        self.client = session.client
        self.records = session.client.records
        self.page_seen_at = float("-inf")
        self.value: str | None = None
        self.part = options.part or self._first_unsolved_part()

    def make(self) -> Submission:
        try:
            self._prepare()
            while True:
                with locked(self.records.own_folder / "submit.lock", self._say_queued):
                    submission = self._decide_and_send()
                if submission.verdict is not Verdict.WAIT or not self._may_wait:
                    return submission
                label = f"Cooling down before part {self.part} is sent"
                count_down(
                    self.session.progress, label, lambda: self.records.cooldown_left(self.date)
                )
        except Refusal as refusal:
            return self._end(Verdict.REFUSED, f"Not sent. {refusal.reason}", refusal.hint)

    @property
    def _may_wait(self) -> bool:
        return self.options.wait and not self.options.dry_run

    @property
    def _is_button(self) -> bool:
        return self.part == 2 and calendar.is_last(self.date)

    @property
    def _page_is_stale(self) -> bool:
        return time.monotonic() - self.page_seen_at > PAGE_FRESH_SECONDS

    @property
    def _stars(self) -> int:
        return self.records.stars(self.date)

    def _first_unsolved_part(self) -> int:
        cooling = self.records.cooldown_left(self.date) and not self._may_wait
        if self._stars == 0 and not cooling:
            self._look_at_page()
        part = 2 if self._stars else 1
        # Whoever repeats a call that lost its reply means the same part, even if it was right.
        lost = self.records.unconfirmed(self.date, 1)
        if lost and (not isinstance(self.offer, Typed) or self.offer.value(1) in lost):
            part = 1
        which = "the first not yet solved" if self._stars < part else "which is solved"
        self.session.progress.note(f"Taking part {part}, {which}.")
        return part

    def _prepare(self) -> None:
        """Work out the value, and try the guards that are slow, before taking the lock."""
        if self._is_button:
            if isinstance(self.offer, Typed) and not self.options.part:
                answers = self.records.answers(self.date)
                guards.check_not_part1(self.offer.value(2), 2, answers)
            self.value = LAST_STAR_VALUE
            return
        if self.part == 2 and self._stars == 0:
            self._look_at_page()
            self._require_part1()
        self.value = self.offer.value(self.part)
        guards.check_shape(self.value)
        if self._stars < self.part:
            self._check_records()
            if not self.options.force:
                self._check_offer()

    def _check_offer(self) -> None:
        """Doubts are about sending. If the browser has solved the part, nothing will be sent."""
        try:
            self.offer.check(self.date, self.part)
        except Refusal:
            if self._page_is_stale:
                self._look_at_page()
            if not self._is_settled():
                raise

    def _decide_and_send(self) -> Submission:
        """Under the lock, so everything is read afresh: another process may just have posted."""
        lost = self.records.unconfirmed(self.date, self.part)
        if not self._is_settled():
            self._check_records()
            if left := self.records.cooldown_left(self.date):
                return self._cooling_down(left)
            if lost or self._page_is_stale:
                self._look_at_page()
        if self._is_settled():
            return self._already_solved()
        self._require_part1()
        self._check_records()
        if self._is_button:
            self._require_other_stars()
        elif self.value in lost and not self.options.force:
            raise Refusal(
                "It was sent before and the reply was lost. The page shows no star for it, so "
                "it was wrong or never arrived.",
                "To send it again all the same, add --force.",
            )
        if self.options.dry_run:
            return self._end(Verdict.DRY_RUN, "Would be sent. This was a dry run.")
        return self._send(lost)

    def _send(self, lost: list[str]) -> Submission:
        date, part, value = self.date, self.part, self.value
        assert value is not None
        others = [other for other in lost if other != value]
        try:
            reply = self.client.post(
                date,
                part,
                value,
                lambda: self.records.set_unconfirmed(date, part, [*others, value]),
            )
        except (NotSentError, ExpiredTokenError, LockedError):  # Certainly not graded.
            self.records.set_unconfirmed(date, part, lost)
            raise
        except OutageError as error:
            message = f"Sent, but it may or may not have been graded. {error.cause}"
            hint = "Run this again: it will look at the puzzle page before sending anything."
            return replace(self._end(Verdict.UNKNOWN, message, hint), sent=True, reply_lost=True)
        graded = self._record(value, reply)
        still_open = [] if self._is_settled() else others if graded else lost
        self.records.set_unconfirmed(date, part, still_open)
        said = " ".join(reply.message.split())
        return replace(self._verdict_on(reply), sent=True, site_said=said)

    def _record(self, value: str, reply: Reply) -> bool:
        """Only a graded guess is kept: aocd would blacklist the value of any other."""
        graded = reply.accepts_answer or reply.rejects_answer
        if graded:
            guess = Guess(self.part, value, reply, settings.now())
            self.records.save_guess(self.date, guess)
        if reply.wait_seconds:
            self.records.start_cooldown(reply.wait_seconds)
        if self._is_button and reply.meaning in (Meaning.RIGHT, Meaning.LAST_STAR):
            self.records.save_stars({self.date: 2})
            return True
        if reply.accepts_answer:
            self.records.save_answer(self.date, self.part, value)
        return graded

    def _verdict_on(self, reply: Reply) -> Submission:
        match reply.meaning:
            case Meaning.RIGHT:
                return self._end(Verdict.RIGHT, "Right!")
            case Meaning.LAST_STAR:
                return self._end(Verdict.RIGHT, "That was the last star: the year is complete!")
            case Meaning.TOO_SOON:
                return self._cooling_down(reply.wait_seconds)
            case Meaning.WRONG_LEVEL:
                self._look_at_page()
                if self._is_settled():
                    return self._already_solved()
                message = (
                    f"Not graded: the site says that part {self.part} is not the one to solve."
                )
                return self._end(Verdict.REFUSED, message, f"Look at {self.date.url}.")
            case Meaning.UNKNOWN:
                message = "The site's reply is not one that this tool knows. Nothing was recorded."
                return self._end(Verdict.UNKNOWN, message, f"Look at {self.date.url}.")
        verdict, message = REJECTIONS[reply.meaning]
        hint = f"The next guess can go in {durations.clock(reply.wait_seconds)}."
        if reply.someone_elses:
            hint += " It is right for someone else: check the account and the input."
        return replace(self._end(verdict, message, hint), wait_seconds=reply.wait_seconds)

    def _is_settled(self) -> bool:
        return self._stars == 2 if self._is_button else self.part in self.records.answers(self.date)

    def _already_solved(self) -> Submission:
        if self.records.unconfirmed(self.date, self.part) and not self.options.dry_run:
            self.records.set_unconfirmed(self.date, self.part, [])
        if self._is_button:
            return self._end(Verdict.RIGHT, "You already have this star.")
        answers = self.records.answers(self.date)
        if not self.options.part and isinstance(self.offer, Typed) and self.value == answers.get(1):
            self.part = 1
        if self.value == answers[self.part]:
            return self._end(Verdict.RIGHT, "Already solved, with this answer.")
        return self._end(Verdict.WRONG, f"Already solved, and the answer was {answers[self.part]}.")

    def _check_records(self) -> None:
        if self.value is not None and not self._is_button:
            guards.check_not_part1(self.value, self.part, self.records.answers(self.date))
            guards.check_history(self.value, self._guesses())

    def _require_part1(self) -> None:
        if self.part == 2 and self._stars == 0:
            raise Refusal("Part 1 is not solved yet.", "Submit that first, with --part 1.")

    def _require_other_stars(self) -> None:
        stars = self.client.calendar(self.date.year)
        missing = sum(2 - stars.get(date, 0) for date in calendar.dates_in(self.date.year)[:-1])
        if missing:
            raise Refusal(
                f"The last star needs all the others, and you lack {missing}.", "See `aoc status`."
            )

    def _cooling_down(self, seconds: float) -> Submission:
        message = f"Too soon after the last guess: {durations.clock(seconds)} left."
        hint = "Add --wait to have it sent then."
        return replace(self._end(Verdict.WAIT, message, hint), wait_seconds=seconds)

    def _look_at_page(self) -> None:
        self.client.page(self.date)
        self.page_seen_at = time.monotonic()

    def _guesses(self) -> list[Guess]:
        guesses = self.records.guesses(self.date)
        return [
            guess for guess in guesses if guess.part == self.part and guess.reply.rejects_answer
        ]

    def _say_queued(self) -> None:
        self.session.progress.note("Waiting for another submission to finish.")

    def _end(self, verdict: Verdict, message: str, hint: str = "") -> Submission:
        guesses = tuple(self._guesses())
        return Submission(self.date, self.part, self.value, verdict, message, hint, guesses=guesses)
