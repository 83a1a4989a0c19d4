"""`aoc run` from start to end: solving days and showing them, and then submitting or saving."""

import sys
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.display import terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import printer, result_json, show_error
from aoc.inputs.cases import how_to_get_input
from aoc.model.job import Output
from aoc.model.result import total_seconds
from aoc.runner.runner import Runner
from aoc.solving.last_runs import SLOW_SECONDS
from aoc.solving.on_inputs import DayRun, RunRequest, exit_status, run_days
from aoc.workspace.registry import Day


class RunOptions(NamedTuple):
    many: bool = False
    """Whether a list, a range or a year was named, even if it holds one day."""
    jobs: int | None = None
    save: bool = False
    wait: bool = False
    force: bool = False
    verbose: bool = False
    as_json: bool = False

    @property
    def is_table(self) -> bool:
        return self.many and sys.stdout.isatty() and not (self.verbose or self.as_json)


def run_and_show(runner: Runner, days: list[Day], request: RunRequest, how: RunOptions) -> int:
    """Returns the exit status."""
    if how.save:
        runner.session.workspace.require_writable("save answers")
        terminal.outlive_the_reader()
    runner = _suited_to(runner, how)
    if how.is_table:
        runs = _run_as_table(runner, days, request)
    else:
        show = printer(how.as_json, verbose=how.verbose)
        runs = run_days(runner, days, request, show, many=how.many)
    problems: list[AocError] = []
    if how.save:
        from aoc.submit.saving import save_answers

        problems = save_answers(runner, runs, many=how.many, force=how.force)
    _show_ending(runner, runs, how)
    if request.is_on_own_puzzle and runs and not (how.many or how.save or how.as_json):
        _offer_slow_answers(runner, request, runs[0])
    for problem in problems:
        show_error(problem)
    return exit_status(runs, problems)


def run_and_submit(runner: Runner, day: Day, request: RunRequest, how: RunOptions) -> int:
    """Returns the exit status."""
    from aoc.display.submissions import submit_and_show
    from aoc.submit.flow import SubmitOptions
    from aoc.submit.offers import Computed

    session, runner = runner.session, _suited_to(runner.for_posting(), how)
    session.require_date(day.puzzle, "submit")
    show = printer(how.as_json, verbose=how.verbose)
    offer = Computed(
        runner, day.puzzle, request, show, is_forced=how.force, is_shown=not how.as_json
    )
    if request.part:
        offer.compute(request.part)
    else:
        offer.just_run = run_days(runner, [day], request, show)[0].results
    options = SubmitOptions(request.part, wait=how.wait, force=how.force)
    return submit_and_show(session, day.puzzle, offer, options, as_json=how.as_json).exit_status


def _suited_to(runner: Runner, how: RunOptions) -> Runner:
    if how.many or how.jobs:
        return runner.on_every_core(how.jobs)
    # Answers must still be saved if the output is a pipe that closes, so prints go through us.
    if how.save and not runner.probes.post_mortem and not sys.stdout.isatty():
        return runner._replace(output=Output.RELAYED)
    return runner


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


def _show_ending(runner: Runner, runs: list[DayRun], how: RunOptions) -> None:
    results = [result for run in runs for result in run.results]
    if how.as_json:
        document = {"results": list(map(result_json, results))}
        terminal.print_json({**document, "total_seconds": total_seconds(results)})
    elif how.many:
        from aoc.display.days import show_summary

        show_summary(results, runner.limits.timeout, is_table=how.is_table)
    if on_example := [run for run in runs if any(result.is_example for result in run.results)]:
        terminal.hint(how_to_get_input(runner.session, on_example[0].day))


def _offer_slow_answers(runner: Runner, request: RunRequest, run: DayRun) -> None:
    if any(result.elapsed >= SLOW_SECONDS for result in run.results):
        from aoc.submit.slow_answers import commands_that_send

        for typed in commands_that_send(runner, request, run):
            terminal.hint(f"To send that answer without running it again: `{typed}`")
