"""Plotting lines in the terminal: times on a logarithmic scale, and counts on a linear scale."""

import math
import shutil
from collections.abc import Callable, Sequence
from itertools import cycle, pairwise

from aoc.basics.text import brief
from aoc.display import terminal

PLOT_ROWS = 12
LABEL_WIDTH = 8
COLOURS = ("green", "cyan", "yellow", "magenta", "blue", "red")
MARKERS = "ox+*#@%&"

Line = list[tuple[float, float]]
"""The points of one line. Each is a position on the x axis, and a count or a time's logarithm."""


def plot(
    lines: list[Line],
    axis_name: str,
    ends: Sequence[str],
    *,
    coloured: bool,
    least_factor: float = 1,
) -> str | None:
    """Draw the lines, or return None if there are too few points.

    `ends` label the ends of the x axis. The y axis spans at least a factor of `least_factor`.
    """
    ys = {y for line in lines for _, y in line}
    ys |= {max(ys) - math.log(least_factor)} if ys else set()
    return _drawn(lines, ys, lambda y: brief(math.exp(y)), axis_name, ends, coloured=coloured)


def plot_counts(
    lines: list[Line], axis_name: str, ends: Sequence[str], *, coloured: bool
) -> str | None:
    """As `plot`, for whole numbers. The first line is drawn on top of the others."""
    ys = {y for line in lines for _, y in line}
    return _drawn(lines, ys, lambda y: f"{y:.0f}", axis_name, ends, coloured=coloured)


def _drawn(
    lines: list[Line],
    ys: set[float],
    label_for: Callable[[float], str],
    axis_name: str,
    ends: Sequence[str],
    *,
    coloured: bool,
) -> str | None:
    from plotille import Canvas

    xs = {x for line in lines for x, _ in line}
    if len(xs) < 2 or len(ys) < 2:
        return None
    width = max(30, min(64, shutil.get_terminal_size().columns - LABEL_WIDTH - 4))
    # The canvas drops points on its top and right edges, so those edges are moved out a little.
    right, top = (max(axis) + (max(axis) - min(axis)) / 40 for axis in (xs, ys))
    canvas = Canvas(width, PLOT_ROWS, xmin=min(xs), ymin=min(ys), xmax=right, ymax=top)
    for line, marker, colour in reversed(list(zip(lines, cycle(MARKERS), cycle(COLOURS)))):
        pen = colour if coloured else None
        for start, end in pairwise(line if terminal.has_unicode() else ()):
            canvas.line(*start, *end, color=pen)
        for point in line:
            canvas.point(*point, color=pen, marker=marker)
    rows = canvas.plot(linesep="\n").replace("\u2800", " ").split("\n")
    labels = {0: label_for(max(ys)), len(rows) - 1: label_for(min(ys))}
    first, last = ends
    return "\n".join(
        [
            *(f"{labels.get(n, ''):>{LABEL_WIDTH}} |{row}".rstrip() for n, row in enumerate(rows)),
            f"{'':>{LABEL_WIDTH}} +{'-' * width}",
            f"{axis_name:>{LABEL_WIDTH}}  {first}{last:>{width - len(first)}}",
        ]
    )
