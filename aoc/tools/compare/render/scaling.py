"""The plot and exponents of `--scale`."""

import math
import sys
from itertools import cycle

from aoc.basics.text import brief, fenced
from aoc.display import terminal
from aoc.display.plots import MARKERS, plot
from aoc.display.results import result_json
from aoc.display.tables import Grid, show_grids
from aoc.tools.compare.other_files import file_notes
from aoc.tools.compare.render.table import (
    disagreement_grid,
    disagreement_json,
    self_reported_note,
    show_problems,
    whole_process_note,
)
from aoc.tools.compare.scale import Curve, Scaling


def show_scaling(scaling: Scaling, *, markdown: bool) -> None:
    puzzle = str(scaling.day.puzzle)
    extra = [disagreement_grid(puzzle, found) for found in scaling.disagreements]
    show_problems(scaling.results, extra, markdown=markdown)
    for part in sorted({curve.part for curve in scaling.curves}):
        curves = [curve for curve in scaling.curves if curve.part == part]
        show_grids([_grid(scaling, part, curves)], markdown=markdown)
        if drawn := _plot(curves, coloured=terminal.has_colour(sys.stdout) and not markdown):
            print(f"\n{fenced(drawn) if markdown else drawn}\n")
    show_grids(extra, markdown=markdown)


def _grid(scaling: Scaling, part: int, curves: list[Curve]) -> Grid:
    grid = Grid(
        f"{scaling.day.puzzle} part {part}: time against size, log-log (seed {scaling.seed})",
        ["", "impl", ">exponent", ">largest size", ">time there", ""],
    )
    for curve, marker in zip(curves, cycle(MARKERS)):
        size, seconds = max(curve.points.items(), default=(0, 0))
        exponent = "" if curve.exponent is None else f"{curve.exponent:.2f}"
        last = [f"{size:,}", brief(seconds)] if size else ["", ""]
        grid.rows.append([marker, curve.solution.name, exponent, *last, curve.dropped or ""])
    if both := [curve.solution.name for curve in curves if curve.times_both_parts]:
        grid.notes.append(f"The time of {terminal.listed(both)} covers both parts.")
    timed = [curve for curve in curves if curve.points]
    grid.notes += self_reported_note([c.solution.name for c in timed if c.is_self_reported])
    grid.notes += whole_process_note(c.solution for c in timed if not c.is_self_reported)
    grid.notes += file_notes(result for result in scaling.results if result.part == part)
    return grid


def scalings_json(scalings: list[Scaling]) -> dict[str, object]:
    return {
        "results": [result_json(result) for scaling in scalings for result in scaling.results],
        "disagreements": [
            disagreement_json(scaling.day.puzzle, found)
            for scaling in scalings
            for found in scaling.disagreements
        ],
        "scale": [
            {
                "puzzle": str(scaling.day.puzzle),
                "part": curve.part,
                "impl": curve.solution.name,
                "exponent": curve.exponent,
                "points": [{"size": size, "seconds": time} for size, time in curve.points.items()],
                "dropped": curve.dropped,
            }
            for scaling in scalings
            for curve in scaling.curves
        ],
    }


def _plot(curves: list[Curve], *, coloured: bool) -> str | None:
    lines = [[(math.log(n), math.log(max(t, 1e-9))) for n, t in c.points.items()] for c in curves]
    sizes = sorted(size for curve in curves for size in curve.points)
    return plot(lines, "size", [f"{n:,}" for n in sizes[:1] + sizes[-1:]], coloured=coloured)
