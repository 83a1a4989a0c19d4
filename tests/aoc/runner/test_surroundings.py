"""What a solution finds around it: its streams, its imports, aocd, and no token."""

import json
import os
import subprocess
from contextlib import suppress

import pytest

from support.standin import TOKEN
from support.user import AOC, posix_only

STREAMS = ("file", "pipe", "terminal", "nowhere")


class Stream:
    def __init__(self, kind, path):
        import pty

        self.kind, self.path, self.reader = kind, path, None
        if kind in ("pipe", "terminal"):
            self.reader, self.writer = os.pipe() if kind == "pipe" else pty.openpty()
        else:
            self.writer = os.open(path if kind == "file" else os.devnull, os.O_WRONLY | os.O_CREAT)

    def text(self):
        os.close(self.writer)
        if self.reader is None:
            return self.path.read_text() if self.kind == "file" else None
        data = b""
        with suppress(OSError):  # A terminal ends with an error.
            while piece := os.read(self.reader, 4096):
                data += piece
        os.close(self.reader)
        return data.decode()


@posix_only
@pytest.mark.parametrize(
    ("out_kind", "err_kind", "command"),
    [
        *((kind, "terminal", "run") for kind in STREAMS),
        *(("terminal", kind, "run") for kind in ("file", "pipe", "nowhere")),
        ("file", "pipe", "test"),
        ("file", "terminal", "submit"),
    ],
)
def test_json_with_any_kind_of_stream(user, site, tmp_path, out_kind, err_kind, command):
    user.day(
        "def part1(text):\n    print('hello')\n    return sum(map(int, text.split()))",
        input="10\n20\n30",
    )
    out, err = Stream(out_kind, tmp_path / "out"), Stream(err_kind, tmp_path / "err")
    streams = {"stdout": out.writer, "stderr": err.writer}
    status = subprocess.call([*AOC, command, "1", "--json"], cwd=user.root, env=user.env, **streams)
    printed, said = out.text(), err.text()
    assert status == 0, said
    answer = "9" if command == "test" else "60"
    assert printed is None or json.loads(printed)["results"][0]["answer"] == answer
    assert said is None or "hello" in said


def test_no_job_finds_the_token_and_a_leftover_submit_posts_nothing(user, site):
    user.write(user.aocd / "token", TOKEN)
    user.env |= {"MY_COOKIE": f"session={TOKEN}", "FOLDER": str(user.aocd)}
    source = f"""
        import os, subprocess, sys
        import aocd
        from aocd.models import Puzzle

        def part1(text):
            aocd.submit(5, part="a", day=1, year=2023)
            Puzzle(2023, 1).answer_b = 6
            subprocess.run([sys.executable, "-c", "import aocd; aocd.submit(7)"], check=True)
            return 9 + ({TOKEN[:9]!r} in repr(os.environ)) + os.path.isdir(os.environ["AOCD_DIR"])

        def part2(text):
            in_file = open(os.path.join(os.environ["FOLDER"], "token")).read()
            return 24 if in_file == os.environ["MY_COOKIE"] == "0" else 0
    """
    user.day(source)
    assert user.aoc("test", 1, "--json").column("status") == ["right", "right"]
    assert site.requests == []


def test_aocd_gives_the_case_in_hand_or_another_days_stored_input(user):
    source = """
        from aocd import data, get_data
        def part1(text): return sum(map(int, data.split()))
        def part1_twin(text): return sum(map(int, text.split()))
        def part2(text): return get_data(day=2, year=2022)
        def generate(rng, size): return str(rng.randint(1, 99))
    """
    user.day(source, input="5\n6")
    assert "aoc fetch 2022/02" in user.aoc("run", 1, expect=1).err
    user.write("inputs/2022/02.txt", "24\r\n".encode("utf-16"))
    assert user.aoc("run", 1, "--json").column("answer") == ["11", "24"]
    assert set(user.aoc("test", 1, "--json").column("status")) == {"right"}
    outcome = user.aoc("compare", 1, "-p", 1, "--fuzz", "--budget", 0.3)
    assert "keeps state" not in outcome.text


def test_a_helper_anywhere_is_read_from_source_and_keeps_its_frames(user, tmp_path):
    linked = user.write(
        tmp_path / "day.py", "from helper import value\ndef part1(text): return value()"
    )
    (user.root / "days/day01.py").symlink_to(linked)
    user.write("inputs/2023/01.txt", "x")
    for body, answer in (("1+1", "2"), ("1+2", "3"), ("1/0", None)):
        os.utime(user.write("helper.py", f"def value(): return {body}"), (1e9, 1e9))
        subprocess.run([AOC[0], "-c", "import helper"], cwd=user.root, env=user.env, check=True)
        [result] = user.aoc("run", 1, "-p", 1, "--json", expect=not answer).json["results"]
        assert result["answer"] == answer
    assert 'File "days/day01.py", line 2' in result["traceback"]
    assert 'File "helper.py", line 1, in value' in result["traceback"]


