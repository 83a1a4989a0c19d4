"""What a function outside `days/` is given."""

import ast

import pytest

from aoc.programs.takes import what_it_takes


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
    assert "may have wanted lines" in looping["doubt"]
    assert '`takes = "lines"`' in looping["hint"]
    assert '`takes = "lines"`' in failing["hint"]
    user.extend("pyproject.toml", 'takes = "lines"')
    assert user.aoc("run", 1, "--json").column("answer", "doubt") == [("3", None), ("30", None)]


def test_a_function_that_only_prints_is_told_to_return(user):
    user.write("src/1.py", "def part1(text): print(len(text))")
    user.write("inputs/2023/01.txt", "10\n")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    assert "return it" in user.aoc("run", 1, "--part", 1).text
