"""The rule of timing, and the ways in which a solution could get round it.

A sleep stands for work, so that each test needs only a lower bound, or a very wide margin.
"""

import os

import pytest

from support.comparing import ONE_SAMPLE, QUICK

CACHED = """
    import os, time

    def part1(text):
        if not os.path.exists("cache.pkl"):
            time.sleep(0.2)
            with open("cache.pkl", "w") as file:
                file.write(str(sum(map(int, text.split()))))
        return open("cache.pkl").read()
"""
SUM = "def part1(text): return sum(map(int, text.split()))\n"
SCRIPT = "jars = list(map(int, open('input.txt')))\n"


def rows_on(outcome, label="inputs/2023/01.txt"):
    return {(r["impl"], r["part"]): r for r in outcome.json["results"] if r["input"] == label}


@pytest.mark.slow
@pytest.mark.quick
def test_own_work_counts_and_a_library_does_not_wherever_either_is(user):
    user.write("site-packages/heavy.py", "import time\ntime.sleep(0.4)")
    user.env["PYTHONPATH"] += os.pathsep + str(user.root / "site-packages")
    user.write("days/_table.py", "import time, heavy\ntime.sleep(0.05)")
    user.day(f"import heavy, days._table\n{SUM}", None, input="1\n2")
    user.write("days/day01_late.py", "def part1(text):\n    import days._table\n    return 3")
    user.write("days/day01_script.py", f"import days._table\n{SCRIPT}print('Part 1:', sum(jars))")
    rows = rows_on(user.aoc("compare", 1, "-p", 1, *ONE_SAMPLE, "--json"))
    assert len(rows) == 3
    for row in rows.values():
        assert 0.05 <= row["seconds"] < 0.4 <= row["import_seconds"]
    for name in ("late", "script"):
        (user.root / f"days/day01_{name}.py").unlink()
    user.aoc("bench", *ONE_SAMPLE, "--target", 0.01, expect=1)


def test_an_error_in_an_import_shows_no_frame_of_ours(user):
    user.write("days/_broken.py", "1 / 0")
    user.day("def part1(text):\n    import days._broken", None, input="1")
    [traceback] = user.aoc("run", 1, "-p", 1, "--json", expect=1).column("traceback")
    assert traceback.count('File "') == 2


@pytest.mark.slow
def test_a_cache_neither_wins_nor_answers_for_another_input(user):
    user.day(CACHED, None, input="1\n2")
    user.write("days/day01_plain.py", SUM)
    user.write("inputs/2023/01.ann.txt", "5")
    user.aoc("run", 1)
    user.aoc("run", 1)
    assert "(may be cached)" in user.aoc("status", "--markdown").out
    outcome = user.aoc("compare", 1, *ONE_SAMPLE, "--json")
    row = rows_on(outcome)["default", 1]
    assert (row["rank"], row["withheld_files"], row["seconds"] >= 0.2) == (2, ["cache.pkl"], True)
    assert rows_on(outcome, "inputs/2023/01.ann.txt")["default", 1]["answer"] == "5"
    assert user.aoc("compare", 1, "--fuzz", *QUICK, "--json").json["counterexample"] is None
    assert user.aoc("bench", *ONE_SAMPLE, "--json").json["total_seconds"] >= 0.2
    assert user.read("cache.pkl") == "3"


def test_a_solution_that_needs_another_file_is_not_first_and_meets_no_target(user):
    user.write("kept.txt", "3")
    user.day("def part1(text): return open('kept.txt').read()", None, input="1\n2")
    [day] = user.aoc("bench", *ONE_SAMPLE, "--target", 9, "--json", expect=1).json["results"]
    assert (day["status"], "kept.txt" in day["why"]) == ("files", True)
    user.write("days/day01_plain.py", f"import time\ntime.sleep(0.1)\n{SUM}")
    rows = rows_on(user.aoc("compare", 1, *ONE_SAMPLE, "--json"))
    assert [(row["rank"], row["other_files"]) for row in rows.values()] == [
        (None, ["kept.txt"]),
        (1, []),
    ]


