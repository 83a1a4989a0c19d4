"""Finding the workspace, and reading `[tool.aoc]` in its `pyproject.toml`.

This module imports little, because the workspace is looked for before the command has loaded.
"""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from aoc.basics.calendar import PuzzleId, check_year
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text, read_toml
from aoc.workspace.registry import DAYS, ONLY_DAYS, Discovery, Registry

SETTINGS_FILE = "pyproject.toml"
BUNDLED_YEAR = 2023
PACKAGE = Path(__file__).parents[1]


class Settings(NamedTuple):
    year: int | None = None
    python: str | None = None
    entries: tuple[Any, ...] = ()
    """The `[[tool.aoc.solutions]]` tables, as the discovery has read them."""
    commit_inputs: bool = False
    """Whether the user has chosen to let git see their inputs and answers."""


class Workspace(NamedTuple):
    root: Path
    settings: Settings
    discovery: Discovery = ONLY_DAYS
    bundled: bool = False
    """Whether these are the read-only days that come with the package."""

    @property
    def year(self) -> int | None:
        """The year of the modules that are directly in `days/`, and of paths that name no year."""
        return self.settings.year

    @property
    def registry(self) -> Registry:
        return Registry(self.root, self.year, self.settings.entries, self.discovery)

    @property
    def inputs(self) -> Path:
        return self.root / "inputs"

    def reloaded(self) -> "Workspace":
        """The same workspace, with its settings read again from the file."""
        return self._replace(settings=read_settings(self.root, self.discovery))

    def place_for_input(self, puzzle: PuzzleId, account: str | None = None) -> Path | None:
        """Where a fetched input is stored. Bundled days, and days with no year, have no place."""
        if self.bundled or not (puzzle.name or puzzle.year):
            return None
        return self.inputs / f"{puzzle}{input_suffix(account)}"

    def input_path(self, puzzle: PuzzleId, account: str | None = None) -> Path | None:
        """Where the puzzle's input is, or would be stored.

        Until `inputs/` has the input, a copy that the repository keeps elsewhere is used.
        """
        place = self.place_for_input(puzzle, account)
        if account or (place and os.path.lexists(place)):
            return place
        day = self.registry.planned(puzzle)
        found = self.discovery.found_input(day) if self.settings.entries else None
        return found or self.discovery.only_data_file(day) or place

    def stored_inputs(self, puzzle: PuzzleId) -> list[Path]:
        """The user's own input, followed by any others, such as `inputs/2023/07.alice.txt`."""
        main, place = self.input_path(puzzle), self.place_for_input(puzzle)
        further = sorted(place.parent.glob(f"{place.stem}.*.txt")) if place else []
        return [path for path in dict.fromkeys((main, *further)) if path and path.exists()]

    def all_inputs(self) -> list[Path]:
        """Every input in `inputs/`, and each copy that the repository keeps elsewhere."""
        named = (day.puzzle for day in self.registry.all() if day.puzzle.name)
        stored = [path for puzzle in named for path in self.stored_inputs(puzzle)]
        for ending in (".txt", ".*.txt"):
            stored += sorted(self.inputs.glob(f"[0-9][0-9][0-9][0-9]/[0-9][0-9]{ending}"))
        return list(dict.fromkeys([*stored, *self.found_inputs()]))

    def found_inputs(self) -> list[Path]:
        """The inputs that the repository keeps under its own names, such as `inputs/day07.txt`."""
        if not self.settings.entries:
            return []
        return [
            path
            for day in self.registry.all()
            for path in self.discovery.input_files(day)
            if path != self.place_for_input(day.puzzle)
        ]

    def shown(self, path: Path) -> str:
        """The path as messages show it: relative to the workspace, if it is inside."""
        path = Path(os.path.normpath(path.absolute()))
        return path.relative_to(self.root).as_posix() if self.holds(path) else str(path)

    def holds(self, path: Path) -> bool:
        return not self.bundled and path.is_relative_to(self.root)

    def require_writable(self, to_do: str) -> None:
        if self.bundled:
            raise SetupError(
                f"Cannot {to_do} outside a workspace.",
                "Go to your workspace, or make one with `aoc init --year YEAR`.",
            )


def input_suffix(account: str | None) -> str:
    return f".{quote(account, safe='')}.txt" if account else ".txt"


def find_root(start: Path) -> Path | None:
    """The nearest folder, going up, that holds `days/` or a `pyproject.toml` with `[tool.aoc]`."""
    for folder in (start, *start.parents):
        if (folder / DAYS).is_dir() or has_settings(folder):
            return folder
    return None


def find_workspace(start: Path, discovery: Discovery = ONLY_DAYS) -> Workspace:
    """The workspace around a folder, or the bundled days if the folder is in no workspace."""
    root = find_root(start)
    if root is None:
        # An editable install has no copy of the days, so the checkout's own days are used.
        copy = PACKAGE / "bundled"
        root = copy if copy.is_dir() else PACKAGE.parent
        return Workspace(root, Settings(BUNDLED_YEAR), discovery, bundled=True)
    if not has_settings(root) and (outer := _workspace_that_lists(root / DAYS, discovery)):
        return outer
    return Workspace(root, read_settings(root, discovery), discovery)


def _workspace_that_lists(folder: Path, discovery: Discovery) -> Workspace | None:
    """A folder such as `2022/days/` belongs to a workspace above, if that one lists its files."""
    root = next(filter(has_settings, folder.parents), None)
    if root is None:
        return None
    workspace = Workspace(root, read_settings(root, discovery), discovery)
    paths = (path for day in workspace.registry.all() for path in day.sources)
    return workspace if any(path.is_relative_to(folder) for path in paths) else None


def has_settings(folder: Path) -> bool:
    """Whether the folder's `pyproject.toml` has `[tool.aoc]`.

    A file that is not valid TOML counts only if it has that heading, because otherwise it
    probably belongs to an unrelated project.
    """
    path = folder / SETTINGS_FILE
    try:
        if not path.is_file() or "aoc" not in (text := read_text(path)):
            return False
        if "\n[tool.aoc]" in f"\n{text}" or re.search(r"(?m)^\[+tool\.aoc[].]", text):
            return True
        return _our_table(path) is not None
    except (SetupError, OSError):
        return False


def read_settings(root: Path, discovery: Discovery = ONLY_DAYS) -> Settings:
    path = root / SETTINGS_FILE
    table = (_our_table(path) if path.exists() else None) or {}
    python = table.get("python")
    if python is not None and not (isinstance(python, str) and python and "\0" not in python):
        raise SetupError(
            f"{path}: [tool.aoc] python is {python!r}.", 'Write a path or a name, as in "pypy3".'
        )
    entries = discovery.read_entries(table["solutions"], path) if "solutions" in table else ()
    if not isinstance(commit_inputs := table.get("commit_inputs", False), bool):
        raise SetupError(
            f"{path}: [tool.aoc] commit_inputs is {commit_inputs!r}.", "Write true or false."
        )
    return Settings(_year(table.get("year"), path), python, entries, commit_inputs)


def _our_table(path: Path) -> dict[str, Any] | None:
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
