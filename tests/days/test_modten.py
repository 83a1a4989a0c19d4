from collections import Counter, defaultdict
from itertools import combinations

import pytest

from days import modten

HANDS = list(combinations(modten.DECK, 2))
HANDS_BY_RANK = {
    **{"9s": 4, "3s": 8, "1s": 12, "7s": 16, "5s": 20, "3": 24, "9": 30, "8s": 36, "6s": 40},
    **{"1/7": 48, "2s/4s": 52, "5": 66, "0s": 72, "8": 108, "6": 132, "2": 156, "4": 180, "0": 222},
}


def test_the_derived_ranking_is_the_table_of_18_ranks():
    values_by_count = defaultdict(list)
    for value, count in sorted(Counter(map(modten.value, HANDS)).items()):
        values_by_count[count].append(value)
    derived = [("/".join(values), count) for count, values in sorted(values_by_count.items())]
    assert derived == list(HANDS_BY_RANK.items())
    assert modten.RANKS.split() == list(HANDS_BY_RANK)


def test_the_three_agree_on_every_hand_against_every_value():
    opponents = {modten.value(hand): hand for hand in HANDS}.values()
    games = [(hand, opponent) for hand in HANDS for opponent in opponents]
    assert len(games) == 1326 * 20
    assert modten.part1(games) == modten.part1_table(games) == modten.part1_packed(games)


@pytest.mark.parametrize(
    "line",
    [
        "7cQh TsKs",
        "7c Qh,10s Ks",
        '["7c","Qh"], ["Ts","Ks"]',
        "7♣ Q♥\ufe0f 10♠ K♤",
        " 7C\tqh ts ks",
    ],
)
def test_ways_to_write_a_game(line):
    assert modten.parse(line) == modten.parse("7c Qh Ts Ks")


def test_the_two_hands_may_share_a_card():
    assert modten.part1(modten.parse("7c Qh Qh 7c")) == "D"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7c 7c 8s Ks", "7c twice"),
        ("7c Qh 8s", "this has 3"),
        ("7c Qh 8s 1s", "'1S' is not a card"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        modten.parse(f"7c Qh 8s Ks\n{line}")
