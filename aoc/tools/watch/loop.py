"""The loop of `--watch`, and its keys."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aoc.basics.errors import AocError
from aoc.display import pager, terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import ResultPrinter, show_checks, show_error, show_profile, show_total
from aoc.examples.failing import holds_back_the_input, is_on_a_guess
from aoc.inputs.cache import CACHE, prepare_folder
from aoc.inputs.cases import how_to_get_input
from aoc.model.job import Output
from aoc.runner.turns import CancelledError
from aoc.solving.on_examples import unchecked
from aoc.tools.watch.floods import LimitedRelay, Transcript
from aoc.tools.watch.keys import Keyboard
from aoc.tools.watch.rounds import Rounds
from aoc.tools.watch.saves import Snapshot, Watcher
from aoc.tools.watch.submitter import Submitter

KEY_CHECK_SECONDS = 0.03
SUBMITTING_KEYS = "sw!"
IMMEDIATE_KEYS = "ox?h"
PAGER_KEYS = "pv"
"""These two sets of keys are handled at once, without waiting for a run to end."""
RESTARTING_KEYS = "riy"
# A star may change the examples file, which counts as a save. The verdict must outlast that on the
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
        self._submitter = Submitter(rounds, self._progress, self._take_files_as_unchanged)
        self._keys = self._keys_offered()
        self._keyboard = Keyboard("".join(self._keys) + "!")
        name = "all" if rounds.many else str(self._puzzle).replace("/", "-")
        self._transcript = Transcript(self._session.workspace.inputs / CACHE / f"{name}.output")
        self._relay = LimitedRelay(self._transcript)
        self._data = Snapshot(())
        self._failed_parts: list[int] = []
        self._is_input_held_back = self._was_cancelled = self._is_part_2_due = False
        self._notes: list[str] = []
        """What the next round says first, because it would clean it off the screen otherwise."""
        self._countdown: float | None = None
        """The seconds left of the cooldown, while a key that was pressed in it is handled."""
        self._keeps_screen_until = math.inf
        self._presses_seen = 0

    def loop(self, *, shows_puzzle: bool = False) -> int:
        """Watch until the user presses `q`, or presses Ctrl-C while nothing is running."""
        progress = self._progress
        prepare_folder(self._session.workspace)
        progress.relay = self._relay
        progress.keyboard, progress.on_tick = self._keyboard, self._look_up
        progress.wait_for_reply = self._wait_for_reply
        if self._rounds.runner.output is Output.RELAYED:
            progress.keys_in_a_run = KEYS_IN_A_RUN if self._keyboard.present else ""
        if self._runs_input:
            self._rounds.fetch_input()
        with self._keyboard, self._watcher:
            action: Action = self._round
            try:
                if shows_puzzle:
                    self._attempt(self._read)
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

    def _look_up(self, countdown: float | None) -> None:
        """Handle the keys that were pressed during a run or a countdown, since either may go on for
        long.
        """
        if self._keyboard.is_lent:
            return
        if self._keyboard.withdraw("q"):
            raise _Quit
        is_saved = self._shared.turns.cancelled.is_set()
        if countdown is not None and is_saved:
            raise AocError(
                "Nothing was submitted, since you have saved again.", "Press w to go on."
            )
        is_free = not (self._submitter.is_busy or is_saved)
        if is_free and self._keyboard.count_waiting(RESTARTING_KEYS):
            raise _Superseded
        presses = self._keyboard.count_waiting(SUBMITTING_KEYS)
        may_submit = is_free and presses > 0
        if may_submit and presses > self._presses_seen:
            self._submitter.end_a_program_that_shows_part_1(self._relay)
        self._presses_seen = presses
        if self._progress.keys_in_a_run:
            self._progress.keys_in_a_run = SUBMITS_LATER if may_submit else KEYS_IN_A_RUN
        if may_submit:
            part = self._rounds.part_to_submit()
            may_submit = any(result.part == part for result in self._rounds.results)
        self._handle_a_key_at_once(SUBMITTING_KEYS if may_submit else "", countdown)

    def _handle_a_key_at_once(self, further_keys: str, countdown: float | None) -> None:
        # A pager must not hold up an answer that waits for a cooldown. So it opens only once the
        # countdown has begun, and is closed when that ends.
        is_answer_due = self._submitter.waits or self._keyboard.count_waiting("w")
        pager_keys = "" if is_answer_due and countdown is None else PAGER_KEYS
        if key := self._keys.get(
            self._keyboard.next_key(IMMEDIATE_KEYS + pager_keys + further_keys)
        ):
            self._relay.end_line()
            self._countdown = countdown
            try:
                self._showing_errors(key.action)
            finally:
                self._countdown = None

    def _wait_for_reply(self) -> None:
        """Wait until a question is answered. A save withdraws it, since it was about older code."""
        while not self._keyboard.has_unread_text():
            if self._shared.turns.cancelled.wait(KEY_CHECK_SECONDS):
                terminal.hint("")  # This ends the question's line.
                self._keyboard.take_back()
                self._keyboard.withdraw("".join(self._keys))  # A half-typed `y` is no key press.
                self._notes.append("Nothing was submitted: you saved before you answered.")
                raise CancelledError

    def _next_action(self) -> Action:
        saved = self._shared.turns.cancelled
        if self._is_part_2_due:
            return self._read_part_2
        if saved.is_set():
            return self._round_after_a_save
        self._progress.status(f"Watching: {self._useful_keys()}.")
        self._shared.servers.replace_used()
        while not self._data.is_outdated():
            if key := self._keys.get(self._keyboard.next_key([*self._keys, "!"])):
                return key.action
            if saved.wait(KEY_CHECK_SECONDS):
                break
        return self._round_after_a_save

    def _useful_keys(self) -> str:
        if not self._keyboard.present:
            return "Ctrl-C quits"
        keys = ["s submits"] if "s" in self._keys else []
        if guess := self._rounds.failed_guess:
            keys.append(f"x drops {guess.input} for part {guess.part}")
        if self._is_input_held_back:
            keys.append("i runs the input")
        return ", ".join([*keys, "q quits", "? lists the keys"])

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
        keys["x"] = Key("drops a guessed example that fails", self._drop_guess)
        keys["v"] = Key("opens all that was printed in a pager", self._page_output)
        keys["r"] = Key("runs again", self._round)
        keys["?"] = keys["h"] = Key("lists the keys", self._list_keys)
        keys["q"] = Key("quits", _quit)
        return keys

    def _round_after_a_save(self) -> None:
        if self._keyboard.withdraw(SUBMITTING_KEYS):
            self._notes.append("Nothing was submitted: that key was for the code before this save.")
        self._round()

    def _take_files_as_unchanged(self) -> None:
        self._watcher.begin_round(self._rounds.folders())

    def _round(self) -> None:
        self._take_files_as_unchanged()
        self._keys.pop("!", None)
        self._keyboard.withdraw("r")
        if time.monotonic() > self._keeps_screen_until:
            self._progress.clean_screen()
        self._keeps_screen_until, self._was_cancelled = 0, False
        self._is_input_held_back = False
        self._transcript.start_afresh()
        self._progress.enough_of = None
        self._relay.earlier.clear()
        for note in (f"--- {time.strftime('%H:%M:%S')} ---", *self._notes):
            terminal.hint(note)
        self._notes.clear()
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
        # After a guess the input is run in any case, and its row says what is in doubt.
        results = (
            result._replace(doubt=None) if self._runs_input and is_on_a_guess(result) else result
            for result in self._rounds.check()
        )
        checks = show_checks(results, verbose=self._verbose)
        blocking = list(filter(holds_back_the_input, checks))
        self._failed_parts = [check.part for check in blocking if check.is_example]
        if not self._runs_input:
            show_total(checks)
            for sentence in unchecked(self._rounds.days(), checks):
                terminal.hint(sentence)
        elif blocking:
            self._is_input_held_back = True
            self._session.note_once("The input is run once the examples pass.")
        else:
            self._input(may_fetch=False)

    def _drop_guess(self) -> None:
        if sentence := self._rounds.drop_failed_guess():
            self._notes.append(sentence)  # The change to the file starts a round.
        else:
            terminal.hint("No guessed example has failed.")

    def _input_on_request(self) -> None:
        self._is_input_held_back = False
        with self._running():
            self._input(may_fetch=True)
        if self._failed_parts:
            line = f'skip = ["part{max(self._failed_parts)}"]'
            self._session.note_once(f"If an example is not for your solution, give it `{line}`.")

    def _input(self, *, may_fetch: bool) -> None:
        run = self._rounds.run_input(ResultPrinter(verbose=self._verbose), may_fetch=may_fetch)
        if run.case is None:
            self._session.note_once(how_to_get_input(self._session, run.day))

    def _submit(self, *, wait: bool, insists: bool = False) -> None:
        from aoc.submit.verdict import NextStep, Remedy, Verdict

        self._keys.pop("!", None)
        try:
            with self._running():
                submission = self._submitter.submit(wait=wait, insists=insists)
        finally:
            self._keeps_screen_until = time.monotonic() + VERDICT_SECONDS
        if submission.verdict is Verdict.RIGHT and self._keyboard.withdraw(SUBMITTING_KEYS):
            terminal.hint("Nothing more was submitted: that key was pressed before the verdict.")
        guess = self._rounds.failed_guess
        if submission.verdict is Verdict.RIGHT and guess and guess.part == submission.part:
            self._rounds.failed_guess = None  # The star has set it aside.
        if submission.remedy is Remedy.FORCE:
            self._keys["!"] = Key(SENDS_ANYWAY, lambda: self._submit(wait=wait, insists=True))
        self._is_part_2_due = submission.next_step is NextStep.READ_PART_2

    def _read_part_2(self) -> None:
        """Show part 2 after the first star, and keep it on the screen until the user saves.

        The star has added part 2's examples. Code that was written before they were known has no
        need of a round on them, whose output could push the text out of sight.
        """
        self._is_part_2_due = False
        if self._was_cancelled or self._submitter.has_code_changed():
            self._keeps_screen_until = math.inf if self._shared.turns.cancelled.is_set() else 0
        else:
            self._take_files_as_unchanged()
        self._read(part=2)

    def _why(self) -> None:
        from aoc.tools.why.gathering import WhyRequest, look_into
        from aoc.tools.why.render import show_report

        rounds = self._rounds
        request = WhyRequest(rounds.request.part, rounds.request.impl, rounds.request.input)
        report = look_into(rounds.runner, rounds.days()[0], request)
        self._progress.clear()
        show_report(report)

    def _read(self, part: int | None = None) -> None:
        from aoc.display.articles import show_puzzle
        from aoc.inputs.puzzle_text import read_puzzle

        articles = read_puzzle(self._session, self._puzzle, part)
        self._keyboard.lend()
        show_puzzle(articles[-1:], markdown=False, seconds=self._countdown)

    def _page_output(self) -> None:
        if text := self._transcript.read():
            self._keyboard.lend()
            pager.page(text.lstrip("\n"), self._countdown)
        else:
            terminal.hint("Nothing has been printed since the last save.")

    def _open(self) -> None:
        from aoc.inputs.puzzle_text import open_page

        terminal.hint(f"Opened {open_page(self._session, self._puzzle)}")

    def _list_keys(self) -> None:
        for key, meaning in self._keys.items():
            if key != "h":
                terminal.say("  ", (key, "bold"), f"  {meaning.does}")
        if "s" in self._keys and "!" not in self._keys:
            terminal.say("  ", ("!", "bold"), f"  {SENDS_ANYWAY}")


def _quit() -> None:
    raise _Quit
