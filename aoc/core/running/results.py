"""From the guest's facts to results. Every answer is made here."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aoc.core.answer import Answer, NotAnAnswerError, Opaque, check_exact, to_answer
from aoc.core.job import Case, Job
from aoc.core.result import Callee, Failure, Fault, HotLine, HotSpot, Profile, Result, Times
from aoc.core.running.failures import out_of_memory
from aoc.core.solution import shown
from aoc.guest import protocol
from aoc.guest.protocol import Answers, Described, Readings

CONTAINERS = {"list": list, "tuple": tuple, "set": frozenset}
# What aocd's plugins return for a part that they do not solve.
NO_PLUGIN_ANSWERS = (["plain", ""], ["plain", "None"])
NEVER_READ = Failure(
    Fault.NOT_READ,
    "It never read the input that it was offered, so it has not been run on this one.",
    hint="Have it read standard input, or name its file with `input` in the settings.",
)


def answers_in(event: Answers, job: Job, case: Case) -> Iterator[Result]:
    for part, value in event.values.items():
        other = 3 - part if len(event.values) == 2 else None
        result = Result(job.solution, part, case, times=Times(*event.times), timed_with=other)
        result = with_readings(with_value(result, value), event.readings, job.limits.memory)
        yield _with_undeclared(result, event.undeclared)


def with_value(result: Result, described: Described) -> Result:
    solution = result.solution
    if solution.is_plugin and described in NO_PLUGIN_ANSWERS:
        return result
    try:
        answer = answer_from(described)
    except NotAnAnswerError as error:
        who = solution.place_of(getattr(solution.way, "function", ""))
        failure = Failure(Fault.NOT_AN_ANSWER, f"{who} returned no answer: {error}")
        return result._replace(failure=failure, picture=error.picture)
    return result._replace(answer=answer.text, picture=answer.picture) if answer else result


def profile_from(facts: protocol.Profile | None, root: Path) -> Profile | None:
    if facts is None:
        return None
    import linecache

    def place(file: str, line: int) -> str:
        return f"{shown(Path(file), root)}:{line}"

    linecache.checkcache()  # In a watch, the files change.
    lines = [
        HotLine(place(file, line), linecache.getline(file, line).strip(), hits, seconds)
        for file, line, hits, seconds in facts.lines
    ]
    functions = [
        HotSpot(name, place(file, line), calls, own, total)
        for file, line, name, calls, own, total in facts.functions
    ]
    return Profile(facts.seconds, lines, functions, [Callee(*at) for at in facts.callees])


def with_readings(result: Result, readings: Readings, memory_limit: float | None) -> Result:
    profile = profile_from(readings.profile, result.solution.root)
    resident = readings.resident
    result = result._replace(peak_bytes=readings.traced, resident_bytes=resident, profile=profile)
    if memory_limit and resident and resident > memory_limit:  # It came and went between two looks.
        return result._replace(answer=None, picture=None, failure=out_of_memory(memory_limit))
    return result


def answer_from(described: Described) -> Answer | None:
    value = _rebuilt(described)
    return to_answer(set(value) if isinstance(value, frozenset) else value)


def _rebuilt(described: Described) -> Any:
    match described:
        case ["plain", value]:
            return value
        case ["float", value, exact_bits]:
            return check_exact(value, exact_bits)
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["dict", pairs]:
            return {_rebuilt(key): _rebuilt(value) for key, value in pairs}
        case ["decimal", text]:
            from decimal import Decimal

            return Decimal(text)
        case ["fraction", numerator, denominator]:
            from fractions import Fraction

            return Fraction(numerator, denominator)
        case ["other", kind, text]:
            return Opaque(kind, text)
    return CONTAINERS[described[0]](map(_rebuilt, described[1]))


def _with_undeclared(result: Result, names: list[str]) -> Result:
    if not (names and result.failed):
        return result
    keywords = ", ".join(f"{name}=..." for name in names)
    advice = f"This example has its own parameters. To take them, add `*, {keywords}`."
    return result._replace(advice=(advice,))
