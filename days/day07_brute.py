"""Camel Cards as the rules read: types are named outright, and a joker tries being every card.

Slow and plainly right, which makes it the one to check the others against.
"""

from collections import Counter
from enum import IntEnum

from days.day07 import CARDS, Play
from days.day07 import parse as parse


class HandType(IntEnum):
    HIGH_CARD = 1
    ONE_PAIR = 2
    TWO_PAIR = 3
    THREE_OF_A_KIND = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7


TYPE_BY_GROUPS = {
    (1, 1, 1, 1, 1): HandType.HIGH_CARD,
    (1, 1, 1, 2): HandType.ONE_PAIR,
    (1, 2, 2): HandType.TWO_PAIR,
    (1, 1, 3): HandType.THREE_OF_A_KIND,
    (2, 3): HandType.FULL_HOUSE,
    (1, 4): HandType.FOUR_OF_A_KIND,
    (5,): HandType.FIVE_OF_A_KIND,
}


def part1(plays: list[Play]) -> int:
    return total_winnings(plays, order=CARDS, j_may_be="J")


def part2(plays: list[Play]) -> int:
    return total_winnings(plays, order="J23456789TQKA", j_may_be=CARDS)


def total_winnings(plays: list[Play], order: str, j_may_be: str) -> int:
    def strength(play: Play) -> tuple[HandType, list[int], int]:
        hand, bid = play
        # Jokers never gain by becoming different cards, so they all try each card together.
        best = max(hand_type(hand.replace("J", card)) for card in j_may_be)
        return best, [order.index(card) for card in hand], bid

    return sum(rank * bid for rank, (_, bid) in enumerate(sorted(plays, key=strength), 1))


def hand_type(hand: str) -> HandType:
    return TYPE_BY_GROUPS[tuple(sorted(Counter(hand).values()))]
