"""A run in a copy stays in it, even if it reaches for files by other means than `open`."""

import pytest

from support.one_program import READ, SUM, answer_of, bring
from support.user import posix_only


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


@pytest.mark.toolchain("node")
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


def test_a_copy_adds_no_digits_to_a_scripts_path(user):
    bring(user, f"{READ}print('Part 1:', sum(map(str.isdigit, __file__)))")
    ours = user.home / "temporary"
    ours.mkdir()
    user.env["TMPDIR"] = str(ours)
    digits = sum(map(str.isdigit, f"{ours.resolve()}{user.root.resolve()}/day01"))
    assert answer_of(user, "test") == str(digits)
