"""What an example leaves in a notebook's objects must not reach the run on the input."""

import pytest

from aoc.core.running.user_state import leaving_no_trace


@pytest.mark.parametrize(
    ("cell", "body"),
    [
        ("class S: __slots__ = 'n',\ns = S(); s.n = 0", "s.n += 1; return s.n"),
        ("class S: pass\ns = S()", "s.n = getattr(s, 'n', 0) + 1; return s.n"),
        ("class B: seen = []\nclass S(B): pass", "S.seen.append(0); return len(S.seen)"),
        ("import types; s = types.SimpleNamespace(n=0)", "s.n += 1; return s.n"),
        ("import queue; q = queue.PriorityQueue()", "q.put(0); return q.qsize()"),
        (
            "seen = []\nclass S:\n @property\n def n(self): seen.append(0); return len(seen)",
            "return S().n",
        ),
    ],
    ids=["a slot", "a new attribute", "a base class", "a namespace", "a queue", "a property"],
)
def test_what_a_call_leaves_is_undone(cell, body):
    names = {"__name__": "__main__"}
    exec(f"{cell}\ndef part1(): {body}", names)
    with leaving_no_trace([names["part1"]]):
        assert names["part1"]() == 1
    assert names["part1"]() == 1
