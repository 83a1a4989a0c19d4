"""Finding the file that a program takes for its input, and keeping the user's own file safe."""

import signal

import pytest

from support.git import git
from support.one_program import INPUT, READ, SUM, answer_of, bring
from support.user import needs_git, posix_only, wait_until


@posix_only
def test_a_shell_download_that_fails_does_not_empty_the_users_input(user):
    bring(user, f"import os\nos.system('false > input.txt')\n{READ}{SUM}")
    user.write("day01/input.txt", INPUT)
    assert (answer_of(user, "run"), user.read("day01/input.txt")) == ("60", INPUT)


@pytest.mark.parametrize(
    "download",
    [
        "with open(name, 'w') as file: raise ConnectionError",
        pytest.param("subprocess.run(f'false > {name}', shell=True, check=True)", marks=posix_only),
    ],
)
def test_a_download_that_ends_the_script_does_not_empty_the_users_input(user, download):
    name = "import subprocess\nname = 'day%02d' % 1 + '.' + 'txt'\n"
    bring(user, f"{name}{download}\ntext = open(name).read(){SUM}")
    user.write("day01/day01.txt", INPUT)
    assert (answer_of(user, "run"), user.read("day01/day01.txt")) == (None, INPUT)


@pytest.mark.toolchain("node")
def test_a_commands_download_that_fails_does_not_empty_the_users_input(user):
    source = 'require("fs").openSync("day01/input.txt", "w"); console.log("No network.");'
    bring(user, source, "day01/solve.js", 'input = "day{day}/input.txt"')
    user.write("day01/input.txt", INPUT)
    assert (answer_of(user, "run"), user.read("day01/input.txt")) == (None, INPUT)


def test_the_users_input_is_not_passed_to_a_script_that_writes_to_its_argument(user):
    bring(user, f"import sys\ntext = sys.stdin.read()\nopen(sys.argv[1], 'w').write('log'){SUM}")
    (user.root / "inputs/2023/01.txt").unlink()
    user.write("day01/input.txt", INPUT)
    assert (answer_of(user, "run"), user.read("day01/input.txt")) == ("60", INPUT)


@needs_git
def test_an_input_that_a_helper_got_from_us_and_saved_stays_out_of_git(user):
    git(user.root, "init")
    bring(user, f"from aocd import data as text\nopen('saved', 'w').write(text){SUM}")
    assert (answer_of(user, "run"), user.read("day01/saved")) == ("60", INPUT.strip())
    assert "saved" not in git(user.root, "add --all --dry-run")


@pytest.mark.parametrize(
    "source",
    [
        "import linecache\ntext = ''.join(linecache.getlines('input.txt'))",
        "import pkgutil\ntext = pkgutil.get_data('empty', 'input.txt').decode()",
        "from pathlib import Path\nfolder = Path.home() / '.cache/aoc'\n"
        "folder.mkdir(parents=True, exist_ok=True)\ntext = (folder / 'day01.txt').read_text()",
        pytest.param(
            "import subprocess\nroot = subprocess.getoutput('git rev-parse --show-toplevel')\n"
            "text = open(root + '/day01/input.txt').read()",
            marks=needs_git,
        ),
    ],
)
def test_an_input_that_is_opened_in_a_roundabout_way_is_found(user, source):
    if "git" in source:
        git(user.root, "init")
    bring(user, source + SUM)
    user.write("day01/empty.py", "")
    assert user.aoc("test", 1, "--json").column("answer") == ["9"]
    assert not any((user.home / ".cache").rglob("*.txt"))


def test_an_input_is_found_among_a_crowd_of_numbered_files(user):
    bring(user, READ + SUM)
    (user.root / "inputs/2023/01.txt").rename(user.root / "day01/2023-01.txt")
    for number in range(1100):
        user.write(f"day01/frame{number:04}.txt", "")
    assert answer_of(user, "run") == "60"


def test_a_wrong_guess_at_the_path_does_not_spoil_the_users_own_run(user):
    user.set_constant("aoc.programs.intake.trial.TRIAL_SECONDS", 0.2)
    slow_start = "import time\ntime.sleep(0.5)\n"  # This outlasts the trial.
    bring(user, f"{slow_start}text = open(f'in{{1}}.txt').read(){SUM}")
    user.write("day01/in1.txt", INPUT)
    outcome = user.aoc("run", 1, "--part", 1, "--json")
    assert outcome.column("answer", "status", "doubt") == [("60", "ok", None)]


@needs_git
@posix_only
def test_an_input_that_a_function_saved_stays_out_of_git_after_ctrl_c(user):
    source = """
        import time
        def part1():
            from aocd import data
            with open('saved', 'w') as file:
                file.write(data)
            time.sleep(0.5)  # This gives the runner time to hear of that file.
            open('done', 'w').close()
            time.sleep(600)
            return 1
    """
    git(user.root, "init")
    bring(user, source)
    process = user.start("run", 1, "--part", 1)
    wait_until((user.root / "day01/done").exists)
    process.send_signal(signal.SIGINT)
    assert user.finish(process).status == 130
    assert "saved" not in git(user.root, "add --all --dry-run")
