"""The program run alone is the oracle: for its answers, and for the files that it leaves."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field

import pytest

from support.comparing import GENERATOR, QUICK
from support.pythons import other_python
from support.scripts import EXAMPLE, INPUT, files, source, write_example
from support.user import PATIENCE_SECONDS, posix_only


@dataclass
class Script:
    name: str
    input: str = INPUT
    example: str = EXAMPLE
    beside: dict = field(default_factory=dict)
    variant: str = ""

    def __str__(self):
        return f"{self.name}-{self.variant}" if self.variant else self.name


LARGE = "x" * (2**24 + 1)
CACHES = Script("keeps_a_cache")
DRAWS = Script("logs_and_draws_frames", beside={"runs.log": "yesterday\n"})
REPLACES = Script("replaces_its_input")
TRIPS = Script("logs_and_wants_no_last_newline", INPUT.rstrip(), EXAMPLE.rstrip())
WRITES = Script("writes_its_output", beside={"output.txt": "yesterday\n"})
SCRIPTS = [
    Script("edits_its_input_in_place"),
    REPLACES,
    CACHES,
    WRITES,
    TRIPS,
    DRAWS,
    Script("reads_a_table_in_data", beside={"data/primes.txt": "5\n7\n11\n"}),
    Script("reads_a_second_input", beside={"input2.txt": "700\n800\n"}),
    Script("reads_what_it_wrote"),
    Script("copies_its_input"),
    Script("counts_characters", INPUT.rstrip(), variant="no_last_newline"),
    Script("counts_characters", INPUT + "\n\n", variant="blank_lines_last"),
    Script("counts_characters", INPUT.replace("\n", "\r\n"), variant="carriage_returns"),
    Script("closes_groups_at_blank_lines", INPUT + "\n"),
    Script("picks_a_size_by_its_argument"),
    Script("asks_for_the_rounds"),
    Script("has_a_process_sort_its_input", beside={"sorted_input.txt": "10\n20\n30\n"}),
    Script("has_a_shell_draw_over_a_large_file", beside={"graph.svg": LARGE}),
    Script("has_a_pool_draw_over_a_large_file", beside={"../frames/last.ppm": LARGE}),
]
FUZZ = ["--fuzz", "--seed", 1]
OTHER_SOLUTION = f"""
    {GENERATOR}
    def part1(text): return sum(map(int, text.split()))
    def part2(text): return max(map(int, text.split()))
