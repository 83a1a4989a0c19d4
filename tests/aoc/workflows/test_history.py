"""What earlier runs and guesses add to a run, and spare a submission."""

import importlib.util
import json
import time
from pathlib import Path

import pytest

from support.pythons import bare_environment
from support.user import posix_only, wait_until

COUNTED = """
    from helper import total
    def part1(text, *, extra=0):
        open("runs", "a").write("x")
        return total(text) + int(open("offset.json").read())
"""


@pytest.fixture
def solved_once(user, site):
    user.write("helper.py", "def total(text): return sum(map(int, text.split()))")
    user.write("offset.json", "0")
    user.day(COUNTED, None)
    user.aoc("run", 1)


def test_submit_takes_the_last_runs_answer(user, site, solved_once):
    assert "last run's answer" in user.aoc("submit", 1).err
    assert (user.read("runs"), site.posts) == ("x", [(1, "60")])


@posix_only
@pytest.mark.parametrize("change", ["helper", "data", "input", "interpreter", "doubt"])
def test_submit_runs_again_after_any_change_or_in_doubt(user, solved_once, change):
    if change == "helper":
        user.write("helper.py", "def total(text): return max(map(int, text.split()))")
    elif change == "data":
        user.write("offset.json", "1")
    elif change == "input":
        user.write("inputs/2023/01.txt", "1")
    elif change == "interpreter":
        bare_environment(user.root / ".venv")
    else:
        user.extend("helper.py", "import subprocess")
        user.aoc("run", 1)
    before = user.read("runs")
    assert "last run's" not in user.aoc("submit", 1, "--dry-run", "--force").err
    assert user.read("runs") == before + "x"


IN_A_WORKER = """
    import multiprocessing
    def work():
        from late import VALUE
        return VALUE
    def part1(text):
        with multiprocessing.get_context("{}").Pool(1) as pool:
            return pool.apply(work)
"""
OPTIONAL_IMPORT = """
    try: from late import VALUE
    except ImportError: VALUE = 1
    def part1(text): return VALUE
"""
LOOKS_FOR_A_FILE = "import os\ndef part1(text): return 1 + os.path.exists('late.txt')"


@posix_only
@pytest.mark.parametrize(
    ("source", "file", "was_there"),
    [
        (IN_A_WORKER.format("fork"), "late.py", True),
        (IN_A_WORKER.format("spawn"), "late.py", True),
        (OPTIONAL_IMPORT, "late.py", False),
        (LOOKS_FOR_A_FILE, "late.txt", False),
    ],
    ids=["forked worker", "spawned worker", "optional import", "optional file"],
)
def test_a_file_that_the_job_itself_never_read_still_counts(user, site, source, file, was_there):
    user.day(source, None, input="10\n20\n30")
    if was_there:
        user.write(file, "VALUE = 1")
    assert user.aoc("run", 1, "--json").column("answer") == ["1"]
    user.write(file, "VALUE = 2")
    assert user.aoc("submit", 1, "--dry-run", "--json").json["answer"] == "2"


@posix_only
def test_a_compiled_helper_is_stamped_like_any_other(user):
    built = Path(importlib.util.find_spec("psutil").origin).parent.glob("_psutil_*.so")
    copy = user.write((original := min(built)).name, original.read_bytes())
    user.day(f"import {copy.name.partition('.')[0]}\ndef part1(text): return 1", None, input="x")
    user.aoc("run", 1)
    assert copy.name in user.read("inputs/.cache/2023/01.times.json")


def test_code_that_changes_during_a_cooldown_is_run_again(user, site, solved_once):
    user.aoc("submit", 1, 99, expect=1)
    ends = json.loads((user.account / "workbench/cooldown.json").read_text())["entries"]["until"]
    user.write("helper.py", "def total(text): return 50")
    process = user.start("submit", 1, "--wait", AOC_STANDIN_CLOCK_SHIFT=str(ends - time.time() - 3))
    wait_until(lambda: user.read("runs") == "xx")
    user.write("helper.py", "def total(text): return 60")
    assert "has changed" in user.finish(process).err
    assert site.posts == [(1, "99"), (1, "60")]


def test_an_answer_that_the_site_has_ruled_out_is_marked(user, site):
    user.aoc("submit", 1, 99, expect=1)
    requests = len(site.requests)
    for answer, mark in ((99, "guessed before: too high"), (120, "must be below 99")):
        user.day(f"def part1(text): return {answer}", input="10\n20\n30")
        assert f"{answer}  {mark}" in user.aoc("run", 1).out
    user.day()
    assert user.aoc("run", 1, "--json").column("ruled_out") == [None, None]
    assert len(site.requests) == requests


def test_a_time_that_has_clearly_changed_shows_the_old_one(user):
    user.day("def part1(text): return 1", input="x")
    user.aoc("run", 1)
    cache = json.loads(user.read("inputs/.cache/2023/01.times.json"))
    for text, shown in (("x", True), ("another input", False)):
        user.write("inputs/.cache/2023/01.times.json", json.dumps({**cache, "part1": 30.0}))
        user.write("inputs/2023/01.txt", text)
        assert (", was 30.0 s" in user.aoc("run", 1).out) == shown


def test_a_data_file_too_large_to_read_again_is_still_stamped(user, site):
    user.day("def part1(text): return open('table.bin').read(2)", None)
    for start in (b"11", b"22"):
        with user.write("table.bin", start).open("ab") as sparse:
            sparse.truncate(2**25)
        assert user.aoc("submit", 1, "--dry-run", "--json").json["answer"] == start.decode()
