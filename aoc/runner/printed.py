"""A program's answers: by its settings, by the usual forms, or by where it prints an example's."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoc.printed.lessons import place_of, read_at
from aoc.printed.reading import Reading, Readings, Unclear, read_answers, read_by_pattern
from aoc.registry.catalog import DAYS
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.puzzle import PARTS
from aoc.values.result import Failure
from aoc.values.solution import Program

# What ends a script that goes on, after its answer, to check its author's answer or samples.
FROM_ITS_CHECKS = ("AssertionError", "FileNotFoundError")


class Teacher(NamedTuple):
    examples: list[Case]
    output_on: Callable[[Case], str]


def answers_printed(
    job: Job, case: Case, output: str, teacher: Teacher, failure: Failure | None
) -> Readings:
    solution, way = job.solution, job.solution.way
    assert isinstance(way, Program)
    if way.answers:
        return read_by_pattern(output, solution.parts, way.answers)
    parts = PARTS if way.may_print_both else solution.parts
    samples = {answer for example in teacher.examples for answer in example.expected.values()}
    samples -= {*case.expected.values()}
    readings = read_answers(output, parts, ended_well=not failure, samples=samples)
    lone = next((r for r in readings.values() if isinstance(r, Reading) and r.is_assumed), None)
    if failure:
        may_be_part_1 = solution.parts == (2,) and failure.exception not in FROM_ITS_CHECKS
        return readings if not lone else {} if may_be_part_1 else {solution.parts[0]: lone}
    if lone:
        return (
            {solution.parts[0]: lone}
            if way.may_print_both
            else _placed(lone, job, case, output, teacher)
        )
    doubtful = [part for part, reading in readings.items() if isinstance(reading, Unclear)]
    return readings | _learnt(doubtful, case, output, teacher)


def _placed(lone: Reading, job: Job, case: Case, output: str, teacher: Teacher) -> Readings:
    """One value, from a program for both parts. Many people edit part 1 until it is part 2."""
    if known := [part for part in PARTS if case.expected.get(part) == lone.value]:
        return {known[0]: lone}
    if learnt := _learnt(PARTS, case, output, teacher):
        return learnt
    if job.part == 1 or (job.part == 2 and (1 in case.expected or case.is_example)):
        return {job.part: lone}
    solution = job.solution
    is_being_written = bool(teacher.examples) or solution.place.startswith(f"{DAYS}/")
    if is_being_written and not any(2 in example.expected for example in teacher.examples):
        return {1: lone}
    return dict.fromkeys(PARTS, Unclear("it prints one value, and nothing says for which part"))


def _learnt(parts: Iterable[int], case: Case, output: str, teacher: Teacher) -> Readings:
    return {part: found for part in parts if (found := _as_taught(part, case, output, teacher))}


def _as_taught(part: int, case: Case, output: str, teacher: Teacher) -> Reading | None:
    """The longest answer is the least likely to have been printed by chance."""
    usable = [e for e in teacher.examples if e.expected.get(part) and not e.params]
    if not usable:
        return None
    example = max(usable, key=lambda example: len(example.expected[part]))
    shown = output if example.text == case.text else teacher.output_on(example)
    place = place_of(example.expected[part], shown)
    return read_at(place, output) if place else None
