import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoc.core.answer import to_answer
from aoc.programs.reader.answers import without
from aoc.programs.reader.rules import Reading, Unclear, read_answers, read_by_pattern

HI = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###"
DEBUGGING = "".join(f"row {n} has {[n, n + 1]}\n" for n in range(20))
UNCLEAR = "unclear"


def certain(output, parts=(1, 2)):
    readings = read_answers(output, parts).items()
    return {part: at.value for part, at in readings if isinstance(at, Reading) and not at.doubt}


def read(output, parts=(1, 2), **options):
    return {
        part: to_answer(found.value).text if isinstance(found, Reading) else UNCLEAR
        for part, found in read_answers(output, parts, **options).items()
    }


@pytest.mark.parametrize(
    "output",
    [
        "512\n8640\n",
        "512\r\n8640\r\n",
        "512 8640",
        "(512, 8640)",
        "(np.int64(512), np.int64(8640))",
        "512.0\n8640.0",
        "inside=512, touching=8640",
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
        "Part 1, 2: (512, 8640)",
        "First star: 512\nSecond star: 8_640 in all",
        "It takes 512 seconds\nIt takes 8640 seconds",
        "512 (part 1)\n8640 (part 2)",
        "--- Part One ---\nResult: 512\n\n--- Part Two ---\nResult: 8640",
        "== Part 1\n=== 512\n\n== Part 2\n=== 8640",
        "There are 512 jars.\nThe top 3 shelves hold 8640 pebbles.",
        "The answer to part 1 is 512.\nThe answer to day 4 part 2 is 8640.",
        "Part 1: 512 (took 1.25 ms)\nPart 2: 8640 -- took 6 ms\nTotal: 7.25 ms",
        "Jars in use: 512  0.31 ms\nPebbles: 8640  12.00 ms\nTotal: 12.31 ms",
        "512\nTime: 0.0031\n8640\nTime: 0.0125",
        "Part 1: 512 (expected 512)\nPart 2: 8640 (expected 8640)",
        "*** Advent of Code 2022, Day 4 ***\n512\n8640\nDone",
        "2022-12-04 - Pebble Jars\n512\n8640",
        "/tmp/aoc-1234/input.txt:\n512\n8640",
        DEBUGGING + "512\n" + DEBUGGING + "8640",
        DEBUGGING + "Part 1: 512\n17\nPart 2: 8640\n" + DEBUGGING,
        "Part 1: 2\nPart 2: 4\nPart 1: 512\nPart 2: 8640",
        "Part 1: 512\nPart 2: 8640\nSample part 1: 9000\nSample part 2: 9999",
        "Example:\nPart 1: 9000\nPart 2: 9999\nReal input:\nPart 1: 512\nPart 2: 8640",
        "Testing...\nTests passed\n512\n8640",
        "512\n8640\n512\n8640",
        "\x1b[1;32mPart 1:\x1b[0m \x1b[33m512\x1b[0m\n\x1b]0;title\x07Part 2: 8640",
        " 10%\r 90%\r512\n8640",
        "[512]\n8640",
        "(512, {'a', 'b'})\n('cd', 8640)",
        "512\n512\n8640",
        "512\nNone\n8640\nNone",
        "Part 1\n512\nNone\nPart 2\n8640\nNone",
        "512\n8640\n8640",
        "512\nsat\n8640",
        "Part 1: [512]\nPart 2: {8640}",
        "jars:\n512\npebbles:\n8640",
        "Elf 184 holds 512 jars\nThere are 8640 pebbles in jars of at most 100000",
        "512\nTime: 0.0\n8640\nExecution time: 3",
    ],
)
def test_the_usual_forms(output):
    assert read(output) == {1: "512", 2: "8640"}


@pytest.mark.quick
@pytest.mark.parametrize(
    "answer", ["QWERTY", "-17", "0", "1", "2022", "4,6,3,5", "ab,cd,ef", "2=-01", "abcdxyz", "1101"]
)
def test_answers_of_every_kind(answer):
    assert read(f"Part 1: {answer}\nPart 2: {answer}") == {1: answer, 2: answer}
    assert read(f"{answer}\n", parts=(1,)) == {1: answer}


@pytest.mark.parametrize(
    "output",
    [
        f"512\n{HI}",
        f"Part 1: 512\nPart 2:\n{HI}",
        f"Part 1: 512\nPart 2: {HI}",
        f"512\n{'-' * 9}\n{HI}\n",
        "512\n" + HI.replace("#", "\x1b[31m█\x1b[0m").replace(".", " "),
        f"{HI.replace('#', '..')}\nPart 1: 512\nPart 2:\n{HI}",
    ],
)
def test_pictures_are_read(output):
    assert read(output) == {1: "512", 2: "HI"}


