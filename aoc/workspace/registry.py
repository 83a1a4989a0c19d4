"""The registry of a workspace's days, which finds them by the names of their files.

This module knows the layout of `days/`. Solutions that are kept or written in any other way are
found by a `Discovery`, which the caller plugs in.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from aoc.basics import calendar
from aoc.basics.calendar import DEFAULT_IMPL, PARTS, PuzzleId
from aoc.basics.errors import SetupError

if TYPE_CHECKING:  # These are slow to load, and the workspace is found before they are needed.
    from aoc.model.job import Case
    from aoc.model.solution import Interpreter, Solution

DAYS = "days"
BUILDS = Path("inputs", ".cache", "build")
DAY_STEM = re.compile(r"day(\d\d?)(?:_(\w+))?", re.ASCII)
YEAR_FOLDER = r"y[0-9]{4}"

FunctionLister = Callable[["Solution"], list[str] | None]
"""Imports a solution's module and lists its functions. The result is None if the import fails."""


class SolutionFile:
    """A file that holds solutions of one day, such as `days/day07_fast.py`."""

    part: int | None = None
    """The only part that the file answers, or None if it may answer both."""
    python: str | None = None
    """The interpreter that the settings choose for this file alone."""
    is_command = False
    """Whether the file is run by a command of its own, and not by Python."""
    has_entry = False
    """Whether an entry in the settings names the file."""

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        """The name that `--impl` takes: `fast` for the file above."""
        self.path = path


class Discovery(Protocol):
    """Finds the solutions, inputs and samples that do not follow the conventions of `days/`."""

    def read_entries(self, tables: object, settings_file: Path) -> tuple[Any, ...]:
        """Check the `[[tool.aoc.solutions]]` tables. Only the discovery looks inside the result."""

    def with_listed_days(
        self, registry: "Registry", days: dict[PuzzleId, "Day"], only: PuzzleId | None
    ) -> dict[PuzzleId, "Day"]:
        """Add the files that the registry's entries name to the days found in `days/`."""

    def solutions_in(
        self,
        day: "Day",
        file: SolutionFile,
        python: "Interpreter",
        list_functions: FunctionLister | None,
    ) -> list["Solution"]:
        """The solutions in a file that is not a plain module of `part1` and `part2`."""

    def found_input(self, day: "Day") -> Path | None:
        """The day's input, if the repository already keeps it somewhere outside `inputs/`."""

    def only_data_file(self, day: "Day") -> Path | None:
        """The one file that the day's code opens, whatever its name, if that must be its input."""

    def input_files(self, day: "Day") -> list[Path]:
        """Every file of the repository's that is named as this day's input."""

    def found_samples(self, day: "Day") -> list["Case"]:
        """Sample inputs that the repository keeps as files, as examples with unknown answers."""


class OnlyDays:
    """The discovery that finds nothing more, so that every solution is a module in `days/`."""

    def read_entries(self, tables: object, settings_file: Path) -> tuple[Any, ...]:
        return ()

    def with_listed_days(
        self, registry: "Registry", days: dict[PuzzleId, "Day"], only: PuzzleId | None
    ) -> dict[PuzzleId, "Day"]:
        return days

    def solutions_in(
        self,
        day: "Day",
        file: SolutionFile,
        python: "Interpreter",
        list_functions: FunctionLister | None,
    ) -> list["Solution"]:
        raise SetupError(
            f"{day.shown(file.path)} is not a plain day.",
            "Define part1(text) and part2(text), and do nothing else at the top level.",
        )

    def found_input(self, day: "Day") -> Path | None:
        return None

    def only_data_file(self, day: "Day") -> Path | None:
        return None

    def input_files(self, day: "Day") -> list[Path]:
        return []

    def found_samples(self, day: "Day") -> list["Case"]:
        return []


ONLY_DAYS: Discovery = OnlyDays()


class Day(NamedTuple):
    """The files of one puzzle."""

    puzzle: PuzzleId
    root: Path
    home: Path
    """The day's module in `days/`, which need not exist. The examples file is always beside it."""
    files: tuple[SolutionFile, ...] = ()
    duplicate: Path | None = None
    """A second module for the same day, such as `days/day7.py` beside `days/day07.py`."""
    discovery: Discovery = ONLY_DAYS

    @property
    def examples_path(self) -> Path:
        return self.home.with_suffix(".toml")

    @property
    def friend_path(self) -> Path:
        """Where our hints tell the user to save somebody else's solution."""
        return self.home.with_name(f"{self.puzzle.stem}_friend.py")

    @property
    def default_name(self) -> str:
        """The implementation that runs when `--impl` is not given.

        This is `default`, unless the day has only files that the settings name otherwise. A day
        that is solved only in Rust, for example, runs `rust`.
        """
        names = [file.name for file in self.files if file.has_entry or file.name == DEFAULT_IMPL]
        return names[0] if names and DEFAULT_IMPL not in names else DEFAULT_IMPL

    @property
    def path(self) -> Path:
        """The file of the default implementation, or where that file would be created."""
        return next((file.path for file in self.files if file.name == self.default_name), self.home)

    @property
    def sources(self) -> list[Path]:
        return [file.path for file in self.files]

    def parts(self, only: int | None = None) -> tuple[int, ...]:
        """The parts to run: `only` if it is given, or else all. A year's last day has one part."""
        if only:
            return (only,)
        date = self.puzzle.date
        return (1,) if date and calendar.is_last(date) else PARTS

    def shown(self, path: Path) -> str:
        """The path as messages show it: relative to the workspace, if it is inside."""
        is_inside = path.is_relative_to(self.root)
        return path.relative_to(self.root).as_posix() if is_inside else str(path)

    def is_in_days(self, file: SolutionFile) -> bool:
        """Whether the file is imported as `days.NAME`. A file like `days/04/part1.py` is not."""
        is_module = file.path.suffix == ".py" and file.path.stem.isidentifier()
        return not file.has_entry or (is_module and file.path.parent == self.home.parent)

    def module_name(self, path: Path) -> str:
        """The name under which a file is imported, such as `days.day07`."""
        return ".".join(path.relative_to(self.root).with_suffix("").parts)

    def found_samples(self) -> list["Case"]:
        return self.discovery.found_samples(self)

    def check_unique(self) -> None:
        if self.duplicate:
            raise SetupError(
                f"{self.shown(self.home)} and {self.shown(self.duplicate)} are both {self.puzzle}.",
                "Rename one of them. A file whose name starts with an underscore is ignored.",
            )


