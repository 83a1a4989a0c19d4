import pytest

from aoc.display.pictures import fitted
from aoc.model.answer import NotAnAnswerError, to_answer

CORNERS = "\n".join(["#" + "." * 100, *["." * 101] * 101, "." * 100 + "#"])


@pytest.mark.parametrize(
    ("columns", "lines", "first", "last", "height"),
    [
        (120, 110, "#" + "." * 100, "." * 100 + "#", 103),
        (120, 60, "▀", " " * 100 + "▀", 52),
        (76, 20, "⠁", " " * 50 + "⠄", 26),
        (30, 20, "⠁", "(Each dot is 2 by 2.)", 14),
    ],
)
def test_the_largest_pixels_that_fit_are_used(columns, lines, first, last, height):
    rows = fitted(CORNERS, columns, lines).split("\n")
    assert (rows[0], rows[-1], len(rows)) == (first, last, height)


def test_a_large_set_of_points_is_drawn_upright():
    with pytest.raises(NotAnAnswerError) as error:
        to_answer({(0, 0), (100, 102), (1, 0)})
    assert error.value.picture == "##" + CORNERS[2:]


def test_a_whole_grid_reaches_a_pipe(user):
    source = "def part1(text): return {(x, y): x == y for x in range(101) for y in range(103)}"
    user.day(source, None, input="x")
    assert user.aoc("run", 1, expect=1).out.count("#") == 101
