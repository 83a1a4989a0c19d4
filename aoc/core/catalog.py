"""Finding days by their file names, without opening any of them."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from aoc.basics import calendar
from aoc.basics.calendar import DEFAULT_IMPL, PARTS, PuzzleId
from aoc.basics.errors import SetupError
from aoc.core.solution import shown
from aoc.core.syntax import PART_NUMBERS
from aoc.programs import patterns
from aoc.programs.entries import Entry
from aoc.programs.patterns import STAR

DAYS = "days"
BUILDS = Path("inputs", ".cache", "build")
DAY_STEM = re.compile(r"day(\d\d?)(?:_(\w+))?", re.ASCII)
YEAR_FOLDER = re.compile(r"y(\d{4})", re.ASCII)
# pytest's files may sit beside the days, and are none.
NOT_A_DAY = re.compile(r"_.*|test_.*|.*_test|conftest")


class SolutionFile(NamedTuple):
    name: str
    path: Path
    entry: Entry | None = None
    """None for a file in `days/` that no entry names."""
    fields: Mapping[str, str] = {}
    """How its path spells the year, the day and the part."""
    share: int | None = None
    """The part that is left to it, where its path names none and another file's names the other."""

    @property
    def part(self) -> int | None:
        if "part" in self.fields:
            return PART_NUMBERS[self.fields["part"].lower()]
        return self.share or (self.entry.part if self.entry else None)

    @property
    def ending_setting(self) -> str | None:
        """The newline that ends its input, or no newline, if the settings say which."""
        if not self.entry or self.entry.newline is None:
            return None
        return "\n" if self.entry.newline else ""

    def input_setting(self, fields: Mapping[str, str]) -> str | None:
        """The path at which it opens its input, if the settings name one."""
        return (
            patterns.filled(self.entry.input, fields) if self.entry and self.entry.input else None
        )

    @property
    def is_command(self) -> bool:
        return self.path.suffix != ".py" or bool(self.entry and self.entry.run)


class Day(NamedTuple):
    """The files of one puzzle."""

    puzzle: PuzzleId
    root: Path
    home: Path
    """Its module in `days/`, which need not exist. Its examples are beside that, in any layout."""
    files: tuple[SolutionFile, ...] = ()
    rival: Path | None = None
    """A second file in `days/` that claims to be this day."""

    @property
    def examples_path(self) -> Path:
        return self.home.with_suffix(".toml")

    @property
    def friend_path(self) -> Path:
        """Where advice says to save somebody else's solution."""
        return self.home.with_name(f"{self.puzzle.stem}_friend.py")

    @property
    def default_name(self) -> str:
        """A day that the settings give only under other names goes by the first of them."""
        names = [file.name for file in self.files if file.entry or file.name == DEFAULT_IMPL]
        return names[0] if names and DEFAULT_IMPL not in names else DEFAULT_IMPL

    @property
    def path(self) -> Path:
        """Its main file, or where that would be."""
        return next((file.path for file in self.files if file.name == self.default_name), self.home)

    @property
    def sources(self) -> list[Path]:
        return [file.path for file in self.files]

    def parts(self, only: int | None = None) -> tuple[int, ...]:
        date = self.puzzle.date
        return (only,) if only else (1,) if date and calendar.is_last(date) else PARTS

    def shown(self, path: Path) -> str:
        return shown(path, self.root)

    def check_unique(self) -> None:
        if self.rival:
            raise SetupError(
                f"{self.shown(self.home)} and {self.shown(self.rival)} are both {self.puzzle}.",
                "Rename one; a leading underscore hides it.",
            )


