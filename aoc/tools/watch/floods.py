"""Under `--watch`: showing the first and the last lines of a long output, and saving all of it."""

import re
import sys
from collections import deque
from pathlib import Path
from typing import TextIO

from aoc.display import terminal
from aoc.display.relay import Relay

FIRST_LINES, FIRST_CHARACTERS = 1000, 300_000
LAST_LINES, LAST_CHARACTERS = 120, 30_000
LONGEST_FILE = 2**27
LATEST_CHARACTERS, EARLIER_SOURCES = 4000, 50
WRITTEN_OVER = r"(?m)^[^\n]*\r(?=[^\r\n])"
NO_COLOUR_CODE = r"\x1b\[[0-?]*[@-ln-~]"


class OutputLimiter:
    """Lets the first lines of one run's output through, and then keeps only its last lines."""

    def __init__(self) -> None:
        self._lines_left, self._characters_left = FIRST_LINES, FIRST_CHARACTERS
        self._held, self._lines_held = "", 0

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def let_through(self, text: str) -> str:
        """Take new output, and return as much of it as may be shown now."""
        lines = text[: self._characters_left].split("\n", self._lines_left)
        unshown = len(lines[-1]) if len(lines) > self._lines_left else 0
        shown = text[: min(len(text), self._characters_left) - unshown]
        self._lines_left -= shown.count("\n")
        self._characters_left -= len(shown)
        rest = text[len(shown) :]
        self._lines_held += rest.count("\n")
        self._held = (self._held + rest)[-LAST_CHARACTERS - 1 :]
        return shown

    def release(self) -> tuple[int, str]:
        """The number of lines that were left out, and the last lines, which are now forgotten."""
        held, count = self._held, self._lines_held
        self._held, self._lines_held = "", 0
        tail = "\n".join(held.split("\n")[-LAST_LINES - 1 :])
        left_out = count - tail.count("\n")
        is_cut_within_a_line = len(tail) > LAST_CHARACTERS
        return max(1, left_out) if is_cut_within_a_line else left_out, tail


class Transcript:
    """A file with all that solutions have printed since the last save.

    If the disk is full, the file just ends early.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._size = 0

    @property
    def is_whole(self) -> bool:
        return self._size < LONGEST_FILE

    def start_afresh(self) -> None:
        self._size = 0

    def add(self, text: str) -> None:
        if text and self.is_whole:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self.path.open("ab" if self._size else "wb") as file:
                    self._size += file.write(text.encode(errors="replace"))
            except OSError:
                self._size = LONGEST_FILE

    def read(self) -> str:
        """The text for a pager.

        Colours are kept, and a progress bar is shown in its final state.
        """
        try:
            text = self.path.read_bytes().decode(errors="replace") if self._size else ""
        except OSError:
            return ""
        text = re.sub(NO_COLOUR_CODE, "", text)
        return re.sub(WRITTEN_OVER, "", text).replace("\r", "") if "\r" in text else text


class LimitedRelay(Relay):
    """Passes on what solutions print, but holds back floods, and keeps it all in a transcript."""

    def __init__(self, transcript: Transcript) -> None:
        super().__init__()
        self.latest = ""
        """The end of what the current run has printed."""
        self.earlier: deque[str] = deque(maxlen=EARLIER_SOURCES)
        """The end of what each run before it printed."""
        self._transcript = transcript
        self._limiter = OutputLimiter()

    @property
    def is_holding(self) -> bool:
        return self._limiter.is_holding

    def catch_up(self) -> None:
        left_out, tail = self._limiter.release()
        if left_out:
            self.end_line()
            extent = "all" if self._transcript.is_whole else "the start"
            key = "press v for" if sys.stdin.isatty() else f"{self._transcript.path} has"
            note = f"[{terminal.counted(left_out, 'line')} left out: {key} {extent} of the output]"
            terminal.say((note, "yellow"), stream=self._stream)
        self._pass_on(tail)

    def _announce(self, heading: str, stream: TextIO) -> None:
        super()._announce(heading, stream)
        self._transcript.add(f"\n{heading}\n")

    def _add(self, text: str) -> None:
        self._transcript.add(text)
        self.latest = (self.latest + text)[-LATEST_CHARACTERS:]
        self._pass_on(self._limiter.let_through(text))

    def _leave_source(self) -> None:
        self.catch_up()
        self.earlier.extend(filter(None, [self.latest]))
        self._limiter, self.latest = OutputLimiter(), ""
        super()._leave_source()
