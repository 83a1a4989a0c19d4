import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, TypeVar

from typer import Option

from aoc.cli import completion, options, terminal
from aoc.cli.render.comparison import comparisons_json, show_comparison
from aoc.cli.render.fuzzing import fuzz_json, show_fuzz
from aoc.cli.render.results import show_error
from aoc.cli.render.scaling import scalings_json, show_scaling
from aoc.registry.catalog import Day
from aoc.values.errors import BAD_SETUP, FAILED, AocError
from aoc.worker.client import Worker
from aoc.worker.protocol import Output
from aoc.workflows.compare.entrants import CompareRequest, NoGeneratorError, check_plugins
from aoc.workflows.compare.fuzz import FuzzReport, save_counterexample
from aoc.workflows.compare.fuzz import fuzz as fuzz_day
from aoc.workflows.compare.scale import Scaling
from aoc.workflows.compare.scale import scale as scale_day
from aoc.workflows.compare.table import Comparison, compare
from aoc.workflows.judge import Judge
from aoc.workflows.run import NothingToRunError
from aoc.workflows.select import names_many, select_days

TIMEOUT_SECONDS, FUZZ_TIMEOUT_SECONDS = 60.0, 2.0
BUDGET_SECONDS, SCALE_BUDGET_SECONDS = 4.0, 8.0

Report = TypeVar("Report", Comparison, FuzzReport, Scaling)


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    input_file: options.Input = None,
    timeout: options.Timeout = None,
    budget: Annotated[
        float | None,
        Option(metavar="SECONDS", callback=options.positive, help="Time to spend on each day."),
    ] = None,
    size: Annotated[
        int | None, Option(min=1, metavar="N", help="Time a generated input of this size.")
    ] = None,
    fuzz: Annotated[
        bool, Option("--fuzz", help="Find the smallest input on which they differ.")
    ] = False,
    save_example: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Keep what --fuzz finds as an example, with this implementation's answer.",
            autocompletion=completion.implementations,
        ),
    ] = None,
    scale: Annotated[bool, Option("--scale", help="Plot time against input size.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="Seed for generated inputs.")] = None,
    plugins: Annotated[
        list[str] | None, Option("--with", metavar="PLUGIN", help="Add an installed aocd solver.")
    ] = None,
    year: options.Year = None,
    markdown: options.Markdown = False,
    as_json: options.Json = False,
) -> int:
    """Compare implementations: agreement, time and memory."""
    many = names_many(puzzle)
    options.forbid("--fuzz", fuzz, {"--scale": scale, "--input": input_file, "--size": size})
    options.forbid("--scale", scale, {"--input": input_file, "--size": size})
    options.forbid("--input", input_file, {"--size": size, f"`{puzzle}`": many})
    options.forbid("--json", as_json, {"--markdown": markdown})
    options.require("--fuzz", fuzz, {"--save-example": save_example})
    check_plugins(plugins or ())
    session = options.open_session(year, reads_days=True)
    if save_example:
        session.workspace.require_writable("save an example")
    days = select_days(session, puzzle)
    if seed is None:  # Each fuzz should try new inputs, but timings should be repeatable.
        seed = int.from_bytes(os.urandom(2)) if fuzz else 0
    budget = budget or (SCALE_BUDGET_SECONDS if scale else BUDGET_SECONDS)
    request = CompareRequest(part, plugins or (), budget, seed, input_file, size)
    problems: list[AocError] = []

    def each(
        work: Callable[[Day], Report],
        show: Callable[..., None],
        to_json: Callable[[list[Report]], Mapping[str, object]],
    ) -> list[Report]:
        reports: list[Report] = []
        for report in _one_by_one(days, work, problems if many else None):
            if not as_json:
                if reports:
                    terminal.say()
                show(report, markdown=markdown)
            reports.append(report)
        if as_json:
            errors = [str(problem) for problem in problems]
            terminal.print_json({**to_json(reports), "seed": seed, "errors": errors})
        return reports

    # A print in a solution would be repeated in every sample, and timed.
    with Worker(session.progress, Output.DISCARD) as worker:
        judge = Judge(worker, timeout or (FUZZ_TIMEOUT_SECONDS if fuzz else TIMEOUT_SECONDS))
        reports: Sequence[Comparison | FuzzReport | Scaling]
        if fuzz:
            reports = found = each(lambda day: fuzz_day(judge, day, request), show_fuzz, fuzz_json)
            _keep_counterexamples(found, save_example)
        elif scale:
            reports = each(lambda day: scale_day(judge, day, request), show_scaling, scalings_json)
        else:
            reports = each(
                lambda day: compare(session, judge, day, request), show_comparison, comparisons_json
            )
    if any(report.failed for report in reports):
        return FAILED
    return min((problem.exit_status for problem in problems), default=0 if reports else BAD_SETUP)


def _one_by_one(
    days: list[Day], work: Callable[[Day], Report], problems: list[AocError] | None
) -> Iterator[Report]:
    """With a list for `problems`, one day's trouble does not stop the next."""
    for day in days:
        try:
            yield work(day)
        except AocError as error:
            if problems is None:
                raise
            if isinstance(error, NoGeneratorError | NothingToRunError):
                terminal.hint(f"Skipped: {error.cause}")
            else:
                show_error(error)
                problems.append(error)


def _keep_counterexamples(reports: list[FuzzReport], impl: str | None) -> None:
    for report in reports:
        if report.counterexample and impl:
            save_counterexample(report, impl)
            terminal.hint(f"Saved as an example in {report.day.shown(report.day.examples_path)}.")
        elif report.counterexample:
            terminal.hint(
                f"To keep it as an example, add `--seed {report.seed} --save-example NAME`, naming "
                "the implementation that is right."
            )
