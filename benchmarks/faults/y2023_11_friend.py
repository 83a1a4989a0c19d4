import sys
from itertools import combinations

stars = [(x, y) for y, line in enumerate(sys.stdin) for x, c in enumerate(line) if c == "#"]
steps = empty = 0
for axis in zip(*stars, strict=True):
    rank = {value: n for n, value in enumerate(sorted(set(axis)))}
    for a, b in combinations(axis, 2):
        steps += abs(rank[a] - rank[b])
        empty += abs(a - b) - abs(rank[a] - rank[b])
print("Part 1:", steps + 2 * empty)
print("Part 2:", steps + 1000000 * empty)
