from itertools import count, pairwise


def part1(text):
    filled = set()
    for line in text.split("\n"):
        points = [tuple(map(int, point.split(","))) for point in line.split(" -> ")]
        for (x1, y1), (x2, y2) in pairwise(points):
            (left, right), (top, bottom) = sorted((x1, x2)), sorted((y1, y2))
            filled |= {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
    lowest = max(y for _, y in filled)
    for grains in count():
        x, y = 500, 0
        while free := [near for near in (x, x - 1, x + 1) if (near, y + 1) not in filled]:
            x, y = free[0], y + 1
            if y > lowest:
                return grains
        if (x, y) in filled:
            return grains
        filled.add((x, y))
    return None
