import sys

import pytest

pytestmark = pytest.mark.quick

PYTEST = [sys.executable, "-P", "-m", "pytest", "-v", "-p", "no:xdist", "-p", "no:cacheprovider"]


def outcomes(user, *arguments, expect=0):
    out = user.aoc(*arguments, program=PYTEST, expect=expect).out
    rows = (line.split()[:2] for line in out.splitlines() if "::" in line and "%]" in line)
    return dict(rows), out


@pytest.mark.windows
def test_each_example_part_and_implementation_is_an_item(user, site):
    user.day()
    user.extend("days/day01.py", "def part1_off(jars): return 8\ndef part2_todo(jars): pass")
    user.write("days/day01_gpu.py", "import no_such_library")
    user.day("def part1(:", number=2)
    user.day(examples="[[example", number=3)
    user.write(
        "tests/test_mine.py", "from days.day01 import part1\ndef test_it(): assert part1([1])"
    )
    found, out = outcomes(user, expect=1)
    assert found == {
        "days/day01.py::gpu-import": "SKIPPED",
        "days/day01.py::part1-default-example_1": "PASSED",
        "days/day01.py::part1-off-example_1": "FAILED",
        "days/day01.py::part2-default-example_1": "PASSED",
        "days/day01.py::part2-todo-example_1": "SKIPPED",
        "days/day02.py::default-import": "FAILED",
        "days/day03.py::files": "FAILED",
        "tests/test_mine.py::test_it": "PASSED",
    }
    assert "expected: 9\n  actual: 8" in out
    assert site.requests == []


@pytest.mark.slow
def test_real_inputs_are_opt_in_and_an_item_can_be_named(user):
    user.day(input="5")
    user.aoc("run", 1, "--part", 1, "--save")
    assert len(outcomes(user, "days/day01.toml")[0]) == 2
    item = "days/day01.py::part1-default-inputs/2023/01.txt"
    assert outcomes(user, "--aoc-real", item)[0] == {item: "PASSED"}


def test_a_named_solution_is_imported_only_for_tests_of_its_own(user):
    script = """
        import sys
        test_input = "4 5".split()
        jars = list(map(int, sys.stdin.read().split()))
        print("Part 1:", sum(jars))
    """
    user.day(script, '[[example]]\ninput = "4 5"\npart1 = 9', number=2)
    user.write("days/day02_friend.py", script)
    user.write("days/day03.py", "def part1(text): return 1\ndef test_it(): assert part1('')")
    user.write(
        "days/day04.py",
        "import unittest\nclass Day(unittest.TestCase):\n def test_it(self): assert self",
    )
    named = [f"days/day0{name}.py" for name in ("2", "2_friend", "3", "4")]
    assert outcomes(user, *named)[0] == {
        "days/day02.py::part1-default-example_1": "PASSED",
        "days/day02.py::part1-friend-example_1": "PASSED",
        "days/day03.py::test_it": "PASSED",
        "days/day04.py::Day::test_it": "PASSED",
    }


def test_outside_a_workspace_it_imports_next_to_nothing(user, tmp_path):
    check = "assert sum(name.startswith('aoc') for name in sys.modules) <= 10"
    user.write(tmp_path / "home/test_other.py", f"import sys\ndef test_it(): {check}")
    assert "1 passed" in user.aoc(program=PYTEST, cwd=tmp_path / "home").out


def test_somebody_elses_days_package_is_left_alone(user):
    user.write("days/__init__.py", "WEEK = 7")
    user.write("days/monday.py", "raise SystemExit")
    user.write("conftest.py", "")
    user.write("test_week.py", "from days import WEEK\ndef test_it(): assert WEEK == 7")
    assert outcomes(user)[0] == {"test_week.py::test_it": "PASSED"}


@pytest.mark.slow
def test_days_may_be_a_link_to_another_folder(user, tmp_path):
    user.day()
    (user.root / "days").rename(tmp_path / "elsewhere")
    (user.root / "days").symlink_to(tmp_path / "elsewhere")
    for arguments in ([], ["days"], ["days/day01.py"]):
        assert list(outcomes(user, *arguments)[0].values()) == ["PASSED"] * 2


@pytest.mark.parametrize("python", [PYTEST, [word for word in PYTEST if word != "-P"]])
def test_a_projects_own_module_named_aoc_keeps_its_name(user, python):
    user.write("aoc.py", "MINE = True")
    user.write("test_mine.py", "import aoc\ndef test_it(): assert aoc.MINE")
    assert "1 passed" in user.aoc(program=python).out
