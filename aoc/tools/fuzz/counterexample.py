"""Shrinking an input on which solutions differ, to the smallest on which they differ in the same
way.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from aoc.model.job import Case
from aoc.model.result import Result
from aoc.tools.compare.agreement import Row, has_two_answers, lapse_of, order_of, with_answers
from aoc.tools.compare.generating import Generator
from aoc.tools.fuzz.choices import replay, simplify
from aoc.tools.fuzz.cuts import cut_down, cut_whole_lines
from aoc.tools.fuzz.participants import Panel, patience_after, variant
from aoc.tools.fuzz.search import DifferingInput, InputSource
from aoc.tools.fuzz.shrinker import Shrinker

LABEL = "counterexample"


class Ending(StrEnum):
    FINISHED = "finished"
    OUT_OF_TIME = "out of time"
    INTERRUPTED = "interrupted"


class WholeLines(NamedTuple):
    """The fewest unchanged lines of the original input on which the solutions still differ."""

    text: str
    numbers: tuple[int, ...]
    """Their line numbers in the original. There are none if the lines were shuffled."""
    results: list[Result]


@dataclass(frozen=True)
class Counterexample:
    finding: DifferingInput
    text: str
    results: list[Result]
    ending: Ending = Ending.FINISHED
    is_cut: bool = False
    """Whether we cut the text ourselves, in which case it may not be a valid input."""
    whole_lines: WholeLines | None = None

    @property
    def part(self) -> int:
        return self.results[0].part

    @property
    def is_new(self) -> bool:
        """Whether the text is anything other than one of the day's examples."""
        return self.is_cut or self.finding.origin is not InputSource.EXAMPLE

    @property
    def is_from_real_input(self) -> bool:
        return (
            self.finding.origin is not InputSource.GENERATED and not self.finding.source.is_example
        )


class _OutOfTime(Exception):
    pass


class _Referee:
    """Tests whether the solutions differ on a smaller text in the same way as on the original."""

    def __init__(
        self, panel: Panel, finding: DifferingInput, timeout: float, seconds: float
    ) -> None:
        self._panel, self._source, self._timeout = panel, finding.source, timeout
        self._began, self._seconds = time.monotonic(), seconds
        self._row = with_answers(finding.row) if has_two_answers(finding.row) else finding.row
        self._best, self._is_generated = finding.text, finding.origin is InputSource.GENERATED
        self.rows = {finding.text: self._row}

    def go_back_to(self, text: str) -> None:
        """Judge the next texts as cuts of this earlier one."""
        self._best = text

    def confirms(self, text: str) -> bool:
        """Check a text again in fresh processes.

        A shared process may have kept state from other texts.
        """
        row = self.rows[text]
        cases = [variant(self._source, text)]
        jobs = (
            self._panel.job(result.solution, cases, self._timeout)._replace(part=result.part)
            for result in row
        )
        again = self._panel.results(jobs)
        is_alike = list(map(lapse_of, again)) == list(map(lapse_of, row))
        if is_alike and has_two_answers(again) == has_two_answers(row):
            self.rows[text] = again
        return self.rows[text] is again

    def still_fail(self, texts: list[str]) -> list[bool]:
        rows: dict[str, Row] = {text: [] for text in texts}
        # The quickest solution runs first. If it fails in a new way, the others need not run.
        for before in sorted(self.rows[self._best], key=lambda r: r.seconds or self._timeout):
            self._keep_time()
            wait = patience_after(before, self._timeout)
            cases = [variant(self._source, text) for text in rows]
            jobs = (self._panel.job(before.solution, [case], wait) for case in cases)
            for now in self._panel.results(
                job._replace(part=before.part, may_share=True) for job in jobs
            ):
                assert now.case
                rows[now.case.text].append(now)
                if lapse_of(now) != lapse_of(before) or (now.doubt and not before.doubt):
                    del rows[now.case.text]
        order = [result.solution for result in self._row]
        for text, row in rows.items():
            row.sort(key=lambda result: order.index(result.solution))
            if has_two_answers(row) == has_two_answers(self._row) and not self._flips(text, row):
                self.rows[text] = row
        self._best = next((text for text in texts if text in self.rows), self._best)
        return [text in self.rows for text in texts]

    def _flips(self, text: str, row: Row) -> bool:
        """Whether an edit within a line has reversed which answer is the larger.

        Such an edit has probably made the input invalid.
        """
        if self._is_generated or set(text.split("\n")) <= set(self._best.split("\n")):
            return False
        return order_of(row) != order_of(self.rows[self._best])

    def _keep_time(self) -> None:
        spent, lines = time.monotonic() - self._began, self._best.count("\n") + 1
        if spent > self._seconds:
            raise _OutOfTime
        size = f"{lines:,} lines" if lines > 1 else f"{len(self._best):,} characters"
        label = f"They differ. Down to {size}; Ctrl-C stops here"
        self._panel.runner.session.progress.advanced(label, spent / self._seconds)


