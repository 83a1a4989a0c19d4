import ast
import os
import re
import sys

import pytest

from aoc.model.solution import Interpreter
from aoc.runner.failures import crash
from aoc.runner.interpreters import found_python, install_command, named_python
from support import CHECKOUT
from support.pythons import OTHERS, bare_environment, other_python
from support.user import posix_only, windows_only

WHERE = "import os, sys\ndef part1(text): return os.path.basename(sys.prefix)"
EVERYTHING = {
    "deep": """
        import functools, signal, sys
        @functools.lru_cache(None)
        def depth(n): return n and depth(n - 1) + 1
        def part1(text):
            has_ceiling = sys.version_info[:2] in ((3, 12), (3, 13))
            return 50_000 if has_ceiling else depth(50_000)
        def part2(text): return int(signal.signal(signal.SIGTERM, print) is not None)
    """,
    "huge": "def part1(text): return len(str(10**5000))\ndef part2(text): return 10**5000",
    "picture": """
        def part1(text): return "#..#\\n#..#\\n####\\n#..#\\n#..#\\n#..#"
        def part2(text): return {(x, y) for x in range(4) for y in range(6) if x == 0 or y == 5}
    """,
    "pool": """
        import multiprocessing
        def square(number): return number * number
        def total(method):
            with multiprocessing.get_context(method).Pool(2) as pool:
                return sum(pool.map(square, [1, 2, 3]))
        def part1(text): return total("fork")
        def part2(text): return total("spawn")
    """,
    "stranger": """
        import importlib.util
        from aocd import data
        def part1(text): return str(importlib.util.find_spec("typer"))
        def part2(text): return data
    """,
}


@pytest.fixture(params=OTHERS)
def guest(request, user):
    """Makes another interpreter, with nothing installed, the workspace's."""
    python = other_python(request.param)
    if request.param != "pypy":
        python, _ = bare_environment(user.root / "elsewhere", python)
    user.extend("pyproject.toml", f"python = '{python}'")
    return python


@pytest.mark.toolchain
@pytest.mark.quick
def test_answers_of_every_kind_in_another_interpreter(user, guest):
    for name, source in EVERYTHING.items():
        user.write(f"days/{name}.py", source)
        user.write(f"inputs/{name}.txt", "é")
    answers = user.aoc("run", "all", "--json").column("answer")
    assert answers == ["50000", "1", "5001", "1" + "0" * 5000, "H", "L", "14", "14", "None", "é"]


@pytest.mark.toolchain
def test_every_tool_in_another_interpreter(user, guest):
    source = """
        def hot(n): return sum(range(n))
        def part1(text, *, n=3):
            secret = 6 * 7
            if text == "stop": breakpoint()
            if text == "fail": raise KeyError(text)
            while text == "hang": pass
            return hot(n)
        def part1_off(text, *, n=3): return hot(n) + (text == "7")
        def generate(rng, size): return str(rng.randint(1, 9))
    """
    user.day(source, "[[example]]\ninput = 'x'\npart1 = 6\nparams = { n = 4 }")

    def run(text, *flags, **options):
        return user.aoc("run", 1, "--input", user.write("case", text), *flags, **options).out

    assert "hot days/day01.py:1" in run("x", "--profile", "--param", "n=100000")
    assert "1042" in run("stop", stdin="p secret + 1000\nc\n")
    assert "1042" in run("fail", "--pdb", stdin="p secret + 1000\nq\n", expect=1)
    assert "line 6, in part1" in run("hang", "--timeout", 1, expect=1)
    found = user.aoc("compare", 1, "--fuzz", "--budget", 30, "--json", expect=1).json
    assert found["counterexample"]["input"] == "7"
    pytest_command = [sys.executable, "-P", "-m", "pytest", "-p", "no:xdist"]
    assert "2 passed" in user.aoc(program=pytest_command).out


@pytest.mark.toolchain
def test_the_shipped_days_run_in_another_interpreter(user, guest):
    outcome = user.aoc("test", "all", "--python", guest, "--json", cwd=CHECKOUT)
    assert {s for impl, s in outcome.column("impl", "status") if impl != "numpy"} == {"right"}


