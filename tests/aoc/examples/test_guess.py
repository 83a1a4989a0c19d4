"""Every page here is invented."""

import random

import pytest

from aoc.basics.calendar import Date
from aoc.examples.from_page import examples_on
from aoc.examples.guess.rules import guess_examples
from aoc.site.pages import read_page, soup_of
from support.standin import document


def block(introduction, text):
    return f"<p>{introduction}</p><pre><code>{text}\n</code></pre>"


def says(result, words="That makes"):
    return f"<p>{words} <code><em>{result}</em></code>.</p>"


FIRST = block("Jars are listed. For example:", "1 2")
ASK = "<p>What is your label worth?</p>"
CASES = {
    "leading spaces and entities": (
        [block("For example:", "  &lt;<em>a</em>\n b") + says(5)],
        [("  <a\n b", {1: "5"})],
    ),
    "a diagram comes first": (
        [block("The lid reads:", "+-+") + FIRST + says(3)],
        [("1 2", {1: "3"})],
    ),
    "no block is called an example": (
        [block("You see:", "ab") + says("CAB")],
        [("ab", {1: "CAB"})],
    ),
    "working steps are no examples": (
        [FIRST + block("In the above example, the jars become:", "2 1") + says(1) + says(3)],
        [("1 2", {1: "3"})],
    ),
    "a picture in another alphabet is no example": (
        [FIRST + block("For example, here is one way to pour:", "#->#") + says(3)],
        [("1 2", {1: "3"})],
    ),
    "names and the question are no answers": (
        [FIRST + says(3) + says("LID") + "<p>Which jar holds <code><em>100</em></code>?</p>"],
        [("1 2", {1: "3"})],
    ),
    "results name their example": (
        [
            FIRST
            + block("Here is a larger example:", "4 5")
            + says(3, "The first example gives")
            + says("4 + 5 = 9", "The second example gives")
        ],
        [("1 2", {1: "3"}), ("4 5", {1: "9"})],
    ),
    "a list of examples": (
        [
            FIRST + says(3) + "<p>Two more examples:</p><ul>"
            "<li><code>7 7</code> makes <em><code>14</code></em></li></ul>"
        ],
        [("1 2", {1: "3"}), ("7 7", {1: "14"})],
    ),
    "an unclosed paragraph": (["<p>Oh.<p>" + FIRST + says(3)], [("1 2", {1: "3"})]),
    "part 2 carries on": ([FIRST + says(3), says(2)], [("1 2", {1: "3", 2: "2"})]),
    "part 2 has its own": (
        [FIRST + says(3), block("For example:", "x") + says(8)],
        [("1 2", {1: "3"}), ("x", {2: "8"})],
    ),
    "an input inside a sentence": (
        ["<p>For example, if the label is <code>abc</code>, it is worth <code>6</code>.</p>" + ASK],
        [("abc", {1: "6"})],
    ),
    "a trace is not the input": (
        [block("For example, <code>1 2 3</code> is poured so:", "1 2 3\n  3 3\n    6")],
        [("1 2 3", {1: "6"})],
    ),
    "the closing paragraph and a step count are no answers": (
        [
            FIRST
            + "<p>There are <code><em>3</em></code> left after <code><em>5</em></code> days.</p>"
            + "<p>Use <code><em>80</em></code> jars. How many are left?</p>"
        ],
        [("1 2", {1: "3"})],
    ),
    "an answer that is no number or word": ([FIRST + says("1=-0=2")], [("1 2", {1: "1=-0=2"})]),
    "a highlight inside code is no answer": (
        [FIRST + says(3) + "<p>Note <code>4,<em>7</em>,1</code>.</p>"],
        [("1 2", {1: "3"})],
    ),
    "a summary with no emphasis beats the steps": (
        [
            FIRST + "<ul><li>Pour <code><em>1</em></code>.</li></ul>"
            "<p>In this example, <code>3</code> remain (of <code>9</code>).</p>"
        ],
        [("1 2", {1: "3"})],
    ),
    "the larger example is returned to": (
        [
            block("For example:", "1 2\n3 4")
            + block("Consider a smaller example:", "5")
            + says(10, "The larger example gives")
        ],
        [("1 2\n3 4", {1: "10"})],
    ),
    "an excerpt is no new example": (
        [block("For example:", "1 2\n3 4") + block("For example, take:", "3 4") + says(10)],
        [("1 2\n3 4", {1: "10"})],
    ),
    "no answer": ([FIRST], [("1 2", {})]),
    "no example": (["<p>Good luck.</p>"], []),
}


