import os
import re

import pytest

from aoc.display.tables import Grid, show_grid
from support.comparing import GENERATOR, ONE_SAMPLE, QUICK
from support.user import posix_only


def timed(outcome):
    return {r["impl"]: r for r in outcome.json["results"] if not r["example"] and r["part"] == 1}


@pytest.mark.slow
def test_a_cache_in_a_helper_and_work_at_import_cannot_hide(user, pebbles):
    helper = "import functools, time\n@functools.cache\ndef slow(n): return time.sleep(0.1) or n"
    user.write("days/_slow.py", helper)
    pebbles("def part1_cached(jars):\n    from days._slow import slow\n    return slow(sum(jars))")
    early = "import time\ntime.sleep(0.1)\nfrom days.day01 import parse\n"
    user.write("days/day01_early.py", early + "def part1(j): return sum(j) + 0 * len(bytes(10**7))")
    budget = 1 if os.name == "posix" else 15  # Under a busy Wine, one start can take seconds.
    rows = timed(user.aoc("compare", 1, "-p", 1, "--budget", budget, "--json"))
    assert rows["cached"]["seconds"] >= 0.1
    assert rows["cached"]["samples"] > 1
    assert rows["early"]["seconds"] >= rows["early"]["top_level_seconds"] >= 0.1
    assert rows["early"]["peak_bytes"] > 10**7 > rows["default"]["peak_bytes"]


