from datetime import datetime

import pytest

from aoc.basics import calendar
from aoc.basics.calendar import Date
from aoc.basics.text import brief, clock


@pytest.mark.parametrize(
    ("moment", "today", "upcoming"),
    [
        ("2024-12-01T04:59:59Z", None, Date(2024, 1)),
        ("2024-12-01T05:00:00Z", Date(2024, 1), Date(2024, 2)),
        ("2024-12-13T04:00:00Z", Date(2024, 12), Date(2024, 13)),
        ("2025-12-12T06:00:00Z", Date(2025, 12), Date(2026, 1)),
        ("2025-12-13T06:00:00Z", None, Date(2026, 1)),
    ],
)
def test_todays_puzzle_and_the_next(moment, today, upcoming):
    now = datetime.fromisoformat(moment).timestamp()
    assert (calendar.todays(now), calendar.next_to_unlock(now)) == (today, upcoming)


def test_durations_in_words():
    assert [brief(s) for s in (0.0000123, 0.0009999, 0.1, 75)] == [
        "12.3 µs",
        "1.00 ms",
        "100 ms",
        "75.0 s",
    ]
    assert [clock(s) for s in (0.2, 287, 3600)] == ["1s", "4m 47s", "1h 0m 0s"]
