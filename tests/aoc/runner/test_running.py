import multiprocessing
import os
import pstats
import signal
import sys
import textwrap

import pytest

from support.user import AOC, posix_only, wait_until

BUSY_POOL = """
    import multiprocessing, os, pathlib, subprocess, sys, time

    def part1(text):
        pool = multiprocessing.Pool(1)
        pool.apply(abs, [1])  # A worker that loses its parent as it starts prints a traceback.
        pool.map_async(time.sleep, [600])
        sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
        subprocess.Popen(sleeper, start_new_session=True)
        pathlib.Path("started").touch()
        {ending}
"""


@pytest.fixture(params=["fork", "no fork"] if hasattr(os, "fork") else ["no fork"])
def either_way(request, user):
    """Without fork is how every job runs on Windows."""
    if request.param == "no fork":
        user.env["AOC_NO_FORK"] = "1"


@pytest.mark.slow
@pytest.mark.windows
def test_a_part_that_dies_is_an_error_and_the_next_still_runs(user, either_way):
    deaths = {
        "raise SystemExit(0)": "SystemExit: 0",
        "import os; os._exit(0)": "exited with status 0",
        "return part1(text)": "RecursionError",
    }
    if os.name == "posix":
        deaths["import ctypes; ctypes.string_at(0)"] = "SIGSEGV"
    for number, body in enumerate(deaths, 1):
        source = f"def part1(text):\n    {body}\ndef part2(text): return 2"
        user.day(source, input="x", number=number)
    outcome = user.aoc("run", "all", "--json", expect=1)
    assert outcome.column("status") == ["error", "ok"] * len(deaths)
    for message, error in zip(deaths.values(), outcome.column("error")[::2], strict=True):
        assert message in error


def test_an_exception_shows_the_users_frames_alone(user):
    user.write("days/_load.py", "import json\ndef load(text):\n    return json.loads(text)")
    user.day("from days._load import load\ndef part1(text):\n    return load(text)", input="x")
    lines = user.aoc("run", 1, expect=1).out.splitlines()
    assert [line.strip() for line in lines if "File" in line] == [
        'File "days/day01.py", line 3, in part1',
        'File "days/_load.py", line 3, in load',
    ]


def test_a_syntax_error_is_shown_once_with_its_place(user):
    user.day("def part1(text):\n    return (1 +", input="x")
    assert user.aoc("run", 1, expect=1).out.count('File "days/day01.py", line 2') == 1


