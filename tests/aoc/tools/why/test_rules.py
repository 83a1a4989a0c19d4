"""The tables of `aoc why`, with no process in between."""

import builtins
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoc.guest.probes import rewriting
from aoc.guest.protocol import Seen
from aoc.model.job import Case, Size
from aoc.tools.why import constants, differences, searches
from aoc.tools.why.checks import findings_in
from aoc.tools.why.corners import IMPRECISE, UNTESTED
from aoc.tools.why.evidence import Evidence, SourceFile

CORNERS = {
    "text order": "sorted(n for n in ('10', '9'))",
    "unsigned": r"re.findall(r'\d+', 'x=-12')",
    "not digits": "'-3'.isdigit()",
    "cut number": r"re.search(r'move (\d)', 'move 12')",
    "nearly whole": "int(0.29 * 100)",
    "overlap": "re.findall('one|eight', 'oneight')",
    "ambiguous": "[4, 4].index(4)",
    "wrapped": "grid, y = [[0], [0]], 0\ngrid[y - 1][0] = 1",
    "dropped": "{n: 1 for n in (1, 1)}",
    "backwards": "for n in range(5, 2): pass",
    "floor": "-7 // 2",
    "whole": "math.ceil(3.0)",
    "remainder": "n = 7\nn //= 2",
    "laps": "-214 % 100",
    "not whole": "(0.29 * 100).is_integer()",
    "lowered": "merged = [[1, 9]]\nmerged[-1][1] = 5",
    "float": "n = 2**60\nn /= 3",
    "overflow": "import numpy\na = numpy.array([100], 'int8')\na += a",
}
# Every construct that is rewritten, with effects that show a wrong order or a second evaluation.
AWKWARD = '''
"""A docstring."""
log = []
def note(value):
    log.append(value)
    return value
class Box:
    size: list[int] = [1, 2]
    def __init__(self): self.__n = 1; self.__n += 2
    def find(self, *values, key=None, call=0, name=1): return values, key, call, name, self.__n
def walk(n):
    for i in range(n):
        if (yield i) or i > 1: return
cells = [[0, 1], [2, 3]]
alias = cells[0]
cells[0] += [9]
cells[note(1)][note(0)] += note(5)
cells[1][0:1] = [7, 7]
del cells[1][0]
alias[0] = note(6)
top = 5
if top > 4: top = note(2)
match note(3):
    case -1 + 2j | 3 if note(0) or note(4): note("matched")
while (n := len(log)) < 8: note(n)
else: note("ended")
result = (
    alias, cells, list(walk(5)), Box().find(*"ab", key=1, call=2, name=3), __doc__,
    note(2) < note(1) < note(0), 0 < 1 <= n, f"{cells[0][-1] + 1:>{2 * 2}}", "abcd"[::-2],
    {note(k): note(k * 2) for k in (1, 2) if k and note(k)}, max(note(i) for i in (1, 2)),
    [] or [x for x in "ab" if x > "a"], "%d" % 3, dict(zip("ab", "cd"), e=1), log,
)
'''
GRID = "#..\n...\n..#"
DIFFERENCES = {
    "minus_signs": ("1 2-3", "1\n-2", "n.isdigit()", 2),
    "second_digits": ("R 4\nU 2", "R 4\nU 12", "int(line[2])", 2),
    "new_symbols": ("*.#\n...\n..+", "*.#\n.%.\n..+", "c in '*#+'", 2),
    "repeated_names": ("ls\ndir a\ndir b\nls\ndir c", "dir a\nls\ndir a", None, 3),
    "related_ranges": ("1-5\n3-8", "1-9\n20-30\n3-5", None, 3),
    "not_square": (GRID, "#...\n....\n...#", "n = len(grid)", None),
}


@pytest.fixture
def watched(monkeypatch):
    monkeypatch.setattr(builtins, rewriting.TABLE, None, raising=False)

    def run(source):
        seen, names = [], {"re": __import__("re"), "math": __import__("math")}
        exec(rewriting.compile_watched(source, "day.py", seen.append), names)
        return seen, names

    return run


