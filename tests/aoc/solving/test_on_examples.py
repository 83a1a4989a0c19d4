"""`aoc test`."""

import pytest


def test_a_failing_example_shows_expected_and_actual(user):
    user.day("def part1(text): return 8\ndef part2(text): pass")
    out = user.aoc("test", 1, expect=1).out
    assert "part 1  8  wrong, expected 9  on example 1" in out
    assert "part 2  examples: 1 unsolved" in out


@pytest.mark.parametrize(
    ("source", "examples"),
    [("def part1(text): return 9", None), ("def part1(t): pass", "[[example]]\ninput=''\npart1=1")],
)
def test_having_nothing_to_check_is_a_failure(user, source, examples):
    user.day(source, examples)
    assert "Nothing to check" in user.aoc("test", 1, expect=1).err


def test_days_without_examples_share_one_piece_of_advice(user):
    for number in (1, 2):
        user.day("def part1(text): return 9", None, number=number)
    [said] = user.aoc("test", "all", expect=1).err.splitlines()
    assert said.startswith("Nothing to check for 2023/01, 2023/02: they have no example")


def test_examples_do_not_share_a_cache(user):
    user.day("seen = []\ndef part1(text):\n    seen.append(text)\n    return len(seen)", None)
    user.write("days/day01.toml", "[[example]]\ninput = 'a'\npart1 = 1\n" * 2)
    assert user.aoc("test", 1, "--json").column("status") == ["right", "right"]
