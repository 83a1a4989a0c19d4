import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from aoc.basics.errors import SetupError
from aoc.basics.text_files import STDIN, read_input
from aoc.cli import options
from aoc.display import terminal
from aoc.inputs.cases import parse_params
from aoc.workspace.selecting import select_puzzle


def command(
    puzzle: options.Puzzle = None,
    add: Annotated[
        Path | None,
        Option(metavar="FILE", help="Add this file as an example. With -, paste it or pipe it in."),
    ] = None,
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
    """List a day's examples, add one, or pick others from the page."""
    from aoc.display.fetched import show_change, show_examples, show_offered
    from aoc.examples import picking

    changes = {"--add": add, "--block": block, "--answer": answer is not None, "--param": param}
    options.forbid("--remove", remove, {**changes, "--example": example, "--part": part})
    options.forbid("--add", add, {"--block": block})
    options.require(
        "--add, --block, --answer or --param",
        any(changes.values()),
        {"--example": example, "--part": part},
    )
    session = options.open_session(year, account, puzzle=puzzle)
    day = picking.started_day(session, select_puzzle(session, puzzle))
    if remove:
        show_change(day, picking.remove(day, remove))
    elif any(changes.values()):
        chosen = picking.Pick(example, part, block, answer, parse_params(param or []))
        if add:
            chosen = replace(chosen, text=_read_example(add))
        show_change(day, picking.pick(session, day, chosen))
    else:
        show_examples(day)
        if day.puzzle.date:
            show_offered(day, picking.offered_by_page(session, day))
    return 0


def _read_example(path: Path) -> str:
    if path == STDIN and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        terminal.hint(f"Paste the example, and then press {end} on an empty line.")
    if path != STDIN and not path.exists():
        raise SetupError(
            f"There is no file {path}.", "To paste the example itself, give `--add -`."
        )
    return read_input(path)