@pytest.mark.parametrize(
    "output",
    [
        "7\n512\n8640",
        "512\n8640\n[1, 2, 3]",
        "jars: 512\nshelves: 12\npebbles: 8640",
        "512 12 8640",
        "1 8640",
        "1\n60\n" * 9 + "512\n8640",
        "Hello there",
        DEBUGGING,
        "Part 1: 512\nPart 2: 8640\nPart 1: 2\nPart 2: 4",
        "Part 1: [5, 1, 2]\nPart 2: between 100 and 200",
        "Part 1\n7\n512\nPart 2\n7\n8640",
        "".join(f"Part {part}: {n}\n" for part in (1, 2) for n in range(512, 530)),
    ],
)
def test_what_could_be_misread_is_never_certain(output):
    assert read(output).keys() == {1, 2}
    assert certain(output) == {}


@pytest.mark.parametrize(
    ("output", "part", "answer"),
    [
        ("512\n8640", 2, "8640"),
        ("Part 1: 512\nPart 2: 8640", 2, "8640"),
        ("Part 1: 8640", 2, "8640"),
        ("Part 2: 8640", 1, UNCLEAR),
        (DEBUGGING + "512", 1, "512"),
        ("a: 1\nb: 2\nZ: 52\nk: 11\nw: 23\n512", 1, "512"),
        ("".join(f"p1 has {n}\n" for n in range(9)) + "512", 1, "512"),
        ("shelves: 9\n512", 1, "512"),
        ("shelves:\n9\njars :\n[[1], [2]]\nQWE", 1, "QWE"),
        ("jars:", 1, UNCLEAR),
        ("Jars: 300\nThe answer is 512 at (4, 17)", 1, "512"),
        ("['Q', 'W', 'E']", 1, "QWE"),
        ("Q W E", 1, "QWE"),
        ("Q\nW\nE\n", 1, "QWE"),
        ("Part 2\n['Q', 'W', 'E']", 2, "QWE"),
        ("['A', 'B', 'C']\n['Q', 'W', 'E']", 1, UNCLEAR),
        ("\n".join(map(str, [*range(20), 190])), 1, "190"),
    ],
)
def test_a_script_for_one_part(output, part, answer):
    assert read(output, parts=(part,)) == {part: answer}


@pytest.mark.parametrize(
    "output",
    [
        "Part 1: 1011, steps: 400",
        "Part 1: 1011 at x=400",
        "Part 1: 1011, expected: 24000",
        "Part 1: 1011 of 2000 are valid",
        "Loaded 4 numbers\nAnswer: 1011",
        "Count 281\nANSWER 1011",
        "Part 1: computing\n1011",
        "512\n1011",
        "Most: 512\n1011",
        "Warning: skipped line 1011",
        "512\n" + DEBUGGING + "1011",
        "\n".join(map(str, range(1000, 1012))),
    ],
)
def test_a_reading_with_a_rival_is_in_doubt(output):
    assert read(output, parts=(1,)) == {1: "1011"}
    assert certain(output, parts=(1,)) == {}


@pytest.mark.parametrize(
    "output",
    ["Time for part 1: 12\nSum: 1011", "p1=3\n1011", "Part 1: WIP"],
)
def test_a_label_on_something_else_is_not_certain(output):
    assert certain(output, parts=(1,)) == {}


ANSWER_LINES = ["{}", "Part 1: {}", "Answer: {}", "ans={}", "There are {} jars", "Part 1\n{}"]
REMARKS = ["Loaded {} lines", "{}", "x={}", "steps: {}", "[{}, 7]", "Part 1: working", "TOTAL {}"]
REMARKS += ["Part 1 has {} rows", "Part 2: {}", "took {} ms", "Done", "-----", "best so far {}"]
ASIDES = ["", ", steps: {}", " at x={}", ", expected: {}", " of {} are valid", " ({})", " {}"]


def printed_as(forms):
    return st.builds(str.format, st.sampled_from(forms), st.integers(0, 10**6))


@settings(derandomize=True, max_examples=1500, deadline=None, database=None)
@given(
    answer=st.integers(1, 10**12),
    line=st.sampled_from(ANSWER_LINES),
    aside=printed_as(ASIDES),
    before=st.lists(printed_as(REMARKS), max_size=4),
    after=st.lists(printed_as(REMARKS), max_size=4),
)
def test_whatever_surrounds_an_answer_nothing_else_is_certain(answer, line, aside, before, after):
    output = "\n".join([*before, line.format(answer) + aside, *after])
    assert certain(output, parts=(1,)) in ({}, {1: str(answer)})


def test_a_list_of_letters_beside_an_answer_is_not_another():
    assert read("['A', 'B', 'C']\n8640") == {1: "8640"}
    assert read("['A', 'B', 'C']\nABC") == {1: "ABC"}


