"""Which files are run from the top, and which have their functions called."""

import pytest

from aoc.programs import DISCOVERY
from aoc.workspace.outline import NO_INTERPRETER, solutions_in
from aoc.workspace.settings import find_workspace

PART = "def part1(data): return len(data)\n"
MAIN = "if __name__ == '__main__': print(part1({}))"


def is_called(user, path, source):
    user.write(path, source)
    [day] = find_workspace(user.root, DISCOVERY).registry.all()
    return not solutions_in(day, day.files[0], NO_INTERPRETER)[0].is_program


@pytest.mark.parametrize(
    "source",
    [
        PART,
        PART.replace("data", "text") + MAIN.format("open('input.txt').read()"),
        "def part1(data, steps=3): return steps\nprint(part1(open('input.txt').read()))",
        "def solve(text): return 1, 2",
        PART + "fill_the_table()",
        "def parse(text): print(text)",
    ],
)
def test_in_days_functions_that_take_the_text_are_called(user, source):
    assert is_called(user, "days/day07_friend.py", source)


@pytest.mark.parametrize(
    "source",
    [
        "print(len(input()))",
        PART + MAIN.format("open('input.txt').readlines()"),
        PART + MAIN.format("'input.txt'"),
        PART + "print(part1(open(0).read()))",
        PART + "print(part1(open('input.txt').read()))",
        "part1 = sum(map(int, open('input.txt')))\nprint(part1)",
        "def part1(grid, start): return 1\nprint(part1([], 0))",
        "def part1(text): print(1)\npart1(open('input.txt').read())",
        "def solve(text): return 1, 2\nprint(solve(open('input.txt').read()))",
        "def main(): print(len(input()))",
    ],
)
def test_in_days_any_other_file_that_does_something_is_a_script(user, source):
    assert not is_called(user, "days/day07_friend.py", source)


def test_elsewhere_a_main_block_always_makes_a_script(user):
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'src/{day}.py'")
    assert is_called(user, "src/7.py", PART)
    assert not is_called(user, "src/7.py", PART + MAIN.format("open('input.txt').read()"))


@pytest.mark.parametrize(
    ("source", "is_a_day"),
    [
        (PART + MAIN.format("open('input.txt').read()"), True),
        (PART + "print(part1(open('input.txt').read()))", True),
        ("part1 = make_solver(4)\nprint(part1('sample'))", True),
        (PART + MAIN.format("open('input.txt').readlines()"), False),
        (PART.replace("data", "lines") + MAIN.format("read()"), False),
        (PART + "print(part1(open(0).read()))", False),
        ("part1 = sum(map(int, open('input.txt')))\nprint(part1)", False),
    ],
)
def test_a_days_own_part_is_called_if_it_takes_the_text(user, source, is_a_day):
    assert is_called(user, "days/day07.py", source) == is_a_day
