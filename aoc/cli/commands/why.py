from typing import Annotated

from typer import Option

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.cli import options
from aoc.display import terminal
from aoc.tools.why.gathering import BUDGET_SECONDS, WhyRequest, look_into
from aoc.tools.why.render import report_json, show_report
from aoc.workspace.selecting import narrowed, select_day


def command(
    puzzle: options.Puzzle = None,
    part: options.Part = None,
    impl: options.Impl = None,
    input_file: options.Input = None,
    python: options.Python = None,
    budget: Annotated[
        float, Option(metavar="SECONDS", callback=options.positive, help="Time for all its runs.")
    ] = BUDGET_SECONDS,
    memory: options.Memory = None,
    year: options.Year = None,
    account: options.Account = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> int:
    """The example passes and the answer is wrong: find leads."""
    session = options.open_session(year, account, puzzle=puzzle, reads_days=True)
    day = select_day(session, puzzle)
    impl, part = narrowed(session, puzzle, impl, part)
    request = WhyRequest(part, impl or DEFAULT_IMPL, input_file, budget)
    with options.open_runner(session, python, None, memory, as_json) as runner:
        report = look_into(runner, day, request)
    session.progress.clear()
    if as_json:
        terminal.print_json(report_json(report, verbose=verbose))
    else:
        show_report(report, verbose=verbose)
    return 0
