import re
import signal

import pytest

from support.user import posix_only, wait_until

SCRIPT = """
    items = list(range(len(open("input.txt").read()) * 20000))
    def search():
        for _ in range(40):
            items.index(items[-1])
            if -1 in items:
                break
            last = 0
    search()
    print("Part 1: 1")
    print("Part 2: 2")
"""
ENDLESS = """
    def part1(text):
        items = list(range(10**5))
        for turn in range(10**9):
            items.index(99999)
            if turn == 9: leave_mark("looping")
"""


def test_time_in_a_built_in_or_an_operator_goes_to_its_line_and_adds_up(user):
    user.day(SCRIPT, None, input="abcd")
    result = user.aoc("run", 1, "--profile", "--json").json["results"][0]
    lines = result["profile_lines"]
    hottest = {(line["place"], line["text"], line["hits"]) for line in lines[:2]}
    assert hottest == {
        ("days/day01.py:4", "items.index(items[-1])", 40),
        ("days/day01.py:5", "if -1 in items:", 40),
    }
    whole = pytest.approx(result["profile_seconds"])
    assert sum(line["seconds"] for line in lines) == whole
    assert sum(spot["own_seconds"] for spot in result["profile"]) == whole
    assert result["profile_builtins"][0]["function"] == "list.index"
    assert user.aoc("run", 1, "--profile").out.count("if -1 in items:") == 1


def test_a_script_that_solves_on_a_thread_for_its_stack_has_those_lines(user):
    source = """
        import threading
        def main():
            for _ in range(7):
                size = len(open("input.txt").read())
            print("Part 1:", size)
        threading.Thread(target=main).start()
    """
    user.day(source, None, input="abcd")
    result = user.aoc("run", 1, "-p", 1, "--profile", "--json").json["results"][0]
    lines = result["profile_lines"]
    assert {line["place"]: line["hits"] for line in lines}["days/day01.py:4"] == 7
    assert sum(line["seconds"] for line in lines) == pytest.approx(result["profile_seconds"])


@pytest.mark.slow
@pytest.mark.parametrize("no_fork", ["", "1"])
def test_a_run_that_times_out_has_its_profile(user, no_fork):
    user.day(ENDLESS, None, input="x")
    out = user.aoc("run", 1, "--profile", "--timeout", 1, expect=1, AOC_NO_FORK=no_fork).out
    assert re.search(r"% .* days/day01.py:4  items.index\(99999\)\n.* list.index\n", out, re.DOTALL)


@posix_only
def test_a_run_that_is_interrupted_has_its_profile(user):
    user.day(ENDLESS, None, input="x")
    process = user.start("run", 1, "--profile")
    wait_until((user.home / "looping").exists)
    process.send_signal(signal.SIGINT)
    outcome = user.finish(process)
    assert outcome.status == 130
    assert re.search(r"days/day01.py:4 +items.index\(99999\)", outcome.out)
