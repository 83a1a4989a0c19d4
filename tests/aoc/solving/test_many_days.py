import pytest


@pytest.mark.parametrize("command", ["run", "test"])
def test_one_broken_day_never_stops_another(user, command):
    user.day("def part1(:", number=1)
    user.day(examples="[[example]", number=2)
    user.day("import os\nos._exit(0)", number=3)
    user.day(number=4)
    assert set(user.aoc(command, "all", "--json", expect=1).column("puzzle", "status")) == {
        ("2023/01", "error"),
        ("2023/02", "error"),
        ("2023/03", "error"),
        ("2023/04", "right"),
    }