def evidence_of(example, text, code="", **fields):
    source = SourceFile(Path("day.py"), "day.py", code)
    return Evidence(Case("input", text), [Case("example", example, **fields)], [source])


@pytest.mark.parametrize("name", [*UNTESTED, *IMPRECISE])
def test_each_corner_is_seen_and_can_be_put_into_words(watched, name):
    if "numpy" in CORNERS[name]:
        pytest.importorskip("numpy")
    seen, _ = watched(CORNERS[name])
    evidence = evidence_of("", "", CORNERS[name])
    evidence.on_input = tuple(at for at in seen if at.what == name)
    evidence.on_examples = {("day.py", line, "line", (0, 0, 0)) for line in range(5)}
    [finding] = findings_in(evidence, None)
    assert finding.kind == ("untested" if name in UNTESTED else "precision")
    assert finding.message.split("`")[1].removesuffix("...") in CORNERS[name]


@pytest.mark.parametrize(
    ("source", "corners"),
    [
        ("end = 9\nif 3 <= end: end = 5", ["lowered"]),
        ("end = 9\nif 3 <= end: end = max(end, 5)", []),
        ("turns = [1]\nturns[0] = (turns[0] + 1) % 2", []),
        ("if 1 or 3 <= end: end = 5", []),
        ("merged = [(1, 9)]\nmerged[-1] = (1, 5)", ["lowered"]),
        ("merged = [(1, 9)]\nmerged[-1] = (2, 5)", []),
        ("re.search('id:[0-9]{2}', 'id:123')", ["cut number"]),
        ("math.floor(0.29 * 100)", ["nearly whole"]),
        ("import numpy\nnumpy.array([2.0, 79.99999999]).astype(int)", ["nearly whole"]),
        ("import numpy\nint(numpy.float64(79.99999999))", ["nearly whole"]),
        ("import numpy\nnumpy.array([2.5, 80.00000001]).astype(int)", []),
    ],
)
def test_the_forms_of_a_corner(watched, source, corners):
    if "numpy" in source:
        pytest.importorskip("numpy")
    assert [seen.what for seen in watched(source)[0] if seen.what != "true"] == corners


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("1-9\n3-5", "lies inside"),
        ("1-9\n1-9", "equals"),
        ("1-4,4-6", "starts at the end of"),
        ("5-6\n1-4", "starts just after"),
        ("1-5\n3-8", "overlaps"),
    ],
)
def test_ranges_that_lie_as_in_no_example(text, relation):
    def look(example):
        return differences._related_ranges(differences.texts_in(evidence_of(example, text)))

    assert f" {relation} " in look("1-2\n7-9").message
    assert look(text) is None


@pytest.mark.parametrize(
    ("code", "is_lead"),
    [
        ("range(3)", True),
        ("rows[:3]", True),
        ("WEST = 3", False),
        ("names = ('c', 3), 0", False),
        ("range(3), range(4)", False),
    ],
)
def test_a_small_number_is_a_size_only_where_it_bounds_something(code, is_lead):
    evidence = evidence_of("1 2\n3 4\n5 6\n+ *", "1 2\n3 4\n5 6\n7 8\n+ *", code)
    assert any(lead.message.startswith("3 is") for lead in constants.look(evidence)) == is_lead


@pytest.mark.parametrize(
    "code", ["line[15:17]", "n % 17", "n %= 17", "range(17)", "assert total == 17", "step(17)"]
)
def test_a_number_that_only_happens_to_be_the_examples_count_of_lines_is_no_lead(code):
    assert not list(constants.look(evidence_of("1 a\n" * 16 + "1 a", "2 b\n" * 300, code)))


@pytest.mark.parametrize(("code", "is_lead"), [("line[15:17]", 0), ("n % 17", 0), ("go(17)", 1)])
def test_a_number_in_the_example_is_no_lead_as_a_position_or_a_modulus(code, is_lead):
    assert len(list(constants.look(evidence_of("17\n15", "2\n900", code)))) == is_lead


