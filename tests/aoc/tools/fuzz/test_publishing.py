import pytest

from aoc.model.job import Case
from aoc.tools.fuzz.publishing import reveals_too_much

LINES = [f"{number} -> {number * 7}" for number in range(100, 200)]
LONG, KEY = Case("01.txt", "\n".join(LINES)), Case("01.txt", "ckczppom")
CUT, GENERATED = "fuzz, cut from 01.txt, answer from a", "fuzz, seed 1, answer from a"


@pytest.mark.parametrize(
    ("real", "label", "text", "is_private"),
    [
        (LONG, CUT, LINES[3], False),
        (LONG, CUT, "\n".join(LINES[:6]), True),
        (KEY, CUT, KEY.text, True),
        (KEY, CUT, "ckzppom", True),
        (KEY, GENERATED, f"{KEY.text}1", True),
        (KEY, GENERATED, "abcdefgh", False),
        (LONG, GENERATED, "\n".join(LINES[::-2]), True),
        (LONG, GENERATED, "1 -> 2\n" * 200, False),
    ],
)
def test_only_a_small_piece_of_a_real_input_is_published(real, label, text, is_private):
    assert reveals_too_much(Case(label, text), [], [real]) is is_private


def test_small_pieces_cannot_add_up_to_an_input():
    saved = [Case(CUT, line) for line in LINES[:30]]
    assert reveals_too_much(Case(CUT, LINES[30]), saved, [LONG])
    assert not reveals_too_much(Case(GENERATED, "1 -> 2"), saved, [LONG])


def test_a_short_input_is_saved_with_the_inputs(user):
    source = "def part1(text): return 1\ndef part1_b(text): return 1 + (text == 'ckczppom')"
    user.day(source, examples=None, input=KEY.text)
    user.aoc("compare", 1, "--fuzz", "--save-example", "b", expect=1)
    assert not (user.root / "days/day01.toml").exists()
    [kept] = user.root.glob("inputs/2023/01.fuzz-*.txt")
    assert kept.read_text() == f"{KEY.text}\n"
