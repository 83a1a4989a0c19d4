from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from aoc.cli import options, terminal
from aoc.cli.render.results import printer, result_json, show_checks, show_total
from aoc.registry.catalog import Day
from aoc.values.errors import SetupError
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.worker.protocol import Instruments
from aoc.workflows.cases import how_to_get_input, own_case, parse_params
from aoc.workflows.check import EXAMPLE_TIMEOUT_SECONDS, check_day
from aoc.workflows.judge import Judge
from aoc.workflows.run import DayRun, RunRequest, exit_status, run_day, run_days, save_answers
from aoc.workflows.select import names_many, require_day, select_days
from aoc.workflows.session import Session
from aoc.workspace.inputs import STDIN


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    impl: options.Impl = None,
    input_file: options.Input = None,
    param: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Set a puzzle parameter.")
    ] = None,
    timeout: options.Timeout = None,
    save: Annotated[bool, Option("--save", help="Remember these answers as right.")] = False,
    submit: Annotated[bool, Option("--submit", help="Submit the answer, with all guards.")] = False,
    wait: options.Wait = False,
    force: options.Force = False,
    watch: options.Watch = False,
    pdb: options.Pdb = False,
    profile: Annotated[bool, Option("--profile", help="Show your hottest functions.")] = False,
    pstats: Annotated[
        Path | None, Option(metavar="FILE", help="Profile one part, and write a pstats file.")
    ] = None,
    year: options.Year = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> int:
    """Solve, time, and check against known answers."""
    many = names_many(puzzle)
    one_day_only = {"--input": input_file, "--param": param, "--submit": submit, "--pstats": pstats}
    options.forbid(f"`{puzzle}`", many, {**one_day_only, "--watch": watch, "--pdb": pdb})
    unwatchable = {"--submit": submit, "--save": save, "--json": as_json, "--pstats": pstats}
    options.forbid("--watch", watch, {**unwatchable, "--input -": input_file == STDIN})
    options.forbid("--save", save, {"--param": param, "--submit": submit})
    options.require("--submit", submit, {"--wait": wait, "--force": force})
    options.require("--part", part, {"--pstats": pstats})
    if pstats and (pstats.exists() or not pstats.parent.is_dir()):
        cause = "already exists" if pstats.exists() else "is in no existing folder"
        raise SetupError(f"{pstats} {cause}.", "Give --pstats another name.")
    session = options.open_session(year, account, reads_days=True)
    days = select_days(session, puzzle)
    if save:
        session.workspace.require_writable("save answers")
    if submit:
        session.require_date(days[0].puzzle, "submit")
    request = RunRequest(part, impl or DEFAULT_IMPL, input_file, parse_params(param or []))
    instruments = Instruments(
        post_mortem=pdb, profile=bool(profile or pstats), profile_path=pstats and pstats.absolute()
    )
    with options.open_worker(session, as_json) as worker:
        judge = Judge(worker, timeout, instruments)
        if watch:
            return _watch(session, judge, days[0], request)
        if many:
            runs = run_days(session, judge, days, request, printer(as_json))
        else:
            runs = [run_day(session, judge, days[0], request, printer(as_json))]
        if submit:
            from aoc.cli.submitting import submit_solution

            chosen = days[0].puzzle
            return submit_solution(
                session, judge, chosen, request, runs[0], wait=wait, force=force, as_json=as_json
            )
    _finish(session, runs, many=many, as_json=as_json)
    for run in runs if save else ():
        if run.case or not many:
            save_answers(session, run)
    return exit_status(runs)


def _finish(session: Session, runs: list[DayRun], *, many: bool, as_json: bool) -> None:
    results = [result for run in runs for result in run.results]
    if as_json:
        total = sum(result.seconds or 0 for result in results)
        terminal.print_json({"results": list(map(result_json, results)), "total_seconds": total})
    elif many:
        show_total(results, timed=True)
    if on_example := [run for run in runs if any(result.is_example for result in run.results)]:
        terminal.hint(how_to_get_input(session, on_example[0].day))


def _watch(session: Session, judge: Judge, day: Day, request: RunRequest) -> int:
    from aoc.cli.watching import watch

    if not request.input:
        own_case(session, day.puzzle)  # The loop itself never fetches.
    checker = replace(
        judge,
        timeout=judge.timeout or EXAMPLE_TIMEOUT_SECONDS,
        instruments=Instruments(post_mortem=judge.instruments.post_mortem),
    )
    last_run: DayRun | None = None

    def check_then_run() -> None:
        nonlocal last_run
        last_run = None
        current = require_day(session, day.puzzle)  # A sibling may have come or gone.
        checks = show_checks(check_day(checker, current, request.part, request.impl))
        if any(result.failed for result in checks):
            terminal.hint("The input is run once the examples pass. --part narrows them.")
            return
        last_run = run_day(session, judge, current, request, printer(as_json=False))
        _finish(session, [last_run], many=False, as_json=False)

    def submit() -> int:
        from aoc.cli.submitting import submit_solution

        return submit_solution(session, judge, day.puzzle, request, last_run)

    on_key = submit if day.puzzle.date else None
    return watch(session, judge.worker, [day], check_then_run, on_key, request.input)
