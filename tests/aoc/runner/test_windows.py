"""What only Windows does. `.ci/run windows` runs these under Wine."""

import os
import stat
import sys
from contextlib import suppress

import psutil
import pytest

from aoc.model.solution import Interpreter
from aoc.runner.interpreters import install_command
from support.console import CTRL_C, Console
from support.scripts import files
from support.standin import TOKEN
from support.user import AOC, wait_until, windows_only

pytestmark = [windows_only, pytest.mark.windows]

EXAMPLE = "[[example]]\ninput = '2 3'\npart1 = 5"
SUM = "print(sum(map(int, open({!r}).read().split())))"


@pytest.fixture
def user(user):
    user.root = user.root.rename(user.root.with_name("José & 道 (1)"))
    return user


def script(user, source, keys=""):
    user.write("day01/solve.py", source)
    user.write("day01/input.txt", "10 20")
    user.write("days/day01.toml", EXAMPLE)
    entry = f"[[tool.aoc.solutions]]\nfiles = 'day{{day}}/solve.py'\npart = 1\n{keys}"
    user.extend("pyproject.toml", entry)


def both_answers(user):
    before = files(user.root)
    answers = [user.aoc(command, 1, "--json").column("answer") for command in ("test", "run")]
    assert files(user.root) == before
    return answers


def test_a_batch_file_is_found_on_path_and_gets_its_words(user):
    user.write(user.home / "bin/tool", "#!/bin/sh")
    user.write(user.home / "bin/tool.cmd", f'@"{sys.executable}" %*\r\n')
    user.env["PATH"] = f"{user.home / 'bin'};{user.env['PATH']}"
    source = f"import sys\nassert sys.argv[1:] == ['a&b', 'c d']\n{SUM.format('day01/input.txt')}"
    script(user, source, """run = 'tool {file} a&b "c d"'\ninput = 'day{day}/input.txt'""")
    assert both_answers(user) == [["5"], ["30"]]


def test_a_word_that_cmd_would_change_is_refused(user):
    user.write("tool.cmd", "@echo 5")
    script(user, "", "run = './tool %PATH%'")
    assert (
        "batch file cannot be given" in user.aoc("run", 1, "--input", "-", stdin="1", expect=1).out
    )


def test_an_orphan_that_shows_no_environment_is_ended(user):
    source = """
        import os, subprocess, sys
        def part1(text):
            sleeper = [sys._base_executable, "-c", "import time; time.sleep(300)"]
            bare, nowhere = {"SYSTEMROOT": os.environ["SYSTEMROOT"]}, subprocess.DEVNULL
            return subprocess.Popen(sleeper, env=bare, stdout=nowhere, stderr=nowhere).pid
    """
    user.day(source, input="x")
    [pid] = user.aoc("run", 1, "--part", 1, "--json").column("answer")
    with suppress(psutil.NoSuchProcess):
        assert not psutil.wait_procs([psutil.Process(int(pid))], timeout=20)[1]


def test_an_input_opened_in_another_case_is_the_same_file(user):
    script(user, SUM.format("INPUT.txt"))
    assert both_answers(user) == [["5"], ["30"]]


def test_a_copy_fetches_what_it_could_not_link(user):
    user.write("../elsewhere/zero.txt", "0")
    user.write("day01/table.bin", bytes(2**24 + 1))
    reads = "assert open('../../elsewhere/zero.txt').read() and open('table.bin').read(1)\n"
    script(user, reads + SUM.format("input.txt"), "input = 'day{day}/input.txt'")
    assert both_answers(user) == [["5"], ["30"]]


def test_a_read_only_input_is_replaced_in_the_copy_and_nothing_is_left(user):
    script(user, SUM.format("input.txt"))
    for name in ("input.txt", "solve.py"):
        (user.root / "day01" / name).chmod(stat.S_IREAD)
    (temporary := user.home / "temp").mkdir()
    user.env |= {"TEMP": str(temporary), "TMP": str(temporary)}
    assert both_answers(user) == [["5"], ["30"]]
    assert list(temporary.glob("aoc-*/*")) == []


