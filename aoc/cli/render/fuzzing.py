"""What `--fuzz` found."""

from aoc.cli import terminal
from aoc.cli.render.comparison import show_problems
from aoc.cli.render.results import abridged, result_json
from aoc.cli.render.tables import Grid, escaped, show_grids
from aoc.cli.terminal import counted, indented, listed, say
from aoc.values.text import fenced
from aoc.workflows.compare.fuzz import Counterexample, FuzzReport


def show_fuzz(report: FuzzReport, *, markdown: bool) -> None:
    puzzle, found = report.day.puzzle, report.counterexample
    grids: list[Grid] = []
    if found is None:
        show_problems(report.left_out, grids, markdown=markdown)
        show_grids(grids, markdown=markdown)
        summary = f"{puzzle}: {_clean_summary(report)}"
        say("\n" * bool(grids), escaped(summary) if markdown else summary)
        return
    how = f"seed {report.seed}, after {counted(report.cases, 'input')}"
    if found.text != found.generated_text:
        how += ", then reduced by deleting lines"
    grids.append(Grid("Answers", ["impl", "answer"]))
    grids[0].rows = [
        [r.impl, abridged(r.answer) if r.answer else (r.status, "red")] for r in found.results
    ]
    heading = f"{puzzle} part {found.part}: the smallest failing input found ({how})"
    if markdown:
        say(f"{escaped(heading)}\n\n{fenced(found.text)}\n")
    else:
        say((heading, "bold"), f"\n\n{indented(abridged(found.text))}\n")
    show_problems(report.results, grids, markdown=markdown)
    show_grids(grids, markdown=markdown)
    if all(result.answer is None for result in found.results):
        terminal.hint("None of them has an answer, so the fault may be the generator's.")


def fuzz_json(reports: list[FuzzReport]) -> dict[str, object]:
    found = [(report, report.counterexample) for report in reports if report.counterexample]
    return {
        "results": [result_json(result) for report in reports for result in report.results],
        "counterexample": _counterexample_json(*found[0]) if found else None,
        "counterexamples": [_counterexample_json(*pair) for pair in found],
        "cases": sum(report.cases for report in reports),
    }


def _counterexample_json(report: FuzzReport, found: Counterexample) -> dict[str, object]:
    return {
        "input": found.text,
        "part": found.part,
        "answers": {result.impl: result.answer for result in found.results},
        "errors": {result.impl: result.error for result in found.results if result.error},
        "puzzle": str(report.day.puzzle),
        "generated_input": found.generated_text,
    }


def _clean_summary(report: FuzzReport) -> str:
    names = report.implementations
    if not names:
        return "no implementation gave an answer, so there was nothing to compare."
    inputs = counted(report.cases, "generated input")
    did = f"{listed(names)} agree" if len(names) > 1 else f"{names[0]} is alone, and did not fail"
    return f"{did} on {inputs} of sizes up to {report.largest_size} (seed {report.seed})."
