"""Deciding whether results agree or differ. Every mode of `aoc compare` uses these rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from aoc.inputs.known_answers import TYPED, KnownAnswers
from aoc.model.job import Case
from aoc.model.result import Fault, Result, Status
from aoc.workspace.session import Session

Row = list[Result]
"""The results of several solutions for the same part and the same input."""

WHOLE_NUMBER = re.compile(r"-?[0-9]{1,4000}")
WHAT_HAPPENED = {
    Status.WRONG: "its answer is wrong",
    Status.UNSOLVED: "it gives no answer",
    Status.ERROR: "it fails",
    Status.TIMEOUT: "it runs out of time",
    Status.SKIPPED: "it was skipped",
}


class Unranked(NamedTuple):
    """Why a solution has no rank."""

    label: str
    """A few words for the JSON, such as `error on example 1`."""
    because: str
    """The end of a sentence that begins "It has no rank, because"."""


class Lapse(NamedTuple):
    """Why a solution gave no answer. Two equal lapses count as the same failure."""

    fault: Fault | None
    exception: str | None = None
    last_frame: str = ""


@dataclass(frozen=True)
class Disagreement:
    part: int
    input: str
    answers: dict[str, str]
    with_main_blocks: tuple[str, ...] = ()
    """The implementations whose part was called by us, although their file has a main block."""


def lapse_of(result: Result) -> Lapse | None:
    failure = result.failure
    if failure is None:
        return Lapse(None) if result.answer is None else None
    # Only an exception has a meaningful place. A timeout stops the code at a random line.
    traceback = (failure.traceback or "") if failure.kind is Fault.EXCEPTION else ""
    return Lapse(failure.kind, failure.exception, traceback.rpartition('File "')[2])


def with_answers(results: Iterable[Result]) -> Row:
    return [result for result in results if result.answer is not None and not result.failure]


def has_two_answers(row: Row) -> bool:
    return len({result.answer for result in with_answers(row)}) > 1


def order_of(row: Row) -> list[bool]:
    """For each pair of whole-number answers, whether the first is larger than the second."""
    numbers = [int(r.answer) for r in row if r.answer and WHOLE_NUMBER.fullmatch(r.answer)]
    return [one > other for one in numbers for other in numbers]


def differ(row: Row) -> bool:
    """Whether the answers differ, or a solution failed, or only some solutions answered."""
    is_partly_answered = 0 < len(with_answers(row)) < len(row)
    return has_two_answers(row) or is_partly_answered or any(result.failure for result in row)


def agree(row: Row) -> bool:
    """Whether at least two solutions answered, and all gave the same answer."""
    return len(with_answers(row)) > 1 and not has_two_answers(row)


def rows_of(results: Iterable[Result]) -> list[Row]:
    """Group results by case and part. Cases are told apart by identity, since names can repeat."""
    rows: dict[tuple[int, int], Row] = {}
    for result in results:
        if result.case:
            rows.setdefault((id(result.case), result.part), []).append(result)
    return list(rows.values())


def cases_in(rows: Iterable[Row]) -> list[Case]:
    return list({id(row[0].case): row[0].case for row in rows if row[0].case}.values())


def count_cases(rows: Iterable[Row]) -> int:
    return len(cases_in(rows))


def with_doubts_settled(results: list[Result], session: Session) -> list[Result]:
    """The results, without each doubt that an accepted answer or a certain answer settles.

    A saved answer settles nothing, because it may have come from the same misreading.
    """
    certain = {(id(r.case), r.part, r.answer) for r in with_answers(results) if not r.doubt}

    def is_settled(result: Result) -> bool:
        if not (result.doubt and result.answer and result.case):
            return False
        if (id(result.case), result.part, result.answer) in certain:
            return True
        known = KnownAnswers(session.workspace, result.puzzle)
        return known.for_input(result.case.text, at_least=TYPED).get(result.part) == result.answer

    return [result._replace(doubt=None) if is_settled(result) else result for result in results]


def first_fault(results: Iterable[Result]) -> Unranked | None:
    """The reason why a solution with these results cannot be ranked, or None if it can."""
    for result in results:
        if result.fault is Fault.NOT_READ:
            return Unranked("it never read its input", "it never read its input")
        if result.doubt and result.status is Status.OK:
            return Unranked("its answer is in doubt", "its answer is in doubt")
        if not result.answered:
            where = f" on {result.input}" if result.input else ""
            what = WHAT_HAPPENED[result.status]
            if result.fault is Fault.UNSTEADY:
                what = "its answer changes from run to run"
            return Unranked(f"{result.status}{where}", f"{what}{where}")
    return None


def disagreements_in(results: list[Result]) -> list[Disagreement]:
    """The inputs with no known answer on which solutions disagree.

    A solution that failed the part on any input is not counted.
    """
    failed = {(result.impl, result.part) for result in results if result.failed}
    open_results = (r for r in results if r.status is Status.OK and (r.impl, r.part) not in failed)
    return [
        Disagreement(
            row[0].part,
            row[0].input or "",
            {result.impl: result.answer or "" for result in row},
            tuple(result.impl for result in row if result.solution.as_itself),
        )
        for row in rows_of(open_results)
        if has_two_answers(row)
    ]
