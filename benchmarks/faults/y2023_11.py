def spread(lines, factor):
    total = gaps = 0
    places = []
    for at, line in enumerate(lines):
        gaps += "#" not in line
        places += [at + gaps * (factor - 1)] * line.count("#")
    for before, place in enumerate(places):
        total += place * (2 * before + 1 - len(places))
    return total


def solve(text):
    rows = text.split()
    columns = list(zip(*rows, strict=True))
    return [spread(rows, factor) + spread(columns, factor) for factor in (2, 10**6)]
