import sys

from aoc.basics.errors import FAILED
from aoc.cli import options
from aoc.display import terminal
from aoc.display.results import result_json, show_checks, show_total
from aoc.guest.protocol import Probes
from aoc.inputs.cases import parse_params
from aoc.solving.on_examples import CheckRequest, check_examples, passed, unchecked
from aoc.workspace.selecting import names_many, narrowed, select_days


def command(
    puzzle: options.Puzzles = None,
    part: options.Part = None,
    impl: options.Impl = None,
    example: options.Example = None,
    param: options.Param = None,
    python: options.Python = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    watch: options.Watch = False,
    pdb: options.Pdb = False,
    year: options.Year = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> int:
    """Check every implementation on every example."""
    many = names_many(puzzle)
    options.forbid("--watch", watch, {"--json": as_json})
    options.forbid(f"`{puzzle}`", many, {"--example": example, "--param": param})
    session = options.open_session(year, puzzle=puzzle, reads_days=True)
    days = select_days(session, puzzle)
    impl, part = narrowed(session, puzzle, impl, part)
    request = CheckRequest(part, impl, example, parse_params(param or []), with_samples=True)
    with options.open_runner(session, python, timeout, memory, as_json) as runner:
        runner = runner._replace(probes=Probes(post_mortem=pdb)).on_every_core(jobs)
        if watch:
            from aoc.tools.watch.start import start_watch

            spec = puzzle if puzzle and many else days[0].puzzle
            return start_watch(runner, str(spec), request, verbose=verbose)
        checks = check_examples(runner, days, request, many=many)
        if many and sys.stdout.isatty() and not (verbose or as_json):
            from aoc.display.days import with_prints_of_failures

            checks = with_prints_of_failures(checks, session.progress)
        results = list(checks) if as_json else show_checks(checks, verbose=verbose)
    if as_json:
        terminal.print_json({"results": [result_json(result) for result in results]})
    else:
        show_total(results)
    for sentence in unchecked([] if impl and many else days, results, request):
        terminal.hint(sentence)
    return 0 if passed(days, results, request) else FAILED
