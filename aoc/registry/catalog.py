"""Finding days by their file names, without running any of them."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aoc.values.errors import SetupError
from aoc.values.puzzle import DEFAULT_IMPL, PuzzleId

DAY_STEM = re.compile(r"day(\d\d?)(?:_(\w+))?", re.ASCII)
YEAR_FOLDER = re.compile(r"y(\d{4})", re.ASCII)
WRITTEN_ALTERNATIVE = re.compile(rb"^(?:def +)?part[12]_(\w+) *[(=]", re.MULTILINE)
# pytest's files may sit beside the days, and are none.
NOT_A_DAY = re.compile(r"_.*|test_.*|.*_test|conftest")


@dataclass
class Day:
    """The files of one puzzle."""

    puzzle: PuzzleId
    days_folder: Path
    path: Path
    siblings: dict[str, Path] = field(default_factory=dict)
    rival: Path | None = None
    """A second file that claims to be this day."""

    @property
    def examples_path(self) -> Path:
        return self.path.with_suffix(".toml")

    @property
    def sources(self) -> list[Path]:
        return [path for path in (self.path, *self.siblings.values()) if path.exists()]

    def module_name(self, path: Path) -> str:
        return ".".join(("days", *path.relative_to(self.days_folder).with_suffix("").parts))

    def shown(self, path: Path) -> str:
        return path.relative_to(self.days_folder.parent).as_posix()

    def written_implementations(self) -> list[str]:
        """Names as the source spells them: for listings, where no code may run."""
        if not self.path.is_file():
            return list(self.siblings)
        functions = [name.decode() for name in WRITTEN_ALTERNATIVE.findall(self.path.read_bytes())]
        return list(dict.fromkeys([DEFAULT_IMPL, *functions, *self.siblings]))

    def check_unique(self) -> None:
        if self.rival:
            raise SetupError(
                f"{self.shown(self.path)} and {self.shown(self.rival)} are both {self.puzzle}.",
                "Rename one; a leading underscore hides it.",
            )


class Catalog(NamedTuple):
    folder: Path
    flat_year: int | None

    def find(self, puzzle: PuzzleId) -> Day | None:
        """Looks only where this puzzle can be, so other years cost nothing."""
        folders = [self.folder] if puzzle.name or puzzle.year == self.flat_year else []
        if puzzle.year:
            folders.append(self.folder / f"y{puzzle.year}")
        return self._scan(folders).get(puzzle)

    def all(self) -> list[Day]:
        years = sorted(path for path in self.folder.iterdir() if YEAR_FOLDER.fullmatch(path.name))
        return sorted(self._scan([self.folder, *years]).values(), key=lambda day: day.puzzle.order)

    def planned(self, puzzle: PuzzleId) -> Day:
        """The day, or where it would go."""
        flat = puzzle.name or puzzle.year == self.flat_year
        folder = self.folder if flat else self.folder / f"y{puzzle.year}"
        return self.find(puzzle) or Day(puzzle, self.folder, folder / f"{puzzle.stem}.py")

    def _scan(self, folders: list[Path]) -> dict[PuzzleId, Day]:
        days: dict[PuzzleId, Day] = {}
        for folder in filter(Path.is_dir, folders):
            stems = _module_stems(folder)
            for stem in stems:
                if not (named := self._name(folder, stem, stems)):
                    continue
                puzzle, impl = named
                path = folder / f"{stem}.py"
                day = days.setdefault(
                    puzzle, Day(puzzle, self.folder, folder / f"{puzzle.stem}.py")
                )
                if impl:
                    day.siblings[impl] = path
                elif day.path != path and day.path.exists():
                    day.rival = path
                else:
                    day.path = path
        return days

    def _name(
        self, folder: Path, stem: str, stems: list[str]
    ) -> tuple[PuzzleId, str | None] | None:
        """The puzzle that a file belongs to, and its name if it is an alternative."""
        flat = folder == self.folder
        if match := DAY_STEM.fullmatch(stem):
            year = self.flat_year if flat else int(folder.name[1:])
            return PuzzleId(year, int(match[1])), match[2]
        if not flat:
            return None
        base = next((other for other in stems if stem.startswith(f"{other}_")), stem)
        return PuzzleId(name=base), stem[len(base) + 1 :] or None


def _module_stems(folder: Path) -> list[str]:
    stems = (path.stem for path in folder.iterdir() if path.suffix == ".py")
    return sorted(stem for stem in stems if stem.isidentifier() and not NOT_A_DAY.fullmatch(stem))
