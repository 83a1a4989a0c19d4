"""`[tool.aoc]` in the workspace's `pyproject.toml`."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from aoc.basics.calendar import PuzzleId, check_year
from aoc.basics.errors import SetupError
from aoc.basics.reading import read_text, read_toml
from aoc.core.catalog import DAYS, Catalog
from aoc.programs.entries import Entry, read_entries

SETTINGS_FILE = "pyproject.toml"


class Settings(NamedTuple):
    year: int | None = None
    python: str | None = None
    entries: tuple[Entry, ...] = ()
    commit_inputs: bool = False
    """Whether the user has chosen to let git see their inputs and answers."""


def has_settings(folder: Path) -> bool:
    """A broken file counts only if it seems meant for us: it may be any project's."""
    path = folder / SETTINGS_FILE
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
    path = root / SETTINGS_FILE
    table = (_table(path) if path.exists() else None) or {}
    python = table.get("python")
    if python is not None and not (isinstance(python, str) and python and "\0" not in python):
        raise SetupError(
            f"{path}: [tool.aoc] python is {python!r}.", 'Write a path or a name, as in "pypy3".'
        )
    entries = read_entries(table.get("solutions", []), path)
    if not isinstance(commit_inputs := table.get("commit_inputs", False), bool):
        raise SetupError(
            f"{path}: [tool.aoc] commit_inputs is {commit_inputs!r}.", "Write true or false."
        )
    return Settings(_year(table.get("year"), path), python, entries, commit_inputs)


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


BUNDLED_YEAR = 2023
PACKAGE = Path(__file__).parents[1]


class Workspace(NamedTuple):
    root: Path
    settings: Settings
    bundled: bool = False
    """The read-only days that come with the package."""

    @property
    def year(self) -> int | None:
        """That of the flat `days/` folder, and of paths with no year in them."""
        return self.settings.year

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.root, self.year, self.settings.entries)

    @property
    def inputs(self) -> Path:
        return self.root / "inputs"

    def place_for_input(self, puzzle: PuzzleId, account: str | None = None) -> Path | None:
        """None where no input can be stored: among the bundled days, and for a day with no year."""
        if self.bundled or not (puzzle.name or puzzle.year):
            return None
        return self.inputs / f"{puzzle}{input_suffix(account)}"

    def input_path(self, puzzle: PuzzleId, account: str | None = None) -> Path | None:
        """Where the input is, or would be stored. Until one is, the repository's own will do."""
        place = self.place_for_input(puzzle, account)
        if account or not self.settings.entries or (place and os.path.lexists(place)):
            return place
        from aoc.programs.found_inputs import found_input

        return found_input(self.catalog.planned(puzzle)) or place

    def stored_inputs(self, puzzle: PuzzleId) -> list[Path]:
        """The main input first, then the further ones."""
        main, place = self.input_path(puzzle), self.place_for_input(puzzle)
        further = sorted(place.parent.glob(f"{place.stem}.*.txt")) if place else []
        return [path for path in dict.fromkeys((main, *further)) if path and path.exists()]

    def shown(self, path: Path) -> str:
        path = Path(os.path.normpath(path.absolute()))
        return path.relative_to(self.root).as_posix() if self.holds(path) else str(path)

    def holds(self, path: Path) -> bool:
        return not self.bundled and path.is_relative_to(self.root)

    def require_writable(self, to_do: str) -> None:
        if self.bundled:
            raise SetupError(
                f"Cannot {to_do} outside a workspace.",
                "Go to yours, or make one with `aoc init --year YEAR`.",
            )


def input_suffix(account: str | None) -> str:
    return f".{quote(account, safe='')}.txt" if account else ".txt"


def find_root(start: Path) -> Path | None:
    """The nearest folder that holds `days/`, or a `pyproject.toml` with `[tool.aoc]`."""
    folders = (start, *start.parents)
    root = next((at for at in folders if (at / DAYS).is_dir() or has_settings(at)), None)
    if root is None or has_settings(root):
        return root
    # A repository's own `2022/days/` is part of the workspace whose settings name it.
    outer = next((at for at in root.parents if has_settings(at)), None)
    if outer and any(
        path.is_relative_to(root / DAYS)
        for day in Workspace(outer, read_settings(outer)).catalog.all()
        for path in day.sources
    ):
        return outer
    return root


def find_workspace(start: Path) -> Workspace:
    if root := find_root(start):
        return Workspace(root, read_settings(root))
    # An editable install has no copy of the days: the checkout's own are beside the package.
    copy = PACKAGE / "bundled"
    return Workspace(
        copy if copy.is_dir() else PACKAGE.parent, Settings(BUNDLED_YEAR), bundled=True
    )


def refuse_among_solutions(start: Path) -> None:
    """In a folder of their own solutions, people would take our days' answers for theirs."""
    from aoc.programs.layout.survey import repository_with_solutions

    if found := repository_with_solutions(start):
        top, such_as = found
        raise SetupError(
            f"This is not a workspace yet, but it seems to hold solutions, such as {such_as}.",
            f"Run `aoc init`{'' if top == start else f' in {top}'} to use them as they are. "
            "`aoc init --dry-run` shows what it would do.",
        )
