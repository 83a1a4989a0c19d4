import sys
from typing import Annotated

from typer import Option

from aoc.cli import options
from aoc.display import terminal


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
    from aoc.display.tables import show_grid
    from aoc.tools.status import overview
    from aoc.tools.status.render import account_line, python_line, status_grid, status_json

    options.forbid("--json", as_json, {"--markdown": markdown})
    session = options.open_session(year, account, reads_days=True)
    if sync:
        overview.sync(session)
    found = overview.year_status(session)
    if readme:
        session.workspace.require_writable("update a README")
        from aoc.tools.readme.update import update_readme

        path = update_readme(session, found)
        stream = sys.stderr if as_json or markdown else sys.stdout
        terminal.say(f"Updated {session.workspace.shown(path)}", stream=stream)
    if as_json:
        terminal.print_json(status_json(found))
    elif markdown:
        from aoc.tools.readme.table import as_markdown, summarise

        terminal.say(as_markdown(summarise(session, found)))
    elif not readme:
        show_grid(status_grid(found))
        terminal.say(account_line(found))
        terminal.say(python_line(found))
        if warning := overview.tracked_inputs(session):
            terminal.hint(warning)
    return 0
