import json


def order(left, right):
    if isinstance(left, int) and isinstance(right, int):
        return left - right
    left, right = ([side] if isinstance(side, int) else side for side in (left, right))
    return next(filter(None, map(order, left, right)), len(left) - len(right))


def part1(text):
    pairs = (map(json.loads, block.split()) for block in text.split("\n\n"))
    return sum(number for number, pair in enumerate(pairs, 1) if order(*pair) < 0)
