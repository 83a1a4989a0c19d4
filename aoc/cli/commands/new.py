from typing import Annotated

from typer import Option

from aoc.cli import options
from aoc.core.session import SET_THE_YEAR
from aoc.display import terminal


def command(
    puzzle: options.NewPuzzle = None,
    impl: Annotated[
        str | None,
        Option(metavar="NAME", help="Start an alternative, or one in a language: rust, go..."),
    ] = None,
    wait: Annotated[bool, Option("--wait", help="Count down to the unlock, then fetch.")] = False,
    year: options.Year = None,
    account: options.Account = None,
) -> int:
    """Start a day: its module, input and examples."""
    from aoc.core.fetch import fetch
    from aoc.core.new import fetch_at_unlock, puzzle_to_start
    from aoc.display.fetched import show_fetched
    from aoc.programs.layout.new_day import start_day_in_layout, start_implementation

    options.forbid("--impl", impl, {"--wait": wait})
    session = options.open_session(year, account)
    if impl:
        started = start_implementation(session, puzzle, impl)
    else:
        chosen = puzzle_to_start(session, puzzle, wait=wait)
        started = start_day_in_layout(session.workspace.catalog, chosen)
    day = started.day
    for file in map(day.shown, started.paths):
        terminal.say(f"Wrote {file}" if started.is_new else f"Kept {file}, which is already there")
    if started.new_pattern:
        terminal.say(f"Added an entry for {started.new_pattern} to pyproject.toml")
    if impl and day.files:
        terminal.hint(f"Next: write it, then `aoc compare {day.puzzle}`.")
    elif wait or (day.puzzle.date and session.token):
        fetched = fetch_at_unlock(session, day.puzzle) if wait else fetch(session, day.puzzle)
        show_fetched(session, fetched)
        terminal.hint(f"Next: `aoc read {day.puzzle}`, then `aoc run {day.puzzle} --watch`.")
    else:
        if day.puzzle.date:
            terminal.hint(
                f"With no token, nothing was fetched: `aoc login`, `aoc fetch {day.puzzle}`."
            )
        elif day.puzzle.day:
            terminal.hint(f"With no year, nothing was fetched. {SET_THE_YEAR}")
        examples = day.shown(day.examples_path)
        terminal.hint(f"Next: put an example in {examples}, then `aoc test {day.puzzle} --watch`.")
    return 0
