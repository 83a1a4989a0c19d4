"""Friends' inputs, and `aoc answer`."""

import shlex

from support.comparing import ONE_SAMPLE

BOB = "inputs/2023/01.bob b.txt"


def test_every_input_is_shown_when_one_solution_differs(user, pebbles):
    pebbles("def part1_off(j): return sum(j) + (j[0] != 2)\npart1_twin = part1")
    user.write("inputs/2023/01.ann.txt", "1\n1")
    user.write(BOB, "5")
    user.aoc("run", 1, "--save")
    out = user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--markdown", expect=1).out
    assert "| 1 | inputs/2023/01.txt | 60 | ✓ 60 | ✗ 61 | ✓ 60 |" in out
    assert "| 1 | inputs/2023/01.ann.txt | none | 2 | 3 | 2 |" in out
    words = shlex.split(out.partition("one: aoc ")[2].partition("\n")[0].replace("ANSWER", "2"))
    user.aoc(*words)
    outcome = user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--json", expect=1)
    assert [(d["input"], d["answers"]["off"]) for d in outcome.json["disagreements"]] == [
        (BOB, "6")
    ]
    assert ("off", "inputs/2023/01.ann.txt", "wrong") in outcome.column("impl", "input", "status")


def test_a_typed_answer_outranks_a_saved_one_and_yields_to_the_sites(user, site):
    user.day()
    site.solve_in_browser(1, stars=1)
    user.aoc("fetch", 1)
    assert "the site accepted 60" in user.aoc("answer", 1, 61, expect=1).err
    user.write(BOB, "5")
    assert BOB in user.aoc("answer", 1, 5, expect=2).err
    user.aoc("answer", 1, 4, "-3", "--input", BOB)
    user.aoc("answer", 1, 5, "--part", 1, "--input", BOB)
    assert "you gave -3" in user.aoc("run", 1, "--input", BOB, "--save", expect=1).err
    assert user.aoc("answer", 1).out.splitlines()[-1].split()[-2:] == ["5", "-3"]
    assert "no option" in user.aoc("answer", 1, 5, "--inptu", BOB, expect=2).err
    assert site.posts == []


def test_input_takes_a_friends_name_unless_a_file_has_that_name(user):
    user.day(input="1")
    user.write("inputs/2023/01.ann.txt", "7")
    user.aoc("answer", 1, 7, "--input", "ann")
    ran = user.aoc("run", 1, "-p", 1, "--input", "ann", "--json").column("input", "status")
    assert ran == [("inputs/2023/01.ann.txt", "right")]
    assert "ann" in user.aoc("compare", 1, "--input", "bob", expect=2).err
    user.write("ann", "8")
    assert user.aoc("run", 1, "-p", 1, "--input", "ann", "--json").column("answer") == ["8"]
