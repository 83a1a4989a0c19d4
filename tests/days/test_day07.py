import random
from itertools import product

import pytest

from days import day07, day07_brute, day07_numpy, day07_squares

IMPLEMENTATIONS = [day07, day07_squares, day07_brute, day07_numpy]
EXAMPLE = "32T3K 765\nT55J5 684\nKK677 28\nKTJJT 220\nQQQJA 483"


def solve(module, text):
    try:
        return module.part1(module.parse(text)), module.part2(module.parse(text))
    except ValueError as error:
        return str(error)


@pytest.fixture(params=IMPLEMENTATIONS, ids=lambda module: module.__name__)
def module(request):
    return request.param


def test_untidy_text_gives_the_clean_answer(module):
    untidy = "\n \n" + EXAMPLE.lower().replace(" ", " \t ").replace("\n", "  \n\n  ")
    assert solve(module, untidy) == (6440, 5905)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("32T3K", "expected a hand and a bid"),
        ("32T3K 1 2", "expected a hand and a bid"),
        ("32T3 1", "has 4"),
        ("32T3KK 1", "has 6"),
        ("321X3 1", "'1' is not one of the cards"),
        ("32*3K 1", "'*' is not one of the cards"),
        ("32T3K -1", "the bid '-1'"),
        ("32T3K 1_0", "the bid '1_0'"),
        ("32T3K ²", "the bid '²'"),
        ("32T3K 1A", "the bid '1A'"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(module, line, cause):
    message = solve(module, f"AAAAA 1\n\n{line}")
    assert message.startswith("line 3: ")
    assert cause in message


@pytest.fixture(scope="module")
def every_shape():
    text = "\n".join(f"{''.join(h)} {n % 997}" for n, h in enumerate(product("29TJQA", repeat=5)))
    return text, solve(day07_brute, text)


def test_every_shape_of_hand_ranks_as_the_rules_say(module, every_shape):
    text, answers = every_shape
    assert solve(module, text) == answers


def test_the_order_of_lines_never_matters(module):
    rng = random.Random(7)
    lines = day07.generate(rng, 300).split("\n")
    assert solve(module, "\n".join(lines)) == solve(day07, "\n".join(rng.sample(lines, 300)))


@pytest.mark.parametrize("digits", [1, 7, 8, 9, 19, 20, 300])
def test_bids_of_any_size_are_exact(module, digits):
    bid = 10**digits - 1
    assert solve(module, f"AAAAA {bid}\nAAAAA 3\n23456 {bid}") == (4 * bid + 6,) * 2


def test_numpy_does_not_overflow_on_many_large_bids():
    count, bid = 500_000, 99_999_999
    total = bid * count * (count + 1) // 2
    assert total > 2**63
    assert day07_numpy.part1(day07_numpy.parse("\n".join([f"23456 {bid}"] * count))) == total


def test_numpy_accepts_and_refuses_exactly_what_the_default_does():
    rng = random.Random(0)
    kinds = set()
    for _ in range(3000):
        text = list(day07.generate(rng, rng.randint(1, 3)))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 1)] = rng.choice(["", *" \t\n\r\0019AJj?é\u00a0\ud800"])
        expected = solve(day07, "".join(text))
        assert solve(day07_numpy, "".join(text)) == expected
        kinds.add(type(expected))
    assert kinds == {str, tuple}


def test_the_generator_reaches_the_rare_cases():
    hands = [hand for hand, _ in day07.parse(day07.generate(random.Random(0), 300))]
    assert {hand.count("J") for hand in hands} == set(range(6))
    assert len({hand[:4] for hand in hands}) < len(set(hands)) < len(hands)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(user, codec):
    user.copy_days("day07.py")
    user.write("inputs/2023/07.txt", (EXAMPLE + "\n").replace("\n", "\r\n").encode(codec))
    assert user.aoc("run", 7, "--json").column("answer") == ["6440", "5905"]
