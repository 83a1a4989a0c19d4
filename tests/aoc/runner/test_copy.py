"""Every run but the user's own happens in a copy, and nothing comes back from it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.pythons import EVERY_PYTHON, bare_environment, python_named
from support.scripts import files
from support.user import PEBBLE_EXAMPLES, needs_git, posix_only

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


def test_compare_times_a_solution_without_the_hook_only_after_a_run_with_it(user):
    """The tests' own guard sees any hook that is added after it."""
    user.inject(
        "sys.addaudithook(lambda e, _: e == 'sys.addaudithook' and os.environ.update(H='1'))"
    )
    kept = user.write("out.txt", "old")
    part1_that(user, f"io.FileIO({str(kept)!r}, 'w')")
    marks = "import os\nleave_mark('hooks', 'H' in os.environ)"
    user.write("days/day01_other.py", f"{marks}\ndef part1(text):\n{SUM}")
    (user.root / "days/day01.toml").unlink()
    assert "out.txt" in user.aoc("compare", 1, "--budget", 0.05, expect=1).out
    assert kept.read_text() == "old"
    assert user.read(user.home / "hooks").split()[:2] == ["True", "False"]
    user.aoc("run", 1, "--impl", "other")
    assert user.read(user.home / "hooks").split()[-1] == "False"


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


@pytest.mark.parametrize("name", EVERY_PYTHON)
def test_a_part_finds_in_the_copy_what_it_finds_at_home(user, name):
    source = """
        import os, pathlib, threading
        HERE = pathlib.Path(__file__).parent
        def part1(text):
            sizes = []
            def measure(): sizes.append(len((HERE / "shapes/large.txt").read_bytes()))
            threads = [threading.Thread(target=measure) for _ in range(8)]
            [thread.start() for thread in threads], [thread.join() for thread in threads]
            assert sizes == [2**21] * 8
            assert (HERE / "shapes/small.txt").resolve(strict=True)
            assert open(HERE / "../../above.txt").read() == "above"
            return len(list(HERE.glob("shapes/*.txt"))) + len(os.listdir(HERE / "shapes"))
    """
    user.day(source, "[[example]]\ninput = 'x'\npart1 = 4\n" * 3)
    user.write("days/shapes/small.txt", "#")
    user.write("days/shapes/large.txt", bytes(2**21))
    user.write("../above.txt", "above")
    user.aoc("test", 1, "--python", python_named(name))


def test_a_helper_above_the_workspace_can_be_imported(user):
    user.write("../kit/tools.py", "")
    part1_that(user, "sys.path.append(os.path.dirname(__file__) + '/../../kit'); import tools")
    assert check(user)["status"] == "right"


@posix_only
@pytest.mark.toolchain("cc")
def test_compiled_code_finds_its_library_and_its_header_and_leaves_nothing(user):
    user.write("k.h", "#define K 7")
    user.write(
        "k.c", '#include "k.h"\n#include <stdio.h>\nint k() { return !fopen("c", "wx") + K; }'
    )
    subprocess.run(["cc", "-shared", "-fPIC", "k.c", "-o", "libk.so"], cwd=user.root, check=True)
    part1_that(user, "assert __import__('ctypes').CDLL('./libk.so').k() == 7")
    user.extend(
        "days/day01.py", "def part2(text): return 24 + subprocess.call(['cc', '-c', 'k.c'])"
    )
    user.write("days/day01.toml", PEBBLE_EXAMPLES * 2)
    before = files(user.root)
    user.aoc("test", 1, "--jobs", 1)
    assert files(user.root) == before


@posix_only
def test_a_socket_fits_in_a_temporary_folder_as_deep_as_macos_has(user):
    part1_that(user, "assert len(__import__('multiprocessing').Manager().address) < 104")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        (deep := Path(f"{os.path.realpath(folder)}/".ljust(56, "x"))).mkdir()
        user.aoc("test", 1, TMPDIR=str(deep))