def test_an_answer_that_depends_on_the_order_of_a_set_is_caught(user):
    source = "def part1(text): return ','.join(set(text.split()))\npart1_twin = part1"
    user.day(source, None, input=" ".join("abcdefghijkl"))
    outcome = user.aoc("compare", 1, *ONE_SAMPLE, "--json", expect=1)
    assert outcome.column("rank") == [None, None]
    outcome = user.aoc("compare", 1, "--impl", "twin", "--json", expect=1)
    assert "changes from run to run" in outcome.column("error")[0]


def test_each_part_is_ranked_whatever_the_others_lack(user, pebbles):
    pebbles("def part2_fast(jars): return part2(jars)")
    timed = "print(f'Part 1: {sum(jars)} (1µs)\\nPart 2: {math.prod(jars)} (2µs)')"
    user.write("days/day01_timed.py", f"import math\n{SCRIPT}{timed}".replace("µ", "u"))
    user.write("days/day01_crash.py", f"{SCRIPT}print('Part 1:', jars[9])")
    outcome = user.aoc("compare", 1, *ONE_SAMPLE, "--json", expect=1)
    rows = rows_on(outcome)
    assert {key for key, row in rows.items() if row["rank"]} == {
        *(("default", 1), ("timed", 1)),
        *(("default", 2), ("timed", 2), ("fast", 2)),
    }
    assert rows["timed", 2]["process_seconds"] > rows["timed", 2]["solve_seconds"] == 2e-6
    assert outcome.json["both_parts"] == []


@pytest.mark.parametrize("settled_by", ["the accepted answer", "another solution", "nothing"])
def test_a_doubt_that_is_settled_leaves_the_rank(user, settled_by):
    user.day(f"{SCRIPT}print('Part 1: the sum is', sum(jars))", None, input="1\n2")
    if settled_by == "the accepted answer":
        user.aoc("answer", 1, 3)
    elif settled_by == "another solution":
        user.write("days/day01_plain.py", SUM)
    row = rows_on(user.aoc("compare", 1, *ONE_SAMPLE, "--json"))["default", 1]
    assert (row["rank"] is None, row["doubt"] is not None) == (settled_by == "nothing",) * 2


def test_reading_a_sample_or_the_stored_input_is_no_reason_for_a_mark(user):
    user.write("sample.txt", "1")
    reading = "open('sample.txt').read()\nopen('inputs/2023/01.txt').read()\n"
    user.day(f"{reading}{SUM}", None, input="1\n2")
    row = rows_on(user.aoc("compare", 1, *ONE_SAMPLE, "--json"))["default", 1]
    assert (row["rank"], row["other_files"], row["withheld_files"]) == (1, [], [])


@pytest.mark.toolchain("gcc")
def test_a_program_in_another_language_is_run_without_its_cache(user):
    user.day(SUM, None, input="1\n2")
    user.write("inputs/2023/01.ann.txt", "5")
    user.aoc("new", 1, "--impl", "c")
    source = """
        #include <stdio.h>
        int main(void) {
            int sum = 0, jar;
            while (scanf("%d", &jar) == 1) sum += jar;
            FILE *memo = fopen("memo.bin", "rb");
            if (memo) sum = fgetc(memo); else fputc(sum, fopen("memo.bin", "wb"));
            printf("Part 1: %d\\n", sum);
        }
    """
    user.write("days/day01.c", source)
    user.aoc("run", 1, "--impl", "c")
    outcome = user.aoc("compare", 1, *ONE_SAMPLE, "--json")
    assert rows_on(outcome)["c", 1]["withheld_files"] == ["days/memo.bin"]
    assert rows_on(outcome, "inputs/2023/01.ann.txt")["c", 1]["answer"] == "5"
