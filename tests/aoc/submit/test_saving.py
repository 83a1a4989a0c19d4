"""`aoc run --save` keeps only what would be posted. On the input, part 1's answer is 60."""

import pytest

from support.user import NO_EXAMPLES

INPUT = "10\n20\n30"
READS = "jars = [int(line) for line in open('input.txt')]\n"


def status_of_part_1(user):
    return user.aoc("run", 1, "--part", 1, "--json", expect=None).column("status")[0]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (READS + "print(f'Part 1: {len(jars)} jars, {sum(jars)} pebbles')", "in doubt"),
        ("def part1(text): return sum(map(int, text.split()[1:]))", "fails on example 1"),
        ("def part1(text): return 2 + 3 + 4", "the answer to example 1"),
    ],
)
def test_an_answer_that_would_be_held_back_needs_force(user, source, reason):
    user.day(source, input=INPUT)
    assert reason in user.aoc("run", 1, "--save", expect=1).err
    assert status_of_part_1(user) == "ok"
    user.aoc("run", 1, "--save", "--force")
    assert status_of_part_1(user) == "right"


def test_an_answer_that_the_site_has_ruled_out_is_not_saved(user, site):
    user.day("def part1(text): return 61", NO_EXAMPLES)
    user.aoc("submit", 1, expect=1)
    assert "too high" in user.aoc("run", 1, "--save", expect=1).err
    assert status_of_part_1(user) == "ok"


def test_a_saved_answer_that_an_example_confirms_is_still_posted_unasked(user, site):
    user.day(READS + "print(sum(jars))", "[[example]]\ninput = '2'\npart1 = 2", input=INPUT)
    assert "Saved" in user.aoc("run", 1, "--save").err
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


def test_an_answer_with_a_space_is_saved_if_an_example_confirms_it(user):
    example = "[[example]]\ninput = '2'\npart1 = '2 jars'"
    user.day("def part1(text): return text.split()[0] + ' jars'", example, input=INPUT)
    user.aoc("run", 1, "--save")
    assert status_of_part_1(user) == "right"


@pytest.mark.parametrize(("saved", "status"), [(61, "ok"), (70, "ok"), (60, "right")])
def test_a_saved_answer_is_dropped_if_a_guess_rules_it_out(user, site, saved, status):
    user.day(f"def part1(text): return {saved}", NO_EXAMPLES)
    user.aoc("run", 1, "--save")
    outcome = user.aoc("submit", 1, 61, expect=1)
    assert (f"{saved} is no longer saved" in outcome.err) == (status == "ok")
    assert status_of_part_1(user) == status
