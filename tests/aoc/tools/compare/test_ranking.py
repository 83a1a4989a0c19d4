"""With a runner whose times are made up, every figure is exact."""

import random
from collections import Counter

import pytest

from aoc.guest.protocol import Generated
from aoc.model.job import Progress
from aoc.model.result import Result, Times
from aoc.programs import DISCOVERY
from aoc.tools.compare.render.table import comparisons_json, show_comparison
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.scale import scale
from aoc.tools.compare.table import compare
from aoc.tools.compare.timing import Timing
from aoc.workspace.selecting import select_day
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace
from support.comparing import runner_with


class FakeRuns:
    """Everyone answers with the number of lines, in a time that is given for each line."""

    def __init__(self, costs):
        self.costs, self.runs = costs, Counter()

    def run(self, jobs):
        for job in jobs:
            for case in job.cases:
                self.runs[job.solution.name] += not job.probes.memory
                lines = len(case.text.split())
                times = Times(9, 0, self.costs[job.solution.name] * lines)
                for part in job.parts:
                    other = 3 - part if len(job.parts) == 2 else None
                    yield Result(
                        job.solution, part, case, str(lines), times=times, timed_with=other
                    )

    def ask(self, job, request):
        return [Generated("1\n" * size, []) for size, _ in request.recipes]


@pytest.fixture
def faked(user):
    def faked(costs, mode=compare, **request):
        names = ("part1" if name == "default" else f"part1_{name}" for name in costs)
        if not (user.root / "days/day01.py").exists():
            source = "".join(f"def {name}(text): ...\n" for name in names)
            user.day(f"{source}def generate(rng, size): ...", None)
        user.write("inputs/2023/01.txt", "1")
        session, runner = (
            Session(find_workspace(user.root, DISCOVERY), Progress()),
            FakeRuns(costs),
        )
        day = select_day(session, "1")
        return mode(runner_with(session, runner), day, CompareRequest(**request)), runner.runs

    return faked


def standings(table):
    return [(row.rank, row.impl, row.ratio and round(row.ratio, 6)) for row in table.rows]


def test_the_faster_ranks_first_and_near_equals_share_a_rank(faked, capsys):
    comparison, _ = faked({"default": 0.08, "quick": 0.02, "twin": 0.0204, "slow": 0.05})
    [table] = comparison.tables
    assert standings(table) == [
        (1, "quick", 1),
        (1, "twin", 1.02),
        (3, "slow", 2.5),
        (4, "default", 4),
    ]
    show_comparison(comparison, markdown=True)
    out = capsys.readouterr().out
    assert "| 3 | slow | 50.0 ms | 2.50x |" in out
    assert "quick and twin cannot be told apart." in out
    rows = {row["impl"]: row for row in comparisons_json([comparison])["results"]}
    assert (rows["slow"]["rank"], rows["slow"]["seconds"]) == (3, 0.05)


def test_a_tie_does_not_chain_from_one_to_the_next(faked):
    [table] = faked({"default": 0.1, "b": 0.104, "c": 0.108})[0].tables
    assert [row.rank for row in table.rows] == [1, 1, 3]


def test_size_times_a_generated_input_and_still_checks_the_stored_one(faked):
    comparison, _ = faked({"default": 0.001, "b": 0.003}, size=50)
    [table] = comparison.tables
    assert table.input == "generated input of size 50"
    assert [row.timing.median for row in table.rows] == pytest.approx([0.05, 0.15])
    assert {result.answer for result in comparison.results} == {"50", "1"}


@pytest.mark.parametrize(("seconds", "samples"), [(0.125, 8), (0.5, 5), (1.25, 3), (2, 2), (4, 1)])
def test_a_slow_one_may_take_three_times_its_share(faked, seconds, samples):
    [table] = faked({"default": seconds}, budget=1)[0].tables
    assert len(table.rows[0].timing.samples) == samples


def test_one_run_for_both_parts_is_ranked_against_the_sum_of_two(user, faked):
    user.day("def part1(text): ...\ndef part2(text): ...", None)
    user.write("days/day01_both.py", "def solve(text): ...")
    comparison, runs = faked({"default": 4, "both": 3.2}, budget=1)
    first, _, both = comparison.tables
    assert standings(first) == [(1, "default", 1), (None, "both", None)]
    assert standings(both) == [(1, "both", 1), (2, "default", 2.5)]
    assert runs == {"default": 4, "both": 2}


def test_memory_is_not_traced_where_that_would_overrun_the_budget(faked, monkeypatch):
    traced, run = [], FakeRuns.run

    def noting(self, jobs):
        traced.extend((job.solution.name, job.limits.timeout) for job in jobs if job.probes.memory)
        return run(self, jobs)

    monkeypatch.setattr(FakeRuns, "run", noting)
    faked({"default": 1.5, "quick": 0.1})
    [(name, timeout)] = traced
    assert (name, timeout <= 2) == ("quick", True)


def test_scale_runs_a_solution_of_both_parts_once_for_each_size(user, faked):
    user.day("def solve(text): ...\ndef generate(rng, size): ...", None)
    scaling, runs = faked({"default": 0.02}, scale)
    one, two = scaling.curves
    assert one.points == two.points
    assert one.exponent == pytest.approx(1)
    assert runs["default"] == len(one.points) > 3


def noisy(rng, seconds, count):
    return Timing(tuple(Times(0, 0, seconds * rng.lognormvariate(0, 0.15)) for _ in range(count)))


@pytest.mark.parametrize("count", [1, 3, 5, 20, 100])
def test_equals_are_seldom_told_apart_and_a_factor_of_three_is(count):
    rng = random.Random(count)
    equals = sum(noisy(rng, 1, count).clearly_beats(noisy(rng, 1, count)) for _ in range(300))
    thrice = sum(noisy(rng, 1, count).clearly_beats(noisy(rng, 3, count)) for _ in range(300))
    assert equals <= 6
    assert thrice >= 285