@pytest.mark.windows
def test_only_sound_implementations_are_ranked(user, pebbles):
    user.aoc("run", 1, "--save")
    pebbles("def part1_wrong(jars): return 9\ndef part1_crash(jars): 1 / 0")
    pebbles("def part1_hang(jars):\n    while True: pass")
    pebbles("def part1_lucky(jars): return 60")
    rows = timed(user.aoc("compare", 1, "-p", 1, "--timeout", 1, *ONE_SAMPLE, "--json", expect=1))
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
            return sum(jars) + (leave_mark("calls") == 4)
    """)
    row = timed(user.aoc("compare", 1, "-p", 1, "--budget", 1, "--json", expect=1))["flaky"]
    assert (row["rank"], row["error"]) == (None, "Its answer changes from run to run: 60, then 61.")


def test_a_disagreement_on_any_stored_input_is_shown_without_a_guess(user, site, pebbles):
    pebbles("def part1_three(jars): return sum(jars[:3])\npart1_twin = part1")
    user.write("inputs/2023/01.friend.txt", "1\n1\n1\n1")
    outcome = user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--json", expect=1)
    [found] = outcome.json["disagreements"]
    assert found["answers"] == {"default": "4", "three": "3", "twin": "4"}
    assert set(outcome.column("rank")) == {None}
    assert "wrong" not in outcome.column("status")
    assert site.requests == []


def test_with_no_input_a_generated_one_is_timed_and_markdown_is_a_table(user):
    user.day()
    user.extend("days/day01.py", GENERATOR + "\ndef part1_noisy(j): return print('hi') or sum(j)")
    outcome = user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--markdown")
    assert "timing a generated one" in outcome.err
    assert "| # | impl | median | ratio |" in outcome.out
    assert "hi\n" not in outcome.text


def test_compare_all_goes_on_past_a_day_with_nothing_to_run_on(user):
    user.day(examples=None)
    user.day(number=2)
    outcome = user.aoc("compare", "all", *ONE_SAMPLE)
    assert "2023/02 part 2 on example 1: 24" in outcome.out
    assert "Skipped: 2023/01" in outcome.err


@pytest.mark.slow
def test_an_installed_aocd_plugin_joins_in_and_cannot_find_the_token(user, site, pebbles):
    user.write("site/friend-1.dist-info/METADATA", "Name: friend\nVersion: 1\n")
    user.write("site/friend-1.dist-info/entry_points.txt", "[adventofcode.user]\npal = pal:solve")
    source = """
        import math, os
        def solve(year, day, data):
            assert (year, day) == (2023, 1) and os.environ["AOC_SESSION"] == "0"
            jars = [int(line) for line in data.split()]
            return sum(jars), str(math.prod(set(jars)))
    """
    user.write("site/pal.py", source)
    user.env["PYTHONPATH"] += os.pathsep + str(user.root / "site")
    document = user.aoc("compare", 1, "--with", "pal", *ONE_SAMPLE, "--json").json
    assert {row["impl"] for row in document["both_parts"] if row["rank"]} == {"default", "pal"}
    arguments = ["--with", "pal", "--fuzz", "--seed", 1, "--budget", 40, "--json"]
    found = user.aoc("compare", 1, *arguments, expect=1).json["counterexample"]
    assert (found["part"], list(found["answers"])) == (2, ["default", "pal"])
    assert "pal" in user.aoc("compare", 1, "--with", "typo", expect=2).err


@pytest.mark.quick
def test_answers_of_1_and_99_are_never_said_to_agree(user):
    user.day("def part1(t): return len(t)\ndef part1_b(t): return 99 if t == 'a' else None", None)
    user.write("inputs/2023/01.txt", "a")
    user.write("inputs/2023/01.other.txt", "bb")
    outcome = user.aoc("compare", 1, *ONE_SAMPLE, expect=1)
    assert "they disagree on inputs/2023/01.txt" in outcome.out
    assert "All answers agree" not in outcome.out
    assert "`aoc compare 2023/01 --fuzz`" in outcome.err


def test_agreement_is_claimed_only_for_inputs_that_two_have_answered(user):
    others = [
        "def part1_b(t): return 1 if t == 'a' else None",
        "def part2_b(t): return 99",
        "def part1_b(t): return None",
        "def part1_b(t): return len(t)",
    ]
    for number, other in enumerate(others, 1):
        user.day(f"def part1(t): return len(t)\n{other}", None, input="a", number=number)
        user.write(f"inputs/2023/0{number}.other.txt", "bb")
    out = user.aoc("compare", "all", *ONE_SAMPLE).out
    assert re.findall(r"All answers agree, on (.*)\.", out) == [
        "inputs/2023/01.txt",
        "inputs/2023/04.txt and inputs/2023/04.other.txt",
    ]
    assert "Checked on inputs/2023/01.txt and inputs/2023/01.other.txt." in out


def test_two_examples_with_one_name_are_two_cases(user):
    example = "[[example]]\nname = 'same'\ninput = '{0}'\npart1 = {0}\n"
    source = "def part1(t): return int(t)\ndef part1_b(t): return int(t)"
    user.day(source, example.format(11) + example.format(2))
    assert "All answers agree, on 2 examples." in user.aoc("compare", 1, *ONE_SAMPLE).out


def test_one_that_is_wrong_beside_one_that_is_right_points_to_fuzz(user, pebbles):
    pebbles("def part1_b(jars): return 1")
    assert "--fuzz" in user.aoc("compare", 1, "-p", 1, *QUICK, expect=1).err


@pytest.mark.skipif(os.name == "nt", reason="Windows gives no resident memory")
def test_resident_memory_counts_what_tracing_cannot_see(user, pebbles):
    pebbles("""
        def part1_mapped(jars):
            import mmap
            block = mmap.mmap(-1, 80 * 10**6)
            for at in range(0, len(block), 4096):
                block[at] = 1
            return sum(jars)
    """)
    rows = timed(user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--json"))
    assert rows["mapped"]["peak_bytes"] < 10**7
    assert rows["mapped"]["peak_resident_bytes"] > rows["default"]["peak_resident_bytes"] + 5e7


@pytest.mark.parametrize("width", [30, 38, 39, 49, 50, 51])
def test_a_fitted_table_loses_no_character(width, monkeypatch, capsys):
    monkeypatch.setattr("aoc.display.tables.WIDTH_IN_A_PIPE", width)
    cells = ["a-name-of-some-length", "", "123456789", "987654321", "11 MB"]
    show_grid(Grid("", ["impl", "", ">a", ">b", ">c"], [cells], expendable=("", ">a", ">b")))
    _, headers, row = capsys.readouterr().out.splitlines()
    assert row.endswith("  11 MB")
    assert len(headers.split()) == 2 + (width >= 39) + (width >= 50)


@posix_only
@pytest.mark.parametrize("columns", [80, 100])
def test_the_table_has_a_line_for_each_row_in_a_narrow_terminal(user, pebbles, columns):
    pebbles("def part1_with_a_rather_long_name(jars): return sum(jars)")
    terminal = user.terminal("compare", 1, "-p", 1, *ONE_SAMPLE, COLUMNS=str(columns))
    lines = terminal.read().splitlines()
    at = next(at for at, line in enumerate(lines) if "median" in line)
    assert lines[at].split()[-2:] == ["memory", "resident"]
    assert {line.split()[1] for line in lines[at + 1 : at + 3]} == {
        "default",
        "with_a_rather_long_name",
    }
    assert all(len(line) <= columns and line.endswith("B") for line in lines[at + 1 : at + 3])
