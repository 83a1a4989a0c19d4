"""`git add -A` must add no copy of an input that the user has made, and must still add samples."""

import shlex
import subprocess

import pytest

from support.git import commit_all, git, published
from support.user import AOC, needs_git

pytestmark = needs_git

INPUT, SAMPLE = "10\n20\n30\n", "2\n3\n4\n"
SCRIPT = "print('Part 1:', sum(map(int, open('input.txt'))))"


@pytest.mark.parametrize(
    "command",
    [
        ["run", 1],
        ["run", 1, "--input", "days/input.txt"],
        ["submit", 1, "--dry-run"],
        ["submit", 1, 60, "--dry-run"],
    ],
)
def test_every_copy_of_a_stored_input_is_hidden_whatever_its_name(user, site, command):
    user.day()
    user.write("inputs/example01.txt", "2\n3")
    commit_all(user.root)
    user.aoc("fetch", 1)
    copies = {"days/input.txt": "utf-8", "data/jars.dat": "utf-16", "inputs/day01.txt": "utf-8-sig"}
    for name, encoding in copies.items():
        user.write(name, "10\r\n20\r\n30\r\n".encode(encoding))
    user.write("days/other.txt", "10\n20\n31\n")
    assert "Told git to ignore data/jars.dat" in user.aoc(*command).err
    assert published(user.root) & {*copies, "days/other.txt"} == {"days/other.txt"}
    assert "Told git" not in user.aoc(*command).err


def test_a_crowded_folder_does_not_keep_a_copy_from_being_seen(user):
    user.day(input="10\n20\n30")
    commit_all(user.root)
    user.set_constant("aoc.workspace.visible_files.MOST_FILES", 5)
    for folder, count in (("a", 6), ("b", 5)):
        for number in range(count):
            user.write(f"{folder}/{number}.txt", "frame")
    user.write("z/pasted.txt", "10\n20\n30\n")
    assert "Told git to ignore z/pasted.txt" in user.aoc("run", 1).err


def test_an_input_that_is_pasted_in_after_init_is_hidden_by_its_first_run(user):
    user.write("day01/solve.py", "print('Part 1:', len(open('input.txt').read().strip()))")
    user.aoc("init")
    commit_all(user.root)
    user.write("day01/input.txt", INPUT)
    assert "Told git to ignore day01/input.txt" in user.aoc("run", 1).err
    assert "git" not in user.aoc("run", 1).err
    assert "day01/input.txt" not in published(user.root)


def test_a_copy_is_hidden_before_there_is_a_repository(user):
    user.day(SCRIPT, input=INPUT)
    copies = {"input.txt", "days/jars.txt"}
    for name in copies:
        user.write(name, INPUT)
    assert "Told git to ignore input.txt" in user.aoc("run", 1).err
    assert "git" not in user.aoc("run", 1).err
    git(user.root, "init -q")
    assert not published(user.root) & copies


@pytest.mark.parametrize("notes", [subprocess.PIPE, subprocess.STDOUT])
def test_the_file_into_which_the_input_is_printed_is_hidden(user, site, notes):
    user.day()
    commit_all(user.root)
    user.aoc("fetch", 1)
    with (user.root / "input.txt").open("wb") as file:
        command = [*AOC, "input", "1"]
        subprocess.run(command, cwd=user.root, env=user.env, stdout=file, stderr=notes, check=True)
    assert user.read("input.txt") == INPUT
    assert "input.txt" not in published(user.root)


def test_a_tracked_file_that_now_holds_the_input_is_named_until_git_lets_go_of_it(user):
    user.day(SCRIPT)
    user.write("input.txt", SAMPLE)
    commit_all(user.root)
    for name in ("input.txt", "inputs/2023/01.txt"):
        user.write(name, INPUT)
    user.aoc("run", 1)
    _, _, advice = user.aoc("run", 1).err.partition("stop tracking them: git ")
    assert shlex.split(advice.splitlines()[0]) == ["rm", "--cached", "input.txt"]
    git(user.root, "rm --cached input.txt")
    assert "git" not in user.aoc("run", 1).err
    assert "input.txt" not in published(user.root)


@pytest.mark.parametrize("has_a_commit", [True, False])
def test_a_copy_that_is_staged_is_named(user, has_a_commit):
    user.day(input=INPUT)
    user.aoc("run", 1)
    if has_a_commit:
        commit_all(user.root)
    user.write("pasted.txt", INPUT)
    git(user.root, "init -q")
    git(user.root, "add pasted.txt")
    assert "git rm --cached pasted.txt" in user.aoc("run", 1).err


def test_a_sample_that_is_tried_in_the_inputs_file_stays_visible(user):
    user.day(input=SAMPLE)
    user.write("example.txt", SAMPLE)
    git(user.root, "init -q")
    assert "git" not in user.aoc("run", 1).err
    assert "example.txt" in published(user.root)


def test_the_input_under_a_samples_name_hides_no_other_days_sample(user):
    user.day(input=INPUT)
    user.write("day01/test.txt", INPUT)
    user.write("day02/test.txt", SAMPLE)
    git(user.root, "init -q")
    user.aoc("run", 1)
    assert published(user.root) & {"day01/test.txt", "day02/test.txt"} == {"day02/test.txt"}


@pytest.mark.parametrize("name", ["notes.txt", "scratch", "1.txt"])
def test_a_copy_hides_no_other_file_of_its_name(user, name):
    user.day(input=INPUT)
    user.write(f"day01/{name}", INPUT)
    user.write(f"day02/{name}", "Try a heap.")
    git(user.root, "init -q")
    user.aoc("run", 1)
    assert published(user.root) & {f"day01/{name}", f"day02/{name}"} == {f"day02/{name}"}


def test_a_copy_of_a_repositorys_own_input_is_hidden_once_a_star_shows_it_to_be_real(user, site):
    user.write("day01/solve.py", SCRIPT)
    user.write("day01/input.txt", SAMPLE)
    user.aoc("init", "--year", 2023)
    commit_all(user.root)
    user.write("day01/small.txt", SAMPLE)
    user.aoc("run", 1)
    for name in ("input.txt", "backup.txt"):
        user.write(f"day01/{name}", INPUT)
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]
    assert published(user.root) & {"day01/small.txt", "day01/backup.txt"} == {"day01/small.txt"}
