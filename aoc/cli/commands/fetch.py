from typing import Annotated

from typer import Option

from aoc.cli import options
from aoc.workspace.selecting import select_puzzles


def command(
    puzzle: options.Puzzles = None,
    refresh: Annotated[
        bool, Option("--refresh", help="Fetch the input again, and keep the old file aside.")
    ] = False,
    year: options.Year = None,
    account: options.Account = None,
) -> int:
    """Fetch a day's input, page and examples."""
    from aoc.display.fetched import show_fetched
    from aoc.setting_up.fetch import fetch

    session = options.open_session(year, account, puzzle=puzzle)
    session.workspace.require_writable("fetch")
    for chosen in select_puzzles(session, puzzle):
        show_fetched(session, fetch(session, chosen, refresh=refresh))
    return 0
