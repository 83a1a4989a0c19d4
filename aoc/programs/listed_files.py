"""The files that the settings' entries name, and the days that those files belong to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path

from aoc.basics import calendar
from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.programs import patterns
from aoc.programs.entries import Entry
from aoc.programs.patterns import STAR
from aoc.workspace.registry import Day, Registry, SolutionFile, is_helper_or_test


@dataclass
class ListedFile(SolutionFile):
    """A solution's file, with all that the settings say about it."""

    name: str
    path: Path
    entry: Entry | None = None
    """None for a file in `days/` that no entry names."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """The text that stands for each placeholder in the path, such as `{"day": "04"}`."""
    share: int | None = None
    """The part that another file leaves to this one: 1 for `day04.py` beside `day04b.py`."""

    def __post_init__(self) -> None:
        entry = self.entry
        self.has_entry = entry is not None
        self.python = entry.python if entry else None
        self.is_command = self.path.suffix != ".py" or bool(entry and entry.run)
        if "part" in self.fields:
            self.part = patterns.number_of("part", self.fields["part"])
        else:
            self.part = self.share or (entry.part if entry else None)

    @property
    def ending_setting(self) -> str | None:
        """What the `newline` setting puts at the end of an input, or None if it is not set."""
        if not self.entry or self.entry.newline is None:
            return None
        return "\n" if self.entry.newline else ""

    def input_setting(self, fields: Mapping[str, str]) -> str | None:
        """The `input` setting with its placeholders filled in, or None if it is not set."""
        if not self.entry or not self.entry.input:
            return None
        return patterns.filled(self.entry.input, fields)


def as_listed(file: SolutionFile) -> ListedFile:
    """Give a module in `days/` the same attributes as a file that an entry names."""
    return file if isinstance(file, ListedFile) else ListedFile(file.name, file.path)


def with_listed_days(
    registry: Registry, days: dict[PuzzleId, Day], only: PuzzleId | None
) -> dict[PuzzleId, Day]:
    """Add the files that the entries name to the days that were found in `days/`."""
    days = dict(_without_listed_names(days, registry.entries))
    listed: dict[PuzzleId, list[ListedFile]] = {}
    for entry in registry.entries:
        for puzzle, file in _named_by(entry, registry, only):
            listed.setdefault(puzzle, []).append(file)
    for puzzle, files in listed.items():
        day = days.get(puzzle) or registry.unstarted(puzzle)
        days[puzzle] = reduce(_with_file, _with_shares(files), day)
    return days


def is_excluded(entry: Entry, path: str) -> bool:
    return any(_fits(pattern, path) for pattern in entry.exclude)


def _without_listed_names(
    days: dict[PuzzleId, Day], entries: tuple[Entry, ...]
) -> Iterator[tuple[PuzzleId, Day]]:
    """If an entry says that `days/day_04.py` is day 4, then it is not a puzzle named `day_04`."""
    for puzzle, day in days.items():
        files = tuple(
            file
            for file in day.files
            if not (puzzle.name and any(_fits(e.files, day.shown(file.path)) for e in entries))
        )
        if files:
            yield puzzle, day._replace(files=files)


def _named_by(
    entry: Entry, registry: Registry, only: PuzzleId | None
) -> Iterator[tuple[PuzzleId, ListedFile]]:
    year = entry.year or registry.flat_year
    wanted = {"year": only.year or 0, "day": only.day or 0} if only else {}
    if only and "{year}" not in entry.files and year != only.year:
        return
    found = patterns.matches(registry.root, entry.files, wanted)
    # If a star matches several files of one day, the shortest name comes first, as the default.
    for path, fields in sorted(found, key=lambda match: len(match[1].get(STAR, ""))):
        number = int(fields.get("day", entry.day or 0))
        puzzle = PuzzleId(int(fields["year"]) if "year" in fields else year, number)
        is_wanted = 1 <= number <= calendar.days_in(puzzle.year) and only in (None, puzzle)
        if is_wanted and not _is_left_out(entry, path, registry.root):
            yield puzzle, ListedFile(entry.name or DEFAULT_IMPL, path, entry, fields)


def _is_left_out(entry: Entry, path: Path, root: Path) -> bool:
    """Whether the entry excludes a file, or a star in its pattern matched a file by accident."""
    stem, _, suffix = path.name.rpartition(".")
    if not entry.run and suffix != "py" and entry.files.endswith(STAR):
        return True
    if STAR in entry.files.rpartition("/")[2] and is_helper_or_test(stem):
        return stem != "__main__"
    return bool(entry.exclude) and is_excluded(entry, path.relative_to(root).as_posix())


def _fits(pattern: str, path: str) -> bool:
    return patterns.fields_in(pattern, path) is not None


def _with_shares(files: list[ListedFile]) -> list[ListedFile]:
    """Give `day04.py` part 1 if it stands beside `day04b.py`, which is named for part 2."""
    first_of_each = list({file.path: file for file in reversed(files)}.values())[::-1]
    for name in {file.name for file in files}:
        namesakes = [file for file in first_of_each if file.name == name]
        parts = {file.part for file in namesakes}
        if len(parts) == 2 and None in parts:
            whole = next(file for file in namesakes if file.part is None)
            shared = replace(whole, share=1 if 2 in parts else 2)
            files = [shared if file is whole else file for file in files]
    return files


def _with_file(day: Day, file: ListedFile) -> Day:
    """Add a file to a day. If its name is already taken for its part, it gets another name."""
    assert file.entry
    given_name = file.entry.name
    for index, known in enumerate(day.files):
        if known.path != file.path:
            continue
        if not known.has_entry:  # The entry adds its settings to a module in days/.
            file = file if file.part else replace(file, name=given_name or known.name)
            return day._replace(files=(*day.files[:index], file, *day.files[index + 1 :]))
        if known.name == file.name or not given_name:
            return day
    taken = {
        known.name
        for known in day.files
        if None in (known.part, file.part) or known.part == file.part
    }
    name = next(name for name in _possible_names(file, day) if name not in taken)
    return day._replace(files=(*day.files, replace(file, name=name)))


def _possible_names(file: ListedFile, day: Day) -> Iterator[str]:
    """Names for the file's implementation, from the shortest to one that must be unique."""
    yield file.name
    for text in (file.fields.get(STAR, ""), file.path.stem, day.shown(file.path)):
        if word := re.sub(r"\W+", "_", text).strip("_"):
            yield word
    yield day.shown(file.path)