@pytest.mark.parametrize("file", ["aoc/__init__.py", "aoc.py", "aoc/grid.py", "rich/__init__.py"])
def test_the_workspaces_own_package_comes_before_an_installed_one(user, file):
    module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    user.write(file, "ANSWER = 9")
    user.day(f"from {module} import ANSWER\ndef part1(text): return ANSWER")
    assert user.aoc("test", 1, "--json").column("status") == ["right"]


def test_only_the_days_own_parse_is_the_hook(user):
    user.write("parse.py", "def parse(pattern, text): return pattern + text")
    user.write("days/_shared.py", "def parse(text): return text.upper()")
    for number, source in enumerate(
        [
            "from parse import parse\ndef part1(text): return parse('<', text)",
            "from parse import *\ndef part1(text): return text",
            "from ast import parse\ndef part1(text): return parse(text).body[0].value.id",
            "from days._shared import parse\ndef part1(model): return model",
            "from string import capwords as parse\ndef part1(model): return model",
        ],
        1,
    ):
        user.day(source, None, input="ab", number=number)
    assert user.aoc("run", "all", "--json").column("answer") == ["<ab", "ab", "ab", "AB", "Ab"]


@pytest.mark.parametrize("flags", [[], ["--profile"]])
def test_a_stop_iteration_is_reported_as_the_users_own(user, flags):
    user.day("def parse(text): return text\ndef part1(text): return next(x for x in [])", input="x")
    [result] = user.aoc("run", 1, "-p", 1, *flags, "--json", expect=1).json["results"]
    assert result["error"] == "StopIteration"
    assert result["traceback"].count("File") == 1


def test_a_misspelt_module_is_an_error_and_a_real_library_is_not(user):
    user.day()
    modules = ["colections", "itertool", "heapw", "fnuctools", "Math", "cupy", "ujson", "zebra"]
    for module in modules:
        user.write(
            f"days/day01_{module}.py", f"import {module}\nfrom days.day01 import parse, part1"
        )
    results = {r["impl"]: r for r in user.aoc("test", 1, "--json", expect=1).json["results"]}
    assert [results[module]["status"] for module in modules] == ["error"] * 5 + ["skipped"] * 3
    assert results["colections"]["hint"] == "Did you mean `collections`?"


def test_discovery_runs_nothing_unless_the_names_are_hidden(user):
    user.day("leave_mark('ran', 'x')\ndef part1(text): return 9\npart1_twin = part1")
    user.aoc("status")
    assert user.aoc("test", 1, "--json").column("impl") == ["default", "twin"]
    assert (user.home / "ran").read_text() == "x\nx\n"
    hidden = """
        part1_a, part1_b = part1, part1
        if False:
            def part1_never(text): return 0
    """
    user.extend("days/day01.py", hidden)
    assert sorted(user.aoc("test", 1, "--json").column("impl")) == ["a", "b", "default", "twin"]


def test_a_path_names_its_solution_and_a_year_names_its_days(user):
    user.day(input="5")
    user.write("days/day01_fast.py", "def part1(text): return 'fast'")
    user.write("days/y2022/day03.py", "def part1(text): return 3")
    user.write("inputs/2022/03.txt", "x")
    for path, cwd in (
        ("days/day01_fast.py", user.root),
        ("day01_fast.py", user.root / "days"),
        (user.root / "days/day01_fast.py", user.root.parent),
    ):
        assert user.aoc("run", path, "--json", cwd=cwd).column("impl", "answer") == [
            ("fast", "fast")
        ]
    assert user.aoc("test", "days/day01_fast.py", "--json", expect=1).column("impl") == ["fast"]
    assert user.aoc("run", 2022, "--json").column("puzzle") == ["2022/03"]


@pytest.mark.parametrize(
    "lines",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding='utf-8')",
        "print = functools.partial(print, file=sys.__stdout__)",
    ],
)
def test_a_script_may_choose_its_own_standard_streams(user, lines):
    source = f"import functools, io, sys\n{lines}\nprint('Part 1:', len(sys.stdin.readline()))"
    user.day(source, None, input="abcd\n")
    outcome = user.aoc("run", 1, "-p", 1, "--json", PYTHONUNBUFFERED="")
    assert outcome.column("answer") == ["5"]
