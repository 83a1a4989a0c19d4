from typing import Annotated

from typer import Argument

from aoc.basics.errors import SetupError
from aoc.cli import options
from aoc.workspace.selecting import select_puzzle

CONTEXT_SETTINGS = {"ignore_unknown_options": True}  # An answer may be negative.


def command(
    puzzle: Annotated[
        str, Argument(metavar="PUZZLE", help=options.ONE, autocompletion=options.complete_puzzles)
    ],
    answers: Annotated[
        list[str] | None, Argument(metavar="[ANSWER]...", help="Part 1's, then part 2's.")
    ] = None,
    part: options.Part = None,
    input_file: options.Input = None,
    year: options.Year = None,
) -> int:
    """Record the accepted answers to an input, such as a friend's. Sends nothing."""
    from aoc.display.tables import show_grid
    from aoc.inputs.typed_answers import inputs_of, record
    from aoc.tools.compare.render.inputs import known_grid

    for word in answers or ():
        if word.startswith("-") and not word[1:2].isdigit():
            raise SetupError(f"There is no option {word}.", "See `aoc answer --help`.")
    options.require("an answer", answers, {"--part": part})
    session = options.open_session(year, puzzle=puzzle)
    chosen = select_puzzle(session, puzzle)
    if answers:
        cases = [record(session, chosen, input_file, part, answers)]
    else:
        cases = inputs_of(session, chosen, input_file)
    show_grid(known_grid(str(chosen), cases))
    return 0
