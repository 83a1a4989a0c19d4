import os
import signal
import time

import pytest

from support.pythons import bare_environment
from support.user import NO_EXAMPLES, posix_only, wait_until

pytestmark = posix_only

SUM = "def total(text): return sum(map(int, text.split()))"


def after(terminal, *patterns):
    """Waits for each in turn, and then for the watch to be idle."""
    for pattern in (*patterns, "Watching"):
        terminal.expect(pattern)


def test_a_root_helper_and_a_linked_day_are_watched(user, site, tmp_path):
    helper = user.write("helper.py", "def total(text): return 11")
    target = user.write(tmp_path / "day.py", "from helper import total as part1")
    (user.root / "days/day01.py").symlink_to(target)
    user.write("days/day01.toml", NO_EXAMPLES)
    terminal = user.terminal("run", 1, "--watch")
    after(terminal, "part 1  11 ")
    times = helper.stat().st_atime_ns, helper.stat().st_mtime_ns
    os.utime(user.write("helper.py", "def total(text): return 12"), ns=times)
    after(terminal, "part 1  12 ")
    user.write(target, "from helper import total\ndef part1(text): return total(text) * 5")
    after(terminal, "part 1  60 ")
    terminal.send("s")
    after(terminal, "Right!")
    assert site.posts == [(1, "60")]


def test_a_library_is_imported_once_and_state_stays_cold(user):
    _, packages = bare_environment(user.root / ".venv")
    user.write(packages / "networkx.py", "leave_mark('imports')\nseen = []")
    source = (
        "from networkx import seen\ndef part1(text):\n    seen.append(1)\n    return len(seen) + {}"
    )
    user.day(source.format(0), None, input="x")
    terminal = user.terminal("run", 1, "--watch", "--jobs", 1)
    after(terminal, "part 1  1 ")
    for number in (10, 20, 30):
        user.write("days/day01.py", source.format(number))
        after(terminal, f"part 1  {number + 1} ")
    assert (user.home / "imports").read_text().count("\n") == 1


def test_a_save_cancels_the_job_and_keeps_its_server(user):
    stuck = """
        import os, pathlib
        def part1(text):
            pathlib.Path("server").write_text(str(os.getppid()))
            while True: pass
    """
    user.day(stuck, None, input="x")
    terminal = user.terminal("run", 1, "--watch", "--jobs", 1)
    wait_until(lambda: (user.root / "server").exists() and user.read("server"))
    terminal.send("s")
    user.write("days/day01.py", "import os\ndef part1(text): return os.getppid()")
    after(terminal, "Nothing was submitted", f"part 1  {user.read('server')} ")


@pytest.mark.slow
def test_the_keys_take_a_day_from_a_wrong_guess_to_part_2(user, site):
    site.penalty = "Please wait 2 seconds."
    user.write("browser", '#!/bin/sh\necho "$1" > opened').chmod(0o755)
    user.day("def part1(text): return 99\ndef part2(text): return 1")
    terminal = user.terminal("run", 1, "--watch", BROWSER="./browser")
    after(terminal, "The input is run once")
    for key, replies in (
        ("?", ["w  waits out a cooldown"]),
        ("i", ["part 1  99 "]),
        ("p", ["Pebble Ledger"]),
        ("s", ["fails on example 1", "press !"]),
        ("!", ["too high"]),
    ):
        terminal.send(key)
        after(terminal, *replies)
    user.day()
    after(terminal, "part 1  60 ")
    site.faults["answer"] = (
        200,
        "<article>You gave an answer too recently. You have 1s left to wait.</article>",
    )
    terminal.send("s")
    after(terminal, "Press w")
    site.faults.clear()
    terminal.send("w")
    after(terminal, "Right!", "Part Two")
    for key, replies in (
        ("p", ["Part Two"]),
        ("o", ["Opened"]),
        ("r", ["part 2  6000 ", "part 1  60 "]),
    ):
        terminal.send(key)
        after(terminal, *replies)
    assert user.read("opened") == "https://adventofcode.com/2023/day/1#part2\n"
    assert (site.posts[0], site.posts[-1]) == ((1, "99"), (1, "60"))


def test_a_debugger_has_the_terminal_as_usual(user):
    user.day("def part1(text):\n    breakpoint()\n    return 9")
    terminal = user.terminal("test", 1, "--watch")
    terminal.expect_exact("(Pdb)")
    terminal.sendline("6 * 7")
    terminal.expect_exact("6 * 7\r\n42")
    terminal.sendline("c")
    after(terminal, "1 right")
    terminal.send("q")
    assert terminal.wait() == 0


def test_the_watch_outlives_its_folder_and_sees_a_helper_appear(user):
    user.day("from helper import total as part1", input="5")
    terminal = user.terminal("run", 1, "--watch")
    after(terminal, "No module named 'helper'")
    user.write("helper.py", SUM)
    after(terminal, "part 1  5 ")
    (user.root / "days").rename(user.root / "away")
    after(terminal, "There is no days/day01.py")
    user.day("def part1(text): return 9")
    after(terminal, "part 1  9 ")
    user.day("def part1(text): return 8")
    after(terminal, "wrong")


