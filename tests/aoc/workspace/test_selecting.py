import os

import pytest

from aoc.basics.errors import SetupError
from aoc.model.job import Progress
from aoc.programs import DISCOVERY
from aoc.workspace.selecting import select_days
from aoc.workspace.session import Session
from aoc.workspace.settings import find_root, find_workspace


def returning(value):
    return f"def part1(text):\n    return {value!r}\n"


@pytest.fixture
def days(user):
    for name in ("day07", "day8", "y2022/day10", "y2022/day07", "word_game", "word_game_fast"):
        user.write(f"days/{name}.py", returning(name))
    user.write("days/_grid.py", "raise SystemExit")
    user.write("days/test_mine.py", "raise SystemExit")
    for name in ("2023/07", "2023/08", "2022/10", "2022/07", "word_game"):
        user.write(f"inputs/{name}.txt", "x")


def selected(user, spec):
    session = Session(find_workspace(user.root), Progress())
    return [day.shown(day.path)[len("days/") : -len(".py")] for day in select_days(session, spec)]


@pytest.mark.parametrize(
    ("spec", "modules"),
    [
        ("7", ["day07"]),
        ("07", ["day07"]),
        ("day07", ["day07"]),
        ("days/day07.py", ["day07"]),
        ("2023/8", ["day8"]),
        ("2022/10", ["y2022/day10"]),
        ("1-7", ["day07"]),
        ("2022/all", ["y2022/day07", "y2022/day10"]),
        ("all", ["y2022/day07", "y2022/day10", "day07", "day8", "word_game"]),
        ("word_game,8,1-7", ["day07", "day8", "word_game"]),
        ("2022/7,10", ["y2022/day07", "y2022/day10"]),
        ("all,-2022,-7,-word_game", ["day8"]),
        ("2022,-1-9,-25", ["y2022/day10"]),
    ],
)
def test_ways_to_name_days(user, days, monkeypatch, spec, modules):
    monkeypatch.chdir(user.root)
    assert selected(user, spec) == modules


@pytest.mark.parametrize(
    ("arguments", "answers"),
    [
        (["7,word_game", "--year", "2022"], ["y2022/day07", "word_game"]),
        (["word_game", "--impl", "fast"], ["word_game_fast"]),
    ],
)
def test_the_named_days_are_the_ones_that_run(user, days, arguments, answers):
    assert user.aoc("run", *arguments, "--json").column("answer") == answers


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("9", "aoc new 2023/09"),
        ("26", "no day 26"),
        ("2025/13", "from 1 to 12"),
        ("5-1", "backwards"),
        ("7,9", "aoc new 2023/09"),
        ("7,8..9", "`8..9` in `7,8..9` names no days"),
        ("all,-wordgame", "days/wordgame.py"),
        ("7,-7", "No day matches"),
    ],
)
def test_a_name_that_selects_nothing_is_refused_with_the_next_step(user, days, spec, message):
    with pytest.raises(SetupError, match=message):
        selected(user, spec)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["7", "--year", "23"], "not a year"),
        (["7", "--impl", "nope"], "It has: default"),
        (["7", "--watch", "--submit"], "does not go with"),
        (["7", "--param", "x"], "NAME=VALUE"),
        (["7", "--input", "missing.txt"], "Cannot read missing.txt"),
    ],
)
def test_a_wrong_call_exits_2_with_the_next_step(user, days, arguments, message):
    assert message in user.aoc("run", *arguments, expect=2).err


def test_an_unrelated_project_inside_a_workspace_is_not_its_root(user):
    user.write("tools/pyproject.toml", "[project]\nname = 'aoc-tools'")
    assert find_root(user.root / "tools") == user.root


def test_a_days_folder_belongs_to_the_workspace_above_only_if_that_lists_it(user):
    user.write("2022/days/day01.py", returning(1))
    inner = user.root / "2022"
    assert find_workspace(inner, DISCOVERY).root == inner
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = '{year}/days/day{day}.py'")
    assert find_workspace(inner, DISCOVERY).root == user.root


def test_the_chosen_year_never_changes_what_the_flat_folder_means(user, days):
    assert "days/y2022/day08.py" in user.aoc("run", 8, AOC_YEAR="2022", expect=2).err


def test_with_no_puzzle_the_day_last_edited_runs_from_any_subfolder(user, days):
    os.utime(user.root / "days/y2022/day10.py", (4e9, 4e9))
    assert user.aoc("run", "--json", cwd=user.root / "inputs").column("puzzle") == ["2022/10"]


def test_two_files_for_one_day_are_both_named(user, days):
    user.write("days/y2023/day07.py", returning(1))
    with pytest.raises(SetupError, match=r"days/day07\.py and days/y2023/day07\.py"):
        selected(user, "7")


def test_without_a_year_examples_and_input_still_work(user):
    user.day()
    (user.root / "pyproject.toml").unlink()
    user.aoc("test", 1)
    assert user.aoc("run", 1, "--input", "-", "--json", stdin="5").column("answer") == ["5", "5"]
    assert "aoc init --year" in user.aoc("fetch", 1, expect=2).err


def test_outside_a_workspace_the_bundled_days_run_and_nothing_is_fetched(user, site, tmp_path):
    outcome = user.aoc("run", 7, "--part", 2, cwd=tmp_path / "home")
    assert "5905" in outcome.out
    assert "bundled days" in outcome.err
    for command in (["fetch", 7], ["submit", 7, 1], ["new", 1], ["run", 7, "--save"]):
        assert "outside a workspace" in user.aoc(*command, cwd=tmp_path / "home", expect=2).err
    assert site.requests == []


def test_inside_a_workspace_our_days_cannot_be_reached(user):
    user.day("from days.day07 import part1")
    assert "There is no days/day07.py" in user.aoc("run", 7, expect=2).err
    assert "No module named 'days.day07'" in user.aoc("run", 1, expect=1).out


def test_a_workspaces_own_packages_import_but_do_not_shadow_ours(user):
    user.write("aoc/__init__.py", "raise SystemExit")
    user.write("pickle.py", "raise SystemExit")
    user.write("mine.py", "ANSWER = 9")
    user.day("from mine import ANSWER\ndef part1(text): return ANSWER")
    assert user.aoc("test", 1, "--json").column("status") == ["right"]


def test_an_edit_of_the_same_length_and_time_is_seen(user):
    user.day("from days._helper import VALUE\ndef part1(text): return VALUE", input="x")
    for value in "12":
        os.utime(user.write("days/_helper.py", f"VALUE = {value}"), (1e9, 1e9))
        assert user.aoc("run", 1, "--json").column("answer") == [value]


def test_a_dangling_link_among_the_days_does_not_stop_a_bare_run(user):
    user.day(input="5\n6")
    (user.root / "days/day02.py").symlink_to("moved.py")
    assert user.aoc("run", "--json").column("answer") == ["11", "30"]
