"""The shrinker and its cuts, with a function in place of the solutions."""

import random
import re
from itertools import islice

import pytest

from aoc.model.job import Case
from aoc.tools.fuzz.counterexample import as_they_are
from aoc.tools.fuzz.cuts import cut_down
from aoc.tools.fuzz.invariants import Promises
from aoc.tools.fuzz.schedule import pieces_of
from aoc.tools.fuzz.shrinker import Shrinker

RNG = random.Random(0)
NUMBERS = "\n".join(map(str, range(100, 0, -1)))
GRID = "\n".join("".join("#" if (x, y) == (11, 5) else "." for x in range(20)) for y in range(9))
DIGITS = "\n".join("".join(RNG.choices("12345678", k=12)) for _ in range(5)) + "\n123459123451"
HANDS = "A2345 700\n77777 31\n23K2Q 12\nT55J5 684"
GAMES = "Game 1: 3 red, 4 blue; 9 pink, 1 red\nGame 2: 1 red, 2 red; 3 red; 4 red"
DRAWING = "[A] [B] [C]\n[D] [E] [F]\n 1   2   3 \n\nmove 2 from 3 to 1\nmove 7 from 1 to 2"


def shrunk(text, fails, at_once=1):
    asked = []

    def still_fail(texts):
        asked.extend(texts)
        return [bool(fails(text)) for text in texts]

    assert fails(text)
    shrinker = Shrinker(text, text, as_they_are, still_fail, at_once)
    cut_down(shrinker, text)
    assert len(asked) == len(set(asked)), "a candidate was run twice"
    return shrinker.text, asked


@pytest.mark.parametrize(
    ("text", "pattern", "smallest"),
    [
        (NUMBERS, r"(?s)\b80\b.*\b17\b", "80\n17"),
        ("1\n2\n\n3\nx\n4\n\n5\n\ny\n6", r"(?s)x.*\n\n.*y", "x\n\ny"),
        (GRID, r"(?s)\n.*\.#", "..\n.#"),
        (DIGITS, "59", "59"),
        ("qwertyuiopasdfghjklzxcvbnm" * 9, "a.*q", "aq"),
        ("seeds: 5 6 70 8 9\nsoil: 1 2", r"seeds:.* 70\b", "seeds: 70"),
        ("4,8,15,16,23,42,4,8,15,16", r"\b23\b", "23"),
        ("Items: 9, 77, 3\nItems: 1, 2", "77", "Items: 77"),
        ("1,1 -> 5,6 -> 7,7\n2,2 -> 3,3", "5,6", "5,6"),
        ("[[1,2],[3,[40,5]],6]\n[7,8]", "40", "[[[40]]]"),
        (GAMES, "pink", "Game 1: 2 pink"),
        (HANDS, r"(\w)\1{4}", "77777 1"),
        (DRAWING, r"(?s)\[F\]\n 1.*\n\nmove \d from 3", DRAWING[12:-19]),
    ],
    ids=lambda value: value[:12],
)
def test_each_shape_is_cut_to_what_matters(text, pattern, smallest):
    assert shrunk(text, lambda text: re.search(pattern, text))[0] == smallest


def test_a_number_closes_in_on_its_threshold():
    assert shrunk("12\n987654", lambda text: max(map(int, text.split())) > 50_000)[0] == "50001"


def test_a_range_never_comes_to_run_backwards():
    smallest, asked = shrunk("7-58,9-40", lambda text: len(text) > 7)
    assert smallest == "1-10,2-3"
    assert all(int(a) < int(b) for text in asked for a, b in re.findall(r"(\d+)-(\d+)", text))


def test_pieces_of_many_lines_are_whole_lines_and_one_long_line_is_cut():
    lines = ["abcdefghijklmnopqrstuvwxyz"[: 16 + n] for n in range(10)]
    pieces = islice(pieces_of([Case("", "\n".join(lines))], 1), 100)
    assert {line for _, text in pieces for line in text.split()} == set(lines)
    assert len(list(islice(pieces_of([Case("", lines[-1])], 1), 20))) == 20


def test_lines_that_belong_in_threes_go_in_threes():
    text = "\n".join(f"x{n}y" for n in range(300))
    smallest, _ = shrunk(text, lambda text: "x7y" in text and len(text.split()) % 3 == 0)
    assert len(smallest.split()) == 3


def test_one_line_of_a_thousand_takes_few_tries():
    text = "\n".join(f"x{n}y" for n in range(1000))
    smallest, asked = shrunk(text, lambda text: "x617y" in text)
    assert smallest == "x617y"
    assert len(asked) < 30


@pytest.mark.parametrize("seed", range(10))
def test_a_grid_stays_a_rectangle_and_the_outcome_is_the_same_on_any_number_of_cores(seed):
    rng = random.Random(seed)
    text = "\n".join("".join(rng.choices(".#", k=14)) for _ in range(11))

    def fails(text):
        return text.count("##") > 2 + seed and "\n" in text

    smallest, asked = shrunk(text, fails)
    assert all(len(set(map(len, candidate.split("\n")))) == 1 for candidate in asked)
    assert shrunk(text, fails, at_once=5)[0] == smallest


def test_pieces_are_new_and_keep_the_shape_and_a_tiny_input_runs_out_of_them():
    pieces = [text for _, text in islice(pieces_of([Case("", DIGITS)], 1), 100)]
    assert len(set(pieces) - {DIGITS}) == 100
    assert all(len(set(map(len, piece.split("\n")))) == 1 for piece in pieces)
    assert {text for _, text in pieces_of([Case("", "a 1\nb 22")], 1)} == {
        "a 1",
        "b 22",
        "b 22\na 1",
    }


def test_long_ranges_stay_ranges_that_run_upwards_above_their_numbers():
    rng = random.Random(0)
    lows = [rng.randrange(10**14, 9 * 10**14) for _ in range(30)]
    ranges = [f"{low}-{low + rng.randrange(10**6)}" for low in lows] + [f"{lows[3] - 1}-{10**15}"]
    text = "\n".join([*ranges, "", *map(str, lows)])

    def has_nested_ranges(text):
        pairs = [tuple(map(int, pair)) for pair in re.findall(r"(\d+)-(\d+)", text)]
        return any(a < c and d < b for a, b in pairs for c, d in pairs)

    smallest, asked = shrunk(text, has_nested_ranges)
    assert re.fullmatch(r"\d-\d\n\d-\d\n\n\d", smallest)
    assert all(int(a) <= int(b) for text in asked for a, b in re.findall(r"(\d+)-(\d+)", text))


def test_a_table_loses_whole_columns_and_keeps_its_row_of_operators():
    columns = [("12 ", "345", "+  "), (" 6", "78", "* ")] * 6
    columns.insert(5, ("999", "  1", "*  "))
    text = "\n".join(map(" ".join, zip(*columns, strict=True)))
    assert shrunk(text, lambda text: "999" in text)[0] == "999\n*  "
    pieces = [piece for _, piece in islice(pieces_of([Case("", text)], 1), 30)]
    assert all(set(piece.split("\n")[-1]) <= set("+* ") for piece in pieces)


@pytest.mark.parametrize(
    ("candidate", "is_kept"),
    [("2-2 to 9", True), ("3-2 to 9", False), ("2-9 to 3", False), ("9 to 3", False), ("4", True)],
)
def test_an_order_that_holds_on_every_line_is_a_promise(candidate, is_kept):
    whole = "\n".join(f"{n}-{2 * n} to 99" for n in range(10))
    assert Promises(whole).are_kept_by(candidate) == is_kept
