import re
import sys
from typing import Annotated

from typer import Argument, Option

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import SetupError
from aoc.basics.text_files import decode
from aoc.cli import options
from aoc.display.results import printer
from aoc.solving.on_inputs import RunRequest
from aoc.workspace.selecting import narrowed, select_puzzle

# Otherwise a negative answer would be taken for a flag.
CONTEXT_SETTINGS = {"ignore_unknown_options": True}
LONGEST_ANSWER = 4096


def command(
    puzzle: options.Puzzle = None,
    answer: Annotated[
        str | None,
        Argument(
            metavar="[ANSWER]", help="Use - for standard input. Left out: your solution's answer."
        ),
    ] = None,
    part: Annotated[
        int | None,
        Option("--part", "-p", min=1, max=2, metavar="PART", help="Left out: the first unsolved."),
    ] = None,
    impl: options.Impl = None,
    python: options.Python = None,
    memory: options.Memory = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would be sent.")] = False,
    wait: options.Wait = False,
    force: options.Force = False,
    year: options.Year = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> int:
    """Submit an answer, unless that would waste a guess."""
    from aoc.display.submissions import submit_and_show
    from aoc.submit.flow import SubmitOptions
    from aoc.submit.offers import Computed, Typed

    for word in (puzzle, answer):
        if word and re.match(r"-\D", word):
            raise SetupError(f"There is no flag {word}.", "See `aoc submit --help`.")
    if puzzle and answer is None and re.fullmatch(r"-?\d{3,}", puzzle):
        raise SetupError(f"{puzzle} is not a puzzle.", f"Name it first: `aoc submit 7 {puzzle}`.")
    options.forbid("A typed answer", answer is not None, {"--impl": impl, "--python": python})
    session = options.open_session(year, account, puzzle=puzzle)
    session.workspace.require_writable("submit")
    chosen = select_puzzle(session, puzzle)
    impl, part = narrowed(session, puzzle, impl, part)
    how = SubmitOptions(part, dry_run, wait, force)
    if answer == "-":
        answer = _piped_answer()
    if answer is not None:
        return submit_and_show(session, chosen, Typed(answer), how, as_json=as_json).exit_status
    with options.open_runner(session, python, None, memory, as_json) as runner:
        request = RunRequest(part, impl or DEFAULT_IMPL)
        show = printer(as_json)
        offer = Computed(runner, chosen, request, show, is_forced=force, is_shown=not as_json)
        return submit_and_show(session, chosen, offer, how, as_json=as_json).exit_status


def _piped_answer() -> str:
    data = sys.stdin.buffer.read(LONGEST_ANSWER + 1)
    text = decode(data, "Standard input").strip() if len(data) <= LONGEST_ANSWER else "\n"
    if not text or "\n" in text:
        what = "more than one line" if text else "nothing"
        raise SetupError(f"Standard input holds {what}.", "Pipe in the answer alone.")
    return text
