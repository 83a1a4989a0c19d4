"""A function's answer is posted unasked only if its file, run as itself, prints the same one."""

import pytest

from support.comparing import QUICK
from support.standin import OTHER_TOKEN
from support.user import NO_EXAMPLES, PEBBLES

PARSE = "def parse(text): return [int(line) for line in text.split()]\n"
STEPS = f"{PARSE}def part1(jars, steps=10): return sum(jars) + steps\n"
GUARD = "\nif __name__ == '__main__':\n    "
MAIN = f"{GUARD}text = open('input.txt').read()\n    "
UNCONFIRMED = {
    "an argument": (f"{STEPS}{MAIN}print(part1(parse(text), 309))", "prints 369"),
    "a last step": (f"{STEPS}{MAIN}print('Part 1:', part1(parse(text)) + 1)", "prints 71"),
    "a small size and then the real one": (
        f"{STEPS}{MAIN}print(part1(parse(text)))\n    print(part1(parse(text), 309))",
        "prints 369",
    ),
    "a last step after the part's own print": (
        f"{PARSE}def part1(jars): return print(sum(jars)) or sum(jars)\ndef part2(jars): pass"
        f"{MAIN}print(part1(parse(text)) + 1)",
        "prints 61 after 60",
    ),
    "a last step before a part 2 that fails": (
        f"{STEPS}def part2(jars): raise NotImplementedError"
        f"{MAIN}print(total := part1(parse(text)))\n    print(total + 1)\n    part2(text)",
        "prints 71 after 70",
    ),
    "a size that the command line may give": (
        f"import sys\n{STEPS}{MAIN}steps = int(sys.argv[1]) if sys.argv[1:] else 10"
        "\n    print('Part 1:', part1(parse(text), steps))",
        "line 7 takes a number",
    ),
    "a size that depends on the input's name": (
        f"import sys\n{STEPS}{GUARD}name = sys.argv[1]"
        "\n    print(part1(parse(open(name).read()), 309 if name == 'input.txt' else 10))",
        "temporary file",
    ),
    "a last step, and a part 2 that is still part 1": (
        f"{STEPS}def part2(jars): return part1(jars)"
        f"{MAIN}print(part1(parse(text)) + 1)\n    print(part2(parse(text)))",
        "prints 71",
    ),
    "a logged answer": (
        f"import logging\n{STEPS}{MAIN}logging.warning(part1(parse(text), 309))",
        "does not print",
    ),
    "a switch for the example": (
        f"TEST = True\nK = 10 if TEST else 309\n{PARSE}def part1(jars): return sum(jars) + K"
        f"{GUARD}print(part1(parse(open('example.txt' if TEST else 'input.txt').read())))",
        "does not read your input",
    ),
    "a switch for a missing sample": (
        f"TEST = True\nK = 10 if TEST else 309\n{PARSE}def part1(jars): return sum(jars) + K"
        f"{GUARD}print(part1(parse(open('input2.txt' if TEST else 'input.txt').read())))",
        "gives no answer",
    ),
    "a flag for the input": (
        f"import sys\n{STEPS}{GUARD}name, steps = ('input.txt', 309) if '--real' in sys.argv "
        "else ('example.txt', 10)\n    print(part1(parse(open(name).read()), steps))",
        "does not read your input",
    ),
    "its own main before the run button": (
        f"{STEPS}def main(): print(part1(parse(open('input.txt').read()), 309))"
        f"{GUARD}main()\n    import aoc\n    aoc.main(__file__)",
        "prints 369",
    ),
    "a value that is set before the run button": (
        f"K = 10\n{PARSE}def part1(jars): return sum(jars) + K"
        f"{GUARD}import aoc\n    K = 309\n    aoc.main(__file__)",
        "is run by itself",
    ),
    "a part that the top level calls and does not print": (
        f"{STEPS}answer = part1(parse(open('input.txt').read()), 309)",
        "does not print",
    ),
}
CONFIRMED = {
    "both parts": "print(part1(parse(text)))\n    print(part2(parse(text)))",
    "a value for debugging": "print(3)\n    print(part1(parse(text)))",
    "one part": "print(part1(parse(text)))",
    "a half-written part 2": "print('Part 1:', part1(parse(text)))\n    raise NotImplementedError",
}


