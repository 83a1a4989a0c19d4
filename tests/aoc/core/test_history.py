"""What earlier runs and guesses add to a run, and spare a submission."""

import importlib.util
import json
import shutil
import sys
import time
from pathlib import Path

import pytest

from support.pythons import bare_environment
from support.user import HOME, posix_only, wait_until

# Slow enough for its answer to be kept, but only while that is 1.
SLOW_WHILE_1 = """
import time
{}
def part1(text):
    open({} / "runs", "a").write("x")
    time.sleep(2 * (VALUE == 1))
    return VALUE
"""
OPTIONAL_FILE = """
def parse(text):
    global VALUE
    try: VALUE = int(open("lib/a.txt").read()[-1])
    except OSError: VALUE = 1
"""
LIBRARY = ".venv/lib/python{}.{}/site-packages/library.py".format(*sys.version_info)


def run_slowly(user, source):
    user.day(SLOW_WHILE_1.format(source, HOME), None, input="10\n20\n30")
    assert user.aoc("run", 1, "--json").column("answer") == ["1"]


def would_send(user):
    return user.aoc("submit", 1, "--dry-run", "--force", "--json").json["answer"]


def test_a_quick_run_is_done_again_before_posting(user, site):
    user.day(SLOW_WHILE_1.format("VALUE = 60", HOME), None)
    user.aoc("run", 1)
    user.aoc("submit", 1)
    assert ((user.home / "runs").read_text(), site.posts) == ("xx", [(1, "60")])


def test_a_slow_run_stands_until_something_changes(user, site):
    user.write("helper.py", "VALUE = 1")
    run_slowly(user, "from helper import VALUE")
    assert (would_send(user), (user.home / "runs").read_text()) == ("1", "x")
    user.write("helper.py", "VALUE = 2")
    assert would_send(user) == "2"


@posix_only
@pytest.mark.parametrize(
    ("source", "file", "was_there"),
    [
        ("import runpy; VALUE = runpy.run_path('lib/a.txt')['VALUE']", "lib/a.txt", True),
        ("import pkgutil; exec(pkgutil.get_data('lib', 'a.txt'))", "lib/a.txt", True),
        (OPTIONAL_FILE, "lib/a.txt", False),
        ("try: from lib.a import VALUE\nexcept ImportError: VALUE = 1", "lib/a.py", False),
        ("import os; VALUE = 1 + os.path.exists('lib/a.txt')", "lib/a.txt", False),
        ("import subprocess; exec(subprocess.getoutput('cat lib/a.txt'))", "lib/a.txt", True),
        ("from library import VALUE", LIBRARY, True),
    ],
    ids=["runpy", "pkgutil", "missing file", "optional module", "exists", "subprocess", "library"],
)
def test_a_slow_run_does_not_outlast_what_it_touched(user, site, source, file, was_there):
    if file == LIBRARY:
        bare_environment(user.root / ".venv")
    user.write("lib/__init__.py", "")
    if was_there:
        user.write(file, "VALUE = 1")
    run_slowly(user, source)
    user.write(file, "VALUE = 2")
    assert would_send(user) == "2"


IN_A_WORKER = """
    import multiprocessing, time
    def work():
        from late import VALUE
        time.sleep(2 * (VALUE == 1))
        return VALUE
    def part1(text):
        with multiprocessing.get_context("{}").Pool(1) as pool:
            return pool.apply(work)
"""


@posix_only
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_module_that_only_a_worker_imported_still_counts(user, site, method):
    user.day(IN_A_WORKER.format(method), None, input="10\n20\n30")
    user.write("late.py", "VALUE = 1")
    assert user.aoc("run", 1, "--json").column("answer") == ["1"]
    user.write("late.py", "VALUE = 2")
    assert would_send(user) == "2"


@posix_only
def test_a_compiled_helper_is_stamped_like_any_other(user):
    built = Path(importlib.util.find_spec("psutil").origin).parent.glob("_psutil_*.so")
    copy = user.write((original := min(built)).name, original.read_bytes())
    run_slowly(user, f"import {copy.name.partition('.')[0]}\nVALUE = 1")
    assert copy.name in user.read("inputs/.cache/2023/01.times.json")


@posix_only
def test_whatever_changes_during_a_cooldown_the_answer_is_made_again(user, site):
    source = "import subprocess; VALUE = int(subprocess.getoutput('cat value'))"
    user.day(SLOW_WHILE_1.format(source, HOME), None)
    user.aoc("submit", 1, 99, expect=1)
    ends = json.loads((user.account / "workbench/cooldown.json").read_text())["entries"]["until"]
    user.write("value", "50")
    process = user.start("submit", 1, "--wait", AOC_STANDIN_CLOCK_SHIFT=str(ends - time.time() - 4))
    wait_until((user.home / "runs").exists)
    user.write("value", "60")
    user.finish(process)
    assert site.posts == [(1, "99"), (1, "60")]


@posix_only
def test_the_watch_makes_its_answer_again_before_posting(user, site):
    user.write("value", "50")
    user.day(
        "import subprocess\ndef part1(text): return int(subprocess.getoutput('cat value'))", None
    )
    watch = user.terminal("run", 1, "--watch")
    watch.expect("Watching")
    user.write("value", "60")
    watch.send("s")
    watch.expect("Right!")
    assert site.posts == [(1, "60")]


@posix_only
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("header", ["k.tpp", "2d.h", "../outside.h"])
def test_a_build_follows_its_headers(user, header):
    user.write(
        "day01.c", f'#include <stdio.h>\n#include "{header}"\nint main() {{ getchar(); puts(V); }}'
    )
    entry = 'files = "day{day}.c"\npart = 1\nbuild = "cc {file} -o {build}/a"\nrun = "{build}/a"'
    user.extend("pyproject.toml", f"[[tool.aoc.solutions]]\n{entry}\n")
    user.write("inputs/2023/01.txt", "x")
    for value in ("1", "2"):
        user.write(header, f'#define V "{value}"')
        assert user.aoc("run", 1, "--json").column("answer")[0] == value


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
