import sys
from ast import literal_eval


def before(a, b):
    if type(a) is not type(b):
        return before([a], b) if isinstance(a, int) else before(a, [b])
    if isinstance(a, int):
        return None if a == b else a < b
    for x, y in zip(a, b, strict=False):
        if (verdict := before(x, y)) is not None:
            return verdict
    return before(len(a), len(b))


packets = [literal_eval(line) for line in sys.stdin.read().split()]
print("Part 1:", sum(n // 2 + 1 for n in range(0, len(packets), 2) if before(*packets[n : n + 2])))
