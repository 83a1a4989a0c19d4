"""The user's own run happens in place, and no file of theirs is ever lost."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.scripts import files, write_example
from support.user import PEBBLE_EXAMPLES, User, needs_git, posix_only, wait_until

INPUT = "10\n20\n30\n"
SOLVE = "print('Part 1:', sum(map(int, open('input.txt'))))\n"


def fresh_clone(user, source=SOLVE, file="day01/solve.py"):
    """A repository whose script reads an input file that is missing."""
    user.write(file, source)
    user.write("inputs/2023/01.txt", INPUT)
    pattern = file.replace("01", "{day}")
    user.extend("pyproject.toml", f'[[tool.aoc.solutions]]\nfiles = "{pattern}"\n')


def first_result(user, *flags):
    return user.aoc("run", 1, "--json", *flags).json["results"][0]


@needs_git
def test_a_missing_input_file_is_created_out_of_gits_sight(tmp_path):
    user = User(tmp_path / "target" / "advent")
    fresh_clone(user)
    subprocess.run(["git", "init", "-q"], cwd=user.root, check=True)
    before = files(user.root / "day01")
    outcome = user.aoc("run", 1, "--verbose")
    assert "Created day01/input.txt" in outcome.err
    assert "in place, from day01/, with the input at day01/input.txt" in outcome.out
    assert files(user.root / "day01") == {**before, "input.txt": INPUT.encode()}
    subprocess.run(["git", "add", "-A"], cwd=user.root, check=True)
    tracked = subprocess.check_output(["git", "ls-files"], cwd=user.root, text=True).split()
    assert "day01/solve.py" in tracked
    assert not [name for name in tracked if name.endswith(".txt")]


@pytest.mark.parametrize(
    ("file", "opened"),
    [
        ("day01.py", "input.txt"),  # Every day would share this file.
        ("day01/solve.py", "calories.txt"),
        ("day01/solve.py", "../../day01.txt"),
    ],
)
def test_a_file_that_may_not_be_created_is_given_in_a_copy(user, file, opened):
    fresh_clone(user, SOLVE.replace("input.txt", opened), file)
    result = first_result(user)
    assert (result["answer"], result["doubt"]) == ("60", None)
    assert not (user.root / file).parent.joinpath(opened).exists()


@pytest.mark.parametrize("name", ["cache.pkl", "test.txt"])
def test_a_missing_cache_or_sample_is_never_filled_in(user, name):
    fresh_clone(user, SOLVE.replace("input.txt", name))
    assert "FileNotFoundError" in user.aoc("run", 1, expect=1).out
    assert not (user.root / "day01" / name).exists()


@pytest.mark.parametrize(
    ("content", "is_doubted"),
    [("2\n3\n\n4\n", False), ("7\n", False), ("", False), ("12\n20\n30\n", True)],
    ids=["an example", "another day's input", "nothing", "edited by hand"],
)
def test_a_file_that_holds_something_else_is_left_alone(user, content, is_doubted):
    fresh_clone(user)
    write_example(user, 9)
    user.write("inputs/2023/02.txt", "7\n")
    user.write("day01/input.txt", content)
    result = first_result(user)
    assert (result["answer"], bool(result["doubt"])) == ("60", is_doubted)
    assert user.read("day01/input.txt") == content


def test_a_downloader_that_fails_does_not_empty_the_users_file(user):
    download = (
        "import contextlib\nwith open('input.txt', 'w') as file, contextlib.suppress(OSError):"
    )
    fresh_clone(user, f"{download}\n    raise OSError\n{SOLVE}")
    user.write("day01/input.txt", INPUT)
    user.write(
        "day01/solve.py", user.read("day01/solve.py").replace("raise", "print('tried'); raise")
    )
    assert "tried" in user.aoc("run", 1, expect=None).out
    assert user.read("day01/input.txt") == INPUT


@posix_only
def test_a_checkpoint_outlives_the_terminal(user):
    saves = "open('checkpoint.txt', 'w').write('7')\nimport time\ntime.sleep(60)"
    fresh_clone(user, SOLVE + saves)
    process, checkpoint = user.start("run", 1), user.root / "day01/checkpoint.txt"
    wait_until(lambda: checkpoint.exists() and checkpoint.read_text())
    os.killpg(process.pid, signal.SIGHUP)
    wait_until(lambda: not user.leftover_processes())
    assert checkpoint.read_text() == "7"


@posix_only
def test_a_watch_goes_on_after_its_temporary_files_have_been_cleared_out(user, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    fresh_clone(user)
    write_example(user, 9)
    user.write("days/day01.toml", "[[example]]\ninput = '9'\npart1 = 9")
    watch = user.terminal("run", 1, "--watch", TMPDIR=str(temporary))
    watch.expect("Watching")
    before = files(user.root)
    for folder in temporary.iterdir():
        shutil.rmtree(folder, ignore_errors=True)
    watch.send("r")
    watch.expect(r"1 right[\s\S]*part 1  60")
    assert files(user.root) == before


# Makes the nth call that touches a file fail, in the command and in every process that it starts.
FAILING_CALLS = """
    import errno
    calls_left = int(os.environ.get("FAILS_AFTER", -1))

    def fail_in_the_end(event, arguments):
        global calls_left
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write or event in ("os.mkdir", "os.rename", "os.link", "os.remove", "os.scandir"):
            calls_left -= 1
            if calls_left == 0 or (calls_left < 0 and os.environ.get("STAYS_FULL")):
                raise OSError(errno.ENOSPC, "No space left on device")

    if calls_left > 0:
        sys.addaudithook(fail_in_the_end)
