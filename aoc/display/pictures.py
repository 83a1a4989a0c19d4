"""Showing a picture with the largest pixels that let all of it fit the terminal."""

import shutil
import sys

from aoc.display import terminal
from aoc.model.letters import DARK_PIXELS, FONT_HEIGHTS, MOST_COLOURS

INDENT = 4
LINES_BESIDE_IT = 4
HALF_BLOCKS = " ▀▄█"
BLANK_BRAILLE = 0x2800
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def show_picture(picture: str) -> None:
    if sys.stdout.isatty() and terminal.has_unicode():
        columns, lines = shutil.get_terminal_size()
        picture = fitted(picture, max(1, columns - INDENT), lines - LINES_BESIDE_IT)
    terminal.say(terminal.indented(picture, INDENT))


def fitted(picture: str, columns: int, lines: int) -> str:
    """Redraw a picture in half blocks or braille if it is too large.

    A picture that is still too wide has neighbouring pixels merged. One that is only too tall is
    left to scroll.
    """
    rows = picture.split("\n")
    width, height, lines = max(map(len, rows)), len(rows), max(lines, *FONT_HEIGHTS)
    symbols = set(picture) - {"\n"}
    bright = symbols - DARK_PIXELS
    is_two_tone = len(symbols - {" "}) <= MOST_COLOURS and bright and bright != symbols
    if (width <= columns and height <= lines) or not is_two_tone:
        return picture
    lit = {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel in bright}
    if width <= columns and height <= 2 * lines:
        return _packed(lit, ((0, 0), (0, 1)), HALF_BLOCKS)
    scale = -(-width // (2 * columns))
    braille = " " + "".join(chr(BLANK_BRAILLE + dots) for dots in range(1, 256))
    drawn = _packed({(x // scale, y // scale) for x, y in lit}, BRAILLE_DOTS, braille)
    return drawn + (f"\n(Each dot is {scale} by {scale}.)" if scale > 1 else "")


def _packed(lit: set[tuple[int, int]], dots: tuple[tuple[int, int], ...], glyphs: str) -> str:
    """Draw several pixels with each character.

    `dots` gives the position in a character of each bit of an index into `glyphs`.
    """
    wide, high = (size + 1 for size in dots[-1])

    def glyph(left: int, top: int) -> str:
        return glyphs[sum(((left + x, top + y) in lit) << bit for bit, (x, y) in enumerate(dots))]

    across = range(0, max(x for x, _ in lit) + 1, wide)
    down = range(0, max(y for _, y in lit) + 1, high)
    return "\n".join("".join(glyph(left, top) for left in across).rstrip() for top in down)
