"""The value that is posted is the program's own. On the input, the answers are 60 and 6000."""

import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from aoc.model.result import Basis
from aoc.submit.posting import Candidate, objection_to
from support.pythons import other_python
from support.standin import OTHER_TOKEN
from support.user import HOME, NO_EXAMPLES, PEBBLE_EXAMPLES, PEBBLES, posix_only, wait_until

SAFE = Candidate("60", Basis.RETURNED)
READS = "import math\njars = [int(line) for line in open('input.txt')]\n"
MAIN = "\nif __name__ == '__main__':\n    text = open('input.txt').read()\n    "
PARSE = "def parse(text): return [int(line) for line in text.split()]\n"


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        *(({"basis": basis}, "posted") for basis in Basis),
        ({"basis": None}, "asked"),
        ({"doubt": "It is in doubt."}, "asked"),
        *(({"value": "0", "basis": b}, "asked") for b in Basis if b is not Basis.TYPED),
        ({"value": "-1"}, "asked"),
        ({"value": "-12"}, "posted"),
        ({"value": "0", "has_passed_an_example": True}, "asked"),
        ({"value": "TODO"}, "asked"),
        ({"value": "4,2"}, "asked"),
        ({"value": "CMZ", "has_passed_an_example": True}, "posted"),
        ({"value": "HI", "is_from_picture": True}, "posted"),
        ({"value": "TODO", "basis": Basis.TYPED}, "posted"),
        ({"value": "-1", "basis": Basis.TYPED}, "posted"),
        ({"value": "24", "basis": Basis.TYPED}, "posted"),
        ({"value": "6 0", "basis": Basis.TYPED}, "refused"),
        ({"value": "24"}, "asked"),
        ({"guessed_answers": {"60"}}, "asked"),
        ({"value": "24", "example_answers": {"24": "example 1"}}, "refused"),
        ({"example_answers": {"60": "example 1"}}, "refused"),
        ({"failed_example": "example 1", "doubt": "It is in doubt."}, "refused"),
        ({"has_read_input": False}, "refused"),
        ({"has_params": True}, "refused"),
        ({"other_input": "friend.txt"}, "refused"),
    ],
)
def test_the_short_list(change, outcome):
    objection = objection_to(replace(SAFE, **change), answers_on_page={"9", "24"})
    assert outcome == (
        "posted" if not objection else "asked" if objection.is_question else "refused"
    )


def refusal(user, site, *arguments):
    said = user.aoc("submit", 1, *arguments, "--json", expect=1).json
    assert (said["verdict"], site.posts) == ("refused", [])
    return said["message"]


@pytest.mark.parametrize("main_block", [True, False], ids=["a main block", "a script"])
def test_an_input_that_was_edited_by_hand_is_a_doubt(user, site, main_block):
    called = f"{PARSE}def part1(jars): return sum(jars){MAIN}print(part1(parse(text)))"
    user.day(called if main_block else f"{READS}print('Part 1:', sum(jars))", None)
    edited = user.write("days/input.txt", "12\n20\n30\n")
    assert "--input days/input.txt" in refusal(user, site)
    assert edited.read_text() == "12\n20\n30\n"


def test_a_file_that_only_the_main_block_opens_keeps_no_run_from_its_folder(user):
    part = "def part1(jars):\n print(jars, file=open('log', 'a'))\n return sum(jars)"
    user.day(f"{PARSE}{part}{MAIN}print(part1(parse(text)))", None, input="10")
    outcome = user.aoc("run", 1, "--json")
    assert outcome.column("answer", "doubt") == [("10", None)]
    assert user.read("log") == "[10]\n"


def test_a_debugging_line_does_not_pass_an_example(user, site):
    loop = "total = 0\nfor jar in jars:\n    total += jar\n    print(total)\nprint(total + 1)"
    user.day(READS + loop, PEBBLE_EXAMPLES.replace("part2 = 24", ""))
    assert user.aoc("test", 1, "--json", expect=1).column("status", "answer") == [("wrong", "10")]
    assert "fails on example 1" in refusal(user, site)


@pytest.mark.parametrize(
    "prints",
    [
        "print(len(jars))\nprint(sum(jars))",
        "print('--- Part 1: 2 digits ---')\nprint(sum(jars))",
        "print('Part 1: 7')\nprint(('.' * 99 + '\\n') * 100_000)\nprint('Part 1: 60')\n"
        "print(('.' * 99 + '\\n') * 100_000)",
    ],
    ids=["a count first", "a heading", "a flood"],
)
def test_a_guessed_reading_is_asked_about_with_the_way_to_settle_it(user, site, prints):
    user.day(READS + prints, NO_EXAMPLES)
    assert "`Part 1: VALUE`" in refusal(user, site)


