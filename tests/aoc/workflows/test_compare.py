import os
import random

import pytest

from aoc.values.result import Times
from aoc.workflows.compare.shrink import shrink
from aoc.workflows.compare.timing import Timing
from support import CHECKOUT

QUICK = ["--budget", 0.3]
GENERATOR = (
    "def generate(rng, size): return '\\n'.join(str(rng.randint(1, 9)) for _ in range(size))"
)
DAY7 = (CHECKOUT / "days" / "day07.py").read_text(encoding="utf-8")
MISTAKES = {
    "ties broken as in poker": (
        "{hand.translate(HEX_DIGITS)}",
        "{sorted(((hand.count(c), c.translate(HEX_DIGITS)) for c in hand), reverse=True)}",
    ),
    "a joker not the weakest card": ('"123456789ABCDE"', '"B23456789ABCDE"'),
    "jokers taken for the largest group": (
        "max(groups) + hand.count(JOKER)",
        "min(5, max(Counter(hand).values()) + hand.count(JOKER))",
    ),
    "five jokers": (" or [0]", ""),
    "equal hands lost in a dict": (
        "for hand, bid in plays)",
        "for hand, bid in dict(plays).items())",
    ),
}


def timed(outcome):
    return {r["impl"]: r for r in outcome.json["results"] if not r["example"] and r["part"] == 1}


@pytest.fixture
def pebbles(user):
    user.day(input="10\n20\n30")
    user.extend("days/day01.py", GENERATOR)
    return lambda source: user.extend("days/day01.py", source)


def test_a_cache_in_a_helper_and_work_at_import_cannot_hide(user, pebbles):
    helper = "import functools, time\n@functools.cache\ndef slow(n): return time.sleep(0.1) or n"
    user.write("days/_slow.py", helper)
    pebbles("def part1_cached(jars):\n    from days._slow import slow\n    return slow(sum(jars))")
    early = "import time\ntime.sleep(0.1)\nfrom days.day01 import parse\n"
    user.write("days/day01_early.py", early + "def part1(j): return sum(j) + 0 * len(bytes(10**7))")
    rows = timed(user.aoc("compare", 1, "-p", 1, "--budget", 1.5, "--json"))
    assert rows["cached"]["seconds"] >= 0.1
    assert rows["cached"]["samples"] > 1
    assert rows["early"]["import_seconds"] >= 0.1
    assert rows["early"]["peak_bytes"] > 10**7 > rows["default"]["peak_bytes"]


def test_only_sound_implementations_are_ranked(user, pebbles):
    user.aoc("run", 1, "--save")
    pebbles("def part1_wrong(jars): return 9\ndef part1_crash(jars): 1 / 0")
    pebbles("def part1_hang(jars):\n    while True: pass")
    pebbles("def part1_lucky(jars): return 60")
    rows = timed(user.aoc("compare", 1, "-p", 1, "--timeout", 1, *QUICK, "--json", expect=1))
    assert {impl: (row["rank"], row["unranked"]) for impl, row in rows.items()} == {
        "default": (1, None),
        "wrong": (None, "wrong on inputs/2023/01.txt"),
        "crash": (None, "error on example 1"),
        "hang": (None, "timeout on example 1"),
        "lucky": (None, "wrong on example 1"),
    }


def test_the_answer_is_checked_on_every_sample(user, pebbles):
    pebbles("""
        def part1_flaky(jars):
            with open("calls", "a") as calls:
                calls.write("x")
                return sum(jars) + (calls.tell() == 4)
    """)
    row = timed(user.aoc("compare", 1, "-p", 1, "--budget", 2, "--json", expect=1))["flaky"]
    assert (row["rank"], row["error"]) == (None, "Its answer changes from run to run: 60, then 61.")


