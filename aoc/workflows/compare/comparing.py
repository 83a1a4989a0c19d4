"""`aoc compare` over its days: the defaults of each mode, and the exit status."""

import os
from collections.abc import Callable, Iterator
from typing import TypeVar

from aoc.registry.catalog import Day
from aoc.values.errors import BAD_SETUP, AocError
from aoc.values.job import Output
from aoc.workflows.compare.field import CompareRequest, find_plugins
from aoc.workflows.compare.fuzz import FuzzReport, fuzz
from aoc.workflows.compare.scale import Scaling, scale
from aoc.workflows.compare.table import Comparison
from aoc.workflows.harness import Harness
from aoc.workflows.many_days import each_day, worst_status

TIMEOUT_SECONDS, FUZZ_TIMEOUT_SECONDS = 60.0, 2.0
BUDGET_SECONDS, SCALE_BUDGET_SECONDS = 4.0, 8.0

Report = TypeVar("Report", Comparison, FuzzReport, Scaling)
Mode = Callable[[Harness, Day, CompareRequest], Report]


def seed_for(mode: object, given: int | None) -> int:
    """Each fuzz should try new inputs, but timings should be repeatable."""
    return given if given is not None else int.from_bytes(os.urandom(2)) if mode is fuzz else 0


def budget_for(mode: object, given: float | None) -> float:
    return given or (SCALE_BUDGET_SECONDS if mode is scale else BUDGET_SECONDS)


def compare_days(
    harness: Harness, days: list[Day], mode: Mode[Report], request: CompareRequest, *, many: bool
) -> Iterator[Report | AocError]:
    find_plugins(harness, request.plugins)  # A wrong name is the command's error, not each day's.
    usual = FUZZ_TIMEOUT_SECONDS if mode is fuzz else TIMEOUT_SECONDS
    # A print in a solution would be repeated in every sample, and timed.
    harness = harness.with_timeout(harness.limits.timeout or usual)._replace(
        output=Output.DISCARDED
    )

    def work(day: Day) -> list[Report | AocError]:
        return [mode(harness, day, request)]

    return each_day(days, work, (lambda _, error: [error]) if many else None)


def exit_status(reports: list[Report], problems: list[AocError]) -> int:
    failed = any(report.failed for report in reports)
    return worst_status(failed, problems, 0 if reports else BAD_SETUP)
