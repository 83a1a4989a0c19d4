"""`run --strict`: a solved part that cannot be checked is a failure."""

from aoc.registry.catalog import Day
from aoc.values.puzzle import Date
from aoc.values.result import Failure, Fault, Result, Status
from aoc.workflows.cases import own_case
from aoc.workflows.session import Session


class Strictness:
    """It asks the site only about parts with no known answer: once a year, then once a day."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._calendars: dict[int, dict[Date, int]] = {}

    def bring_in_answers(self, day: Day, parts: tuple[int, ...]) -> None:
        session, date = self._session, day.puzzle.date
        case = own_case(session, day.puzzle)
        lacking = [part for part in parts if not case or part not in case.expected]
        if not (date and lacking and session.token):
            return
        from aoc.workflows.fetch import adopt_answers, catch_up

        client = session.client
        if set(lacking) - client.records.answers(date).keys():
            if date.year not in self._calendars:
                self._calendars[date.year] = client.calendar(date.year)
            catch_up(session, date, self._calendars[date.year].get(date, 0))
        adopt_answers(session, date)

    def judged(self, result: Result) -> Result:
        if result.failed or (result.status is Status.RIGHT and not result.is_example):
            return result
        why = self._why_unchecked(result)
        return result._replace(failure=Failure(Fault.UNCHECKED, why)) if why else result

    def _why_unchecked(self, result: Result) -> str | None:
        session, date = self._session, result.puzzle.date
        if date and session.token:
            if session.client.records.stars(date) < result.part:
                return None
            reason = result.error or (
                f"{result.input} is not this account's input"
                if result.answer
                else "it has no answer"
            )
            return f"This part is solved, and cannot be checked: {reason.rstrip('.')}."
        if result.status is Status.UNSOLVED or not (date or result.status is Status.OK):
            return None
        lack = "no answer is known" if result.status is Status.OK else "there is no input"
        step = "Set AOC_SESSION, or run `aoc login`." if date else "Keep one with --save."
        return f"It cannot be checked: {(result.error or lack).rstrip('.')}. {step}"
