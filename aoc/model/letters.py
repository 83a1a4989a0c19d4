"""Reading the letters that some puzzles draw, from rows, grids or sets of points."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

FEWEST_ROWS = 2
FEWEST_POINTS = 3
MOST_COLOURS = 3
LONGEST_SIDE = 400

Point = tuple[int, int]

DARK_PIXELS = frozenset(" .·░_-0⬛")
SMALL_HEIGHT, SMALL_PITCH = 6, 5
TALL_HEIGHT, TALL_PITCH, TALL_WIDTH = 10, 8, 6
FONT_HEIGHTS = (SMALL_HEIGHT, TALL_HEIGHT)


def drawings_of(value: object) -> list[str]:
    """The ways to draw the value as text, the likeliest first.

    A grid may be indexed by row or by column, so there can be several. The list is empty if the
    value is not like a picture.
    """
    if isinstance(value, dict):
        if not all(map(_is_pixel, value.values())) or len(set(value.values())) > MOST_COLOURS:
            return []
        return _from_points([place for place, pixel in value.items() if _is_lit(pixel)])
    if isinstance(value, set | frozenset):
        return _from_points(value)
    if isinstance(value, list | tuple):
        return _from_points(value) or _from_rows(value)
    return []


def _from_rows(rows: Collection[Any]) -> list[str]:
    if len(rows) < FEWEST_ROWS or not all(isinstance(row, str | list | tuple) for row in rows):
        return []
    rows = [row.rstrip("\r\n") if isinstance(row, str) else row for row in rows]
    width = max(map(len, rows))
    if max(width, len(rows)) > LONGEST_SIDE or not all(_is_pixel(p) for row in rows for p in row):
        return []
    if width < 2 or len({pixel for row in rows for pixel in row}) > MOST_COLOURS:
        return []
    cells = [[*map(_drawn, row), *" " * (width - len(row))] for row in rows]
    return [_joined(cells), _joined(zip(*cells, strict=True))]


def _from_points(places: Collection[object]) -> list[str]:
    points = {point for place in places if (point := _as_point(place))}
    if len(points) < FEWEST_POINTS or not all(map(_as_point, places)):
        return []
    xs, ys = zip(*points, strict=True)
    if max(max(xs) - min(xs), max(ys) - min(ys)) >= LONGEST_SIDE:
        return []
    across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    upright = [[".#"[(x, y) in points] for x in across] for y in down]
    turned = [list(column) for column in zip(*upright, strict=True)]
    # A word is wider than it is high. With y pointing up, it is drawn upside down.
    grids = sorted((upright, turned), key=len)
    # This is too large to be a word, whichever way it is turned.
    if len(grids[0]) > 2 * TALL_HEIGHT:
        return [_joined(upright)]
    return [_joined(grid) for grid in (*grids, *(grid[::-1] for grid in grids))]


def _as_point(place: object) -> Point | None:
    pair = (place.real, place.imag) if isinstance(place, complex) else place
    if isinstance(pair, list | tuple) and len(pair) == 2 and all(map(_is_whole, pair)):
        return int(pair[0]), int(pair[1])
    return None


def _is_whole(number: object) -> bool:
    return number.is_integer() if isinstance(number, float) else hasattr(number, "__index__")


def _is_pixel(cell: object) -> bool:
    return len(cell) <= 2 if isinstance(cell, str) else cell is None or _is_whole(cell)


def _is_lit(pixel: object) -> bool:
    return not DARK_PIXELS.issuperset(pixel) if isinstance(pixel, str) else bool(pixel)


def _drawn(pixel: object) -> str:
    return (pixel or " ") if isinstance(pixel, str) else ".#"[bool(pixel)]


def _joined(grid: Iterable[Iterable[str]]) -> str:
    return "\n".join("".join(row).rstrip() for row in grid)


def read_letters(picture: str) -> str | None:
    """The letters in a picture, or None unless every one of them can be read."""
    for is_lit in _ways_to_light(picture):
        rows = _cropped(picture, is_lit)
        if len(rows) not in FONT_HEIGHTS:
            continue
        read = _read_small if len(rows) == SMALL_HEIGHT else _read_tall
        for drawn in _at_each_width(rows):
            if letters := read(drawn):
                return letters
    return None


def why_unreadable(picture: str) -> str:
    height = len(_cropped(picture, _is_usually_lit))
    if height == 0:
        return "nothing in it is lit"
    if height not in FONT_HEIGHTS:
        return f"it is {height} high, and letters are {SMALL_HEIGHT} or {TALL_HEIGHT} high"
    return "not every shape in it is a letter of the puzzles' font"


def _is_usually_lit(pixel: str) -> bool:
    return pixel not in DARK_PIXELS


def _ways_to_light(picture: str) -> Iterator[Callable[[str], bool]]:
    yield _is_usually_lit
    symbols = set(picture) - {"\n"}
    if len(symbols - {" "}) <= 2:  # In a picture of two symbols, either symbol may be the lit one.
        for symbol in sorted(symbols):
            yield symbol.__eq__


def _cropped(picture: str, is_lit: Callable[[str], bool]) -> list[str]:
    """The picture's rows, drawn with `#` and `.`, without the dark border around them."""
    lines = ("".join(".#"[is_lit(pixel)] for pixel in line) for line in picture.split("\n"))
    rows = [line.rstrip(".") for line in lines if "#" in line]
    margin = min((row.index("#") for row in rows), default=0)
    width = max(map(len, rows), default=0)
    return [row.ljust(width, ".")[margin:] for row in rows]


def _at_each_width(rows: list[str]) -> Iterator[list[str]]:
    """The rows as they are, and then at half width if each pixel was drawn two characters wide."""
    yield rows
    is_doubled = all(row[::2] == row[1::2] for row in rows)
    is_spaced = not any("#" in row[1::2] for row in rows)
    if is_doubled or is_spaced:
        yield [row[::2] for row in rows]


def _in_whole_letters(rows: list[str], pitch: int) -> list[str]:
    return [row + "." * (-len(row) % pitch) for row in rows]


def _read_small(rows: list[str]) -> str | None:
    from advent_of_code_ocr import convert_6

    # The letter I starts with a dark column, which looks like margin.
    for padding in ("", "."):
        padded = _in_whole_letters([padding + row for row in rows], SMALL_PITCH)
        try:
            return str(convert_6("\n".join(padded)))
        except (KeyError, ValueError):
            continue
    return None


def _read_tall(rows: list[str]) -> str | None:
    from aococr import aococr  # type: ignore[import-untyped]

    rows = _in_whole_letters(rows, TALL_PITCH)
    letters = ""
    # The library silently skips a letter that it cannot read, so it is given one letter at a time.
    for left in range(0, len(rows[0]), TALL_PITCH):
        glyph = [list(row[left : left + TALL_WIDTH]) for row in rows]
        letter = aococr(glyph, pixel_on_off_values=("#", "."))
        if not letter or any("#" in row[left + TALL_WIDTH : left + TALL_PITCH] for row in rows):
            return None
        letters += letter
    return letters
