"""Passing on what solutions print, under a label."""

import sys
import time
from typing import TextIO

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.text import without_tokens
from aoc.display import terminal
from aoc.model.job import Case, Job, Output

PLAIN_WITH_A_CURSOR = "\x1b[0m\x1b[?25h"
ENTER_OTHER_SCREEN, LEAVE_OTHER_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
SMALLEST_FULL_READ, LONGEST_TOKEN = 500, 140
REST_OF_A_PIECE_SECONDS = 0.2


class Relay:
    """Shows all that it is given. The watch has a subclass that holds back floods."""

    def __init__(self) -> None:
        self.in_mid_line = False
        self.source: tuple[Job, Case | None] | None = None
        self._unfinished = ""
        """The hexadecimal digits that ended the last piece. They may be the start of a token."""
        self._last_written = 0.0
        self._stream: TextIO = sys.stdout
        self._has_escapes = self._is_on_other_screen = False

    @property
    def is_holding(self) -> bool:
        """Whether some output is being held back."""
        return False

    def catch_up(self) -> None:
        """Show the output that was held back."""

    def write(self, job: Job, case: Case | None, text: str, stream: TextIO) -> None:
        if not (self.source and self.source[0] is job and self.source[1] is case):
            self.finish()
            self._begin(job, case, stream)
        if stream is not self._stream:
            self._release_unfinished()
        self._stream, self._last_written = stream, time.monotonic()
        # A long piece may have been cut anywhere by the pipe, even in the middle of a token.
        whole, self._unfinished = self._unfinished + text, ""
        digits = len(whole) - len(whole.rstrip("0123456789abcdef"))
        if len(text) >= SMALLEST_FULL_READ and 0 < digits <= LONGEST_TOKEN:
            whole, self._unfinished = whole[:-digits], whole[-digits:]
        self._add(without_tokens(whole))

    def stop_waiting_for_the_rest(self) -> None:
        """Show the last digits of a long piece, if no more of that piece has come for a while."""
        if time.monotonic() - self._last_written > REST_OF_A_PIECE_SECONDS:
            self._release_unfinished()

    def _release_unfinished(self) -> None:
        text, self._unfinished = self._unfinished, ""
        if text:
            self._add(without_tokens(text))

    def _add(self, text: str) -> None:
        self._pass_on(text)

    def finish(self) -> None:
        """End a solution's output, and undo what an unfinished animation did to the terminal."""
        self._release_unfinished()
        self._leave_source()
        if self._has_escapes and self._stream.isatty():
            leave = LEAVE_OTHER_SCREEN if self._is_on_other_screen else ""
            self._stream.write(leave + PLAIN_WITH_A_CURSOR)
            self._stream.flush()
        self._has_escapes = self._is_on_other_screen = False
        self.end_line()

    def hand_over(self) -> None:
        """The job will write the rest itself, perhaps after a prompt that ends no line."""
        self._release_unfinished()
        self.catch_up()
        self.in_mid_line = False
        self.finish()

    def _begin(self, job: Job, case: Case | None, stream: TextIO) -> None:
        self.source, solution = (job, case), job.solution
        if job.output is not Output.RELAYED:
            return
        part = f" part {job.parts[0]}" if len(job.parts) == 1 else ""
        impl = "" if solution.name == DEFAULT_IMPL else f" {solution.name}"
        name = f"{solution.puzzle}{part}{impl}"
        heading = f"{name} prints{f' on {case.label}' if case else ''}:"
        self._announce(heading, stream)

    def _announce(self, heading: str, stream: TextIO) -> None:
        terminal.say((heading, "cyan"), stream=stream)

    def _leave_source(self) -> None:
        self.source = None

    def _pass_on(self, text: str) -> None:
        if not text:
            return
        self._stream.write(text)
        self._stream.flush()
        self.in_mid_line = not text.removesuffix("\x1b[?25h").endswith("\n")
        if "\x1b" in text:
            self._has_escapes = True
            entered, left = text.rfind(ENTER_OTHER_SCREEN), text.rfind(LEAVE_OTHER_SCREEN)
            self._is_on_other_screen = entered > left or (self._is_on_other_screen and left < 0)

    def end_line(self) -> None:
        if self.in_mid_line:
            self._pass_on("\n")
