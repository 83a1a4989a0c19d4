from typing import Annotated

from typer import Option

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.cli import options
from aoc.display import terminal
from aoc.workspace.session import SET_THE_YEAR


def command(
    puzzle: options.NewPuzzle = None,
    impl: Annotated[
        str | None,
        Option(metavar="NAME", help="Start an alternative, or one in a language: rust, go..."),
    ] = None,
    wait: Annotated[bool, Option("--wait", help="Count down to the unlock, then fetch.")] = False,
    watch: Annotated[
        bool, Option("--watch", help="Then show the puzzle, and run it on every save.")
    ] = False,
    year: options.Year = None,
    account: options.Account = None,
) -> int:
    """Start a day: its module, input and examples."""
    from aoc.display.fetched import show_fetched
    from aoc.programs.adopt.new_day import start_day_in_layout, start_implementation
    from aoc.setting_up.fetch import fetch
    from aoc.setting_up.new import fetch_at_unlock, puzzle_to_start

    options.forbid("--impl", impl, {"--wait": wait})
    session = options.open_session(year, account)
    if impl:
        started = start_implementation(session, puzzle, impl)
    else:
        chosen = puzzle_to_start(session, puzzle, wait=wait)
        started = start_day_in_layout(session.workspace.registry, chosen)
    day = started.day
    for file in map(day.shown, started.paths):
        terminal.say(f"Wrote {file}" if started.is_new else f"Kept {file}, which is already there")
    if started.new_pattern:
        terminal.say(f"Added an entry for {started.new_pattern} to pyproject.toml")
    is_fetched = False
    if impl and day.files:
        next_step = f"write it, then `aoc compare {day.puzzle}`"
    elif wait or (day.puzzle.date and session.token):
        fetched = fetch_at_unlock(session, day.puzzle) if wait else fetch(session, day.puzzle)
        show_fetched(session, fetched)
        is_fetched = True
        next_step = f"`aoc read {day.puzzle}`, then `aoc run {day.puzzle} --watch`"
    else:
        if day.puzzle.date:
            terminal.hint(
                f"With no token, nothing was fetched: `aoc login`, `aoc fetch {day.puzzle}`."
            )
        elif day.puzzle.day:
            terminal.hint(f"With no year, nothing was fetched. {SET_THE_YEAR}")
        examples = day.shown(day.examples_path)
        next_step = f"put an example in {examples}, then `aoc test {day.puzzle} --watch`"
    if not watch:
        terminal.hint(f"Next: {next_step}.")
        return 0
    from aoc.solving.on_inputs import RunRequest
    from aoc.tools.watch.start import start_watch

    session.workspace = session.workspace.reloaded()  # Starting the day may have added an entry.
    with options.open_runner(session, None, None, None, as_json=False) as runner:
        request = RunRequest(impl=impl or DEFAULT_IMPL)
        return start_watch(
            runner.on_every_core(), str(day.puzzle), request, shows_puzzle=is_fetched
        )
