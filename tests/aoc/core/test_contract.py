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


def test_a_breach_names_the_file_and_function(user):
    for number, (source, _) in enumerate(BREACHES, 1):
        user.day(source, number=number)
    errors = user.aoc("test", "all", "--json", expect=1).column("puzzle", "error", "hint")
    for number, (_, message) in enumerate(BREACHES, 1):
        said = [
            f"{error} {hint}" for puzzle, error, hint in errors if puzzle == f"2023/{number:02}"
        ]
        assert message in " ".join(said)


def test_alternatives_as_functions_and_as_siblings(user):
    user.day()
    user.extend("days/day01.py", "part1_inline = part1\n_part1_hidden = None\npart1_total = 3")
    user.write("days/day01_own.py", "def part1(text): return len(text) + 4")
    user.write("days/day01_shared.py", "from days.day01 import parse, part2")
    assert user.aoc("test", 1, "--json").column("part", "impl", "status") == [
        (1, "default", "right"),
        (1, "inline", "right"),
        (1, "own", "right"),
        (2, "default", "right"),
        (2, "shared", "right"),
    ]


def test_an_alternative_with_a_missing_library_is_skipped_but_a_bad_import_is_not(user):
    user.day()
    user.write("days/day01_gpu.py", "import no_such_library")
    user.extend("days/day01.py", "def part1_lazy(jars):\n    import no_such_library")
    skipped = [row for row in user.aoc("test", 1, "--json").json["results"] if row["error"]]
    assert {(row["impl"], row["status"]) for row in skipped} == {
        ("gpu", "skipped"),
        ("lazy", "skipped"),
    }
    assert "no_such_library" in skipped[0]["error"]
    user.aoc("run", 1, "--impl", "gpu", expect=1)
    user.write("days/day01_gpu.py", "import _grid")
    assert "days._grid" in user.aoc("test", 1, expect=1).err


@pytest.mark.parametrize("command", ["run", "test"])
def test_one_broken_day_never_stops_another(user, command):
    user.day("def part1(:", number=1)
    user.day(examples="[[example]", number=2)
    user.day("import os\nos._exit(0)", number=3)
    user.day(number=4)
    assert set(user.aoc(command, "all", "--json", expect=1).column("puzzle", "status")) == {
        ("2023/01", "error"),
        ("2023/02", "error"),
        ("2023/03", "error"),
        ("2023/04", "right"),
    }


def test_a_days_own_part_that_only_prints_is_unsolved_even_with_a_main(user):
    source = "def part1(text): print(9)\nif __name__ == '__main__': part1(open('in.txt').read())"
    user.day(source, input="x")
    assert user.aoc("run", 1, "--json").column("status") == ["unsolved"]
