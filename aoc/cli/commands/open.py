from aoc.cli import options
from aoc.display import terminal
from aoc.workspace.selecting import select_puzzle


def command(
    puzzle: options.Puzzle = None, year: options.Year = None, account: options.Account = None
) -> int:
    """Open the puzzle's page in the browser."""
    from aoc.inputs.puzzle_text import open_page

    session = options.open_session(year, account, puzzle=puzzle)
    terminal.say(f"Opened {open_page(session, select_puzzle(session, puzzle))}")
    return 0
