from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from aoc.cli import options, terminal
from aoc.cli.render.results import ResultPrinter, result_json, show_checks, show_total
from aoc.registry.catalog import Day
from aoc.values.errors import SetupError
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.values.result import Result
from aoc.worker.protocol import Instruments
from aoc.workflows.bench import Bench
from aoc.workflows.cases import how_to_get_input, own_case, parse_params
from aoc.workflows.check import EXAMPLE_TIMEOUT_SECONDS, check_day
from aoc.workflows.judge import Judge
from aoc.workflows.run import DayRun, RunRequest, exit_status, run_day, run_days, save_answers
from aoc.workflows.select import names_many, require_day, select_days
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
    bench = options.open_bench(year, account, reads_days=True)
    days = select_days(bench, puzzle)
    if save:
        bench.workspace.require_writable("save answers")
    if submit:
        bench.require_date(days[0].puzzle, "submit")
    request = RunRequest(part, impl or DEFAULT_IMPL, input_file, parse_params(param or []))
    instruments = Instruments(
        post_mortem=pdb, profile=bool(profile or pstats), profile_path=pstats and pstats.absolute()
    )
    with options.open_worker(bench, as_json) as worker:
        session = _Session(bench, Judge(worker, timeout, instruments), days[0], request, as_json)
        if watch:
            return session.watch()
        show = session.printer()
        if many:
            runs = run_days(bench, session.judge, days, request, show)
        else:
            runs = [run_day(bench, session.judge, days[0], request, show)]
        if submit:
            return session.submit(runs[0], wait=wait, force=force)
    _finish(bench, runs, many=many, as_json=as_json)
    for run in runs if save else ():
        if run.case or not many:
            save_answers(bench, run)
    return exit_status(runs)


def _finish(bench: Bench, runs: list[DayRun], *, many: bool, as_json: bool) -> None:
    results = [result for run in runs for result in run.results]
    if as_json:
        total = sum(result.seconds or 0 for result in results)
        terminal.print_json({"results": list(map(result_json, results)), "total_seconds": total})
    elif many:
        show_total(results, timed=True)
    if on_example := [run for run in runs if any(result.is_example for result in run.results)]:
        terminal.hint(how_to_get_input(bench, on_example[0].day))


@dataclass
class _Session:
    """One day's runs, and what can follow them."""

    bench: Bench
    judge: Judge
    day: Day
    request: RunRequest
    as_json: bool
    last_run: DayRun | None = None

    def printer(self) -> Callable[[Result], None]:
        return (lambda _: None) if self.as_json else ResultPrinter()

    def submit(self, run: DayRun | None, *, wait: bool = False, force: bool = False) -> int:
        from aoc.cli.submitting import submit_and_show
        from aoc.workflows.submit.flow import SubmitOptions
        from aoc.workflows.submit.offers import Computed

        puzzle = self.day.puzzle
        offer = Computed(self.bench, self.judge, puzzle, self.request, self.printer(), run)
        chosen = SubmitOptions(self.request.part, wait=wait, force=force)
        return submit_and_show(self.bench, puzzle, offer, chosen, as_json=self.as_json)

    def watch(self) -> int:
        from aoc.cli.watching import watch

        if not self.request.input:
            own_case(self.bench, self.day.puzzle)  # The loop itself never fetches.
        submit = (lambda: self.submit(self.last_run)) if self.day.puzzle.date else None
        worker = self.judge.worker
        return watch(
            self.bench, worker, [self.day], self._check_then_run, submit, self.request.input
        )

    def _check_then_run(self) -> None:
        self.last_run = None
        self.day = require_day(self.bench, self.day.puzzle)  # A sibling may have come or gone.
        checker = replace(
            self.judge,
            timeout=self.judge.timeout or EXAMPLE_TIMEOUT_SECONDS,
            instruments=Instruments(post_mortem=self.judge.instruments.post_mortem),
        )
        checks = show_checks(check_day(checker, self.day, self.request.part, self.request.impl))
        if any(result.failed for result in checks):
            terminal.hint("The input is run once the examples pass. --part narrows them.")
            return
        self.last_run = run_day(self.bench, self.judge, self.day, self.request, self.printer())
        _finish(self.bench, [self.last_run], many=False, as_json=False)
