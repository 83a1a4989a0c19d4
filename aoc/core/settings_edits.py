"""Adding to `[tool.aoc]`, in a file that may be full of the user's own settings and comments."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from aoc.basics.errors import SetupError
from aoc.programs.entries import Entry


def as_toml(year: int | None, entries: Sequence[Entry]) -> str:
    tables = [f"[tool.aoc]\nyear = {year}\n"] * bool(year)
    tables += [f"[[tool.aoc.solutions]]\n{tomlkit.dumps(_table(entry))}" for entry in entries]
    return "\n".join(tables)


def with_settings(text: str, year: int | None, entries: Sequence[Entry], path: Path) -> str:
    """Whatever way of adding them is used, the result must mean the old text plus just these."""
    try:
        wanted = tomllib.loads(text)
        _add(wanted, year, list(map(_table, entries)))
        for edited in (_appended, _merged):
            if _meaning(after := edited(text, year, entries)) == repr(_sorted(wanted)):
                return after
    except (TOMLKitError, AttributeError, TypeError, ValueError):
        pass
    raise SetupError(
        f"Cannot add to [tool.aoc] in {path}, as it is written.",
        f"Add this yourself:\n\n{as_toml(year, entries)}",
    )


def _appended(text: str, year: int | None, entries: Sequence[Entry]) -> str:
    gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
    return text + gap + as_toml(year, entries)


def _merged(text: str, year: int | None, entries: Sequence[Entry]) -> str:
    document = tomlkit.parse(text)
    _add(document, year, [])
    if _meaning(after := _appended(tomlkit.dumps(document), None, entries)) and entries:
        return after
    _add(document, None, list(map(_table, entries)))
    return tomlkit.dumps(document)


def _add(document: Any, year: int | None, tables: list[dict[str, Any]]) -> None:
    ours = document.setdefault("tool", {}).setdefault("aoc", {})
    if year:
        ours["year"] = year
    for table in tables:
        ours.setdefault("solutions", []).append(table)


def _table(entry: Entry) -> dict[str, Any]:
    given = {key: value for key, value in entry._asdict().items() if value}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in given.items()}


def _meaning(text: str) -> str | None:
    """As text, since `nan` is not equal to itself."""
    try:
        return repr(_sorted(tomllib.loads(text)))
    except tomllib.TOMLDecodeError:
        return None


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value
