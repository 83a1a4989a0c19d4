from collections import Counter


def strength(hand):
    jokers = hand.count("J")
    groups = sorted(Counter(hand.replace("J", "")).values(), reverse=True) or [0]
    return [groups[0] + jokers, *groups[1:]], ["J23456789TQKA".index(card) for card in hand]


def part2(text):
    plays = sorted(map(str.split, text.split("\n")), key=lambda play: strength(play[0]))
    return sum(rank * int(bid) for rank, (_, bid) in enumerate(plays, 1))
