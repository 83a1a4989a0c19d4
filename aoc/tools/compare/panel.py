"""The solutions that a fuzz asks, and which of them still have a say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from aoc.basics.errors import SetupError
from aoc.core.harness import Harness
from aoc.core.job import Case, Job, Origin
from aoc.core.result import Fault, Result, Status
from aoc.core.solution import Solution
from aoc.tools.compare.agreement import Row, rows_of, with_answers

# These would be the same on any input, so they are no finding.
UNFIT = (Fault.NO_LIBRARY, Fault.NOT_READ, Fault.BREACH)
LEAST_PATIENCE_SECONDS, PATIENCE_FACTOR = 0.25, 4


@dataclass
class Panel:
    harness: Harness
    part: int | None
    solutions: list[Solution]
    left_out: list[Result]
    answering: set[tuple[Solution, int]] = field(default_factory=set)
    """The parts that have given an answer. One that never does is a stub."""

    def job(self, solution: Solution, cases: Sequence[Case], timeout: float) -> Job:
        return self.harness.with_timeout(timeout).job(solution, cases, self.part)

    def fresh(self, case: Case, timeout: float) -> list[Job]:
        return [self.job(solution, [case], timeout) for solution in self.solutions]

    def batches(self, cases: Sequence[Case], timeout: float, seconds: float) -> list[Job]:
        """Many cases to a process. A program cannot share one, so it gets every core instead."""
        return [
            self.job(solution, cases[lane::lanes], timeout)._replace(
                batch_seconds=seconds, may_share=True
            )
            for solution in self.solutions
            for lanes in [self.harness.parallel if solution.is_program else 1]
            for lane in range(min(lanes, len(cases)))
        ]

    def results(self, jobs: Iterable[Job]) -> list[Result]:
        # Not through the harness, whose advice on a failing example does not hold for a cut one.
        return list(self.harness.runner.run(jobs, self.harness.parallel))

    def rows(self, jobs: Iterable[Job]) -> list[Row]:
        """On valid inputs, where a failure says something about the solution."""
        results = self.results(jobs)
        self.answering |= {(result.solution, result.part) for result in with_answers(results)}
        for result in results:
            if result.fault is Fault.NO_PARAMETER:
                raise SetupError(result.error or "")
            if result.solution in self.solutions and self._is_unfit(result):
                self.solutions.remove(result.solution)
                self.left_out.append(result._replace(case=None, answer=None))
        return rows_of(filter(self._has_a_say, results))

    def _is_unfit(self, result: Result) -> bool:
        if result.fault is Fault.UNCLEAR:
            return all(solution != result.solution for solution, _ in self.answering)
        return bool(result.failure and (result.failure.on_loading or result.fault in UNFIT))

    def _has_a_say(self, result: Result) -> bool:
        if result.status is Status.UNSOLVED or result.fault is Fault.UNCLEAR:
            return (result.solution, result.part) in self.answering
        return result.status is not Status.SKIPPED and result.solution in self.solutions


def variant(case: Case, text: str) -> Case:
    """With the case's parameters, and for its parts, but with no known answer."""
    origin = case.origin if case.is_example else Origin.MADE
    expected = dict.fromkeys(case.expected, "")
    return case._replace(text=text, expected=expected, origin=origin, path=None)


def patience_after(result: Result, most: float) -> float:
    """For a piece of the same input. A cut one often sends a solution round in circles."""
    if result.times is None:
        return most
    return min(most, LEAST_PATIENCE_SECONDS + PATIENCE_FACTOR * sum(result.times))
