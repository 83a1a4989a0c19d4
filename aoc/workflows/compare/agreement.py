"""Who answered soundly, and where their answers differ."""

from collections.abc import Iterable
from dataclasses import dataclass

from aoc.values.case import Case
from aoc.values.result import Result, Status


@dataclass(frozen=True)
class Disagreement:
    part: int
    input: str
    answers: dict[str, str]


def first_fault(results: Iterable[Result]) -> str | None:
    for result in results:
        if not result.answered:
            return f"{result.status} on {result.input}" if result.input else str(result.status)
    return None


def differ(results: Iterable[Result]) -> bool:
    """Whether these, on one part and case, have two answers between them."""
    return len({result.answer for result in results if result.answer and not result.failure}) > 1


def disagreements_in(results: list[Result]) -> list[Disagreement]:
    """On inputs with no known answer, among those that have not failed anywhere in that part."""
    failed = {(result.impl, result.part) for result in results if result.failed}
    rows: dict[tuple[int, int], tuple[Case, list[Result]]] = {}
    for result in results:
        if result.status is Status.OK and result.case and (result.impl, result.part) not in failed:
            rows.setdefault((result.part, id(result.case)), (result.case, []))[1].append(result)
    return [
        Disagreement(part, case.label, {result.impl: result.answer or "" for result in row})
        for (part, _), (case, row) in rows.items()
        if differ(row)
    ]
