import random

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.examples.edit import add_from_page, append_examples, remove_example
from aoc.examples.store import read_examples
from aoc.model.job import Case, Origin, Size
from aoc.workspace.registry import Registry


@pytest.fixture
def day(user):
    return Registry(user.root, 2023).planned(PuzzleId(2023, 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[[example]\n", "not valid TOML.*line 1"),
        ("[example]\ninput = 'x'", r"\[\[example\]\]"),
        ("[[examples]]\ninput = 'x'", "`examples` outside any example"),
        ("[[example]]\npart1 = 1", "example 1 has no input"),
        ("[[example]]\ninput = 5", "Make it a string"),
        ("[[example]]\ninput = 'x'\npart_1 = 1", "unknown key `part_1`"),
        ("[[example]]\ninput = 'x'\npart1 = [1]", "part1 is .1., which is no answer"),
        ("[[example]]\ninput = 'x'\nskip = ['part 2']", "`skip` has 'part 2'"),
        ("[[example]]\ninput = 'x'\nparams = 1", "Make it a table"),
    ],
)
def test_a_mistake_is_named_with_its_place(day, content, message):
    day.examples_path.write_text(content)
    with pytest.raises(SetupError, match=rf"day01\.toml.*{message}"):
        read_examples(day)


def test_any_text_survives_being_written_as_an_example(day):
    rng = random.Random(0)
    pieces = [
        "'",
        "'''",
        '"""',
        "\\",
        "\n",
        " ",
        "\t",
        "\x1b",
        "\x7f",
        "é",
        "[[example]]",
        "#",
        "0",
    ]
    texts = ["".join(rng.choices(pieces, k=8)) + "x" for _ in range(200)]
    answers = ["007", "-5", "9" * 30, 'a"\\b', "\x1bc"] * 40
    append_examples(day, [Case(t, t, {1: a}) for t, a in zip(texts, answers, strict=True)])
    assert [(e.label, e.text, e.expected[1]) for e in read_examples(day)] == [
        (f'example "{text}"', text, answer) for text, answer in zip(texts, answers, strict=True)
    ]


def test_part_2_joins_an_example_that_the_user_corrected(day):
    mine = "# mine\r\n[[example]]\r\ninput = 'fixed'  # by eye\r\npart1 = 9\r\n"
    day.examples_path.write_bytes(mine.encode())
    found = [Case("", "guess", {1: "9", 2: "24"}), Case("", "new", {2: "5"}, guessed=True)]
    assert add_from_page(day, found) == 2
    assert mine.encode() + b"part2 = 24\r\n" in day.examples_path.read_bytes()
    assert [(e.text, e.expected, e.guessed) for e in read_examples(day)] == [
        ("fixed", {1: "9", 2: "24"}, False),
        ("new", {2: "5"}, True),
    ]
    assert add_from_page(day, found) == 0


def test_a_guess_for_part_2_leaves_the_users_own_example_as_it_is(day):
    mine = "[[example]]\ninput = 'fixed'\npart1 = 9\nparams = { size = 7 }\nskip = ['heap']\n"
    day.examples_path.write_text(mine)
    assert add_from_page(day, [Case("", "guess", {1: "9", 2: "24"}, guessed=True)]) == 1
    assert mine in day.examples_path.read_text()
    assert [(e.text, e.expected, e.params, e.skip, e.guessed) for e in read_examples(day)] == [
        ("fixed", {1: "9"}, {"size": 7}, ("heap",), False),
        ("fixed", {2: "24"}, {"size": 7}, ("heap",), True),
    ]


def test_a_file_that_cannot_be_added_to_is_left_alone(day):
    inline = "example = [{ input = 'x', part1 = 1 }]\n"
    day.examples_path.write_text(inline)
    with pytest.raises(SetupError, match="left as it is"):
        append_examples(day, [Case("", "y", {1: "2"})])
    assert day.examples_path.read_text() == inline


def test_optional_parameters_wait_for_the_day_to_declare_them(user, day):
    user.day("def part1(text): return 100", None)
    append_examples(day, [Case("", "x", {1: "7"}, optional_params={"size": 7})])
    outcome = user.aoc("test", 1, "--json", expect=1)
    assert outcome.column("status") == ["wrong"]
    assert "`size=...`" in outcome.column("hint")[0]
    user.day("def part1(text, *, size=100): return size", None)
    user.aoc("test", 1)


def test_any_argument_with_a_default_is_a_parameter_except_the_input(user):
    source = "def parse(text='', base=1): return base\ndef part1(n=0, size=100): return n + size"
    user.day(source, "[[example]]\ninput = 'x'\npart1 = 9\nparams = { base = 2, size = 7 }")
    user.aoc("test", 1)
    [error] = user.aoc("test", 1, "--param", "n=1", "--json", expect=1).column("error")
    assert "(it has: base, size)" in error


def test_a_decorator_without_wraps_does_not_hide_a_parameter(user):
    source = """
        def timed(part): return lambda *given, **named: part(*given, **named)
        @timed
        def part1(text, size=100): return size
    """
    user.day(source, "[[example]]\ninput = 'x'\npart1 = 7\nparams = { size = 7 }")
    assert user.aoc("test", 1, "--part", 1, "--json").column("answer") == ["7"]


def test_skipping_the_only_example_is_no_failure_but_having_none_is(user):
    source = "def part1(text): return 1\ndef part2(text): return 2"
    user.day(source, "[[example]]\ninput = 'x'\npart2 = 5\nskip = ['part2']")
    assert "`skip`" in user.aoc("test", 1).err
    user.aoc("test", 1, "--part", 2)
    assert "--add" in user.aoc("test", 1, "--part", 1, expect=1).err


def test_examples_with_one_name_get_distinct_labels(day):
    append_examples(day, [Case(name, "x") for name in ("a", "b", "a")])
    labels = [example.label for example in read_examples(day)]
    assert labels == ['example "a" (1)', 'example "b"', 'example "a" (3)']


def test_part_2_joins_its_example_and_no_notes_are_written(day):
    first = Case("", "x", {1: "9"}, guessed=True, maybe_answers={1: ["4"]})
    add_from_page(day, [first])
    others, sizes = {1: ["4"], 2: ["a,b", "5"]}, {"days": Size(2, 50)}
    both = first._replace(expected={1: "9", 2: "7"}, maybe_answers=others, maybe_params=sizes)
    add_from_page(day, [both])
    assert read_examples(day) == [
        Case("example 1", "x", both.expected, origin=Origin.EXAMPLE, guessed=True)
    ]


FIRST = "[[example]]\ninput = '''\n#.\n#.'''\npart1 = 9\n"
SECOND = "[[example]]\ninput = 'y'\npart1 = 2\n[example.params]\nsteps = 3\n"
NOTE, OLD = "# The overlap.\n", "# [[example]]\n# input = 'z'\n"


@pytest.mark.parametrize(
    ("index", "left"), [(0, f"{NOTE}{SECOND}\n{OLD}"), (1, f"{FIRST}\n{NOTE}{OLD}")]
)
def test_removing_an_example_keeps_the_comments_around_it(day, index, left):
    day.examples_path.write_text(f"{FIRST}\n{NOTE}{SECOND}\n{OLD}")
    remove_example(day, index)
    assert day.examples_path.read_text() == left


def test_part_2_goes_before_the_next_examples_comment(day):
    day.examples_path.write_text(f"{FIRST}\n{NOTE}{SECOND}")
    add_from_page(day, [Case("", "#.\n#.", {1: "9", 2: "24"})])
    assert day.examples_path.read_text().endswith(f"{FIRST}part2 = 24\n\n{NOTE}{SECOND}")


def test_what_was_deleted_stays_deleted(day):
    first, both = Case("", "x", {1: "9"}), Case("", "x", {1: "9", 2: "24"})
    add_from_page(day, [first])
    remove_example(day, 0)
    assert (add_from_page(day, [first]), read_examples(day)) == (0, [])
    append_examples(day, [first])
    assert add_from_page(day, [both]) == 1
    without = day.examples_path.read_text().replace("part2 = 24\n", "")
    day.examples_path.write_text(without)
    assert (add_from_page(day, [both]), day.examples_path.read_text()) == (0, without)


@pytest.mark.parametrize(
    ("skip", "checked"),
    [
        ("part2", [(1, "default")]),
        ("default", [(2, "any")]),
        ("default:part2", [(1, "default"), (2, "any")]),
    ],
)
def test_an_example_can_be_marked_as_not_for_a_solution(user, skip, checked):
    source = "def part1(t): return 1\ndef part2(t): 1 / 0\ndef part2_any(t): return 2"
    user.day(source, f"[[example]]\ninput = 'x'\npart1 = 1\npart2 = 2\nskip = ['{skip}']")
    assert user.aoc("test", 1, "--json").column("part", "impl") == checked


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newlines", [("\n", "\n"), ("\r\n", "\r\n"), ("\r\n", "\n")])
def test_a_file_is_edited_alike_however_it_was_saved(day, codec, newlines):
    saved = "# mine{0}[[example]]{1}input = '''{0}1{1}2{0}'''{1}part1 = 3{0}".format(*newlines)
    day.examples_path.write_bytes(saved.encode(codec))
    add_from_page(day, [Case("", "1\n2", {1: "3", 2: "2"}), Case("", "5", {2: "5"})])
    examples = [(case.text, case.expected) for case in read_examples(day)]
    assert examples == [("1\n2", {1: "3", 2: "2"}), ("5", {2: "5"})]
    assert saved in day.examples_path.read_bytes().decode(codec)
    remove_example(day, 1)
    assert add_from_page(day, [Case("", "5", {2: "5"})]) == 0
