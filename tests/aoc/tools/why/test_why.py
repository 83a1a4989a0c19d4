import shlex
import sys
from pathlib import Path

import pytest

from support.pythons import another, python_named
from support.user import PEBBLES, posix_only

UNSIGNED = """
    import re

    def part1(text):
        return sum(map(int, re.findall(r"\\d+", text)))
"""
CAPPED = """
    def weight(line):
        size = int(line)
        if size > 7:
            return 0
        return size if size != 5 else 1

    def part1(text):
        total = 0
        for line in text.split("\\n"):
            total += weight(line)
        return total
"""
CAPPED_SCRIPT = CAPPED + '\n    print("Part 1:", part1(open("input.txt").read().strip()))\n'


def why(user, *arguments, **options):
    return user.aoc("why", 1, "--json", *arguments, **options).json


def places(document):
    return [(at["kind"], at["file"], at["line"]) for at in document["findings"]]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_lost_sign_is_the_first_lead_with_both_of_its_lines(user, site):
    user.day(UNSIGNED, input="1\n-2\n3")
    before = files_in(user.root)
    assert user.aoc("why", 1).out.splitlines()[:5] == [
        "2023/01 part 1  6  (1 example right)",
        "",
        "1. input: The input has negative numbers, unlike the example. "
        r"`\d+` leaves the sign behind.",
        "   inputs/2023/01.txt:2  -2",
        r'   days/day01.py:4       return sum(map(int, re.findall(r"\d+", text)))',
    ]
    assert (files_in(user.root), site.requests) == (before, [])


@pytest.mark.parametrize(
    ("python", "is_script"),
    [
        ("ours", False),
        ("ours", True),
        another("oldest", True),
        another("newest", True),
        another("pypy", False),
    ],
)
def test_lines_and_branches_that_only_the_input_reaches(user, python, is_script):
    source = CAPPED_SCRIPT.replace("part1(", "total_of(") if is_script else CAPPED
    user.day(source, input="1\n5\n8\n9")
    found = why(user, "--python", python_named(python))
    [lines] = found["findings"]
    assert places(found) == [("untested", "days/day01.py", 4)]
    assert lines["message"] == "The input runs line 4, and no example does: `size > 7` is true."
    assert lines["values"] == "size = 8"
    assert lines["places"][1] == {"file": "inputs/2023/01.txt", "line": 3, "text": "8"}


def test_a_limit_inside_a_line_is_a_lead_if_every_line_is_tested(user):
    source = "def part1(text): return sum(n for n in map(int, text.split()) if n < 100 if n != 5)"
    user.day(source, input="1\n5\n500")
    [branch] = why(user)["findings"]
    assert branch["message"] == "`n < 100` is false on the input, and on no example."


@pytest.mark.windows
def test_a_script_that_writes_leaves_nothing_and_needs_no_fork(user):
    source = CAPPED_SCRIPT.replace("part1(", "total_of(") + "    open('log.txt', 'a').write('x')\n"
    user.day(source, input="1\n8")
    user.write("days/input.txt", "1\n8\n")
    before = files_in(user.root)
    assert places(why(user, AOC_NO_FORK="1")) == [("untested", "days/day01.py", 4)]
    assert files_in(user.root) == before


def test_a_right_solution_is_told_what_was_checked(user):
    user.day(input="5\n6\n7")
    text = " ".join(user.aoc("why", 1).out.split())
    assert "No leads. Checked: how the input differs, what only the input reaches," in text
    assert "days/day01_friend.py and run `aoc compare" in text


