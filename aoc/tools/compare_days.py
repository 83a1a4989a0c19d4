"""Running a mode of `aoc compare` on each chosen day, and working out the exit status."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from aoc.basics.errors import BAD_SETUP, AocError
from aoc.model.job import Output
from aoc.runner.runner import Runner
from aoc.solving.many_days import each_day, worst_status
from aoc.solving.roster import choose_python
from aoc.tools.compare.plugins import find_plugins
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.revisions import exported
from aoc.tools.compare.scale import Scaling
from aoc.tools.compare.table import Comparison
from aoc.tools.fuzz.fuzzing import FuzzReport, fuzz
from aoc.workspace.registry import Day

Report = TypeVar("Report", Comparison, FuzzReport, Scaling)
Mode = Callable[[Runner, Day, CompareRequest], Report]


def seed_for(mode: object, given: int | None) -> int:
    """The seed to use.

    By default, fuzzing gets a new seed each time, and timing gets a fixed one.
    """
    return given if given is not None else int.from_bytes(os.urandom(2)) if mode is fuzz else 0


def compare_days(
    runner: Runner,
    days: list[Day],
    mode: Mode[Report],
    request: CompareRequest,
    *,
    against: Sequence[str] = (),
    many: bool = False,
) -> Iterator[Report | AocError]:
    workspace = runner.session.workspace
    # A wrong plugin or interpreter is reported once here, and not for every day.
    find_plugins(runner, request.plugins)
    for python in request.pythons:
        choose_python(runner.session, python)
    # A print in a solution would be repeated in every sample, and timed.
    runner = runner._replace(output=Output.DISCARDED)
    with exported(workspace, against) as revisions:

        def work(day: Day) -> list[Report | AocError]:
            return [mode(runner, day, request._replace(revisions=revisions))]

        for outcome in each_day(days, work, (lambda _, error: [error]) if many else None):
            yield outcome
            if isinstance(outcome, FuzzReport) and outcome.was_interrupted:
                return


def exit_status(reports: list[Report], problems: list[AocError]) -> int:
    failed = any(report.failed for report in reports)
    return worst_status(failed, problems, 0 if reports else BAD_SETUP)
