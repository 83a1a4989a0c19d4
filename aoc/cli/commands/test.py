from aoc.cli import options, terminal
from aoc.cli.render.results import result_json, show_checks, show_total
from aoc.registry.catalog import Day
from aoc.values.errors import FAILED
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.values.result import Result, Status
from aoc.worker.protocol import Instruments
from aoc.workflows.check import EXAMPLE_TIMEOUT_SECONDS, check_day, check_days, passed
from aoc.workflows.judge import Judge
from aoc.workflows.run import RunRequest
from aoc.workflows.select import names_many, select_days


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    impl: options.Impl = None,
    timeout: options.Timeout = EXAMPLE_TIMEOUT_SECONDS,
    watch: options.Watch = False,
    pdb: options.Pdb = False,
    year: options.Year = None,
    as_json: options.Json = False,
) -> int:
    """Check every implementation on every example."""
    many = names_many(puzzle)
    options.forbid("--watch", watch, {"--json": as_json})
    session = options.open_session(year, reads_days=True)
    days = select_days(session, puzzle)
    with options.open_worker(session, as_json) as worker:
        judge = Judge(worker, timeout, Instruments(post_mortem=pdb))

        def check(days: list[Day]) -> int:
            checks = (
                check_days(judge, days, part, impl)
                if many
                else check_day(judge, days[0], part, impl)
            )
            results = list(checks) if as_json else show_checks(checks)
            if as_json:
                terminal.print_json({"results": [result_json(result) for result in results]})
            else:
                show_total(results, timed=False)
            _say_what_was_not_checked([] if impl and many else days, results)
            return 0 if passed(results) else FAILED

        if not watch:
            return check(days)
        from aoc.cli import watching

        # Days are looked up afresh for each run: a sibling may have come or gone.
        spec = puzzle or str(days[0].puzzle)
        request = RunRequest(part, impl or DEFAULT_IMPL)

        def submit() -> int:
            from aoc.cli.submitting import submit_solution

            return submit_solution(session, Judge(worker, None), days[0].puzzle, request)

        can_submit = not many and days[0].puzzle.date
        return watching.watch(
            session,
            worker,
            days,
            lambda: check(select_days(session, spec)),
            submit if can_submit else None,
        )


def _say_what_was_not_checked(days: list[Day], results: list[Result]) -> None:
    judged = {r.puzzle for r in results if r.failed or r.status is Status.RIGHT}
    tried = {result.puzzle for result in results}
    for day in days:
        if day.puzzle not in tried:
            file = day.shown(day.examples_path)
            terminal.hint(f"Nothing to check for {day.puzzle}: add an example's answer to {file}.")
        elif day.puzzle not in judged:
            terminal.hint(f"Nothing to check for {day.puzzle}: no part has given an answer yet.")
