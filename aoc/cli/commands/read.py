from aoc.cli import options
from aoc.workspace.selecting import select_puzzle


def command(
    puzzle: options.Puzzle = None,
    part: options.Part = None,
    year: options.Year = None,
    account: options.Account = None,
    markdown: options.Markdown = False,
) -> int:
    """Show the puzzle. In a pipe it is Markdown."""
    from aoc.display.articles import show_puzzle
    from aoc.inputs.puzzle_text import read_puzzle

    session = options.open_session(year, account, puzzle=puzzle)
    session.workspace.require_writable("read a puzzle")
    show_puzzle(read_puzzle(session, select_puzzle(session, puzzle), part), markdown=markdown)
    return 0
