"""The solutions that take part in fuzzing. One that turns out to be unable to run is dropped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from aoc.basics.errors import SetupError
from aoc.model.job import Case, Job, Origin
from aoc.model.result import Fault, Result, Status
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.tools.compare.agreement import Row, rows_of, with_answers
from aoc.tools.compare.other_files import file_notes, without_other_files

# These faults would occur on any input, so they drop a solution and are not a counterexample.
UNFIT = (Fault.NO_LIBRARY, Fault.NOT_READ, Fault.BREACH)
LEAST_PATIENCE_SECONDS, PATIENCE_FACTOR = 0.25, 4


@dataclass
class Panel:
    runner: Runner
    part: int | None
    solutions: list[Solution]
    left_out: list[Result]
    answering: set[tuple[Solution, int]] = field(default_factory=set)
    """Each solution and part that has answered at least once.

    A part that never answers is a stub.
    """

    def job(self, solution: Solution, cases: Sequence[Case], timeout: float) -> Job:
        return self.runner.with_timeout(timeout).job(solution, cases, self.part)

    def fresh(self, case: Case, timeout: float) -> list[Job]:
        """A job for each solution, each in a new process."""
        return [self.job(solution, [case], timeout) for solution in self.solutions]

    def batches(self, cases: Sequence[Case], timeout: float, seconds: float) -> list[Job]:
        """Jobs that run many cases in one process.

        A program needs a process for each case, so its cases are spread over all the cores instead.
        """
        return [
            self.job(solution, cases[lane::lanes], timeout)._replace(
                batch_seconds=seconds, may_share=True
            )
            for solution in self.solutions
            for lanes in [self.runner.parallel if solution.is_program else 1]
            for lane in range(min(lanes, len(cases)))
        ]

    def results(self, jobs: Iterable[Job]) -> list[Result]:
        # The hints about a failing example would be wrong for a cut input.
        return list(self.runner.run(jobs, with_hints=False))

    def rows(self, jobs: Iterable[Job]) -> list[Row]:
        """Run jobs on valid inputs and group the results. Solutions that cannot run are dropped."""
        return self._rows_of(self.results(jobs))

    def first_rows(self, jobs_for: Callable[[Solution], list[Job]]) -> list[Row]:
        """Like `rows`, and from now on each solution goes without the files that it can."""
        everyones = self.results([job for solution in self.solutions for job in jobs_for(solution)])
        results: list[Result] = []
        for index, solution in enumerate(self.solutions):
            own = [result for result in everyones if result.solution == solution]
            self.solutions[index], own = without_other_files(
                solution, own, lambda leaner: self.results(jobs_for(leaner))
            )
            results += own
        for note in file_notes(results):
            self.runner.session.note_once(note)
        return self._rows_of(results)

    def _rows_of(self, results: list[Result]) -> list[Row]:
        self.answering |= {(result.solution, result.part) for result in with_answers(results)}
        for result in results:
            if result.fault is Fault.NO_PARAMETER:
                raise SetupError(result.error or "")
            if result.solution in self.solutions and self._is_unfit(result):
                self.solutions.remove(result.solution)
                self.left_out.append(result._replace(case=None, answer=None))
        return rows_of(filter(self._counts, results))

    def _is_unfit(self, result: Result) -> bool:
        if result.fault is Fault.UNCLEAR:
            return all(solution != result.solution for solution, _ in self.answering)
        return bool(result.failure and (result.failure.on_loading or result.fault in UNFIT))

    def _counts(self, result: Result) -> bool:
        if result.status is Status.UNSOLVED or result.fault is Fault.UNCLEAR:
            return (result.solution, result.part) in self.answering
        return result.status is not Status.SKIPPED and result.solution in self.solutions


def variant(case: Case, text: str) -> Case:
    """The same case with another text.

    It keeps its parameters and parts, but has no known answer.
    """
    origin = case.origin if case.is_example else Origin.MADE
    expected = dict.fromkeys(case.expected, "")
    return case._replace(text=text, expected=expected, origin=origin, path=None)


def patience_after(result: Result, most: float) -> float:
    """How long to wait for a solution on a piece of the input that gave this result.

    The wait is short, because a cut input often sends a solution into an endless loop.
    """
    if result.times is None:
        return most
    return min(most, LEAST_PATIENCE_SECONDS + PATIENCE_FACTOR * result.elapsed)