@pytest.mark.toolchain
@posix_only
@pytest.mark.parametrize("tool", ["uv", "poetry"])
def test_a_projects_own_tool_finds_its_libraries_from_the_copy(user, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    user.write("day01/solve.py", "import kit, sys\nprint('Part 1:', kit.total(sys.stdin))")
    user.write("days/day01.toml", "[[example]]\ninput = '9'\npart1 = 9")
    settings = f"""
        [[tool.aoc.solutions]]
        files = "day{{day}}/solve.py"
        run = "{tool} run python {{file}}"
        [project]
        name = "advent"
        version = "1"
    """
    user.extend("pyproject.toml", settings)
    if tool == "uv":
        _, packages = bare_environment(user.root / ".venv")
    else:
        user.extend("pyproject.toml", "[tool.poetry]\npackage-mode = false")
        where = ["poetry", "run", "python", "-c", "import site; print(site.getsitepackages()[0])"]
        packages = Path(
            subprocess.check_output(where, cwd=user.root, env=user.env, text=True).strip()
        )
    user.write(packages / "kit.py", "def total(lines): return sum(map(int, lines))")
    user.aoc("test", 1, "--part", 1)


@needs_git
def test_git_finds_the_top_of_a_linked_worktree_in_the_copy(user):
    user.write(".git", "gitdir: /elsewhere/.git/worktrees/advent")
    top = "subprocess.check_output('git rev-parse --show-toplevel'.split(), cwd='days', text=True)"
    part1_that(user, f"assert os.path.samefile({top}.strip(), '.')")
    assert check(user)["status"] == "right"


def test_what_the_limit_leaves_out_is_named_and_puts_the_users_answer_in_doubt(user):
    user.write(
        "day01/solve.py",
        "import os\nopen('input.txt').read()\nprint('Part 1:', len(os.listdir('frames')))",
    )
    user.write("day01/input.txt", "1\n")
    user.write("inputs/2023/01.txt", "10\n")
    user.write("days/day01.toml", "[[example]]\ninput = '1'\npart1 = 3001")
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'day{day}/solve.py'\npart = 1")
    (user.root / "day01/frames").mkdir()
    for number in range(3001):
        (user.root / f"day01/frames/{number}.txt").touch()
    assert "lacks day01/frames/*.txt" in check(user, expect=1)["hint"]
    assert "lacks day01/frames/*.txt" in user.aoc("run", 1, "--json").column("doubt")[0]


@pytest.mark.slow
def test_an_endless_print_into_a_pipe_is_cut_and_says_so(user):
    user.day("def part1(text):\n    while True: print('#' * 999)")
    out = user.aoc("test", 1, "--part", 1, "--timeout", 1, "--memory", "100MB", expect=1).out
    assert "came too fast to be shown" in out
    assert "No answer after 1 s." in out


@pytest.mark.parametrize("opening", ["open('out.txt', 'w')", "gzip.open('out.txt', 'wt')"])
def test_the_users_own_run_closes_its_files_as_plain_python_does(user, opening):
    source = f"""
        import gzip
        class Log:
            out = {opening}
        Log.out.write("kept")
        print("Part 1:", len(input()))
    """
    user.day(source, None, input="x")
    subprocess.run([sys.executable, "day01.py"], cwd=user.root / "days", input=b"x", check=True)
    size = (user.root / "days/out.txt").stat().st_size
    (user.root / "days/out.txt").unlink()
    user.aoc("run", 1)
    assert (user.root / "days/out.txt").stat().st_size == size > 0


@posix_only
@pytest.mark.toolchain("cc")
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


@posix_only
def test_a_file_in_a_linked_environment_is_never_taken_out_of_the_copy(user):
    table = user.write("node_modules/kit/table.txt", "1")
    user.day(input="10\n20\n30")
    reads = "open('node_modules/kit/table.txt').read()"
    user.extend("days/day01.py", f"def part1_table(jars): return sum(jars) * int({reads})")
    user.aoc("compare", 1, "--part", 1, "--budget", 0.01)
    assert table.read_text() == "1"
