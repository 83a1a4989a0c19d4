"""`aoc test`: every implementation on every example."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.basics.calendar import PARTS
from aoc.basics.errors import AocError
from aoc.core.catalog import Day
from aoc.core.examples.store import chosen_example, read_examples
from aoc.core.harness import Harness
from aoc.core.job import NO_PARAMS, Case, Job, Params
from aoc.core.many_days import as_results, each_day, having_impl, show_how_far
from aoc.core.result import Fault, Result, Status

EXAMPLE_TIMEOUT_SECONDS = 10.0


class CheckRequest(NamedTuple):
    part: int | None = None
    impl: str | None = None
    example: str | None = None
    """Its number or its name."""
    params: Params = NO_PARAMS
    first_part: int = 1
    with_samples: bool = False
    """The repository's sample files are run beside the examples, and not only for want of any."""


def check_examples(
    harness: Harness, days: list[Day], request: CheckRequest, *, many: bool = False
) -> Iterator[Result]:
    timeout = harness.limits.timeout or EXAMPLE_TIMEOUT_SECONDS
    harness = harness.with_timeout(timeout)._replace(preloads=True)

    def on_trouble(day: Day, error: AocError) -> list[Result]:
        return as_results(day, error, request.part, request.impl)

    progress = harness.session.progress
    chosen = having_impl(days, request.impl) if many else days
    jobs = each_day(chosen, lambda day: _jobs(harness, day, request), on_trouble if many else None)
    for result in harness.run(jobs):
        progress.clear()
        if result.fault is not Fault.ABSENT:
            yield _excused(as_loaded(result), request)
        if harness.ends_debugging(result):
            return
        if many:
            show_how_far(progress, chosen, result)
    progress.clear()


def as_loaded(result: Result) -> Result:
    """A failure to load has nothing to do with the case that happened to be first."""
    return result._replace(case=None) if result.failure and result.failure.on_loading else result


def _excused(result: Result, request: CheckRequest) -> Result:
    """Nothing says which part a sample file is for, so it may well break the other."""
    is_unchecked = result.case and not any(result.case.expected.values()) and not request.example
    if result.failure and is_unchecked:
        return result._replace(failure=result.failure._replace(kind=Fault.ON_A_SAMPLE))
    return result


def passed(results: list[Result]) -> bool:
    """Having had nothing to check is a failure."""
    checked = any(result.status is Status.RIGHT for result in results)
    return checked and not any(result.failed for result in results)


def unchecked(days: list[Day], results: list[Result]) -> Iterator[str]:
    """A sentence for each day on which nothing was right or wrong."""
    judged = {r.puzzle for r in results if r.failed or r.status is Status.RIGHT}
    tried = {result.puzzle for result in results if result.expected is not None}
    for day in days:
        if day.puzzle not in tried | judged:
            file = day.shown(day.examples_path)
            has_run = any(result.puzzle == day.puzzle and result.case for result in results)
            fetch = f", or take the page's with `aoc fetch {day.puzzle}`"
            how = f"add an example's answer to {file}{fetch * bool(has_run and day.puzzle.date)}"
            yield f"Nothing to check for {day.puzzle}: {how}."
        elif day.puzzle not in judged:
            yield f"Nothing to check for {day.puzzle}: no part has given an answer yet."


def _jobs(harness: Harness, day: Day, request: CheckRequest) -> list[Job | Result]:
    examples = _examples(day, request)
    solutions, broken = harness.roster(day, request.part, request.impl)
    solutions.sort(key=lambda solution: request.first_part not in solution.parts)
    jobs = [harness.job(solution, examples, request.part) for solution in solutions]
    jobs = [
        job._replace(cases=list(filter(job.parts_on, examples)), may_share=True) for job in jobs
    ]
    # A module with nothing to run on is still loaded, so that a broken one does not pass.
    exercised = {job.solution.file for job in jobs if job.cases}
    return [*broken, *(job for job in jobs if job.cases or job.solution.file not in exercised)]


def _examples(day: Day, request: CheckRequest) -> list[Case]:
    examples = read_examples(day)
    if request.example:
        example = chosen_example(day, examples, request.example)
        # One with no answer yet is worth running too, when it is asked for.
        examples = [
            example if example.expected else example._replace(expected=dict.fromkeys(PARTS, ""))
        ]
    elif request.with_samples or not examples:
        examples += day.found_samples()
    if request.params:
        return [case._replace(params={**case.params, **request.params}) for case in examples]
    return examples
