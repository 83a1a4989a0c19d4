from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

from typer import Option

from aoc.basics.errors import AocError
from aoc.cli import options
from aoc.display import terminal
from aoc.display.results import show_error
from aoc.inputs.cases import parse_params
from aoc.solving.many_days import NothingToRunError
from aoc.tools.compare.render.scaling import scalings_json, show_scaling
from aoc.tools.compare.render.table import comparisons_json, show_comparison
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.scale import scale as scale_day
from aoc.tools.compare.table import compare
from aoc.tools.compare_days import Mode, Report, compare_days, exit_status, seed_for
from aoc.tools.fuzz.fuzzing import FuzzReport, keep_or_offer
from aoc.tools.fuzz.fuzzing import fuzz as fuzz_day
from aoc.tools.fuzz.render import fuzz_json, show_fuzz
from aoc.workspace.selecting import names_many, select_days


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    input_file: options.Input = None,
    impls: Annotated[
        list[str] | None,
        Option(
            "--impl",
            metavar="NAME",
            help="Only this implementation; may be repeated.",
            autocompletion=options.complete_implementations,
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="REV", help="Add the implementations of a git revision; may be repeated."),
    ] = None,
    param: options.Param = None,
    pythons: Annotated[
        list[str] | None,
        Option(
            "--python",
            metavar="PYTHON",
            help="An interpreter to run in; repeat it to compare them.",
        ),
    ] = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    budget: options.Budget = None,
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
            autocompletion=options.complete_implementations,
        ),
    ] = None,
    scale: Annotated[bool, Option("--scale", help="Plot time against input size.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="Seed for generated inputs.")] = None,
    plugins: Annotated[
        list[str] | None, Option("--with", metavar="PLUGIN", help="Add an installed aocd solver.")
    ] = None,
    year: options.Year = None,
    markdown: options.Markdown = False,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> int:
    """Compare implementations: agreement, time and memory."""
    many = names_many(puzzle)
    options.forbid("--fuzz", fuzz, {"--scale": scale, "--size": size})
    options.forbid("--scale", scale, {"--input": input_file, "--size": size})
    options.forbid("--input", input_file, {"--size": size, f"`{puzzle}`": many})
    options.forbid("--json", as_json, {"--markdown": markdown})
    options.require("--fuzz", fuzz, {"--save-example": save_example})
    session = options.open_session(year, puzzle=puzzle, reads_days=True)
    if save_example:
        session.workspace.require_writable("save an example")
    days = select_days(session, puzzle)

    def carry_out(
        mode: Mode[Report],
        show: Callable[..., None],
        to_json: Callable[[list[Report]], Mapping[str, object]],
        afterwards: Callable[[list[Report]], None] = lambda _: None,
    ) -> int:
        request = CompareRequest(
            part,
            budget,
            seed_for(mode, seed),
            input_file,
            size,
            parse_params(param or []),
            impls=impls or (),
            plugins=plugins or (),
            pythons=pythons or (),
        )
        reports: list[Report] = []
        problems: list[AocError] = []
        python = pythons[0] if pythons else None
        with options.open_runner(session, python, timeout, memory, as_json) as runner:
            for outcome in compare_days(
                runner, days, mode, request, against=against or (), many=many
            ):
                if isinstance(outcome, NothingToRunError):
                    terminal.hint(f"Skipped: {outcome.cause}")
                elif isinstance(outcome, AocError):
                    show_error(outcome)
                    problems.append(outcome)
                else:
                    if not as_json:
                        if reports:
                            terminal.say()
                        show(outcome, markdown=markdown)
                    reports.append(outcome)
        if as_json:
            errors = [str(problem) for problem in problems]
            terminal.print_json({**to_json(reports), "seed": request.seed, "errors": errors})
        afterwards(reports)
        return exit_status(reports, problems)

    def keep_counterexamples(reports: list[FuzzReport]) -> None:
        for report in reports:
            if sentence := keep_or_offer(session, report, save_example):
                terminal.hint(sentence)

    if fuzz:
        return carry_out(fuzz_day, show_fuzz, fuzz_json, keep_counterexamples)
    if scale:
        return carry_out(scale_day, show_scaling, scalings_json)
    return carry_out(compare, partial(show_comparison, verbose=verbose), comparisons_json)