@posix_only
def test_the_order_in_which_an_interpreter_is_chosen(user, tmp_path):
    user.day(WHERE, input="x")

    def chosen(*flags):
        [answer] = user.aoc("run", 1, *flags, "--json").column("answer")
        return answer

    for variable in ("CONDA_PREFIX", "VIRTUAL_ENV"):
        bare_environment(tmp_path / variable)
        user.env[variable] = str(tmp_path / variable)
        assert chosen() == variable
    bare_environment(user.root / ".venv")
    assert chosen() == ".venv"
    assert ".venv/bin/python, from the workspace's .venv." in user.aoc("status").out
    user.extend("pyproject.toml", "python = '../CONDA_PREFIX'")
    assert chosen() == "CONDA_PREFIX"
    assert (
        user.aoc("status", "--json", cwd=user.root / "days").json["python_source"]
        == "[tool.aoc] python"
    )
    user.env["PATH"] = f"{tmp_path}/VIRTUAL_ENV/bin:{user.env['PATH']}"
    assert [chosen("--python", p) for p in ("python", ".venv/bin/python")] == [
        "VIRTUAL_ENV",
        ".venv",
    ]


@pytest.mark.windows
def test_the_workspaces_libraries_are_there_and_a_missing_one_names_its_command(user):
    python, packages = bare_environment(user.root / ".venv")
    user.day("import graph_library\ndef part1(text): return graph_library.ANSWER", input="x")
    assert f"'{python}' -m pip install graph_library`" in user.aoc("run", 1, expect=1).err
    user.write(packages / "graph_library.py", "ANSWER = 9")
    assert user.aoc("run", 1, "--json").column("answer") == ["9"]


@posix_only
def test_the_install_command_under_uv(tmp_path):
    python = str(tmp_path / ".venv/bin/python")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/pyvenv.cfg").write_text("home = x\nuv = 0.9\n")
    found = Interpreter(python, "the workspace's .venv")
    assert install_command(found, tmp_path, "lib") == f"uv pip install --python {python} lib"
    (tmp_path / "uv.lock").touch()
    assert install_command(found, tmp_path, "lib") == "uv add lib"


def test_a_script_that_lacks_a_library_runs_once_and_is_told_how_to_install_it(user):
    bare_environment(user.root / ".venv")
    user.day("print(len(open(0).read()), file=open('log', 'a'))\nimport tomlkit", None, input="x")
    [result] = user.aoc("run", 1, "--part", 1, "--json", expect=1).json["results"]
    assert user.read("days/log") == "1\n"
    assert re.search(r"\.venv.*install.* tomlkit", result["hint"])


@posix_only
def test_a_broken_environment_is_a_set_up_error_even_if_it_was_only_found(user):
    user.day()
    (user.root / ".venv/bin").mkdir(parents=True)
    (user.root / ".venv/bin/python").symlink_to("gone")
    assert "from the workspace's .venv, cannot be started" in user.aoc("test", 1, expect=2).err


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "does not exist"),
        ('[ "$1" = -c ] && echo 3.8 || exit 97', "is too old: it is Python 3.8"),
        ("echo 'Fatal Python error: no encodings' >&2; exit 1", "is broken: Fatal Python error"),
        ("exit 0", "is not a working Python"),
    ],
)
@posix_only
def test_an_interpreter_that_cannot_be_used_is_a_set_up_error(user, script, cause):
    user.day()
    if script:
        user.write("odd", f"#!/bin/sh\n{script}").chmod(0o755)
    document = user.aoc("test", "all", "--python", "./odd", "--json", expect=2).json
    assert cause in document["error"]


def test_the_guest_needs_only_the_standard_library_of_the_oldest_python():
    for path in (CHECKOUT / "aoc/guest").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 9))))
        names = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
        names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and not n.level]
        assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names, path


@pytest.mark.windows
def test_an_environment_that_the_other_system_made_is_passed_over(user):
    """Windows and WSL can open the same folder."""
    user.write(".venv/bin/python" if os.name == "nt" else ".venv/Scripts/python.exe", "")
    user.day(input="10\n20\n30")
    assert user.aoc("run", 1, "--json").column("answer") == ["60", "6000"]
    assert "no Python for this system" in user.aoc("run", 1, "--python", ".venv", expect=2).err


@windows_only
@pytest.mark.windows
def test_where_windows_keeps_an_environments_python(tmp_path):
    for place in (".venv/Scripts/python.exe", "conda/python.exe"):
        (tmp_path / place).parent.mkdir(parents=True)
        (tmp_path / place).touch()
    assert found_python(tmp_path)[0] == str(tmp_path / ".venv/Scripts/python.exe")
    assert named_python("conda", tmp_path, "--python") == str(tmp_path / "conda/python.exe")


@pytest.mark.parametrize(
    ("status", "words"),
    [(0xC00000FD, "stack overflow"), (0xC0000005, "access violation"), (0xC0000374, "0xc0000374")],
)
def test_a_crash_on_windows_is_no_call_of_exit(status, words):
    failure = crash(status, returns=True)
    assert words in failure.message
    assert "Return the answer" not in (failure.hint or "")
