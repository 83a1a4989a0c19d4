"""Every page here is invented."""

import pytest

from aoc.site.guessing import guess_examples
from aoc.site.page_examples import examples_on
from aoc.site.pages import read_page, soup_of
from aoc.values.puzzle import Date
from support.standin import document


def block(introduction, text):
    return f"<p>{introduction}</p><pre><code>{text}\n</code></pre>"


def says(result, words="That makes"):
    return f"<p>{words} <code><em>{result}</em></code>.</p>"


FIRST = block("Jars are listed. For example:", "1 2")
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
    "no answer": ([FIRST], [("1 2", {})]),
    "no example": (["<p>Good luck.</p>"], []),
}


@pytest.mark.parametrize(("articles", "expected"), CASES.values(), ids=CASES)
def test_guesses(articles, expected):
    examples = guess_examples([soup_of(f"<article>{a}</article>").article for a in articles])
    assert [(example.text, example.expected) for example in examples] == expected
    assert all(example.guessed for example in examples)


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


def test_a_page_that_no_longer_fits_aocds_table_is_guessed(monkeypatch):
    from aocd_example_parser import extraction

    monkeypatch.setitem(extraction._locators(), "2030/03", [{"answer_a": "a_code[99]"}])
    [example] = examples_on(page_of(Date(2030, 3), FIRST + says(3)), Date(2030, 3))
    assert (example.expected, example.guessed) == ({1: "3"}, True)
