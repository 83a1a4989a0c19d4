"""A release day, on which no table has the puzzle. The page is invented."""

import tomllib

import pytest

from support.standin import Puzzle

DAY = "2031/1"
FILE = "days/y2031/day01.toml"
PAGE = """<h2>--- Day 1: Jars ---</h2><p>Every jar gains a pebble a day. For example:</p>
<pre><code>2\n3\n</code></pre><p>They hold <code><em>5</em></code> at first.</p>
<p>Your cousin has these:</p><pre><code>7\n\x1b[31m8\n</code></pre>
<p>After 2 days, yours hold <code><em>9</em></code>.</p>
<p>How many pebbles are there after 100 days?</p>"""
SOURCE = "def part1(text, *, days={}): return sum(int(n) + days for n in text.split())"


@pytest.fixture
def started(user, site):
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = str(100 * 365 * 86400)
    site.puzzles[2031, 1] = Puzzle(articles=(PAGE,))
    user.write("days/y2031/day01.py", SOURCE.format(100))
    assert "`def part1(text, days=100)`" in user.call("fetch", DAY).err


def examples(user):
    return tomllib.loads(user.read(FILE)).get("example", [])


def test_a_failing_guess_says_what_else_the_page_suggests(user, started):
    assert "maybe_" not in user.read("days/y2031/day01.toml")
    [hint] = user.aoc("test", DAY, "--part", 1, "--json", expect=1).column("hint")
    assert "def part1" not in hint
    assert "`aoc examples 2031/01 --example 1 --param days=2`" in hint
    assert "another value" not in hint

    user.write("days/y2031/day01.py", "def part1(jars): return 0")
    [hint] = user.aoc("test", DAY, "--part", 1, "--json", expect=1).column("hint")
    assert "`def part1(jars, days=100)`" in hint

    user.write("days/y2031/day01.py", SOURCE.format(100))
    user.call("examples", DAY, "--param", "days=0")
    [hint] = user.aoc("test", DAY, "--part", 1, "--json", expect=1).column("hint")
    assert "Your answer, 5, is another value" in hint
    assert "--param" not in hint

    user.call("examples", DAY, "--answer", 5)
    user.aoc("test", DAY)


@pytest.mark.windows
def test_blocks_are_listed_picked_added_and_removed(user, site, started):
    user.write(FILE, "# mine\n" + user.read(FILE))
    requests = len(site.requests)
    listing = user.aoc("examples", DAY).out
    assert "Block 2: 2 lines\n    7\n    \\x1b[31m8" in listing
    assert "Values in part 1: 5  9" in listing

    user.call("examples", DAY, "--block", 2, "--answer", "007")
    user.call("examples", DAY, "--example", 2, "--block", 1, "--answer", 6, "--part", 2)
    picked, added = examples(user)
    assert (picked["input"], picked["part1"], "guessed" in picked) == ("7\n\x1b[31m8", "007", False)
    assert added == {"input": "2\n3\n", "part2": 6}
    user.call("examples", DAY, "--remove", 1)
    assert examples(user) == [added]
    assert user.read(FILE).startswith("# mine\n")
    assert len(site.requests) == requests


def test_a_pick_that_makes_no_sense_changes_nothing(user, started):
    before = user.read(FILE) + "part2 = 1\n"
    user.write(FILE, before)
    for flags, message in {
        "--block 9": "no block 9",
        "--example 3 --answer 1": "no example 3",
        "--example 2 --answer 1": "needs an input",
        "--answer 1": "Say which",
    }.items():
        assert message in user.call("examples", DAY, *flags.split(), expect=2).err
    assert user.read(FILE) == before


def test_an_example_is_added_from_a_file_or_from_standard_input(user):
    user.day(examples=None, input="10\n20")
    user.write("forum.txt", "  1\r\n4\r\n")
    user.call("examples", 1, "--add", user.root / "forum.txt", "--answer", 5)
    user.call("examples", 1, "--add", user.root / "forum.txt", "--answer", 4, "--part", 2)
    assert "--example 2" in user.aoc("examples", 1, "--add", "-", stdin="7\n").err
    added = [{"input": "  1\n4\n", "part1": 5, "part2": 4}, {"input": "7\n"}]
    assert tomllib.loads(user.read("days/day01.toml"))["example"] == added
    user.aoc("test", 1)

    for refused in ("inputs/2023/01.txt", "absent.txt"):
        user.call("examples", 1, "--add", user.root / refused, expect=2)
    assert tomllib.loads(user.read("days/day01.toml"))["example"] == added


def test_a_part_that_mistakes_its_input_is_told_what_it_holds(user):
    plain = """
        def part1(text): return text.readlines()
        def part1_loop(text): return sum(int(line) for line in text)
        def part1_other(text): return int("x")
        def part1_typed(text): return input()
    """
    parsed = """
        def parse(text): return text.split() if text == "a" else None
        def part1(rows): return rows.splitlines()
    """
    user.day(plain, '[[example]]\ninput = "1\\n2"\npart1 = 3')
    hints = dict(user.aoc("test", 1, "--json", expect=1).column("impl", "hint"))
    assert "one string" in hints["default"]
    assert "characters" in hints["loop"]
    assert "`input()`" in hints["typed"]
    assert hints["other"] is None
    user.day(parsed, "[[example]]\ninput = 'a'\npart1 = 3\n[[example]]\ninput = 'b'\npart1 = 3")
    on_a_list, on_none = user.aoc("test", 1, "--json", expect=1).column("hint")
    assert "delete `parse`" in on_a_list
    assert "ends with a `return`" in on_none
