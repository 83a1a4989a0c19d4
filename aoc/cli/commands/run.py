from pathlib import Path
from typing import Annotated

from typer import Option

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import SetupError
from aoc.basics.text_files import STDIN
from aoc.cli import options
from aoc.guest.protocol import Probes
from aoc.inputs.cases import parse_params
from aoc.solving.on_inputs import RunRequest
from aoc.tools.solve_days import RunOptions, run_and_show, run_and_submit
from aoc.workspace.selecting import names_many, narrowed, select_days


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
    probes = _probes(pdb, profile, pstats)
    session = options.open_session(year, account, puzzle=puzzle, reads_days=True)
    days = select_days(session, puzzle)
    impl, part = narrowed(session, puzzle, impl, part)
    request = RunRequest(
        part, impl or DEFAULT_IMPL, input_file, parse_params(param or []), strict=strict
    )
    how = RunOptions(many, jobs, save, wait, force, verbose, as_json)
    with options.open_runner(session, python, timeout, memory, as_json) as runner:
        runner = runner._replace(probes=probes)
        if watch:
            from aoc.tools.watch.start import start_watch

            spec = str(days[0].puzzle)
            return start_watch(runner.on_every_core(jobs), spec, request, verbose=verbose)
        if submit:
            return run_and_submit(runner, days[0], request, how)
        return run_and_show(runner, days, request, how)


def _probes(pdb: bool, profile: bool, pstats: Path | None) -> Probes:
    if pstats is None:
        return Probes(pdb, profile=profile)
    if pstats.exists() or not pstats.parent.is_dir():
        cause = "already exists" if pstats.exists() else "is in no existing folder"
        raise SetupError(f"{pstats} {cause}.", "Give --pstats another name.")
    return Probes(pdb, profile=True, profile_path=str(pstats.absolute()))
