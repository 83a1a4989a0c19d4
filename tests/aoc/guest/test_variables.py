import os
import sys
from collections import Counter, deque, namedtuple

import pytest

from aoc.guest.variables import brief

PYTHONS = [sys.executable, *filter(None, [os.environ.get("AOC_TEST_PYTHON_NEWEST")])]
PARSERS = [
    'for row in text.split("\\n"):\n        found = re.match("a", row)\n        found.groups()',
    'return [re.match("a", row).groups() for row in text.split("\\n")]',
]


class Hostile:
    def __repr__(self):
        raise SystemExit

    def __getattr__(self, name):
        raise SystemExit


class Node:
    def __init__(self):
        self.next = self


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("body", PARSERS)
def test_the_line_of_input_that_failed_is_shown(user, body, python):
    user.day(f"import re\ndef part1(text):\n    {body}", None, input="a1\na2\nb3\na4")
    out = user.aoc("run", 1, "--python", python, expect=1).out
    assert "      row = 'b3'  (line 3 of the input)\n" in out


def test_a_script_shows_the_variables_of_its_failing_line_and_no_others(user):
    source = "rows = open(0).read().split()\nat, other = 1, 2\nprint(rows[at][5], 'other')"
    user.day(source, None, input="ab\ncd")
    out = user.aoc("run", 1, expect=1).out
    assert "rows = ['ab', 'cd']\n      at = 1\n      rows[at] = 'cd'  (line 2 of the input)" in out
    assert "other =" not in out


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        (Hostile, "<Hostile>"),
        (Node, "Node(next=Node(next=Node(...)))"),
        (lambda: list(range(10**5)), "[0, 1, 2, 3, 4, 5, ...] (length 100,000)"),
        (lambda: 1 << 10**6, "<an int of 1,000,001 bits>"),
        (lambda: namedtuple("P", "x y")(1, (2,)), "P(x=1, y=(2,))"),
        (lambda: [Counter("aa"), set(), deque([None])], "[{'a': 2}, set(), [None]]"),
        (lambda: "\x1b", r"'\x1b'"),
    ],
)
def test_any_value_is_brief_and_none_of_its_code_runs(make, shown):
    assert brief(make()) == shown
