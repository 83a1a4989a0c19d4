import re


def parse(text):
    return [list(map(int, found)) for found in re.findall(r"(\d+)-(\d+),(\d+)-(\d+)", text)]


def part1(pairs):
    return sum((a <= c and d <= b) or (c <= a and b <= d) for a, b, c, d in pairs)


def part2(pairs):
    return sum(a <= d and c <= b for a, b, c, d in pairs)
