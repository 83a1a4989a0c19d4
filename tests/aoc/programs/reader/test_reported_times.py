"""The times that a program prints beside its answers."""

from pathlib import Path

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.model.result import Result, Times
from aoc.model.solution import Interpreter, Solution
from aoc.programs.kinds.command import Command
from aoc.programs.kinds.script import Script
from aoc.programs.reader.answers import Printout
from aoc.programs.reader.reported_times import TOO_LONG, seconds_on, with_reported_times

SPELLINGS = {
    "(39.0ns)": 39e-9,
    "(64.2µs)": 64.2e-6,
    "(64.2μs)": 64.2e-6,
    "(64 us)": 64e-6,
    "(5 usec)": 5e-6,
    "(7 microseconds)": 7e-6,
    "(1.2ms)": 1.2e-3,
    "[1.2 ms]": 1.2e-3,
    "(took 3 millis)": 3e-3,
    "(time: 3 msec)": 3e-3,
    "in 12ms": 12e-3,
    "(1.5e-05s)": 1.5e-5,
    "(0.25 seconds)": 0.25,
    "(120s)": 120,
    "(1m2.5s)": 62.5,
    "(1.5 min)": 90,
    "(1.2ms @ 830 samples)": 1.2e-3,
    "(0ms)": 1e-3,
    "(0.000ms)": 1e-6,
}
COMMAND = Command((), None, True)


def split(kind, whole, *lines):
    solution = Solution(PuzzleId(2023, 1), "x", (1, 2), Path(), None, Interpreter("", ""), kind)
    results = [
        Result(solution, part, None, "1", line=line, times=whole, timed_with=3 - part)
        for part, line in enumerate(lines, 1)
    ]
    return with_reported_times(results, "\n".join(lines))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_is_read_and_leaves_the_answer_certain(spelling):
    line = f"Part 1: 42 {spelling}"
    assert seconds_on(line) == pytest.approx(SPELLINGS[spelling])
    readings = Printout(f"{line}\nPart 2: abc,d {spelling}").by_label((1, 2)).values()
    assert [(reading.value, reading.position) for reading in readings] == [
        ("42", None),
        ("abc,d", None),
    ]


@pytest.mark.parametrize("line", ["Part 1: 42", "Part 1: 42s", "Part 1: 42 (3 steps)", "In (2ms)"])
def test_other_lines_have_no_time(line):
    assert seconds_on(line) is None


def test_each_part_gets_its_own_time_with_the_process_beside_it():
    results = split(COMMAND, Times(0, 0, 9), "Part 1: 1 (2s)", "Part 2: 1 (3s)")
    assert [(r.seconds, r.process_seconds, r.timed_with) for r in results] == [
        (2, 9, None),
        (3, 9, None),
    ]


def test_what_a_scripts_own_timers_miss_counts_for_each_part():
    results = split(Script(), Times(5, 0, 9), "Part 1: 1 (2s)", "Part 2: 1 (3s)")
    assert [result.seconds for result in results] == [6, 7]


@pytest.mark.parametrize(("second", "advice"), [("(8s)", (TOO_LONG,)), ("", ())])
def test_times_that_are_too_long_or_incomplete_are_not_used(second, advice):
    results = split(COMMAND, Times(0, 0, 9), "Part 1: 1 (2s)", f"Part 2: 1 {second}")
    assert {(r.seconds, r.process_seconds, r.advice) for r in results} == {(9, None, advice)}


def test_fspoettels_colours_and_rewritten_lines(user):
    answer = r"Part {0}: \x1b[1m{1}\x1b[0m"
    shown = rf"{answer} > benching\r{answer} ({{2}}.0ns @ 9 samples)"
    prints = "".join(f"print('{shown.format(*each)}')\n" for each in ((1, 60, 2), (2, 600, 3)))
    user.day(f"open('input.txt').read()\n{prints}", None, input="1")
    results = user.aoc("run", 1, "--json").column("answer", "doubt", "solve_seconds")
    assert results == [("60", None, pytest.approx(2e-9)), ("600", None, pytest.approx(3e-9))]
