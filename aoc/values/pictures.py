"""Drawing the collections that solutions keep pictures in: rows, grids and points."""

from collections.abc import Collection, Iterable
from typing import Any

from aoc.values.letters import DARK_PIXELS

FEWEST_ROWS = 2
FEWEST_POINTS = 3
MOST_COLOURS = 3
LONGEST_SIDE = 400

Point = tuple[int, int]


def drawings_of(value: object) -> list[str]:
    """Each way to draw the value, the likeliest first. Empty if it is not like a picture."""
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