def test_the_examples_size_in_a_helper(user):
    user.write("days/_sizes.py", "WIDTH = 5")
    source = "from days._sizes import WIDTH\ndef part1(text): return text[:WIDTH].count('#')"
    example = '[[example]]\ninput = "#...#\\n.....\\n....."\npart1 = 2'
    user.day(source, example, input="#......#\n........\n........")
    [finding] = why(user)["findings"]
    assert (finding["kind"], finding["file"]) == ("constant", "days/_sizes.py")
    assert finding["message"] == "5 is the example's width. The input's is 8."


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("''.join(set(text.split()))", "with Python's hash seed"),
        ("random.getrandbits(60)", "from run to run"),
    ],
)
def test_an_unsteady_answer_is_found_with_no_example(user, value, words):
    user.day(f"import random\ndef part1(text):\n    return {value}", None, input="a b c d e f g h")
    found = why(user)
    assert places(found) == [("unstable", "days/day01.py", 3)]
    assert words in found["findings"][0]["message"]
    assert found["checked"] == ["untested", "search", "unstable", "precision"]
    assert "`aoc examples 2023/01 --add -" in found["notes"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("int(math.prod(jars) / 1) - 15", "past 2**53"),
        ("int((numpy.array(jars, 'int32') * 1000).sum()) // 1000", "overflows numpy's int32"),
    ],
)
def test_lost_precision(user, value, words):
    library = pytest.importorskip("numpy" if "numpy" in value else "math").__name__
    source = PEBBLES.replace("math", library, 1).replace("sum(jars)", value)
    user.day(source, input="123456789\n987654321\n55555")
    finding = why(user)["findings"][0]
    assert (finding["kind"], finding["line"]) == ("precision", 7)
    assert words in finding["message"]


@pytest.mark.slow
def test_a_slow_day_is_cut_short_and_keeps_what_was_seen(user):
    user.day(CAPPED.replace("return 0", "while True: pass"), input="1\n8")
    found = why(user, "--budget", 2)
    assert places(found)[0] == ("untested", "days/day01.py", 4)
    assert (found["cut_short"], found["status"]) == (True, "timeout")
    assert found["notes"][0].startswith("The budget of 2 s cut short following the input")


@pytest.mark.slow
def test_a_script_that_prints_part_1_and_never_ends_is_cut_short(user):
    user.day("print('Part 1:', len(open(0).read()), flush=True)\nwhile True: pass", None, input="1")
    found = why(user, "--budget", 1.5)
    assert (found["answer"], found["cut_short"]) == ("1", True)


def test_another_language_gets_the_input_findings(user):
    user.day("", input="1\n-2")
    (user.root / "days/day01.py").unlink()
    user.write(
        "sums/day01.calc", 'import re; print(sum(map(int, re.findall(r"\\d+", open(0).read()))))'
    )
    run = f"{shlex.quote(Path(sys.executable).as_posix())} {{file}}"
    user.extend(
        "pyproject.toml",
        f'[[tool.aoc.solutions]]\nfiles = "sums/day{{day:02}}.calc"\nrun = "{run}"',
    )
    found = why(user, "--part", 1)
    assert (found["checked"], found["answer"]) == (["input"], "3")
    assert [at["file"] for at in found["findings"][0]["places"]] == [
        "inputs/2023/01.txt",
        "sums/day01.calc",
    ]


def test_the_part_is_the_first_that_is_not_right(user):
    user.day(input="5\n6")
    user.aoc("answer", 1, 11)
    assert why(user)["part"] == 2
    user.day(PEBBLES.replace("sum(jars)", "sum(jars) + 1"))
    found = why(user)
    assert (found["part"], found["miss"], found["failed_examples"]) == (
        1,
        "too high",
        ["example 1"],
    )


def test_what_cannot_be_looked_at_is_refused_with_a_next_step(user, site):
    user.day()
    assert "Run `aoc fetch 2023/01`" in user.aoc("why", 1, expect=2).err
    assert site.requests == []
    user.day("import absent_library_of_ours.x\n1 / 0\ndef part1(text): return 1", input="1")
    assert "See `aoc run 2023/01`" in user.aoc("why", 1, expect=1).err


