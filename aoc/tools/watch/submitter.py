"""Submitting from a watch: which run's answer is sent, and how a refusal is worded."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from aoc.basics.text import brief
from aoc.display.progress import TerminalProgress
from aoc.display.results import ResultPrinter
from aoc.guest import paths
from aoc.model.result import Status
from aoc.solving.last_runs import SLOW_SECONDS
from aoc.tools.watch.floods import LimitedRelay
from aoc.tools.watch.rounds import Rounds

if TYPE_CHECKING:
    from aoc.submit.offers import Computed, Offer
    from aoc.submit.verdict import SubmitOutcome


class Submitter:
    def __init__(
        self, rounds: Rounds, progress: TerminalProgress, on_new_examples: Callable[[], None]
    ) -> None:
        self._rounds, self._progress, self._on_new_examples = rounds, progress, on_new_examples
        self._puzzle = rounds.days()[0].puzzle
        self._computed: Computed | None = None
        self._latest: SubmitOutcome | None = None
        self.is_busy = False
        self.waits = False
        """Whether the submission that is going on will wait out a cooldown."""

    def submit(self, *, wait: bool, insists: bool) -> "SubmitOutcome":
        """Submit the solution's answer or, if the user insists, the very value just held back."""
        from aoc.display.submissions import submit_and_show
        from aoc.submit.flow import SubmitOptions
        from aoc.submit.offers import Typed
        from aoc.submit.verdict import Remedy

        remedies = {
            Remedy.WAIT: "Press w to have it sent then.",
            Remedy.FORCE: "If you are sure, press ! to send it all the same.",
            Remedy.PART_1: "Start the watch without --part to submit that first.",
            Remedy.WHY: "Press y to look for it.",
        }
        if insists and self._latest and self._latest.answer:
            offer: Offer = Typed(self._latest.answer, self._computed)
            options = SubmitOptions(self._latest.part, wait=wait, force=True, remedies=remedies)
        else:
            offer = self._computed = self._offer(wait=wait)
            options = SubmitOptions(self._rounds.request.part, wait=wait, remedies=remedies)
        self.is_busy, self.waits = True, wait
        try:
            session = self._rounds.runner.session
            self._latest = submit_and_show(session, self._puzzle, offer, options, shows_part_2=True)
        finally:
            self.is_busy = self.waits = False
        return self._latest

    def has_code_changed(self) -> bool:
        """Whether the code has been saved since it gave the answer that was last submitted."""
        results = self._computed.just_run if self._computed else []
        return any(paths.changed(result.code) for result in results)

    def end_a_program_that_shows_part_1(self, relay: LimitedRelay) -> None:
        """End a script that has printed part 1 and is busy with part 2, so that part 1 can be
        submitted.

        A script has no result until it ends. It is left running if it prints `Part 1:` several
        times, on the input or on an example, because that is a running total.
        """
        from aoc.programs.reader.answers import Printout

        # A line that has not been ended may have only the first digits of its value.
        *on_examples, now = (
            Printout(text.rpartition("\n")[0]).by_label([1]).get(1)
            for text in (*relay.earlier, relay.latest)
        )
        readings = [reading for reading in (*on_examples, now) if reading]
        is_final = now and not any(reading.position for reading in readings)
        if is_final and relay.source and self._rounds.part_to_submit() == 1:
            job, _ = relay.source
            if job.is_users_own and job.solution.is_program and len(job.solution.parts) == 2:
                self._progress.enough_of = job

    def _offer(self, *, wait: bool) -> "Computed":
        from aoc.submit.offers import Computed

        rounds = self._rounds
        # If this key has ended a program, its results are used, since a new run would not end
        # either.
        was_ended, self._progress.enough_of = self._progress.enough_of, None
        is_reused = rounds.has_fresh_results() and (
            was_ended or (not wait and self._may_skip_a_slow_run())
        )
        return Computed(
            rounds.runner,
            self._puzzle,
            rounds.request,
            ResultPrinter(),
            just_run=list(rounds.results) if is_reused else [],
            on_new_examples=self._on_new_examples,
            failures_on_screen=rounds.failed_examples,
        )

    def _may_skip_a_slow_run(self) -> bool:
        """Ask whether to send a slow part's answer from the run that the user has just seen."""
        part = self._rounds.part_to_submit()
        for result in self._rounds.results:
            is_slow = result.elapsed >= SLOW_SECONDS
            if result.part == part and result.status is Status.OK and is_slow and not result.doubt:
                return self._progress.confirm(
                    f"Part {part} took {brief(result.seconds or 0)}. Send {result.answer} from "
                    "that run? If not, it is run again first."
                )
        return False