def test_with_no_terminal_a_doubt_is_given_once(user, site):
    user.day(f"{READS}print(sum(jars))", NO_EXAMPLES)
    said = user.aoc("submit", 1, expect=1)
    assert said.text.count("`Part 1: VALUE`") == 1
    assert "Not sent. It is in doubt." in said.out


def test_a_returned_minus_one_is_asked_about(user, site):
    user.day("def part1(text): return text.find('x')", NO_EXAMPLES)
    assert "no answer" in refusal(user, site)


def test_the_pages_example_answer_is_refused_with_no_example_stored(user, site):
    user.day(f"{READS}jars = [2, 3, 4]\nprint('Part 1:', sum(jars))", NO_EXAMPLES)
    assert "puzzle's page" in refusal(user, site)


def test_a_placeholder_is_neither_posted_nor_saved(user, site):
    user.day("def part1(text): return 'TODO'", NO_EXAMPLES)
    assert "passed no example" in refusal(user, site)
    assert "passed no example" in user.aoc("run", 1, "--save", expect=1).err
    assert user.aoc("run", 1, "--json").column("status") == ["ok"]


def test_text_is_posted_and_saved_once_an_example_passes(user, site):
    example = "[[example]]\ninput = 'a b'\npart1 = 'a-b'"
    user.day("def part1(text): return '-'.join(text.split())", example)
    assert user.aoc("submit", 1, "--dry-run", "--json").json["answer"] == "10-20-30"
    assert "Saved" in user.aoc("run", 1, "--save").err


def test_the_examples_of_a_part_that_the_browser_unlocked_are_tried(user, site):
    user.day(PEBBLES.replace("math.prod(jars)", "max(jars)"), PEBBLE_EXAMPLES.split("part2")[0])
    site.solve_in_browser(1, 1)
    assert "fails on example 2" in refusal(user, site)


def test_a_solved_day_shows_no_doubt(user, site):
    user.day(f"{READS}print(sum(jars))\nprint(math.prod(jars))\n1 / 0", None)
    user.write("days/input.txt", "1\n2\n")
    site.solve_in_browser(1, 2)
    user.aoc("fetch", 1)
    assert user.aoc("run", "all", "--json").column("status", "doubt") == [("right", None)] * 2


@pytest.mark.toolchain
@pytest.mark.skipif(sys.version_info >= (3, 12), reason="our own Python has that syntax")
def test_syntax_that_is_newer_than_ours_is_parsed_by_the_python_that_runs_it(user):
    source = """
        type Lines = list[str]
        def part1[T](lines):
            seen = {"n": len(lines)}
            assert f"{seen["n"]}" + f"{"\\n".join(lines)}"
            return len([line for line in lines])
    """
    user.write("src/01.py", source)
    user.write("inputs/2023/01.txt", "10\n20\n30")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    outcome = user.aoc("run", 1, "--part", 1, "--python", other_python("newest"), "--json")
    assert outcome.column("answer", "doubt") == [("3", None)]


@pytest.mark.parametrize(
    "memo",
    [
        "@functools.cache\ndef at(i): return grid[i]",
        "known = {}\ndef at(i): return known.setdefault(i, grid[i])",
        "def at(i, known={}): return known.setdefault(i, grid[i])",
        "class Memo: known = [{}]\ndef at(i): return Memo.known[0].setdefault(i, grid[i])",
    ],
    ids=["functools", "a global", "a default", "a class"],
)
def test_in_the_api_an_examples_values_never_reach_the_input(user, site, memo):
    part = "def part1(text):\n global grid\n grid = [*map(int, text.split())]\n"
    part += " return sum(map(at, range(len(grid))))"
    submits = "day = aoc.puzzle(1)\nday.submit(day.check(part1)[-1])"
    user.aoc("-c", f"import aoc, functools\n{memo}\n{part}\n{submits}", program=[sys.executable])
    assert site.posts == [(1, "60")]


def test_the_api_remembers_a_failed_check_and_knows_what_a_result_is_for(user, site):
    user.write(user.aocd / "tokens.json", f'{{"two": "{OTHER_TOKEN}"}}')
    source = """
        import aoc
        example, _ = aoc.puzzle(1).check(lambda text: 61)
        print(aoc.puzzle(1).submit(61).message)
        def part1(text): return sum(map(int, text.split()))
        *_, theirs = aoc.puzzle(1, account="two").check(part1)
        *_, result = aoc.puzzle(1).check(part1)
        for misuse in ((example,), (result, 2), (theirs,)):
            try:
                aoc.puzzle(1).submit(*misuse)
            except aoc.AocError as error:
                print(error.cause)
        print(aoc.puzzle(1).submit(result).message)
    """
    assert user.aoc(user.write("cells.py", source), program=[sys.executable]).out.splitlines() == [
        "Not sent. It fails on example 1, in the last `check`.",
        "That result is for example 1.",
        "That result is for 2023/01 part 1.",
        "That result is for inputs/2023/01.two.txt.",
        "Right!",
    ]
    assert site.posts == [(1, "60")]