"""


def some_on_windows(scripts):
    chosen = ("reads_a_table_in_data", "logs_and_draws_frames")
    return [
        pytest.param(script, marks=pytest.mark.windows if script.name in chosen else ())
        for script in scripts
    ]


def bring(user, script, input_path="day01/input.txt"):
    user.write("day01/solve.py", source(f"like_python/{script.name}.py"))
    for name, text in script.beside.items():
        user.write(f"day01/{name}", text)
    user.write(input_path, script.input.encode())
    user.aoc("init")


@pytest.fixture
def alone(user, tmp_path):
    """Runs plain Python in a twin of the workspace, and gives the answers and the files left."""

    def run(text=None):
        twin = tmp_path / "twin"
        shutil.rmtree(twin, ignore_errors=True)
        shutil.copytree(user.root, twin)
        if text is not None:
            (twin / "day01/input.txt").write_bytes(text.encode())
        printed = subprocess.check_output(
            [sys.executable, "solve.py"],
            cwd=twin / "day01",
            env=user.env,
            input="",
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        return re.findall(r"\d+$", printed, re.MULTILINE), files(twin)

    return run


@pytest.mark.parametrize("script", some_on_windows(SCRIPTS), ids=str)
def test_an_example_leaves_no_trace_and_a_run_leaves_what_python_does(user, alone, script):
    bring(user, script)
    ending = script.input[len(script.input.rstrip()) :].replace("\r", "")
    on_the_example, _ = alone(script.example.rstrip() + ending)
    write_example(user, *on_the_example)
    before = files(user.root)
    answers, left = alone()
    assert user.aoc("test", 1, "--json").column("answer") == on_the_example
    assert files(user.root) == before
    assert user.aoc("run", 1, "--json").column("answer", "doubt") == [(a, None) for a in answers]
    assert files(user.root) == left


def test_asking_an_example_which_part_is_printed_leaves_no_trace(user, alone):
    bring(user, Script("writes_its_one_unlabelled_answer"))
    write_example(user, 9, 4)
    [answer], left = alone()
    assert user.aoc("run", 1, "--json").column("part", "answer")[0] == (1, answer)
    assert files(user.root) == left


@posix_only
def test_a_question_is_answered_from_the_keyboard(user):
    bring(user, Script("asks_for_the_rounds"))
    terminal = user.terminal("run", 1)
    terminal.expect_exact("How many rounds?")
    terminal.sendline("7")
    assert re.findall(r"2023/01 part \d +(\d+)", terminal.read()) == ["420", "210"]


@pytest.mark.parametrize("script", some_on_windows([DRAWS, WRITES, TRIPS, REPLACES]), ids=str)
def test_on_a_stored_input_what_a_run_writes_is_there_with_its_new_input_file(user, alone, script):
    bring(user, script, "inputs/2023/01.txt")
    answers, left = alone(script.input)
    assert user.aoc("run", 1, "--json").column("answer") == answers
    assert files(user.root) == left


@pytest.mark.parametrize("script", some_on_windows([CACHES, DRAWS, REPLACES]), ids=str)
def test_a_friends_input_leaves_no_trace(user, alone, script):
    bring(user, script)
    friends = user.write("friend.txt", "5\n\n6\n").read_text()
    before = files(user.root)
    answers, _ = alone(friends)
    assert user.aoc("run", 1, "--input", "friend.txt", "--json").column("answer") == answers
    assert files(user.root) == before


@pytest.mark.parametrize(
    ("script", "flags"),
    [
        (CACHES, []),
        (REPLACES, FUZZ),
        *(pytest.param(DRAWS, flags, marks=pytest.mark.windows) for flags in ([], FUZZ)),
    ],
    ids=str,
)
def test_comparing_leaves_no_trace(user, script, flags):
    bring(user, script)
    write_example(user, 9, 4)
    user.write("days/day01_other.py", OTHER_SOLUTION)
    before = files(user.root)
    outcome = user.aoc("compare", 1, *QUICK, *flags, "--json")
    assert files(user.root) == before
    if flags:
        assert outcome.json["cases"] > 0
    else:
        assert set(outcome.column("impl", "part", "answer")) >= {
            (impl, *answer) for impl in ("default", "other") for answer in [(1, "60"), (2, "30")]
        }


@pytest.mark.parametrize("place", ["day01", "../downloads"], ids=["inside", "outside"])
def test_an_absolute_input_path_is_given_the_example_and_keeps_the_input(user, place):
    real = user.write(f"{place}/input.txt", INPUT).resolve()
    script = source("like_python/opens_an_absolute_path.py")
    user.write("day01/solve.py", script.replace("/home/you/advent/input.txt", real.as_posix()))
    user.write("inputs/2023/01.txt", INPUT)
    user.aoc("init")
    write_example(user, 9, 4)
    before, written = files(user.root), real.stat().st_mtime_ns
    assert user.aoc("test", 1, "--json").column("answer") == ["9", "4"]
    assert user.aoc("run", 1, "--json").column("answer") == ["60", "30"]
    assert files(user.root) == before
    assert (real.read_text(), real.stat().st_mtime_ns) == (INPUT, written)


@pytest.mark.parametrize("name", ["caches_beside_itself", "caches_in_the_current_folder"])
def test_a_function_that_caches_an_example_leaves_no_trace(user, name):
    user.day(source(f"functions/{name}.py"), None, input=INPUT)
    write_example(user, 9)
    user.aoc("init")
    before = files(user.root)
    assert user.aoc("test", 1, "--part", 1, "--json").column("answer") == ["9"]
    assert files(user.root) == before
    assert user.aoc("run", 1, "--part", 1, "--json").column("answer") == ["60"]


@pytest.mark.parametrize("command", ["run", "test"])
def test_a_traceback_names_the_real_files(user, command):
    helper = "def share(jars, elves):\n    return sum(jars) // elves\n"
    bring(user, Script("crashes_in_a_helper", beside={"shares.py": helper}))
    write_example(user, 9)
    [traceback] = user.aoc(command, 1, "--part", 1, "--json", expect=1).column("traceback")
    named = [user.root / path for path in re.findall(r'File "(.+)", line', traceback)]
    assert named == [user.root / "day01/solve.py", user.root / "day01/shares.py"]
    assert "return sum(jars) // elves" in traceback


@pytest.mark.toolchain
@pytest.mark.parametrize("python", ["oldest", "newest", "pypy"])
def test_other_interpreters_are_watched_and_guarded_too(user, alone, python):
    bring(user, WRITES)
    write_example(user, *alone(EXAMPLE)[0])
    answers, left = alone()
    flags = ["--json", "--python", other_python(python)]
    assert user.aoc("test", 1, *flags).column("status") == ["right", "right"]
    assert user.aoc("run", 1, *flags).column("answer") == answers
    assert files(user.root) == left


def test_an_example_may_end_as_the_users_own_file_does(user):
    bring(user, Script("closes_groups_at_blank_lines", INPUT + "\n"))
    write_example(user, 9, 2)
    assert user.aoc("test", 1, "--json").column("status") == ["right", "right"]


def test_part_2_gets_the_file_that_part_1_writes_or_is_in_doubt(user):
    first = "import time\ntotal = sum(map(int, open(0)))\ntime.sleep(0.3)\n"
    user.write(
        "day01/part1.py", f"{first}open('mid', 'w').write(str(total))\nprint('Part 1:', total)"
    )
    user.write("day01/part2.py", "open(0).read()\nprint('Part 2:', 2 * int(open('mid').read()))")
    user.write("day01/mid", "1")
    user.write("day01/input.txt", "10\n20\n")
    user.aoc("init")
    assert user.aoc("run", "all", "--json").column("answer", "doubt") == [
        ("30", None),
        ("60", None),
    ]
    friends = user.aoc("run", 1, "--input", "-", "--json", stdin="4\n5").column("doubt")
    assert [bool(doubt) for doubt in friends] == [False, True]


@posix_only
def test_an_input_that_is_a_link_may_be_resolved(user, tmp_path):
    opens = "open(os.path.realpath('input.txt'))"
    user.write("day01/solve.py", f"import os\nprint('Part 1:', len({opens}.read()))")
    (user.root / "day01/input.txt").symlink_to(user.write(tmp_path / "private/01.txt", INPUT))
    user.aoc("init")
    assert user.aoc("run", 1, "-p", 1, "--json").column("answer") == [str(len(INPUT))]
