"""Where there is no fork, examples share a process, and must not be able to tell."""

import os
import textwrap

import pytest

from support.user import wait_until

pytestmark = pytest.mark.windows

EXAMPLES = "".join(f"[[example]]\ninput = '{text}'\npart1 = 1\n" for text in "abc")
NOTE_PID = "leave_mark('pids', __import__('os').getpid())"


@pytest.fixture(autouse=True)
def no_fork(user):
    user.env["AOC_NO_FORK"] = "1"


def pids(user):
    return user.read(user.home / "pids").split()


def test_examples_share_a_process_and_find_nothing_of_each_others(user):
    user.write("days/_seen.py", "seen = []")
    source = f"""
        import decimal, os, sys
        from days._seen import seen
        def part1(text):
            {NOTE_PID}
            found = seen, os.getenv("LEFT"), "left" in sys.path, decimal.getcontext().prec != 28
            answer = 1 + sum(map(bool, found)) + (not os.path.isdir("days"))
            seen.append(text), sys.path.append("left"), os.chdir("days")
            os.environ["LEFT"], decimal.getcontext().prec = "1", 5
            return answer
    """
    user.day(source, EXAMPLES)
    assert user.aoc("test", 1, "--json").column("answer") == ["1"] * 3
    assert len(set(pids(user))) == 1


@pytest.mark.parametrize(
    "spoiling",
    [
        "time.altzone = 3",
        "__import__('builtins').left = 1",
        "__import__('threading').Thread(target=time.sleep, args=[60], daemon=True).start()",
    ],
)
def test_a_process_that_cannot_be_put_back_is_not_used_again(user, spoiling):
    user.day(f"import time\ndef part1(text):\n {NOTE_PID}\n {spoiling}\n return 1", EXAMPLES)
    user.aoc("test", 1)
    assert len(set(pids(user))) == 3


def test_what_one_example_sets_up_in_a_library_does_not_reach_the_next(user):
    source = """
        import sys, logging.handlers
        def part1(text):
            logging.getLogger("day").addHandler(logging.StreamHandler(sys.stderr))
            return len(logging.getLogger("day").handlers)
    """
    user.day(source, EXAMPLES)
    assert user.aoc("test", 1, "--json").column("answer") == ["1"] * 3


@pytest.mark.parametrize(
    "reading",
    [
        "open(0).read()",
        "sys.stdin.read()",
        "open('input.txt').read()",
        "next(__import__('fileinput').input())",
    ],
)
def test_a_script_gets_each_example_in_one_process(user, reading):
    user.write("day01/solve.py", f"import sys\n{NOTE_PID}\nprint(ord({reading}[0]))")
    user.write("day01/input.txt", "z")
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'day{day}/solve.py'\npart = 1")
    examples = (f"[[example]]\ninput = '{text}'\npart1 = {ord(text)}\n" for text in "abc")
    user.write("days/day01.toml", "".join(examples))
    assert user.aoc("test", 1, "--json").column("answer") == ["97", "98", "99"]
    assert len(set(pids(user)[-3:])) == 1


def test_a_watch_gives_a_real_input_a_new_process_that_has_the_libraries(user):
    source = f"""
        import sys
        was_loaded = "fractions" in sys.modules
        import fractions
        def part1(text):
            {NOTE_PID}
            leave_mark("runs", text, was_loaded)
            return 1
    """
    user.day(source, EXAMPLES, input="real")
    watch = user.start("run", 1, "-p", 1, "--watch")
    for _ in range(2):
        next(line for line in watch.stderr if b"Watching" in line)
        rounds = list(zip(user.read(user.home / "runs").splitlines(), pids(user), strict=True))
        user.write("days/day01.py", textwrap.dedent(source) + "# saved")
    assert [run for run, _ in rounds[4:8]] == ["a True", "b True", "c True", "real True"]
    assert len({pid for _, pid in rounds[:8]}) == 4
    watch.kill()
    # The watch may be starting a server just now, and Windows leaves a half-started process
    # suspended. test_windows.py kills a command at a moment that it chooses.
    if os.name == "posix":
        wait_until(lambda: user.leftover_processes() == [])


def test_a_thousand_lines_shrink_to_one_in_a_few_processes(user):
    source = f"""
        def part1(text):
            {NOTE_PID}
            return len(text.split())
        def part1_b(text): return len(text.split()) + ("x" in text)
    """
    lines = ["x" if number == 617 else f"a{number}" for number in range(1000)]
    user.day(source, None, input="\n".join(lines))
    found = user.aoc("compare", 1, "--fuzz", "--json", expect=1).json["counterexample"]
    assert found["input"] == "x"
    *searching, confirming = pids(user)
    assert confirming not in searching
    assert len(set(searching)) < len(searching) / 2


def test_a_difference_that_only_a_used_process_shows_is_not_reported(user):
    source = """
        import copyreg
        def part1(text):
            is_used = copyreg.dispatch_table.get("was here")
            copyreg.dispatch_table["was here"] = True
            return 2 if is_used or "x" in text else 1
        def part1_b(text): return 1
    """
    user.day(source, None, input="x\nb\nc\nd\ne\nf\ng\nh")
    found = user.aoc("compare", 1, "--fuzz", "--json", expect=1).json["counterexample"]
    assert "x" in found["input"]


@pytest.mark.slow
@pytest.mark.quick
def test_a_timeout_says_where_it_was(user):
    user.day("def part1(text):\n    while True: pass", input="x")
    # On a busy machine, the thread that reports the stack gets little time beside the loop.
    user.set_constant("aoc.runner.one_run.STACK_WAIT_SECONDS_WITHOUT_FORK", 50)
    assert "line 2, in part1" in user.aoc("run", 1, "-p", 1, "--timeout", 1, expect=1).out
