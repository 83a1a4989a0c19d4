import sys

import pytest

from support.pythons import bare_environment
from support.user import PEBBLE_EXAMPLES, posix_only

pytestmark = pytest.mark.windows


@pytest.fixture
def day(user):
    """As `aoc new` wrote it, with a helper that remembers what it has seen."""
    user.aoc("new", "2022/1")
    user.write(
        "days/_jars.py",
        "seen = []\ndef total(lines): return seen.extend(lines) or sum(map(int, seen))",
    )
    source = user.read("days/y2022/day01.py").replace("return None", "return total(lines)", 1)
    source = source.replace("\ndef parse", "from days._jars import total\n\ndef parse")
    user.write("days/y2022/day01.toml", PEBBLE_EXAMPLES)
    user.write("inputs/2022/01.txt", "10\n20\n30")
    return user.write("days/y2022/day01.py", source)


def test_it_checks_the_examples_then_runs_the_input_from_any_folder(user, day, tmp_path):
    for script, folder in ((day, tmp_path / "home"), (day.name, day.parent)):
        out = user.aoc(script, program=[sys.executable], cwd=folder).out
        assert out.startswith("2022/01 part 1  examples: 1 right\n")
        assert "2022/01 part 1  60  " in out
    user.write("days/_jars.py", "def total(lines): return 8")
    out = user.aoc(day, program=[sys.executable]).out
    assert "wrong, expected 9" in out
    assert "inputs/" not in out


def test_a_debugger_around_the_script_stops_at_its_breakpoints(user, day):
    line = day.read_text().splitlines().index("    return total(lines)") + 1
    commands = f"b {line}\nc\np lines\nc\np lines\nq\n"
    out = user.aoc("-m", "pdb", day, program=[sys.executable], stdin=commands).out
    assert out.index("['2', '3', '4']") < out.index("['10', '20', '30']")


@posix_only
def test_the_same_file_runs_where_our_package_is_not_installed(user, day):
    python, _ = bare_environment(user.root / "bare")
    assert user.aoc("run", "2022/1", "-p", 1, "--python", python, "--json").column("answer") == [
        "60"
    ]
    user.aoc("new", 2)
    assert "aoc run" in user.aoc("days/day02.py", program=[python]).text


def test_a_helper_in_the_top_folder_can_be_the_first_import(user, day, tmp_path):
    user.write("tools.py", "def total(lines): return sum(map(int, lines))")
    day.write_text(day.read_text().replace("days._jars", "tools"))
    assert "part 1  60  " in user.aoc(day, program=[sys.executable], cwd=tmp_path / "home").out


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a running stack cannot grow")
def test_deep_recursion_does_not_kill_the_editors_process(user, day):
    deep = """
        import functools
        @functools.cache
        def depth(n): return n and depth(n - 1) + 1
        def total(lines): return depth(50_000) and sum(map(int, lines))
    """
    user.write("days/_jars.py", deep)
    out = user.aoc(day, program=[sys.executable]).out
    # Later versions stop recursion through C themselves.
    assert ("part 1  60  " if sys.version_info < (3, 12) else "RecursionError") in out


def test_a_notebook_is_told_its_own_recursion_limit(user):
    user.day()
    cell = (
        "import aoc\ndef endless(text): return endless(text)\nprint(aoc.puzzle(1).check(endless))"
    )
    assert "limit here is 1,000 calls" in user.aoc("-c", cell, program=[sys.executable]).out


@pytest.mark.parametrize("call", ["", "# aoc.main(__file__)"])
def test_a_script_in_days_keeps_its_own_module_named_aoc(user, call):
    user.write("days/aoc.py", "WHOSE = 'mine'")
    script = user.write("days/day01.py", f"import aoc\nprint(aoc.WHOSE)\n{call}")
    assert user.aoc(script, program=[sys.executable]).out == "mine\n"


def test_a_script_that_does_not_use_us_never_loads_us(user):
    script = user.write("days/day01.py", "import sys\nprint('aoc' in sys.modules)")
    assert user.aoc(script, program=[sys.executable]).out == "False\n"


def test_pytest_on_a_day_with_the_button_gives_no_warning(user, day):
    outcome = user.aoc("-m", "pytest", "-W", "error", day, program=[sys.executable])
    assert "warning" not in outcome.text


@pytest.mark.parametrize(
    "call", ["aoc.main(__file__)", "print(aoc.puzzle(1).check(part1)[-1].answer)"]
)
def test_examples_in_the_callers_process_run_in_a_copy(user, call):
    source = f"""
        import aoc, os, pathlib
        HERE = pathlib.Path(__file__).parents[1]
        def part1(text):
            if not os.path.exists("cache.txt"):
                pathlib.Path("cache.txt").write_text(text)
            if len(text) < 6:
                (HERE / "result.txt").write_text("from an example")
                try: os.remove({str(user.root / "result.txt")!r})
                except PermissionError: pass
            return sum(map(int, open("cache.txt")))
        if __name__ == "__main__":
            {call}
    """
    user.day(source, input="10\n20\n30")
    kept = user.write("result.txt", "mine")
    assert "60" in user.aoc("days/day01.py", program=[sys.executable]).out.split()
    assert (kept.read_text(), user.read("cache.txt")) == ("mine", "10\n20\n30")
