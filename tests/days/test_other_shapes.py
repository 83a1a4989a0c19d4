"""What the examples of 2023/08, 2023/11 and 2022/10 leave out: bad input."""

import pytest

from days import day08, day11
from days.y2022 import day10

UNEVEN = "L\n\n11A = (11Z, 11Z)\n11Z = (11B, 11B)\n11B = (11Z, 11Z)"


@pytest.mark.parametrize(
    ("day", "part", "text", "message"),
    [
        (day08, 1, "LXR\n\nAAA = (AAA, AAA)", "line 1: expected turns"),
        (day08, 1, "L\n\nAAA = AAA", "line 3: expected AAA = "),
        (day08, 1, "L\n\nAAA = (AAA, BBB)", "line 3: BBB is never defined"),
        (day08, 1, "L\n\nAAA = (AAA, AAA)\nAAA = (AAA, AAA)", "line 4: AAA is defined twice"),
        (day08, 1, UNEVEN, "no node AAA"),
        (day08, 1, "L\n\nAAA = (AAA, ZZZ)\nZZZ = (ZZZ, ZZZ)", "loop with no ZZZ"),
        (day08, 2, "L\n\nZZZ = (ZZZ, ZZZ)", "no node ending in A"),
        (day08, 2, UNEVEN, "has no period"),
        (day11, 1, "#.\n.o", "line 2: 'o' is neither"),
        (day11, 1, "#.\n.", "line 2: 1 wide"),
        (day10, 1, "noop\naddx", "line 2: expected noop or addx N"),
    ],
)
def test_bad_input_is_an_error_that_says_why(day, part, text, message):
    with pytest.raises(ValueError, match=message):
        getattr(day, f"part{part}")(day.parse(text))


@pytest.mark.parametrize("text", ["...", ".#."])
def test_fewer_than_two_galaxies_have_no_distance(text):
    assert day11.part2(day11.parse(text)) == day11.part2_pairs(day11.parse(text)) == 0
