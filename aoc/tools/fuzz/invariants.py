"""What holds throughout a real input, and so must hold in any smaller input that we make of it.

If every range in the input runs upwards, `5-0` is no valid input. Solutions that differ on it show
another fault than the one that we are after, or none at all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

NUMBER = re.compile(r"(?:(?<![\w-])-)?(?<!\d)\d{1,18}(?!\d)", re.ASCII)
FIELD = re.compile(r"\S+")
# An order that is seen fewer times than this may be chance.
FEWEST_SIGHTINGS = 8
MOST_NUMBERS_PAIRED = 6
MOST_SECTIONS = 3
FEWEST_TABLE_COLUMNS = 8

Place = str | tuple[str, int, int]
"""Where two numbers stand: on either side of some text, or at two positions in a line's shape."""


class Promises:
    def __init__(self, whole: str) -> None:
        rows = whole.split("\n")
        self._lines = set(rows)
        orders = [order for line in rows for order in _orders_in(line)]
        sightings = Counter(place for place, _ in orders)
        self._orders = set(orders)
        self._places = {place for place, count in sightings.items() if count >= FEWEST_SIGHTINGS}
        self._sections = _count_sections(whole)
        self._header = _odd_one_out(rows[0], rows[1:])
        self._footer = _odd_one_out(rows[-1], rows[:-1])
        self._is_table = len(table_columns(whole)) >= FEWEST_TABLE_COLUMNS

    def are_kept_by(self, text: str) -> bool:
        rows = text.split("\n")
        if self._sections and text.count("\n\n") + 1 != self._sections:
            return False
        for kinds, line, others in (
            (self._header, rows[0], rows[1:]),
            (self._footer, rows[-1], rows[:-1]),
        ):
            if kinds and not (_odd_one_out(line, others, fewest=1) and _kinds_in(line) <= kinds):
                return False
        if self._is_table and not table_columns(text):
            return False
        edited = (line for line in rows if line not in self._lines)
        orders = (order for line in edited for order in _orders_in(line))
        return all(order in self._orders for order in orders if order[0] in self._places)


def shape_of(line: str) -> str:
    return re.sub(r"\d+", "0", line)


def table_columns(text: str) -> list[tuple[int, int]]:
    """Where each column of an aligned table starts and stops. Any other text has no columns.

    In such a table, single blank columns part the others, and each row has a field in each column.
    """
    rows = text.split("\n")
    counts = {len(row.split()) for row in rows}
    if len(rows) < 2 or len(counts) > 1:
        return []
    width = max(map(len, rows))
    cells = zip(*(row.ljust(width) for row in rows), strict=True)
    outline = "".join(" " if set(column) == {" "} else "x" for column in cells)
    columns = [field.span() for field in FIELD.finditer(outline)]
    is_tight = outline == " ".join(outline.split())
    return columns if is_tight and counts == {len(columns)} else []


def _orders_in(line: str) -> Iterator[tuple[Place, int]]:
    """For pairs of numbers in a line: their place, and -1, 0 or 1 for less, equal or greater."""
    numbers = list(NUMBER.finditer(line))
    for left, right in pairwise(numbers):
        yield line[left.end() : right.start()], _compared(left[0], right[0])
    if len(numbers) <= MOST_NUMBERS_PAIRED:
        for (i, left), (j, right) in combinations(enumerate(numbers), 2):
            yield (shape_of(line), i, j), _compared(left[0], right[0])


def _compared(left: str, right: str) -> int:
    return (int(left) > int(right)) - (int(left) < int(right))


def _count_sections(whole: str) -> int | None:
    """The number of paragraphs, if each is of its own kind, as rules and then updates are."""
    paragraphs = whole.split("\n\n")
    if not 1 < len(paragraphs) <= MOST_SECTIONS:
        return None
    shapes = [set(map(shape_of, paragraph.split("\n"))) for paragraph in paragraphs]
    are_distinct = all(one.isdisjoint(other) for one, other in combinations(shapes, 2))
    return len(paragraphs) if are_distinct else None


def _odd_one_out(line: str, others: list[str], fewest: int = 2) -> set[str]:
    """The kinds of character in a line, if none of them is in any of the other lines."""
    kinds = _kinds_in(line)
    is_odd = len(others) >= fewest and kinds.isdisjoint(_kinds_in("".join(others)))
    return kinds if is_odd else set()


def _kinds_in(text: str) -> set[str]:
    """The characters in a text. All digits count as one kind, and so do all letters."""
    return {"0" if c.isdigit() else "a" if c.isalpha() else c for c in set(text) - {" "}}