def shrunk(
    panel: Panel, finding: DifferingInput, generator: Generator, timeout: float, seconds: float
) -> Counterexample:
    referee = _Referee(panel, finding, timeout, seconds)
    judges = referee.still_fail, panel.runner.parallel
    shrinker: Shrinker[Any] = Shrinker(finding.text, finding.text, as_they_are, *judges)
    ending, is_replayed = Ending.FINISHED, False
    by_lines: Shrinker[str] | None = None
    try:
        if finding.origin is InputSource.GENERATED:
            recipe, text = generator.recorded(finding.size, finding.seed)
            # The text differs if the generator uses randomness other than its `rng`.
            is_replayed = text == finding.text
        if is_replayed:
            shrinker = Shrinker(recipe, text, partial(replay, generator), *judges)
            simplify(shrinker)
        # If no solution answers, we cannot tell whether a cut text is still a valid input.
        elif with_answers(finding.row):
            cut_down(shrinker, finding.source.text)
            # A cut within the lines may have come before all the lines that could go had gone.
            if by_lines := _from_whole_lines(shrinker, finding.source.text):
                referee.go_back_to(by_lines.text)
                cut_whole_lines(by_lines)
    except _OutOfTime:
        ending = Ending.OUT_OF_TIME
    except KeyboardInterrupt:
        ending = Ending.INTERRUPTED
    try:
        _keep_confirmed(shrinker, referee)
        if by_lines and by_lines.text != shrinker.text:
            _keep_confirmed(by_lines, referee)
    except KeyboardInterrupt:
        ending = Ending.INTERRUPTED
    text, source = shrinker.text, finding.source
    case = Case(LABEL, text, params=source.params, optional_params=source.optional_params)
    results = [result._replace(case=case) for result in referee.rows[text]]
    is_cut = not is_replayed and text != source.text
    whole_lines = None
    if is_cut and (by_lines := by_lines or _from_whole_lines(shrinker, source.text)):
        kept = by_lines.text
        whole_lines = WholeLines(kept, _line_numbers(source.text, kept), referee.rows[kept])
    return Counterexample(finding, text, results, ending, is_cut, whole_lines)


def _keep_confirmed(shrinker: Shrinker[Any], referee: _Referee) -> None:
    while len(shrinker.steps) > 1 and not referee.confirms(shrinker.text):
        del shrinker.steps[(len(shrinker.steps) + 1) // 2 :]


def _from_whole_lines(shrinker: Shrinker[str], whole: str) -> Shrinker[str] | None:
    """A shrinker that starts from the last step in which every line was one of the original's."""
    original = Counter(whole.split("\n"))
    for text in reversed(shrinker.steps):
        if Counter(text.split("\n")) <= original:
            return shrinker.restarted(text, text)
    return None


def as_they_are(texts: Iterator[str]) -> Iterator[tuple[str, str]]:
    return ((text, text) for text in texts)


def _line_numbers(whole: str, text: str) -> tuple[int, ...]:
    """The numbers, from 1, that the text's lines have in `whole`, if they are in order there."""
    wanted = list(filter(None, text.split("\n")))
    # If lines repeat, prefer the place where the text's lines stand next to each other.
    skipped = whole.count("\n", 0, max(0, f"\n{whole}\n".find(f"\n{text}\n")))
    rest = enumerate(whole.split("\n")[skipped:], skipped + 1)
    numbers = tuple(next((n for n, line in rest if line == own), 0) for own in wanted)
    return numbers if all(numbers) else ()
