"""Finding the workspace, and where things are in it."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aoc.files.reading import read_toml
from aoc.registry.catalog import Catalog
from aoc.values.calendar import check_year
from aoc.values.errors import SetupError
from aoc.values.puzzle import PuzzleId

BUNDLED_YEAR = 2023
PACKAGE = Path(__file__).parents[1]


class Workspace(NamedTuple):
    root: Path
    year: int | None
    """The year of the flat `days/` folder."""
    bundled: bool = False
    """The read-only days that come with the package."""

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.root / "days", self.year)

    @property
    def inputs(self) -> Path:
        return self.root / "inputs"

    def input_path(self, puzzle: PuzzleId, account: str | None = None) -> Path | None:
        """None where no input can be stored: among the bundled days, and for a day with no year."""
        if self.bundled or not (puzzle.name or puzzle.year):
            return None
        suffix = f".{quote(account, safe='')}.txt" if account else ".txt"
        return self.inputs / f"{puzzle}{suffix}"

    def stored_inputs(self, puzzle: PuzzleId) -> list[Path]:
        """The main input first, then the further ones."""
        main = self.input_path(puzzle)
        if main is None:
            return []
        further = sorted(main.parent.glob(f"{main.stem}.*.txt"))
        return [path for path in (main, *further) if path.exists()]

    def shown(self, path: Path) -> str:
        path = Path(os.path.normpath(path.absolute()))
        return path.relative_to(self.root).as_posix() if self.holds(path) else str(path)

    def holds(self, path: Path) -> bool:
        return not self.bundled and path.is_relative_to(self.root)

    def require_writable(self, to_do: str) -> None:
        if self.bundled:
            raise SetupError(
                f"Cannot {to_do} outside a workspace (a folder that holds days/).",
                "Go to yours, or make one with `aoc init --year YEAR`.",
            )


def find_root(start: Path) -> Path | None:
    return next((folder for folder in (start, *start.parents) if (folder / "days").is_dir()), None)


def find_workspace(start: Path) -> Workspace:
    if root := find_root(start):
        return Workspace(root, read_year(root))
    # An editable install has no copy of the days: the checkout's own are beside the package.
    copy = PACKAGE / "bundled"
    return Workspace(copy if copy.is_dir() else PACKAGE.parent, BUNDLED_YEAR, bundled=True)


def read_year(root: Path) -> int | None:
    path = root / "pyproject.toml"
    if not path.exists():
        return None
    setting: object = read_toml(path)
    for key in ("tool", "aoc", "year"):
        setting = setting.get(key) if isinstance(setting, dict) else None
    if setting is None:
        return None
    try:
        return check_year(int(str(setting)))
    except (ValueError, SetupError):
        raise SetupError(
            f"{path}: [tool.aoc] year is {setting!r}.", "Write a year, as in `year = 2023`."
        ) from None