class Registry(NamedTuple):
    """All the days of a workspace. Every method reads the folders afresh."""

    root: Path
    flat_year: int | None
    """The year of the modules that are directly in `days/`, and of paths that name no year."""
    entries: tuple[Any, ...] = ()
    discovery: Discovery = ONLY_DAYS

    @property
    def folder(self) -> Path:
        return self.root / DAYS

    def find(self, puzzle: PuzzleId) -> Day | None:
        """Find one day. Only the folders that can hold it are listed."""
        folders = [self.folder] if self._is_flat(puzzle) else []
        if puzzle.year:
            folders.append(self.folder / f"y{puzzle.year}")
        return self._gather(folders, puzzle).get(puzzle)

    def all(self) -> list[Day]:
        years = [name for name in _names_in(self.folder) if re.fullmatch(YEAR_FOLDER, name)]
        days = self._gather([self.folder, *(self.folder / name for name in years)], None)
        return sorted(filterfalse(_is_a_helper, days.values()), key=lambda day: day.puzzle.order)

    def planned(self, puzzle: PuzzleId) -> Day:
        """The puzzle's day, whether or not it has been started."""
        return self.find(puzzle) or self.unstarted(puzzle)

    def unstarted(self, puzzle: PuzzleId) -> Day:
        """A day with no files, which says where the module and the examples would go."""
        folder = self.folder if self._is_flat(puzzle) else self.folder / f"y{puzzle.year}"
        return Day(puzzle, self.root, folder / f"{puzzle.stem}.py", discovery=self.discovery)

    def _is_flat(self, puzzle: PuzzleId) -> bool:
        return bool(puzzle.name) or puzzle.year == self.flat_year

    def _gather(self, folders: list[Path], only: PuzzleId | None) -> dict[PuzzleId, Day]:
        days: dict[PuzzleId, Day] = {}
        # Windows and macOS would open a folder named `Days` too, but Python cannot import from it.
        if DAYS not in _names_in(self.root):
            folders = []
        for puzzle, file in self._modules_in(folders, only):
            home = file.path.with_stem(puzzle.stem)
            day = days.get(puzzle) or Day(puzzle, self.root, home, discovery=self.discovery)
            if file.name != DEFAULT_IMPL:
                day = day._replace(files=(*day.files, file))
            elif any(other.name == DEFAULT_IMPL for other in day.files):
                day = day._replace(duplicate=file.path)
            else:
                day = day._replace(home=file.path, files=(file, *day.files))
            days[puzzle] = day
        return self.discovery.with_listed_days(self, days, only) if self.entries else days

    def _modules_in(
        self, folders: list[Path], only: PuzzleId | None
    ) -> Iterator[tuple[PuzzleId, SolutionFile]]:
        for folder in folders:
            stems = [name[:-3] for name in _names_in(folder) if name.endswith(".py")]
            stems = sorted(s for s in stems if s.isidentifier() and not is_helper_or_test(s))
            is_flat = folder == self.folder
            for stem in stems:
                if match := DAY_STEM.fullmatch(stem):
                    year = self.flat_year if is_flat else int(folder.name[1:])
                    puzzle, name = PuzzleId(year, int(match[1])), match[2]
                elif is_flat:  # `modten_fast.py` beside `modten.py` is an alternative of modten.
                    base = next((other for other in stems if stem.startswith(f"{other}_")), stem)
                    puzzle, name = PuzzleId(name=base), stem[len(base) + 1 :]
                else:
                    continue
                if only in (None, puzzle):
                    yield puzzle, SolutionFile(name or DEFAULT_IMPL, folder / f"{stem}.py")


def _is_a_helper(day: Day) -> bool:
    """Whether a module such as `days/intcode.py` has no parts, no examples and no input."""
    if not day.puzzle.name or day.examples_path.exists():
        return False
    if (day.root / "inputs" / f"{day.puzzle}.txt").exists():
        return False
    with suppress(OSError):
        return not re.search(rb"\bpart[12]\b", day.home.read_bytes())
    return False


def is_helper_or_test(stem: str) -> bool:
    """Whether a module's name starts with an underscore, or is a name that pytest uses."""
    return stem.startswith(("_", "test_")) or stem.endswith("_test") or stem == "conftest"


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return []
