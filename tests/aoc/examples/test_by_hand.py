"""A part that is solved by hand is neither an error nor missing time."""

import pytest

from support.user import PEBBLE_EXAMPLES, PEBBLES

ADVENTURE = PEBBLES.replace("math.prod(jars)", "input('Where to? ')")


def test_every_command_says_by_hand(user):
    user.day(ADVENTURE, f'by_hand = ["part2"]\n{PEBBLE_EXAMPLES}', input="10\n20\n30")
    user.aoc("answer", 1, 60, 6000)
    assert user.aoc("run", "all", "--json").column("status") == ["right", "by hand"]
    assert "2023/01 part 2  by hand" in user.aoc("test", 1).out
    benched = user.aoc("bench", "--budget", 0.01, "--target", 10).out
    assert "part 2 by hand" in benched
    assert "at least" not in benched
    assert "solved by hand" in user.aoc("compare", 1, "--part", 2, expect=2).err
    table = user.call("status", "--markdown").out
    assert "| by hand |" in table
    assert "at least" not in table


def test_part_1_by_hand_comes_first(user):
    user.day(PEBBLES, f'by_hand = ["part1"]\n{PEBBLE_EXAMPLES}', input="10\n20\n30")
    for command in ("run", "test"):
        assert user.aoc(command, 1, "--json").column("part") == [1, 2]


def test_a_day_that_is_all_by_hand_passes_and_meets_a_target(user):
    user.day("", 'by_hand = ["part1"]', number=25)
    assert user.aoc("run", 25, "--json").column("status") == ["by hand"]
    assert user.aoc("test", 25).err == ""
    report = user.aoc("bench", "--target", 1, "--json")
    assert (report.column("status"), report.json["target_met"]) == (["by hand"], True)


@pytest.mark.parametrize(
    ("examples", "advice"),
    [
        ('by_hand = "part2"', 'Write by_hand = ["part2"]'),
        (f'{PEBBLE_EXAMPLES}\nby_hand = ["part2"]', "Move it to the top"),
    ],
)
def test_a_slip_in_the_setting_is_explained(user, examples, advice):
    user.day(examples=examples, input="1")
    assert advice in user.aoc("run", 1, expect=2).err


def test_among_several_days_a_call_of_input_fails_at_once(user):
    user.day(ADVENTURE, None, input="1")
    process = user.start("run", "all")
    assert process.wait(30) == 1, "its standard input is still open"
    assert "Run it alone, with `aoc run 2023/01`" in user.finish(process).out


def test_submit_and_why_say_that_a_part_is_solved_by_hand(user, site):
    user.day("def part1(text): return 60", 'by_hand = ["part2"]')
    site.solve_in_browser(1, 1)
    assert "`aoc submit 2023/01 ANSWER --part 2`" in user.aoc("submit", 1, expect=1).err
    assert "is solved by hand" in user.aoc("why", 1, "--part", 2, expect=2).err
