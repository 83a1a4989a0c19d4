"""Looking for an input on which solutions differ: a stored input, a generated one, or a piece."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from aoc.model.job import Case, Job
from aoc.model.result import Fault, Result
from aoc.model.solution import Solution
from aoc.tools.compare.agreement import (
    Row,
    agree,
    count_cases,
    differ,
    has_two_answers,
    rows_of,
    with_answers,
)
from aoc.tools.compare.entrants import examples_for
from aoc.tools.compare.generating import Generator
from aoc.tools.fuzz.participants import Panel, patience_after, variant
from aoc.tools.fuzz.schedule import Schedule, pieces_of

BATCH_SECONDS = 0.2
SHARE_WITH_A_PROCESS_EACH = 32
PIECES_FOR_EACH_CORE = 2


class InputSource(Enum):
    EXAMPLE = auto()
    INPUT = auto()
    GENERATED = auto()
    PIECE = auto()


class DifferingInput(NamedTuple):
    """An input on which the solutions differ, before it has been shrunk."""

    origin: InputSource
    source: Case
    """The case as it was stored or generated.

    For a piece, this is the case that it was cut from.
    """
    row: Row
    size: int = 0
    seed: str = ""

    @property
    def text(self) -> str:
        assert self.row[0].case
        return self.row[0].case.text

    @property
    def depends_on_seed(self) -> bool:
        return self.origin in (InputSource.GENERATED, InputSource.PIECE)


@dataclass
class Tally:
    tried: Counter[InputSource] = field(default_factory=Counter)
    """For each source, the number of cases that at least one solution answered."""
    agreed: Counter[InputSource] = field(default_factory=Counter)
    agreeing: set[str] = field(default_factory=set)
    largest_size: int = 0

    def add(self, origin: InputSource, rows: list[Row]) -> None:
        self.tried[origin] += count_cases(filter(with_answers, rows))
        self.agreed[origin] += count_cases(rows := list(filter(agree, rows)))
        self.agreeing |= {result.impl for row in rows for result in with_answers(row)}


@dataclass
class Search:
    panel: Panel
    label: str
    tally: Tally = field(default_factory=Tally)
    _on_given: list[Result] = field(default_factory=list)

    def given(
        self, examples: list[Case], inputs: list[Case], timeout: float
    ) -> DifferingInput | None:
        """Try the examples and the stored inputs.

        Two different answers are preferred to a failure. An input is preferred to an example, since
        `aoc test` already shows the examples.
        """
        panel, progress = self.panel, self.panel.runner.session.progress
        progress.advanced(f"{self.label}: the examples and inputs", 0)

        def jobs_for(solution: Solution) -> list[Job]:
            cases = (*examples_for(solution, examples), *inputs)
            return [panel.job(solution, [case], timeout) for case in cases]

        rows = panel.first_rows(jobs_for)
        self._on_given = [result for row in rows for result in row]
        for slow in filter(_is_only_slow, self._on_given):
            progress.note(
                f"{slow.impl} had no answer to part {slow.part} on {slow.input} after "
                f"{timeout:g} s, so it is not compared there. --timeout allows more."
            )
        rows = rows_of(result for result in self._on_given if not _is_only_slow(result))
        for row in rows:
            if agree(row) and row[0].failed:
                progress.note(
                    f"They share a wrong answer to part {row[0].part} on {row[0].input}: "
                    f"{row[0].answer}, where {row[0].expected} is expected."
                )
        self.tally.add(InputSource.EXAMPLE, [row for row in rows if row[0].is_example])
        self.tally.add(InputSource.INPUT, [row for row in rows if not row[0].is_example])
        rows.sort(key=lambda row: (not has_two_answers(row), row[0].is_example, row[0].part))
        for row in filter(differ, rows):
            assert row[0].case
            return DifferingInput(
                InputSource.EXAMPLE if row[0].is_example else InputSource.INPUT, row[0].case, row
            )
        return None

    def generated(
        self, generator: Generator, schedule: Schedule, seconds: float
    ) -> DifferingInput | None:
        panel, began, shares_processes = self.panel, time.monotonic(), True
        for size, seeds in schedule.batches():
            if not shares_processes:
                seeds = seeds[: 1 + len(seeds) // SHARE_WITH_A_PROCESS_EACH]
            made = zip(generator.cases(size, seeds, BATCH_SECONDS), seeds, strict=False)
            unique = {case.text: (case, seed) for case, seed in made}
            cases = [case for case, _ in unique.values()]
            rows = panel.rows(
                panel.batches(cases, schedule.timeout, BATCH_SECONDS)
                if shares_processes
                else [job for case in cases for job in panel.fresh(case, schedule.timeout)]
            )
            schedule.heed(size, (result for row in rows for result in row))
            self.tally.add(InputSource.GENERATED, _finished_by_all(rows))
            self.tally.largest_size = max(self.tally.largest_size, size)
            if suspects := [row[0].case for row in rows if differ(row) and row[0].case]:
                case = min(suspects, key=lambda case: len(case.text))
                for row in filter(differ, panel.rows(panel.fresh(case, schedule.timeout))):
                    return DifferingInput(
                        InputSource.GENERATED, case, row, size, unique[case.text][1]
                    )
                if shares_processes:
                    shares_processes = False
                    panel.runner.session.progress.note(
                        "A difference vanished in a fresh process, so something keeps state "
                        "between inputs, or is random. Going on more slowly, with a process for "
                        "each input."
                    )
            if not (self._goes_on(began, seconds) and panel.solutions):
                break
        return None

    def pieces(
        self, cases: list[Case], seed: int, timeout: float, seconds: float
    ) -> DifferingInput | None:
        """Try pieces of the cases.

        Only different answers count, and failures do not, because a piece may not be a valid input.
        """
        panel, began, pieces = self.panel, time.monotonic(), pieces_of(cases, seed)
        waits = dict.fromkeys(panel.solutions, 0.0)
        for result in self._on_given:
            waits[result.solution] = max(waits[result.solution], patience_after(result, timeout))
        while some := list(islice(pieces, PIECES_FOR_EACH_CORE * panel.runner.parallel)):
            sources = {text: source for source, text in some}
            jobs = [
                panel.job(solution, [case], wait or timeout)
                for case in [variant(source, text) for source, text in some]
                for solution, wait in waits.items()
            ]
            rows = rows_of(with_answers(panel.results(jobs)))
            self.tally.add(InputSource.PIECE, rows)
            for row in filter(has_two_answers, rows):
                assert row[0].case
                return DifferingInput(InputSource.PIECE, sources[row[0].case.text], row)
            if not self._goes_on(began, seconds):
                break
        return None

    def _goes_on(self, began: float, seconds: float) -> bool:
        spent = time.monotonic() - began
        label = f"{self.label}: {self.tally.tried.total():,} inputs"
        self.panel.runner.session.progress.advanced(label, spent / seconds)
        return spent < seconds


def _is_only_slow(result: Result) -> bool:
    """Whether this is a timeout on a real input.

    A simple solution can be that slow and still right.
    """
    return result.fault is Fault.TIMEOUT and not result.is_example


def _finished_by_all(rows: Iterable[Row]) -> list[Row]:
    """The rows of the cases that every solution reached.

    A batch has a time limit, so quick solutions get through more cases than slow ones.
    """
    rows = list(rows)
    fullest = {row[0].part: len(row) for row in sorted(rows, key=len)}
    short = {id(row[0].case) for row in rows if len(row) < fullest[row[0].part]}
    return [row for row in rows if id(row[0].case) not in short]
