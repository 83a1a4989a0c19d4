"""The README's table, `run --strict`, the CI workflow, and the two commands for other tools."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from support.standin import TOKEN, Puzzle
from support.user import needs_git, posix_only


def forget_everything(user):
    """As in a fresh clone."""
    for folder in (user.root / "inputs", user.aocd):
        shutil.rmtree(folder)


@pytest.fixture
def solved(user, site):
    for number in (1, 2):
        user.day(number=number)
        site.solve_in_browser(number, stars=2)


def test_a_readme_in_small_letters_gets_the_table_and_no_twin(user, solved):
    user.write("readme.md", "# Mine\n\n\n")
    user.aoc("status", "--readme")
    assert [path.name for path in user.root.glob("*.md")] == ["readme.md"]
    assert user.read("readme.md").startswith("# Mine\n\n\n<!-- aoc status 2023 -->")


def test_a_total_that_leaves_days_out_says_so(user, solved):
    user.write("inputs/.cache/2023/01.times.json", '{"part1": 1.5, "part2": 0.5}')
    assert "Total time: 2.00 s, for 1 of 2 days." in user.call("status", "--markdown").out


def test_the_table_links_adds_up_and_is_kept_in_a_fresh_clone(user, site, solved):
    site.puzzles[2023, 2] = Puzzle(articles=("<h2>--- Day 2: A|b [x](y) &lt;i&gt; ---</h2>", ""))
    user.aoc("run", "all", "--strict")
    for number, seconds in ((1, 0.25), (2, 1.5)):
        user.write(
            f"inputs/.cache/2023/0{number}.times.json", f'{{"part1": {seconds}, "part2": 0.5}}'
        )
    user.call("status", "--readme")
    table = user.read("README.md")
    assert table.splitlines()[1:-1] == [
        "**Advent of Code 2023: 4 of 50 stars**",
        "",
        "| day | puzzle | file | part 1 | part 2 |",
        "| ---: | --- | --- | ---: | ---: |",
        "| 1 | [Pebble Ledger](https://adventofcode.com/2023/day/1) "
        "| [days/day01.py](days/day01.py) | 250 ms | 500 ms |",
        r"| 2 | [A\|b \[x\](y) \<i\>](https://adventofcode.com/2023/day/2) "
        "| [days/day02.py](days/day02.py) | 1.50 s | 500 ms |",
        "| **Total** |  |  | 1.75 s | 1.00 s |",
        "",
        "Every day has ★★. Total time: 2.75 s.",
    ]
    forget_everything(user)
    user.call("status", "--readme")
    assert user.read("README.md") == table
    user.day(number=3)
    user.call("status", "--readme")
    assert "4 of 50 stars" in user.read("README.md")
    assert "day/1) | ★★ | [days/day01.py](days/day01.py) | 250 ms |" in user.read("README.md")


def test_a_table_that_knows_more_than_this_machine_is_not_replaced(user):
    user.day()
    old = "<!-- aoc status 2023 -->\n**2023: 3 of 50 stars**\n<!-- /aoc status 2023 -->\n"
    user.write("README.md", old)
    assert "--sync" in user.call("status", "--readme", expect=2).err
    assert user.read("README.md") == old
    assert not (user.root / "aoc-2023.json").exists()


@pytest.mark.parametrize("content", ["[]", '{"version": 1}', '{"version": 1, "days": {"1": {}}}'])
def test_another_file_with_the_name_of_the_results_is_left_alone(user, content):
    user.write("aoc-2023.json", content)
    user.call("status", "--readme", expect=2)
    assert user.read("aoc-2023.json") == content


def test_strict_brings_in_answers_once_and_so_catches_a_regression(user, site, solved):
    user.extend("days/day02.py", "def part2(jars): return 5")
    assert set(user.aoc("run", "all", "--json").column("status")) == {"ok"}
    assert user.aoc("run", "all", "--strict", "--json", expect=1).column("status") == [
        *["right"] * 3,
        "wrong",
    ]
    requests = len(site.requests)
    user.day(number=2)
    user.aoc("run", "all", "--strict")
    assert len(site.requests) == requests


def test_strict_fails_what_is_solved_and_cannot_be_checked_and_nothing_else(user, site):
    user.day(input="1\n2")
    user.day(number=2)
    site.solve_in_browser(1, stars=1)
    outcome = user.aoc("run", "all", "--strict", "--json", expect=1)
    assert outcome.column("status") == ["error", "ok", "ok", "ok"]
    assert "not this account's input" in outcome.column("error")[0]
    del user.env["AOC_SESSION"]
    forget_everything(user)
    assert "no input. Set AOC_SESSION" in user.aoc("run", "all", "--strict", expect=1).out


@posix_only
@pytest.mark.skipif(not all(map(shutil.which, ("jq", "openssl"))), reason="needs jq and openssl")
def test_the_ci_workflows_step_fetches_once_and_shows_no_input(user, site, solved):
    assert "AOC_WORKBENCH" in user.call("init", "--ci").text
    workflow = user.read(".github/workflows/aoc.yml")
    cache = re.compile(r"path: .*\n.*key: .*\n.*restore-keys: .*")
    assert cache.findall(user.read(".github/workflows/aoc-cache.yml")) == cache.findall(workflow)
    step = textwrap.dedent(re.search(r"run: \|\n( +seal\(\).*?exit .*?\n)", workflow, re.DOTALL)[1])
    user.env |= {
        "GITHUB_OUTPUT": "outputs",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }

    def push(**options):
        user.write(user.aocd / "anything", "")
        forget_everything(user)
        user.write("outputs", "")
        return user.aoc("-e", "-c", step, program=["bash"], **options).text, user.read("outputs")

    assert push() == (
        "".join(f"2023/0{d} part {p}: right\n" for d in "12" for p in "12"),
        "changed=true\n",
    )
    sealed = (user.root / "inputs.sealed").read_bytes()
    assert sealed.startswith(b"Salted__")
    assert TOKEN.encode() not in sealed
    requests = len(site.requests)
    user.extend("days/day02.py", "def part2(jars): return print(jars) or 5")
    log, outputs = push(expect=1)
    assert (log.splitlines()[-1], outputs, len(site.requests)) == (
        "2023/02 part 2: wrong",
        "",
        requests,
    )
    assert "30" not in log
    user.write(".github/workflows/aoc.yml", "mine")
    assert "Kept" in user.call("init", "--ci").out
    assert user.read(".github/workflows/aoc.yml") == "mine"


@posix_only
@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
def test_the_ci_workflows_examples_fail_only_if_something_is_wrong(user):
    user.call("init", "--ci")
    workflow = user.read(".github/workflows/aoc.yml")
    step = re.search(r" +aoc-workbench test all &&.*?::notice.*?\n", workflow, re.DOTALL)[0]
    user.env["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    user.day(examples=None)
    assert "no examples" in user.aoc("-e", "-c", step, program=["bash"]).out
    user.day("def part1(text): return 0")
    assert "wrong" in user.aoc("-e", "-c", step, program=["bash"], expect=1).out


@pytest.mark.windows
def test_input_prints_the_text_or_a_path_to_it(user, site):
    user.day()
    assert user.aoc("input", 1).out == "10\n20\n30\n"
    assert user.aoc("input", 1, "--example", 1).out == "2\n3\n4\n"
    for flags, text in (([], "10\n20\n30\n"), (["--example", 1], "2\n3\n4\n")):
        path = user.aoc("input", 1, "--path", *flags, cwd=user.root / "days").out
        assert Path(path.rstrip("\n")).read_text() == text
    user.write("inputs/2023/02.txt", "é\x1b\r\n".encode("utf-16"))
    assert user.aoc("input", 2, PYTHONIOENCODING="ascii").out == "é\x1b\n"
    del user.env["AOC_SESSION"]
    assert "aoc login" in user.aoc("input", 3, expect=2).err


@posix_only
def test_open_gives_the_page_to_the_browser(user):
    user.write("browser", '#!/bin/sh\necho "$1" > opened').chmod(0o755)
    user.aoc("open", "2022/10", BROWSER="./browser")
    assert user.read("opened") == "https://adventofcode.com/2022/day/10\n"


@needs_git
def test_a_workflow_goes_where_github_looks_and_works_in_the_workspace(user):
    subprocess.run(["git", "init", "-q"], cwd=user.root.parent, check=True)
    user.call("init", "--ci")
    assert not (user.root / ".github").exists()
    workflow = user.read("../.github/workflows/aoc-work-space.yml")
    assert 'working-directory: "work space"' in workflow
    assert 'path: "work space/inputs.sealed"' in workflow


@posix_only
@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("uv.lock", "", "uv sync"),
        ("poetry.lock", "", "poetry install"),
        ("requirements.txt", "", "uv pip install -r requirements.txt"),
        ("pyproject.toml", "[project]", "-r pyproject.toml"),
    ],
)
def test_the_workflow_installs_the_projects_dependencies(user, name, text, command):
    user.call("init", "--ci")
    user.write(name, text)
    workflow = user.read(".github/workflows/aoc.yml")
    step = re.search(r"# The project's own.*?\n {10}fi\n", workflow, re.DOTALL)[0]
    echoing = "".join(
        f'{tool}() {{ echo {tool} "$@"; }}\n' for tool in ("python", "uv", "pipx", "poetry")
    )
    assert command in user.aoc("-e", "-c", echoing + step, program=["bash"]).out
