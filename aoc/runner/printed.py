"""A program's answers: by its settings, by the usual forms, or by where it prints an example's."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoc.guest.input_names import is_named_like_input
from aoc.printed.lessons import place_of, read_at
from aoc.printed.reading import Reading, Readings, Unclear, read_answers, read_by_pattern
from aoc.registry.catalog import DAYS
from aoc.registry.clues import part_of_a_lone_value, prints_a_sample_first
from aoc.registry.outline import Outline, outline_of
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.puzzle import PARTS
from aoc.values.result import Failure, Result
from aoc.values.solution import Program, Solution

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
    readings = _as_usual(job, case, output, teacher, failure)
    second = readings.get(2)
    if isinstance(second, Reading) and (why := _doubt_about(second, case, solution)):
        return readings | {2: Unclear(why)} | _learnt([2], case, output, teacher)
    return readings


def is_a_blank(reading: Reading, result: Result) -> bool:
    """Templates print 0. For an example or a generated input, it may be the answer."""
    case, solution = result.case, result.solution
    assert case
    assert isinstance(solution.way, Program)
    is_meant = solution.way.answers or case.expected.get(result.part) == "0"
    return reading.value == "0" and not is_meant and _is_real(case, solution)


def _doubt_about(second: Reading, case: Case, solution: Solution) -> str | None:
    """For a value that is part 2's only because it is printed second."""
    if second.follows is None or 2 in case.expected or not _is_real(case, solution):
        return None
    if second.follows == second.value:
        return "it prints one value twice"
    # Whoever is about to submit part 2 knows part 1.
    if case.expected.get(1, second.follows) != second.follows:
        return "it prints two values, and the first is not the answer to part 1"
    return None


def _is_real(case: Case, solution: Solution) -> bool:
    is_a_file = os.path.isfile(solution.root / case.label)  # noqa: PTH113  (any text)
    return is_a_file and not case.is_example and is_named_like_input(case.label)


def _as_usual(
    job: Job, case: Case, output: str, teacher: Teacher, failure: Failure | None
) -> Readings:
    solution, way = job.solution, job.solution.way
    assert isinstance(way, Program)
    parts = PARTS if way.may_print_both else solution.parts
    samples = {answer for example in teacher.examples for answer in example.expected.values()}
    samples -= {*case.expected.values()}
    readings = read_answers(output, parts, ended_well=not failure, samples=samples)
    lone = next((r for r in readings.values() if isinstance(r, Reading) and r.is_assumed), None)
    second = readings.get(2)
    if isinstance(second, Reading) and second.follows and _says(solution, prints_a_sample_first):
        lone = second._replace(follows=None)
    if failure:
        may_be_part_1 = solution.parts == (2,) and failure.exception not in FROM_ITS_CHECKS
        return readings if not lone else {} if may_be_part_1 else {solution.parts[0]: lone}
    if lone:
        return (
            {solution.parts[0]: lone}
            if way.may_print_both or solution.parts == (2,)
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
    solution = job.solution
    if part := _says(solution, part_of_a_lone_value):
        return {part: lone}
    if job.part == 1 or (job.part == 2 and (1 in case.expected or case.is_example)):
        return {job.part: lone}
    is_being_written = bool(teacher.examples) or solution.place.startswith(f"{DAYS}/")
    if is_being_written and not any(2 in example.expected for example in teacher.examples):
        return {1: lone}
    why = "it prints one value, and no example or `--part 1` says for which part"
    return dict.fromkeys(PARTS, Unclear(why))


def _says(solution: Solution, clue: Callable[[Outline], int | None]) -> int | None:
    """A command's file need not be Python, nor be what prints."""
    is_script = isinstance(solution.way, Program) and not solution.way.run
    return clue(outline_of(solution.file)) if is_script and solution.file else None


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
