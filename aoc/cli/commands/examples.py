from typing import Annotated

from typer import Option

from aoc.cli import options
from aoc.core.cases import parse_params
from aoc.core.select import select_puzzle


def command(
    puzzle: options.Puzzle = None,
    block: Annotated[
        int | None, Option(min=1, metavar="N", help="Make this block of the page the input.")
    ] = None,
    answer: Annotated[str | None, Option(metavar="VALUE", help="Make this the answer.")] = None,
    param: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Give the example this parameter.")
    ] = None,
    example: Annotated[
        int | None,
        Option(min=1, metavar="N", help="The example to change. The next free number adds one."),
    ] = None,
    remove: Annotated[int | None, Option(min=1, metavar="N", help="Remove this example.")] = None,
    part: options.Part = None,
    year: options.Year = None,
    account: options.Account = None,
) -> int:
    """List a day's examples beside the page's blocks and answers, or pick others."""
    from aoc.core import picking
    from aoc.display.fetched import show_change, show_examples, show_offered

    changes = {"--block": block, "--answer": answer is not None, "--param": param}
    options.forbid("--remove", remove, {**changes, "--example": example, "--part": part})
    options.require(
        "--block, --answer or --param",
        any(changes.values()),
        {"--example": example, "--part": part},
    )
    session = options.open_session(year, account, puzzle=puzzle)
    day = picking.started_day(session, select_puzzle(session, puzzle))
    if remove:
        show_change(day, picking.remove(day, remove))
    elif any(changes.values()):
        chosen = picking.Pick(example, part, block, answer, parse_params(param or []))
        show_change(day, picking.pick(session, day, chosen))
    else:
        show_examples(day)
        if day.puzzle.date:
            show_offered(day, picking.offered_by_page(session, day))
    return 0