@pytest.mark.parametrize(("articles", "expected"), CASES.values(), ids=CASES)
def test_guesses(articles, expected):
    examples = guess_examples([soup_of(f"<article>{a}</article>").article for a in articles])
    assert [(example.text, example.expected) for example in examples] == expected
    assert all(example.guessed for example in examples)


def code(*values, between=", "):
    return between.join(f"<code>{value}</code>" for value in values)


MAZE = "#####\n#S..#\n#.#.#\n#..E#\n#####"
WITH_INPUT = {
    "a diagram called an example": (
        "3-9\n12-40",
        block("For example, a range looks so:", ".###.") + block("You get:", "1-3") + says(3),
        [("1-3", "3")],
    ),
    "a map without the landmarks": (
        MAZE,
        block("For example:", "##\n..") + block("With its ends:", "#S\n.E") + says(1),
        [("#S\n.E", "1")],
    ),
    "the input at the top of a trace": (
        MAZE,
        block("For example:", "At first:\n#S\n.E\n\nThen:\n#.\n.S") + says(1),
        [("#S\n.E", "1")],
    ),
    "one line over the steps": (
        "qwertyuiop",
        block("For example:", "abba  drop bb\naa    drop aa") + says(0),
        [("abba", "0")],
    ),
    "values listed in a sentence": (
        "10\n20\n30\n40",
        f"<p>Suppose the jars hold {code(4, 5)}, and {code(6)}.</p>" + says(15),
        [("4\n5\n6", "15")],
    ),
    "two sentences": (
        "1234\n5678",
        f"<p>Suppose my key is {code(11)}. Then suppose yours is {code(22)}.</p>" + says(33),
        [("11\n22", "33")],
    ),
    "two blocks": (
        "a=1\nb=2\n\na+b\nb+b",
        block("For example:", "x=5") + block("The sums come next:", "x+x") + says(10),
        [("x=5\n\nx+x", "10")],
    ),
    "a form whose text is not on the page": (
        "shelves: 412\njars: 97",
        f"<p>Suppose there are {code(2)} shelves with {code(3)} jars.</p>" + says(6),
        [],
    ),
    "a list of lines": (
        "red 10\nblue 20",
        f"<p>You read:</p><ul><li>{code('tan 1')} is light.</li><li>{code('ash 2')} too.</li></ul>"
        + says(3),
        [("tan 1\nash 2", "3")],
    ),
    "a list of plain examples": (
        "LRRLRLLR",
        f"<p>For example:</p><ul><li>{code('LR', 'RL', between=' and ')} both end at {code(0)}"
        f" (not {code(2)}).</li></ul><p>How far do you go?</p>",
        [("LR", "0"), ("RL", "0")],
    ),
    "an illustration of one rule": (
        "[1,2]\n[3,4]",
        block("For example:", "[1,1]\n[2,2]")
        + says(6)
        + says(9, f"For example, the size of {code('[4,5]')} is"),
        [("[1,1]\n[2,2]", "6")],
    ),
}


@pytest.mark.parametrize(("real", "article", "expected"), WITH_INPUT.values(), ids=WITH_INPUT)
def test_the_real_input_shows_what_an_example_looks_like(real, article, expected):
    examples = guess_examples([soup_of(f"<article>{article}</article>").article], real)
    assert [(example.text, example.expected.get(1)) for example in examples] == expected


