import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.reading import STDIN
from aoc.cli import options
from aoc.core.cases import how_to_get_input, parse_params
from aoc.core.catalog import Day
from aoc.core.history import SLOW_SECONDS
from aoc.core.job import Output
from aoc.core.result import total_seconds
from aoc.core.run import DayRun, RunRequest, exit_status, run_days
from aoc.core.running.runner import Runner
from aoc.core.select import names_many, narrowed, select_days
from aoc.core.session import Session
from aoc.display import terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import printer, result_json, show_error
from aoc.guest.protocol import Probes


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    impl: options.Impl = None,
    input_file: options.Input = None,
    param: options.Param = None,
    python: options.Python = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    save: Annotated[bool, Option("--save", help="Remember these answers as right.")] = False,
    strict: Annotated[
        bool, Option("--strict", help="Fail if a solved part cannot be checked against the site.")
    ] = False,
    submit: Annotated[bool, Option("--submit", help="Submit the answer, with all guards.")] = False,
    wait: options.Wait = False,
    force: options.Force = False,
    watch: options.Watch = False,
    pdb: options.Pdb = False,
    profile: Annotated[bool, Option("--profile", help="Show your hottest lines.")] = False,
    pstats: Annotated[
        Path | None, Option(metavar="FILE", help="Profile one part, and write a pstats file.")
    ] = None,
    year: options.Year = None,
    account: options.Account = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> int:
    """Solve, time, and check against known answers."""
    many = names_many(puzzle)
    one_day_only = {"--input": input_file, "--param": param, "--submit": submit, "--pstats": pstats}
    options.forbid(f"`{puzzle}`", many, {**one_day_only, "--watch": watch, "--pdb": pdb})
    unwatchable = {"--submit": submit, "--save": save, "--json": as_json, "--pstats": pstats}
    options.forbid("--watch", watch, {**unwatchable, "--input -": input_file == STDIN})
    options.forbid("--save", save, {"--param": param, "--submit": submit})
    options.forbid("--strict", strict, {**one_day_only, "--watch": watch, "--save": save})
    options.require("--submit", submit, {"--wait": wait, "--force": force and not save})
    options.require("--part", part, {"--pstats": pstats})
    if pstats and (pstats.exists() or not pstats.parent.is_dir()):
        cause = "already exists" if pstats.exists() else "is in no existing folder"
        raise SetupError(f"{pstats} {cause}.", "Give --pstats another name.")
    session = options.open_session(year, account, puzzle=puzzle, reads_days=True)
    days = select_days(session, puzzle)
    impl, part = narrowed(session, puzzle, impl, part)
    if save:
        session.workspace.require_writable("save answers")
        terminal.outlive_the_reader()
    if submit:
        session.require_date(days[0].puzzle, "submit")
    request = RunRequest(
        part, impl or DEFAULT_IMPL, input_file, parse_params(param or []), strict=strict
    )
    probes = Probes(
        pdb,
        profile=bool(profile or pstats),
        profile_path=str(pstats.absolute()) if pstats else None,
    )
    with options.open_runner(session, python, timeout, memory, as_json) as runner:
        runner = (runner.for_posting() if submit else runner)._replace(probes=probes)
        if many or watch or jobs:
            runner = runner.on_every_core(jobs)
        # The answers must still be saved if the output is a pipe that closes, so prints go through
        # us.
        elif save and not pdb and not sys.stdout.isatty():
            runner = runner._replace(output=Output.RELAYED)
        if watch:
            from aoc.core.check import CheckRequest
            from aoc.tools.watch.loop import Watch
            from aoc.tools.watch.rounds import Rounds

            checks = CheckRequest(part, request.impl)
            rounds = Rounds(runner, str(days[0].puzzle), checks, request, many=False)
            return Watch(rounds, runs_input=True, verbose=verbose).loop()
        show = printer(as_json, verbose=verbose)
        if submit:
            from aoc.core.submit.flow import SubmitOptions
            from aoc.core.submit.offers import Computed
            from aoc.display.submissions import submit_and_show

            chosen, how = days[0].puzzle, SubmitOptions(part, wait=wait, force=force)
            offer = Computed(runner, chosen, request, show, is_forced=force)
            if part:
                offer.compute(part)
            else:
                offer.just_run = run_days(runner, days, request, show)[0].results
            return submit_and_show(session, chosen, offer, how, as_json=as_json).exit_status
        if many and sys.stdout.isatty() and not (verbose or as_json):
            runs = _run_as_table(runner, days, request)
        else:
            runs = run_days(runner, days, request, show, many=many)
        problems = []
        if save:
            from aoc.core.submit.saving import save_answers

            problems = save_answers(runner, runs, many=many, force=force)
        _finish(session, runs, timeout, many=many, as_json=as_json)
        is_slow = any(result.elapsed >= SLOW_SECONDS for result in runs[0].results) if runs else 0
        if is_slow and request.is_on_own_puzzle and not (many or save or as_json):
            from aoc.core.submit.slow_answers import commands_that_send

            for typed in commands_that_send(runner, request, runs[0]):
                terminal.hint(f"To send that answer without running it again: `{typed}`")
    for problem in problems:
        show_error(problem)
    return exit_status(runs, problems)


def _run_as_table(runner: Runner, days: list[Day], request: RunRequest) -> list[DayRun]:
    from aoc.display.days import DayTable

    progress = runner.session.progress
    assert isinstance(progress, TerminalProgress)

    def show_prints(puzzle: PuzzleId) -> None:
        progress.show_held(puzzle)
        progress.relay.finish()

    progress.holds_prints = True
    table = DayTable(days, request.part, show_prints)
    try:
        return run_days(runner, days, request, table, many=True)
    finally:
        progress.clear()
        table.finish_row()


def _finish(
    session: Session, runs: list[DayRun], timeout: float | None, *, many: bool, as_json: bool
) -> None:
    results = [result for run in runs for result in run.results]
    if as_json:
        document = {"results": list(map(result_json, results))}
        terminal.print_json({**document, "total_seconds": total_seconds(results)})
    elif many:
        from aoc.display.days import show_summary

        show_summary(results, timeout)
    if on_example := [run for run in runs if any(result.is_example for result in run.results)]:
        terminal.hint(how_to_get_input(session, on_example[0].day))
