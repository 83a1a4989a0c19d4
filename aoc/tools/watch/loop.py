"""The loop of `--watch`, and its keys."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from aoc.basics.errors import AocError
from aoc.basics.text import brief
from aoc.core.cases import how_to_get_input
from aoc.core.check import unchecked
from aoc.core.history import SLOW_SECONDS
from aoc.core.inputs import CACHE, prepare_folder
from aoc.core.job import Output
from aoc.core.result import Status
from aoc.core.running.turns import CancelledError
from aoc.display import pager, terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import ResultPrinter, show_checks, show_error, show_profile, show_total
from aoc.tools.watch.floods import LimitedRelay, Transcript
from aoc.tools.watch.keys import Keyboard
from aoc.tools.watch.rounds import Rounds
from aoc.tools.watch.saves import Snapshot, Watcher

if TYPE_CHECKING:
    from aoc.core.submit.offers import Offer
    from aoc.core.submit.verdict import SubmitOutcome

KEY_CHECK_SECONDS = 0.03
SUBMITTING_KEYS = "sw!"
LOOKING_KEYS = "pov?h"
"""These keys only show something, so a run goes on while they are handled."""
RESTARTING_KEYS = "riy"
# A star adds part 2's examples, which counts as a save. The verdict must outlast that on the
# screen.
VERDICT_SECONDS = 2
KEYS_IN_A_RUN = "Ctrl-C stops it, ? lists the keys."
SENDS_ANYWAY = "sends an answer that has just been held back"
SUBMITS_LATER = "Its answer will be submitted. Ctrl-C stops it."

Action = Callable[[], object]


class Key(NamedTuple):
    does: str
    action: Action


class _Quit(Exception):
    pass


class _Superseded(Exception):
    """A key that is still waiting has made this run pointless."""


class Watch:
    def __init__(self, rounds: Rounds, *, runs_input: bool, verbose: bool) -> None:
        self._rounds, self._shared, self._runs_input = rounds, rounds.runner.shared, runs_input
        self._session, self._verbose = rounds.runner.session, verbose
        assert isinstance(self._session.progress, TerminalProgress)
        self._progress = self._session.progress
        self._puzzle = rounds.days()[0].puzzle
        self._watcher = Watcher(self._shared, rounds.files)
        self._keys = self._keys_offered()
        self._keyboard = Keyboard("".join(self._keys) + "!")
        name = "all" if rounds.many else str(self._puzzle).replace("/", "-")
        self._transcript = Transcript(self._session.workspace.inputs / CACHE / f"{name}.output")
        self._relay = LimitedRelay(self._transcript)
        self._data = Snapshot(())
        self._failed_parts: list[int] = []
        self._is_submitting = self._was_cancelled = False
        self._keeps_screen_until = math.inf
        self._presses_seen = 0

    def loop(self) -> int:
        """Watch until the user presses `q`, or presses Ctrl-C while nothing is running."""
        progress = self._progress
        prepare_folder(self._session.workspace)
        progress.relay = self._relay
        progress.keyboard, progress.on_tick = self._keyboard, self._look_up
        if self._rounds.runner.output is Output.RELAYED:
            progress.keys_in_a_run = KEYS_IN_A_RUN if self._keyboard.present else ""
        if self._runs_input:
            self._rounds.fetch_input()
        with self._keyboard, self._watcher:
            action: Action = self._round
            try:
                while True:
                    self._attempt(action)
                    action = self._next_action()
            except _Quit:
                return 0
            finally:
                progress.clear()

    def _attempt(self, action: Action) -> None:
        try:
            self._showing_errors(action)
        except CancelledError:
            self._was_cancelled = True
        except _Superseded:
            pass
        except KeyboardInterrupt as interruption:
            if not self._keyboard.present:
                raise
            self._progress.clear()
            self._keyboard.withdraw(SUBMITTING_KEYS)
            terminal.say(("Stopped.", "yellow"), " Ctrl-C again quits.")
            if stack := getattr(interruption, "stack", None):
                terminal.say(stack)
            show_profile(getattr(interruption, "profile", None))

    def _showing_errors(self, action: Action) -> None:
        self._progress.clear()
        try:
            action()
        except AocError as error:
            self._progress.clear()
            show_error(error)
        except FileNotFoundError as error:  # A switch of branch takes folders away for a moment.
            show_error(AocError(f"{error.filename} has gone."))
        finally:
            self._keyboard.take_back()

    def _look_up(self, is_countdown: bool) -> None:
        """Handle the keys that were pressed during a run or a countdown, since either may go on for
        long.
        """
        if self._keyboard.is_lent:
            return
        if self._keyboard.withdraw("q"):
            raise _Quit
        is_saved = self._shared.turns.cancelled.is_set()
        if is_countdown and is_saved:
            raise AocError(
                "Nothing was submitted, since you have saved again.", "Press w to go on."
            )
        is_free = not (self._is_submitting or is_saved)
        if is_free and self._keyboard.count_waiting(RESTARTING_KEYS):
            raise _Superseded
        presses = self._keyboard.count_waiting(SUBMITTING_KEYS)
        may_submit = is_free and presses > 0
        if may_submit and presses > self._presses_seen:
            self._end_a_program_that_shows_part_1()
        self._presses_seen = presses
        if self._progress.keys_in_a_run:
            self._progress.keys_in_a_run = SUBMITS_LATER if may_submit else KEYS_IN_A_RUN
        if may_submit:
            part = self._rounds.part_to_submit()
            may_submit = any(result.part == part for result in self._rounds.results)
        pressed = self._keyboard.next_key(LOOKING_KEYS + (SUBMITTING_KEYS if may_submit else ""))
        if key := self._keys.get(pressed):
            self._relay.end_line()
            self._showing_errors(key.action)

    def _end_a_program_that_shows_part_1(self) -> None:
        """End a script that has printed part 1 and is busy with part 2, so that part 1 can be
        submitted.

        A script has no result until it ends. It is left running if it prints `Part 1:` several
        times, on the input or on an example, because that is a running total.
        """
        from aoc.programs.reader.answers import Printout

        relay = self._relay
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

    def _next_action(self) -> Action:
        saved = self._shared.turns.cancelled
        if saved.is_set():
            return self._round_after_a_save
        short = [f"{key} {self._keys[key].does.split()[0]}" for key in "sq" if key in self._keys]
        keys = ", ".join([*short, "? lists the keys"]) if self._keyboard.present else "Ctrl-C quits"
        self._progress.status(f"Watching: {keys}.")
        self._shared.servers.replace_used()
        while not self._data.is_outdated():
            if key := self._keys.get(self._keyboard.next_key([*self._keys, "!"])):
                return key.action
            if saved.wait(KEY_CHECK_SECONDS):
                break
        return self._round_after_a_save

    def _keys_offered(self) -> dict[str, Key]:
        keys = {}
        if not self._rounds.many:
            if self._puzzle.date:
                keys["s"] = Key("submits the first unsolved part", lambda: self._submit(wait=False))
                keys["w"] = Key(
                    "waits out a cooldown, then submits", lambda: self._submit(wait=True)
                )
                keys["p"] = Key("shows the puzzle, or after a star its part 2", self._read)
                keys["o"] = Key("opens the puzzle in the browser", self._open)
            keys["i"] = Key("runs the input, even if an example fails", self._input_on_request)
            keys["y"] = Key("looks for why the answer is wrong", self._why)
        keys["v"] = Key("opens all that was printed in a pager", self._page_output)
        keys["r"] = Key("runs again", self._round)
        keys["?"] = keys["h"] = Key("lists the keys", self._list_keys)
        keys["q"] = Key("quits", _quit)
        return keys

    def _round_after_a_save(self) -> None:
        notes = ["Cancelled by a save."] if self._was_cancelled else []
        if self._keyboard.withdraw(SUBMITTING_KEYS):
            notes.append("Nothing was submitted: that key was for the code before this save.")
        self._round(*notes)

    def _round(self, *notes: str) -> None:
        self._watcher.begin_round(self._rounds.folders())
        self._keys.pop("!", None)
        self._keyboard.withdraw("r")
        if time.monotonic() > self._keeps_screen_until:
            self._progress.clean_screen()
        self._keeps_screen_until, self._was_cancelled = 0, False
        self._transcript.start_afresh()
        self._progress.enough_of = None
        self._relay.earlier.clear()
        for note in (f"--- {time.strftime('%H:%M:%S')} ---", *notes):
            terminal.hint(note)
        inputs = Snapshot(self._rounds.inputs())
        with self._running():
            self._rounds.begin()
            self._examples_then_input()
        if inputs.is_outdated():
            terminal.hint("The input changed during this run. Press r to run on it as it is now.")

    @contextmanager
    def _running(self) -> Iterator[None]:
        """A block in which changes to the input and to data files are the run's own doing, and no
        save.
        """
        try:
            yield
        finally:
            self._data = Snapshot(self._rounds.data_files | self._rounds.inputs())

    def _examples_then_input(self) -> None:
        checks = show_checks(self._rounds.check(), verbose=self._verbose)
        self._failed_parts = [check.part for check in checks if check.failed and check.is_example]
        if not self._runs_input:
            show_total(checks)
            for sentence in unchecked(self._rounds.days(), checks):
                terminal.hint(sentence)
        elif any(result.failed for result in checks):
            anyway = " Press i to run it now." if self._keyboard.present else ""
            terminal.hint(f"The input is run once the examples pass.{anyway}")
        else:
            self._input(may_fetch=False)

    def _input_on_request(self) -> None:
        with self._running():
            self._input(may_fetch=True)
        if self._failed_parts:
            line = f'skip = ["part{max(self._failed_parts)}"]'
            terminal.hint(f"If an example is not for your solution, give it `{line}`.")

    def _input(self, *, may_fetch: bool) -> None:
        run = self._rounds.run_input(ResultPrinter(verbose=self._verbose), may_fetch=may_fetch)
        if run.case is None:
            terminal.hint(how_to_get_input(self._session, run.day))

    def _submit(self, *, wait: bool, held_back: "SubmitOutcome | None" = None) -> None:
        """Submit the solution's answer, or else the very value that has just been held back."""
        from aoc.core.submit.flow import SubmitOptions
        from aoc.core.submit.offers import Typed
        from aoc.core.submit.verdict import Remedy, Verdict
        from aoc.display.submissions import submit_and_show

        remedies = {
            Remedy.WAIT: "Press w to have it sent then.",
            Remedy.FORCE: "If you are sure, press ! to send it all the same.",
            Remedy.PART_1: "Start the watch without --part to submit that first.",
            Remedy.WHY: "Press y to look for it.",
        }
        if held_back and held_back.answer:
            offer: Offer = Typed(held_back.answer)
            options = SubmitOptions(held_back.part, wait=wait, force=True, remedies=remedies)
        else:
            offer = self._computed(wait=wait)
            options = SubmitOptions(self._rounds.request.part, wait=wait, remedies=remedies)
        self._keys.pop("!", None)
        next_step = "Press p to read part 2."
        self._is_submitting = True
        try:
            with self._running():
                submission = submit_and_show(
                    self._session, self._puzzle, offer, options, part_2_hint=next_step
                )
        finally:
            self._is_submitting = False
            self._keeps_screen_until = time.monotonic() + VERDICT_SECONDS
        if submission.verdict is Verdict.RIGHT and self._keyboard.withdraw(SUBMITTING_KEYS):
            terminal.hint("Nothing more was submitted: that key was pressed before the verdict.")
        if submission.remedy is Remedy.FORCE:
            send = partial(self._submit, wait=wait, held_back=submission)
            self._keys["!"] = Key(SENDS_ANYWAY, send)

    def _computed(self, *, wait: bool) -> "Offer":
        from aoc.core.submit.offers import Computed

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
            on_new_examples=lambda: self._watcher.begin_round(rounds.folders()),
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

    def _why(self) -> None:
        from aoc.tools.why.looking import WhyRequest, look_into
        from aoc.tools.why.render import show_report

        rounds = self._rounds
        request = WhyRequest(rounds.request.part, rounds.request.impl, rounds.request.input)
        report = look_into(rounds.runner, rounds.days()[0], request)
        self._progress.clear()
        show_report(report)

    def _read(self) -> None:
        from aoc.core.read import read_puzzle
        from aoc.display.articles import show_puzzle

        articles = read_puzzle(self._session, self._puzzle, None)
        self._keyboard.lend()
        show_puzzle(articles[-1:], markdown=False)

    def _page_output(self) -> None:
        if text := self._transcript.read():
            self._keyboard.lend()
            pager.page(text.lstrip("\n"))
        else:
            terminal.hint("Nothing has been printed since the last save.")

    def _open(self) -> None:
        from aoc.core.read import open_page

        terminal.hint(f"Opened {open_page(self._session, self._puzzle)}")

    def _list_keys(self) -> None:
        for key, meaning in self._keys.items():
            if key != "h":
                terminal.say("  ", (key, "bold"), f"  {meaning.does}")
        if "s" in self._keys and "!" not in self._keys:
            terminal.say("  ", ("!", "bold"), f"  {SENDS_ANYWAY}")


def _quit() -> None:
    raise _Quit