@pytest.mark.slow
def test_a_save_ends_a_countdown_a_paste_is_no_key_and_q_ends_a_run(user, site):
    user.aoc("submit", 1, 99, expect=1)
    user.day()
    terminal = user.terminal("run", 1, "--watch")
    after(terminal, "part 1  60 ")
    terminal.send("w")
    terminal.expect("Cooling down")
    user.day("def part1(text):\n    print('begun')\n    while True: pass", None)
    terminal.expect("Nothing was submitted(.|\n)*begun")
    terminal.send("request")
    terminal.expect("part 1: 1s")
    terminal.send("q")
    assert (terminal.wait(), site.posts) == (0, [(1, "99")])


def test_keys_work_again_after_a_stop_and_fg(user):
    import termios

    user.day(input="1")
    terminal = user.terminal("run", 1, "--watch")
    after(terminal)
    terminal.kill(signal.SIGSTOP)
    shells_mode = termios.tcgetattr(terminal.child_fd)
    shells_mode[3] |= termios.ICANON | termios.ECHO
    termios.tcsetattr(terminal.child_fd, termios.TCSANOW, shells_mode)
    terminal.kill(signal.SIGCONT)
    wait_until(lambda: not terminal.getecho())
    terminal.send("?")
    after(terminal, "runs again")


def test_a_data_file_is_watched_but_not_the_solutions_own_writes_to_it(user):
    source = """
        def part1(text):
            count = len(open("tally.json").read())
            open("tally.json", "a").write("x")
            return count
    """
    user.day(source, None, input="x")
    tally = user.write("tally.json", "x")
    terminal = user.terminal("run", 1, "--watch")
    after(terminal, "part 1  1 ")
    user.write("next.json", "x" * 50).replace(tally)
    after(terminal, "part 1  50 ")
    terminal.send("?")
    after(terminal, "runs again")
    assert len(user.read("tally.json")) == 51


def test_an_impatient_second_s_does_not_submit_part_2(user, site):
    def after_a_second_press(handler, normal):
        terminal.send("s")
        handler.send(*normal())

    user.day()
    site.faults["answer"] = after_a_second_press
    terminal = user.terminal("run", 1, "--watch")
    after(terminal, "part 2  6000")
    terminal.send("s")
    after(terminal, "Right!", "Nothing more was submitted")
    terminal.send("?")
    after(terminal, "runs again")
    assert site.posts == [(1, "60")]


@pytest.mark.quick
@posix_only
def test_watch_follows_saves_and_submits_only_on_its_key(user, site):
    user.write("days/_jars.py", "def total(jars): return 0")
    user.day("from days._jars import total\ndef part1(t): return total(map(int, t.split()))")
    terminal = user.terminal("run", 1, "--watch")
    terminal.expect("wrong, expected 9(.|\n)*Watching")
    requests = len(site.requests)
    user.write("days/_jars.py", "def total(:")
    terminal.expect("SyntaxError(.|\n)*Watching")
    user.write("days/_jars.py", "def total(jars):\n    leave_mark('stuck')\n    while True: pass")
    wait_until((user.home / "stuck").exists)
    user.write("days/.swap", "total = sum").replace(user.root / "days/_jars.py")
    terminal.expect("1 right(.|\n)*part 1  60(.|\n)*Watching")
    user.write("inputs/2023/01.txt", "5")
    terminal.expect("part 1  5 (.|\n)*Watching")
    user.write("inputs/2023/01.txt", "10\n20\n30")
    terminal.expect("part 1  60(.|\n)*Watching")
    more = user.read("days/day01.toml") + "[[example]]\ninput = '1'\npart1 = 1"
    user.write("days/.swap", more).replace(user.root / "days/day01.toml")
    terminal.expect("2 right(.|\n)*Watching")
    assert len(site.requests) == requests
    terminal.send("s")
    terminal.expect("Right!(.|\n)*Watching")
    terminal.send("q")
    assert (terminal.wait(), site.posts) == (0, [(1, "60")])
    assert user.leftover_processes() == []


@pytest.mark.quick
@posix_only
def test_test_watch_sees_a_new_sibling_and_ignores_another_day(user):
    user.day()
    user.day(number=2)
    terminal = user.terminal("test", 1, "--watch")
    terminal.expect("Watching")
    user.extend("days/day02.py", "# Nothing to do with day 1.")
    time.sleep(0.5)
    user.write("days/.new", "from days.day01 import *").replace(user.root / "days/day01_twin.py")
    terminal.expect("part 1 twin")
    assert terminal.before.count("--- ") == 1
    terminal.expect("Watching")
    terminal.sendintr()
    assert terminal.wait() == 130
