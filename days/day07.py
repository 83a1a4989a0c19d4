"""Camel Cards: rank the hands, and add up rank times bid.

A hand's strength fits in six hexadecimal digits, so ranking is a plain sort. The first digit is the
type, 5 + largest group - number of groups, which rises with every step from high card (5 + 1 - 5)
to five of a kind (5 + 5 - 1). Then comes a digit for each card:

    KTJJT   groups 2, 2, 1   type 5 + 2 - 3 = 4   key 4 DABBA

A joker is the lowest digit, and does best by joining the largest other group:

    KT**T   groups 4, 1      type 5 + 4 - 2 = 7   key 7 DA11A
"""

from collections import Counter
from random import Random

Play = tuple[str, int]

CARDS = "23456789TJQKA"
JOKER = "*"
HEX_DIGITS = str.maketrans(JOKER + CARDS, "123456789ABCDE")


def parse(text: str) -> list[Play]:
    lines = enumerate(text.split("\n"), 1)
    return [parse_play(line, number) for number, line in lines if line.strip()]


def parse_play(line: str, number: int) -> Play:
    fields = line.upper().split()
    if len(fields) != 2:
        raise ValueError(f"line {number}: expected a hand and a bid, found {line[:40]!r}")
    hand, bid = fields
    if len(hand) != 5:
        raise ValueError(f"line {number}: a hand has 5 cards, and {hand[:40]!r} has {len(hand)}")
    if stray := hand.strip(CARDS):
        raise ValueError(f"line {number}: {stray[0]!r} is not one of the cards {CARDS}")
    if not (bid.isascii() and bid.isdigit()):
        raise ValueError(f"line {number}: the bid {bid[:40]!r} is not a whole number from 0 up")
    return hand, int(bid)


def part1(plays: list[Play]) -> int:
    return total_winnings(plays)


def part2(plays: list[Play]) -> int:
    return total_winnings([(hand.replace("J", JOKER), bid) for hand, bid in plays])


def total_winnings(plays: list[Play]) -> int:
    """Equal hands are ordered by bid, so the order of the lines never matters."""
    ranked = sorted((strength(hand), bid) for hand, bid in plays)
    return sum(rank * bid for rank, (_, bid) in enumerate(ranked, 1))


def strength(hand: str) -> str:
    return f"{hand_type(hand)}{hand.translate(HEX_DIGITS)}"


def hand_type(hand: str) -> int:
    groups = Counter(hand.replace(JOKER, "")).values() or [0]
    return 5 + max(groups) + hand.count(JOKER) - len(groups)


def generate(rng: Random, size: int) -> str:
    """Uniform hands almost never tie or hold three jokers, so many here use few cards."""
    hands: list[str] = []
    for _ in range(size):
        if hands and rng.random() < 0.3:  # An earlier hand again, or with one card changed.
            cards = list(rng.choice(hands))
            if rng.random() < 0.7:
                cards[rng.randrange(5)] = rng.choice(CARDS)
        else:
            few = rng.sample(CARDS, rng.choice([1, 2, 3, 5, 13]))
            cards = rng.choices(few + ["J"] * rng.choice([0, 0, 1, 4]), k=5)
        hands.append("".join(cards))
    return "\n".join(f"{hand} {rng.randint(1, 1000)}" for hand in hands)