def test_the_api_holds_back_a_value_that_the_last_check_did_not_give(user, site):
    source = """
        import aoc
        jars = []
        def part1(text):
            jars.extend(map(int, text.split()))
            return sum(jars)
        day = aoc.puzzle(1)
        day.check(part1)
        print(day.submit(part1(day.input)).message)
        print(day.submit(60).message)
    """
    said = user.aoc(user.write("cells.py", source), program=[sys.executable]).out
    assert said.splitlines() == ["Not sent. The last `check` gave 60 for part 1.", "Right!"]
    assert site.posts == [(1, "60")]


@pytest.mark.parametrize(
    ("checked", "reason"),
    [("part1, part2", "gave 6000 for part 2"), ("part1", "`check` has not run yet")],
)
def test_the_api_does_not_post_a_changed_part_1_as_part_2(user, site, checked, reason):
    site.solve_in_browser(1, 1)
    source = f"""
        import aoc, math
        def part1(text): return sum(int(jar) + 1 for jar in text.split())
        def part2(text): return math.prod(map(int, text.split()))
        day = aoc.puzzle(1)
        day.check({checked})
        print(day.submit(part1(day.input)).message)
    """
    assert reason in user.aoc(user.write("cells.py", source), program=[sys.executable]).out
    assert site.posts == []


def test_the_api_does_not_post_for_a_stored_input_of_somebody_elses(user, site):
    user.write("inputs/2023/01.txt", "5\n6\n")
    source = "import aoc\nday = aoc.puzzle(1)\nprint(day.submit(len(day.input)).message)"
    assert "not this account's" in user.aoc("-c", source, program=[sys.executable]).out
    assert site.posts == []


def test_the_api_runs_a_function_named_part2_as_part_2(user):
    user.day(input="5\n6")
    source = "import aoc\nfrom days.day01 import *\n"
    source += "print([(r.part, r.answer) for r in aoc.puzzle(1).check(part2, parse=parse)])"
    assert user.aoc("-c", source, program=[sys.executable]).out == "[(2, '24'), (2, '30')]\n"


def test_the_run_button_loads_a_helper_outside_the_workspace_afresh(user):
    helper = "import functools\ngrid = []\n@functools.cache\ndef at(i): return grid[i]"
    user.write(user.home / "lib/helper.py", helper)
    source = f"""
        import sys
        sys.path.append({str(user.home / "lib")!r})
        import helper
        def part1(text):
            helper.grid[:] = map(int, text.split())
            return sum(map(helper.at, range(3)))
        if __name__ == "__main__":
            import aoc
            aoc.main(__file__)
    """
    user.day(source, input="10\n20\n30")
    assert "part 1  60 " in user.aoc("days/day01.py", program=[sys.executable]).out


SLOW = """
    import time
    def part1(text):
        jars = [int(line) for line in text.split()]
        if jars[0] > 2:
            leave_mark("runs")
            time.sleep(0.11)
        return sum(jars)
"""


@pytest.fixture
def soon_slow(user):
    user.set_constant("aoc.solving.last_runs.SLOW_SECONDS", 0.1)


def test_a_slow_run_shows_the_command_that_sends_its_value(user, site, soon_slow):
    user.day(SLOW)
    command = user.aoc("run", 1).err.split("`")[1]
    user.aoc(*command.split()[1:])
    assert site.posts == [(1, "60")]
    assert (user.home / "runs").read_text() == "\n"


@pytest.mark.parametrize("fault", ["a failing example", "another input"])
def test_a_slow_run_offers_no_command_that_the_guards_would_refuse(user, site, soon_slow, fault):
    user.day(SLOW)
    user.aoc("fetch", 1)
    if fault == "another input":
        user.write("inputs/2023/01.txt", "70\n7\n")
    else:
        user.day(SLOW, PEBBLE_EXAMPLES.replace("= 9", "= 8"))
    outcome = user.aoc("run", 1)
    assert "part 1" in outcome.out
    assert "aoc submit" not in outcome.text


@posix_only
def test_the_watch_forces_out_the_very_value_that_was_held_back(user, site):
    counts = f"""
        def part1(text):
            leave_mark("runs")
            return "run" + str(len(({HOME} / "runs").read_text()))
    """
    user.day(counts, NO_EXAMPLES)
    watch = user.terminal("run", 1, "--watch")
    watch.expect("Watching")
    watch.send("s")
    watch.expect(r"\[y/N\]")
    watch.sendline("n")
    watch.expect("press !")
    watch.send("!")
    watch.expect("Wrong")
    assert site.posts == [(1, "run2")]


