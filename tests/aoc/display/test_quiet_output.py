import re

import pytest

from support.comparing import QUICK
from support.screen import Screen
from support.user import posix_only

ENDLESS_PART_2 = "def part1(text): return 5\ndef part2(text):\n    while True: pass"


def on_screen(user, *arguments, **variables):

    return Screen(user.terminal(*arguments, **variables)).at_the_end()


def test_a_result_has_one_time_unless_more_are_asked_for(user):
    user.day(input="1")
    assert re.fullmatch(r"2023/01 part 1  1  [\d.]+ .?s\n", user.aoc("run", 1, "-p", 1).out)
    assert re.search(r"parse .*, solve .*; import ", user.aoc("run", 1, "--verbose").out)


@pytest.mark.slow
@posix_only
def test_many_days_are_a_table_with_only_the_prints_of_failures(user):
    script = "print('Part 1:', len(open('inputs/2023/01.txt').read()))\nprint('Part 2: 77')"
    user.day(script, None, input="abc")
    user.day("def part1(text): return 5", None, input="x", number=2)
    user.aoc("run", "all", "--save")
    user.day("def part1(text): return print('a clue') or 6", None, number=2)
    user.day(ENDLESS_PART_2, None, input="x", number=3)
    text = on_screen(user, "run", "all", "--timeout", 1)
    assert re.search(r"^2023/01  ✓ 3 +✓ 77 +[\d.]+ .?s  inputs/2023/01.txt$", text, re.M)
    assert re.search(
        r"^2023/02  ✗ 6 .*\n  Part 1 should be 5.\n.* prints on .*\na clue", text, re.M
    )
    assert "Part 2: 77" not in text
    assert re.search(r"^2023/03 +5 +timeout$", text, re.M)
    assert "Wrong: 2023/02 part 1\nTimed out: 2023/03 part 2\nSlowest: 2023/03 over 1.00 s" in text


@posix_only
def test_checking_many_days_shows_only_the_prints_of_failed_examples(user):
    examples = "".join(f"[[example]]\ninput = '{text}'\npart1 = 5\n" for text in "565")
    user.day("def part1(text): return print('saw', text) or int(text)", examples)
    assert re.findall("saw .", on_screen(user, "test", "all")) == ["saw 6"]


def test_a_doubt_is_not_repeated_beside_a_failed_guess(user, site):
    guess = "[[example]]\nguessed = true\ninput = '7'\npart1 = 5\n"
    user.day("print(sum(map(int, open('input.txt'))))", guess)
    said = user.aoc("submit", 1, expect=1).text
    assert ("expected 5" in said, said.count("`Part 1: VALUE`")) == (True, 1)


def test_a_cause_that_arose_in_a_library_shows_none_of_its_frames(user):
    source = """
        import ipaddress
        def reason(text):
            try: ipaddress.ip_address(text)
            except ValueError as error: return error.with_traceback(error.__traceback__.tb_next)
        def part1(text): raise KeyError(1) from reason(text)
    """
    user.day(source, input="1")
    said = user.aoc("run", 1, expect=1).out
    assert "ValueError" in said
    assert "ipaddress.py" not in said


def test_a_comparison_has_a_table_for_each_part_and_says_once_why_one_was_skipped(user):
    user.day(input="1\n2")
    user.write(
        "days/day01_both.py",
        "def solve(t): return sum(j := [*map(int, t.split())]), 24 if j[2:] else 2",
    )
    user.write("days/day01_lib.py", "import no_such_library\ndef part1(t): ...\ndef part2(t): ...")
    out = user.aoc("compare", 1, *QUICK).out
    assert [line for line in out.splitlines() if line.startswith("2023/01")] == [
        "2023/01 part 1 on inputs/2023/01.txt: 3",
        "2023/01 part 2 on inputs/2023/01.txt: 2",
        "2023/01 both parts on inputs/2023/01.txt: 3 and 2",
    ]
    assert out.count("lib was skipped. It needs no_such_library") == 1
    assert "All answers agree" in out


def test_a_comparison_gives_one_failure_once(user):
    user.day(input="1\n2")
    user.write("days/day01_broken.py", "def solve(text): raise KeyError('lost')")
    assert user.aoc("compare", 1, *QUICK, expect=1).out.count("KeyError: 'lost'") == 1


@posix_only
@pytest.mark.parametrize(("lines", "is_paged"), [(5, True), (200, False)])
def test_a_puzzle_that_is_longer_than_the_terminal_is_paged(user, site, lines, is_paged):
    text = on_screen(user, "read", 1, PAGER="sed 's/^/paged /'", LINES=str(lines))
    assert "Pebble Ledger" in text
    assert ("paged" in text) == is_paged


def test_a_script_that_prints_one_number_costs_three_lines(user):
    user.day("print(sum(map(int, open('input.txt'))))", None, input="10\n20\n30")
    number, first, second = user.aoc("run", 1).text.splitlines()
    assert (number, second) == ("60", "2023/01 part 2  unsolved")
    assert first.endswith("s  in doubt: it is not printed as `Part 1: VALUE`")


def test_bare_values_take_a_row_for_each_day_and_one_line_of_explanation(user):
    for number in (1, 2, 3):
        user.day("print(len(input()))\nprint(77)", None, input="x" * number, number=number)
    screen = Screen(user.terminal("run", "all"))
    screen.at_the_end()
    _header, *rows, _total, mark, _slowest = screen.text.splitlines()
    assert [row.count(" ?") for row in rows] == [2, 2, 2]
    assert "marks an answer in doubt" in mark


def test_a_part_that_only_prints_its_letters_is_told_to_return_them(user):
    source = """
        def part1(text): print(text)
        def part2(text): print("".join("#" if c == "1" else "." for c in text))
    """
    user.day(source, None, input="101")
    first, second = user.aoc("run", 1, "--json").column("hint")
    assert first is None
    assert "return that picture" in second
