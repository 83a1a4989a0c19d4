"""Output as a terminal would have left it: plain lines, with each picture as one of them."""

import re
from itertools import groupby

from aoc.model.letters import FONT_HEIGHTS, read_letters

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[(#].|.)?")
NARROWEST_PICTURE = 4
# A picture may have a ruled line or a stray row above it and below it.
SPARE_ROWS = 2


def lines_of(output: str) -> list[str]:
    """The lines that are not blank. A picture is one item, and only a picture has a newline."""
    # A progress bar writes over its line, so only what follows the last carriage return counts.
    rows = [row.rstrip().rpartition("\r")[2] for row in ESCAPE.sub("", output).split("\n")]
    lines: list[str] = []
    for is_drawn, group in groupby(rows, _is_a_row_of_pixels):
        block = list(group)
        picture = _picture_in(block) if is_drawn else None
        lines += [picture] if picture else [row.strip() for row in block if row]
    return lines


def is_picture(line: str) -> bool:
    return "\n" in line


def _is_a_row_of_pixels(row: str) -> bool:
    symbols = set(row) - {" "}
    is_number = row.isdigit() and not symbols <= {"0", "1"}
    return len(row) >= NARROWEST_PICTURE and len(symbols) in (1, 2) and not is_number


def _picture_in(block: list[str]) -> str | None:
    """The rows of a block that read as letters, or else the block if it is as high as letters."""
    for height in FONT_HEIGHTS:
        if len(block) > height + SPARE_ROWS:
            continue
        for top in range(len(block) - height + 1):
            if read_letters(picture := "\n".join(block[top : top + height])):
                return picture
    is_drawing = len(block) in FONT_HEIGHTS and not block[0].isdigit()
    return "\n".join(block) if is_drawing else None
