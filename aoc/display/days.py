"""Showing a run of several days: a table with a row for each day, and a summary."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.text import brief, one_line
from aoc.display import terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import STYLE_OF, ResultPrinter, show_total
from aoc.display.terminal import Piece, say
from aoc.model.job import Progress
from aoc.model.result import Result, Status, total_seconds
from aoc.workspace.registry import Day

MARKS = {Status.RIGHT: "✓", Status.WRONG: "✗"}
PLAIN_MARKS = {Status.RIGHT: "+", Status.WRONG: "x"}
CELL_WIDTH, TIME_WIDTH = 20, 8
SLOWEST_NAMED = 5
TROUBLES = {Status.WRONG: "Wrong", Status.TIMEOUT: "Timed out"}


def with_prints_of_failures(results: Iterable[Result], progress: Progress) -> Iterator[Result]:
    """Pass results on, and show what a solution printed on an example only if it failed there."""
    assert isinstance(progress, TerminalProgress)
    progress.holds_prints = True
    for result in results:
        if result.failed:
            progress.show_held(result.puzzle, result.input)
            progress.relay.finish()
        yield result


class DayTable:
    """Receives results one at a time, and prints a day's row as soon as the day is complete."""

    def __init__(
        self, days: Sequence[Day], part: int | None, show_prints: Callable[[PuzzleId], None]
    ) -> None:
        self._parts = (part,) if part else PARTS
        self._awaited = {day.puzzle: len(day.parts(part)) for day in days}
        self._width = max((len(str(day.puzzle)) for day in days), default=0)
        self._show_prints = show_prints
        self._results: list[Result] = []
        self._has_header = False
        self._explainer = ResultPrinter()

    def __call__(self, result: Result) -> None:
        if self._results and self._results[0].puzzle != result.puzzle:
            self.finish_row()
        self._results.append(result)
        if len(self._results) == self._awaited[result.puzzle]:
            self.finish_row()

    def finish_row(self) -> None:
        results, self._results = self._results, []
        if not results:
            return
        if not self._has_header:
            self._has_header = True
            parts = "".join(f"  part {part}".ljust(CELL_WIDTH + 2) for part in self._parts)
            say((f"{'day':{self._width}}  {parts}{'time':>{TIME_WIDTH}}", "dim"))
        say(*self._row(results))
        for result in results:
            self._explain(result, is_repeat=result is not results[0] and _alike(*results[:2]))
        if any(result.failed for result in results):
            self._show_prints(results[0].puzzle)

    def _row(self, results: list[Result]) -> list[Piece]:
        pieces: list[Piece] = [f"{results[0].puzzle!s:{self._width}}  "]
        excess = 0
        for part in self._parts:
            cell = next((answer_cell(result) for result in results if result.part == part), [])
            # A long answer is shown whole, and uses up the padding of the next cells.
            excess += _length(cell) - CELL_WIDTH
            pieces += [*cell, " " * (2 + max(0, -excess))]
            excess = max(0, excess)
        is_whole = all(result.status is not Status.TIMEOUT for result in results)
        # After a timeout no time is shown, since the other part's time would look like the day's.
        seconds = total_seconds(results) if is_whole else 0
        pieces.append(f"{brief(seconds) if seconds else '':>{max(0, TIME_WIDTH - excess)}}")
        if any(result.is_example for result in results):
            pieces.append(("  on an example", "yellow"))
        elif paths := ", ".join(dict.fromkeys(filter(None, (r.input_path for r in results)))):
            room = max(12, shutil.get_terminal_size().columns - _length(pieces) - 3)
            pieces.append(
                (f"  {paths if len(paths) <= room else '...' + paths[3 - room :]}", "dim")
            )
        return pieces

    def _explain(self, result: Result, *, is_repeat: bool) -> None:
        if is_repeat:
            return
        if result.status is Status.WRONG and "\n" not in (result.expected or ""):
            say((f"  Part {result.part} should be {result.expected}.", "red"))
        if result.ruled_out:
            say((f"  Part {result.part}: {result.ruled_out}.", "red"))
        if result.doubt and not result.failed:  # The summary explains the mark, once.
            return
        is_read = result.answered and "\n" not in (result.answer or "")
        self._explainer.explain(result._replace(picture=None) if is_read else result)


def _alike(one: Result, other: Result) -> bool:
    return bool(one.failure) and one.failure == other.failure and not other.doubt


def _length(pieces: list[Piece]) -> int:
    return sum(len(terminal.text_and_style(piece)[0]) for piece in pieces)


def answer_cell(result: Result) -> list[Piece]:
    style = STYLE_OF[result.status]
    if result.answer is None or result.failure:
        return ["  ", (result.status, "red" if result.failed else style)]
    mark = (MARKS if terminal.has_unicode() else PLAIN_MARKS).get(result.status, " ")
    answer = "a picture" if "\n" in result.answer else one_line(result.answer)
    answer = answer if len(answer) <= 3 * CELL_WIDTH else answer[: CELL_WIDTH - 5] + "..."
    return [(mark, style), " ", (answer, "bold"), (" ?" if result.doubt else "", "yellow")]


def show_summary(results: list[Result], timeout: float | None, *, is_table: bool) -> None:
    show_total(results, f" in {brief(total_seconds(results))}")
    troubles: dict[str, list[Result]] = {}
    for result in results:
        if result.failed:
            troubles.setdefault(TROUBLES.get(result.status, "Failed"), []).append(result)
    for trouble, found in troubles.items():
        by_day = {day: list(own) for day, own in groupby(found, lambda result: result.puzzle)}
        names = [
            f"{day} part {own[0].part}" if len(own) == 1 else str(day)
            for day, own in by_day.items()
        ]
        say((trouble, "red"), f": {', '.join(names)}")
    doubted = [result.puzzle for result in results if result.doubt]
    if doubted and is_table:
        say(("?", "yellow"), f" marks an answer in doubt. `aoc run {doubted[0]}` says why.")
    times = []
    for day, group in groupby(results, lambda result: result.puzzle):
        own = list(group)
        timed_out = any(result.status is Status.TIMEOUT for result in own)
        cut_short = timeout if timeout and timed_out else 0
        if seconds := total_seconds(own) + cut_short:
            times.append((seconds, f"{day} {'over ' if cut_short else ''}{brief(seconds)}"))
    if len(times) > 1:
        slowest = [words for _, words in sorted(times, reverse=True)[:SLOWEST_NAMED]]
        say(("Slowest", "bold"), f": {', '.join(slowest)}")
