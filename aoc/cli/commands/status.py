import sys
from typing import Annotated

from typer import Option

from aoc.cli import options, terminal
from aoc.workspace.readme import update_readme


def command(
    sync: Annotated[
        bool, Option("--sync", help="Bring in stars and answers earned in the browser.")
    ] = False,
    readme: Annotated[
        bool, Option("--readme", help="Update the table in the workspace's README.")
    ] = False,
    year: options.Year = None,
    account: options.Account = None,
    markdown: options.Markdown = False,
    as_json: options.Json = False,
) -> int:
    """Show the year: stars, days written and last times."""
    from aoc.cli.render.standings import account_line, python_line, status_grid, status_json
    from aoc.cli.render.tables import grid_markdown, show_grid
    from aoc.workflows import status

    options.forbid("--json", as_json, {"--markdown": markdown})
    session = options.open_session(year, account, reads_days=True)
    if sync:
        status.sync(session)
    found = status.year_status(session)
    table = grid_markdown(status_grid(found, whole_calendar=False))
    if readme:
        session.workspace.require_writable("update a README")
        path = update_readme(session.workspace, found.year, table)
        stream = sys.stderr if as_json or markdown else sys.stdout
        terminal.say(f"Updated {session.workspace.shown(path)}", stream=stream)
    if as_json:
        terminal.print_json(status_json(found))
    elif markdown:
        terminal.say(table)
    elif not readme:
        show_grid(status_grid(found, whole_calendar=True))
        terminal.say(account_line(found))
        terminal.say(python_line(found))
    return 0
