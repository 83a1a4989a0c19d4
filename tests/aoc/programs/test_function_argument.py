"""What a function outside `days/` is given."""

import ast

import pytest

from aoc.programs.function_argument import may_want_lines, what_it_takes
from support.scripts import SCRIPTS, source


@pytest.mark.parametrize(
    ("argument", "takes"),
    [
        *(("text", "text"), ("data: str", "text"), ("lines: str", "text")),
        *(("lines", "lines"), ("self, input_list", "lines"), ("data: list[str]", "lines")),
        *(("f", "file"), ("source: typing.TextIO", "file")),
        *(("filename", "path"), ("file: str", "path"), ("source: Path", "Path")),
        *(("data", None), ("", None), ("grid: list[list[int]]", None)),
    ],
)
def test_the_arguments_name_or_annotation_decides(argument, takes):
    assert what_it_takes(ast.parse(f"def part1({argument}): ...").body[0]) == takes


def test_an_argument_that_does_not_say_gets_the_text_and_a_hint(user):
    source = "def part1(data): return len([row for row in data])\n"
    user.write("src/1.py", source + "def part2(data): return data.pop()")
    user.write("inputs/2023/01.txt", "10\n20\n30\n")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    looping, failing = user.aoc("run", 1, "--json", expect=1).json["results"]
    assert "did not want lines" in looping["doubt"]
    assert '`takes = "lines"`' in looping["hint"]
    assert '`takes = "lines"`' in failing["hint"]
    user.extend("pyproject.toml", 'takes = "lines"')
    assert user.aoc("run", 1, "--json").column("answer", "doubt") == [("3", None), ("30", None)]


@pytest.mark.parametrize(
    ("body", "may_want"),
    [
        ("sum(data[i] > data[i - 1] for i in range(1, len(data)))", True),
        ("sum(b > a for a, b in zip(data, data[1:]))", True),
        ("count(data)", True),
        ("data.count('0')", True),
        ("len(data.splitlines())", False),
    ],
)
def test_only_a_method_of_text_shows_that_the_text_is_wanted(body, may_want):
    assert may_want_lines(ast.parse(f"def part1(data): return {body}").body[0]) == may_want


def test_a_passing_example_shows_that_the_text_is_wanted(user):
    user.write("src/1.py", "def part1(data): return len(data)\ndef part2(data): return len(data)")
    user.write("inputs/2023/01.txt", "10\n20\n")
    user.write("days/day01.toml", "[[example]]\ninput = '777'\npart1 = 3\npart2 = 1")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    assert [bool(doubt) for doubt in user.aoc("run", 1, "--json").column("doubt")] == [False, True]


GIVEN_THE_WRONG_THING = [
    ("def part1(input_file): return open(input_file)", '`takes = "path"`'),
    ("def part1(data: str): return open(data)", '`takes = "path"`'),
    ("def part1(lines): return lines.split()", '`takes = "text"`'),
    ("def part1(path): return path.read_text()", "If it wants a `Path`"),
]


def test_a_function_that_is_given_the_wrong_thing_is_told_what_to_set(user):
    for day, (code, _) in enumerate(GIVEN_THE_WRONG_THING, 1):
        user.write(f"src/{day}.py", code)
        user.write(f"inputs/2023/0{day}.txt", "10\n" * 500)
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    hints = user.aoc("run", "all", "--json", expect=1).column("hint")
    for (code, words), hint in zip(GIVEN_THE_WRONG_THING, hints, strict=True):
        assert words in hint, code
        assert "one string" not in hint, code


def test_a_function_that_only_prints_is_told_to_return(user):
    user.write("src/1.py", "def part1(text): print(len(text))")
    user.write("inputs/2023/01.txt", "10\n")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    assert "return it" in user.aoc("run", 1, "--part", 1).text


INPUT = "10\n20\n30\n"


@pytest.mark.parametrize("name", sorted(path.stem for path in SCRIPTS.glob("dropped_in/*.py")))
def test_a_dropped_in_part1_is_given_lines_if_its_own_main_gives_it_lines(user, name):
    user.day(examples=None, input=INPUT)
    user.write("days/day01_friend.py", source(f"dropped_in/{name}.py"))
    user.write("kit.py", "def read_lines(): return list(open(0))")
    assert user.aoc("run", 1, "--impl", "friend", "--part", 1, "--json").column("answer") == ["3"]


@pytest.mark.parametrize("file", ["days/day01.py", "src/01.py"])
def test_an_argument_annotated_as_a_path_is_given_one(user, file):
    source = """
        import pathlib
        def part1(source: pathlib.Path): return len(source.with_name(source.name).read_text())
        def part2(name: "Path"): return len(name.read_text().split())
    """
    user.write(file, source)
    user.write("inputs/2023/01.txt", "10\n20\n")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    assert user.aoc("run", 1, "--json").column("answer") == ["6", "2"]
