"""From the guest's facts to results. Every answer is made here."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from aoc.guest.wire import Message
from aoc.runner.returned import answer_from
from aoc.values.answer import NotAnAnswerError
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.result import Failure, Fault, HotSpot, Result, Times
from aoc.values.solution import Call, shown

# What aocd's plugins return for a part that they do not solve.
NO_PLUGIN_ANSWERS = (["plain", ""], ["plain", "None"])
NEVER_READ = Failure(
    Fault.NOT_READ,
    "It never read the input that it was offered, so it has not been run on this one.",
    hint="Have it read standard input, or name its file with `input` in the settings.",
)


def answers_in(event: Message, job: Job, case: Case, loaded: Mapping[str, str]) -> Iterator[Result]:
    for part, value in zip(event["parts"], event["values"], strict=True):
        other = 3 - part if len(event["parts"]) == 2 else None
        times = Times(*event["times"])
        result = Result(job.solution, part, case, times=times, timed_with=other, loaded=loaded)
        result = with_readings(with_value(result, value), event, job.limits.memory)
        yield _with_undeclared(result, event["undeclared"])


def with_value(result: Result, described: list[Any]) -> Result:
    solution = result.solution
    if solution.is_plugin and described in NO_PLUGIN_ANSWERS:
        return result
    try:
        answer = answer_from(described)
    except NotAnAnswerError as error:
        who = solution.place_of(solution.way.function if isinstance(solution.way, Call) else "")
        failure = Failure(Fault.NOT_AN_ANSWER, f"{who} returned no answer: {error}")
        return result._replace(failure=failure, picture=error.picture)
    return result._replace(answer=answer.text, picture=answer.picture) if answer else result


def with_readings(result: Result, event: Message, memory_limit: float | None) -> Result:
    root = result.solution.root
    spots = tuple(
        HotSpot(name, f"{shown(Path(file), root)}:{line}", *figures)
        for file, line, name, *figures in event.get("hot_spots", ())
    )
    resident = event.get("resident")
    result = result._replace(
        peak_bytes=event.get("traced"), resident_bytes=resident, hot_spots=spots
    )
    if memory_limit and resident and resident > memory_limit:  # It came and went between two looks.
        from aoc.runner.explaining import out_of_memory

        return result._replace(answer=None, picture=None, failure=out_of_memory(memory_limit))
    return result


def _with_undeclared(result: Result, names: list[str]) -> Result:
    if not (names and result.failed):
        return result
    keywords = ", ".join(f"{name}=..." for name in names)
    advice = f"This example has its own parameters. To take them, add `*, {keywords}`."
    return result._replace(advice=(advice,))