def test_a_disagreement_on_any_stored_input_is_shown_without_a_guess(user, site, pebbles):
    pebbles("def part1_three(jars): return sum(jars[:3])\npart1_twin = part1")
    user.write("inputs/2023/01.friend.txt", "1\n1\n1\n1")
    outcome = user.aoc("compare", 1, "-p", 1, *QUICK, "--json", expect=1)
    [found] = outcome.json["disagreements"]
    assert found["answers"] == {"default": "4", "three": "3", "twin": "4"}
    assert set(outcome.column("rank")) == {None}
    assert "wrong" not in outcome.column("status")
    assert site.requests == []


def test_with_no_input_a_generated_one_is_timed_and_markdown_is_a_table(user):
    user.day()
    user.extend("days/day01.py", GENERATOR + "\ndef part1_noisy(j): return print('hi') or sum(j)")
    outcome = user.aoc("compare", 1, "-p", 1, *QUICK, "--markdown")
    assert "timing a generated one" in outcome.err
    assert "| # | impl | median | spread | ratio |" in outcome.out
    assert "hi\n" not in outcome.text


def test_compare_all_goes_on_past_a_day_with_nothing_to_run_on(user):
    user.day(examples=None)
    user.day(number=2)
    outcome = user.aoc("compare", "all", *QUICK)
    assert "2023/02 part 1 on example 1: 9" in outcome.out
    assert "Skipped: 2023/01" in outcome.err


def noisy(rng, seconds, count):
    return Timing(tuple(Times(0, 0, seconds * rng.lognormvariate(0, 0.15)) for _ in range(count)))


@pytest.mark.parametrize("count", [1, 3, 5, 20, 100])
def test_equals_are_seldom_told_apart_and_a_factor_of_three_is(count):
    rng = random.Random(count)
    equals = sum(noisy(rng, 1, count).clearly_beats(noisy(rng, 1, count)) for _ in range(300))
    thrice = sum(noisy(rng, 1, count).clearly_beats(noisy(rng, 3, count)) for _ in range(300))
    assert equals <= 6
    assert thrice >= 285


def test_shrinking_keeps_just_the_lines_that_matter():
    text = "\n".join(map(str, range(100)))
    assert shrink(text, lambda t: {"17", "80"} <= set(t.split()), seconds=60) == "17\n80"


@pytest.mark.parametrize(("right", "wrong"), MISTAKES.values(), ids=MISTAKES)
def test_fuzz_finds_each_classic_day_7_mistake_in_three_lines(user, right, wrong):
    user.copy_days("day07.py", "day07.toml")
    assert right in DAY7
    user.write("days/day07_mine.py", DAY7.replace(right, wrong))
    outcome = user.aoc("compare", 7, "--fuzz", "--seed", 1, "--budget", 40, "--json", expect=1)
    found = outcome.json["counterexample"]
    assert found["answers"]["default"] != found["answers"]["mine"]
    assert len(found["input"].split("\n")) <= 3


@pytest.mark.parametrize("day", ["7", "modten", "11"])
def test_the_shipped_implementations_come_out_clean(user, day):
    document = user.aoc(
        "compare", day, "--fuzz", "--seed", 1, "--budget", 1, "--json", cwd=CHECKOUT
    ).json
    assert document["counterexample"] is None
    assert document["cases"] > 0


def test_a_counterexample_can_be_kept_with_the_named_implementations_answer(user, pebbles):
    pebbles("def part1_unique(jars): return sum(set(jars))")
    fuzz = ["compare", 1, "--fuzz", "--seed", 3, "--budget", 40]
    assert "`nobody` has no answer" in user.aoc(*fuzz, "--save-example", "nobody", expect=2).err
    assert "seed 3" in user.aoc(*fuzz, "--save-example", "default", expect=1).out
    rows = user.aoc("test", 1, "-p", 1, "--json", expect=1).column("impl", "status")
    assert rows == [("default", "right")] * 2 + [("unique", "right"), ("unique", "wrong")]


