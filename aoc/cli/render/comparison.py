"""The table of `aoc compare`."""

from itertools import groupby

from aoc.cli import terminal
from aoc.cli.render.results import ResultPrinter, result_json
from aoc.cli.render.tables import Grid, show_grids
from aoc.cli.terminal import Piece, counted, listed
from aoc.values import sizes
from aoc.values.durations import brief
from aoc.values.result import Result, Status
from aoc.values.solution import Call, Program
from aoc.workflows.compare.agreement import Disagreement
from aoc.workflows.compare.ranking import Row, Table
from aoc.workflows.compare.table import Comparison

HEADERS = [
    ">#",
    "impl",
    ">median",
    ">spread",
    ">ratio",
    "",
    ">parse",
    ">solve",
    ">import",
    ">memory",
    ">resident",
]
BAR_WIDTH = 8
ANSWER_WIDTH = 40


def show_comparison(comparison: Comparison, *, markdown: bool) -> None:
    puzzle = str(comparison.day.puzzle)
    grids = [_grid(puzzle, table) for table in comparison.tables if _has_run(table)]
    grids += [disagreement_grid(puzzle, found) for found in comparison.disagreements]
    show_problems(comparison.results, grids, markdown=markdown)
    show_grids(grids, markdown=markdown)
    answered = [result for result in comparison.results if result.answer]
    if not comparison.failed and len({result.impl for result in answered}) > 1:
        inputs = counted(len({result.input for result in answered}), "input")
        terminal.say(("\n" + f"All answers agree, on {inputs}.", "green"))
    if comparison.disagreements:
        terminal.hint(
            f"`aoc compare {puzzle} --fuzz` looks for a small input on which they differ."
        )


def show_problems(results: list[Result], grids: list[Grid], *, markdown: bool) -> None:
    """In full above the tables, or for Markdown as one more table."""
    problems = [r for r in results if r.failed or (r.status is Status.SKIPPED and not r.input)]
    if problems and markdown:
        rows: list[list[Piece]] = [
            [r.impl, str(r.part), r.input or "", r.error or f"{r.answer}, expected {r.expected}"]
            for r in problems
        ]
        grids.append(Grid("Problems", ["impl", ">part", "input", "what happened"], rows))
    elif problems:
        show = ResultPrinter(name_inputs=True)
        for problem in problems:
            show(problem)
        terminal.say()


def disagreement_grid(puzzle: str, found: Disagreement) -> Grid:
    return Grid(
        f"{puzzle} part {found.part}: they disagree on {found.input}",
        ["impl", "answer"],
        [[impl, _short(answer)] for impl, answer in found.answers.items()],
        ["No answer is known for this input, so none of them is taken to be right."],
    )


def disagreement_json(puzzle: object, found: Disagreement) -> dict[str, object]:
    return {
        "puzzle": str(puzzle),
        "part": found.part,
        "input": found.input,
        "answers": found.answers,
    }


def comparisons_json(comparisons: list[Comparison]) -> dict[str, list[object]]:
    document: dict[str, list[object]] = {"results": [], "disagreements": [], "both_parts": []}
    for comparison in comparisons:
        puzzle = comparison.day.puzzle
        rows = [row for table in comparison.tables for row in table.rows]
        for result in comparison.results:
            row = next((row for row in rows if row.result is result), None)
            document["results"].append({**result_json(result), **_row_json(row)})
        document["disagreements"] += [
            disagreement_json(puzzle, d) for d in comparison.disagreements
        ]
        document["both_parts"] += [
            {"puzzle": str(puzzle), "impl": row.impl, **_row_json(row)}
            for table in comparison.tables
            for row in table.rows
            if table.part is None
        ]
    return document


def _row_json(row: Row | None) -> dict[str, object]:
    document: dict[str, object] = {
        "rank": row and row.rank,
        "unranked": row and row.unranked,
        "ratio": row and row.ratio,
        "samples": len(row.timing.samples) if row and row.timing else 0,
        "spread": row and row.timing and row.timing.spread,
        "peak_bytes": row and row.peak_bytes,
        "peak_resident_bytes": row and row.resident_bytes,
    }
    if row and row.timing:
        stages = row.timing.stages
        document |= {
            "seconds": row.timing.median,
            "import_seconds": stages.importing,
            "parse_seconds": stages.parse,
            "solve_seconds": stages.solve,
        }
    return document


def _has_run(table: Table) -> bool:
    return any(row.result or row.timing for row in table.rows)


def _grid(puzzle: str, table: Table) -> Grid:
    which = f"part {table.part}" if table.part else "both parts"
    answers = {row.result.answer for row in table.rows if row.rank and row.result}
    answer = f": {_short(answers.pop() or '')}" if len(answers) == 1 else ""
    rows = table.rows
    slowest = max((row.ratio for row in rows if row.ratio), default=1)
    grid = Grid(f"{puzzle} {which} on {table.input}{answer}", HEADERS)
    grid.rows = [_cells(row, slowest) for row in rows]
    for rank, group in groupby(rows, lambda row: row.rank):
        if rank and len(names := [row.impl for row in group]) > 1:
            grid.notes.append(f"{listed(names)} cannot be told apart.")
    grid.notes += [f"{row.impl} is not ranked: {row.unranked}." for row in rows if row.unranked]
    ways = {row.impl: row.solution.way for row in rows if row.timing}
    for what, is_command in (("process", True), ("script, imports included", False)):
        if names := [
            n for n, way in ways.items() if isinstance(way, Program) and bool(way.run) == is_command
        ]:
            grid.notes.append(f"The time of {listed(names)} is that of the whole {what}.")
    if unstable := [row.impl for row in rows if row.timing and row.timing.is_unstable]:
        grid.notes.append(f"Unstable: {listed(unstable)}. Quieten the machine, or raise --budget.")
    if counts := [len(row.timing.samples) for row in rows if row.timing]:
        least = f"{min(counts)} to " if min(counts) < max(counts) else ""
        grid.title += f" ({least}{counted(max(counts), 'sample')})"
    return grid


def _cells(row: Row, slowest: float) -> list[Piece]:
    name: Piece = (row.impl, "green" if row.rank == 1 else "" if row.rank else "red")
    if row.timing is None:
        return ["-", name, *[""] * (len(HEADERS) - 2)]
    stages, spread = row.timing.stages, row.timing.spread
    block = "█" if terminal.has_unicode() else "#"
    return [
        str(row.rank or "-"),
        name,
        (brief(row.timing.median), "bold"),
        "" if spread is None else f"{spread:.0%}",
        f"{row.ratio:,.{2 if row.ratio < 100 else 0}f}x" if row.ratio else "",
        (block * max(1, round(BAR_WIDTH * row.ratio / slowest)) if row.ratio else "", "cyan"),
        brief(stages.parse) if row.solution.takes_params else "",
        brief(stages.solve),
        brief(stages.importing) if isinstance(row.solution.way, Call) else "",
        *(
            "" if size is None else sizes.brief(size)
            for size in (row.peak_bytes, row.resident_bytes)
        ),
    ]


def _short(answer: str) -> str:
    return answer if len(answer) <= ANSWER_WIDTH else answer[: ANSWER_WIDTH - 3] + "..."
