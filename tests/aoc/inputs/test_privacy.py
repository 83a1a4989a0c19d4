"""`git add -A` must add no input, answers file, old copy or cache."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from aoc.basics.errors import AocError
from aoc.inputs.cache import keep_out_of_git, prepare_folder, replace_input, store_input
from aoc.workspace.settings import find_workspace
from support.git import commit_all, git, published
from support.user import needs_git, posix_only

pytestmark = needs_git

SECRET = "secret"
RESETS = ["restore .", "stash -u", "clean -fd", "reset --hard"]
USERS_FILES = {
    "nothing": {},
    "an example": {"inputs/example01.txt": "1"},
    "their rules": {"inputs/.gitignore": "*.txt\n"},
    "a negation": {".gitignore": "*\n!*/\n!*.*\n", "inputs/example01.txt": "1"},
}


def store_secrets(user):
    workspace = find_workspace(user.root)
    store_input(workspace, workspace.inputs / "2023/01.txt", SECRET)
    replace_input(workspace, workspace.inputs / "2023/01.txt", SECRET)
    for name in ("inputs/2023/01.answers.json", "inputs/2023/02.a friend.txt", "inputs/.cache/x"):
        user.write(name, SECRET)
    keep_out_of_git(workspace, user.root / "day01/input.txt")
    user.write("day01/input.txt", SECRET)


def secrets_among(user, names):
    return {name for name in names if user.read(name).strip() == SECRET}


@pytest.mark.parametrize("git_comes_first", [True, False])
@pytest.mark.parametrize("theirs", USERS_FILES.values(), ids=USERS_FILES)
def test_inputs_stay_private_through_every_reset(user, theirs, git_comes_first):
    for name, content in theirs.items():
        user.write(name, content)
    if git_comes_first:
        commit_all(user.root)
    store_secrets(user)
    if not git_comes_first:
        git(user.root, "init -q")
        git(user.root, "add -f pyproject.toml", *theirs)
        git(user.root, "commit -qm theirs")
        prepare_folder(find_workspace(user.root))  # Any run does this.
    if "!" in theirs.get(".gitignore", ""):  # Such a line overrules info/exclude.
        git(user.root, "add .gitignore inputs/.gitignore")
        git(user.root, "commit -qm ours")
    for reset in RESETS:
        git(user.root, reset)
        names = published(user.root)
        assert not secrets_among(user, names), reset
        assert names >= theirs.keys()
        git(user.root, "reset -q")
    assert user.read("day01/input.txt") == SECRET
    assert all(user.read(name).startswith(content) for name, content in theirs.items())


@pytest.mark.parametrize("name", ["inputs/2023/01.txt", "inputs/modten.txt"])
def test_an_input_saved_where_the_hint_says_is_private(user, name):
    user.write("inputs/example01.txt", "1")
    user.day()
    user.write("days/modten.py", "def part1(text): return 1")
    commit_all(user.root)
    is_named = "modten" in name
    assert name in user.aoc("run", "modten" if is_named else 1, expect=2 if is_named else 0).text
    user.write(name, SECRET)
    user.write(name.replace(".txt", ".friend.txt"), SECRET)
    git(user.root, "clean -fd")
    assert not secrets_among(user, published(user.root))


def test_a_fetch_publishes_nothing_despite_the_users_own_rules(user, site):
    user.write("inputs/.gitignore", "*.txt\n")
    commit_all(user.root)
    site.solve_in_browser(1, 1)
    user.aoc("fetch", 1)
    assert (user.root / "inputs/2023/01.answers.json").exists()
    assert published(user.root) == {"pyproject.toml", "inputs/.gitignore"}


@pytest.mark.parametrize("theirs", ["nothing", "an example"])
def test_a_fresh_clone_is_protected_before_any_command(user, tmp_path, theirs):
    for name, content in USERS_FILES[theirs].items():
        user.write(name, content)
    prepare_folder(find_workspace(user.root))
    commit_all(user.root)
    git(tmp_path, "clone -q", user.root, "clone")
    user.write(tmp_path / "clone/inputs/2024/03.txt", SECRET)
    assert published(tmp_path / "clone") == published(user.root)


@pytest.mark.parametrize("kind", ["below the top", "worktree", "submodule"])
def test_the_right_repository_is_told(user, tmp_path, kind):
    top = root = user.root
    if kind == "below the top":
        commit_all(top := tmp_path)
    else:
        commit_all(user.root)
    if kind == "worktree":
        git(user.root, "worktree add -q", top := tmp_path / "tree")
        root = top
    if kind == "submodule":
        git(tmp_path, "init -q outer")
        git(tmp_path / "outer", "-c protocol.file.allow=always submodule add -q", user.root, "sub")
        top = root = tmp_path / "outer/sub"
    before = published(top)
    keep_out_of_git(find_workspace(root), root / "day01/input.txt")
    user.write(root / "day01/input.txt", SECRET)
    (root / ".gitignore").unlink()  # So only info/exclude can hide the input.
    assert published(top) == before


@posix_only
@pytest.mark.parametrize("name", ["[a]*?.txt", "#in ", "!in", ":(in)", "a\\b", "a\nb", "é"])
def test_any_name_hides_that_file_and_no_other(user, name):
    commit_all(user.root)
    keep_out_of_git(find_workspace(user.root), user.root / name / f"{name}.in")
    user.write(f"{name}/{name}.in", SECRET)
    user.write(f"{name}/ab.txt", "mine")
    assert published(user.root) == {".gitignore", "pyproject.toml", f"{name}/ab.txt"}


@pytest.mark.parametrize(
    ("path", "covered", "left"),
    [
        ("day01/input.txt", ["day02/input.txt", "2023/one/input.txt"], "day01/example.txt"),
        ("day1/1.in", ["day12/12.in", "old/first/1.in"], "day1/1.example.in"),
        ("data/day01.txt", ["data/day25.txt", "old/data/day01.txt"], "examples/day01.txt"),
        ("2022/4.in", ["2023/14.in"], "2022/examples/4.in"),
        ("4.in", ["14.in"], "examples/4.in"),
        ("day01/input", ["2023/01-trebuchet/input"], "lib/input/lines.go"),
    ],
)
def test_the_patterns_cover_other_days_and_moved_days(user, path, covered, left):
    commit_all(user.root)
    keep_out_of_git(find_workspace(user.root), user.root / path)
    half_written = Path(path).with_name(f".{Path(path).name}.0a1b2c3d.tmp")
    for name in (path, *covered, half_written, left):
        user.write(name, SECRET)
    assert secrets_among(user, published(user.root)) == {left}


def test_a_file_that_cannot_be_hidden_is_refused(user):
    user.write("day01/.gitignore", "!*.txt\n")
    commit_all(user.root)
    with pytest.raises(AocError, match="commit_inputs"):
        keep_out_of_git(find_workspace(user.root), user.root / "day01/input.txt")


def adopt_a_script(user):
    user.write("day01/solve.py", "print('Part 1:', sum(map(int, open('input.txt'))))")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "day{day}/solve.py"')


def test_no_input_is_written_where_git_tracks_the_file(user, site):
    adopt_a_script(user)
    tracked = [user.write(name, "1\n") for name in ("day01/input.txt", "inputs/2023/02.txt")]
    commit_all(user.root)
    for path in tracked:
        path.unlink()
    assert user.aoc("run", 1, "--json").column("answer")[0] == "60"
    assert "git rm --cached inputs/2023/02.txt" in user.aoc("fetch", 2, expect=2).err
    assert not any(path.exists() for path in tracked)


def test_a_copied_day_is_private_and_is_not_run_on_the_old_input(user, site):
    adopt_a_script(user)
    commit_all(user.root)
    user.aoc("run", 1)
    shutil.copytree(user.root / "day01", user.root / "day02")
    site.puzzles[2023, 2].input = "7\n8\n"
    assert user.aoc("run", 2, "--json").column("answer")[0] == "15"
    assert not any(name.endswith(".txt") for name in published(user.root))


def test_init_hides_found_inputs_and_says_how_to_untrack_the_others(user):
    adopt_a_script(user)
    for day in range(1, 6):
        user.write(f"day0{day}/solve.py", user.read("day01/solve.py"))
        user.write(f"day0{day}/input.txt", f"{day}\n")
    commit_all(user.root)
    user.write("day06/solve.py", user.read("day01/solve.py"))
    user.write("day06/input.txt", "6\n")
    warning = user.call("init").err.splitlines()[0]
    assert "5 inputs" in warning
    assert warning in user.call("status").err
    subprocess.run(shlex.split(warning.partition("them: ")[2]), cwd=user.root, check=True)
    assert not any(name.endswith(".txt") for name in published(user.root))
    assert user.read("day01/input.txt") == "1\n"
    assert "Git tracks" not in user.call("status").text


@pytest.mark.parametrize("name", ["inputs/day01.txt", "inputs/1", "inputs/2023/day01.txt"])
def test_init_hides_inputs_that_have_their_own_names_in_the_inputs_folder(user, name):
    adopt_a_script(user)
    user.write("inputs/example01.txt", "1")
    commit_all(user.root)
    user.write(name, SECRET)
    user.call("init")
    user.write(name.replace("1", "4"), SECRET)
    assert not secrets_among(user, published(user.root))


def test_nothing_is_fetched_while_git_crypt_is_locked(user, site):
    user.write("inputs/.gitattributes", "*.txt filter=git-crypt\n")
    commit_all(user.root)
    assert "git-crypt unlock" in user.aoc("fetch", 1, expect=2).err
    assert not (user.root / "inputs/2023/01.txt").exists()


@pytest.mark.slow
def test_a_submodule_for_inputs_is_left_empty_until_it_is_checked_out(user, site, tmp_path):
    user.day()
    user.write(tmp_path / "private/README.md", "Mine.")
    commit_all(tmp_path / "private")
    allow = "-c protocol.file.allow=always"
    git(user.root, "init -q")
    git(user.root, f"{allow} submodule add -q", tmp_path / "private", "inputs")
    commit_all(user.root)
    git(tmp_path, "clone -q", user.root, clone := tmp_path / "clone")
    assert "git submodule update --init" in user.aoc("run", 1, cwd=clone, expect=2).err
    user.aoc("test", 1, cwd=clone)
    git(clone, f"{allow} submodule update --init")
    assert "commit_inputs = true" in user.aoc("run", 1, cwd=clone).err
    user.write(clone / "pyproject.toml", user.read("pyproject.toml") + "commit_inputs = true")
    keep_out_of_git(find_workspace(clone), clone / "day01/input.txt")
    user.write(clone / "day01/input.txt", SECRET)
    prepare_folder(find_workspace(clone))
    assert "2023/01.txt" in published(clone / "inputs")
    assert "day01/input.txt" not in published(clone)


@posix_only
def test_no_cache_is_written_into_a_submodule_that_is_not_checked_out(user):
    poetry = user.write(user.home / "bin/poetry", f"#!/bin/sh\necho '{sys.executable}'")
    poetry.chmod(0o755)
    user.env["PATH"] = f"{poetry.parent}:{user.env['PATH']}"
    user.write("day01/solve.py", "print('Part 1:', int(input()))")
    entry = "[[tool.aoc.solutions]]\nfiles = 'day{day}/solve.py'\nrun = 'python {file}'"
    user.extend("pyproject.toml", f"{entry}\n[tool.poetry]\npackage-mode = false")
    git(user.root, "init -q")
    git(user.root, f"update-index --add --cacheinfo 160000,{'1' * 40},inputs")
    (user.root / "inputs").mkdir()
    user.aoc("compare", 1, "--input", user.write("mine.txt", "7\n"), "--budget", 0.01)
    assert not any((user.root / "inputs").iterdir())


def test_the_ignore_files_of_release_0_4_give_way_to_commit_inputs(user):
    patterns = ["[0-9][0-9].txt", "[0-9][0-9].*.txt", "*.answers.json", "*.txt.old*"]
    lines = [*(f"/{'[0-9]' * 4}/{pattern}" for pattern in patterns), "/*.answers.json"]
    heading = "# Puzzle inputs and their answers stay private."
    user.write("inputs/.gitignore", "\n".join([heading, *lines, "/*.txt.old*\n"]))
    block = "# aoc keeps these puzzle inputs private\n/.gitignore\n/[0-9][0-9].txt\n"
    user.write("inputs/2023/.gitignore", f"{block}# End of aoc's lines\n")
    user.write("inputs/2023/01.txt", SECRET)
    commit_all(user.root)
    prepare_folder(find_workspace(user.root))
    user.extend("pyproject.toml", "commit_inputs = true\n")
    prepare_folder(find_workspace(user.root))
    assert "inputs/2023/01.txt" in published(user.root)


@pytest.mark.parametrize("choice", ["setting", "git-crypt"])
def test_a_user_may_choose_to_commit_inputs_later(user, choice):
    commit_all(user.root)
    store_secrets(user)
    if choice == "setting":
        user.extend("pyproject.toml", "commit_inputs = true\n")
    else:
        user.write("inputs/.gitattributes", "*.txt filter=git-crypt\n*.json filter=git-crypt\n")
    prepare_folder(find_workspace(user.root))
    assert secrets_among(user, published(user.root)) == {
        "inputs/2023/01.txt",
        "inputs/2023/01.answers.json",
        "inputs/2023/02.a friend.txt",
        *(["day01/input.txt"] if choice == "setting" else []),
    }


def test_the_users_excludes_keep_their_bytes(user):
    commit_all(user.root)
    exclude = user.write(".git/info/exclude", b"caf\xe9\r\nno-newline")
    store_secrets(user)
    after_once = exclude.read_bytes()
    store_secrets(user)
    assert exclude.read_bytes() == after_once
    assert after_once.startswith(b"caf\xe9\r\nno-newline\n")


def test_git_is_asked_only_when_something_has_changed(user, monkeypatch):
    workspace = find_workspace(user.root)
    prepare_folder(workspace)
    commit_all(user.root)
    prepare_folder(workspace)
    assert "/inputs/**/*.answers.json" in user.read(".git/info/exclude")
    monkeypatch.delattr("aoc.inputs.privacy")
    monkeypatch.setitem(sys.modules, "aoc.inputs.privacy", None)
    prepare_folder(workspace)  # Importing the module that runs git would now fail.


def test_inputs_that_are_written_before_git_init_are_private(user):
    user.write("inputs/.gitignore", "*.o\n")
    store_secrets(user)
    store_input(find_workspace(user.root), user.root / "inputs/modten.txt", SECRET)
    commit_all(user.root)
    assert not secrets_among(user, published(user.root))


def test_any_run_hides_what_was_left_in_gits_sight(user):
    user.write("inputs/.gitignore", "*.o\n")
    user.write("days/modten.py", "def part1(text): return 1")
    commit_all(user.root)
    for name in ("2022/03.txt", "2022/03.txt.old", "2022/03.answers.json", "modten.friend.txt"):
        user.write(f"inputs/{name}", SECRET)
    prepare_folder(find_workspace(user.root))
    assert not secrets_among(user, published(user.root))
