"""Starting a watch, for `aoc run`, `aoc test` and `aoc new`."""

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.runner.runner import Runner
from aoc.solving.on_examples import CheckRequest
from aoc.solving.on_inputs import RunRequest
from aoc.tools.watch.loop import Watch
from aoc.tools.watch.rounds import Rounds
from aoc.workspace.selecting import names_many


def start_watch(
    runner: Runner,
    spec: str,
    request: RunRequest | CheckRequest,
    *,
    verbose: bool = False,
    shows_puzzle: bool = False,
) -> int:
    """Watch the days that `spec` names until the user quits, and return the exit status.

    Every save runs the examples. With a `RunRequest`, it then runs the input too.
    """
    if isinstance(request, RunRequest):
        checks, run = CheckRequest(request.part, request.impl), request
    else:
        checks, run = request, RunRequest(request.part, request.impl or DEFAULT_IMPL)
    rounds = Rounds(runner, spec, checks, run, many=names_many(spec))
    watch = Watch(rounds, runs_input=run is request, verbose=verbose)
    return watch.loop(shows_puzzle=shows_puzzle)
