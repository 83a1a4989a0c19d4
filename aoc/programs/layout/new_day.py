"""Where a new day goes, in a repository with a layout of its own."""

import re
from collections.abc import Iterator
from pathlib import Path

from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.core.catalog import DAYS, Catalog, Day, SolutionFile, is_excluded
from aoc.core.syntax import PART_SPELLINGS
from aoc.programs import patterns
from aoc.programs.entries import Entry
from aoc.programs.languages import Language, language_of

UNTITLED = "solution"


def files_for(catalog: Catalog, day: Day, language: Language | None = None) -> list[SolutionFile]:
    """One file, or one for each part. Empty if no entry has room for it. No language is Python."""
    if not catalog.entries:
        return []
    known = [(other.puzzle, file) for other in catalog.all() for file in other.files]
    usable = [
        entry
        for entry in catalog.entries
        if language_of(entry.files) is language and _has_room(entry, day.puzzle, catalog.flat_year)
    ]

    def use_this_year(entry: Entry) -> int:
        years = [puzzle.year for puzzle, file in known if file.entry is entry]
        return years.count(day.puzzle.year)

    for entry in sorted(usable, key=use_this_year, reverse=True):
        siblings = [(puzzle, file) for puzzle, file in known if file.entry is entry]
        files = list(_spelled_like(entry, siblings, day))
        if not any(is_excluded(entry, day.shown(file.path)) for file in files):
            return files
    return []


def sole_language(catalog: Catalog) -> Language | None:
    """That of all the days, if it is one other than Python."""
    paths = [str(path) for day in catalog.all() for path in day.sources]
    languages = set(map(language_of, paths or [entry.files for entry in catalog.entries]))
    return languages.pop() if len(languages) == 1 else None


def entry_beside(catalog: Catalog, day: Day, language: Language) -> Entry:
    """For the language's first day, whose file goes where the Python one is."""
    python = next((file for file in day.files if file.path.suffix == ".py"), None)
    entry = python.entry if python else None
    if entry and "{day" in entry.files and not re.search(r"\{part|__\w+__\.py$", entry.files):
        folder, slash, name = entry.files.rpartition("/")
        stem, year = folder + slash + _without_stars(name.removesuffix(".py")), entry.year
    else:
        is_flat = day.home.parent == catalog.folder
        stem, year = f"{DAYS}/{'' if is_flat else 'y{year}/'}day{{day}}", None
    return Entry(stem + language.suffixes[0], name=language.name, year=year)


def _has_room(entry: Entry, puzzle: PuzzleId, flat_year: int | None) -> bool:
    """A command, or a script with its own way of printing, is not something that we can write."""
    language = language_of(entry.files)
    is_main = entry.name in (None, language and language.name)
    is_general = is_main and not (entry.run or entry.answers or entry.day or entry.part == 2)
    if "{year}" in entry.files:
        return is_general and bool(puzzle.date)
    return is_general and bool(puzzle.day) and (entry.year or flat_year) == puzzle.year


def _spelled_like(
    entry: Entry, siblings: list[tuple[PuzzleId, SolutionFile]], day: Day
) -> Iterator[SolutionFile]:
    """After the latest day of one digit, since only those show whether it is 4 or 04."""
    models = [file for puzzle, file in siblings if (puzzle.day or 0) < 10]
    models = models or [file for _, file in siblings]
    steps = entry.files.split("/")
    examples = day.shown(models[-1].path).split("/") if models else steps
    spelling = models[-1].fields.get("part", "1") if models else "1"
    for part in day.parts() if "{part}" in entry.files else [None]:
        fields = {"year": str(day.puzzle.year)} | ({"part": _part(part, spelling)} if part else {})
        names = []
        for step, example in zip(steps, examples, strict=True):
            width = len((patterns.fields_in(step, example) or {}).get("day", "01"))
            fields["day"] = str(day.puzzle.day).zfill(width)
            names.append(_without_stars(patterns.filled(step, fields)))
        if not language_of(entry.files):
            names[-1] = names[-1].removesuffix(".py") + ".py"
        yield SolutionFile(entry.name or DEFAULT_IMPL, Path(day.root, *names), entry, fields)


def _part(part: int, like: str) -> str:
    word = next(pair for pair in PART_SPELLINGS if like.lower() in pair)[part - 1]
    return word.upper() if like.isupper() else word.title() if like.istitle() else word


def _without_stars(name: str) -> str:
    """One after a word or a number stands for a title, and can stand for nothing."""
    return re.sub(r"(?<=[^\W_])\*+(?![^\W_])", "", name).replace("*", UNTITLED)