@pytest.mark.parametrize(("source", "reason"), UNCONFIRMED.values(), ids=UNCONFIRMED)
def test_an_answer_that_the_file_does_not_print_is_a_question(user, site, source, reason):
    user.day(source, NO_EXAMPLES)
    user.write("days/example.txt", "2\n3\n")
    said = user.aoc("submit", 1, "--json", expect=1).json
    assert reason in said["message"]
    assert site.posts == []


@pytest.mark.parametrize("prints", CONFIRMED.values(), ids=CONFIRMED)
def test_a_main_block_that_prints_its_parts_needs_no_question(user, site, prints):
    user.day()
    user.extend("days/day01.py", MAIN + prints)
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


@pytest.mark.parametrize("stub", ["pass", "return 0", "return -1", "return 'TODO'"])
def test_a_main_block_that_prints_a_stub_for_part_2_needs_no_question(user, site, stub):
    source = PEBBLES.replace("return math.prod(jars)", stub)
    user.day(source.replace("return sum(", "print(len(jars)); return sum("), None)
    user.extend("days/day01.py", MAIN + CONFIRMED["both parts"])
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


@pytest.mark.slow
def test_a_main_block_that_goes_on_for_ever_is_read_as_far_as_it_got(user, site):
    user.set_constant("aoc.submit.main_block.SPARE_SECONDS", 1)
    user.day()
    user.extend("days/day01.py", f"{MAIN}print('Part 1:', part1(parse(text)))\n    while 1: pass")
    user.aoc("submit", 1)
    assert site.posts == [(1, "60")]


@pytest.mark.slow
def test_a_bare_value_confirms_nothing_if_the_file_was_cut_off(user, site):
    user.set_constant("aoc.submit.main_block.SPARE_SECONDS", 2)
    user.day(f"{STEPS}{MAIN}print(part1(parse(text)))\n    while 1: pass", NO_EXAMPLES)
    assert "is run by itself" in user.aoc("submit", 1, expect=1).out
    assert site.posts == []


def test_save_asks_about_the_main_block(user):
    user.day(f"{STEPS}{MAIN}print(part1(parse(text), 309))", None, input="10\n20\n30")
    assert "it prints 369" in user.aoc("run", 1, "--save", expect=1).err
    assert user.aoc("run", 1, "--part", 1, "--json").column("status") == ["ok"]


def test_compare_says_whose_main_block_it_did_not_run(user):
    user.day(PEBBLES, None, input="10\n20\n30")
    user.write("days/day01_friend.py", f"{STEPS}{MAIN}print(part1(parse(text), 0))")
    said = user.aoc("compare", 1, "--part", 1, *QUICK, expect=1).out
    assert "The main block of friend was not run" in said
    assert "The main block of default" not in said


@pytest.mark.parametrize("command", [["run", 1, "--submit"], ["submit", 1, "--account", "two"]])
def test_every_route_runs_the_main_block(user, site, command):
    user.write(user.aocd / "tokens.json", f'{{"two": "{OTHER_TOKEN}"}}')
    user.day(f"{STEPS}{MAIN}print(part1(parse(text), 309))", NO_EXAMPLES)
    assert "is run by itself" in user.aoc(*command, expect=1).out
    assert site.posts == []


def test_a_run_solves_the_day_once_and_in_place_for_any_account(user, site):
    user.write(user.aocd / "tokens.json", f'{{"two": "{OTHER_TOKEN}"}}')
    source = PEBBLES.replace("return sum(", "open('log', 'a').write('x'); return sum(")
    user.day(source)
    user.extend("days/day01.py", f"{MAIN}leave_mark('main')\n    print(part1(parse(text)))")
    assert user.aoc("run", 1, "--account", "two", "--json").column("answer") == ["8", "10"]
    assert user.read("log") == "x"
    assert not (user.home / "main").exists()
