"""Camel Cards with the hex key, vectorised from the bytes to the final dot product.

Eight bytes are read at once at each end of every line. The first eight hold the cards, and the last
eight the bid, whose digits are combined in three multiplications. The type comes from counting
equal pairs of cards. Type, cards and bid are packed into one integer a hand, and those are sorted.

Only tidy text takes that path. The default's `parse` tidies anything else, or refuses it, so the
two accept exactly the same inputs.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from days import day07

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]

JACK, JOKER = 11, 1
SPACE, NEWLINE, STRAY = 0x10, 0x20, 0x40
CODE_OF = dict(zip(b"0123456789TJQKA \n", [*range(15), SPACE, NEWLINE]))
CODES = bytes(CODE_OF.get(byte, STRAY) for byte in range(256))
PADDING = bytes([NEWLINE] * 8)
BID_BITS = 32
MOST_DIGITS = 8
# By a line's length, newline included: which of its last eight bytes are the bid's.
BID_MASKS = np.array([0] * 8 + [-1 << 8 * (8 - n) for n in range(1, MOST_DIGITS + 1)])
# By pairs of equal cards. With no joker, their number (0, 1, 2, 3, 4, 6, 10) orders the types.
# With jokers, those pairs are promoted to the number that the best hand has.
WITH_JOKERS = np.array(
    [
        [0, 1, 2, 3, 4, 0, 6, 0, 0, 0, 10],
        [1, 3, 4, 6, 0, 0, 10, 0, 0, 0, 0],
        [0, 3, 6, 0, 10, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 6, 10, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 10, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10],
    ],
    np.uint8,
)
HAND_SIZE = 5


class Plays(NamedTuple):
    cards: Bytes
    """Five rows: every hand's first card, every hand's second, ..."""
    pairs: Bytes
    bids: Integers
    real_bids: list[int] | None = None
    """When bids are too long to pack: the sorted bids, which `bids` then indexes."""


def parse(text: str) -> Plays:
    return parse_tidy(text) or from_plays(day07.parse(text))


def parse_tidy(text: str) -> Plays | None:
    """None unless every line is five cards, one space, and up to eight digits."""
    data = PADDING + text.encode(errors="replace").translate(CODES) + PADDING[:1]
    codes = np.frombuffer(data, np.uint8)
    newlines = (codes == NEWLINE).nonzero()[0][len(PADDING) - 1 :]
    lengths = newlines[1:] - newlines[:-1]
    if lengths.min() < HAND_SIZE + 3 or lengths.max() > HAND_SIZE + 2 + MOST_DIGITS:
        return None
    windows = np.ndarray(len(data) - 7, "<i8", data, strides=1)
    heads = windows[newlines[:-1]].view(np.uint8).reshape(-1, 8)
    columns = np.ascontiguousarray(heads.T[1:7])
    cards = columns[:HAND_SIZE]
    digits = windows[newlines[1:] - 8] & BID_MASKS[lengths]
    if (cards - 2).max() > 12 or (columns[-1] != SPACE).any() or digits.view(np.uint8).max() > 9:
        return None
    return Plays(cards, count_pairs(cards), combine(digits))


def combine(digits: Integers) -> Integers:
    """Eight digits a number: neighbours are joined into twos, the twos into fours, then those."""
    for scale, bits, mask in ((10, 8, 0x00FF00FF00FF00FF), (100, 16, 0x0000FFFF0000FFFF)):
        digits *= (scale << bits) + 1
        digits >>= bits
        digits &= mask
    digits *= (10_000 << 32) + 1
    digits >>= 32
    return digits


def from_plays(plays: list[day07.Play]) -> Plays:
    plays.sort(key=lambda play: play[1])
    codes = "".join(hand for hand, _ in plays).encode().translate(CODES)
    cards = np.ascontiguousarray(np.frombuffer(codes, np.uint8).reshape(-1, HAND_SIZE).T)
    return Plays(cards, count_pairs(cards), np.arange(len(plays)), [bid for _, bid in plays])


def count_pairs(cards: Bytes) -> Bytes:
    """Of the 25 comparisons, 5 are of a card with itself, and the rest see each pair twice."""
    equal = (cards[:, None] == cards).view(np.uint8)
    pairs: Bytes = (equal.sum((0, 1), np.uint8) - HAND_SIZE) >> 1
    return pairs


def part1(plays: Plays) -> int:
    return total_winnings(plays, plays.pairs, plays.cards)


def part2(plays: Plays) -> int:
    is_joker = (plays.cards == JACK).view(np.uint8)
    types = WITH_JOKERS.take(is_joker.sum(0, np.uint8) * WITH_JOKERS.shape[1] + plays.pairs)
    return total_winnings(plays, types, plays.cards - is_joker * (JACK - JOKER))


def total_winnings(plays: Plays, types: Bytes, cards: Bytes) -> int:
    keys = plays.bids.astype("<i8")
    above_bid = keys.view(np.uint8).reshape(-1, 8).T[BID_BITS // 8 :]
    above_bid[0] = cards[3] * 16 + cards[4]
    above_bid[1] = cards[1] * 16 + cards[2]
    above_bid[2] = types * 16 + cards[0]
    keys.sort()
    keys &= (1 << BID_BITS) - 1
    if plays.real_bids is not None:
        return sum(rank * plays.real_bids[at] for rank, at in enumerate(keys.tolist(), 1))
    return rank_weighted_sum(keys)


def rank_weighted_sum(bids: Integers) -> int:
    """In slices short enough for 64 bits, added up in Python's unbounded integers."""
    ranks = np.arange(1, len(bids) + 1)
    step = 2**63 // (10**MOST_DIGITS * len(bids))
    return sum(
        int(bids[at : at + step].dot(ranks[at : at + step])) for at in range(0, len(bids), step)
    )
