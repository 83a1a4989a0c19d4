import json
import shutil
import subprocess
import time

import pytest

from support import CHECKOUT
from support.user import needs_git


def restore(release, user, tmp_path):
    files = json.loads((CHECKOUT / f"tests/fixtures/stored-{release}.json").read_bytes())
    for name, content in files.items():
        user.write(tmp_path / name, content.encode())
    user.root = tmp_path / "workspace"
    return files


@pytest.fixture
def stored(user, tmp_path):
    return restore("0.1.0", user, tmp_path)


def test_days_examples_inputs_and_answers_open_whole(user, stored):
    assert user.aoc("run", "all", "--json").column("puzzle", "answer", "status") == [
        ("2022/02", "100", "ok"),
        ("2023/01", "60", "right"),
        ("2023/01", "6000", "right"),
        ("riddle", "ABC", "right"),
    ]
    friend = user.aoc("run", 1, "--input", "inputs/2023/01.friend.txt", "--json")
    assert friend.column("expected") == ["8", "10"]
    assert user.aoc("test", "all", "--json").column("status") == ["right"] * 4


def test_stars_guesses_and_submissions_in_flight_are_honoured(user, site, stored):
    stars = [day["stars"] for day in user.aoc("status", "--sync", "--json").json["days"]]
    assert stars[:5] == [2, 0, 0, 0, 1]
    cooldown = json.loads(stored["aocd/github.first.11/workbench/cooldown.json"])
    until = cooldown["entries"]["until"]
    for now, day, answer, status, words in [
        (until - 50, 4, 60, 3, "Too soon"),
        (until + 1, 2, 100, 1, "below 99"),
        (until + 1, 3, 7, 1, "reply was lost"),
    ]:
        shift = str(now - time.time())
        assert (
            words
            in user.aoc("submit", day, answer, expect=status, AOC_STANDIN_CLOCK_SHIFT=shift).out
        )
    assert site.posts == []


def test_settings_examples_times_the_table_and_the_contact_of_0_2(user, site, tmp_path):
    files = restore("0.2.0", user, tmp_path)
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = str(10 * 365 * 86400)
    assert user.aoc("status", "--json").json["days"][0]["parallel"]["part1"] is True
    user.aoc("status", "--readme")
    table = files["workspace/README.md"].replace("619 µs.", "619 µs, for 1 of 2 days.")
    # The titles came from the puzzles' pages, which the fixture leaves out.
    assert user.read("README.md") == table.replace("Pebble Ledger", "Day 1", 1).replace(
        "Pebble Ledger", "Day 2"
    )
    assert user.aoc("run", "all", "-p", 1, "--json").column("line", "status") == [
        ("total 60", "right"),
        ("total 60", "ok"),
    ]
    user.write("2031/day01/solve.py", "print('total', max(map(int, open('input.txt'))))")
    assert "the page highlights" in user.aoc("test", 1, expect=1).err
    user.aoc("fetch", 3)
    assert "me@host.invalid" in site.requests[-1].headers["User-Agent"]


@pytest.mark.quick
def test_languages_typed_answers_benches_and_boards_of_0_3(user, site, tmp_path):
    restore("0.3.0", user, tmp_path)
    first = user.aoc("status", "--sync", "--json").json["days"][0]
    assert (first["stars"], first["implementations"]) == (1, ["default", "javascript"])
    checks = user.aoc("test", 1, "--json").column("impl", "part", "status")
    assert [check for check in checks if check[2] != "skipped"] == [("default", 1, "right")]
    friend = user.aoc("run", 1, "--input", "inputs/2023/01.friend.txt", "--json")
    assert friend.column("expected") == ["8", "10"]
    [bench] = user.aoc("bench", "--history", "--json").json["history"]
    assert list(bench["days"]) == ["2023/01"]
    user.aoc("board", AOC_STANDIN_CLOCK_SHIFT=str(10 * 365 * 86400))
    assert "/view/11.json?view_key=" in [r.path for r in site.requests if r.route == "board"][-1]


@needs_git
def test_guesses_ignore_lines_benches_and_results_of_0_4(user, site, tmp_path):
    files = restore("0.4.0", user, tmp_path)
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = str(10 * 365 * 86400)
    assert "maybe_part1" in files["workspace/days/day01.toml"]
    assert user.aoc("test", 1, "--json").column("status") == ["right", "right"]
    ran = user.aoc("run", "all", "--json", AOC_SESSION="")
    assert ran.column("status") == ["right", "right", "ok", "unsolved"]
    assert "too high" in user.aoc("submit", 2, 99, expect=1).out
    [bench] = user.aoc("bench", "--history", "--json").json["history"]
    assert (bench["version"], list(bench["days"])) == (2, ["2031/01", "2031/02"])
    shutil.rmtree(user.account)  # A fresh clone knows the titles from the results file alone.
    assert "[Pebble Ledger]" in user.aoc("status", "--markdown").out
    subprocess.run(["git", "init", "-q"], cwd=user.root, check=True)
    user.aoc("init")
    listed = subprocess.check_output(["git", "add", "-An"], cwd=user.root, text=True)
    assert "day02/solve.py" in listed
    assert ".txt" not in listed
    assert site.posts == []
