"""Which printed answers are confirmed, and which part they answer. The input's sum is 60."""

import pytest

READS = "jars = [int(line) for line in open('input.txt')]\n"
EXAMPLE = "[[example]]\ninput = '''\n{}\n'''\n{}"
SUMS_TO_3 = EXAMPLE.format("1\n1\n1", "part1 = 3")
INPUT = "10\n20\n25\n5\n"


PRINTS = [
    ("print(sum(jars))", "60", None),
    ("print(sum(jars))\nprint(None)", "60", None),
    ("print('rows', len(jars))\nprint('Part 1:', sum(jars))", "60", None),
    ("for jar in jars: print('jar', jar)\nprint('sum', sum(jars))", "60", None),
    ("print('rows', len(jars))\nprint(sum(jars))", "4", "not printed as"),
    ("print(sum(jars))\nprint(0)", "60", "part 2 is locked"),
    ("print(sum(jars) if len(jars) == 3 else 'rows 4')", "4", "not printed as"),
    ("print('Part 1:', sum(jars))\n1 / 0", "60", "did not end normally"),
]


def test_a_printed_answer_is_confirmed_or_in_doubt(user):
    for number, (prints, _, _) in enumerate(PRINTS, 1):
        user.day(READS + prints, SUMS_TO_3, input=INPUT, number=number)
    results = user.aoc("run", "all", "--part", 1, "--json").json["results"]
    for (prints, answer, doubt), result in zip(PRINTS, results, strict=True):
        assert result["answer"] == answer, prints
        assert doubt in result["doubt"] if doubt else result["doubt"] is None, prints


def test_a_count_that_equals_the_examples_answer_is_not_posted(user, site):
    user.day(f"{READS}print('rows', len(jars))\nprint(sum(jars))", SUMS_TO_3)
    assert "in doubt" in user.aoc("submit", 1, expect=1).text
    assert site.posts == []


def test_once_part_1_is_known_an_example_confirms_the_second_of_two_values(user):
    examples = EXAMPLE.format("1\n2", "part1 = 3\npart2 = 2")
    user.day(f"{READS}print(sum(jars))\nprint(max(jars))", examples, input=INPUT)
    user.aoc("run", 1, "--part", 1, "--save", "--force")
    results = user.aoc("run", 1, "--json").column("status", "answer", "doubt")
    assert results == [("right", "60", None), ("ok", "25", None)]


def test_an_only_value_that_fails_its_example_is_wrong_for_the_latest_part(user):
    user.day(f"{READS}print(41 * len(jars))", EXAMPLE.format("1", "part1 = 9\npart2 = 36"))
    results = user.aoc("test", 1, "--json", expect=1).column("part", "status", "answer")
    assert results == [(1, "unsolved", None), (2, "wrong", "41")]


@pytest.mark.parametrize(("known", "answer"), [("part1 = '1,2'", "30,100"), ("part1 = 3", "30100")])
def test_an_example_says_whether_commas_mark_thousands(user, known, answer):
    user.day(f"{READS}print('Part 1: 30,100')", EXAMPLE.format("1", known), input=INPUT)
    assert user.aoc("run", 1, "--part", 1, "--json").column("answer") == [answer]


def test_a_silent_script_with_parts_is_told_of_takes(user):
    source = "def p4a(lines): return len(lines)\ndef p4b(lines): return lines[0]\n"
    user.write("src/4.py", f"{source}if __name__ == '__main__':\n    p4a([*open(0)])\n    p4b('x')")
    user.write("inputs/2023/04.txt", INPUT)
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{day}.py"')
    assert '`takes = "lines"`' in user.aoc("run", 4).text
    user.extend("pyproject.toml", 'takes = "lines"')
    assert user.aoc("run", 4, "--json").column("answer") == ["4", "10"]


@pytest.mark.parametrize("printed", ["max(jars)", "'Part 2:', jars"])
def test_a_part_that_is_printed_in_a_way_that_is_not_read_gets_a_hint(user, printed):
    user.day(f"{READS}print('Part 1:', sum(jars))\nprint({printed})", None, input=INPUT)
    second = user.aoc("run", 1, "--json").json["results"][1]
    assert second["status"] == "unsolved"
    assert "(?P<part2>" in second["hint"]


def test_a_script_that_may_test_its_arguments_name_is_in_doubt_without_that_file(user):
    source = """
        import sys
        steps = 309 if sys.argv[1] == "input.txt" else 10
        print("Part 1:", sum(map(int, open(sys.argv[1]))) + steps)
    """
    user.day(source, None, input=INPUT)
    [doubt] = user.aoc("run", 1, "--part", 1, "--json").column("doubt")
    assert "saved as days/input.txt" in doubt
    user.write("days/input.txt", INPUT)
    assert user.aoc("run", 1, "--part", 1, "--json").column("answer", "doubt") == [("369", None)]


def test_an_example_for_part_2_alone_leaves_part_1_its_line(user):
    example = "[[example]]\ninput = '2'\npart2 = 22"
    user.day(READS + "print(11)\nprint(22)", example, input="10")
    assert user.aoc("run", 1, "--json").column("answer") == ["11", "22"]
