import json

import pytest


def test_with_no_input_and_no_token_the_example_stands_in_and_is_never_saved(user):
    user.copy_days("day07.py", "day07.toml")
    outcome = user.aoc("run", 7, "--part", 2)
    assert outcome.out == '2023/07 part 2  5905  right  (example "five hands", not a real input)\n'
    assert "inputs/2023/07.txt" in outcome.err
    assert "Not saved" in user.aoc("run", 7, "--save", expect=2).err
    assert not list(user.root.rglob("*.answers.json"))


def test_json_has_the_fixed_keys(user):
    user.day(input="5\n6\n")
    [result] = user.aoc("run", 1, "--part", 2, "--json").json["results"]
    assert result.pop("seconds") > 0
    fixed = {"puzzle": "2023/01", "part": 2, "impl": "default", "input": "inputs/2023/01.txt"}
    fixed |= {"status": "ok", "answer": "30", "expected": None, "error": None}
    assert fixed.items() <= result.items()


def test_an_error_is_one_json_document_too(user):
    document = user.aoc("run", 1, "--json", expect=2).json
    assert (document["results"], document["error"]) == ([], "There is no days/day01.py.")


def test_saved_answers_make_run_all_a_regression_check(user):
    user.day(input="5\n6\n")
    user.day(input="7", number=2)
    user.day(examples=None, number=3)
    user.aoc("run", "all", "--save")
    assert "Total for 3 days: 4 right, 2 skipped in " in user.aoc("run", "all").out
    user.extend("days/day01.py", "def part1(jars): return 12\ndef part2(jars): pass")
    out = user.aoc("run", "all", expect=1).out
    assert "12  wrong, expected 11" in out
    assert "unsolved, expected 30" in out


def test_known_answers_belong_to_one_input_and_its_own_parameters(user):
    user.day("def part1(text, *, n=1): return len(text) * n", None, input="abc\n")
    user.aoc("run", 1, "--save")
    same = user.write("copy.txt", "abc\r\n".encode("utf-16"))
    assert user.aoc("run", 1, "--input", same, "--json").column("status") == ["right"]
    assert user.aoc("run", 1, "--param", "n=2", "--json").column("status") == ["ok"]
    user.write("inputs/2023/01.txt", "abd\n")
    assert user.aoc("run", 1, "--json").column("status") == ["ok"]


@pytest.mark.parametrize(
    "content", ["{", "[]", "{}", '{"version": 2}', '{"version": 1, "inputs": {"x": {"part1": 5}}}']
)
def test_a_damaged_answers_file_is_named_and_left_alone(user, content):
    user.day(input="5")
    user.write("inputs/2023/01.answers.json", content)
    assert "01.answers.json" in user.aoc("run", 1, "--save", expect=2).err
    assert user.read("inputs/2023/01.answers.json") == content


def test_racing_saves_lose_nothing(user):
    user.day()
    racers = [user.start("run", 1, "--save", "--input", user.write(n, n)) for n in "2345"]
    assert [user.finish(racer).status for racer in racers] == [0] * 4
    assert len(json.loads(user.read("inputs/2023/01.answers.json"))["inputs"]) == 4


def test_an_empty_or_huge_input_is_refused(user):
    user.day(input="\n \n")
    assert "01.txt is empty" in user.aoc("run", 1, expect=2).err
    with user.write("huge", "").open("wb") as sparse:
        sparse.truncate(256 * 2**20 + 1)
    assert "larger than 256 MiB" in user.aoc("run", 1, "--input", "huge", expect=2).err


def test_a_stored_input_needs_no_heavy_import(user):
    user.day(input="5")
    user.log_in()
    user.aoc("run", 1)  # The first run takes a lock, to keep the input out of git.
    err = user.aoc("run", 1, "--memory", "none", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert {"typer", "aoc.runner.returned_answers"} <= imported
    assert not imported & {"aocd", "pytest", "rich", "psutil", "filelock", "bs4", "urllib3"}
