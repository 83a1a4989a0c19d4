"""What an example leaves in a notebook's objects must not reach the run on the input."""

import sys
import textwrap

import pytest

from aoc.core.running.user_state import leaving_no_trace


@pytest.mark.parametrize(
    ("cell", "body"),
    [
        ("class S: pass\ns = S()", "s.n = getattr(s, 'n', 0) + 1; return s.n"),
        ("class S: n = 0", "S.n += 1; return S.n"),
        ("class B: seen = []\nclass S(B): pass", "S.seen.append(0); return len(S.seen)"),
        ("import collections; c = collections.Counter(a=0)", "c['a'] += 1; return c['a']"),
        ("def make(seen): return lambda: seen.append(0) or len(seen)\nf = make([])", "return f()"),
    ],
    ids=["an attribute", "a class's attribute", "a base class", "a counter", "a closure"],
)
def test_what_a_call_leaves_is_undone(cell, body):
    names = {"__name__": "__main__"}
    exec(f"{cell}\ndef part1(): {body}", names)
    with leaving_no_trace([names["part1"]]):
        assert names["part1"]() == 1
    assert names["part1"]() == 1


def test_a_global_generator_is_left_in_place_and_puts_the_answer_in_doubt(user, site):
    user.day("")
    source = """
        import aoc
        def machine():
            while True: yield
        vm = before = machine()
        next(vm)
        def part1(text): return vm.send(1) or sum(map(int, text.split()))
        result = aoc.puzzle(1).check(part1)[-1]
        print(vm is before, result.answer, aoc.puzzle(1).submit(result.answer).message)
    """
    out = user.aoc("-c", textwrap.dedent(source), program=[sys.executable]).out
    assert out.startswith("True 60 ")
    assert "the examples may have advanced `vm`" in out
    assert site.posts == []
