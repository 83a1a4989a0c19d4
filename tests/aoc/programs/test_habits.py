"""Ways of writing a day that come from other tools and from personal habit."""

import json
import subprocess
import sys

import pytest

from aoc.programs.part_names import part_named
from support.user import needs_git

LISTS_AOCDS_NAMES = """
import importlib, json, os, pkgutil, aocd
from aocd.models import Puzzle, User
names = [["aocd", name] for name in aocd.__all__]
for found in pkgutil.iter_modules([os.path.dirname(aocd.__file__)]):
    if found.name[0] != "_":
        module = importlib.import_module("aocd." + found.name)
        own = (n for n, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__)
        names += [[module.__name__, name] for name in own]
user = User("0")
user._owner = "someone"
for name, value in (("Puzzle", Puzzle(2023, 1, user)), ("User", user)):
    names += [[name, attribute] for attribute in dir(value)]
print(json.dumps([pair for pair in names if pair[1][0] != "_"]))
"""
TRIES_EACH_NAME = """
import importlib, json
from aocd.models import Puzzle, User
def part1(text):
    holders, working = {"Puzzle": Puzzle(2023, 1), "User": User.from_id("a")}, set()
    for holder, name in json.loads(text):
        try:
            getattr(holders.get(holder) or importlib.import_module(holder), name)
            working.add(name)
        except AttributeError as error:
            assert f"{holder}.{name} is not available while aoc runs" in str(error)
    assert Puzzle().input_data_path.read_text().strip() == text
    assert Puzzle().unlock_time(local=False).isoformat() == "2023-12-01T00:00:00-05:00"
    puzzle = Puzzle(2022, 5)
    puzzle.answers = 1, 2
    assert puzzle.answers == (1, 2)
    return ",".join(working)
"""


def test_each_of_aocds_public_names_works_or_says_why_not(user):
    user.write(user.aocd / "token2id.json", '{"0": "someone"}')
    names = subprocess.check_output([sys.executable, "-c", LISTS_AOCDS_NAMES], env=user.env)
    assert ["Puzzle", "my_stats"] in json.loads(names)
    user.day(TRIES_EACH_NAME, None, input=names)
    [working] = user.aoc("run", 1, "--json").column("answer")
    wanted = {"input_data_path", "easter_eggs", "submit_results", "from_id", "blocker", "colored"}
    assert wanted <= set(working.split(","))


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("p7a", 1),
        ("p7b", 2),
        ("day07a", 1),
        ("d7p2", 2),
        ("day7_2", 2),
        ("p12", None),
        ("day12", None),
    ],
)
def test_a_part_may_be_named_for_its_day(name, part):
    assert part_named(name) == part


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


def test_the_input_path_of_a_helper_in_the_top_folder_is_the_real_one(user):
    user.write("util.py", "def read(day): return open(f'inputs/day{day:02}.txt').read()")
    user.write("day01/solve.py", "from util import read\nprint('Part 1:', len(read(1).split()))")
    user.write("inputs/day01.txt", "1 2 3")
    user.aoc("init")
    outcome = user.aoc("run", 1, "--part", 1, "--json")
    assert outcome.column("answer", "input_path") == [("3", "inputs/day01.txt")]


@needs_git
def test_dubious_ownership_is_answered_with_gits_own_remedy(user):
    user.day(input="1")
    subprocess.run(["git", "init", "-q"], cwd=user.root, check=True)
    arguments = ("compare", 1, "--against", "HEAD")
    said = user.aoc(*arguments, expect=2, GIT_TEST_ASSUME_DIFFERENT_OWNER="1").err
    assert "safe.directory" in said
    assert "git init" not in said


def test_numpy_is_seen_to_load_an_example(user):
    source = "import numpy\nprint('Part 1:', numpy.loadtxt('input.txt', int).sum())"
    user.day(source, '[[example]]\ninput = "1\\n2"\npart1 = 3')
    assert user.aoc("test", 1, "--json").column("status") == ["right"]


def test_an_example_that_fails_on_a_second_input_file_names_that_file(user):
    source = "for n in '12': print(f'Part {n}:', len(open(f'input{n}.txt').read().split()))"
    user.day(source, '[[example]]\ninput = "1\\n2"\npart1 = 2\npart2 = 2')
    for name in ("input1.txt", "input2.txt"):
        user.write(f"days/{name}", "1\n2\n3\n")
    first, second = user.aoc("test", 1, "--json", expect=1).column("doubt")
    assert first is None
    assert "it also read input2.txt" in second
