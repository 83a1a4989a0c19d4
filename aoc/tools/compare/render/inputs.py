"""Tables of a day's inputs: each solution's answers to them, and the answers that are known."""

import shlex

from aoc.basics.calendar import PARTS
from aoc.display.days import answer_cell
from aoc.display.results import STYLE_OF
from aoc.display.tables import Grid
from aoc.display.terminal import Piece, listed, text_and_style
from aoc.model.job import Case
from aoc.model.result import Result
from aoc.tools.compare.agreement import has_two_answers


def inputs_grid(puzzle: str, rows: list[list[Result]]) -> Grid:
    impls = list(dict.fromkeys(result.impl for row in rows for result in row))
    grid = Grid(f"{puzzle} on each input", [">part", "input", "known", *impls])
    for row in rows:
        first, cells = row[0], {result.impl: _cell(result, row) for result in row}
        known = first.expected or ("none", "dim")
        grid.rows.append(
            [str(first.part), first.input or "", known, *(cells.get(impl, "") for impl in impls)]
        )
    if disputed := [row[0] for row in rows if has_two_answers(row) and not row[0].expected]:
        inputs = listed(list(dict.fromkeys(result.input or "" for result in disputed)))
        grid.notes.append(f"With no known answer to go by, they disagree on {inputs}.")
        if stored := next((r for r in disputed if r.case and r.case.path), None):
            flags = f"--part {stored.part} --input {shlex.quote(stored.input or '')}"
            grid.notes.append(f"To record an accepted one: aoc answer {puzzle} ANSWER {flags}")
    return grid


def _cell(result: Result, row: list[Result]) -> Piece:
    text = "".join(text_and_style(piece)[0] for piece in answer_cell(result)).strip()
    return text, STYLE_OF[result.status] or ("yellow" if has_two_answers(row) else "")


def known_grid(puzzle: str, cases: list[Case]) -> Grid:
    return Grid(
        f"Known answers for {puzzle}",
        ["input", *(f"part {part}" for part in PARTS)],
        [[case.label, *(case.expected.get(part, "") for part in PARTS)] for case in cases],
    )
