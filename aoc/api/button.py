"""`aoc.main`: what an editor's run button does."""

import os
from contextlib import closing

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import FAILED, AocError
from aoc.basics.text import any_number_of_digits
from aoc.display import terminal
from aoc.display.progress import TerminalProgress
from aoc.display.results import ResultPrinter, show_checks, show_error
from aoc.examples.failing import holds_back_the_input
from aoc.inputs.cases import how_to_get_input
from aoc.programs import DISCOVERY
from aoc.runner.shared_resources import Shared
from aoc.runner.this_process import InThisProcess
from aoc.solving import lookup
from aoc.solving.many_days import NothingToRunError
from aoc.solving.on_examples import CheckRequest, check_examples
from aoc.solving.on_inputs import RunRequest, exit_status, run_day
from aoc.workspace.selecting import narrowed, require_day


def main(file: str | os.PathLike[str]) -> int:
    """Check this solution's examples, then run its input, where a debugger can stop in it.

    Returns the status that `aoc run` would exit with. An error is printed, not raised.
    """
    try:
        with any_number_of_digits():
            return _check_then_run(os.fspath(file))
    except AocError as error:
        show_error(error)
        return error.exit_status


def _check_then_run(file: str) -> int:
    session, puzzle = lookup.locate_solution(file, DISCOVERY, TerminalProgress())
    day = require_day(session, puzzle)
    impl, part = narrowed(session, os.path.abspath(file), None, None)  # noqa: PTH100
    with closing(Shared(session)) as shared:
        runner = InThisProcess(session, shared)
        checks = show_checks(
            check_examples(runner, [day], CheckRequest(part, impl or DEFAULT_IMPL))
        )
        if any(map(holds_back_the_input, checks)):
            terminal.hint("The input is run once the examples pass.")
            return FAILED
        try:
            lookup.input_case(session, puzzle)
        except NothingToRunError:
            terminal.hint(how_to_get_input(session, day))
            return 0
        return exit_status(
            [run_day(runner, day, RunRequest(part, impl or DEFAULT_IMPL), ResultPrinter())], []
        )
