"""`aoc test`: every implementation on every example."""

from collections.abc import Iterator
from dataclasses import replace

from aoc.registry.catalog import Day
from aoc.values.errors import AocError
from aoc.values.result import Result, Status
from aoc.workflows.judge import Judge, not_run
from aoc.workflows.run import ends_debugging, having_impl
from aoc.workspace.examples import read_examples

EXAMPLE_TIMEOUT_SECONDS = 10.0


def check_day(judge: Judge, day: Day, part: int | None, impl: str | None) -> Iterator[Result]:
    judge = replace(judge, preload=True)
    examples = read_examples(day)
    roster = judge.roster(day, part, impl)
    batches = [judge.solve_each(day, solver, examples) for solver in roster.solvers]
    for batch in (judge.unloadable(day, roster), *batches):
        for result in batch:
            yield result
            if ends_debugging(judge, result):
                return


def check_days(
    judge: Judge, days: list[Day], part: int | None, impl: str | None
) -> Iterator[Result]:
    for day in having_impl(days, impl):
        try:
            yield from check_day(judge, day, part, impl)
        except AocError as error:
            yield from not_run(day, part, impl, error)


def passed(results: list[Result]) -> bool:
    """Having had nothing to check is a failure."""
    checked = any(result.status is Status.RIGHT for result in results)
    return checked and not any(result.failed for result in results)
