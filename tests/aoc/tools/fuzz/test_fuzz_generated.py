import re
import sys
from contextlib import suppress
from random import Random

import pytest

from support import CHECKOUT
from support.comparing import found_by
from support.pythons import another, python_named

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


def loaded(source):
    names = {"__name__": "day07"}
    exec(source, names)
    return names


@pytest.mark.parametrize(("right", "wrong"), MISTAKES.values(), ids=MISTAKES)
def test_day_7s_generator_shows_each_classic_mistake_in_three_lines(right, wrong):
    assert right in DAY7
    days = [loaded(DAY7), loaded(DAY7.replace(right, wrong))]

    def answers(day, text):
        with suppress(ValueError):
            return [day[part](day["parse"](text)) for part in ("part1", "part2")]

    texts = (days[0]["generate"](Random(seed), 3) for seed in range(5000))
    assert any(answers(days[0], text) != answers(days[1], text) for text in texts)


@pytest.mark.slow
def test_fuzz_finds_a_day_7_mistake_and_shrinks_it_to_three_lines(user):
    right, wrong = MISTAKES["a joker not the weakest card"]
    user.copy_days("day07.py")
    user.write("days/day07_mine.py", DAY7.replace(right, wrong))
    outcome = user.aoc("compare", 7, "--fuzz", "--seed", 1, "--budget", 40, "--json", expect=1)
    found = outcome.json["counterexample"]
    assert found["answers"]["default"] != found["answers"]["mine"]
    assert re.fullmatch(r"(\w{5} \d+\n){1,3}", found["input"] + "\n")


@pytest.mark.slow
@pytest.mark.parametrize("day", ["7", "modten", "11"])
def test_the_shipped_implementations_come_out_clean(user, day):
    fuzz = ["compare", day, "--fuzz", "--seed", 1, "--budget", 0.3, "--json"]
    # Under Wine, the checkout's own environment is Linux's.
    document = user.aoc(*fuzz, "--python", sys.executable, cwd=CHECKOUT).json
    assert document["counterexample"] is None
    assert document["cases"] > 0


@pytest.mark.slow
def test_a_counterexample_can_be_kept_with_the_named_implementations_answer(user, pebbles):
    pebbles("def part1_unique(jars): return sum(set(jars))")
    fuzz = ["compare", 1, "--fuzz", "--seed", 3, "--budget", 40]
    assert "`nobody` has no answer" in user.aoc(*fuzz, "--save-example", "nobody", expect=2).err
    assert "seed 3" in user.aoc(*fuzz, "--save-example", "default", expect=1).out
    rows = user.aoc("test", 1, "-p", 1, "--json", expect=1).column("impl", "status")
    assert rows == [("default", "right")] * 2 + [("unique", "right"), ("unique", "wrong")]


@pytest.mark.slow
@pytest.mark.quick
@pytest.mark.parametrize(
    ("body", "status"),
    [("import os; os._exit(1)", "error"), ("while True: pass", "timeout"), ("return", "unsolved")],
)
def test_a_crash_a_hang_or_a_lost_answer_is_a_finding(user, pebbles, body, status):
    pebbles(f"def part1_odd(jars):\n    if 7 in jars:\n        {body}\n    return sum(jars)")
    arguments = ["--fuzz", "--seed", 1, "--timeout", 0.5, "--budget", 40, "--json"]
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
def test_a_day_with_nothing_to_work_from_is_told_how_to_write_a_generator(user, flag):
    user.day(examples=None)
    assert "def generate(rng" in user.aoc("compare", 1, flag, expect=2).err


def test_a_broken_generator_is_named(user, pebbles):
    pebbles("def generate(rng, size): return [1]")
    assert "generate returned list" in user.aoc("compare", 1, "--fuzz", expect=1).err


@pytest.mark.parametrize("python", ["ours", another("pypy"), another("oldest")])
def test_a_one_line_input_shrinks_to_what_the_generator_can_make(user, python):
    source = """
        def part1(text): return text.count("7")
        def part1_b(text): return text.count("7") * 2
        def generate(rng, size):
            digits = [rng.choice("0123456789") for _ in range(rng.randint(5, 12))]
            return f"{len(digits)}:{''.join(digits)}"
    """
    user.day(source, None)
    found = found_by(user, "--python", python_named(python))
    count, digits = found["input"].split(":")
    assert (count, sorted(digits), found["cut"]) == ("5", [*"00007"], False)


def test_a_header_that_counts_the_lines_stays_true(user):
    source = """
        def part1(text): return len(text.split())
        def part1_b(text): return len(text.split()) + ("x4" in text and len(text) > 9)
        def generate(rng, size):
            names = set()
            while len(names) < size:
                names.add(f"x{rng.randint(1, 9)}")
            return "\\n".join([str(size), *sorted(names)])
    """
    user.day(source, None)
    count, *names = found_by(user)["input"].split()
    assert int(count) == len(set(names)) == len(names) == 3


def test_a_generator_that_cannot_be_replayed_has_its_input_cut(user, pebbles):
    pebbles("def part1_b(jars): return sum(jars) + (7 in jars)")
    pebbles("import uuid\ndef generate(rng, size): return f'{uuid.uuid4().int}\\n7\\n8'")
    found = found_by(user)
    assert (found["input"], found["cut"]) == ("7", True)


def test_a_missing_parameter_is_a_set_up_error_and_param_gives_it(user):
    source = """
        def part1(text, *, n): return int(text) + n
        def part1_b(text, *, n): return max(int(text), 3) + n
        def generate(rng, size, *, n): return str(rng.randint(n, 9))
    """
    user.day(source, None)
    assert "--param n=VALUE" in user.aoc("compare", 1, "--fuzz", expect=2).err
    user.write("inputs/2023/01.txt", "5")
    assert "part1 has no value for `n`" in user.aoc("compare", 1, "--fuzz", expect=2).err
    assert found_by(user, "--param", "n=2")["answers"] == {"default": "4", "b": "5"}
    user.aoc("compare", 1, "--fuzz", "--param", "n=2", "--save-example", "default", expect=1)
    assert user.aoc("test", 1, "--json", expect=1).column("status") == ["right", "wrong"]


def test_a_friends_generate_counts_only_if_it_asks_for_an_rng(user):
    right = "def part1(text): return sum(map(int, text.split()))\n"
    user.day(right, None, input="1\n2\n3")
    user.write("days/day01_friend.py", f"{right}def generate(state, steps): return [state]")
    assert "agree" in user.aoc("compare", 1, "--fuzz", "--budget", 0.2).out
    user.write("days/day01_other.py", "def part1(text): return 6\ngenerate = lambda rng, size: '7'")
    found = user.aoc("compare", 1, "--fuzz", "--json", expect=1).json["counterexample"]
    assert found["input"] == "7"


def test_an_unreadable_sibling_does_not_stop_the_others(user):
    user.day()
    (user.root / "days/day01_lost.py").mkdir()
    outcome = user.aoc("compare", 1, "--fuzz", "--budget", 0.2, "--json", expect=1)
    assert set(outcome.column("impl", "status")) == {("lost", "error")}
