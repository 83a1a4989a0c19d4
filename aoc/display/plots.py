"""Lines of times, plotted in characters on a logarithmic scale."""

import math
import shutil
from collections.abc import Sequence
from itertools import cycle, pairwise

from aoc.basics.text import brief
from aoc.display import terminal

PLOT_ROWS = 12
LABEL_WIDTH = 8
COLOURS = ("green", "cyan", "yellow", "magenta", "blue", "red")
MARKERS = "ox+*#@%&"

Line = list[tuple[float, float]]
"""The points of one line. Each is a position on the x axis and the logarithm of a time."""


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
    from plotille import Canvas

    xs, ys = ({point[axis] for line in lines for point in line} for axis in (0, 1))
    if len(xs) < 2 or len(ys := ys | {max(ys) - math.log(least_factor)}) < 2:
        return None
    width = max(30, min(64, shutil.get_terminal_size().columns - LABEL_WIDTH - 4))
    # The canvas drops points on its top and right edges, so those edges are moved out a little.
    right, top = (max(axis) + (max(axis) - min(axis)) / 40 for axis in (xs, ys))
    canvas = Canvas(width, PLOT_ROWS, xmin=min(xs), ymin=min(ys), xmax=right, ymax=top)
    for line, marker, colour in zip(lines, cycle(MARKERS), cycle(COLOURS)):
        pen = colour if coloured else None
        for start, end in pairwise(line if terminal.has_unicode() else ()):
            canvas.line(*start, *end, color=pen)
        for point in line:
            canvas.point(*point, color=pen, marker=marker)
    rows = canvas.plot(linesep="\n").replace("\u2800", " ").split("\n")
    labels = {0: brief(math.exp(max(ys))), len(rows) - 1: brief(math.exp(min(ys)))}
    first, last = ends
    return "\n".join(
        [
            *(f"{labels.get(n, ''):>{LABEL_WIDTH}} |{row}".rstrip() for n, row in enumerate(rows)),
            f"{'':>{LABEL_WIDTH}} +{'-' * width}",
            f"{axis_name:>{LABEL_WIDTH}}  {first}{last:>{width - len(first)}}",
        ]
    )
