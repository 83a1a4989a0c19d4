"""`--fuzz`: looking for the smallest generated input on which implementations differ."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.errors import SetupError
from aoc.values.result import Result, Status
from aoc.values.solution import Solution
from aoc.workflows.compare.agreement import differ
from aoc.workflows.compare.field import CompareRequest, roster_for
from aoc.workflows.compare.generating import generated
from aoc.workflows.compare.shrink import shrink
from aoc.workflows.harness import Harness
from aoc.workspace.examples import read_examples

SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100)
FIRST_BATCH = 128
LARGEST_BATCH = 2048
BATCH_SECONDS = 0.5
SMALLER_SEARCH_SECONDS = 1.0
SHRINK_SECONDS = 4.0
# Sizes stop growing once a case has slowed by this share of the timeout: slow is not hung.
SLOW_SHARE = 0.1
LABEL = "counterexample"

Solver = tuple[Solution, int]


@dataclass(frozen=True)
class Counterexample:
    text: str
    part: int
    results: list[Result]
    size: int
    generated_text: str


@dataclass(frozen=True)
class FuzzReport:
    day: Day
    seed: int
    implementations: list[str]
    """Those that gave any answer."""
    cases: int
    largest_size: int
    left_out: list[Result]
    counterexample: Counterexample | None

    @property
    def results(self) -> list[Result]:
        return [*self.left_out, *(self.counterexample.results if self.counterexample else ())]

    @property
    def failed(self) -> bool:
        broken = any(result.failed for result in self.left_out)
        return broken or self.counterexample is not None or not self.implementations


def fuzz(harness: Harness, day: Day, request: CompareRequest) -> FuzzReport:
    harness = harness._replace(preloads=True)
    solutions, broken = roster_for(harness, day, request)
    solvers = [(s, part) for part in day.parts(request.part) for s in solutions if part in s.parts]
    search = _Search(harness, day, request.seed, solvers, broken)
    try:
        found = search.run(SIZES, request.budget) if solvers else None
        # A rare fault shows first on large inputs. Now that it is known, small ones are worth more.
        while found and (smaller := [size for size in SIZES if size < found.size]):
            again = search.run(smaller, SMALLER_SEARCH_SECONDS)
            if again is None:
                break
            found = again
        found = found and search.reduced(found)
    finally:
        harness.session.progress.clear()
    names = list(dict.fromkeys(s[0].name for s in search.solvers if s in search.answering))
    return FuzzReport(
        day, request.seed, names, search.cases, search.largest, search.left_out, found
    )


def save_counterexample(report: FuzzReport, impl: str) -> None:
    """As an example whose answer is that implementation's."""
    from aoc.workspace.example_edits import append_examples

    found = report.counterexample
    assert found
    answers = {result.impl: result.answer for result in found.results if result.answer}
    if impl not in answers:
        raise SetupError(
            f"Not saved: `{impl}` has no answer for it.",
            f"Add --seed {report.seed} and name one that has: {', '.join(answers) or 'none'}.",
        )
    present = read_examples(report.day)
    if not any(example.text == found.text and example.covers(found.part) for example in present):
        name = f"fuzz, seed {report.seed}, answer from {impl}"
        append_examples(report.day, [Case(name, found.text, {found.part: answers[impl]})])


