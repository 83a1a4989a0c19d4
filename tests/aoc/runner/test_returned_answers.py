"""How a day's functions are called, and what is said when they cannot be."""

import pytest

PARAMETERS = """
    def parse(text, *, base=10):
        return int(text, base)

    def part1(number):
        return number

    def part2(number, *, factor=2):
        return number * factor

    def part2_forgetful(number):
        return number * 2
"""
BREACHES = [
    ("def part1(): ...", "days/day01.py: part1() has the wrong arguments"),
    ("def part1(text, size): ...", "give any further argument a default"),
    ("def parse(a, b): ...\ndef part1(m): ...", "days/day03.py: parse(a, b)"),
    ("def part1(text, *, size): ...", "no value for `size`"),
    ("async def part1(text): ...", "not a plain function"),
    ("part1 = len".encode("utf-16"), "save it as UTF-8 (day06.py, line 1)"),
    ("part1 = 9", "not a plain function"),
    ("def helper(text): ...", "has no part1 or part2"),
    ("def part1(text): return [9]", "part1 returned no answer: [9] is of type list"),
    ("def part1(text): ...\ndef part1_default(text): ...", "second implementation"),
]


def test_each_part_gets_a_fresh_model(user):
    source = "parse = list\ndef part1(cards): return cards.pop()\npart2 = part1"
    user.day(source, None, input="ab")
    assert user.aoc("run", 1, "--json").column("answer") == ["b", "b"]


def test_a_parameter_goes_to_whichever_function_declares_it(user):
    user.day(PARAMETERS, None, input="11")
    outcome = user.aoc("run", 1, "--param", "base=2", "--param", "factor=1_0", "--json")
    assert outcome.column("answer") == ["3", "30"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--param", "facter=3"], "declares no parameter `facter` (it has: base, factor)"),
        (["--param", "factor=3", "--impl", "forgetful"], "part2_forgetful lacks the parameter"),
    ],
)
def test_a_parameter_is_never_dropped_silently(user, arguments, message):
    user.day(PARAMETERS, None, input="11")
    assert message in user.aoc("run", 1, *arguments, expect=1).out


def test_a_breach_names_the_file_and_function(user):
    for number, (source, _) in enumerate(BREACHES, 1):
        user.day(source, number=number)
    errors = user.aoc("test", "all", "--json", expect=1).column("puzzle", "error", "hint")
    for number, (_, message) in enumerate(BREACHES, 1):
        said = [
            f"{error} {hint}" for puzzle, error, hint in errors if puzzle == f"2023/{number:02}"
        ]
        assert message in " ".join(said)


def test_a_days_own_part_that_only_prints_is_unsolved_even_with_a_main(user):
    source = "def part1(text): print(9)\nif __name__ == '__main__': part1(open('in.txt').read())"
    user.day(source, input="x")
    assert user.aoc("run", 1, "--json").column("status") == ["unsolved"]