class Catalog(NamedTuple):
    root: Path
    flat_year: int | None
    entries: tuple[Entry, ...] = ()

    @property
    def folder(self) -> Path:
        return self.root / DAYS

    def find(self, puzzle: PuzzleId) -> Day | None:
        """Looks only where this puzzle can be, so other days and years cost next to nothing."""
        folders = [self.folder] if self._is_flat(puzzle) else []
        if puzzle.year:
            folders.append(self.folder / f"y{puzzle.year}")
        return self._gather(folders, puzzle).get(puzzle)

    def all(self) -> list[Day]:
        years = [
            self.folder / name for name in _names_in(self.folder) if YEAR_FOLDER.fullmatch(name)
        ]
        days = self._gather([self.folder, *years], None)
        return sorted(days.values(), key=lambda day: day.puzzle.order)

    def planned(self, puzzle: PuzzleId) -> Day:
        """The day, or where it would go."""
        return self.find(puzzle) or self._empty(puzzle)

    def _is_flat(self, puzzle: PuzzleId) -> bool:
        return bool(puzzle.name) or puzzle.year == self.flat_year

    def _empty(self, puzzle: PuzzleId) -> Day:
        folder = self.folder if self._is_flat(puzzle) else self.folder / f"y{puzzle.year}"
        return Day(puzzle, self.root, folder / f"{puzzle.stem}.py")

    def _gather(self, folders: list[Path], only: PuzzleId | None) -> dict[PuzzleId, Day]:
        days: dict[PuzzleId, Day] = {}
        if DAYS not in _names_in(self.root):  # Windows and macOS would list `Days` for it.
            folders = []
        for puzzle, file in self._in_days(folders, only):
            if puzzle.name and self._is_named(file.path):  # Such as days/day_04.py.
                continue
            day = days.get(puzzle) or Day(puzzle, self.root, file.path.with_stem(puzzle.stem))
            if file.name != DEFAULT_IMPL:
                day = day._replace(files=(*day.files, file))
            elif any(other.name == DEFAULT_IMPL for other in day.files):
                day = day._replace(rival=file.path)
            else:
                day = day._replace(home=file.path, files=(file, *day.files))
            days[puzzle] = day
        named: dict[PuzzleId, list[SolutionFile]] = {}
        for entry in self.entries:
            for puzzle, file in self._named_by(entry, only):
                named.setdefault(puzzle, []).append(file)
        for puzzle, files in named.items():
            days[puzzle] = reduce(_joined, _shared(files), days.get(puzzle) or self._empty(puzzle))
        return days

    def _is_named(self, path: Path) -> bool:
        relative = shown(path, self.root)
        return any(_fits(entry.files, relative) for entry in self.entries)

    def _in_days(
        self, folders: list[Path], only: PuzzleId | None
    ) -> Iterator[tuple[PuzzleId, SolutionFile]]:
        for folder in folders:
            stems = [name[:-3] for name in _names_in(folder) if name.endswith(".py")]
            stems = sorted(s for s in stems if s.isidentifier() and not NOT_A_DAY.fullmatch(s))
            flat = folder == self.folder
            for stem in stems:
                if match := DAY_STEM.fullmatch(stem):
                    year = self.flat_year if flat else int(folder.name[1:])
                    puzzle, name = PuzzleId(year, int(match[1])), match[2]
                elif flat:
                    base = next((other for other in stems if stem.startswith(f"{other}_")), stem)
                    puzzle, name = PuzzleId(name=base), stem[len(base) + 1 :]
                else:
                    continue
                if only in (None, puzzle):
                    yield puzzle, SolutionFile(name or DEFAULT_IMPL, folder / f"{stem}.py")

    def _named_by(
        self, entry: Entry, only: PuzzleId | None
    ) -> Iterator[tuple[PuzzleId, SolutionFile]]:
        year = entry.year or self.flat_year
        wanted = {"year": only.year or 0, "day": only.day or 0} if only else {}
        if only and "{year}" not in entry.files and year != only.year:
            return
        found = patterns.matches(self.root, entry.files, wanted)
        # Where a star lets several files in, the plainest name comes first.
        for path, fields in sorted(found, key=lambda match: len(match[1].get(STAR, ""))):
            number = int(fields.get("day", entry.day or 0))
            puzzle = PuzzleId(int(fields["year"]) if "year" in fields else year, number)
            is_real = 1 <= number <= calendar.days_in(puzzle.year) and only in (None, puzzle)
            if is_real and not _is_left_out(entry, path, self.root):
                yield puzzle, SolutionFile(entry.name or DEFAULT_IMPL, path, entry, fields)


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return []


def _is_left_out(entry: Entry, path: Path, root: Path) -> bool:
    stem, _, suffix = path.name.rpartition(".")
    if not entry.run and suffix != "py" and entry.files.endswith(STAR):
        return True
    if STAR in entry.files.rpartition("/")[2] and NOT_A_DAY.fullmatch(stem):
        return stem != "__main__"
    return bool(entry.exclude) and is_excluded(entry, shown(path, root))


def is_excluded(entry: Entry, path: str) -> bool:
    return any(_fits(pattern, path) for pattern in entry.exclude)


def _fits(pattern: str, path: str) -> bool:
    return patterns.fields_in(pattern, path) is not None


def _shared(files: list[SolutionFile]) -> list[SolutionFile]:
    """Beside `day04b.py`, `day04.py` is for part 1."""
    first_of_each = list({file.path: file for file in reversed(files)}.values())[::-1]
    for name in {file.name for file in files}:
        namesakes = [file for file in first_of_each if file.name == name]
        parts = {file.part for file in namesakes}
        if len(parts) == 2 and None in parts:
            whole = next(file for file in namesakes if file.part is None)
            shared = whole._replace(share=1 if 2 in parts else 2)
            files = [shared if file is whole else file for file in files]
    return files


def _joined(day: Day, file: SolutionFile) -> Day:
    """With one more file. If its name is taken for its part, it becomes an alternative."""
    assert file.entry
    given_name = file.entry.name
    for at, known in enumerate(day.files):
        if known.path != file.path:
            continue
        if known.entry is None:  # The entry adds its keys to a file in days/.
            file = file if file.part else file._replace(name=given_name or known.name)
            return day._replace(files=(*day.files[:at], file, *day.files[at + 1 :]))
        if known.name == file.name or not given_name:
            return day
    taken = {
        known.name
        for known in day.files
        if None in (known.part, file.part) or known.part == file.part
    }
    name = next(name for name in _names_for(file, day) if name not in taken)
    return day._replace(files=(*day.files, file._replace(name=name)))


def _names_for(file: SolutionFile, day: Day) -> Iterator[str]:
    yield file.name
    for text in (file.fields.get(STAR, ""), file.path.stem, day.shown(file.path)):
        if word := re.sub(r"\W+", "_", text).strip("_"):
            yield word
    yield day.shown(file.path)
