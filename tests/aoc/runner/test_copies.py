"""What goes into a copy, and how a copy is made fit for the next run."""

import os
import shutil
from pathlib import Path

import pytest

from aoc.runner import copy_contents
from aoc.runner.copies import Copies
from aoc.runner.copy_contents import Contents
from support.scripts import files
from support.standin import TOKEN

pytestmark = pytest.mark.windows


@pytest.fixture
def copies():
    yield (copies := Copies())
    copies.close()


def names(user, paths):
    return sorted(Path(path).relative_to(user.root).as_posix() for path in paths)


def test_the_nearest_files_come_first_and_the_rest_are_listed(user, monkeypatch):
    monkeypatch.setattr(copy_contents, "MOST_FILES", 9)
    monkeypatch.setattr(copy_contents, "MOST_BYTES", 100)
    day = user.write("b/day.py", "")
    for name in ("b/data.txt", "a/one.txt", "z/far/away.txt", *(f"b/f{n}.txt" for n in range(20))):
        user.write(name, "x")
    user.write("b/large.bin", bytes(101))
    found = Contents(str(user.root), str(day))
    assert names(user, found.files) == ["a/one.txt", "b/data.txt", "b/day.py", "pyproject.toml"]
    assert names(user, found.left_out) == ["b/f*.txt", "b/large.bin", "z/far"]


def test_history_builds_and_tokens_stay_out_and_environments_are_linked(user, copies):
    for name in (".git/config", "target/CACHEDIR.TAG", "inputs/.cache/x", "env/pyvenv.cfg"):
        user.write(name, "x")
    user.write(".env", f"YEAR=2023\nAOC_SESSION=53616c7465645f5f{TOKEN}\n")
    copy = copies.take(user.root, user.root)
    root = Path(copy.place_of(str(user.root)))
    assert not any((root / name).exists() for name in (".git/config", "target", "inputs/.cache"))
    assert (root / ".env").read_text() == "YEAR=2023\nAOC_SESSION=(token)\n"
    assert os.name == "nt" or (root / "env/pyvenv.cfg").samefile(user.root / "env/pyvenv.cfg")
    copy.remove()
    assert (user.root / "env/pyvenv.cfg").exists()


def test_a_link_is_copied_as_what_it_leads_to_unless_it_leads_back(user, copies):
    (user.root / "inputs").symlink_to(user.write("../private/01.txt", "x").parent)
    (user.root / "days/up").symlink_to(user.root)
    copy = copies.take(user.root, user.root)
    assert names(user, copy.contents.files) == ["inputs/01.txt", "pyproject.toml"]
    assert not any(path.is_symlink() for path in Path(copy.top).rglob("*"))


def test_a_copy_is_mended_after_a_run_and_gets_each_save(user, copies):
    for name in ("a.txt", "b.txt", "notes/c.txt", "old/d.txt"):
        user.write(name, "one")
    copy = copies.take(user.root, user.root)
    root, before = Path(copy.place_of(str(user.root))), files(user.root)
    (root / "a.txt").write_text("two")
    (root / "b.txt").unlink()
    (root / "new.txt").touch()
    shutil.rmtree(root / "notes")
    (root / "notes").symlink_to(user.root / "notes")
    copies.give_back(copy, copy.changes())
    assert copies.take(user.root, user.root) is copy
    assert files(root) == files(user.root) == before
    copies.give_back(copy, [])
    times = (user.root / "a.txt").stat()
    os.utime(user.write("a.txt", "six"), ns=(times.st_atime_ns, times.st_mtime_ns))
    shutil.rmtree(user.root / "old")
    copies.look_again()
    assert copies.take(user.root, user.root) is copy
    assert files(root) == files(user.root)
