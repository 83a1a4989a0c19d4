"""Which values the reader takes from a program's output, and which of them are sure."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoc.model.answer import to_answer
from aoc.programs.reader.answers import Printout, Reading, by_pattern

HI = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###"
DEBUGGING = "".join(f"row {n} has {[n, n + 1]}\n" for n in range(20))


def readings(output, parts=(1, 2)):
    printout = Printout(output)
    return printout.by_label(parts) if printout.names_any_of(parts) else printout.by_position(parts)


def read(output, parts=(1, 2)):
    return {part: to_answer(found.value).text for part, found in readings(output, parts).items()}


def sure(output, parts=(1, 2)):
    return {part: at.value for part, at in readings(output, parts).items() if not at.position}


@pytest.mark.parametrize(
    "output",
    [
        "512\n8640\n",
        "512\r\n8640\r\n",
        "512 8640",
        "(512, 8640)",
        "(np.int64(512), np.int64(8640))",
        "512.0\n8640.0",
        "Part 1: 512\nPart 2: 8640",
        "Part 2: 8640\nPart 1: 512",
        "Part one 512\nPart Two = 8640",
        "Part I 512\nPart II 8640",
        "answer_a: 512\nanswer_b: 8640",
        "Answer 1: 512\nAnswer 2: 8640",
        "p1=512 p2=8640",
        "1: 512\n2: 8640",
        "[Part 1] 512\n[Part 2] 8640",
        "Part 1: 512, Part 2: 8640",
        "Part 1: 512 | expected 5086\nPart 2: 8640 | expected 90210",
        "Part 1: How many hold at most 100000? 512\nPart 2: And of 1000000?\n8640",
        "First star: 512\nSecond star: 8_640 in all",
        "It takes 512 seconds\nIt takes 8640 seconds",
        "512 (part 1)\n8640 (part 2)",
        "--- Part One ---\nResult: 512\n\n--- Part Two ---\nResult: 8640",
        "== Part 1\n=== 512\n\n== Part 2\n=== 8640",
        "There are 512 jars.\nThe top 3 shelves hold 8640 pebbles.",
        "The answer to part 1 is 512.\nThe answer to day 4 part 2 is 8640.",
        "Part 1: 512 (took 1.25 ms)\nPart 2: 8640 -- took 6 ms\nTotal: 7.25 ms",
        "512\nPart 1 took 3 ms\n8640\nPart 2 took 4 ms",
        "512\npart1 ran in 1.4 milliseconds\n8640\npart2 ran in 88.7 milliseconds",
        "Part 1: 512\npart1 ran in 3 ms\nPart 2: 8640\npart2 ran in 4 ms",
        "Jars in use: 512  0.31 ms\nPebbles: 8640  12.00 ms\nTotal: 12.31 ms",
        "512\nTime: 0.0031\n8640\nTime: 1.25e-05",
        "512\nTime: 0.00\n8640\n0.0",
        "Part 1 (80 days): 512 (expected 7)\nPart 2 (256 days): 8640",
        "*** Advent of Code 2022, Day 4 ***\n512\n8640\nDone",
        "/tmp/aoc-1234/input.txt:\n512\n8640\n[1, 2, 3]",
        "jars:\n512\npebbles:\n8640",
        DEBUGGING + "512\n8640",
        DEBUGGING + "Part 1: 512\n17\nPart 2: 8640\n" + DEBUGGING,
        "Part 1: 2\nPart 2: 4\nPart 1: 512\nPart 2: 8640",
        "Part 1: 512\nPart 2: 8640\nSample part 1: 9000\nSample part 2: 9999",
        "Testing...\nTests passed\n512\n8640",
        "Part 1\n512\nNone\nPart 2\n8640\nNone",
        "\x1b[1;32mPart 1:\x1b[0m \x1b[33m512\x1b[0m\n\x1b]0;title\x07Part 2: 8640",
        " 10%\r 90%\r512\n8640",
    ],
    ids=lambda output: output[-40:],
)
def test_the_usual_forms(output):
    assert read(output) == {1: "512", 2: "8640"}


@pytest.mark.quick
@pytest.mark.parametrize(
    "answer", ["QWERTY", "-17", "0", "1", "2022", "4,6,3,5", "ab,cd,ef", "2=-01", "abcdxyz", "1101"]
)
def test_answers_of_every_kind(answer):
    assert sure(f"Part 1: {answer}\nPart 2: {answer}") == {1: answer, 2: answer}
    assert read(f"{answer}\n", parts=(1,)) == {1: answer}
    assert read(f"The code is: {answer}\n", parts=(1,)) == {1: answer}


@pytest.mark.parametrize(
    "output",
    [
        f"512\n{HI}",
        f"Part 1: 512\nPart 2:\n{HI}",
        f"512\n{'-' * 9}\n{HI}\n",
        "512\n" + HI.replace("#", "\x1b[31m█\x1b[0m").replace(".", " "),
        f"512\n{HI.replace('#', '..')}\n\n{HI}",
    ],
)
def test_pictures_are_read(output):
    assert read(output) == {1: "512", 2: "HI"}


@pytest.mark.parametrize(
    ("output", "part"),
    [
        ("512\n8640", 2),
        ("Part 1: 512\nPart 2: 8640", 2),
        ("Part 1: 8640", 2),
        (DEBUGGING + "8640", 1),
        ("a: 1\nb: 2\n8640", 1),
        ("p1 has 7\n8640", 1),
        ("Which file? 8640", 1),
    ],
)
def test_a_script_for_one_part_gives_its_label_or_its_last_value(output, part):
    assert read(output, parts=(part,)) == {part: "8640"}


def test_a_part_that_is_not_written_has_no_reading():
    assert read("") == read("None\nNone") == read("Hello there") == {}
    assert read("Part 1: 512\nPart 2: None") == read("Part 1: 512\nPart 2:") == {1: "512"}
    assert read("512\nNone") == read("Part 1: 512\n17") == {1: "512"}
    assert read("None\n8640") == {2: "8640"}


@pytest.mark.parametrize(
    "printed", ["1011", "1,011", "1_011", "1011n", "1011 (1.2ms)", "1011 0.3 s"]
)
@pytest.mark.parametrize("label", ["Part 1: ", "part one = ", DEBUGGING + "Part I:  "])
def test_a_value_alone_after_its_part_is_sure(label, printed):
    assert sure(label + printed, parts=(1,)) == {1: "1011"}


@pytest.mark.parametrize(
    "output",
    [
        *("1011", "ans=1011", "The total is 1011", "p1=1011", "Part 1\n1011"),
        *("Part 1 (80 days): 1011", "Part 1: 1011 bytes", "Part 1: 1011\nPart 1: 1011"),
        *("Part 1: failed after 1011 steps", "Part 1: 1011, steps: 40000"),
        "Part 1: working\n1011",
        "Part 1: 7\n" + "x\n" * 3000 + "Part 1: 1011\n" + "x\n" * 3000,
        "Part 1: 7\n" * 3000 + "Part 1: 1011",
    ],
    ids=lambda output: output[:30],
)
def test_any_other_form_is_read_but_is_not_sure(output):
    assert read(output, parts=(1,)) == {1: "1011"}
    assert sure(output, parts=(1,)) == {}


ANSWER_LINES = ["{}", "Part 1: {}", "Answer: {}", "ans={}", "There are {} jars", "Part 1\n{}"]
REMARKS = ["Loaded {} lines", "{}", "x={}", "steps: {}", "[{}, 7]", "Part 1: working", "TOTAL {}"]
REMARKS += ["Part 1 has {} rows", "Part 2: {}", "took {} ms", "Done", "-----", "best so far {}"]
ASIDES = ["", ", steps: {}", " at x={}", ", expected: {}", " of {} are valid", " ({})", " {}"]


def printed_as(forms):
    return st.builds(str.format, st.sampled_from(forms), st.integers(0, 10**6))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    answer=st.integers(1, 10**12),
    line=st.sampled_from(ANSWER_LINES),
    aside=printed_as(ASIDES),
    before=st.lists(printed_as(REMARKS), max_size=4),
    after=st.lists(printed_as(REMARKS), max_size=4),
)
def test_whatever_surrounds_an_answer_nothing_else_is_sure(answer, line, aside, before, after):
    output = "\n".join([*before, line.format(answer) + aside, *after])
    assert sure(output, parts=(1,)) in ({}, {1: str(answer)})


@pytest.mark.parametrize(
    ("on_example", "on_input", "is_same"),
    [
        ("9", "512", True),
        (DEBUGGING + "Answer: 99", DEBUGGING * 2 + "Answer: 512", True),
        ("Sum: 9", "Rows: 512", False),
        ("3\nrows 3", "512\nrows 1000", False),
        ("3 in 3 jars", "512 in 1000 jars", False),
        ("24 in 3 jars", "512 in 1000 jars", False),
    ],
)
def test_an_example_confirms_only_the_same_position(on_example, on_input, is_same):
    first, second = (readings(output, (1,))[1].position for output in (on_example, on_input))
    assert (first == second) == is_same


def test_the_answers_setting_takes_the_last_match():
    pattern = r"low (?P<part1>\d+)|high (?P<part2>\d+)"
    assert by_pattern("low 1\nthe low 5, high \x1b[1m8\n", (1, 2), pattern) == {
        1: Reading("5", "the low 5, high 8"),
        2: Reading("8", "the low 5, high 8"),
    }
    assert by_pattern("5", (1,), pattern) == {}


def test_any_text_can_be_read():
    pieces = ["Part", " 1", "2", "II", "[0m", "#..#", HI, "day", "ms", "test", "answer", "None"]
    pieces += [*": \n\n\r-=()[,.\x1b'\0\ud800٣²\u017fİ0", "8640", "AB", "is"]
    pieces += ["p1", "fir\u017ft", " star", "9" * 5000, " " * 390]
    rng = random.Random(2022)
    for _ in range(3000):
        output = "".join(rng.choices(pieces, k=rng.randrange(14)))
        parts = rng.choice([(1,), (2,), (1, 2)])
        found = readings(output, parts)
        assert found.keys() <= {*parts}, output
        assert all(reading.value.strip() for reading in found.values()), output
