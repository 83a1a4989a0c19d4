from typing import Annotated

from typer import Argument, Option

from aoc.cli import options, terminal


def command(
    board: Annotated[str, Argument(metavar="ID", help="The board's number, or its link.")],
    view_key: Annotated[
        str | None, Option(metavar="KEY", help="A read-only key, in place of your token.")
    ] = None,
    year: options.Year = None,
    account: options.Account = None,
    markdown: options.Markdown = False,
    as_json: options.Json = False,
) -> int:
    """Show a private leaderboard."""
    from aoc.cli.render.standings import board_grid, board_json
    from aoc.cli.render.tables import show_grids
    from aoc.workflows.board import find_board

    options.forbid("--json", as_json, {"--markdown": markdown})
    found = find_board(options.open_session(year, account), board, view_key)
    if as_json:
        terminal.print_json(board_json(found))
    else:
        show_grids([board_grid(found)], markdown=markdown)
    return 0
