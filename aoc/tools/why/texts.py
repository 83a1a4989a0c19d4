"""What can be measured of an input or an example, without knowing the puzzle."""

import re
from collections import Counter
from functools import cached_property

NUMBER = re.compile(r"(?:(?<![\w)\]-])-|(?<=\d-)-)?(?<!\d)\d{1,30}(?!\d)", re.ASCII)
RANGE = re.compile(r"(\d{1,30})(?:-|\.\.)(\d{1,30})", re.ASCII)
WORD = re.compile("[A-Za-z]+")
MOST_CHARACTERS = 500_000
SMALLEST_GRID = 3
MOST_FIELDS = 12

Field = tuple[str, int]
"""A place where a number can stand: the shape of a line, and the number's index in that line."""
Range = tuple[int, int, int]
"""A range's start, its end, and the number of its line."""


class Text:
    def __init__(self, text: str) -> None:
        self.is_whole = len(text) <= MOST_CHARACTERS
        if not self.is_whole:
            text = text[:MOST_CHARACTERS].rpartition("\n")[0] or text[:MOST_CHARACTERS]
        self.text, self.lines = text, text.split("\n")

    @cached_property
    def paragraphs(self) -> list[list[str]]:
        return [paragraph.split("\n") for paragraph in self.text.split("\n\n")]

    @cached_property
    def grid(self) -> list[str]:
        """The rows of the largest paragraph, if it is a block of cells."""
        rows = max(self.paragraphs, key=len)
        is_block = len(rows) >= SMALLEST_GRID and len({*map(len, rows)}) == 1
        is_cells = not any(re.search(r"[ ,]", row) for row in rows)
        is_cells &= not all(re.fullmatch(r"[\d-]{1,4}", row) for row in rows)  # Short numbers.
        return rows if is_block and is_cells and len(rows[0]) >= SMALLEST_GRID else []

    @property
    def width(self) -> int | None:
        return len(self.grid[0]) if self.grid else None

    @cached_property
    def rows(self) -> list[list[int]]:
        """The numbers on each line. In a grid or a jumble of letters, a digit is no number."""
        cells = set(self.lines if self.is_jumble else self.grid)
        return [[] if line in cells else [*map(int, NUMBER.findall(line))] for line in self.lines]

    @cached_property
    def is_jumble(self) -> bool:
        """Whether letters and digits are mixed within words, as in `two1nine`."""
        return sum("0a0" in shape or "a0a" in shape for shape in self.shapes) > len(self.lines) / 4

    @cached_property
    def numbers(self) -> Counter[int]:
        return Counter(number for row in self.rows for number in row)

    @cached_property
    def shapes(self) -> list[str]:
        """The shape of each line. The shape of `move 12 up` is `a 0 a`."""
        return [" ".join(WORD.sub("a", NUMBER.sub("0", line)).split()) for line in self.lines]

    @cached_property
    def cells(self) -> list[tuple[Field, int, int]]:
        """Each number, as its field, its value and its line.

        The numbers of long lists share one field.
        """
        return [
            ((shape, place) if len(row) <= MOST_FIELDS else ("", 0), number, line)
            for line, (shape, row) in enumerate(zip(self.shapes, self.rows, strict=True), 1)
            for place, number in enumerate(row)
        ]

    @cached_property
    def ranges(self) -> list[Range]:
        """The ranges such as `3-5` that stand alone or in a list, sorted, with their lines."""
        is_one_line = len(self.lines) == 1
        found = [
            (int(match[1]), int(match[2]), number)
            for number, line in enumerate(self.lines, 1)
            for piece in (line.split(",") if is_one_line else [line])
            if (match := RANGE.fullmatch(piece.strip()))
        ]
        return sorted(found, key=lambda span: (span[0], -span[1]))

    def line_with(self, pattern: str) -> int | None:
        match = re.search(pattern, self.text, re.MULTILINE)
        return self.text.count("\n", 0, match.start()) + 1 if match else None
