import json
import time

import pytest

from support import CHECKOUT

RELEASES = sorted((CHECKOUT / "tests" / "fixtures").glob("stored-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def stored(request, user, tmp_path):
    files = json.loads(request.param.read_text(encoding="utf-8"))
    for name, content in files.items():
        user.write(tmp_path / name, content.encode())
    user.root = tmp_path / "workspace"
    return files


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
