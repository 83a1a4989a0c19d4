import json
import math

import pytest

from aoc.basics.errors import SetupError
from aoc.basics.text import parse_limit
from aoc.runner.memory import MemoryWatch
from support.user import posix_only

# Day 1 can end only while day 2 is running.
WAITS = """
    import os, time
    def part1(text):
        print("first begins")
        while not os.path.exists("second"): time.sleep(0.01)
        print("first ends")
        return 1
"""
SIGNALS = "def part1(text):\n    print('second', end='')\n    open('second', 'w')\n    return 2"
HOARD = """
    import time
    def hoard():
        kept = []
        while len(kept) < 100:
            kept.append(b"x" * 10**7), time.sleep(0.01)
"""


@pytest.mark.slow
@pytest.mark.windows
def test_days_run_side_by_side_and_keep_their_order_and_output(user):
    user.day(WAITS, None, input="x", number=1)
    user.day(SIGNALS, None, input="x", number=2)
    lines = user.aoc("run", "all", "-p", 1, "--jobs", 2).out.splitlines()
    assert [line.split("  ")[0] for line in lines[:7]] == [
        "2023/01 part 1 prints on inputs/2023/01.txt:",
        "first begins",
        "first ends",
        "2023/01 part 1",
        "2023/02 part 1 prints on inputs/2023/02.txt:",
        "second",
        "2023/02 part 1",
    ]
    assert lines[7].startswith("Total for 2 days: 2 unchecked in ")
    assert lines[8].startswith("Slowest: 2023/0")
    assert user.aoc("status", "--json").json["days"][0]["parallel"]["part1"] is True
    (user.root / "second").unlink()
    serial = user.aoc("run", "all", "-p", 1, "--jobs", 1, "--timeout", 0.5, "--json", expect=1)
    assert serial.column("status") == ["timeout", "ok"]
    assert user.aoc("status", "--json").json["days"][1]["parallel"]["part1"] is False


def test_each_debugger_waits_for_its_turn_and_a_bar_shows_how_far_it_is(user):
    for number in (1, 2):
        source = f"def part1(t):\n    mine = {number}000; breakpoint()\n    return input('word? ')"
        user.day(source, None, input="x", number=number)
    terminal = user.terminal("run", "all", "-p", 1, "--jobs", 2)
    for number in (1, 2):
        terminal.expect_exact("(Pdb)")
        terminal.sendline("mine + 1")
        terminal.expect_exact(f"{number}001")
        terminal.sendline("c")
        terminal.expect_exact("word? ")
        terminal.sendline("typed")
        terminal.expect_exact(f"2023/0{number}    typed")
        terminal.expect_exact(f"{number} of 2 days")
    assert terminal.wait() == 0


@pytest.mark.windows
def test_each_examples_output_is_labelled_and_one_can_be_chosen(user):
    examples = (
        "[[example]]\ninput = 'a'\npart1 = 1\n[[example]]\nname = 'long'\ninput = 'bb'\npart1 = 2"
    )
    user.day("def part1(text, *, n=1):\n    print(text)\n    return len(text) * n", examples)
    labelled = (
        '2023/01 part 1 prints on example 1:\na\n2023/01 part 1 prints on example "long":\nbb\n'
    )
    assert user.aoc("test", 1).out.startswith(labelled)
    for name in ("2", "long"):
        assert user.aoc("test", 1, "--example", name, "--json").column("answer") == ["2"]
    assert "It has: 1, 2 long." in user.aoc("test", 1, "--example", 3, expect=2).err
    outcome = user.aoc("test", 1, "--param", "n=2", "--example", 1, "--json", expect=1)
    assert outcome.column("answer", "status") == [("2", "wrong")]


@pytest.mark.windows
@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("hoard()", "in hoard"),
        ("import multiprocessing; multiprocessing.Pool(1).apply(hoard)", "in part1"),
    ],
)
def test_a_job_past_its_memory_is_an_error_and_the_next_goes_on(user, body, place):
    user.day(HOARD, input="x")
    reserves = "def part2(text): import mmap; return len(mmap.mmap(-1, 2**30))"
    user.extend("days/day01.py", f"def part1(text): {body}\n{reserves}")
    first, second = user.aoc("run", 1, "--memory", "150MB", "--json", expect=1).json["results"]
    assert (first["status"], first["error"]) == ("error", "It used more than 150 MB of memory.")
    assert place in first["traceback"]
    assert second["answer"] == str(2**30)
    assert user.leftover_processes() == []


@posix_only
def test_a_brief_peak_counts_and_none_lifts_the_limit(user):
    user.day("def part1(text): return len(b'x' * 10**8)", input="x")
    assert "more than 60 MB" in user.aoc("run", 1, "--memory", "60MB", expect=1).out
    assert "100000000" in user.aoc("run", 1, "--memory", "none").out


def test_without_a_limit_jobs_share_one_and_the_largest_is_stopped(monkeypatch):
    used = {1: 30, 2: 60}
    monkeypatch.setattr("aoc.runner.memory._resident", lambda pids, exactly: used[pids[0]])
    monkeypatch.setattr(MemoryWatch, "_members", lambda self, pid: [pid])
    watch = MemoryWatch()
    watch.shared_limit = 100
    assert [watch.exceeded(pid, None) for pid in used] == [None, None]
    used[1] = 50
    assert [watch.exceeded(pid, None) for pid in used] == [None, 100]
    watch.forget(2)
    assert watch.exceeded(1, None) is None


def test_amounts_of_memory():
    assert list(map(parse_limit, ["2GB", "1.5 GiB", "500m", "None"])) == [
        2e9,
        1.5 * 2**30,
        5e8,
        math.inf,
    ]
    for text in ("2", "lots", "-1GB", "0GB"):
        with pytest.raises(SetupError, match="like 2GB"):
            parse_limit(text)


def test_save_goes_on_past_a_day_that_contradicts_the_site(user, site):
    for number in (1, 2, 3):
        user.day(number=number, input="10\n20\n30")
    for number in (1, 2):
        user.aoc("submit", number)
        user.extend(f"days/day0{number}.py", "def part1(jars): return 61")
    err = user.aoc("run", "all", "--save", expect=1).err
    assert [f"accepted 60 for 2023/0{n} part 1" in err for n in (1, 2)] == [True, True]
    assert user.aoc("run", "all", "--json", expect=1).column("expected") == ["60", "6000"] * 3


def test_save_is_done_even_if_nobody_reads_the_output(user):
    source = "def part1(text): return print(1) or 1\ndef part2(text): return print(2) or 2"
    user.day(source, None, input="x")
    process = user.start("run", 1, "--save")
    process.stdout.close()
    assert process.wait() == 0
    [saved] = json.loads(user.read("inputs/2023/01.answers.json"))["inputs"].values()
    assert [known["answer"] for known in saved.values()] == ["1", "2"]
    process.stdin.close(), process.stderr.close()