@pytest.mark.parametrize("code", ["range(10)", "x < 10", "w, h = 10, 10"])
def test_the_examples_width_is_a_lead_however_wide_the_input_is(code):
    example, text = ("\n".join(["#" * size] * size) for size in (10, 100))
    [lead] = constants.look(evidence_of(example, text, code))
    assert lead.message.endswith("The input's is 100.")


@pytest.mark.parametrize(("key", "lines"), [("place", [3]), ("(place, heading)", [])])
def test_a_search_must_remember_what_steers_it(key, lines):
    code = f"""while queue:
    cost, place, heading = heappop(queue)
    if {key} in seen: continue
    heappush(queue, (cost + 1, place + STEP[heading], heading))"""
    assert [lead.code[0].line for lead in searches.look(evidence_of("", "", code))] == lines


def test_plain_operations_have_no_corners(watched):
    seen, _ = watched("xs = [3, 1]\nxs[-1], xs[0] < 4, 8 // 2, set(xs), 1e18 + 1, '12'[0], xs[:2]")
    assert seen == []


@pytest.mark.parametrize("looks", [0, 50])
def test_watched_code_does_what_plain_code_does(watched, monkeypatch, looks):
    monkeypatch.setattr(rewriting, "MOST_LOOKS", looks)
    plain = {}
    exec(AWKWARD, plain)
    assert watched(AWKWARD)[1]["result"] == plain["result"]


@pytest.mark.parametrize("rule", differences.RULES, ids=lambda rule: rule.look.__name__)
def test_each_difference_has_its_first_line_and_its_suspect(rule):
    example, text, code, line = DIFFERENCES[rule.look.__name__.lstrip("_")]

    def look(text, code):
        return rule.look(differences.texts_in(evidence_of(example, text, code)))

    assert (look(text, "").line, look(text, "").suspect) == (line, None)
    assert bool(look(text, code or "").suspect) == bool(rule.with_suspect)
    assert look(example, code or "") is None


@pytest.mark.parametrize(
    ("code", "fields", "words"),
    [
        ("range(6)", {"maybe_params": {"steps": Size(6, 64)}}, "it seems to be 64"),
        ("def part1(text, *, steps=6): pass", {"params": {"steps": 6}}, "example's own `steps`"),
        ("start = 19", {}, "nowhere in the input"),
        ("pairs[:6]", {"optional_params": {"pairs": 6}}, "example's own `pairs`"),
        ("steps = 6 if small else 64", {"maybe_params": {"steps": Size(6, 64)}}, None),
    ],
)
def test_constants(code, fields, words):
    found = constants.look(evidence_of("17\n19\n23", "2\n5\n900", code, **fields))
    said = " ".join(
        finding.message for finding in found if finding.message.startswith("6 ") or words
    )
    assert words in said if words else not said


def test_the_sites_verdict_moves_a_lead_that_it_bears_on():
    evidence = evidence_of("", "", "set(xs)\na % b")
    evidence.on_input = (
        Seen("day.py", 1, "dropped", (0, 1, 7), ("4",)),
        Seen("day.py", 2, "laps", (0, 2, 5), ("9", "4")),
    )
    evidence.on_examples = {("day.py", line, "line", (0, 0, 0)) for line in (1, 2)}
    low, high = (findings_in(evidence, miss)[0] for miss in ("too low", "too high"))
    assert (low.code[0].line, high.code[0].line) == (1, 2)
    assert low.message.endswith("That would fit an answer that is too low.")


TEXTS = st.text("aS#.-:, 0139\n\n²", max_size=60)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_any_two_texts_give_findings_that_quote_the_input(example, text):
    evidence = evidence_of(example, text, "n = 5")
    for finding in (*differences.look(evidence), *constants.look(evidence)):
        assert not finding.data or text.split("\n")[finding.data.line - 1] == finding.data.text