@pytest.mark.slow
@posix_only
def test_the_watch_does_not_reuse_a_run_during_which_a_data_file_was_saved(user, site):
    source = """
        import time
        def part1(text):
            extra = int(open("extra.txt").read())
            leave_mark("read")
            time.sleep(2.05 * extra)
            return 60 + extra
    """
    user.day(source, NO_EXAMPLES)
    user.write("extra.txt", "1")
    watch = user.terminal("run", 1, "--watch")
    wait_until((user.home / "read").exists)
    user.write("extra.txt", "0")
    watch.expect("Watching")
    watch.send("s")
    watch.expect("Right!")
    assert site.posts == [(1, "60")]


@pytest.mark.slow
@posix_only
def test_the_watch_asks_before_it_runs_a_slow_part_again(user, site, soon_slow):
    user.day(SLOW, None)
    watch = user.terminal("run", 1, "--watch")
    watch.expect("Watching")
    watch.send("?")
    watch.expect("!  sends")
    watch.send("s")
    watch.expect(r"Send 60 from that run.*\[y/N\]")
    watch.sendline("y")
    watch.expect("Right!")
    assert (user.home / "runs").read_text() == "\n"


DEBUGGING = [
    "print(len(jars))",
    "print('Loaded', len(jars), 'lines')",
    "print(jars)",
    "for jar in jars: print(jar)",
    "for n in range(1, 4): print(sum(jars[:n]))",
    "for n in range(1, 3): print('Part {part}:', sum(jars[:n]))",
    "print('--- Part {part}: 2 digits ---')",
    "print('Part {part}: working')",
    "print('Part {part}')",
    "print('Part {part}:', {function}([2, 3, 4]))",
    "print({function}([5, 7]))",
    "print('took', 0.25, 's')",
    "print('best so far:', max(jars))",
]
ANSWERING = [
    "print({function}(jars))",
    "print('Part {part}:', {function}(jars))",
    "print(f'Part {part}: {{{function}(jars)}} (1.2ms)')",
    "print('Answer:', {function}(jars))",
    "print(f'Part {part}: {{{function}(jars)}}, steps: {{len(jars)}}')",
    "print(f'After {{len(jars)}} jars the total is {{{function}(jars)}}')",
    "1 / 0",
    "assert len(jars) == 3 and jars[0] == 2; print({function}(jars))",
]
SECTIONS = st.tuples(
    st.lists(st.sampled_from(DEBUGGING), max_size=2),
    st.sampled_from(ANSWERING),
    st.lists(st.sampled_from(DEBUGGING[:3] + DEBUGGING[-2:]), max_size=1),
)

PLAIN_SECTIONS = [([DEBUGGING[0]], ANSWERING[1], []), ([], ANSWERING[2], [DEBUGGING[2]])]


@pytest.mark.slow
@settings(
    derandomize=True,
    max_examples=8,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    sections=st.lists(SECTIONS, min_size=1, max_size=2),
    is_on_sample=st.sampled_from([False, False, False, True]),
    has_example=st.booleans(),
)
@example(sections=PLAIN_SECTIONS, is_on_sample=False, has_example=False)
@example(sections=PLAIN_SECTIONS, is_on_sample=False, has_example=True)
def test_whatever_a_script_prints_only_its_true_answer_is_sent(
    user, site, sections, is_on_sample, has_example
):
    source = READS + ("jars = [2, 3, 4]\n" if is_on_sample else "")
    for part, (before, answering, after) in enumerate(sections, 1):
        for line in (*before, answering, *after):
            source += line.format(part=part, function=["sum", "math.prod"][part - 1]) + "\n"
    site.solve_in_browser(2, 1)
    # Day 1 has no star and day 2 has one, so each is open for the part of its own number.
    for part, truth in ((1, "60"), (2, "6000")):
        user.day(source, PEBBLE_EXAMPLES if has_example else NO_EXAMPLES, number=part)
        said = user.aoc("submit", part, "-p", part, "--dry-run", "--json", expect=None).json
        assert said["verdict"] == "refused" or said["answer"] == truth, source
        if sections == PLAIN_SECTIONS and not is_on_sample:
            assert said["verdict"] != "refused", said["message"]


def test_a_script_that_submits_candidates_in_turn_is_asked_about(user, site):
    source = "from aocd import data, submit\nfor jar in data.split(): submit(jar, part='a')"
    user.day(source, NO_EXAMPLES)
    assert "other values" in refusal(user, site)
