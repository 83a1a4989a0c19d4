from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from aoc.values.answer import NotAnAnswerError, to_answer

HI = ["#..#..###", "#..#...#.", "####...#.", "#..#...#.", "#..#...#.", "#..#..###"]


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
