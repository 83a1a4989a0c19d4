"""`aoc test`: every implementation on every example."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.basics.calendar import PARTS
from aoc.basics.errors import AocError
from aoc.examples.store import chosen_example, how_to_add, read_examples
from aoc.model.job import NO_PARAMS, Case, Job, Params
from aoc.model.result import Fault, Result, Status
from aoc.runner.runner import Runner
from aoc.solving.many_days import as_results, each_day, having_impl, show_how_far
from aoc.solving.roster import results_by_hand, roster_of, with_results_by_hand
from aoc.workspace.registry import Day

EXAMPLE_TIMEOUT_SECONDS = 10.0


class CheckRequest(NamedTuple):
    part: int | None = None
    impl: str | None = None
    example: str | None = None
    """The number or the name of the one example to run."""
    params: Params = NO_PARAMS
    first_part: int = 1
    with_samples: bool = False
    """Whether to run the repository's sample files even if the day has examples."""


def check_examples(
    runner: Runner, days: list[Day], request: CheckRequest, *, many: bool = False
) -> Iterator[Result]:
    timeout = runner.limits.timeout or EXAMPLE_TIMEOUT_SECONDS
    runner = runner.with_timeout(timeout)._replace(preloads=True, has_keyboard=not many)

    def on_trouble(day: Day, error: AocError) -> list[Result]:
        return as_results(day, error, request.part, request.impl)

    progress = runner.session.progress
    chosen = having_impl(days, request.impl) if many else days
    jobs = each_day(chosen, lambda day: _jobs(runner, day, request), on_trouble if many else None)
    for result in runner.run(jobs):
        progress.clear()
        if result.fault is not Fault.ABSENT:
            yield _excused(as_loaded(result), request)
        if runner.ends_debugging(result):
            return
        if many:
            show_how_far(progress, chosen, result)
    progress.clear()


def as_loaded(result: Result) -> Result:
    """The result without its case if the module failed to load, since any case would fail."""
    return result._replace(case=None) if result.failure and result.failure.on_loading else result


def _excused(result: Result, request: CheckRequest) -> Result:
    """Count a failure on a sample file as a skip, since the file may be for the other part."""
    is_unchecked = result.case and not any(result.case.expected.values()) and not request.example
    if result.failure and is_unchecked:
        return result._replace(failure=result.failure._replace(kind=Fault.ON_A_SAMPLE))
    return result


def passed(days: list[Day], results: list[Result], request: CheckRequest) -> bool:
    """Whether `aoc test` succeeds. Having nothing to check fails, unless `skip` is the reason."""
    if any(result.failed for result in results):
        return False
    is_checked = any(result.status is Status.RIGHT for result in results)
    return is_checked or any(
        _is_all_skipped(day, results, request) or _is_all_by_hand(day, results, request)
        for day in days
    )


def unchecked(
    days: list[Day], results: list[Result], request: CheckRequest | None = None
) -> Iterator[str]:
    """Sentences on the days on which nothing was right or wrong, with what to do about them."""
    request = request or CheckRequest()
    judged = {r.puzzle for r in results if r.failed or r.status is Status.RIGHT}
    without_examples = []
    for day in days:
        if day.puzzle in judged or _is_all_by_hand(day, results, request):
            continue
        if _was_tried(day, results):
            reason = "no part has given an answer yet. Return it, or print it from a script."
        elif _is_all_skipped(day, results, request):
            reason = f"`skip` in {day.shown(day.examples_path)} leaves its examples out."
        else:
            without_examples.append(day)
            continue
        yield f"Nothing to check for {day.puzzle}: {reason}"
    if without_examples:
        yield _about_missing_examples(without_examples, request.part)


def _about_missing_examples(days: list[Day], part: int | None) -> str:
    """The advice is the same for each of these days, so it is given once, for the first."""
    first, names = days[0], ", ".join(str(day.puzzle) for day in days)
    lack = "they have" if len(days) > 1 else f"{first.shown(first.examples_path)} has"
    for_part = f" for part {part}" if part else ""
    advice = how_to_add(first)
    if first.puzzle.date and not first.examples_path.exists():
        advice += f" Or take the page's with `aoc fetch {first.puzzle}`."
    return f"Nothing to check for {names}: {lack} no example with an answer{for_part}. {advice}"


def _is_all_by_hand(day: Day, results: list[Result], request: CheckRequest) -> bool:
    by_hand = {r.part for r in results if r.puzzle == day.puzzle and r.status is Status.BY_HAND}
    return by_hand == set(day.parts(request.part))


def _was_tried(day: Day, results: list[Result]) -> bool:
    return any(result.puzzle == day.puzzle and result.expected is not None for result in results)


def _is_all_skipped(day: Day, results: list[Result], request: CheckRequest) -> bool:
    """Whether the day has examples with answers, but the user's `skip` left none to run."""
    return not _was_tried(day, results) and any(
        example.covers(part) and not example.is_for(request.impl or day.default_name, part)
        for example in _examples(day, request)
        for part in ([request.part] if request.part else PARTS)
    )


def _jobs(runner: Runner, day: Day, request: CheckRequest) -> list[Job | Result]:
    examples = _examples(day, request)
    solutions, broken = roster_of(runner, day, request.part, request.impl)
    solutions.sort(key=lambda solution: request.first_part not in solution.parts)
    jobs = [runner.job(solution, examples, request.part) for solution in solutions]
    jobs = [
        job._replace(cases=list(filter(job.parts_on, examples)), may_share=True) for job in jobs
    ]
    # A module with nothing to run on is still loaded, so that a broken one does not pass.
    exercised = {job.solution.file for job in jobs if job.cases}
    jobs = [job for job in jobs if job.cases or job.solution.file not in exercised]
    return with_results_by_hand([*broken, *jobs], results_by_hand(day, request.part))


def _examples(day: Day, request: CheckRequest) -> list[Case]:
    examples = read_examples(day)
    if request.example:
        example = chosen_example(day, examples, request.example)
        # An example with no answer yet is run for both parts when the user asks for it.
        examples = [
            example if example.expected else example._replace(expected=dict.fromkeys(PARTS, ""))
        ]
    elif request.with_samples or not examples:
        examples += day.found_samples()
    if request.params:
        return [case._replace(params={**case.params, **request.params}) for case in examples]
    return examples
