"""Who answered soundly, and where their answers differ."""

from dataclasses import dataclass

from aoc.values.case import Case
from aoc.values.result import Result, Status

ANSWERED = (Status.OK, Status.RIGHT)


@dataclass(frozen=True)
class Disagreement:
    part: int
    input: str
    answers: dict[str, str]


def result_on(case: Case | None, results: list[Result]) -> Result | None:
    return next((result for result in results if case and result.input == case.label), None)


def first_fault(results: list[Result]) -> str | None:
    for result in results:
        if result.status not in ANSWERED:
            return f"{result.status} on {result.input}" if result.input else str(result.status)
    return None


def disagreements_in(results: list[Result]) -> list[Disagreement]:
    answers: dict[tuple[int, str], dict[str, str]] = {}
    for result in results:
        if result.status is Status.OK and result.input and result.answer:
            answers.setdefault((result.part, result.input), {})[result.impl] = result.answer
    return [
        Disagreement(part, label, by_impl)
        for (part, label), by_impl in answers.items()
        if len(set(by_impl.values())) > 1
    ]
