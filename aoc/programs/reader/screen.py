"""Output as a terminal would have left it: plain lines, with each picture as one of them."""

import re
from itertools import groupby

from aoc.core.letters import FONT_HEIGHTS, read_letters

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[(#].|.)?")
# Of very long output, we read the start, the end, and the lines between them that name a part.
LINES_AT_EACH_END = 2000
NAMES_A_PART = re.compile(r"(?i)part[ _]?([12ab]|one|two|i)")
GAP = "[...]"
NARROWEST_PICTURE = 4
MOST_SYMBOLS = 3
LABEL_AND_FIRST_ROW = re.compile(r"(.{1,60}?[:=] ?)(\W{8,})")


def lines_of(output: str) -> list[str]:
    """The lines that are not blank. A picture is one item, and only a picture has a newline."""
    rows = ESCAPE.sub("", output).split("\n")
    if len(rows) > 2 * LINES_AT_EACH_END:
        middle = slice(LINES_AT_EACH_END, -LINES_AT_EACH_END)
        labelled = list(filter(NAMES_A_PART.search, rows[middle]))
        rows[middle] = [GAP, *labelled[-LINES_AT_EACH_END:], GAP]
    # A progress bar writes over its line, so only what follows the last carriage return counts.
    rows = [row.rstrip("\r").rpartition("\r")[2].rstrip() for row in rows]
    lines: list[str] = []
    for is_drawn, group in groupby(rows, _is_a_row_of_pixels):
        block = list(group)
        if is_drawn and len(block) + 1 in FONT_HEIGHTS and lines:
            split = LABEL_AND_FIRST_ROW.fullmatch(lines[-1])
            if split and _is_a_row_of_pixels(split[2]):
                lines[-1], block = split[1].strip(), [split[2], *block]
        picture = _picture_in(block) if is_drawn else None
        lines += [picture] if picture else [row.strip() for row in block if row]
    return lines


def is_picture(line: str) -> bool:
    return "\n" in line


def _is_a_row_of_pixels(row: str) -> bool:
    symbols = set(row) - {" "}
    is_number = row.isdigit() and not symbols <= {"0", "1"}
    return len(row) >= NARROWEST_PICTURE and 0 < len(symbols) < MOST_SYMBOLS and not is_number


def _picture_in(block: list[str]) -> str | None:
    """The picture in a block of rows, if any, without a ruled line or a stray row at its edge."""
    for height in FONT_HEIGHTS:
        for top in range(len(block) - height + 1) if len(block) <= height + 2 else ():
            if read_letters(picture := "\n".join(block[top : top + height])):
                return picture
    picture = "\n".join(block)
    is_drawing = len(set(picture) - {"\n"}) <= MOST_SYMBOLS and not block[0].isdigit()
    return picture if len(block) in FONT_HEIGHTS and is_drawing else None
