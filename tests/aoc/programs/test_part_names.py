import pytest

from aoc.programs.part_names import part_named


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("p7a", 1),
        ("p7b", 2),
        ("day07a", 1),
        ("d7p2", 2),
        ("day7_2", 2),
        ("p12", None),
        ("day12", None),
    ],
)
def test_a_part_may_be_named_for_its_day(name, part):
    assert part_named(name) == part
