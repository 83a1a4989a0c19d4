"""Every run but the user's own happens in a copy, and nothing comes back from it."""

import os
import shutil

import pytest

from support.scripts import files
from support.user import PEBBLE_EXAMPLES, posix_only

SUM = "    return sum(map(int, text.split()))"


def part1_that(user, code):
    imports = "import io, os, pathlib, shutil, sqlite3, subprocess, sys, tempfile"
    user.day(f"{imports}\ndef part1(text):\n    {code}\n{SUM}", input="10\n20\n30")


def check(user, expect=0):
    return user.aoc("test", 1, "--json", expect=expect).json["results"][0]


def test_whatever_a_part_does_in_or_above_the_workspace_stays_in_the_copy(user):
    changes = [
        "open('../out.txt', 'w').write('new')",
        "assert open('../out.txt').read() == 'new'",
        f"open({str(user.root / 'notes/a.txt')!r}, 'a').write('new')",
        "assert pathlib.Path('notes/a.txt').read_text() == 'oldnew'",
        "assert sorted(os.listdir('notes')) == ['a.txt', 'b.txt']",
        "os.rename('notes/b.txt', 'c.txt')",
        "shutil.rmtree(pathlib.Path(__file__).parents[1] / 'notes')",
        "assert not os.path.exists('notes/a.txt')",
        "sqlite3.connect('cache.db').execute('create table t (x)')",
        "os.remove(__file__)",
    ]
    part1_that(user, "; ".join(changes))
    for name in ("../out.txt", "notes/a.txt", "notes/b.txt"):
        user.write(name, "old")
    before = files(user.root)
    assert check(user)["status"] == "right"
    assert (files(user.root), user.read("../out.txt")) == (before, "old")


@pytest.mark.parametrize(
    "code",
    [
        "open(PATH, 'w')",
        "io.FileIO(PATH, 'w')",
        "os.remove(PATH)",
        "os.replace(tempfile.mkstemp()[1], PATH)",
        pytest.param("os.symlink(PATH, 'link'); open('link', 'w')", marks=posix_only),
    ],
)
def test_a_write_to_anywhere_else_is_refused_and_named(user, code):
    part1_that(user, code.replace("PATH", "os.path.join(os.path.expanduser('~'), 'out.txt')"))
    kept = user.write(user.home / "out.txt", "old")
    assert "out.txt" in check(user, expect=1)["error"]
    assert kept.read_text() == "old"


def test_a_timed_sample_is_guarded_without_an_audit_hook(user):
    """The tests' own guard sees any hook that is added after it."""
    user.inject("sys.addaudithook(lambda event, _: event == 'sys.addaudithook' and os._exit(9))")
    part1_that(user, "open('out.txt', 'w')")
    user.write("days/day01_other.py", f"def part1(text):\n{SUM}")
    (user.root / "days/day01.toml").unlink()
    user.aoc("compare", 1, "--budget", 0.05)
    assert not (user.root / "out.txt").exists()
    assert user.aoc("run", 1, "--json").column("answer") == ["60"]
    assert (user.root / "out.txt").exists()


@pytest.mark.parametrize("no_fork", ["", "1"], ids=["fork", "no fork"])
def test_no_run_sees_what_an_example_cached_in_the_temporary_folder(user, site, tmp_path, no_fork):
    source = """
        import pathlib, tempfile

        def parse(text):
            cache = pathlib.Path(tempfile.gettempdir(), "jars.txt")
            if not cache.exists():
                cache.write_text(text)
            return cache.read_text().split()

        def part1(jars):
            return sum(map(int, jars))
    """
    user.day(source, PEBBLE_EXAMPLES + "\n    [[example]]\n    input = '1'\n    part1 = 1")
    (temporary := tmp_path / "temporary").mkdir()
    user.env |= {"TMPDIR": str(temporary), "AOC_NO_FORK": no_fork}
    user.aoc("test", 1, "--jobs", 1)
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


@posix_only
def test_among_thousands_of_files_nothing_is_linked_or_copied_unless_it_is_used(user):
    part1_that(
        user,
        "subprocess.run('echo new > zz/last.txt', shell=True, check=True); "
        "assert not os.system('test ! -e fram?s/7.txt')",
    )
    (user.root / "frames").mkdir()
    for number in range(2100):
        (user.root / f"frames/{number}.txt").touch()
    last = user.write("zz/last.txt", "old")
    assert check(user)["status"] == "right"
    assert last.read_text() == "old"


@pytest.mark.skipif(not shutil.which("gcc") or os.name != "posix", reason="needs gcc")
def test_a_program_that_names_the_workspace_is_run_only_on_the_users_own_input(user):
    kept = user.write("out.txt", "old")
    body = f'fputs("new", fopen("{kept}", "w")); getchar(); puts("Part 1: 60");'
    user.write("day01/solve.c", f"#include <stdio.h>\nint main() {{ {body} }}")
    user.day("", input="10\n20\n30")
    (user.root / "days/day01.py").unlink()
    user.aoc("init")
    result = check(user, expect=1)
    assert (result["status"], kept.read_text()) == ("skipped", "old")
    assert "absolute path" in result["error"]
    assert user.aoc("run", 1, "--json").column("answer")[0] == "60"
    assert kept.read_text() == "new"


def test_what_an_example_wrote_is_kept_for_the_user_to_look_at(user):
    part1_that(user, "pathlib.Path('frame.txt').write_text(text)")
    said = user.aoc("test", 1).err
    [kept] = (user.aocd / "workbench/written").rglob("frame.txt")
    assert kept.read_text().split() == ["2", "3", "4"]
    assert str(kept.parent) in said


def test_a_module_that_the_run_writes_can_be_imported(user):
    part1_that(user, "pathlib.Path('made.py').write_text('X = 1'); import made")
    assert check(user)["status"] == "right"
    assert not (user.root / "made.py").exists()


@pytest.mark.parametrize("change", ["os.mkdir('made')", "os.chmod('.', 0o711)"])
def test_no_run_sees_what_an_earlier_one_did_to_its_folders(user, change):
    is_fresh = "not os.path.exists('made') and os.stat('.').st_mode & 0o777 != 0o711"
    part1_that(user, f"assert {is_fresh}; {change}")
    user.write("days/day01.toml", '[[example]]\ninput = "1"\npart1 = 1\n' * 3)
    assert user.aoc("test", 1, "--jobs", 1, "--json").column("status") == ["right"] * 3
