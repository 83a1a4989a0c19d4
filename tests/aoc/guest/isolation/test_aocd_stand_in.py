import json
import subprocess
import sys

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
