import pytest

from aoc.basics.calendar import PuzzleId
from aoc.programs import DISCOVERY
from aoc.workspace.settings import find_workspace
from support.user import PEBBLES


@pytest.mark.quick
@pytest.mark.windows
@pytest.mark.parametrize("name", ["day01/example.txt", "day01/sample1.txt", "data/examples/01.txt"])
def test_a_sample_runs_unchecked_until_the_page_gives_its_answers(user, site, name):
    user.write("day01/solve.py", PEBBLES)
    user.write(name, b"\xef\xbb\xbf2\r\n3\r\n4\r\n")
    user.write("data/examples/02.txt", "5")
    user.write("day01/notes.txt", "6")
    assert f"Found 1 sample, as in {name}" in user.aoc("init").out
    outcome = user.aoc("test", 1, "--json", expect=1)
    assert outcome.column("input", "status", "answer") == [(name, "ok", "9"), (name, "ok", "24")]
    user.aoc("fetch", 1)
    assert user.aoc("test", 1, "--json").column("status", "answer") == [("right", "9")]


@pytest.mark.quick
@pytest.mark.windows
def test_a_sample_that_breaks_a_part_fails_nothing(user, site):
    user.day()
    user.write("examples/01-2.txt", "two\nthree")
    statuses = user.aoc("test", 1, "--json").column("status")
    assert sorted(statuses) == ["right", "right", "skipped", "skipped"]
    user.aoc("submit", 1)


def test_the_input_path_of_a_helper_in_the_top_folder_is_the_real_one(user):
    user.write("util.py", "def read(day): return open(f'inputs/day{day:02}.txt').read()")
    user.write("day01/solve.py", "from util import read\nprint('Part 1:', len(read(1).split()))")
    user.write("inputs/day01.txt", "1 2 3")
    user.aoc("init")
    outcome = user.aoc("run", 1, "--part", 1, "--json")
    assert outcome.column("answer", "input_path") == [("3", "inputs/day01.txt")]


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("print(len(open('calories.txt').read()))", True),
        ("print(len(open('calories.txt').read() + input()))", False),
        ("import kit\nprint(len(open('calories.txt').read() + kit.read()))", False),
        ("print(len(open('calories.txt').read() + open('lids.txt').read()))", False),
        ("open('calories.txt', 'w').write('1')", False),
        ("def part1(text): return len(text + open('calories.txt').read())", False),
    ],
)
def test_a_days_only_data_file_is_its_input_unless_it_has_another_way_in(user, source, is_found):
    user.day(source, None)
    path = user.write("days/calories.txt", "10\n20\n")
    found = find_workspace(user.root, DISCOVERY).input_path(PuzzleId(2023, 1))
    assert (found == path) == is_found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["123456\n", "2\n3\n4\n" * 50], ids=["one line", "many lines"])
def test_another_days_input_is_not_taken_however_it_was_saved(user, encoding, text):
    user.write("pyproject.toml", '[tool.aoc]\nyear = 2023\nsolutions = [{files = "day{day}/s.py"}]')
    user.write("day02/s.py", PEBBLES)
    user.write("day02/input.txt", text.replace("\n", "\r\n").encode(encoding))
    workspace, day_2 = find_workspace(user.root, DISCOVERY), PuzzleId(2023, 2)
    assert workspace.shown(workspace.input_path(day_2)) == "day02/input.txt"
    user.write("inputs/2023/01.txt", text.encode())
    assert workspace.shown(workspace.input_path(day_2)) == "inputs/2023/02.txt"
