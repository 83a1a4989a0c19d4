"""Adding to `[tool.aoc]`, in a file that may be full of the user's own settings and comments."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from aoc.basics.errors import SetupError

EntryTable = dict[str, Any]
"""The keys of one `[[tool.aoc.solutions]]` table."""


def as_toml(year: int | None, entries: Sequence[EntryTable]) -> str:
    """The settings as they would be written in an empty file."""
    return _edited("", year, entries)


def with_settings(text: str, year: int | None, entries: Sequence[EntryTable], path: Path) -> str:
    """Add a year and entries to the text of a `pyproject.toml`, and keep all that it has.

    The result is parsed again, and is refused unless it means the old settings plus the new ones.
    """
    try:
        wanted = tomllib.loads(text, parse_float=str)  # As a float, `nan` would not equal itself.
        _add(wanted, year, entries)
        edited = _edited(text, year, entries)
        if tomllib.loads(edited, parse_float=str) == wanted:
            return edited
    except (TOMLKitError, AttributeError, TypeError, ValueError):
        pass
    raise SetupError(
        f"Cannot add to [tool.aoc] in {path}, because of the way that the file is written.",
        f"Add this yourself:\n\n{as_toml(year, entries)}",
    )


def _edited(text: str, year: int | None, entries: Sequence[EntryTable]) -> str:
    document = tomlkit.parse(text)
    _add(document, year, entries)
    return tomlkit.dumps(document)


def _add(document: Any, year: int | None, entries: Sequence[EntryTable]) -> None:
    """Change a parsed document in place, whether it came from tomlkit or from tomllib."""
    additions: dict[str, Any] = {"year": year} if year else {}
    if entries:
        additions["solutions"] = list(entries)
    _merge(document, {"tool": {"aoc": additions}})


def _merge(table: Any, additions: dict[str, Any]) -> None:
    for key, value in additions.items():
        if key in table and isinstance(value, dict):
            _merge(table[key], value)
        elif key in table and isinstance(value, list):
            table[key].extend(value)
        else:
            table[key] = value