@pytest.mark.parametrize(
    ("prose", "sizes"),
    [
        ("After 6 days it is full.</p><p>What is left after 1,000 days?", {"days": (6, 1000)}),
        (
            "After pouring the ten fullest lids, stop.</p><p>Pour 500 jars. What is left?",
            {"jars": (10, 500)},
        ),
        ("After pouring the ten fullest lids, stop.</p><p>Pour 12 jars. What is left?", {}),
        (
            "Suppose a lid is 3 cm long and 2 pins wide.</p><p>Yours is 25 pins wide.</p><p>Why?",
            {"pins_wide": (2, 25)},
        ),
        ("After 6 days it is half full, and after 80 days full.</p><p>And after 80 days?", {}),
        (
            "A shelf is 90 jars wide. In this example it is only 4 jars wide.</p><p>How full?",
            {"jars_wide": (4, 90)},
        ),
    ],
)
def test_smaller_sizes_are_noticed(prose, sizes):
    [example] = guess_examples([soup_of(f"<article>{FIRST}{says(3)}<p>{prose}</p>").article])
    assert example.maybe_params == sizes


WRAPPED = "<p>(It is wrapped for readability, and yours has longer lines.)</p>"


@pytest.mark.parametrize(
    ("shown", "remark", "real", "text"),
    [
        ("1-2,3-4,\n5-6", WRAPPED, None, "1-2,3-4,5-6"),
        ("1-2,3-4,\n5-6", "", "10-20,30-40,50-60", "1-2,3-4,5-6"),
        ("Jar 1:\n  2 red.\n\nJar 2:\n  3 tan.", WRAPPED, None, "Jar 1: 2 red.\nJar 2: 3 tan."),
        ("#.\n.#\n\n##\n..", WRAPPED, None, "#..#\n\n##\n.."),
        ("1,2,\n3,4", "", "10,20,\n30,40", "1,2,\n3,4"),
    ],
)
def test_an_example_that_the_page_wraps_is_joined(shown, remark, real, text):
    article = soup_of(f"<article>{block('For example:', shown)}{remark}{says(3)}").article
    assert [example.text for example in guess_examples([article], real)] == [text]


@pytest.mark.slow
def test_any_markup_can_be_guessed_from():
    rng = random.Random(0)
    tags = ["p", "pre", "code", "em", "ul", "li"]
    pieces = [f"<{slash}{tag}>" for tag in tags for slash in ("", "", "/")]
    pieces += [
        "For example:",
        "Suppose ",
        "the second example",
        " 1",
        "2,3",
        "\n",
        "? ",
        ". A",
        "=",
    ]
    guessed = []
    for _ in range(300):
        parts = [soup_of("<article>" + "".join(rng.choices(pieces, k=40))).article for _ in "12"]
        guessed += guess_examples(parts, rng.choice([None, "1", "1\n2", "a 1\n\n2,3", MAZE]))
    assert guessed
    assert all(example.text.strip() and all(example.expected.values()) for example in guessed)


def page_of(date, article):
    title = f"Day {date.day} - Advent of Code {date.year}"
    return read_page(document(title, f'<article class="day-desc">{article}</article>'), date)


def test_a_puzzle_in_aocds_table_is_read_by_it_with_its_parameters(monkeypatch):
    from aocd_example_parser import extraction

    entry = [{"input_data": "a_pre[1]", "answer_a": "'42'", "extra": {"width": 11}}]
    entry.append({"input_data": "a_pre[0]", "answer_a": "'PATTERN'"})
    monkeypatch.setitem(extraction._locators(), "2030/03", entry)
    article = FIRST + says(3) + block("Also:", "other")
    [known] = examples_on(page_of(Date(2030, 3), article), Date(2030, 3))
    assert (known.text, known.expected, known.guessed) == ("other", {1: "42"}, False)
    assert known.optional_params == {"width": 11}
    [unknown] = examples_on(page_of(Date(2030, 4), article), Date(2030, 4))
    assert (unknown.text, unknown.guessed) == ("1 2", True)


