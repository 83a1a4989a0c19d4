"""Under `--watch`, holding back output that comes too fast to read, and saving it to a file."""

import re
import sys
import time
from collections import deque
from pathlib import Path
from typing import TextIO

from aoc.core.job import Job
from aoc.display import terminal
from aoc.display.relay import Relay

BURST_LINES = 1000
LINES_A_SECOND = 1500
LAST_LINES, LAST_CHARACTERS = 120, 30_000
CHARACTERS_AS_A_LINE = 300
LONGEST_FILE = 2**27
LATEST_CHARACTERS, EARLIER_SOURCES = 4000, 50
NEW_FRAME = r"\x1b(?:c|\[2J|\[(?:[01];[01])?H)"
CURSOR_UP = r"\x1b\[(\d{0,4})[AF]"
WRITTEN_OVER = r"(?m)^[^\n]*\r(?=[^\r\n])"
NO_COLOUR_CODE = r"\x1b\[[0-?]*[@-ln-~]"


class OutputLimiter:
    """Lets output through until it floods the terminal, and then keeps only its last lines.

    A solution may print `BURST_LINES` at once, and `LINES_A_SECOND` after that. An animation that
    redraws the same lines does not count, because it does not scroll.
    """

    def __init__(self, *, is_holding: bool = False) -> None:
        self._allowance: float = BURST_LINES
        self._since = time.monotonic()
        self._held = "" if is_holding else None
        self._lines_held = 0

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    @property
    def has_calmed(self) -> bool:
        return self.is_holding and self._allowance_now() >= BURST_LINES - LAST_LINES

    def let_through(self, text: str) -> str:
        """Take new output, and return as much of it as may be shown now."""
        allowance, self._since = self._allowance_now(), time.monotonic()
        self._allowance = max(0, left := allowance - _lines_scrolled(text))
        if self._held is None and left >= 0:
            return text
        shown = ""
        if self._held is None:
            lines = text[: int(allowance) * CHARACTERS_AS_A_LINE].split("\n")
            shown = "".join(f"{line}\n" for line in lines[:-1][: int(allowance)])
        rest = text[len(shown) :]
        self._lines_held += rest.count("\n")
        self._held = ((self._held or "") + rest)[-LAST_CHARACTERS - 1 :]
        return shown

    def release(self) -> tuple[int, str]:
        """Stop holding output back.

        Return the number of lines left out, and the last lines held.
        """
        held, count, self._held, self._lines_held = self._held or "", self._lines_held, None, 0
        tail = "\n".join(held.split("\n")[-LAST_LINES - 1 :])
        if len(tail) > LAST_CHARACTERS:  # The first of these lines is incomplete, so it is dropped.
            tail = tail[:-1].partition("\n")[2] + tail[-1] if "\n" in tail[:-1] else tail
            return max(1, count - tail.count("\n")), tail
        return count - tail.count("\n"), tail

    def _allowance_now(self) -> float:
        return min(BURST_LINES, self._allowance + (time.monotonic() - self._since) * LINES_A_SECOND)


def _lines_scrolled(text: str) -> float:
    """Roughly how many lines the terminal scrolls when it shows this text."""
    *earlier, frame = re.split(NEW_FRAME, text)
    lines = frame.split("\n")
    ups = sum(int(count or 1) for count in re.findall(CURSOR_UP, frame))
    if "\r" in frame:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    size = max(len(lines) - 1, sum(map(len, lines)) / CHARACTERS_AS_A_LINE)
    if earlier and size <= BURST_LINES:
        return 0
    return size * max(0, 1 - ups / max(1, len(lines) - 1))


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
        self._limiter: OutputLimiter | None = None
        self._flooder: Job | None = None

    @property
    def is_holding(self) -> bool:
        return bool(self._limiter and self._limiter.is_holding)

    @property
    def has_news(self) -> bool:
        return bool(self._limiter and self._limiter.has_calmed)

    def catch_up(self) -> None:
        if not self._limiter:
            return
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
        assert self.source
        job, case = self.source
        is_still_flooding = job is self._flooder and not (case and case.is_example)
        self._limiter = OutputLimiter(is_holding=is_still_flooding)
        self._transcript.add(f"\n{heading}\n")

    def _add(self, text: str) -> None:
        self._transcript.add(text)
        self.latest = (self.latest + text)[-LATEST_CHARACTERS:]
        self._pass_on(self._limiter.let_through(text) if self._limiter else text)
        if self.has_news:
            self.catch_up()

    def _leave_source(self) -> None:
        # If this job floods again, its output must not bury the result that is shown in between.
        if self.source and self.is_holding:
            self._flooder = self.source[0]
        self.catch_up()
        self.earlier.extend(filter(None, [self.latest]))
        self._limiter, self.latest = None, ""
        super()._leave_source()