class _Search:
    def __init__(
        self, harness: Harness, day: Day, seed: int, solvers: list[Solver], left_out: list[Result]
    ) -> None:
        self.harness, self.day, self.seed = harness, day, seed
        self.solvers, self.left_out = list(solvers), left_out
        self.answering: set[Solver] = set()
        self.fixed_cost: dict[Solver, float] = {}
        self.one_case_each = False
        self.size_limit = SIZES[-1]
        self.cases = self.largest = 0
        self.passes = count()

    def run(self, sizes: Sequence[int], seconds: float) -> Counterexample | None:
        began = time.monotonic()
        for size, seeds in self._batches(sizes):
            if found := self._try_batch(size, seeds):
                return found
            spent = time.monotonic() - began
            if spent > seconds:
                break
            label = f"Fuzzing {self.day.puzzle}: {self.cases:,} inputs"
            self.harness.session.progress.advanced(label, spent / seconds)
        return None

    def reduced(self, found: Counterexample) -> Counterexample:
        """A smaller input counts only if it fails in the same way: it may not be a valid one."""
        if all(result.answer is None for result in found.results):
            return found
        confirmed = {found.text: found.results}

        def still_fails(text: str) -> bool:
            self.harness.session.progress.advanced(
                f"Reducing it: {text.count(chr(10)) + 1} lines", 1
            )
            confirmed[text] = list(self._fresh_row(found.part, text).values())
            return _pattern(confirmed[text]) == _pattern(found.results)

        text = shrink(found.text, still_fails, SHRINK_SECONDS)
        return replace(found, text=text, results=confirmed[text])

    def _batches(self, sizes: Sequence[int]) -> Iterator[tuple[int, list[str]]]:
        """Passes over the sizes, smallest first, with more cases each time."""
        for number in self.passes:
            batch = min(LARGEST_BATCH, FIRST_BATCH << min(number, 10))
            for size in sizes:
                if size <= self.size_limit:
                    cases = max(1, batch * 4 // max(4, size) // (32 if self.one_case_each else 1))
                    yield size, [f"{self.seed}/{number}/{size}/{case}" for case in range(cases)]

    def _try_batch(self, size: int, seeds: list[str]) -> Counterexample | None:
        texts = list(dict.fromkeys(generated(self.harness, self.day, size, seeds, BATCH_SECONDS)))
        columns = {}
        for solver in list(self.solvers):
            results = self._batch_results(solver, texts)
            if results[-1].status is Status.SKIPPED or (
                results[-1].failure and results[-1].failure.on_loading
            ):
                self.solvers.remove(solver)
                self.left_out.append(results[-1]._replace(case=None))
                continue
            columns[solver] = results
            # Where one failed or ran out of time, the rest need not go further.
            texts = texts[: len(results)]
            if any(result.answer for result in results):
                self.answering.add(solver)
            if self._has_slowed(solver, results):
                self.size_limit = min(self.size_limit, size)
        self.cases += len(texts)
        self.largest = max(self.largest, size)
        for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
            for part in sorted({solver[1] for solver in columns}):
                row = {s: results[index] for s, results in columns.items() if s[1] == part}
                if self._differ(row):
                    return self._confirm(part, size, texts[index])
        return None

    def _has_slowed(self, solver: Solver, results: list[Result]) -> bool:
        """Against its first batch, because a fixed cost such as a late import is no growth."""
        slowest = max(result.seconds or 0 for result in results)
        growth = slowest - self.fixed_cost.setdefault(solver, slowest)
        return growth > SLOW_SHARE * (self.harness.limits.timeout or float("inf"))

    def _batch_results(self, solver: Solver, texts: list[str]) -> list[Result]:
        results: list[Result] = []
        for batch in [[text] for text in texts] if self.one_case_each else [texts]:
            job = self.harness.job(solver[0], [Case(LABEL, text) for text in batch], solver[1])
            results += self.harness.run([job._replace(batch_seconds=BATCH_SECONDS)])
            if results[-1].failure:
                break
        return results

    def _differ(self, row: dict[Solver, Result]) -> bool:
        """A stub that never answers is no finding. One that answers only sometimes is."""
        answers = {result.answer for solver, result in row.items() if solver in self.answering}
        return len(answers) > 1 or any(result.failed for result in row.values())

    def _confirm(self, part: int, size: int, text: str) -> Counterexample | None:
        row = self._fresh_row(part, text)
        if self._differ(row):
            return Counterexample(text, part, list(row.values()), size, text)
        if not self.one_case_each:
            self.one_case_each = True
            self.harness.session.progress.note(
                "A difference vanished in a fresh process, so something keeps state between "
                "inputs, or is random. Going on more slowly, with a process for each input."
            )
        return None

    def _fresh_row(self, part: int, text: str) -> dict[Solver, Result]:
        case = Case(LABEL, text)
        return {s: self.harness.solve(s[0], case, part)[0] for s in self.solvers if s[1] == part}


def _pattern(results: list[Result]) -> tuple[bool, list[tuple[Status, str | None]]]:
    """Whether answers differ, and who fails with which kind of error."""
    return differ(results), [(r.status, r.failure and r.failure.exception) for r in results]
