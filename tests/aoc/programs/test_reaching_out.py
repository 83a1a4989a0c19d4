"""Programs that reach for files by other means than `open`, or beyond the workspace."""

import shutil
import signal
import subprocess

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.programs.other_languages import absolute_path_in, clues_in
from support.scripts import write_example
from support.user import needs_git, posix_only, wait_until

INPUT = "10\n20\n30\n"
READ = "text = open('input.txt').read()\n"
SUM = "\nprint('Part 1:', sum(map(int, text.split())))\n"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node")


def bring(user, source, file="day01/solve.py", keys=""):
    user.write(file, source)
    user.write("inputs/2023/01.txt", INPUT)
    write_example(user, 9)
    pattern = file.replace("01", "{day}")
    user.extend("pyproject.toml", f'[[tool.aoc.solutions]]\nfiles = "{pattern}"\n{keys}')


def answer_of(user, command):
    return user.aoc(command, 1, "--json", expect=None).json["results"][0]["answer"]


def git(user, *words):
    done = subprocess.run(["git", *words], cwd=user.root, capture_output=True, check=True)
    return done.stdout.decode()


@pytest.mark.parametrize(
    "code",
    [
        "shutil.rmtree(os.path.expanduser('~/frames'), ignore_errors=True)",
        pytest.param("os.system('rm -r ~/frames')", marks=posix_only),
        pytest.param("os.system('echo new > $HOME/frames/old.txt')", marks=posix_only),
    ],
)
def test_an_example_cannot_change_a_folder_in_the_users_home(user, code):
    bring(user, f"import os, shutil\n{READ}print('Part 1: 9', flush=True)\n{code}")
    kept = user.write(user.home / "frames/old.txt", "old")
    assert answer_of(user, "test") == "9"
    assert kept.read_text() == "old"


@posix_only
def test_a_shell_command_may_name_programs_devices_and_patterns(user):
    command = "/usr/bin/env sed '/^#/d' input.txt 2> /dev/null"
    bring(user, f"import subprocess\ntext = subprocess.getoutput({command!r}){SUM}")
    assert answer_of(user, "test") == "9"


def test_a_folder_that_is_made_anew_does_not_get_its_old_files_back(user):
    user.write("day01/frames/large.bin", bytes(2**21))
    anew = "shutil.rmtree('frames'); os.mkdir('frames')\n"
    bring(
        user, f"import os, shutil\n{READ}{anew}assert not os.path.exists('frames/large.bin'){SUM}"
    )
    assert answer_of(user, "test") == "9"


@needs_node
def test_a_command_has_a_home_in_the_copy(user):
    source = """
        const fs = require("fs");
        fs.writeFileSync(require("os").homedir() + "/out.txt", "new");
        console.log("Part 1:", eval(fs.readFileSync(0, "utf8").trim().split(/\\s+/).join("+")));
    """
    bring(user, source, "day01/solve.js")
    kept = user.write(user.home / "out.txt", "old")
    assert answer_of(user, "test") == "9"
    assert kept.read_text() == "old"


@posix_only
@pytest.mark.parametrize(
    ("code", "is_found"),
    [
        ('#define OUT "FOLDER/out.txt"', True),
        ("sort input.txt >FOLDER/out.txt", True),
        ('getResource("/input.txt"); fopen("/dev/stdin", "r"); x = a /b;', False),
    ],
)
def test_an_absolute_path_is_noticed_far_from_the_line_that_writes_it(tmp_path, code, is_found):
    (source := tmp_path / "solve.c").write_text(code.replace("FOLDER", str(tmp_path)))
    assert absolute_path_in(str(source), []) == (f"{tmp_path}/out.txt" if is_found else None)


def test_a_name_that_is_passed_to_a_part_is_taken_for_the_input(tmp_path):
    (source := tmp_path / "main.rs").write_text('fn main() { show(part1("input")); }\nread(f);')
    assert clues_in(source, tmp_path, tmp_path, PuzzleId(2023, 1)).path == "input"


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


@needs_node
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
    git(user, "init")
    bring(user, f"from aocd import data as text\nopen('saved', 'w').write(text){SUM}")
    assert (answer_of(user, "run"), user.read("day01/saved")) == ("60", INPUT.strip())
    assert "saved" not in git(user, "add", "--all", "--dry-run")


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
        git(user, "init")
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
    slow_start = "import time\ntime.sleep(3.2)\n"  # This outlasts the trial.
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
    git(user, "init")
    bring(user, source)
    process = user.start("run", 1, "--part", 1)
    wait_until((user.root / "day01/done").exists)
    process.send_signal(signal.SIGINT)
    assert user.finish(process).status == 130
    assert "saved" not in git(user, "add", "--all", "--dry-run")


def test_a_copy_adds_no_digits_to_a_scripts_path(user):
    bring(user, f"{READ}print('Part 1:', sum(map(str.isdigit, __file__)))")
    ours = user.home / "temporary"
    ours.mkdir()
    user.env["TMPDIR"] = str(ours)
    digits = sum(map(str.isdigit, f"{ours.resolve()}{user.root.resolve()}/day01"))
    assert answer_of(user, "test") == str(digits)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
@pytest.mark.parametrize("keys", ["", 'run = "java {file}"'])
def test_java_does_not_reach_the_site(user, site, keys):
    source = """
        public class Main { public static void main(String[] args) throws Exception {
            System.in.read();
            System.out.println("Part 1: 9");
            new java.net.URL(System.getenv("AOC_BASE_URL") + "/2023/day/1").openStream();
        } }
    """
    bring(user, source, "day01/Main.java", keys)
    assert (answer_of(user, "test"), site.requests) == ("9", [])
