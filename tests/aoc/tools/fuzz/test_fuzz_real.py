"""`--fuzz` with no generator."""

import signal

import pytest

from support.comparing import FRIEND, found_by
from support.user import PEBBLES, posix_only, wait_until

JARS = "\n".join(map(str, [*range(10, 50), 100, *range(50, 70)]))
READS_TWO_DIGITS = PEBBLES.replace("int(line)", "int(line[:2])")


@pytest.fixture
def friend(user):
    user.day(READS_TWO_DIGITS, input=JARS)
    user.write("days/day01_friend.py", FRIEND)


@pytest.mark.slow
def test_a_friends_script_shows_the_one_line_on_which_yours_goes_wrong(user, friend):
    user.write("inputs/2023/01.txt", JARS)
    user.aoc("run", 1, "--impl", "friend", "--save")
    outcome = user.aoc("compare", 1, "--fuzz", expect=1)
    assert "(cut from line 41 of inputs/2023/01.txt)\n\n    100\n" in outcome.out
    rows = [line.split() for line in outcome.out.splitlines()]
    assert ["default", "10", "2380", "(wrong)"] in rows
    assert ["friend", "100", "2470", "(right)"] in rows
    assert "Lines were edited" not in outcome.out
    found = found_by(user, "--save-example", "friend")
    assert (found["input"], found["lines"], found["generated_input"]) == ("100", [41], JARS)
    assert user.aoc("test", 1, "-p", 1, "--impl", "friend", "--json").column("answer") == [
        "9",
        "100",
    ]


def test_an_example_or_a_given_file_is_enough_to_work_from(user):
    user.day(PEBBLES + "\n    def part2_b(jars): return math.prod(jars) + (3 in jars)")
    found = found_by(user)
    assert (found["source"], found["input"], found["part"]) == ("example 1", "3", 2)
    assert found_by(user, "--input", user.write("mine", "8\n3"))["source"] == "mine"


def test_a_crash_on_a_cut_input_is_not_the_finding(user):
    source = """
        def part1(text): return len(text.split()[2])
        def part1_b(text): return len(text.split()[0]) + ("x" in text)
    """
    user.day(source, None, input="a\nb\nc\nd\nx\ne")
    found = found_by(user)
    assert (found["answers"], len(found["input"].split())) == ({"default": "1", "b": "2"}, 3)


def test_a_crash_on_the_real_input_stays_the_same_crash(user):
    source = """
        def part1(text): return 1
        def part1_b(text):
            assert len(text.split()) > 1
            assert "x" not in text
            return 1
    """
    user.day(source, None, input="a\nb\nc\nd\nx\ne")
    found = found_by(user)
    assert (found["input"], list(found["errors"])) == ("x\ne", ["b"])


def test_an_edit_that_turns_too_low_into_too_high_is_not_taken(user):
    source = "def part1(text): return 50\ndef part1_b(text): return int(text)"
    user.day(source, None, input="900")
    assert found_by(user)["input"] == "51"


def test_a_cut_that_hangs_is_given_up_and_no_candidate_is_run_twice(user):
    source = """
        def part1(text):
            leave_mark("seen", repr(text))
            while "b" not in text: pass
            return 1
        def part1_b(text): return 1 + ("c" in text)
    """
    user.day(source, None, input="a\nb\nc\nd")
    assert found_by(user)["input"] == "b\nc"
    seen = user.read(user.home / "seen").splitlines()
    assert len(seen[:-1]) == len(set(seen))  # The last confirms the finding.


def test_with_no_difference_pieces_are_tried_and_said_to_prove_little(user, friend):
    user.day(PEBBLES + "\n    def part1_long(jars): return sum(jars) + 0 * jars[2]")
    out = user.aoc("compare", 1, "--fuzz", "--budget", 0.3).out
    assert "default, long and friend agree on 1 example, 1 real input and " in out
    assert "That proves little" in out


def test_a_piece_finds_what_the_whole_input_hides(user):
    source = "def part1(t): return max(t.split())\ndef part1_b(t): return max(t.split()[:-1])"
    user.day(source, None, input="c\nz\nd\ne\na")
    found = found_by(user, "--budget", 30)
    assert (len(found["input"].split()), found["errors"], found["cut"]) == (2, {}, True)


