from itertools import groupby
from math import prod


def total(signs, problems):
    return sum(
        prod(each) if sign == "*" else sum(each) for sign, each in zip(signs, problems, strict=True)
    )


def part1(text):
    *rows, signs = (line.split() for line in text.split("\n"))
    return total(signs, [list(map(int, column)) for column in zip(*rows, strict=True)])


def part2(text):
    *rows, signs = text.split("\n")
    columns = ["".join(column).strip() for column in zip(*rows, strict=True)]
    groups = [list(map(int, group)) for is_number, group in groupby(columns, bool) if is_number]
    return total(signs.split(), groups)
