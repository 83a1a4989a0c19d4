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
    return tomlkit.dumps(_additions(year, entries))


def with_settings(text: str, year: int | None, entries: Sequence[EntryTable], path: Path) -> str:
    """Add a year and entries to the text of a `pyproject.toml`, and keep all that it has.

    The result is parsed again, and is refused unless it means the old settings plus the new ones.
    """
    try:
        wanted = tomllib.loads(text, parse_float=str)  # As a float, `nan` would not equal itself.
        _merge(wanted, _additions(year, entries))
        document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
        _merge(document, _additions(year, entries))
        edited = tomlkit.dumps(document)
        if tomllib.loads(edited, parse_float=str) == wanted:
            return edited
    except (TOMLKitError, AttributeError, TypeError, ValueError):
        pass
    raise SetupError(
        f"Cannot add to [tool.aoc] in {path}, because of the way that the file is written.",
        f"Move any `aoc` keys under the heading [tool.aoc], or add this yourself:\n\n"
        f"{as_toml(year, entries)}",
    )


def _additions(year: int | None, entries: Sequence[EntryTable]) -> dict[str, Any]:
    ours = {"year": year, "solutions": list(entries)}
    return {"tool": {"aoc": {key: value for key, value in ours.items() if value}}}


def _merge(table: Any, additions: dict[str, Any]) -> None:
    """Change a parsed table in place, whether it came from tomlkit or from tomllib."""
    for key, value in additions.items():
        if key in table and isinstance(value, dict):
            _merge(table[key], value)
        elif key in table and isinstance(value, list):
            table[key].extend(value)
        else:
            table[key] = value
