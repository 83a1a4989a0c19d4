import sys

from aoc.cli import options, terminal
from aoc.workflows.select import select_puzzle


def command(
    puzzle: options.Puzzle = None,
    part: options.Part = None,
    year: options.Year = None,
    account: options.Account = None,
    markdown: options.Markdown = False,
) -> int:
    """Show the puzzle. In a pipe it is Markdown."""
    from aoc.site.prose import markdown_of
    from aoc.workflows.read import read_puzzle

    session = options.open_session(year, account)
    session.workspace.require_writable("read a puzzle")
    articles = read_puzzle(session, select_puzzle(session, puzzle), part)
    if markdown or not terminal.has_colour(sys.stdout):  # Without colour, emphasis needs marks.
        terminal.say("\n\n".join(map(markdown_of, articles)))
    else:
        from aoc.cli.render.prose import show_articles

        show_articles(articles)
    return 0
