"""What an example leaves in a notebook's objects must not reach the run on the input."""

import sys
import textwrap

import pytest

from aoc.runner.user_state import UserState, leaving_no_trace

ADD = "seen = []\ndef add(_): return seen.append(0) or len(seen)\n"
COUNTER = "def make(n):\n def f():\n  nonlocal n\n  n += 1\n  return n\n return f\nf = make(0)"
COUNT_ON_S = "s.n = getattr(s, 'n', 0) + 1; return s.n"
STATES = {
    "an attribute": ("class S: pass\ns = S()", COUNT_ON_S),
    "a slot": ("class S: __slots__ = ('n',)\ns = S()", COUNT_ON_S),
    "a list's attribute": ("class S(list): pass\ns = S()", COUNT_ON_S),
    "a namespace": ("import types; s = types.SimpleNamespace()", COUNT_ON_S),
    "a class's attribute": ("class s: n = 0", COUNT_ON_S),
    "a class's new attribute": ("class s: pass", COUNT_ON_S),
    "a base class": ("class B: seen = []\nclass S(B): pass", "S.seen += [0]; return len(S.seen)"),
    "a counter": ("import collections; c = collections.Counter(a=0)", "c['a'] += 1; return c['a']"),
    "an array": ("import array; a = array.array('q', [0])", "a[0] += 1; return a[0]"),
    "a library's object": ("import queue; q = queue.Queue()", "q.put(0); return q.qsize()"),
    "a closure": ("def make(s): return lambda: s.append(0) or len(s)\nf = make([])", "return f()"),
    "a nonlocal": (COUNTER, "return f()"),
    "a partial": (f"{ADD}import functools; f = functools.partial(add, 0)", "return f()"),
    "a property": (f"{ADD}class S: n = property(add)", "return S().n"),
    "a cached property": (
        f"{ADD}import functools\nclass S: n = functools.cached_property(add)",
        "return S().n",
    ),
}


@pytest.mark.parametrize(("cell", "body"), STATES.values(), ids=STATES)
def test_what_a_call_leaves_is_undone(cell, body):
    names = {"__name__": "__main__"}
    exec(f"{cell}\ndef part1(): {body}", names)
    with leaving_no_trace([names["part1"]]):
        assert names["part1"]() == 1
    assert names["part1"]() == 1


@pytest.mark.parametrize(
    ("value", "is_out_of_reach"),
    [
        ("sqlite3.connect(':memory:')", True),
        ("types.SimpleNamespace(solver=ctypes.c_void_p())", True),
        ("re.compile('a')", False),
        ("queue.Queue()", False),
        ("(range(3), frozenset(), len)", False),
    ],
)
def test_what_a_compiled_library_holds_is_known_to_be_out_of_reach(value, is_out_of_reach):
    names = {"__name__": "__main__"}
    exec(f"import ctypes, queue, re, sqlite3, types\ng = {value}\ndef part1(): return g", names)
    assert UserState([names["part1"]]).out_of_reach == (["g"] if is_out_of_reach else [])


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
    assert "the examples may have changed the global `vm`" in out
    assert site.posts == []
