from typing import Annotated

from typer import Argument, Option

from aoc.cli import options
from aoc.display import terminal
from aoc.workspace.selecting import select_days


def command(
    puzzles: Annotated[
        str | None,
        Argument(
            metavar="[PUZZLES]",
            help=f"{options.MANY} Left out: the year.",
            autocompletion=options.complete_puzzles,
        ),
    ] = None,
    target: Annotated[
        float | None,
        Option(metavar="SECONDS", callback=options.positive, help="Fail if the total is over."),
    ] = None,
    budget: options.Budget = None,
    history: Annotated[
        bool, Option("--history", help="Plot the total of earlier benches, and run nothing.")
    ] = False,
    no_save: Annotated[
        bool, Option("--no-save", help="Do not add this run to the history.")
    ] = False,
    python: options.Python = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    year: options.Year = None,
    markdown: options.Markdown = False,
    as_json: options.Json = False,
) -> int:
    """Time the year, with each day's fastest right implementation."""
    from aoc.tools.bench import render
    from aoc.tools.bench import year as benching
    from aoc.tools.bench.history import FILE

    options.forbid("--json", as_json, {"--markdown": markdown})
    of_a_run = {"--target": target, "--budget": budget, "--no-save": no_save, "--python": python}
    options.forbid("--history", history, {**of_a_run, "--timeout": timeout, "--memory": memory})
    session = options.open_session(year, puzzle=puzzles)
    workspace = session.workspace
    workspace.require_writable("bench")
    days = select_days(session, puzzles or str(session.year or "all"))
    if history:
        benches = benching.history(workspace, {str(day.puzzle) for day in days})
        if as_json:
            terminal.print_json(render.history_json(benches))
        elif benches:
            render.show_history(benches, markdown=markdown)
        else:
            terminal.hint("These days have no history yet. `aoc bench` starts one.")
        return 0
    terminal.outlive_the_reader()
    with options.open_runner(session, python, timeout, memory, as_json) as runner:
        report = benching.bench(runner, days, budget, target)
    if as_json:
        terminal.print_json(render.report_json(report))
    else:
        render.show_report(report, markdown=markdown)
    if not no_save and benching.add_to_history(workspace, report):
        terminal.hint(f"The history is in {FILE}. It holds no answers, so you can commit it.")
    return report.exit_status
