"""`git add -A` must add no input, answers file, old copy or cache."""

import subprocess
import sys

import pytest

from aoc.basics.errors import AocError
from aoc.core.inputs import keep_out_of_git, prepare_folder, replace_input, store_input
from aoc.core.workspace import find_workspace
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


def git(folder, command, *more):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    arguments = ["git", *identity, *command.split(), *map(str, more)]
    return subprocess.run(arguments, cwd=folder, check=True, capture_output=True).stdout.decode()


def commit_all(folder):
    for command in ("init -q", "add -A", "commit -qm all"):
        git(folder, command)


def published(folder):
    git(folder, "add -A")
    return set(git(folder, "ls-files -z").split("\0")[:-1])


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
    for reset in RESETS:
        git(user.root, reset)
        names = published(user.root)
        assert not secrets_among(user, names), reset
        assert names >= theirs.keys()
        git(user.root, "reset -q")
    assert user.read("day01/input.txt") == SECRET
    assert all(user.read(name) == content for name, content in theirs.items())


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
    user.write("day01/.gitignore", "*.o\n")  # So only info/exclude can hide the input.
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
    (root / "day01/input.txt").write_text(SECRET)
    assert published(top) == before


@posix_only
@pytest.mark.parametrize("name", ["[a]*?.txt", "#in ", "!in", ":(in)", "a\\b", "a\nb", "é"])
def test_any_name_hides_that_file_and_no_other(user, name):
    commit_all(user.root)
    keep_out_of_git(find_workspace(user.root), user.root / name / name)
    user.write(f"{name}/{name}", SECRET)
    user.write(f"{name}/ab.txt", "mine")
    assert published(user.root) == {"pyproject.toml", f"{name}/ab.txt"}


def test_a_file_that_cannot_be_hidden_is_refused_unless_it_is_tracked(user):
    user.write("day01/.gitignore", "!*.txt\n")
    user.write("day01/tracked.txt", "1")
    commit_all(user.root)
    keep_out_of_git(find_workspace(user.root), user.root / "day01/tracked.txt")
    with pytest.raises(AocError, match="commit_inputs"):
        keep_out_of_git(find_workspace(user.root), user.root / "day01/input.txt")
    assert git(user.root, "status --porcelain") == ""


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
    assert "/inputs/*.answers.json" in user.read(".git/info/exclude")
    monkeypatch.delattr("aoc.core.privacy")
    monkeypatch.setitem(sys.modules, "aoc.core.privacy", None)
    prepare_folder(workspace)  # Importing the module that runs git would now fail.


def test_before_git_init_only_the_users_rules_in_inputs_are_added_to(user):
    for folder in ("inputs", "day01"):
        user.write(f"{folder}/.gitignore", "*.o\n")
    workspace = find_workspace(user.root)
    with pytest.raises(AocError, match="git init"):
        keep_out_of_git(workspace, user.root / "day01/input.txt")
    store_input(workspace, workspace.inputs / "modten.txt", SECRET)
    assert user.read("day01/.gitignore") == "*.o\n"
    assert user.read("inputs/.gitignore").startswith("*.o\n")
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
