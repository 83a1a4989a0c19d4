"""`[tool.aoc]` in the workspace's `pyproject.toml`."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from aoc.files.reading import read_text, read_toml
from aoc.registry.entries import Entry, read_entries
from aoc.values.calendar import check_year
from aoc.values.errors import SetupError

FILE = "pyproject.toml"


class Settings(NamedTuple):
    year: int | None = None
    python: str | None = None
    entries: tuple[Entry, ...] = ()


def has_settings(folder: Path) -> bool:
    """A broken file counts only if it seems meant for us: it may be any project's."""
    path = folder / FILE
    try:
        if not path.is_file() or "aoc" not in (text := read_text(path)):
            return False
    except (SetupError, OSError):
        return False
    if re.search(r"^\[+tool\.aoc[].]", text, re.MULTILINE):
        return True
    try:
        return _table(path) is not None
    except SetupError:
        return False


def read_settings(root: Path) -> Settings:
    path = root / FILE
    table = (_table(path) if path.exists() else None) or {}
    python = table.get("python")
    if python is not None and not (isinstance(python, str) and python and "\0" not in python):
        raise SetupError(
            f"{path}: [tool.aoc] python is {python!r}.", 'Write a path or a name, as in "pypy3".'
        )
    entries = read_entries(table.get("solutions", []), path)
    return Settings(_year(table.get("year"), path), python, entries)


def _table(path: Path) -> dict[str, Any] | None:
    table: object = read_toml(path)
    for key in ("tool", "aoc"):
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else None


def _year(setting: object, path: Path) -> int | None:
    try:
        return None if setting is None else check_year(int(str(setting)))
    except (ValueError, SetupError):
        raise SetupError(
            f"{path}: [tool.aoc] year is {setting!r}.", "Write a year, as in `year = 2023`."
        ) from None