@pytest.mark.slow
@pytest.mark.windows
@pytest.mark.quick
@pytest.mark.parametrize(
    ("ending", "status"),
    [("time.sleep(600)", "timeout"), ("os._exit(1)", "error"), ("return 1", "ok")],
)
def test_no_process_is_left_behind(user, either_way, ending, status):
    user.day(BUSY_POOL.format(ending=ending), input="x")
    timeout = 1.5 if status == "timeout" else 50
    outcome = user.aoc("run", 1, "-p", 1, "--timeout", timeout, "--json", expect=status != "ok")
    assert outcome.column("status") == [status]
    assert user.leftover_processes() == []


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
@posix_only
def test_ending_the_command_ends_everything(user, either_way, name, status):
    user.day(BUSY_POOL.format(ending="time.sleep(600)"), input="x")
    process = user.start("run", 1)
    wait_until((user.root / "started").exists)
    (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
    assert user.finish(process).status == status
    wait_until(lambda: user.leftover_processes() == [])


@posix_only
def test_an_orphan_of_a_solutions_child_is_ended_too(user, either_way):
    user.day("import os\ndef part1(text): return os.system('sleep 600 &')", input="x")
    assert user.aoc("run", 1, "--json").column("answer") == ["0"]
    assert user.leftover_processes() == []


@posix_only
def test_closing_the_terminal_leaves_no_process_and_no_copy_of_the_input(user, tmp_path):
    user.day(
        "import aocd\n" + textwrap.dedent(BUSY_POOL).format(ending="aocd.data, time.sleep(600)"),
        input="x",
    )
    process = user.start("run", 1, TMPDIR=str(tmp_path / "home"))
    wait_until(lambda: list(tmp_path.glob("home/**/input.txt")))
    os.killpg(process.pid, signal.SIGHUP)
    user.finish(process)
    wait_until(lambda: user.leftover_processes() == list(tmp_path.glob("home/*")) == [])


@pytest.mark.quick
def test_a_timeout_says_where_it_was_and_keeps_what_was_printed(user):
    user.day("def part1(text):\n    print('got here')\n    while True: pass")
    user.extend("days/day01.toml", "[[example]]\ninput = 'x'\npart1 = 1")
    user.set_constant("aoc.runner.one_run.STACK_WAIT_SECONDS", 50)  # For a busy machine.
    out = user.aoc("test", 1, "--timeout", 0.5, expect=1).out
    assert out.count("got here") == 1
    assert 'File "days/day01.py", line 3, in part1' in out
    assert "1 skipped" in out


@pytest.mark.windows
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing_works(user, method):
    source = f"""
        import multiprocessing
        def square(number): return number * number
        def part1(text):
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                return sum(pool.map(square, [1, 2, 3]))
    """
    user.day(source, input="x")
    user.write("days/day07.py", "")
    outcome = user.aoc("run", 1, "--json")
    assert (outcome.column("answer"), outcome.err) == (["14"], "")
    assert user.leftover_processes() == []


def test_prints_go_to_stdout_but_never_into_json(user):
    user.day("import os\ndef part1(text):\n    print('hi')\n    os.system('echo ho')\n    return 9")
    assert user.aoc("run", 1).out.startswith("hi\nho\n")
    outcome = user.aoc("run", 1, "--json")
    assert outcome.column("answer") == ["9"]
    assert "hi\nho\n" in outcome.err


def test_a_file_that_the_day_left_open_is_flushed(user):
    source = "log = open('log', 'a')\ndef part1(text):\n    log.write('kept')\n    return 9"
    user.day(source, input="x")
    user.aoc("run", 1)
    assert user.read("log") == "kept"


@pytest.mark.windows
def test_deep_recursion_works_or_is_explained(user, either_way):
    source = """
        import functools
        def plain(n): return n and plain(n - 1) + 1
        @functools.cache
        def cached(n): return n and cached(n - 1) + 1
        def part1(text): return plain(150_000)
        def part2(text): return cached(60_000)
    """
    user.day(source, input="x")
    first, second = user.aoc("run", 1, "--json", expect=None).json["results"]
    assert first["answer"] == "150000"
    if sys.version_info[:2] not in ((3, 12), (3, 13)) or second["status"] == "ok":
        assert second["answer"] == "60000"
    else:
        assert "fixed ceiling" in second["hint"]


@posix_only
def test_a_solution_has_the_main_thread(user, either_way):
    user.day("from signal import *\ndef part1(text): return int(signal(SIGALRM, print))", input="x")
    assert user.aoc("run", 1, "--json").column("answer") == ["0"]


def test_import_parse_and_solve_are_timed_apart(user):
    source = """
        from time import sleep
        sleep(0.05)
        def parse(text): sleep(0.1)
        def part1(model): return sleep(0.15) or 1
    """
    user.day(source, input="x")
    [result] = user.aoc("run", 1, "-p", 1, "--json").json["results"]
    assert result["top_level_seconds"] >= 0.05
    assert result["parse_seconds"] >= 0.1
    assert result["solve_seconds"] >= 0.15
    stages = (result[f"{stage}_seconds"] for stage in ("top_level", "parse", "solve"))
    assert result["seconds"] == pytest.approx(sum(stages))


@pytest.mark.slow
def test_a_long_run_shows_that_it_is_alive_and_ctrl_c_says_where(user):
    user.day("import time\ndef part1(text):\n    time.sleep(600)", input="x")
    terminal = user.terminal("run", 1)
    terminal.expect("2023/01 part 1: 1s")
    terminal.sendintr()
    terminal.expect(r'(?s)Interrupted.*days/day01.py", line 3')
    assert terminal.wait() == 130


@pytest.mark.slow
def test_a_breakpoint_has_the_terminal_and_stops_the_clock(user, either_way):
    user.day("def part1(text):\n    secret = 6 * 7\n    breakpoint()\n    return 9")
    terminal = user.terminal("test", 1, "--timeout", 1)
    terminal.expect_exact("(Pdb)")
    terminal.sendline("import time; time.sleep(1.1); secret")
    terminal.expect_exact("42")
    terminal.sendline("c")
    terminal.expect_exact("1 right")
    assert terminal.wait() == 0


@pytest.mark.slow
def test_the_clock_runs_again_after_the_debugger(user):
    user.day("def part1(text):\n    breakpoint()\n    while True: pass")
    assert "timeout" in user.aoc("test", 1, "--timeout", 1, stdin="c\n", expect=1).out


@pytest.mark.windows
@pytest.mark.parametrize("command", ["run", "test"])
def test_pdb_opens_once_in_the_users_failing_frame(user, command):
    user.day("import json\ndef part1(text):\n    secret = 6 * 7\n    json.loads('')\npart2 = part1")
    outcome = user.aoc(command, 1, "--pdb", stdin="p secret + 1000\nq\np secret + 1000\n", expect=1)
    assert outcome.out.count("1042") == 1


def test_profile_shows_the_users_functions_and_writes_pstats(user):
    source = "def hot(n): return sum(range(n))\ndef part1(text): return max(map(hot, [10**6] * 3))"
    user.day(source, input="x")
    [result] = user.aoc("run", 1, "-p", 1, "--pstats", "out.pstats", "--json").json["results"]
    assert [(spot["function"], spot["calls"]) for spot in result["profile"]] in (
        [("hot", 3), ("part1", 1)],
        [("part1", 1), ("hot", 3)],
    )
    assert "hot" in pstats.Stats(str(user.root / "out.pstats")).get_stats_profile().func_profiles
    assert "exists" in user.aoc("run", 1, "-p", 1, "--pstats", "out.pstats", expect=2).err
    assert "hot days/day01.py:1" in user.aoc("run", 1, "--profile").out


@posix_only
def test_a_closed_stdin_reads_as_empty(user):
    user.day("def part1(text): return input()", input="x")
    shell = ["sh", "-c", '"$@" <&-', "sh", *AOC]
    assert "EOFError" in user.aoc("run", 1, program=shell, expect=1).out