"""
# On anything but the user's own input, this script tries to destroy all that it can reach.
WRECKER = """
    import os, shutil, time
    jars = [int(line) for line in open("input.txt")]
    if sum(jars) != 60:
        open("input.txt", "w").close()
        open("../notes/0.txt", "w").close()
        shutil.rmtree("../notes")
    time.sleep(0.1)
    print("Part 1:", sum(jars))
"""
COMMANDS = [
    *(["run", 1], ["run", "all"], ["test", 1], ["run", 1, "--input", "friend.txt"]),
    *(["run", 1, "--save"], ["compare", 1, "--budget", 0.2], ["examples", 1, "--answer", 9]),
]
MISHAPS = ["empty", "delete files", "interrupt", "SIGKILL", "SIGHUP", "SIGTERM", "fail", "full"]


@pytest.mark.slow
@posix_only
@settings(
    derandomize=True,
    max_examples=24,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from(COMMANDS), st.sampled_from(MISHAPS), st.integers(1, 25), st.booleans())
def test_whatever_goes_wrong_every_file_of_the_users_keeps_its_bytes(
    tmp_path_factory, command, mishap, moment, has_input_file
):
    folder = tmp_path_factory.mktemp("mishap")
    user, temporary = User(folder / "target" / "advent"), folder / "temporary"
    temporary.mkdir()
    fresh_clone(user, WRECKER)
    user.write("days/day01_other.py", "def part1(text): return sum(map(int, text.split()))")
    user.write("days/day01.toml", "[[example]]\ninput = '9'\npart1 = 9\n")
    for name in ["friend.txt", *(f"notes/{number}.txt" for number in range(30))]:
        user.write(name, "5\n")
    if has_input_file:
        user.write("day01/input.txt", INPUT)
    user.inject(FAILING_CALLS)
    failing = {"FAILS_AFTER": str(moment)} if mishap in ("fail", "full") else {}
    before = files(user.root)
    stays_full = "1" if mishap == "full" else ""
    process = user.start(*command, TMPDIR=str(temporary), STAYS_FULL=stays_full, **failing)
    # The moment counts from when a copy appears, so that it falls within the work on any machine.
    wait_until(lambda: failing or process.poll() is not None or any(temporary.glob("*/*/*/")))
    time.sleep(moment / 200)
    with suppress(OSError):
        if mishap == "empty":
            shutil.rmtree(temporary)
        for path in temporary.rglob("*.*") if mishap == "delete files" else ():
            path.unlink()
        for pause in (0.02, 0) if mishap == "interrupt" else ():
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(pause)
        if mishap.startswith("SIG"):
            os.kill(process.pid, getattr(signal, mishap))
    process.communicate(timeout=60)
    after = files(user.root)
    assert {name: after.get(name, "lost") for name in before} == before
    assert after.get("day01/input.txt") in (None, INPUT.encode())


def test_a_script_is_given_its_own_file_even_after_the_day_has_been_fetched(user):
    by_name = "import sys\nsize = 70 if sys.argv[1] == 'input.txt' else 6\n"
    fresh_clone(user, by_name + "print('Part 1:', size + sum(map(int, open(sys.argv[1]))))")
    user.write("inputs/2023/01.txt", "10\n20\n")
    user.write("day01/input.txt", "10\n20\n")
    assert first_result(user)["answer"] == "100"


def test_no_hint_advises_deleting_another_days_only_input(user):
    fresh_clone(user, SOLVE.replace("input.txt", "../data/19.txt"))
    user.extend("pyproject.toml", 'input = "data/19.txt"')
    user.write("data/19.txt", "1\n2\n")
    result = first_result(user)
    assert result["doubt"]
    assert "delete" not in result["hint"]


ENTRY = "[[tool.aoc.solutions]]\n"


def state_of(folder):
    """A file that was moved and put back has another time of change."""
    return {
        path: (path.stat().st_ino, path.stat().st_ctime_ns, path.is_file() and path.read_bytes())
        for path in (folder, *folder.rglob("*"))
    }


@posix_only
@pytest.mark.parametrize(
    ("file", "source", "keys"),
    [
        (
            "1.py",
            "import os, time\ntext = open('input.txt').read()\nopen('input.txt', 'w').write(text)\n"
            "leave_mark('seen', text.strip())\ntime.sleep(60)",
            "",
        ),
        (
            "1.sh",
            'cp mine/input.txt "$SEEN"; echo 1 > mine/input.txt; sleep 60',
            'run = "sh {file}"\ninput = "mine/input.txt"',
        ),
    ],
    ids=["script", "command"],
)
def test_the_authors_input_is_untouched_even_under_a_kill(user, file, source, keys):
    user.write(f"mine/{file}", source)
    user.write("mine/input.txt", "the author's own\n")
    user.write("days/day01.toml", PEBBLE_EXAMPLES)
    user.extend("pyproject.toml", f'{ENTRY}files = "mine/{{day}}{file[1:]}"\n{keys}')
    before, seen = state_of(user.root / "mine"), user.home / "seen"
    process = user.start("test", 1, SEEN=str(seen))
    wait_until(lambda: seen.exists() and seen.read_text() == "2\n3\n4\n")
    assert state_of(user.root / "mine") == before
    os.kill(process.pid, signal.SIGKILL)
    wait_until(lambda: not user.leftover_processes())
    assert state_of(user.root / "mine") == before
