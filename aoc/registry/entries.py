"""The `[[tool.aoc.solutions]]` tables, which say where solutions are and how to run them."""

from typing import NamedTuple

from aoc.values.solution import Takes

STAR = "*"


class Entry(NamedTuple):
    files: str
    exclude: tuple[str, ...] = ()
    name: str | None = None
    year: int | None = None
    day: int | None = None
    part: int | None = None
    run: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    input: str | None = None
    newline: bool | None = None
    takes: Takes | None = None
    answers: str | None = None
    python: str | None = None


def read_entries(tables: object, file: object) -> tuple[Entry, ...]:
    if tables == []:  # As in most workspaces, which then need not load the checks.
        return ()
    from aoc.registry.entry_checks import checked_entries

    return checked_entries(tables, file)
