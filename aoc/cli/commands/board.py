from typing import Annotated

from typer import Argument, Option

from aoc.cli import options
from aoc.display import terminal
from aoc.tools.board.standings import DayOrder, look_at


def command(
    board: Annotated[
        str | None,
        Argument(metavar="[ID]", help="The board's number, or its link. Left out: the last one."),
    ] = None,
    day: Annotated[
        int | None, Option(min=1, metavar="N", help="Show each member's times on this day.")
    ] = None,
    sort: Annotated[
        DayOrder | None, Option(help="Rank by this time: on the --day, or summed over the year.")
    ] = None,
    plot: Annotated[bool, Option("--plot", help="Plot the leaders' scores by day.")] = False,
    everyone: Annotated[bool, Option("--all", help="Also list members with no stars.")] = False,
    view_key: Annotated[
        str | None, Option(metavar="KEY", help="A read-only key, in place of your token.")
    ] = None,
    year: options.Year = None,
    account: options.Account = None,
    markdown: options.Markdown = False,
    as_json: options.Json = False,
) -> int:
    """Show a private leaderboard, and what is new on it."""
    from aoc.display.tables import show_grids
    from aoc.tools.board.render import board_json, day_grid, show_scores, year_grid

    options.forbid("--json", as_json, {"--markdown": markdown})
    options.forbid("--plot", plot, {"--day": day, "--json": as_json})
    view = look_at(options.open_session(year, account), board, view_key, day)
    if as_json:
        terminal.print_json(board_json(view, day, sort))
    elif day:
        grid = day_grid(view, day, sort or DayOrder.PART_2, everyone=everyone)
        show_grids([grid], markdown=markdown)
    else:
        show_grids([year_grid(view, sort, everyone=everyone, markdown=markdown)], markdown=markdown)
    if plot:
        show_scores(view, sort, markdown=markdown)
    return 0
