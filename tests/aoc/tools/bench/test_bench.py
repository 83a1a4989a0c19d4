"""`aoc bench`. Which implementation counts is tested with made-up times, so figures are exact."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from aoc.inputs.known_answers import ACCEPTED, SAVED, KnownAnswers
from aoc.model.job import Progress
from aoc.model.result import Failure, Fault, Result, Times
from aoc.programs import DISCOVERY
from aoc.tools.bench.history import add_bench
from aoc.tools.bench.render import report_json, show_report
from aoc.tools.bench.year import bench
from aoc.workspace.selecting import select_days
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace
from support import CHECKOUT
from support.comparing import FRIEND, QUICK, runner_with
from support.user import needs_git

HISTORY = "aoc-bench.jsonl"
TIMEOUT = {"answer": None, "times": None, "failure": Failure(Fault.TIMEOUT, "No answer.")}
WRONG, DOUBT, STUB = {"answer": "0"}, {"doubt": "of a guess"}, {"answer": None}
SHARED, REPORTED = {"times": Times(50, 2, 1, 3)}, {"process_seconds": 30, "timed_with": None}
PARTS = "def part1(t): ...\ndef part2(t): ...\n"


class FakeRuns:
    """By `NAME` or `NAMEn` for part n: seconds, and how it differs from answering `n`."""

    def __init__(self, script):
        self.script, self.limits = script, {}

    def run(self, jobs):
        for job in jobs:
            name = job.solution.name
            self.limits[name] = job.limits.timeout
            for part in job.parts:
                entry = self.script.get(f"{name}{part}") or self.script[name]
                seconds, changes = entry if isinstance(entry, tuple) else (entry, {})
                other = 3 - part if len(job.parts) == 2 else None
                result = Result(job.solution, part, job.cases[0], str(part), timed_with=other)
                yield result._replace(**{"times": Times(0, 0, seconds), **changes})


@pytest.fixture
def faked(user):
    user.day(PARTS + PARTS.replace("(", "_alt("), None, input="x")
    user.write("days/day01_both.py", "def solve(t): ...")

    def faked(script, known=ACCEPTED, target=None):
        session = Session(find_workspace(user.root, DISCOVERY), Progress())
        days = select_days(session, "all")
        if known:
            KnownAnswers(session.workspace, days[0].puzzle).remember("x", {1: "1", 2: "2"}, known)
        faked.runner = FakeRuns({"default": 8, "alt": 9, "both": 30, **script})
        report = bench(runner_with(session, faked.runner), days, None, target)
        add_bench(session.workspace, report.bench)
        return report

    return faked


@pytest.mark.parametrize(
    ("script", "known", "expected"),
    [
        ({"alt2": 1}, ACCEPTED, ("right", "default + alt", 9)),
        ({"both": 10}, ACCEPTED, ("right", "both", 10)),
        ({"alt": (1, WRONG), "both2": (1, WRONG), "both1": 1}, SAVED, ("right", "default", 16)),
        ({"both1": (1, STUB), "both2": 1}, SAVED, ("right", "default + both", 9)),
        ({"alt": 1}, None, ("ok", "default", 16)),
        ({"default2": (0, TIMEOUT)}, None, ("ok", "default + alt", 17)),
        (
            {"default": (3, WRONG), "alt": (1, WRONG), "both": (1, WRONG)},
            SAVED,
            ("wrong", "default", 6),
        ),
        (
            {"default2": (0, TIMEOUT), "alt2": (1, WRONG), "both": (1, WRONG)},
            SAVED,
            ("timeout", "default", 68),
        ),
        (dict.fromkeys(["default2", "alt2", "both2"], (1, STUB)), SAVED, ("error", "default", 8)),
        ({"both": (0, {"times": None})}, ACCEPTED, ("right", "default", 16)),
        ({"both": (1, DOUBT)}, ACCEPTED, ("right", "both", 1)),
        ({"both": (1, DOUBT)}, SAVED, ("right", "both", 1)),
        (dict.fromkeys(["default", "alt", "both"], (1, DOUBT)), SAVED, ("doubt", "default", 2)),
        ({"default": (0, SHARED)}, ACCEPTED, ("right", "default", 7)),
        ({"both1": (2, REPORTED), "both2": (20, REPORTED)}, SAVED, ("right", "both + default", 10)),
        (dict.fromkeys(["default", "alt", "both"], (1, DOUBT)), None, ("doubt", "default", 2)),
    ],
)
def test_which_implementation_counts(faked, script, known, expected):
    report = faked(script, known, target=100)
    [row] = report_json(report)["results"]
    assert (row["status"], row["impl"], row["seconds"]) == expected
    assert report.exit_status == (0 if expected[0] in ("right", "ok") else 1)


def test_a_hopeless_implementation_is_not_waited_for(faked):
    faked({"default": 0.5})
    assert faked.runner.limits["both"] == 9


def test_the_change_the_target_and_the_history(faked, user, capsys):
    faked({})
    show_report(report := faked({"both": 1.6}, target=1), markdown=True)
    out = capsys.readouterr().out
    assert re.search(r"\| 2023/01 \| 1.60 s \| █{20} \| 100% \| both \| 10x faster \|", out)
    assert "missed: 600 ms to go" in out
    assert report.exit_status == 1
    first, second = user.read(HISTORY).splitlines()
    elsewhere = json.loads(second) | {"machine": "another", "date": "2001-01-01T00:00:00+00:00"}
    user.write(HISTORY, f"{first}\r\n{json.dumps(elsewhere)}")
    assert report_json(faked({"both": 2}))["results"][0]["previous_seconds"] == 16
    history = user.aoc("bench", "--history", "--json").json["history"]
    assert [entry["total_seconds"] for entry in history] == [1.6, 16, 2]
    assert re.search(r"8.0x faster\n\n +16.0 s \|o", user.aoc("bench", "--history").out)


def test_the_readme_has_the_benchs_times_and_a_chart(faked, user):
    user.day(PARTS + PARTS.replace("(", "_alt("), None, input="x", number=2)
    user.write("inputs/.cache/2023/01.times.json", '{"part1": 20.0, "part2": 30.0}')
    faked({"both": 4, "default2": (0, TIMEOUT), "alt2": (0, TIMEOUT)})
    user.write(HISTORY, user.read(HISTORY).replace('"machine": "', '"machine": "<&>'))
    user.aoc("status", "--readme")
    text = user.read("README.md")
    assert "| both |  |  | 4.00 s |\n" in text
    assert "| default | 8.00 s (unchecked) | over 60.0 s (timed out) |  |\n" in text
    assert "Total time: at least 72.0 s." in text
    assert "(aoc-2023.svg)" in text
    words = [*ElementTree.fromstring(user.read("aoc-2023.svg")).itertext()]
    assert {"2023: 2 days in at least 72.0 s", "4.00 s · 6%", "over 68.0 s · timed out"} < {*words}
    user.write("aoc-2023.svg", "mine")
    assert "left as it is" in user.aoc("status", "--readme", expect=2).err
    assert user.read("aoc-2023.svg") == "mine"


def test_without_a_bench_the_readme_counts_a_script_once_and_marks_a_wrong_day(user):
    user.day(FRIEND, None, input="10\n20\n30")
    user.day(input="1", number=2)
    user.aoc("answer", 2, 1, 7)
    user.aoc("run", "all", expect=1)
    table = user.aoc("status", "--markdown").out
    assert re.search(r"day01.py\) \|  \|  \| [\d.]+ .?s \|\n", table)
    assert re.search(r"day02.py\) \| [\d.]+ .?s \| [\d.]+ .?s \(wrong\) \|  \|\n", table)
    assert "Total time: at least" in table


@pytest.mark.slow
@needs_git
def test_a_real_bench_keeps_its_commit_and_no_answer(user, site):
    user.day(FRIEND, None, input="1234567\n7654321")
    user.day(number=2)
    user.day("def part1(text): pass", None, input="x", number=3)
    user.write("days/y2022/day01.py", "def part1(text): return 1")
    for words in (["init"], ["add", "days"], ["commit", "-m", "Solve"]):
        git = ["git", "-c", "user.name=a", "-c", "user.email=a@host.invalid", *words]
        subprocess.run(git, cwd=user.root, check=True, capture_output=True)
    user.aoc("answer", 1, 8888888, 9449772114007)
    document = user.aoc("bench", *QUICK, "--json").json
    rows = [(row["puzzle"], row["status"]) for row in document["results"]]
    assert rows == [("2023/01", "right"), ("2023/02", "skipped")]
    assert document["total_seconds"] == document["results"][0]["seconds"] > 0
    assert (document["complete"], document["dirty"], site.requests) == (False, False, [])
    stored = user.read(HISTORY)
    assert re.fullmatch("[0-9a-f]{7,}", json.loads(stored)["commit"])
    assert not re.search("8888888|9449772114007|work space|2023/02", stored)
    assert "is met" in user.aoc("bench", "all,-2,-2022", *QUICK, "--target", 50, "--no-save").out
    assert user.read(HISTORY) == stored


@pytest.mark.parametrize(
    ("line", "said"), [("<<<<<<< HEAD", "line 1 is not a bench"), ('{"version": 3}', "Upgrade")]
)
def test_a_history_that_cannot_be_read_is_left_as_it_is(user, line, said):
    user.day(input="1")
    user.write(HISTORY, line)
    assert said in user.aoc("bench", expect=2).err
    assert user.read(HISTORY) == line


def test_a_day_that_does_not_load_fails_in_both_parts(user):
    user.day(f"import math\nmath.nothing\n{PARTS}", None, input="x")
    assert "part 1 only" not in user.aoc("bench", expect=1).out
    runs = json.loads(user.read(HISTORY))["days"]["2023/01"]
    assert [(run["parts"], run["status"]) for run in runs] == [([1], "error"), ([2], "error")]


def test_benches_by_the_old_rule_open_and_are_never_compared_with_new_ones(faked, user):
    today = faked({}).bench
    old = (CHECKOUT / "tests/fixtures/bench-0.3.0.jsonl").read_text().splitlines()
    here = {"machine": today.machine, "python": today.python, "date": "2001-01-01T00:00:00+00:00"}
    stored = "".join(json.dumps(json.loads(line) | here) + "\n" for line in old)
    user.write(HISTORY, stored)
    assert report_json(faked({}))["results"][0]["previous_seconds"] is None
    assert user.read(HISTORY).startswith(stored)
    history = user.aoc("bench", "--history", "--json").json["history"]
    assert [bench["version"] for bench in history] == [1, 1, 2]
    out = user.aoc("bench", "--history").out
    assert (out.count(today.machine), "x slower" in out) == (2, False)
