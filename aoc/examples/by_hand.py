"""The parts that a user solves without code, such as a text adventure."""

from contextlib import suppress

from aoc.basics.calendar import PARTS
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text, read_toml
from aoc.workspace.registry import Day

BY_HAND = "by_hand"
PART_NAMED = {f"part{part}": part for part in PARTS}


def parts_by_hand(day: Day) -> tuple[int, ...]:
    """The parts that `by_hand = ["part2"]` names, at the top of the day's examples file."""
    document = {}
    with suppress(SetupError):  # The commands that need the examples say what is wrong with them.
        if day.examples_path.is_file() and BY_HAND in read_text(day.examples_path):
            document = read_toml(day.examples_path)
    file, names = day.shown(day.examples_path), document.get(BY_HAND, [])
    examples = document.get("example")
    if isinstance(examples, list) and any(BY_HAND in e for e in examples if isinstance(e, dict)):
        raise SetupError(
            f"{file} has `{BY_HAND}` inside an example.", "Move it to the top of the file."
        )
    if not (isinstance(names, list) and all(str(name) in PART_NAMED for name in names)):
        raise SetupError(
            f"`{BY_HAND}` in {file} is not a list of parts.", f'Write {BY_HAND} = ["part2"].'
        )
    return tuple(part for part in day.parts() if f"part{part}" in names)
