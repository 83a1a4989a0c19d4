import sys

plays = []
for hand, bid in map(str.split, sys.stdin):
    kind = max(sum(map(wild.count, wild)) for wild in (hand.replace("J", c) for c in hand))
    plays.append((kind, hand.translate(str.maketrans("JTQKA", "1ACDE")), int(bid)))
print("Part 2:", sum(rank * play[2] for rank, play in enumerate(sorted(plays), 1)))
