import sys
from typing import Annotated

from typer import Option

from aoc.cli import options
from aoc.display import terminal
from aoc.model.job import Progress
from aoc.runner.system import our_streams_are_one
from aoc.workspace.selecting import select_puzzle
from aoc.workspace.session import Session


def command(
    puzzle: options.Puzzle = None,
    example: options.Example = None,
    path: Annotated[bool, Option("--path", help="Print the path of a file that holds it.")] = False,
    year: options.Year = None,
    account: options.Account = None,
) -> int:
    """Print a day's input, for a pipe or another language."""
    from aoc.solving.case_files import input_file, input_text
    from aoc.solving.input_copies import hide_copies

    session = options.open_session(year, account, puzzle=puzzle, reads_days=True)
    chosen = select_puzzle(session, puzzle)
    if path:
        print(input_file(session, chosen, example))
    elif sys.stdout.isatty():
        terminal.say(input_text(session, chosen, example))
    else:  # A pipe gets UTF-8 with plain newlines on every platform.
        terminal.write_bytes(f"{input_text(session, chosen, example)}\n".encode())
        sys.stdout.flush()
        # After `aoc input 7 > input.txt`, there is a new copy. With `2>&1`, a note about that
        # would end up in the copy.
        progress = Progress() if our_streams_are_one() else session.progress
        hide_copies(Session(session.workspace, progress, year, session.account), chosen)
    return 0