@pytest.mark.slow
def test_one_that_is_only_slow_on_the_real_input_is_compared_on_pieces(user):
    user.day(
        PEBBLES
        + "\n    def part1_slow(j):\n        while len(j) > 60: pass\n        return sum(j)",
        input=JARS,
    )
    outcome = user.aoc("compare", 1, "-p", 1, "--fuzz", "--timeout", 0.5, "--budget", 0.2)
    assert "slow had no answer to part 1 on inputs/2023/01.txt after 0.5 s" in outcome.err
    assert "agree on 1 example" in outcome.out
    assert "real input" not in outcome.out


def test_a_lone_implementation_is_told_to_find_a_friend(user):
    user.day(input=JARS)
    assert "days/day01_friend.py" in user.aoc("compare", 1, "--fuzz").out


def test_a_shared_wrong_answer_is_pointed_out(user):
    user.day("def part1(text): return 1\ndef part1_b(text): return 1")
    assert "where 9 is expected" in user.aoc("compare", 1, "--fuzz", "--budget", 0.1).err


def test_at_the_end_of_the_budget_the_best_so_far_is_given_and_is_saved_with_inputs(user, friend):
    arguments = ["--fuzz", "--budget", 1e-9, "--save-example", "friend"]
    outcome = user.aoc("compare", 1, *arguments, expect=1)
    assert "Time ran out" in outcome.out
    [kept] = user.root.glob("inputs/2023/01.fuzz-*.txt")
    assert kept.name in outcome.err
    assert kept.read_text().split() == JARS.split()
    assert "friend" not in user.read("days/day01.toml")
    user.aoc("compare", 1, "--fuzz", *arguments[3:], expect=1)
    assert "answer from friend" in user.read("days/day01.toml")


@posix_only
def test_ctrl_c_gives_the_best_so_far_and_goes_on_to_no_other_day(user):
    source = """
        import time
        def part1(text): return 1
        def part1_b(text):
            if len(text.split()) < 20:
                leave_mark("stuck")
            time.sleep(0.2 if len(text.split()) >= 20 else 60)
            return 2
    """
    user.day(source, None, input=JARS)
    user.day(source, None, input=JARS, number=2)
    process = user.start("compare", "all", "--fuzz", "--json")
    wait_until((user.home / "stuck").exists)
    process.send_signal(signal.SIGINT)
    outcome = user.finish(process)
    [found] = outcome.json["counterexamples"]
    assert (outcome.status, found["shrinking"]) == (1, "interrupted")
    assert 20 <= len(found["input"].split()) < 40


@pytest.mark.parametrize(("typed", "is_said"), [([], True), ([61], False)])
def test_a_wrong_submission_whose_examples_passed_points_to_why(user, site, typed, is_said):
    user.day(PEBBLES.replace("sum(jars)", "sum(jars) + (10 in jars)"))
    outcome = user.aoc("submit", 1, *typed, expect=1)
    assert site.posts == [(1, "61")]
    assert ("`aoc why 2023/01 --part 1`" in outcome.err) is is_said


def test_the_fewest_whole_lines_are_given_beside_an_edited_input(user):
    rows = ["........"] * 40
    rows[17] = "....#..."
    source = "def part1(t): return t.count('#')\ndef part1_blind(t): return 0"
    user.day(source, None, input="\n".join(rows))
    found = found_by(user)
    assert (found["input"], found["whole_lines"], found["lines"]) == ("#", rows[17], [18])
    assert found["whole_line_answers"] == {"default": "1", "blind": "0"}


@pytest.mark.slow
def test_two_bare_numbers_from_a_command_shrink(user):
    user.day(examples=None, input="\n".join(map(str, [*range(1, 30), 77, *range(2, 9)])))
    wrong = "import math\nn = [*map(int, open(0))]\nprint(sum(n) + (77 in n))\nprint(math.prod(n))"
    user.write("other/01.py", wrong)
    entry = 'name = "other"\nfiles = "other/{day}.py"\nrun = "{python} {file}"'
    user.extend("pyproject.toml", f"[[tool.aoc.solutions]]\n{entry}\n")
    found = user.aoc("compare", 1, "--fuzz", "--json", expect=1).json["counterexamples"]
    assert found[0]["input"].split() == ["77"]
