import sys
from dataclasses import replace

import pytest

from aoc.basics.calendar import Date
from aoc.model.result import Basis
from aoc.site.records import Guess, ruled_out
from aoc.site.replies import read_reply
from aoc.submit.decision import Attempt, Known, PageSeen, Step, decide
from aoc.submit.posting import Candidate
from aoc.submit.verdict import Remedy

FAILING = Candidate("60", Basis.RETURNED, failed_example="example 1")
BUTTON = {"date": Date(2023, 25), "part": 2, "value": "0"}
GUESSES = [
    Guess(part, value, read_reply(f"That's not the right answer; {how}."), 0)
    for part, value, how in [
        (1, "200", "your answer is too high"),
        (1, "100", "your answer is too high"),
        (1, "10", "your answer is too low"),
        (1, "55", "try again"),
        (2, "60", "your answer is too low"),
    ]
]


@pytest.mark.parametrize(
    ("attempt", "known", "expected"),
    [
        ({}, {}, Step.SEND),
        ({"value": None}, {"needs_lock": True}, Step.GET_VALUE),
        ({"value": None, "part": 2}, {}, ("refused", Remedy.PART_1)),
        ({"value": None, "part": 2}, {"page_seen": PageSeen.NOT_LATELY}, Step.LOOK_AT_PAGE),
        ({"is_unchecked": True}, {"needs_lock": True}, Step.SEEK_DOUBTS),
        ({"is_unchecked": True, "value": "100"}, {}, ("refused", None)),
        ({"is_unchecked": True, "force": True}, {"needs_lock": True}, Step.TAKE_LOCK),
        ({}, {"needs_lock": True, "cooldown": 5}, Step.TAKE_LOCK),
        (BUTTON | {"typed": "60"}, {"stars": 1, "answers": {1: "60"}}, ("refused", None)),
        ({}, {"page_seen": PageSeen.NOT_LATELY}, Step.LOOK_AT_PAGE),
        ({"dry_run": True}, {}, ("dry_run", None)),
        ({}, {"cooldown": 5, "page_seen": PageSeen.NOT_LATELY}, ("wait", Remedy.WAIT)),
        ({"value": "100", "force": True}, {"cooldown": 5}, ("refused", None)),
        ({"candidate": FAILING}, {"cooldown": 5}, ("refused", Remedy.FORCE)),
        ({"candidate": FAILING}, {"page_seen": PageSeen.NOT_LATELY}, Step.LOOK_AT_PAGE),
        ({"candidate": FAILING}, {"answers": {1: "60"}}, ("right", None)),
        ({}, {"answers": {1: "61"}}, ("wrong", None)),
        ({}, {"lost": ["7"]}, Step.LOOK_AT_PAGE),
        ({}, {"lost": ["7"], "page_seen": PageSeen.UNDER_THIS_LOCK}, Step.SEND),
        ({}, {"lost": ["60"], "page_seen": PageSeen.UNDER_THIS_LOCK}, ("refused", Remedy.FORCE)),
        ({"force": True}, {"lost": ["60"], "page_seen": PageSeen.UNDER_THIS_LOCK}, Step.SEND),
        ({"part": 2, "value": "70"}, {}, ("refused", Remedy.PART_1)),
        (BUTTON, {"stars": 1}, Step.LOOK_AT_CALENDAR),
        (BUTTON, {"stars": 1, "other_stars_missing": 3}, ("refused", None)),
        (BUTTON, {"stars": 1, "other_stars_missing": 0}, Step.SEND),
        (BUTTON, {"stars": 2}, ("right", None)),
    ],
)
def test_what_comes_next(attempt, known, expected):
    outcome = decide(
        replace(Attempt(Date(2023, 1), 1, "60"), **attempt),
        replace(Known(0, {}, GUESSES, [], 0, PageSeen.LATELY), **known),
    )
    assert (outcome if isinstance(outcome, Step) else (outcome.verdict, outcome.remedy)) == expected


@pytest.mark.parametrize(
    ("value", "mark"),
    [
        ("100", "guessed before: too high"),
        ("55", "guessed before: wrong"),
        ("250", "must be below 100"),
        ("-3", "must be above 10"),
        ("010", "must be above 10"),
        ("abc", "must be below 100"),
        ("9" * 5000, "must be below 100"),
        ("11", None),
        ("60", None),
    ],
    ids=lambda text: text and text[:20],
)
def test_a_value_that_is_ruled_out_has_a_mark(value, mark):
    found = ruled_out(value, 1, GUESSES)
    assert (found and found.mark) == mark


def test_the_guards_are_cheap_to_load(user):
    code = "import sys, aoc.submit.decision; print(*sys.modules)"
    loaded = user.aoc("-c", code, program=[sys.executable]).out.split()
    assert {"bs4", "urllib3", "aocd", "filelock"}.isdisjoint(loaded)
