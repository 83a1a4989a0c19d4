"""Signs of life on stderr: animated on a terminal, and a line now and then in a pipe."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from aoc.basics.calendar import PuzzleId
from aoc.basics.text import clock, one_line, without_tokens
from aoc.display import terminal
from aoc.model.job import Case, Job, Progress

if TYPE_CHECKING:
    from aoc.display.relay import Relay

QUIET_SECONDS = 1
FIRST_LINE_SECONDS = 5
BAR_WIDTH = 24
HELD_CHARACTERS, HELD_LINES = 8000, 30


class KeyReader(Protocol):
    """Something that reads single keys, and so has the terminal in a mode of its own."""

    is_lent: bool

    def lend(self) -> None:
        """Put the terminal in its normal mode, for a debugger or a question."""

    def take_back(self) -> None:
        """Go on reading single keys."""


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._animated = terminal.is_interactive(sys.stderr)
        self.keyboard: KeyReader | None = None
        """The watch's keyboard, if this command is a watch."""
        self.on_tick: Callable[[float | None], None] = lambda seconds_left: None
        """Called often during a run or a countdown, with the countdown's remaining seconds. A watch
        sets this, and raises an exception from it to stop the run or the countdown."""
        self.wait_for_reply: Callable[[], None] = lambda: None
        """Called before the reply to a question is read. A watch sets this, and raises an exception
        from it to withdraw the question."""
        self.keys_in_a_run: str | None = None
        """If set, all output passes through here, so a run can have a status line with these."""
        self.enough_of: Job | None = None
        self.holds_prints = False
        """Until `show_held` asks for a day's."""
        self._held: list[tuple[Job, Case | None, str]] = []
        self._line = ""
        self._ticker = ""
        self._next_line_at = FIRST_LINE_SECONDS

    @cached_property
    def relay(self) -> "Relay":
        """Made when it is first needed. In a plain run, a solution prints without our help."""
        from aoc.display.relay import Relay

        return Relay()

    @property
    def _has_relay(self) -> bool:
        return "relay" in vars(self)

    def note(self, message: str) -> None:
        self.clear()
        terminal.hint(message)

    @property
    def can_ask(self) -> bool:
        return sys.stdin.isatty() and sys.stderr.isatty()

    def confirm(self, question: str) -> bool:
        if not self.can_ask:
            return False
        self.lend_terminal()
        terminal.say((question, "yellow"), stream=sys.stderr)
        _write("[y/N] ")
        try:
            self.wait_for_reply()
            return sys.stdin.readline().strip().lower() in ("y", "yes")
        finally:
            self.stopped()

    def running(self, label: str, seconds: float) -> None:
        if self._has_relay:
            self.relay.stop_waiting_for_the_rest()
        self.on_tick(None)
        if self._animated and seconds >= QUIET_SECONDS and not self.relay.in_mid_line:
            words = f"{label}: {clock(int(seconds))}"
            if self.keys_in_a_run is None:
                self._tick(f" {words}")
            elif not (self.keyboard and self.keyboard.is_lent):
                flood = "A flood is held back: v shows it. " if self.relay.is_holding else ""
                self.status(f"Running {words}. {flood}{self.keys_in_a_run}")
        elif not self._animated and seconds >= self._next_line_at:
            terminal.hint(f"{label} is still running ({clock(self._next_line_at)}).")
            self._next_line_at *= 2

    def has_enough(self, job: Job) -> bool:
        return job is self.enough_of

    def status(self, line: str) -> None:
        """On a terminal it stays only until the next `clear`."""
        if self._animated:
            self._draw(line, dim=True)
        else:
            terminal.hint(line)

    def clean_screen(self) -> None:
        """By scrolling, since some terminals drop what they are told to erase."""
        if self._animated and sys.stdout.isatty():
            self.clear()
            _write("\n" * ((os.get_terminal_size().lines or 24) - 1) + "\x1b[H\x1b[J")

    def printed(self, job: Job, case: Case | None, text: str, *, to_stderr: bool) -> None:
        self.on_tick(None)  # In a flood there is no idle moment.
        if self.holds_prints:
            is_more = self._held and self._held[-1][0] is job and self._held[-1][1] == case
            text = (self._held.pop()[2] if is_more else "") + text
            self._held.append((job, case, without_tokens(text)[-HELD_CHARACTERS:]))
        else:
            self.clear()
            self.relay.write(job, case, text, sys.stderr if to_stderr else sys.stdout)

    def show_held(self, puzzle: PuzzleId, label: str | None = None) -> None:
        """The end of what each of its jobs has printed, on any case or on the one named."""
        held, self._held = self._held, []
        for job, case, text in held:
            if job.solution.puzzle != puzzle or (label and case and case.label != label):
                self._held.append((job, case, text))
            else:
                tail = "\n".join(text.split("\n")[-HELD_LINES - 1 :])
                is_cut = len(tail) < len(text) or len(text) == HELD_CHARACTERS
                marked = f"[--verbose has the start]\n{tail}" if is_cut else tail
                self.relay.write(job, case, marked, sys.stdout)

    def lend_terminal(self) -> None:
        self.clear()
        if self._held:  # It may end with a prompt.
            self.show_held(self._held[-1][0].solution.puzzle)
        self.relay.hand_over()
        if self.keyboard:
            self.keyboard.lend()

    def stopped(self) -> None:
        self._next_line_at = FIRST_LINE_SECONDS
        self._erase_ticker()
        if self.keys_in_a_run is not None:
            self.clear()
        if self._has_relay:
            self.relay.finish()
        if self.keyboard:
            self.keyboard.take_back()

    def waiting(self, label: str, seconds_left: float) -> None:
        self.on_tick(seconds_left)
        line = f"{label}: {clock(seconds_left)} to go"
        if self._animated:
            self._draw(line)
        elif not self._line:
            terminal.hint(f"{line}.")
            self._line = line

    def advanced(self, label: str, fraction: float) -> None:
        if self._animated:
            filled = "#" * round(BAR_WIDTH * min(1, fraction))
            self._draw(f"[{filled:.<{BAR_WIDTH}}] {label}")

    def clear(self) -> None:
        if self._animated:
            self._erase_ticker()
            self._draw("")
        self._line = ""

    def _draw(self, line: str, *, dim: bool = False) -> None:
        if line != self._line:
            self._line, text = line, one_line(line)[: _columns() - 1]
            is_dim = dim and terminal.has_colour(sys.stderr)
            _write(f"\r\x1b[2m{text}\x1b[0m\x1b[K" if is_dim else f"\r{text}\x1b[K")

    def _erase_ticker(self) -> None:
        self._tick(" " * len(self._ticker))
        self._ticker = ""

    def _tick(self, text: str) -> None:
        """At the right edge, with the cursor put back, so that a solution's prints are unharmed."""
        if text != self._ticker:
            self._ticker = text
            _write(f"\x1b7\x1b[{max(1, _columns() - len(text))}G{text}\x1b8")


def _columns() -> int:
    return shutil.get_terminal_size().columns


def _write(text: str) -> None:
    sys.stderr.write(text)
    sys.stderr.flush()