def test_a_folder_named_days_in_another_case_is_not_ours(user):
    (user.root / "days").rmdir()
    user.write("Days/day01.py", "def part1(text): return 1")
    user.write("Days/day_2.py", "def part1(text): return 2")
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'Days/day*{day}.py'")
    for day in "12":
        user.write(f"inputs/2023/0{day}.txt", "x")
    outcome = user.aoc("run", "all", "-p", 1, "--json")
    assert outcome.column("puzzle", "answer") == [("2023/01", "1"), ("2023/02", "2")]


def test_a_solution_can_set_a_signals_handler_and_print_blocks_into_a_pipe(user):
    source = """
        import signal
        def part1(text):
            signal.signal(signal.SIGTERM, print)
            print("█")
            return signal.signal(signal.SIGTERM, signal.SIG_DFL).__name__
    """
    user.day(source, input="x")
    assert user.aoc("run", 1, "-p", 1).out.startswith("█\n2023/01 part 1  print")


def test_a_scripts_thread_is_waited_for(user):
    work = f"lambda: time.sleep(0.3) or {SUM.format('input.txt')}"
    script(user, f"import threading, time\nthreading.Thread(target={work}).start()")
    assert both_answers(user) == [["5"], ["30"]]


def test_a_pool_is_ended_with_its_job(user):
    source = """
        import multiprocessing, os, time
        def part1(text):
            pool = multiprocessing.Pool(1)
            pool.map(abs, [1])
            pool.map_async(time.sleep, [600])
            leave_mark("started")
            os._exit(1)
    """
    user.day(source, input="x")
    user.aoc("run", 1, "-p", 1, expect=1)
    assert (user.home / "started").exists()
    wait_until(lambda: user.leftover_processes() == [])


def test_a_killed_command_takes_a_stuck_solution_and_its_child_with_it(user):
    source = """
        import subprocess, sys
        def part1(text):
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            leave_mark("started")
            return sum(range(10**15))  # No other thread of this Python gets a turn.
    """
    user.day(source, input="x")
    process = user.start("run", 1, "-p", 1)
    wait_until((user.home / "started").exists)
    assert len(user.leftover_processes()) >= 3
    process.kill()
    wait_until(lambda: user.leftover_processes() == [])


def test_an_install_hint_is_for_powershell(tmp_path):
    python = os.path.join("C:\\Jo's work", "Scripts", "python.exe")  # noqa: PTH118
    expected = "& 'C:\\Jo''s work\\Scripts\\python.exe' -m pip install numpy"
    assert install_command(Interpreter(python, ""), tmp_path, "numpy") == expected
    (tmp_path / "uv-receipt.toml").touch()
    assert "&&" not in install_command(
        Interpreter(str(tmp_path / "Scripts/python.exe"), ""), tmp_path, "numpy"
    )


def test_the_watch_and_its_keys_in_a_console(user, site):
    source = "def part1(text): return sum(map(int, text.split())) + {}\n"
    user.day(source.format(1), EXAMPLE)
    console = Console(user, [*AOC, "run", 1, "--watch"])
    console.wait_for("wrong.*Watching")
    user.day(source.format(0) + "def part2(text):\n    while True: pass", EXAMPLE)
    console.wait_for("part 1 60 .*Running 2023/01 part 2")
    console.send("?")
    console.wait_for("runs again")
    console.send("s")
    console.wait_for("Right!.*--- .*Running")
    assert site.posts == [(1, "60")]
    console.send(CTRL_C)
    console.wait_for("Stopped.*in part2.*Watching")
    console.send("q")
    assert console.wait() == 0
    console.process.communicate()
    wait_until(lambda: user.leftover_processes() == [])


def test_ctrl_v_at_the_hidden_prompt_of_a_console(user, site):
    console = Console(user, [*AOC, "login"])
    console.wait_for("hidden")
    console.send("\x16\r")
    console.wait_for("Right-click.*hidden")
    console.send(f"{TOKEN}\r")
    console.wait_for("Logged in")
    assert TOKEN not in console.text