@pytest.mark.slow
def test_the_best_three_leads_are_shown_and_the_input_stays_text(user):
    source = """
        def part1(text):
            size = len(text)
            third = size // 3
            laps = size % 11
            places = [line.find("J") for line in text.split()]
            if size > 20:
                size += 1
            if size > 30:
                size += 2
            return int(len("a" * 3 * 3) + (size > 30) * 0.9999999)
    """
    user.day(source, input="\x1b[2JJ\n" + "x" * 394)
    shown, everything = why(user)["findings"], why(user, "--verbose")["findings"]
    assert [lead["rule"] for lead in shown] == ["nearly whole", "ambiguous", "lines"]
    assert (everything[:3], len(everything)) == (shown, 4)
    assert [place["line"] for place in shown[2]["places"]] == [7, 9]
    lines = user.aoc("why", 1, COLUMNS="80").out.splitlines()
    assert max(map(len, lines)) < 80 and "`--verbose` shows 1 more" in "".join(lines)
    verbose = user.aoc("why", 1, "--verbose").out
    assert "\x1b" not in verbose and r"\x1b[2J" in verbose


def test_a_wrong_verdict_and_a_lone_fuzz_point_here(user, site):
    user.day(PEBBLES.replace("sum(jars)", "min(sum(jars), 10)"))
    assert "`aoc why 2023/01 --part 1`" in user.aoc("submit", 1, expect=1).err
    assert "part 1  10  too low" in user.aoc("why", 1).out
    user.day(PEBBLES.replace("sum(jars)", "min(sum(jars), 9)"))
    assert why(user)["miss"] == "too low"
    assert "`aoc why 2023/01`" in user.aoc("compare", 1, "--fuzz", "--budget", 0.2).text


@posix_only
def test_the_watch_has_a_key(user, site):
    user.day(CAPPED.replace("return 0", "return 11"))
    terminal = user.terminal("run", 1, "--watch")
    terminal.expect("Watching")
    terminal.send("s")
    terminal.expect("Press y")
    terminal.send("y")
    terminal.expect("1. untested: The input runs line 4")
    terminal.expect("Watching")


def test_being_followed_changes_nothing_and_the_users_names_are_not_pythons(user):
    source = """
        import sys
        from itertools import groupby

        sys.setrecursionlimit(2000)
        def find(n): return find(n - 1) if n else 0
        def match(piece, text): return piece in text
        def sort(pages): return sorted(pages, key=int)

        def part1(text):
            assert max(groupby("abb"), key=lambda pair: len(list(pair[1])))[0] == "b"
            assert match("aa", "aaa") and sort(["10", "9"]) and not find(1500)
            jars = [int(line) for line in text.split()]
            while jars[1:]:
                jars[len(jars) - 2] += jars.pop()
            return jars[0]
    """
    user.day(source, input="5\n6\n7")
    found = why(user)
    assert (found["findings"], found["failed_examples"], found["notes"]) == ([], [], [])


def test_an_example_that_fails_only_while_followed_is_not_blamed(user):
    source = """
        import sys

        def down(n): return sum(down(n - 1) for _ in "x") if n else 0

        def part1(text):
            sys.setrecursionlimit(500)
            return down(200) + sum(map(int, text.split()))
    """
    user.day(source, input="5\n6\n7")
    found = why(user)
    assert (found["answer"], found["failed_examples"]) == ("18", [])
    assert found["notes"][0].startswith("An example could be followed only so far: Recursion")


def test_an_example_that_crashes_has_still_run_its_lines(user):
    examples = '[[example]]\ninput = "2"\npart1 = 2\n[[example]]\ninput = "8\\nx"\npart1 = 0'
    user.day(CAPPED, examples, input="8\n2")
    found = why(user)
    assert found["failed_examples"] == ["example 2"]
    assert ("untested", "days/day01.py", 4) not in places(found)


def test_a_search_that_finds_nothing_on_the_input_is_looked_into(user):
    source = """
        def part1(text):
            for guess in range(10):
                if guess == sum(map(int, text.split())):
                    return guess
            return None
    """
    user.day(source, input="5\n6\n7")
    found = why(user)
    assert found["answer"] is None
    assert found["findings"][0]["message"].startswith("The input runs line 5,")
    user.day("def part1(text): pass")
    assert "no answer yet" in user.aoc("why", 1, expect=1).err
