import sys


def sections(text):
    first, last = text.split("-")
    return set(range(int(first), int(last) + 1))


pairs = [[sections(half) for half in line.split(",")] for line in sys.stdin]
print("Part 1:", sum(a <= b or b <= a for a, b in pairs))
print("Part 2:", sum(bool(a & b) for a, b in pairs))
