"""ModTen, a two-card game from a Code Golf Stack Exchange challenge: the rarer value wins.

A hand's value is the last digit of the product of its cards, marked `s` if they share a suit. So
`7h Qc` is 7 * 8 = 56, value 6, and `9s 5s` is 45, value 5s. Of all 1,326 hands, 132 have value 6
and 20 have value 5s, so `9s 5s` wins. The answer has a character a game: 1, 2, or D for a draw.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from random import Random

Hand = tuple[str, str]
Game = tuple[Hand, Hand]

WORTH = dict(zip("23456789TJQKA", [2, 3, 4, 5, 6, 7, 8, 9, 0, 3, 8, 8, 9]))
DECK = [rank + suit for rank in WORTH for suit in "CDHS"]
CARD = re.compile(r"[2-9TJQKA][CDHS]")
# Suit symbols become letters. Punctuation goes, as does the mark that makes a symbol an emoji.
SPELLING = str.maketrans("♣♦♥♠♧♢♡♤,[]()\"'", "CDHSCDHS" + " " * 7, "\ufe0e\ufe0f")

# Strongest first. Values that share a rank are equally rare.
RANKS = "9s 3s 1s 7s 5s 3 9 8s 6s 1/7 2s/4s 5 0s 8 6 2 4 0"
STRENGTH = {value: -place for place, rank in enumerate(RANKS.split()) for value in rank.split("/")}
# The same ranks as letters, from a (strongest) to r, in the order 0, 0s, 1, 1s, ..., 9, 9s.
PACKED_RANKS = "rmjcpkfbqkleoijdnhga"


def parse(text: str) -> list[Game]:
    lines = enumerate(text.split("\n"), 1)
    return [parse_game(line, number) for number, line in lines if line.strip()]


def parse_game(line: str, number: int) -> Game:
    spelled = line.upper().translate(SPELLING).replace("10", "T")
    if strays := CARD.sub(" ", spelled).split():
        raise ValueError(f"line {number}: {strays[0][:40]!r} is not a card, such as 7c or 10h")
    cards = CARD.findall(spelled)
    if len(cards) != 4:
        raise ValueError(f"line {number}: a game has 4 cards, and this has {len(cards)}")
    first, second = (cards[0], cards[1]), (cards[2], cards[3])
    for one, other in (first, second):
        if one == other:
            raise ValueError(f"line {number}: a hand holds {one.capitalize()} twice")
    return first, second


def part1(games: list[Game]) -> str:
    """Derives the ranking, by counting all hands."""
    hands_with = Counter(map(value, combinations(DECK, 2)))
    return results(games, lambda hand: -hands_with[value(hand)])


def part1_table(games: list[Game]) -> str:
    """Looks the value up in the 18 ranks."""
    return results(games, lambda hand: STRENGTH[value(hand)])


def part1_packed(games: list[Game]) -> str:
    """The golfers' way: the value is an index into one string."""
    return results(games, lambda hand: -ord(PACKED_RANKS[2 * last_digit(hand) + is_suited(hand)]))


def results(games: list[Game], strength: Callable[[Hand], int]) -> str:
    leads = (strength(first) - strength(second) for first, second in games)
    return "".join("1" if lead > 0 else "2" if lead < 0 else "D" for lead in leads)


def value(hand: Hand) -> str:
    return f"{last_digit(hand)}{'s' if is_suited(hand) else ''}"


def last_digit(hand: Hand) -> int:
    return WORTH[hand[0][0]] * WORTH[hand[1][0]] % 10


def is_suited(hand: Hand) -> bool:
    return hand[0][1] == hand[1][1]


def generate(rng: Random, size: int) -> str:
    games = (rng.sample(DECK, 2) + rng.sample(DECK, 2) for _ in range(size))
    return "\n".join(" ".join(card.capitalize() for card in game) for game in games)
