from decimal import Decimal
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest

from aoc.guest import protocol, values
from aoc.model.answer import NotAnAnswerError, answer_from

pytestmark = pytest.mark.quick

HI = ["#..#..###", "#..#...#.", "####...#.", "#..#...#.", "#..#...#.", "#..#..###"]


def to_answer(value):
    """By way of the wire, as every answer comes."""
    return answer_from(
        protocol.read(BytesIO(protocol.encode(protocol.HandedIn(values.describe(value), 1)))).value
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (60, "60"),
        (-5, "-5"),
        (60.0, "60"),
        (float(2**53 - 1), str(2**53 - 1)),
        (Fraction(120, 2), "60"),
        (Decimal("60.00"), "60"),
        (np.int64(60), "60"),
        (np.float32(60), "60"),
        (np.str_("abc"), "abc"),
        (" 007\n", "007"),
    ],
)
def test_an_answer_has_one_spelling(value, text):
    assert to_answer(value).text == text


@pytest.mark.parametrize(
    ("value", "why"),
    [
        (True, "bool"),
        (np.True_, "bool"),
        (0.5, "whole"),
        (float("nan"), "whole"),
        (float("inf"), "whole"),
        (Fraction(1, 3), "whole"),
        (Decimal("NaN"), "whole"),
        (float(2**53), "digits may be lost"),
        (np.float32(2**24), "digits may be lost"),
        ([1, 2], "list"),
        ((1,), "tuple"),
        (np.array([1]), "ndarray"),
        (b"1", "bytes"),
        (1j, "complex"),
        (" \n", "blank"),
    ],
)
def test_what_is_no_answer_says_why(value, why):
    with pytest.raises(NotAnAnswerError, match=why):
        to_answer(value)


@pytest.mark.parametrize(("lit", "dark"), ["#.", "# ", "█ ", "10"])
@pytest.mark.parametrize(("first", "letters"), [(0, "HI"), (5, "I")])
def test_block_letters_are_read_however_they_are_drawn(lit, dark, first, letters):
    rows = [row[first:].replace(".", dark).replace("#", lit) for row in HI]
    assert to_answer("\n" + "\n".join(rows) + "\n").text == letters


def test_a_picture_that_cannot_be_read_is_kept_aligned():
    answer = to_answer(" #\n# #  \n")
    assert answer.text == answer.picture == " #\n# #"


LIT = [(x, y) for y, row in enumerate(HI) for x, pixel in enumerate(row) if pixel == "#"]
BITS = [[int(pixel == "#") for pixel in row] for row in HI]
PICTURES = {
    "rows": HI,
    "rows with line ends": tuple(row + "\n" for row in HI),
    "lists of characters": [list(row) for row in HI],
    "lists of wide pixels": [["██" if bit else "  " for bit in row] for row in BITS],
    "lists of bits": BITS,
    "columns": [list(column) for column in zip(*BITS, strict=True)],
    "an array of floats": np.array(BITS, float),
    "an array of bools, x first": np.array(BITS, bool).T,
    "a list of arrays": list(np.array(BITS)),
    "x and y": set(LIT),
    "a list of points": LIT,
    "row and column": frozenset((y - 40, x + 7) for x, y in LIT),
    "complex": {complex(x, y) for x, y in LIT},
    "complex, row first": {complex(y, x) for x, y in LIT},
    "a dict": {(x, y): bit for y, row in enumerate(BITS) for x, bit in enumerate(row)},
    "doubled": "\n".join("".join(pixel * 2 for pixel in row) for row in HI),
    "spaced": "\n".join(" ".join(row) for row in HI),
    "other symbols": "\n".join(HI).replace("#", "X").replace(".", "o"),
}


@pytest.mark.parametrize("value", PICTURES.values(), ids=PICTURES)
def test_a_picture_is_read_however_it_is_held(value):
    answer = to_answer(value)
    assert (answer.text, answer.picture.count("\n")) == ("HI", 5)


TALL_HL = [f"{'######' if y == 4 else '#....#'}..{'#' * (6 if y == 9 else 1)}" for y in range(10)]


def test_the_tall_font_is_read_only_if_every_letter_is():
    assert to_answer(TALL_HL).text == "HL"
    assert to_answer(["".join(pixel * 2 for pixel in row) for row in TALL_HL]).text == "HL"
    for smudged in ("#....#..##", "#....#.##"):
        with pytest.raises(NotAnAnswerError, match="not every shape"):
            to_answer([smudged, *TALL_HL[1:]])


def test_points_may_have_y_pointing_up():
    ell = {complex(0, y) for y in range(6)} | {complex(x, 0) for x in range(4)}
    assert to_answer(ell) == ("L", "#...\n" * 5 + "####")


@pytest.mark.parametrize(
    ("value", "why", "picture"),
    [
        ({(0, 0), (1, 1), (2, 0)}, "set does not read.*2 high", "#.#\n.#."),
        ([[0, 0, 0], [0, 0, 0]], "nothing in it is lit", "...\n..."),
        ([*HI[:5], "#..#..#.#"], "not every shape", "\n".join([*HI[:5], "#..#..#.#"])),
        ({(0, 0), (1, 1), (10**9, 0)}, "of type set", None),
        (["some", "words"], "of type list", None),
        ([[1, 2, 3], [4, 5, 6]], "of type list", None),
        ((6, 1), 'For "6,1", write `return ",".join', None),
        (np.array([6, 1]), 'For "6,1", write `return ",".join', None),
    ],
)
def test_a_collection_that_is_no_word_is_drawn_if_it_can_be(value, why, picture):
    with pytest.raises(NotAnAnswerError, match=why) as refusal:
        to_answer(value)
    assert refusal.value.picture == picture


def test_any_integer_type_of_any_length_is_an_answer():
    class Big:
        def __index__(self):
            return 10**9999

    assert to_answer(Big()).text == "1" + "0" * 9999
    assert to_answer(np.array(7)).text == "7"
