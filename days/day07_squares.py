"""Camel Cards with no sort key: hands are compared in pairs, by a merge sort.

The sum of the squares of the group sizes orders the types: 5 for a high card, then 7, 9, 11, 13 and
17, up to 25 for five of a kind.
"""

from collections import Counter
from typing import NamedTuple

from days.day07 import CARDS, Play
from days.day07 import parse as parse

CARDS_WITH_JOKER = "J" + CARDS.replace("J", "")


class Entry(NamedTuple):
    squares: int
    hand: str
    bid: int


def part1(plays: list[Play]) -> int:
    return total_winnings([Entry(squares(hand), hand, bid) for hand, bid in plays], CARDS)


def part2(plays: list[Play]) -> int:
    entries = [Entry(squares(without_jokers(hand)), hand, bid) for hand, bid in plays]
    return total_winnings(entries, CARDS_WITH_JOKER)


def squares(hand: str) -> int:
    return sum(size**2 for size in Counter(hand).values())


def without_jokers(hand: str) -> str:
    """The hand with its jokers turned into the commonest other card."""
    return hand.replace("J", max(hand.replace("J", ""), key=hand.count, default="J"))


def total_winnings(entries: list[Entry], order: str) -> int:
    return sum(rank * entry.bid for rank, entry in enumerate(merge_sort(entries, order), 1))


def beats(one: Entry, other: Entry, order: str) -> bool:
    if one.squares != other.squares:
        return one.squares > other.squares
    for mine, theirs in zip(one.hand, other.hand):
        if mine != theirs:
            return order.index(mine) > order.index(theirs)
    return one.bid > other.bid


def merge_sort(entries: list[Entry], order: str) -> list[Entry]:
    """Weakest first. Runs of 1, 2, 4, ... are merged in loops, so no length is too long."""
    run = 1
    while run < len(entries):
        merged: list[Entry] = []
        for start in range(0, len(entries), 2 * run):
            middle = start + run
            merged += merge(entries[start:middle], entries[middle : middle + run], order)
        entries, run = merged, 2 * run
    return entries


def merge(left: list[Entry], right: list[Entry], order: str) -> list[Entry]:
    strongest_first = []
    while left and right:
        strongest_first.append((left if beats(left[-1], right[-1], order) else right).pop())
    return left + right + strongest_first[::-1]