def test_an_example_from_aocds_table_is_joined_too():
    article = block("For example:", "1-2,\n3-4") + WRAPPED + says(3)
    [example] = examples_on(page_of(Date(2025, 2), article), Date(2025, 2))
    assert (example.text, example.guessed) == ("1-2,3-4", False)


def test_a_page_that_no_longer_fits_aocds_table_is_guessed(monkeypatch):
    from aocd_example_parser import extraction

    monkeypatch.setitem(extraction._locators(), "2030/03", [{"answer_a": "a_code[99]"}])
    [example] = examples_on(page_of(Date(2030, 3), FIRST + says(3)), Date(2030, 3))
    assert (example.expected, example.guessed) == ({1: "3"}, True)


@pytest.mark.parametrize(("version", "guessed"), [("2030.12.3", False), ("2030.12.2", True)])
def test_a_day_that_the_table_leaves_out_is_checked_up_to_its_version(
    monkeypatch, version, guessed
):
    monkeypatch.setattr("importlib.metadata.version", lambda _: version)
    [example] = examples_on(page_of(Date(2030, 3), FIRST + says(3)), Date(2030, 3))
    assert (example.text, example.expected, example.guessed) == ("1 2", {1: "3"}, guessed)


@pytest.mark.parametrize("locators", [None, dict, lambda: {"default_locators": {}}])
def test_a_change_in_the_tables_package_falls_back_to_guessing(monkeypatch, locators):
    page = page_of(Date(2023, 7), FIRST + says(3))
    assert not examples_on(page, Date(2023, 7))[0].guessed
    monkeypatch.setattr("aocd_example_parser.extraction._locators", locators)
    assert examples_on(page, Date(2023, 7))[0].guessed


def guesses(html, real_input):
    return guess_examples([soup_of(f"<article>{html}{ASK}</article>").article], real_input)


def test_a_line_break_in_an_example_is_kept():
    items = "<li><code>N1,E2<br/>S3,W4</code> is <code>7</code></li>"
    items += "<li><code>N5,E6<br/>\nS7,W8</code> is <code>9</code></li>"
    found = guesses(f"<p>Here are more examples:</p><ul>{items}</ul>", "N10,E20,S5\nW30,S40")
    assert [case.text for case in found] == ["N1,E2\nS3,W4", "N5,E6\nS7,W8"]


def test_an_example_is_not_made_up_from_the_numbers_of_a_sentence():
    story = "<p>For example, after jar <code>0</code> comes jar <code>1</code>.</p>" + says(32)
    item = "<code>4</code> shelves; each holds <code>6</code> jars: worth <code><em>24</em></code>"
    page = f"{story}<p>Here are more examples:</p><ul><li>{item}</li></ul>"
    found = guesses(page, "310 shelves; each holds 7001 jars")
    assert [(c.text, c.expected) for c in found] == [("4 shelves; each holds 6 jars", {1: "24"})]


def sizes_of(html):
    found = guess_examples([soup_of(f"<article>{html}</article>").article], "7 8")
    return [{name: tuple(size) for name, size in c.maybe_params.items()} for c in found]


def test_each_example_gets_the_size_that_is_stated_for_it():
    first = FIRST + says(3, "After 10 shakes, that makes")
    second = block("Here is a second example:", "5 6") + says(8, "After 100 shakes, that makes")
    question = "<p>What is your label worth after 1000 shakes?</p>"
    assert sizes_of(first + second + question) == [{"shakes": (10, 1000)}, {"shakes": (100, 1000)}]


def test_a_unit_that_measures_several_things_is_no_parameter():
    rules = "<p>With 5 cooks, a small jar takes 41 minutes, and a large one takes 66 minutes.</p>"
    example = "For the example, however, there are two cooks, and a large jar takes 26 minutes:"
    page = rules + block(f"Suppose this. {example}", "1 2") + says(3) + ASK
    assert sizes_of(page) == [{"cooks": (2, 5)}]
