"""Passing on what solutions print, under a label."""

import sys
from collections import deque
from typing import TYPE_CHECKING, TextIO

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.text import without_tokens
from aoc.core.job import Case, Job, Output
from aoc.display import terminal

if TYPE_CHECKING:
    from aoc.display.floods import OutputLimiter, Transcript

PLAIN_WITH_A_CURSOR = "\x1b[0m\x1b[?25h"
ENTER_OTHER_SCREEN, LEAVE_OTHER_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
LATEST_CHARACTERS, EARLIER_SOURCES = 4000, 50
SMALLEST_FULL_READ, LONGEST_TOKEN = 500, 140


class Relay:
    def __init__(self) -> None:
        self.transcript: Transcript | None = None
        """If set, floods are cut, and everything is kept here."""
        self.in_mid_line = False
        self.source: tuple[Job, Case | None] | None = None
        self.latest = ""
        """The end of what that one has printed."""
        self.earlier: deque[str] = deque(maxlen=EARLIER_SOURCES)
        """The same, of those before it."""
        self._unfinished = ""
        """The hexadecimal digits that ended the last piece. They may be the start of a token."""
        self._flooder: Job | None = None
        self._stream: TextIO = sys.stdout
        self._dam: OutputLimiter | None = None
        self._has_escapes = self._is_on_other_screen = False

    @property
    def is_holding(self) -> bool:
        return bool(self._dam and self._dam.is_holding)

    @property
    def has_news(self) -> bool:
        """A flood has ended, and its last lines have yet to be shown."""
        return bool(self._dam and self._dam.has_calmed)

    def write(self, job: Job, case: Case | None, text: str, stream: TextIO) -> None:
        if not (self.source and self.source[0] is job and self.source[1] is case):
            self.finish()
            self._begin(job, case, stream)
        if stream is not self._stream:
            self._release_unfinished()
        self._stream = stream
        # A long piece may have been cut anywhere by the pipe, even in the middle of a token.
        whole, self._unfinished = self._unfinished + text, ""
        digits = len(whole) - len(whole.rstrip("0123456789abcdef"))
        if len(text) >= SMALLEST_FULL_READ and 0 < digits <= LONGEST_TOKEN:
            whole, self._unfinished = whole[:-digits], whole[-digits:]
        self._add(whole)

    def _release_unfinished(self) -> None:
        text, self._unfinished = self._unfinished, ""
        if text:
            self._add(text)

    def _add(self, text: str) -> None:
        text = without_tokens(text)
        if self.transcript:
            self.transcript.add(text)
        self.latest = (self.latest + text)[-LATEST_CHARACTERS:]
        self._pass_on(self._dam.let_through(text) if self._dam else text)
        if self.has_news:
            self.catch_up()

    def catch_up(self) -> None:
        if not (self._dam and self.transcript):
            return
        left_out, tail = self._dam.release()
        if left_out:
            self.end_line()
            extent = "all" if self.transcript.is_whole else "the start"
            key = "press v for" if sys.stdin.isatty() else f"{self.transcript.path} has"
            note = f"[{terminal.counted(left_out, 'line')} left out: {key} {extent} of the output]"
            terminal.say((note, "yellow"), stream=self._stream)
        self._pass_on(tail)

    def finish(self) -> None:
        """An animation that was cut short has not put the terminal back."""
        self._release_unfinished()
        if self.source and self.is_holding:  # If it goes on, it must not bury what came between.
            self._flooder = self.source[0]
        self.catch_up()
        self.earlier.extend(filter(None, [self.latest]))
        self._dam, self.source, self.latest = None, None, ""
        if self._has_escapes and self._stream.isatty():
            self._stream.write(LEAVE_OTHER_SCREEN * self._is_on_other_screen + PLAIN_WITH_A_CURSOR)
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
        part = f" part {job.parts[0]}" * (len(job.parts) == 1)
        name = f"{solution.puzzle}{part}" + f" {solution.name}" * (solution.name != DEFAULT_IMPL)
        heading = f"{name} prints{f' on {case.label}' if case else ''}:"
        terminal.say((heading, "cyan"), stream=stream)
        if self.transcript:
            from aoc.display.floods import OutputLimiter

            self._dam = OutputLimiter(
                is_holding=job is self._flooder and not (case and case.is_example)
            )
            self.transcript.add(f"\n{heading}\n")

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
