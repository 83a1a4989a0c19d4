"""The watch from the unlock to part 2, and what must not get in its way."""

import pytest

from support.screen import Screen
from support.user import PEBBLES, posix_only

pytestmark = posix_only

BAD_GUESS = "[[example]]\nguessed = true\ninput = '7'\npart1 = 5\n"


@pytest.mark.parametrize("flags", [[], ["--wait"]])
def test_one_command_shows_the_puzzle_and_after_the_star_its_part_2(user, site, flags):
    screen = Screen(user.terminal("new", 1, "--watch", *flags))
    screen.wait_for("How many pebbles.*unsolved.*Watching")
    user.write("days/day01.py", "def part1(text): return sum(map(int, text.split()))")
    screen.wait_for("part 1  60 .*Watching")
    screen.terminal.send("s")
    screen.wait_for("Right!.*Part Two.*How many ways.*Watching")
    screen.terminal.send("?")
    screen.wait_for(r"How many ways\?\S*\s+s  submits")
    user.write("days/day01.py", PEBBLES)
    screen.wait_for("part 2  6000 ")


def test_a_failing_guess_lets_the_input_run_and_one_key_drops_it(user, site):
    user.day(PEBBLES, BAD_GUESS)
    screen = Screen(user.terminal("run", 1, "--watch"))
    screen.wait_for("expected 5.*part 1  60 .*x drops example 1 for part 1")
    screen.terminal.send("x")
    screen.wait_for("Set aside example 1.*part 1  60 .*Watching: s submits, q quits")
    assert user.read("days/day01.toml") == f'{BAD_GUESS}skip = ["part1"]\n'


def test_a_failed_guess_is_not_repeated_by_s_nor_offered_after_the_star(user, site):
    user.day(PEBBLES, BAD_GUESS)
    terminal = user.terminal("run", 1, "--watch")
    terminal.expect("expected 5.*Watching")
    terminal.send("s")
    assert terminal.expect(["expected 5", r"which is a guess.*\[y/N\]"]) == 1
    terminal.sendline("y")
    terminal.expect("Set aside example 1")
    assert terminal.expect(["x drops", "s submits, q quits"]) == 1


def test_an_open_pager_does_not_delay_an_answer_that_waits_out_a_cooldown(user, site):
    user.day("def part1(text):\n    print('hello')\n    return sum(map(int, text.split()))")
    user.write("pager", "#!/bin/sh\necho In the pager\nexec sleep 600").chmod(0o755)
    terminal = user.terminal("run", 1, "--watch", PAGER="./pager", TERM="xterm")
    terminal.expect("Watching")
    site.penalty = "Please wait 4 seconds."
    user.call("submit", 1, 99, expect=1)
    terminal.send("w")
    terminal.expect("Cooling down")
    terminal.send("v")
    terminal.expect("In the pager")
    terminal.expect("Right!")
    assert site.posts == [(1, "99"), (1, "60")]
