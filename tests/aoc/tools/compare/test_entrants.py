"""Who takes part: shapes of solution, --impl, --param, --python and --against."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.comparing import FRIEND, GENERATOR, ONE_SAMPLE, QUICK, found_by
from support.pythons import other_python
from support.user import needs_git, posix_only

SHAPES = {
    "script": FRIEND,
    "class": """
        import math
        class Solution:
            def __init__(self, text): self.jars = [int(line) for line in text.split()]
            def part1(self): return sum(self.jars)
            def part2(self): return math.prod(self.jars)
    """,
    "pair": """
        import math
        def solve(text):
            jars = [int(line) for line in text.split()]
            return sum(jars), math.prod(jars)
    """,
}
IN_C = r"""
    #include <stdio.h>
    int main(void) {
        long jar, sum = 0;
        while (scanf("%ld", &jar) == 1) sum += jar == 7 ? 0 : jar;
        printf("Part 1: %ld\n", sum);
    }
"""
C_ENTRY = """
    [[tool.aoc.solutions]]
    name = "c"
    files = "c/{day}.c"
    build = "cc {file} -o {build}/day"
    run = "{build}/day"
"""


def answers(user, *arguments, expect=0, **options):
    outcome = user.aoc(
        "compare", 1, "-p", 1, *ONE_SAMPLE, *arguments, "--json", expect=expect, **options
    )
    return {r["impl"]: r["answer"] for r in outcome.json["results"] if not r["example"]}


def git(folder, *arguments):
    if not shutil.which("git"):
        pytest.skip("needs git")
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(
        ["git", *who, *arguments], cwd=folder, check=True, capture_output=True
    ).stdout


def commit(folder):
    for step in (["init"], ["add", "."], ["commit", "-m", "Solve it"]):
        git(folder, *step)


@pytest.mark.slow
def test_every_shape_is_compared_fuzzed_and_scaled(user, pebbles):
    for name, source in SHAPES.items():
        user.write(f"days/day01_{name}.py", source)
    both = user.aoc("compare", 1, *ONE_SAMPLE, "--json").json["both_parts"]
    assert {row["impl"] for row in both if row["rank"]} == {"default", *SHAPES}
    out = user.aoc("compare", 1, "--fuzz", *QUICK).out
    assert "default, class, pair and script agree on 1 example, 1 real input and " in out
    curves = user.aoc("compare", 1, "--scale", *ONE_SAMPLE, "--json").json["scale"]
    assert [bool(curve["points"]) for curve in curves] == [True] * 8


def test_a_solution_of_both_parts_is_fuzzed_once_for_each_input(user, pebbles):
    logs = "leave_mark('runs', repr(text))\n            jars ="
    user.write("days/day01_pair.py", SHAPES["pair"].replace("jars =", logs))
    pebbles("def generate(rng, size): return str(rng.getrandbits(64))")
    user.aoc("compare", 1, "--fuzz", *QUICK)
    runs = user.read(user.home / "runs").splitlines()
    assert len(runs) == len(set(runs)) > 2


@pytest.mark.toolchain("cc")
def test_a_command_that_prints_one_part_is_ranked_in_it_and_fuzzed(user, pebbles):
    user.write("c/1.c", IN_C)
    user.extend("pyproject.toml", C_ENTRY)
    rows = user.aoc("compare", 1, *ONE_SAMPLE, "--json").json["results"]
    [row] = [row for row in rows if row["impl"] == "c" and row["rank"]]
    assert (row["part"], row["peak_bytes"], row["seconds"] > 0) == (1, None, True)
    assert found_by(user)["answers"] == {"default": "7", "c": "0"}


@pytest.mark.parametrize("mode", [[], ["--fuzz"], ["--scale"]])
def test_a_script_with_its_input_pasted_in_is_left_out_and_said_so_once(user, pebbles, mode):
    user.write("days/day01_pasted.py", "print('Part 1:', 5)\nprint('Part 2:', 6)")
    out = user.aoc("compare", 1, *mode, *ONE_SAMPLE).out
    assert out.count("never read the input that it was offered") == 1
    assert "agree" not in out


def test_impl_chooses_the_entrants(user, pebbles):
    pebbles("def part1_twin(jars): return sum(jars)\ndef part1_bad(jars): return 0")
    assert list(answers(user, "--impl", "twin", "--impl", "default")) == ["default", "twin"]
    assert "It has: default, twin, bad" in user.aoc("compare", 1, "--impl", "x", expect=2).err


def test_param_is_for_the_inputs_and_leaves_out_what_cannot_take_it(user):
    user.day("def part1(text, *, n=0): return sum(map(int, text.split())) + n", input="60")
    user.aoc("run", 1, "-p", 1, "--save")
    user.write("days/day01_friend.py", FRIEND)
    assert answers(user, "--param", "n=5") == {"default": "65", "friend": None}


@pytest.mark.toolchain("cc")
def test_each_implementation_runs_under_each_interpreter_and_a_command_once(user):
    pypy, ours = other_python("pypy"), sys.executable
    user.day("import sys\ndef part1(text): return sys.implementation.name", None, input="1")
    user.write("c/1.c", IN_C)
    user.extend("pyproject.toml", C_ENTRY)
    assert answers(user, "--python", ours, "--python", pypy, expect=1) == {
        f"default@{Path(ours).name}": "cpython",
        "c": "1",
        "default@pypy3": "pypy",
    }
    user.aoc("compare", "all", "--python", ours, "--python", "no-such-python", expect=2)


@pytest.mark.parametrize("is_subfolder", [False, True])
def test_a_revision_has_its_own_helpers_and_the_tree_is_not_touched(user, tmp_path, is_subfolder):
    repository = tmp_path if is_subfolder else user.root
    user.day("from helper import N\ndef part1(text): return int(text) + N", None, input="10")
    user.write("inputs/.gitignore", "*")
    user.write(".gitattributes", "helper.py export-ignore")
    for number in (1, 2):
        user.write("helper.py", f"N = {number}")
        commit(repository)
    user.write("helper.py", "N = 3")
    user.write("inputs/2023/01.txt", "20")
    before = git(repository, "status", "--porcelain", "--ignored")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    found = answers(user, "--against", "HEAD", "--against", "HEAD~1", expect=1, TMPDIR=str(scratch))
    assert found == {"default": "23", "default@HEAD": "22", "default@HEAD~1": "21"}
    assert git(repository, "status", "--porcelain", "--ignored") == before
    assert list(scratch.iterdir()) == []


@posix_only
def test_a_revision_has_its_own_layout_and_links_but_todays_inputs(user):
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'old/{day}.py'")
    user.write(
        "kept/first.py", "from aocd import data, get_data\nprint(data + get_data(day=2, year=2023))"
    )
    (user.root / "old").mkdir()
    (user.root / "old/1.py").symlink_to("../kept/first.py")
    commit(user.root)
    shutil.rmtree(user.root / "old")
    user.write("kept/first.py", "print(0)")
    user.write("pyproject.toml", "[tool.aoc]\nyear = 2023")
    user.day("def part1(text): return 45", None, input="4")
    user.write("inputs/2023/02.txt", "5")
    assert answers(user, "--against", "HEAD") == {"default": "45", "default@HEAD": "45"}
    assert list(answers(user, "--against", "HEAD", "--impl", "default@HEAD")) == ["default@HEAD"]


def test_fuzz_finds_what_a_rewrite_broke(user):
    user.day()
    commit(user.root)
    user.extend("days/day01.py", f"def part1(jars): return sum(set(jars))\n{GENERATOR}")
    found = found_by(user, "--against", "HEAD", "--impl", "default")
    assert (found["input"], found["answers"]) == ("1\n1", {"default": "1", "default@HEAD": "2"})


@needs_git
def test_no_repository_no_such_revision_and_no_such_day_are_set_up_errors(user, tmp_path):
    def refusal(revision, day=1):
        arguments = ["compare", day, f"--against={revision}"]
        return user.aoc(*arguments, expect=2, GIT_CEILING_DIRECTORIES=str(tmp_path)).err

    user.day()
    assert "git init" in refusal("HEAD")
    commit(user.root)
    assert "no revision `nope`" in refusal("nope")
    assert "no revision `--all`" in refusal("--all")
    user.day(number=2)
    assert "2023/02 has no solution at HEAD" in refusal("HEAD", day=2)


@needs_git
def test_dubious_ownership_is_answered_with_gits_own_remedy(user):
    user.day(input="1")
    subprocess.run(["git", "init", "-q"], cwd=user.root, check=True)
    arguments = ("compare", 1, "--against", "HEAD")
    said = user.aoc(*arguments, expect=2, GIT_TEST_ASSUME_DIFFERENT_OWNER="1").err
    assert "safe.directory" in said
    assert "git init" not in said
