from math import prod


def view(height, trees):
    return next((far for far, tree in enumerate(trees, 1) if tree >= height), len(trees))


def part2(text):
    rows = text.split()
    columns = list(zip(*rows, strict=True))
    return max(
        prod(
            view(row[x], trees)
            for trees in (row[:x][::-1], row[x + 1 :], column[:y][::-1], column[y + 1 :])
        )
        for y, row in enumerate(rows)
        for x, column in enumerate(columns)
    )
