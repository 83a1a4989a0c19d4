"""What earlier runs and guesses add to a run, and that a submission never reuses a run."""

import json
import time

import pytest

from support.user import NO_EXAMPLES, posix_only, wait_until

COUNTED = "{}\ndef part1(text):\n    leave_mark('runs')\n    return VALUE"


def test_a_run_is_done_again_before_posting(user, site):
    user.day(COUNTED.format("VALUE = 60"), NO_EXAMPLES)
    user.aoc("run", 1)
    user.aoc("submit", 1)
    assert ((user.home / "runs").read_text(), site.posts) == ("\n\n", [(1, "60")])


@pytest.mark.slow
@posix_only
def test_whatever_changes_during_a_cooldown_the_answer_is_made_again(user, site):
    source = "import subprocess; VALUE = int(subprocess.getoutput('cat value'))"
    user.day(COUNTED.format(source), NO_EXAMPLES)
    user.aoc("submit", 1, 99, expect=1)
    ends = json.loads((user.account / "workbench/cooldown.json").read_text())["entries"]["until"]
    user.write("value", "50")
    process = user.start("submit", 1, "--wait", AOC_STANDIN_CLOCK_SHIFT=str(ends - time.time() - 3))
    wait_until((user.home / "runs").exists)
    user.write("value", "60")
    user.finish(process)
    assert site.posts == [(1, "99"), (1, "60")]


@posix_only
def test_the_watch_makes_its_answer_again_before_posting(user, site):
    user.write("value", "50")
    user.day(
        "import subprocess\ndef part1(text): return int(subprocess.getoutput('cat value'))",
        NO_EXAMPLES,
    )
    watch = user.terminal("run", 1, "--watch")
    watch.expect("Watching")
    user.write("value", "60")
    watch.send("s")
    watch.expect("Right!")
    assert site.posts == [(1, "60")]


@posix_only
@pytest.mark.toolchain("cc")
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
