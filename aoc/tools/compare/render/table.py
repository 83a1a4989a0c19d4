"""The table of `aoc compare`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from aoc.basics.text import amount, brief
from aoc.core.result import Result, Status
from aoc.core.solution import Solution
from aoc.display import terminal
from aoc.display.results import ResultPrinter, line_of, result_json
from aoc.display.tables import Grid, bar, show_grids
from aoc.display.terminal import Piece, counted, listed
from aoc.tools.compare.agreement import Disagreement
from aoc.tools.compare.ranking import TIMES_BOTH_PARTS, RankedRow, Table
from aoc.tools.compare.render.inputs import inputs_grid
from aoc.tools.compare.table import Comparison

DETAILS = (">solve", ">parse", ">spread", ">samples", ">import")
EXPENDABLE = ("", *DETAILS, ">part 1", ">part 2", ">memory")
NOTABLE_IMPORT_SECONDS = 0.02
BAR_WIDTH = 8
ANSWER_WIDTH = 40


def show_comparison(comparison: Comparison, *, markdown: bool, verbose: bool = False) -> None:
    puzzle = str(comparison.day.puzzle)
    has_rows = any(row.result or row.timing for table in comparison.tables for row in table.rows)
    grids = [_grid(comparison, verbose=verbose)] if has_rows else []
    # The reason for a skip is given under the table, so it is not listed as a problem too.
    problems = [r for r in comparison.results if r.failed or not has_rows]
    if by_input := comparison.by_input:
        grids.append(inputs_grid(puzzle, by_input))
        problems = [r for r in problems if r.is_example or r.status is not Status.WRONG]
    else:
        grids += [disagreement_grid(puzzle, found) for found in comparison.disagreements]
    show_problems(problems, grids, markdown=markdown)
    show_grids(grids, markdown=markdown)
    if agreed := comparison.inputs_agreed_on:
        terminal.say(("\n" + f"All answers agree, on {counted(agreed, 'input')}.", "green"))
    if comparison.is_worth_fuzzing:
        terminal.hint(f"`aoc compare {puzzle} --fuzz` cuts the input down to where they differ.")


def show_problems(results: list[Result], grids: list[Grid], *, markdown: bool) -> None:
    """Print the failures in full. For Markdown, add them to `grids` as one more table instead."""
    problems = [r for r in results if r.failed or (r.status is Status.SKIPPED and not r.input)]
    # A failure that is the same in both parts, or on every input, is one problem.
    firsts: dict[object, Result] = {}
    for r in problems:
        firsts.setdefault((r.impl, r.error, r.traceback) if r.error else id(r), r)
    problems = list(firsts.values())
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
    document["empty_programs"] = []
    for comparison in comparisons:
        puzzle = comparison.day.puzzle
        rows = [row for table in comparison.tables for row in table.rows]
        for result in comparison.results:
            row = next((row for row in rows if row.result is result), None)
            document["results"].append({**result_json(result), **_row_json(row)})
        document["disagreements"] += [disagreement_json(puzzle, d) for d in comparison.differences]
        document["empty_programs"] += empty_programs_json(comparison.empty_seconds)
        document["both_parts"] += [
            {"puzzle": str(puzzle), "impl": row.impl, **_row_json(row)}
            for table in comparison.tables
            for row in table.rows
            if table.part is None
        ]
    return document


def empty_programs_json(seconds: dict[str, float]) -> list[object]:
    return [{"language": language, "seconds": cost} for language, cost in seconds.items()]


def _row_json(row: RankedRow | None) -> dict[str, object]:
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


def whole_time_notes(solutions: Iterable[Solution]) -> list[str]:
    programs = {s.name: s.is_command for s in solutions if s.is_program}
    return [
        f"The time of {listed(names)} is that of the whole {what}."
        for what, is_command in (("process", True), ("script, imports included", False))
        if (names := [name for name in programs if programs[name] == is_command])
    ]


def empty_program_note(seconds: dict[str, float]) -> list[str]:
    costs = [f"{brief(cost)} in {language}" for language, cost in seconds.items()]
    return (
        [f"Whole processes are timed, and an empty program takes {listed(costs)}."] if costs else []
    )


def _answer_in(table: Table) -> str:
    answers = {row.result.answer for row in table.rows if row.is_sound and row.result}
    return _short(answers.pop() or "") if len(answers) == 1 else ""


def _grid(comparison: Comparison, *, verbose: bool) -> Grid:
    """The ranking, part by part.

    If some solution runs both parts at once, the totals are ranked.
    """
    parts = [table for table in comparison.tables if table.part]
    last = comparison.tables[-1]
    ranked = parts if last.part else [replace(last, rows=last.rows + _of_one_part(parts))]
    which = f" part {last.part}" if len(parts) == 1 else ""
    inputs = listed(list(dict.fromkeys(table.input for table in parts)))
    answers = [_answer_in(table) for table in parts]
    answer = f": {' and '.join(answer or '?' for answer in answers)}" if any(answers) else ""
    doubted = {result.impl for result in comparison.results if result.doubt}
    lines: list[dict[str, Piece]] = [
        {
            ">part": str(table.part) if len(ranked) > 1 and row is table.rows[0] else "",
            ">#": str(row.rank or "-"),
            "impl": (row.impl + (" ?" if row.impl in doubted else ""), _style_of(row)),
            **{f">part {one.part}": "" if table.part else _time_in(one, row.impl) for one in parts},
            **_figures(row, table, verbose=verbose),
        }
        for table in ranked
        for row in table.rows
    ]
    rows = [list(line.values()) for line in lines]
    title = f"{comparison.day.puzzle}{which} on {inputs}{answer}"
    notes = list(dict.fromkeys(_notes(comparison, ranked, verbose=verbose)))
    return Grid(title, list(lines[0]), rows, notes, EXPENDABLE).without_empty_columns()


def _of_one_part(parts: list[Table]) -> list[RankedRow]:
    names = [row.impl for table in parts for row in table.rows]
    return [
        RankedRow(
            row.solution, row.result, unranked=row.unranked or f"it has only part {table.part}"
        )
        for table in parts
        for row in table.rows
        if names.count(row.impl) == 1
    ]


def _style_of(row: RankedRow) -> str:
    return "green" if row.rank == 1 else "" if row.is_sound else "yellow"


def _time_in(table: Table, impl: str) -> str:
    row = next((row for row in table.rows if row.impl == impl and not row.times_both_parts), None)
    return brief(row.timing.median) if row and row.timing else ""


def _figures(row: RankedRow, table: Table, *, verbose: bool) -> dict[str, Piece]:
    timing, is_program = row.timing, row.solution.is_program
    slowest = max((other.ratio for other in table.rows if other.ratio), default=1)
    figures: dict[str, Piece] = {
        ">median": (brief(timing.median) if timing else "", "bold"),
        ">ratio": f"{row.ratio:,.{2 if row.ratio < 100 else 0}f}x" if row.ratio else "",
        "": (bar(row.ratio / slowest, BAR_WIDTH) if row.ratio else "", "cyan"),
        **dict.fromkeys((">samples", ">spread", ">parse", ">solve", ">import"), ""),
        ">memory": "" if row.peak_bytes is None else amount(row.peak_bytes),
        ">resident": "" if row.resident_bytes is None else amount(row.resident_bytes),
    }
    if timing is None:
        return figures
    stages = timing.stages
    if verbose:
        figures[">samples"] = str(len(timing.samples))
        figures[">spread"] = "" if timing.spread is None else f"{timing.spread:.0%}"
        figures[">parse"] = brief(stages.parse) if row.solution.takes_params else ""
        figures[">solve"] = "" if is_program else brief(stages.solve)
    # A slow import is always shown, or a solution could look fast by doing its work there.
    is_notable = stages.importing > max(NOTABLE_IMPORT_SECONDS, timing.median)
    if not is_program and (verbose or is_notable):
        figures[">import"] = brief(stages.importing)
    return figures


def _notes(comparison: Comparison, ranked: list[Table], *, verbose: bool) -> Iterator[str]:
    rows = [row for table in ranked for row in table.rows]
    for table in ranked:
        for rank, group in groupby(table.rows, lambda row: row.rank):
            if rank and len(names := [row.impl for row in group]) > 1:
                where = f" in part {table.part}" if len(ranked) > 1 else ""
                yield f"{listed(names)} cannot be told apart{where}."
    skips = {r.impl: r for r in comparison.results[::-1] if r.status is Status.SKIPPED}
    reasons: dict[str, dict[str, None]] = {}
    for row in rows:
        if row.unranked and row.impl in skips and not skips[row.impl].input:
            skip = skips[row.impl]
            yield f"{row.impl} was skipped. {skip.error} {skip.hint or ''}".rstrip()
        elif row.unranked and row.unranked != TIMES_BOTH_PARTS:
            reasons.setdefault(row.unranked, {})[row.impl] = None
    for reason, impls in reasons.items():
        yield f"{listed(list(impls))} {'is' if len(impls) == 1 else 'are'} not ranked: {reason}."
    readers: dict[str, dict[str, None]] = {}
    for result in comparison.results:
        if result.doubt:
            line = f" Part {result.part} was read from: {line_of(result)}" if result.line else ""
            yield f"{result.impl} is in doubt: {result.doubt}.{line}"
        if result.input_path:
            readers.setdefault(result.input_path, {})[result.impl] = None
    if readers:
        yield "; ".join(f"{listed(list(who))} read {path}" for path, who in readers.items()) + "."
    if both := [row.impl for row in rows if row.rank and row.times_both_parts]:
        yield f"The time of {listed(both)} covers both parts."
    yield from empty_program_note(comparison.empty_seconds)
    if verbose:
        yield from whole_time_notes(row.solution for row in rows if row.timing)
    if unstable := {row.impl: None for row in rows if row.timing and row.timing.is_unstable}:
        yield f"Unstable: {listed(list(unstable))}. Quieten the machine, or raise --budget."


def _short(answer: str) -> str:
    return answer if len(answer) <= ANSWER_WIDTH else answer[: ANSWER_WIDTH - 3] + "..."