def test_a_part_that_is_not_written_has_no_reading():
    assert read("") == read("None\nNone") == {}
    assert read("Part 1: 512\nPart 2: None") == read("Part 1: 512\nPart 2:") == {1: "512"}
    assert read("None\n8640") == {2: "8640"}


def test_before_a_crash_only_a_plain_answer_counts():
    assert read("512", ended_well=False) == {1: "512"}
    assert read(DEBUGGING + "Part 1: 512\n17", ended_well=False) == {1: "512"}
    assert read(DEBUGGING + "17", ended_well=False) == {}


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ("<é 9\n24\n>512\n", "512\n"),
        ("<Part 1\nExample:\n9\n>512\n<Part 2: 24\nPart 2: >8640", "Part 1\n512\nPart 2: 8640"),
        ("total <512\n24\n>8640", "total 512\n8640"),
        ("51<2>", "512"),
    ],
)
def test_values_printed_while_it_was_not_on_the_input_are_left_out(marked, kept):
    data = marked.encode()
    marks = [at for at, byte in enumerate(data) if byte in b"<>"]
    offsets = [at - earlier for earlier, at in enumerate(marks)]
    stretches = list(zip(offsets[::2], offsets[1::2], strict=True))
    assert without(marked.replace("<", "").replace(">", ""), stretches) == kept


def test_an_expression_takes_the_last_match_and_says_when_it_has_none():
    pattern = r"low (?P<part1>\d+)|high (?P<part2>\d+)"
    assert read_by_pattern("low 1\nthe low 5, high \x1b[1m8\n", (1, 2), pattern) == {
        1: Reading("5", "the low 5, high 8"),
        2: Reading("8", "the low 5, high 8"),
    }
    assert isinstance(read_by_pattern("5", (1,), pattern)[1], Unclear)


def test_any_text_gives_a_reading_or_unclear():
    pieces = [
        "Part",
        " 1",
        "2",
        "II",
        ":",
        " ",
        "\n",
        "\n",
        "\r",
        "-",
        "=",
        "(",
        ")",
        "[",
        ",",
        ".",
    ]
    pieces += [
        "\x1b",
        "[0m",
        "#..#",
        HI,
        "day",
        "ms",
        "test",
        "answer",
        "None",
        "٣",
        "²",
        "\u017f",
        "İ",
    ]
    pieces += ["0", "8640", "AB", "is", "\0", "\ud800", "'", "real", "p1", "9" * 5000, " " * 390]
    rng = random.Random(2022)
    for _ in range(3000):
        output = "".join(rng.choices(pieces, k=rng.randrange(14)))
        parts = rng.choice([(1,), (2,), (1, 2)])
        found = read_answers(output, parts, ended_well=rng.random() < 0.8)
        assert found.keys() <= {*parts}, output
        assert all(isinstance(r, Unclear) or r.value.strip() for r in found.values()), output


@pytest.mark.parametrize(
    "printed", ["1011", "1,011", "1_011", "1011n", "1011 (1.2ms)", "1011 0.3 s"]
)
@pytest.mark.parametrize("label", ["Part 1: ", "part one = ", DEBUGGING + "Part I:  "])
def test_a_value_alone_after_its_part_is_certain(label, printed):
    assert certain(label + printed, parts=(1,)) == {1: "1011"}


@pytest.mark.parametrize(
    "output",
    [
        *("1011", "ans=1011", "The total is 1011", "p1=1011", "Part 1\n1011"),
        *("Part 1 (80 days): 1011", "Part 1: 1011 bytes", "Part 1: 1011\nPart 1: 1011"),
        *("Part 1: failed after 1011 steps", "Part 1 is at 1011%"),
        "--- Part 1: 2 digits ---\n1011",
        "Part 1: 7\n" + "x\n" * 3000 + "Part 1: 1011\n" + "x\n" * 3000,
    ],
    ids=lambda output: output[:30],
)
def test_any_other_form_is_read_but_is_in_doubt(output):
    assert read(output, parts=(1,)) == {1: "1011"}
    assert certain(output, parts=(1,)) == {}


def test_a_list_with_commas_is_one_value():
    assert read("6,5,4,7,1", parts=(1,)) == certain("Part 1: 6,5,4,7,1") == {1: "6,5,4,7,1"}


@pytest.mark.parametrize(
    ("on_example", "on_input", "is_same"),
    [
        ("9\n24", "512\n8640", True),
        (DEBUGGING + "Answer: 9", DEBUGGING * 2 + "Answer: 512", True),
        ("Sum: 9", "Rows: 512", False),
        ("9", "7\n512", False),
        ("3\n3", "1000\n512", False),
    ],
)
def test_an_example_confirms_only_a_reading_that_was_made_in_the_same_way(
    on_example, on_input, is_same
):
    first, second = (read_answers(output, (1, 2))[1].rule for output in (on_example, on_input))
    assert (first == second) == is_same
