"""Passing on what solutions print: under a label, and under `--watch` without a flood."""

import sys
from pathlib import Path
from typing import TextIO

from aoc.cli import terminal
from aoc.values.case import Case
from aoc.values.job import Job, Output
from aoc.values.puzzle import DEFAULT_IMPL

FIRST_LINES, LAST_LINES = 15, 10
FIRST_CHARACTERS, LAST_CHARACTERS = 3000, 2000
LONGEST_FILE = 2**27


class Relay:
    def __init__(self) -> None:
        self.flood_folder: Path | None = None
        """If set, long output from a real input is cut, and kept whole in a file here."""
        self._source: tuple[Job, Case | None] | None = None
        self._stream: TextIO = sys.stdout
        self._in_mid_line = False
        self._flood: _Flood | None = None

    def write(self, job: Job, case: Case | None, text: str, stream: TextIO) -> None:
        if not (self._source and self._source[0] is job and self._source[1] is case):
            self.finish()
            self._begin(job, case, stream)
        self._stream = stream
        self._pass_on(self._flood.let_through(text) if self._flood else text)

    def finish(self) -> None:
        flood, self._flood, self._source = self._flood, None, None
        if flood:
            note, tail = flood.end()
            if note:
                self._end_line()
                terminal.say((note, "yellow"), stream=self._stream)
            self._pass_on(tail)
        self._end_line()

    def hand_over(self) -> None:
        """The job will write the rest itself, perhaps after a prompt that ends no line."""
        self._in_mid_line &= self._flood is not None
        self.finish()

    def _begin(self, job: Job, case: Case | None, stream: TextIO) -> None:
        self._source, solution = (job, case), job.solution
        if job.output is not Output.RELAYED:
            return
        part = f" part {job.parts[0]}" * (len(job.parts) == 1)
        name = f"{solution.puzzle}{part}" + f" {solution.name}" * (solution.name != DEFAULT_IMPL)
        terminal.say(
            (f"{name} prints{f' on {case.label}' if case else ''}:", "cyan"), stream=stream
        )
        if self.flood_folder and case and not case.is_example:
            file = f"{name.replace('/', '-').replace(' ', '-')}.output"
            self._flood = _Flood(self.flood_folder / file)

    def _pass_on(self, text: str) -> None:
        if text:
            self._stream.write(text)
            self._stream.flush()
            self._in_mid_line = not text.endswith("\n")

    def _end_line(self) -> None:
        if self._in_mid_line:
            self._pass_on("\n")


class _Flood:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._head = self._rest = ""
        self._file: TextIO | None = None
        self._lines = self._size = 0
        self._is_cut = self._has_overflowed = False

    def let_through(self, text: str) -> str:
        """The part that is to be shown now."""
        shown = ""
        if not self._is_cut:
            lines = (self._head + text)[:FIRST_CHARACTERS].splitlines(keepends=True)
            shown = "".join(lines[:FIRST_LINES])[len(self._head) :]
            self._head += shown
            text = text[len(shown) :]
        self._is_cut |= bool(text)
        self._lines += text.count("\n")
        self._rest += text
        if not self._has_overflowed and (
            self._lines > LAST_LINES or len(self._rest) > LAST_CHARACTERS
        ):
            self._has_overflowed, text = True, self._head + self._rest
            self._open()
        if self._has_overflowed:
            self._keep(text)
            self._rest = self._rest[-LAST_CHARACTERS:]
        return shown

    def end(self) -> tuple[str, str]:
        """A note of what was left out, if anything was, and the last lines."""
        if not self._has_overflowed:
            return "", self._rest
        tail = self._rest.splitlines(keepends=True)[-LAST_LINES:]
        left_out = terminal.counted(max(1, self._lines - len(tail)), "line")
        if self._file is None:
            return f"[{left_out} left out]", "".join(tail)
        self._file.close()
        shown = (
            self._path.relative_to(Path.cwd())
            if self._path.is_relative_to(Path.cwd())
            else self._path
        )
        extent = "all" if self._size < LONGEST_FILE else "the start"
        return f"[{left_out} left out: {extent} of the output is in {shown}]", "".join(tail)

    def _open(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("w", encoding="utf-8")
        except OSError:
            self._file = None

    def _keep(self, text: str) -> None:
        if self._file and self._size < LONGEST_FILE:
            self._size += len(text)
            try:
                self._file.write(text)
                self._file.flush()
            except OSError:
                self._size = LONGEST_FILE