@pytest.mark.parametrize(
    ("body", "status"),
    [("import os; os._exit(1)", "error"), ("while True: pass", "timeout"), ("return", "unsolved")],
)
def test_a_crash_a_hang_or_a_lost_answer_is_a_finding(user, pebbles, body, status):
    pebbles(f"def part1_odd(jars):\n    if 7 in jars:\n        {body}\n    return sum(jars)")
    arguments = ["--fuzz", "--seed", 1, "--timeout", 1, "--budget", 40, "--json"]
    outcome = user.aoc("compare", 1, "-p", 1, *arguments, expect=1)
    assert outcome.json["counterexample"]["input"] == "7"
    assert outcome.column("status") == ["ok", status]


def test_state_kept_between_cases_and_a_stub_are_no_findings(user, pebbles):
    pebbles("seen = []\ndef part1_leaky(jars):\n    seen.extend(jars)\n    return sum(seen)")
    pebbles("def part1_stub(jars): pass")
    outcome = user.aoc("compare", 1, "-p", 1, "--fuzz", "--budget", 0.5)
    assert "keeps state" in outcome.err
    assert "default and leaky agree" in outcome.out


@pytest.mark.parametrize("flag", ["--fuzz", "--scale"])
def test_a_day_with_no_generator_is_told_how_to_write_one(user, flag):
    user.day()
    assert "def generate(rng" in user.aoc("compare", 1, flag, expect=2).err


def test_a_broken_generator_is_named(user, pebbles):
    pebbles("def generate(rng, size): return [1]")
    assert "generate returned list" in user.aoc("compare", 1, "--fuzz", expect=1).err


def test_scale_drops_the_slow_one_and_goes_on_with_the_rest(user, pebbles):
    pebbles("def part1_stuck(jars):\n    while len(jars) > 32: pass\n    return sum(jars)")
    pebbles("def generate(rng, size): return '1\\n' * min(size, 100)")
    document = user.aoc("compare", 1, "-p", 1, "--scale", "--budget", 0.5, "--json").json
    default, stuck = document["scale"]
    assert (stuck["dropped"], stuck["points"][-1]["size"]) == ("timeout at size 64", 32)
    assert default["points"][-1]["size"] > 64


def test_the_fitted_exponent_ignores_fixed_costs_and_is_plotted(capsys):
    from aoc.cli.render.scaling import show_scaling
    from aoc.registry.catalog import Catalog
    from aoc.values.puzzle import PuzzleId
    from aoc.workflows.compare.scale import SIZES, Curve, Scaling
    from aoc.workflows.harness import unrun

    day = Catalog(CHECKOUT, 2023).planned(PuzzleId(2023, 1))
    solution = unrun(day, "pairs", 1, None)[0].solution
    curve = Curve(solution, 1, {size: 1e-3 + 1e-8 * size**2 for size in SIZES})
    show_scaling(Scaling(day, 0, [curve], [], []), markdown=True)
    out = capsys.readouterr().out
    assert "| pairs | 2.00 |" in out
    assert out.split("```")[1].count("o") == len(SIZES)


def test_an_installed_aocd_plugin_joins_in_and_cannot_find_the_token(user, site, pebbles):
    user.write("site/friend-1.dist-info/METADATA", "Name: friend\nVersion: 1\n")
    user.write("site/friend-1.dist-info/entry_points.txt", "[adventofcode.user]\npal = pal:solve")
    source = """
        import math, os
        def solve(year, day, data):
            assert (year, day) == (2023, 1) and "AOC_SESSION" not in os.environ
            jars = [int(line) for line in data.split()]
            return sum(jars), str(math.prod(set(jars)))
    """
    user.write("site/pal.py", source)
    user.env["PYTHONPATH"] += os.pathsep + str(user.root / "site")
    document = user.aoc("compare", 1, "--with", "pal", *QUICK, "--json").json
    assert {row["impl"] for row in document["both_parts"] if row["rank"]} == {"default", "pal"}
    arguments = ["--with", "pal", "--fuzz", "--seed", 1, "--budget", 40, "--json"]
    found = user.aoc("compare", 1, *arguments, expect=1).json["counterexample"]
    assert (found["part"], list(found["answers"])) == (2, ["default", "pal"])
    assert "pal" in user.aoc("compare", 1, "--with", "typo", expect=2).err
