"""What is done with an answer that may have been misread. On the input, they are 60 and 6000."""

import pytest

from support.user import NO_EXAMPLES, PEBBLE_EXAMPLES, posix_only

READS = "import math\njars = [int(line) for line in open('input.txt')]\n"
WITH_A_RIVAL = READS + "print(f'Part 1: {sum(jars)}, steps: {len(jars)}')"
IN_A_LOOP = """
total = 0
for jar in jars:
    total += jar
    print("part 1 total", total)
    assert jar < 10
"""


@pytest.mark.parametrize(
    "source",
    [
        WITH_A_RIVAL,
        READS + "print('Loaded', len(jars), 'numbers')\nprint('Answer:', sum(jars))",
        READS + "print('Part 1: computing')\nprint(sum(jars))",
        READS + "print(f'Part 1: the first crash is at {jars[2]},100')",
        READS + IN_A_LOOP,
        READS + "def show(n): print('Part 1:', n)\nfor jar in jars: show(jar); 1 / 0",
        READS + "print(len(jars))\nprint('Part 1:', jars[10])",
        READS + "print('Part 1: no solution after', len(jars), 'steps')",
    ],
    ids=[
        "rival",
        "remark",
        "computing",
        "position",
        "crash in a loop",
        "called from a loop",
        "debugging, then a crash",
        "says that it has none",
    ],
)
def test_without_a_terminal_a_doubt_is_refused(user, site, source):
    user.day(source, NO_EXAMPLES)
    user.write("days/test.txt", "2\n3\n4")
    said = user.aoc("submit", 1, "--json", expect=1).json
    assert (said["verdict"], site.posts) == ("refused", [])
    assert said["results"][0]["doubt"] in said["message"]
    assert said["results"][0]["line"] in said["message"]
    assert "--force" in said["hint"]


@pytest.mark.parametrize(
    ("source", "examples"),
    [
        (READS + "print(sum(jars))", PEBBLE_EXAMPLES),
        (READS + "assert open('test.txt').read()\nprint('Part 1:', sum(jars))", None),
        (
            "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('input')\n"
            "print('Part 1:', sum(map(int, open(parser.parse_args().input))))",
            None,
        ),
    ],
    ids=["a bare value and an example", "a sample that it only checks", "an argument named input"],
)
def test_these_need_no_question(user, site, source, examples):
    user.day(source, examples)
    user.write("days/test.txt", "2\n3\n4")
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


def test_a_number_that_the_script_was_not_given_is_a_question(user, site):
    size = "size = int(sys.argv[2]) if sys.argv[2:] else 3"
    user.day(f"import sys\n{size}\n{READS}print('Part 1:', sum(jars))")
    assert "line 2 takes a number" in user.aoc("submit", 1, "--json", expect=1).json["message"]
    assert site.posts == []


def test_force_lifts_a_doubt(user, site):
    user.day(WITH_A_RIVAL, NO_EXAMPLES)
    user.aoc("submit", 1, "--force")
    assert site.posts == [(1, "60")]


def test_an_example_that_is_read_rightly_in_the_same_way_settles_it(user, site):
    user.day(READS + "print(f'Part 1: {sum(jars)}, steps: {len(jars)}')", PEBBLE_EXAMPLES)
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


@posix_only
def test_a_terminal_is_asked_and_a_yes_is_not_remembered(user, site):
    user.day(WITH_A_RIVAL, NO_EXAMPLES)
    user.day(WITH_A_RIVAL, None, input="7\n8", number=2)
    for reply, ending in (("", "Not sent"), ("y", "Right!")):
        terminal = user.terminal("submit", 1)
        terminal.expect(r"60 .*in doubt.*To leave no doubt.*Send 60\?\s+\[y/N\]")
        assert site.posts == []
        terminal.sendline(reply)
        terminal.expect(ending)
    assert user.aoc("run", 2, "--json").column("doubt")[0]
    assert site.posts == [(1, "60")]


@posix_only
def test_the_watch_asks(user, site):
    user.day(WITH_A_RIVAL.replace("sum(jars)", "max(jars)"), NO_EXAMPLES)
    watch = user.terminal("run", 1, "--watch")
    watch.expect("Watching")
    watch.send("s")
    watch.expect(r"\[y/N\]")
    watch.sendline("y")
    watch.expect("Wrong")
    assert site.posts == [(1, "30")]
    assert user.aoc("run", 1, "--json").column("doubt")[0]


def test_compare_does_not_rank_a_doubt_nor_save_it(user):
    user.day("def part1(text): return max(map(int, text.split()))", None, input="10\n20\n30")
    user.write("days/day01_friend.py", WITH_A_RIVAL)
    assert "in doubt" in user.aoc("compare", 1, "--budget", 0.1, expect=1).text
    saving = user.aoc("compare", 1, "--fuzz", "--save-example", "friend", expect=None)
    assert "Not saved" in saving.err
    assert not (user.root / "days/day01.toml").exists()
