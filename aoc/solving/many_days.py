"""Going through several days, where one day's trouble does not stop the next."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import FAILED, AocError, SetupError
from aoc.model.job import Progress
from aoc.model.result import Failure, Fault, Result
from aoc.solving.roster import unrun
from aoc.workspace.outline import implementation_names
from aoc.workspace.registry import Day

Item = TypeVar("Item")


class NothingToRunError(SetupError):
    """Among several days, such a day is skipped."""


def each_day(
    days: Iterable[Day],
    work: Callable[[Day], Iterable[Item]],
    on_trouble: Callable[[Day, AocError], Iterable[Item]] | None,
) -> Iterator[Item]:
    """Without `on_trouble`, as when one day was named, its error is the command's."""
    for day in days:
        try:
            yield from work(day)
        except AocError as error:
            if on_trouble is None:
                raise
            yield from on_trouble(day, error)


def as_results(day: Day, error: AocError, part: int | None, impl: str | None) -> list[Result]:
    kind = Fault.NOT_RUN if isinstance(error, NothingToRunError) else Fault.SETUP
    return unrun(day, impl or DEFAULT_IMPL, part, Failure(kind, str(error)))


def having_impl(days: list[Day], impl: str | None) -> list[Day]:
    if impl in (None, DEFAULT_IMPL):
        return days
    if chosen := [day for day in days if impl in implementation_names(day)]:
        return chosen
    raise SetupError(f"None of these days has an implementation `{impl}`.", "See `aoc status`.")


def show_how_far(progress: Progress, days: list[Day], latest: Result) -> None:
    done = [day.puzzle for day in days].index(latest.puzzle) + 1
    progress.advanced(f"{done} of {len(days)} days", done / len(days))


def worst_status(failed: bool, problems: Iterable[AocError], otherwise: int = 0) -> int:
    """A failed solution comes before another day's set-up, and that before an outage."""
    statuses = (p.exit_status for p in problems if not isinstance(p, NothingToRunError))
    return FAILED if failed else min(statuses, default=otherwise)
