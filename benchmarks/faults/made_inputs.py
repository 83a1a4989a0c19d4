"""Made-up inputs in the shapes of two puzzles, and what makes an input of each shape valid."""

import re
from collections import namedtuple

Shape = namedtuple("Shape", "make is_valid")


def ranges_then_numbers(rng):
    """Long ranges, some of which overlap or hold another, and then numbers to look up in them."""
    ranges = []
    for _ in range(90):
        low = rng.randrange(10**12, 56 * 10**13)
        high = low + rng.randrange(10**11, 3 * 10**12)
        inner = rng.randrange(low, high)
        ranges += [(low, high), (inner, inner + rng.choice([0, rng.randrange(10**12)]))]
    rng.shuffle(ranges)
    numbers = [rng.randrange(10**12, 56 * 10**13) for _ in range(999)] + [ranges[0][1]]
    rng.shuffle(numbers)
    return "\n".join([*(f"{low}-{high}" for low, high in ranges), "", *map(str, numbers)])


def are_ranges_then_numbers(text):
    ranges = re.findall(r"(\d+)-(\d+)", text)
    has_shape = re.fullmatch(r"(\d+-\d+\n)+(\n\d+)+", text)
    return bool(has_shape) and all(int(low) <= int(high) for low, high in ranges)


def sums_in_columns(rng):
    """Four rows of numbers, in columns that are aligned either way, above a row of operators."""
    columns = []
    for _ in range(1000):
        lengths = sorted((rng.randint(1, 4) for _ in range(4)), reverse=rng.random() < 0.5)
        align, width = rng.choice([str.ljust, str.rjust]), max(lengths)
        numbers = [align("".join(rng.choices("123456789", k=n)), width) for n in lengths]
        columns.append([*numbers, rng.choice("+*").ljust(width)])
    return "\n".join(map(" ".join, zip(*columns, strict=True)))


def are_sums_in_columns(text):
    *rows, operators = text.split("\n")
    columns = [found.span() for found in re.finditer(r"[+*] *?(?= [+*]|$)", operators)]
    cells = [[row[start:stop] for row in rows] for start, stop in columns]
    return (
        bool(rows and columns)
        and all(len(row.split()) == len(columns) for row in rows)
        and all(cell.strip().isdigit() for column in cells for cell in column)
        and all(any(" " not in cell for cell in column) for column in cells)
    )


SHAPES = {
    "2025-05": Shape(ranges_then_numbers, are_ranges_then_numbers),
    "2025-06": Shape(sums_in_columns, are_sums_in_columns),
}
