"""A guessed example that fails stands between nobody and a star. Every page here is invented."""

import sys

import pytest

from support.standin import PART1, PART2, Puzzle
from support.user import PEBBLE_EXAMPLES, PEBBLES, posix_only

TAKEN = "# Filled from the page up to part 2.\n"
BAD_GUESS = "# Mine.\n[[example]]\nguessed = true  # check\ninput = '7'\npart1 = 5\n"
SET_ASIDE = f'{BAD_GUESS}skip = ["part1"]\n'
NOISY = (
    "def part1(text):\n    print('saw', text.split()[0])\n    return sum(map(int, text.split()))"
)


def test_with_no_terminal_it_is_refused_and_an_accepted_answer_sets_it_aside(user, site):
    user.day(PEBBLES, TAKEN + BAD_GUESS)
    said = user.aoc("submit", 1, "--json", expect=1).json
    assert said["message"] == "Not sent. It fails on example 1, which is a guess."
    user.aoc("submit", 1, "--force", "--dry-run")
    assert (site.posts, user.read("days/day01.toml")) == ([], TAKEN + BAD_GUESS)
    assert "Set aside example 1 for part 1" in user.aoc("run", 1, "--submit", "--force").err
    assert user.read("days/day01.toml") == TAKEN + SET_ASIDE
    user.aoc("test", "all")


def test_a_rejected_or_typed_answer_sets_nothing_aside(user, site):
    site.penalty = "Please wait 0 seconds."
    user.day("def part1(text): return 61", TAKEN + BAD_GUESS)
    assert "too high" in user.aoc("submit", 1, "--force", expect=1).out
    site.solve_in_browser(1, 1)
    user.aoc("fetch", 1)
    user.aoc("submit", 1, 60, "--part", 1)
    assert user.read("days/day01.toml") == TAKEN + BAD_GUESS


def test_a_guess_does_not_hide_a_later_example_that_fails(user, site):
    user.day(NOISY, f"{TAKEN}{BAD_GUESS}[[example]]\ninput = '8'\npart1 = 1\n")
    said = user.aoc("submit", 1, expect=1).out
    assert "Not sent. It fails on example 2." in said
    assert "prints on example 2:\nsaw 8\n" in said
    assert "saw 7" not in said


def test_a_script_that_has_become_part_2_passes_a_text_that_is_stored_for_each_part(user):
    examples = "[[example]]\ninput = '7'\npart1 = 7\n[[example]]\ninput = '7'\npart2 = 49\n"
    user.day("print(int(input()) ** 2)", examples)
    assert user.aoc("test", 1, "--json", expect=None).column("status") == ["unsolved", "right"]


def test_an_example_that_passes_prints_nothing(user, site):
    user.day(NOISY, PEBBLE_EXAMPLES)
    assert [line for line in user.aoc("submit", 1).out.split("\n") if "saw" in line] == ["saw 10"]


@posix_only
def test_on_a_terminal_it_is_a_question_whose_reason_is_given_once(user, site):
    user.day(PEBBLES, TAKEN + BAD_GUESS)
    for reply, ending in (("n", r"Not sent\.\s+If you"), ("y", "Right!.*Set aside example 1")):
        terminal = user.terminal("submit", 1)
        terminal.expect(r"expected 5.*which is a guess\.\s+Send 60\?\s+\[y/N\]")
        terminal.sendline(reply)
        terminal.expect(ending)
        terminal.wait()
    assert (site.posts, user.read("days/day01.toml")) == ([(1, "60")], TAKEN + SET_ASIDE)


def test_the_api_runs_the_input_and_sets_the_guess_aside(user, site):
    user.day("", TAKEN + BAD_GUESS)
    source = (
        "import aoc\nday = aoc.puzzle('2023/1')\n"
        "last = day.check(lambda text: sum(map(int, text.split())))[-1]\n"
        "print(day.submit(last).message, day.submit(last, force=True).verdict)"
    )
    said = user.aoc("-P", "-c", source, program=[sys.executable]).out
    assert said == "Not sent. It fails on example 1, which is a guess. right\n"
    assert user.read("days/day01.toml") == TAKEN + SET_ASIDE


@pytest.mark.parametrize("has_answer", [True, False])
def test_a_removed_example_does_not_come_back_with_the_first_star(user, site, has_answer):
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = str(10 * 365 * 86400)
    first = PART1 if has_answer else PART1.replace("<code><em>9</em></code>", "some")
    site.puzzles[2031, 1] = Puzzle(articles=(first, PART2))
    user.call("new", "2031/1")
    user.call("examples", "2031/1", "--remove", 1)
    user.call("submit", "2031/1", 60)
    assert "\n[[example]]" not in user.read("days/y2031/day01.toml")
