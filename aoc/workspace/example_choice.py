"""What `--example` means."""

from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.errors import SetupError


def chosen_example(day: Day, examples: list[Case], wanted: str) -> Case:
    """By its number from 1, or by its name."""
    if wanted.isascii() and wanted.isdigit() and 1 <= int(wanted) <= len(examples):
        return examples[int(wanted) - 1]
    for example in examples:
        if f'"{wanted}"' in example.label:
            return example
    names = (example.label.partition('"')[2].rpartition('"')[0] for example in examples)
    listed = ", ".join(f"{number} {name}".strip() for number, name in enumerate(names, 1))
    hint = f"It has: {listed}." if examples else f"Add one to {day.shown(day.examples_path)}."
    raise SetupError(f"{day.puzzle} has no example `{wanted}`.", hint)
