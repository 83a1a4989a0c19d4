"""What `--fuzz` found."""

from aoc.basics.text import fenced
from aoc.display import terminal
from aoc.display.results import abridged, result_json
from aoc.display.tables import Grid, escaped, show_grids
from aoc.display.terminal import Piece, counted, indented, listed, say
from aoc.model.result import Result, Status
from aoc.tools.compare.render.table import show_problems
from aoc.tools.fuzz.counterexample import Counterexample, Ending
from aoc.tools.fuzz.fuzzing import FuzzReport
from aoc.tools.fuzz.search import InputSource

NOUNS = {
    InputSource.EXAMPLE: "example",
    InputSource.INPUT: "real input",
    InputSource.GENERATED: "generated input",
    InputSource.PIECE: "piece",
}
ENDINGS = {
    Ending.OUT_OF_TIME: "Time ran out, so a smaller input may exist. --budget allows more.",
    Ending.INTERRUPTED: "Stopped by Ctrl-C, so a smaller input may exist.",
}
MOST_RANGES = 6


def show_fuzz(report: FuzzReport, *, markdown: bool) -> None:
    puzzle, found = report.day.puzzle, report.counterexample
    grids: list[Grid] = []
    if found is None:
        show_problems(report.left_out, grids, markdown=markdown)
        show_grids(grids, markdown=markdown)
        summary = "\n".join(map(escaped if markdown else str, _clean_summary(report)))
        say("\n" if grids else "", summary)
        return
    heading = f"{puzzle} part {found.part}: the smallest failing input found ({_origin(report)})"
    _show_text(heading, found.text, markdown=markdown)
    if (whole := found.whole_lines) and whole.text not in (found.text, found.finding.source.text):
        where = f"{_line_numbers(whole.numbers)}{found.finding.source.label}"
        heading = f"The fewest whole lines on which they differ ({where})"
        _show_text(heading, whole.text, markdown=markdown)
    grids.append(_answers(found))
    show_problems(report.results, grids, markdown=markdown)
    show_grids(grids, markdown=markdown)
    if found.finding.origin is InputSource.GENERATED and not any(r.answer for r in found.results):
        terminal.hint("None of them has an answer, so the fault may be the generator's.")


def _show_text(heading: str, text: str, *, markdown: bool) -> None:
    if markdown:
        say(f"{escaped(heading)}\n\n{fenced(text)}\n")
    else:
        say((heading, "bold"), f"\n\n{indented(abridged(text))}\n")


def fuzz_json(reports: list[FuzzReport]) -> dict[str, object]:
    found = [(report, report.counterexample) for report in reports if report.counterexample]
    return {
        "results": [result_json(result) for report in reports for result in report.results],
        "counterexample": _counterexample_json(*found[0]) if found else None,
        "counterexamples": [_counterexample_json(*pair) for pair in found],
        "cases": sum(report.tally.tried.total() for report in reports),
    }


def _counterexample_json(report: FuzzReport, found: Counterexample) -> dict[str, object]:
    # Add any solution that crashed while the others disagreed. It took no part in the shrinking.
    results = [*found.results, *(r for r in found.finding.row if r in report.left_out)]
    whole = found.whole_lines
    return {
        "input": found.text,
        "part": found.part,
        "answers": {result.impl: result.answer for result in results},
        "errors": {result.impl: result.error for result in results if result.error},
        "puzzle": str(report.day.puzzle),
        "generated_input": found.finding.text,
        "source": found.finding.source.label,
        "lines": whole.numbers if whole else (),
        "whole_lines": whole and whole.text,
        "whole_line_answers": whole and {result.impl: result.answer for result in whole.results},
        "cut": found.is_cut,
        "shrinking": found.ending,
    }


def _origin(report: FuzzReport) -> str:
    found = report.counterexample
    assert found
    finding = found.finding
    if finding.origin is InputSource.GENERATED:
        tried = counted(report.tally.tried.total(), "input")
        return f"seed {report.seed}, after {tried}" + (", then cut down" if found.is_cut else "")
    seed = f", seed {report.seed}" if finding.depends_on_seed else ""
    if not found.is_cut:
        return f"all of {finding.source.label}"
    whole = found.whole_lines
    numbers = _line_numbers(whole.numbers) if whole and whole.text == found.text else ""
    return f"cut from {numbers}{finding.source.label}{seed}"


def _line_numbers(lines: tuple[int, ...]) -> str:
    ranges = terminal.ranges(lines)
    if not 0 < len(ranges) <= MOST_RANGES:
        return ""
    return f"line{'s' if len(lines) > 1 else ''} {listed(ranges)} of "


def _answers(found: Counterexample) -> Grid:
    finding = found.finding
    grid = Grid("Answers", ["impl", "answer"], [[r.impl, _answer(r)] for r in found.results])
    kept = found.whole_lines
    if kept and kept.text not in (found.text, finding.source.text):
        grid.headers.append("on the whole lines")
        for row, result in zip(grid.rows, kept.results, strict=True):
            row.append(_answer(result))
    if not finding.depends_on_seed:
        grid.headers.append(f"on all of {finding.source.label}")
        whole = {result.solution: result for result in finding.row}
        for row, result in zip(grid.rows, found.results, strict=True):
            row.append(_answer(whole[result.solution]))
    if finding.origin is InputSource.PIECE:
        grid.notes.append(f"No difference showed on all of {finding.source.label}.")
    if found.is_cut and not (kept and kept.text == found.text):
        grid.notes.append("Lines were edited to make the smallest input: check that it is valid.")
    grid.notes += filter(None, [ENDINGS.get(found.ending)])
    return grid


def _answer(result: Result) -> Piece:
    if result.answer is None:
        return result.status, "red"
    if result.status in (Status.RIGHT, Status.WRONG):
        style = "green" if result.status is Status.RIGHT else "red"
        return f"{abridged(result.answer)} ({result.status})", style
    return abridged(result.answer)


def _clean_summary(report: FuzzReport) -> list[str]:
    day, tally, names = report.day, report.tally, report.implementations
    if not names:
        return [f"{day.puzzle}: no implementation gave an answer, so there was nothing to compare."]
    agreeing = [name for name in names if name in tally.agreeing]
    counts = tally.agreed if len(agreeing) > 1 else tally.tried
    amounts = [counted(counts[origin], noun) for origin, noun in NOUNS.items() if counts[origin]]
    on = listed(amounts)
    if counts[InputSource.GENERATED]:
        on += f" of sizes up to {tally.largest_size} (seed {report.seed})"
    if counts[InputSource.PIECE]:
        on += f" or shuffles of them (seed {report.seed})"
    if len(agreeing) < 2:
        who = f"{names[0]} is alone, and" if len(names) == 1 else f"{listed(names)} never met, and"
        friend = day.shown(day.friend_path)
        return [
            f"{day.puzzle}: {who} did not fail on {on}.",
            f"`aoc why {day.puzzle}` looks for a fault with no other solution. "
            f"To check its answers, save a working one as {friend}."
            if len(names) == 1
            else "No two of them answered the same part of the same input.",
        ]
    lines = [f"{day.puzzle}: {listed(agreeing)} agree on {on}."]
    if not counts[InputSource.GENERATED]:
        lines.append(
            "That proves little, because pieces contain only what your input contains. "
            "A `generate(rng, size)` in the day would try other cases."
        )
    return lines
