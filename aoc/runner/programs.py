"""Running a solution that prints its answers, and judging what it printed."""

from contextlib import closing
from typing import Any, NamedTuple

from aoc.guest.wire import Message
from aoc.runner import judging
from aoc.runner.attempts import Attempt
from aoc.runner.builds import build
from aoc.runner.exchange import Exchange, Stage
from aoc.runner.explaining import crash
from aoc.runner.lanes import Lane
from aoc.runner.orders import order_for
from aoc.runner.printed import Reading, Unclear, read_answers
from aoc.values.case import Case
from aoc.values.job import Job, Output
from aoc.values.result import Failure, Fault, Result, Times
from aoc.values.solution import Program

LINES_SHOWN = 8
LINE_CHARACTERS = 200
QUICK_SECONDS = 1.0
# What an empty last line does to `int`, to an index or to unpacking.
FROM_AN_EMPTY_LINE = ("ValueError", "IndexError", "KeyError", "AttributeError", "TypeError")
TAKES_NO_PARAMETERS = Failure(Fault.TAKES_NO_PARAMETERS, "A program cannot be given parameters.")


class _Run(NamedTuple):
    exchange: Exchange
    facts: Message
    failure: Failure | None


def run_program(stage: Stage, lane: Lane[Any], job: Job, case: Case) -> list[Result]:
    solution = job.solution
    blanks = [Result(solution, part, case) for part in job.parts_on(case)]
    if case.params or case.optional_params:
        return [blank._replace(failure=TAKES_NO_PARAMETERS) for blank in blanks]
    sources, failure = build(solution, lane)
    if failure:
        return [blank._replace(failure=failure, loaded=sources) for blank in blanks]
    run = _run(stage, lane, job, case)
    if _may_dislike_the_newline(job, run):
        bare = solution._replace(habitat=solution.habitat._replace(newline=False))
        again = _run(stage, lane, job._replace(solution=bare, output=Output.DISCARDED), case)
        if not again.failure:
            run.exchange.show("(Again, with no newline at the end of the input.)\n", True)
            run.exchange.show(again.exchange.printed, False)
            run = again
    blanks = [blank._replace(loaded={**sources, **run.exchange.loaded}) for blank in blanks]
    return _judged(job, blanks, run)


def _run(stage: Stage, lane: Lane[Any], job: Job, case: Case) -> _Run:
    attempt = Attempt(stage, lane, job, case)
    facts: Message = {}
    failure = None
    with closing(attempt.events(order_for(job, [case], stage.around))) as events:
        for event in events:
            if event["event"] == "ran":
                facts = event
                failure = crash(event["status"], returns=False) if event.get("status") else None
            elif event["event"] != "died" or event["status"]:
                failure = attempt.failure_in(event)
    return _Run(attempt.exchange, facts, failure)


def _may_dislike_the_newline(job: Job, run: _Run) -> bool:
    """Many inputs were pasted in, and their scripts never met the site's last newline."""
    is_open = job.solution.habitat.newline is None and not job.probes.post_mortem
    is_quick = run.facts.get("seconds", QUICK_SECONDS) < QUICK_SECONDS
    is_likely = run.failure is not None and run.failure.exception in FROM_AN_EMPTY_LINE
    return is_open and is_quick and is_likely and run.exchange.was_read


def _judged(job: Job, blanks: list[Result], run: _Run) -> list[Result]:
    solution, output = job.solution, run.exchange.printed
    assert isinstance(solution.way, Program)
    handed_in = _handed_in(run.exchange.notes, solution.parts)
    readings = read_answers(
        output, solution.parts, solution.puzzle, solution.way.answers, ended_well=not run.failure
    )
    results = []
    for blank in blanks:
        reading = readings.get(blank.part)
        if blank.part in handed_in:
            result = judging.with_value(blank, handed_in[blank.part])
        elif isinstance(reading, Reading):
            result = judging.with_value(blank._replace(line=reading.line), ["plain", reading.value])
        elif run.failure:
            result = blank._replace(failure=run.failure)
        elif isinstance(reading, Unclear) and not handed_in:
            result = blank._replace(failure=_unclear(reading.why, output))
        else:
            result = blank
        if result.answer and run.facts and not run.exchange.was_read:
            result = result._replace(failure=judging.NEVER_READ)
        results.append(result)
    return _with_times(job, results, run)


def _with_times(job: Job, results: list[Result], run: _Run) -> list[Result]:
    if run.failure and all(result.answer for result in results):
        results[-1] = results[-1]._replace(advice=(f"After printing this: {run.failure.message}",))
    if "seconds" not in run.facts:
        return results
    times = Times(0, 0, run.facts["seconds"])
    timed = [result.part for result in results if result.answer or not result.failure]
    return [
        judging.with_readings(result, run.facts, job.limits.memory)._replace(
            times=times, timed_with=3 - result.part if len(timed) == 2 else None
        )
        if result.part in timed
        else result
        for result in results
    ]


def _handed_in(notes: list[Message], parts: tuple[int, ...]) -> dict[int, list[Any]]:
    """What it gave to aocd. Values with no part fill the parts in turn."""
    values = {note["part"]: note["value"] for note in notes if note.get("part")}
    unnamed = [note["value"] for note in notes if "value" in note and not note["part"]]
    open_parts = [part for part in parts if part not in values]
    return dict(zip(open_parts, unnamed[-len(open_parts) :], strict=False)) | values


def _unclear(why: str, output: str) -> Failure:
    lines = output.rstrip().splitlines()[-LINES_SHOWN:]
    shown = "\n".join(f"    {line[:LINE_CHARACTERS]}" for line in lines)
    return Failure(
        Fault.UNCLEAR,
        f"It is unclear what the answer is: {why}. The output ends:\n{shown}",
        hint="Print `Part 1: ...`, or say where to look in the settings, as in "
        r"answers = 'total (?P<part1>\d+)'.",
    )
