"""The table of `aoc compare`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from aoc.basics.text import amount, brief
from aoc.display import terminal
from aoc.display.results import ResultPrinter, line_of, result_json
from aoc.display.tables import Grid, bar, escaped, show_grids
from aoc.display.terminal import Piece, counted, listed
from aoc.model.job import Case
from aoc.model.result import Result, Status
from aoc.model.solution import Solution, shown
from aoc.programs.reader.reported_times import TOO_LONG
from aoc.tools.compare.agreement import Disagreement
from aoc.tools.compare.other_files import file_notes
from aoc.tools.compare.ranking import RankedRow, Table
from aoc.tools.compare.render.inputs import inputs_grid
from aoc.tools.compare.table import Comparison

DETAILS = (">solve", ">parse", ">top level", ">spread", ">samples", ">import")
EXPENDABLE = ("", *DETAILS, ">memory", ">resident")
BAR_WIDTH = 8
ANSWER_WIDTH = 40


def show_comparison(comparison: Comparison, *, markdown: bool, verbose: bool = False) -> None:
    puzzle = str(comparison.day.puzzle)
    has_rows = any(row.result or row.timing for table in comparison.tables for row in table.rows)
    tables = _tables_to_show(comparison) if has_rows else []
    grids = [_grid(comparison, table, verbose=verbose) for table in tables]
    # The reason for a skip is given under the table, so it is not listed as a problem too.
    problems = [r for r in comparison.results if r.failed or not has_rows]
    if by_input := comparison.by_input:
        grids.append(inputs_grid(puzzle, by_input))
        problems = [r for r in problems if r.is_example or r.status is not Status.WRONG]
    else:
        grids += [disagreement_grid(puzzle, found) for found in comparison.disagreements]
    show_problems(problems, grids, markdown=markdown)
    show_grids(grids, markdown=markdown)
    _show_closing(comparison, tables, markdown=markdown)
    if comparison.is_worth_fuzzing:
        terminal.hint(f"`aoc compare {puzzle} --fuzz` cuts the input down to where they differ.")


def _show_closing(comparison: Comparison, tables: list[Table], *, markdown: bool) -> None:
    """Show what holds for all the tables."""
    on_answers = _notes_on_answers(comparison, has_tables=bool(tables))
    notes = list(dict.fromkeys([*on_answers, *_notes_on_times(comparison, tables)]))
    agreed, checked = comparison.cases_agreed_on, comparison.cases_checked
    if len(checked) > len(agreed):
        notes.append(f"Checked on {_named(checked)}.")
    closing = [(note, "") for note in notes]
    if agreed:
        closing.append((f"All answers agree, on {_named(agreed)}.", "green"))
    for number, (text, style) in enumerate(closing):
        if markdown or not number:
            terminal.say()
        terminal.say((escaped(text) if markdown else text, style))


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
    notes = ["No answer is known for this input, so none of them is taken to be right."]
    notes += [
        f"The main block of {impl} was not run: its part was called with the text alone."
        for impl in found.with_main_blocks
    ]
    return Grid(
        f"{puzzle} part {found.part}: they disagree on {found.input}",
        ["impl", "answer"],
        [[impl, _short(answer)] for impl, answer in found.answers.items()],
        notes,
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
        "unranked": row and row.unranked and row.unranked.label,
        "ratio": row and row.ratio,
        "samples": len(row.timing.samples) if row and row.timing else 0,
        "spread": row and row.timing and row.timing.spread,
        "peak_bytes": row and row.peak_bytes,
        "peak_resident_bytes": row and row.resident_bytes,
        "other_files": [shown(path, row.solution.root) for path in row.other_files] if row else [],
        "withheld_files": (
            [shown(path, row.solution.root) for path in row.solution.context.withheld]
            if row
            else []
        ),
    }
    if row and row.timing:
        stages = row.timing.stages
        document |= {
            "seconds": row.timing.median,
            "import_seconds": stages.importing,
            "parse_seconds": stages.parse,
            "solve_seconds": stages.solve,
            "top_level_seconds": stages.top_level,
            "process_seconds": row.timing.process_seconds,
        }
    return document


def self_reported_note(names: Iterable[str]) -> list[str]:
    unique = list(dict.fromkeys(names))
    return [f"The times of {listed(unique)} are self-reported."] if unique else []


def whole_process_note(solutions: Iterable[Solution]) -> list[str]:
    names = list(dict.fromkeys(solution.name for solution in solutions if solution.is_command))
    advice = "A program is timed by its own timer if it prints `Part 1: 42 (1.2ms)`."
    return [f"The time of {listed(names)} is that of the whole process.", advice] if names else []


def empty_program_note(seconds: dict[str, float]) -> list[str]:
    costs = [f"{brief(cost)} in {language}" for language, cost in seconds.items()]
    return [f"The process of an empty program takes {listed(costs)}."] if costs else []


def _named(cases: list[Case]) -> str:
    """Every input by its name, and the examples by their number."""
    examples = sum(case.is_example for case in cases)
    inputs = [case.label for case in cases if not case.is_example]
    return listed([*inputs, counted(examples, "example")] if examples else inputs)


def _tables_to_show(comparison: Comparison) -> list[Table]:
    """The tables. A time that cannot be split is shown only among the totals, if there are any."""
    last = comparison.tables[-1]
    in_totals = {row.impl for row in last.rows if row.times_both_parts and not last.part}
    tables = [
        replace(table, rows=[r for r in table.rows if not table.part or r.impl not in in_totals])
        for table in comparison.tables
    ]
    # A part that nobody has begun needs no table.
    begun = {r.part for r in comparison.results if r.failed or r.status is not Status.UNSOLVED}
    return [t for t in tables if t.rows and (not begun or t.part in (None, *begun))]


def _answer_in(table: Table) -> str:
    answers = {row.result.answer for row in table.rows if row.is_sound and row.result}
    return _short(answers.pop() or "") if len(answers) == 1 else ""


def _grid(comparison: Comparison, table: Table, *, verbose: bool) -> Grid:
    parts = [table] if table.part else comparison.tables[:-1]
    answers = [_answer_in(one) for one in parts]
    answer = f": {' and '.join(answer or '?' for answer in answers)}" if any(answers) else ""
    which = f"part {table.part}" if table.part else "both parts"
    doubted = {r.impl for r in comparison.results if r.doubt and table.part in (None, r.part)}
    lines: list[dict[str, Piece]] = [
        {
            ">#": str(row.rank or "-"),
            "impl": (row.impl + (" ?" if row.impl in doubted else ""), _style_of(row)),
            **_figures(row, table, verbose=verbose),
        }
        for row in table.rows
    ]
    rows = [list(line.values()) for line in lines]
    title = f"{comparison.day.puzzle} {which} on {table.input}{answer}"
    notes = list(_notes_on_ranks(table))
    return Grid(title, list(lines[0]), rows, notes, EXPENDABLE).without_empty_columns()


def _style_of(row: RankedRow) -> str:
    return "green" if row.rank == 1 else "" if row.is_sound else "yellow"


def _figures(row: RankedRow, table: Table, *, verbose: bool) -> dict[str, Piece]:
    timing, solution = row.timing, row.solution
    slowest = max((other.ratio for other in table.rows if other.ratio), default=1)
    figures: dict[str, Piece] = {
        ">median": (brief(timing.median) if timing else "", "bold"),
        ">ratio": f"{row.ratio:,.{2 if row.ratio < 100 else 0}f}x" if row.ratio else "",
        "": (bar(row.ratio / slowest, BAR_WIDTH) if row.ratio else "", "cyan"),
        ">process": brief(timing.process_seconds) if timing and timing.process_seconds else "",
        **dict.fromkeys((">samples", ">spread", ">top level", ">parse", ">solve", ">import"), ""),
        ">memory": "" if row.peak_bytes is None else amount(row.peak_bytes),
        ">resident": "" if row.resident_bytes is None else amount(row.resident_bytes),
    }
    if timing and verbose:
        stages = timing.stages
        figures[">samples"] = str(len(timing.samples))
        figures[">spread"] = "" if timing.spread is None else f"{timing.spread:.0%}"
        figures[">top level"] = "" if solution.is_program else brief(stages.top_level)
        figures[">parse"] = brief(stages.parse) if solution.takes_params else ""
        figures[">solve"] = "" if solution.is_program else brief(stages.solve)
        figures[">import"] = "" if solution.is_command else brief(stages.importing)
    return figures


def _notes_on_ranks(table: Table) -> Iterator[str]:
    """Which rows share a rank, and a sentence for each row that has none."""
    for rank, group in groupby(table.rows, lambda row: row.rank):
        if rank and len(names := [row.impl for row in group]) > 1:
            yield f"{listed(names)} cannot be told apart."
    for row in table.rows:
        if row.unranked:
            yield f"{row.impl} has no rank, because {row.unranked.because}."
    if both := [row.impl for row in table.rows if row.rank and row.times_both_parts]:
        yield f"The time of {listed(both)} covers both parts, and cannot be split."


def _notes_on_answers(comparison: Comparison, *, has_tables: bool) -> Iterator[str]:
    readers: dict[str, dict[str, None]] = {}
    for result in comparison.results:
        if has_tables and result.status is Status.SKIPPED and not result.input:
            yield f"{result.impl} was skipped. {result.error} {result.hint or ''}".rstrip()
        if result.doubt:
            line = f" Part {result.part} was read from: {line_of(result)}" if result.line else ""
            yield f"{result.impl} is in doubt: {result.doubt}.{line}"
        if result.input_path:
            readers.setdefault(result.input_path, {})[result.impl] = None
    if readers:
        yield "; ".join(f"{listed(list(who))} read {path}" for path, who in readers.items()) + "."
    yield from file_notes(comparison.results)


def _notes_on_times(comparison: Comparison, tables: list[Table]) -> Iterator[str]:
    timed = [(row, row.timing) for table in tables for row in table.rows if row.timing]
    yield from self_reported_note(row.impl for row, timing in timed if timing.process_seconds)
    for row in (row for table in comparison.tables for row in table.rows):
        if row.result and TOO_LONG in row.result.advice:
            yield f"{row.impl} prints a time that is longer than its whole run, so it is not used."
    yield from whole_process_note(r.solution for r, timing in timed if not timing.process_seconds)
    yield from empty_program_note(comparison.empty_seconds)
    if unstable := {row.impl: None for row, timing in timed if timing.is_unstable}:
        names = listed(list(unstable))
        yield f"The times of {names} vary widely. Quieten the machine, or raise --budget."


def _short(answer: str) -> str:
    return answer if len(answer) <= ANSWER_WIDTH else answer[: ANSWER_WIDTH - 3] + "..."
