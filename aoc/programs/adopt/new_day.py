"""Where a new day goes, in a repository with a layout of its own."""

import re
from collections.abc import Iterator
from pathlib import Path

from aoc.basics import writing
from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text
from aoc.programs import patterns
from aoc.programs.entries import Entry
from aoc.programs.languages.cargo import give_it_a_package
from aoc.programs.languages.table import Language, language_named, language_of
from aoc.programs.listed_files import ListedFile, as_listed, is_excluded
from aoc.programs.part_names import spelled_like
from aoc.setting_up import new
from aoc.setting_up.new import StartedDay
from aoc.workspace import scaffold
from aoc.workspace.registry import DAYS, Day, Registry
from aoc.workspace.selecting import select_puzzle
from aoc.workspace.session import Session
from aoc.workspace.settings import SETTINGS_FILE
from aoc.workspace.settings_edits import with_settings

UNTITLED = "solution"
PARSE = "\n\ndef parse({}) -> list[str]:\n    return {}\n"
PARSE_BY_WHAT_IT_TAKES = {
    "lines": PARSE.format("lines: list[str]", "lines"),
    "file": PARSE.format("file", "file.read().splitlines()"),
    "path": PARSE.format("path: str", "open(path).read().splitlines()"),
}


def start_day_in_layout(registry: Registry, puzzle: PuzzleId) -> StartedDay:
    """Start a day where the settings' entries would find it, or else in `days/`."""
    day = registry.planned(puzzle)
    # A day that the settings name counts as started, even if it is only in another language.
    files = [as_listed(file) for file in day.files if file.name == day.default_name]
    if not files and puzzle.day and (language := sole_language(registry)):
        files = files_for(registry, day, language)
    files = files or files_for(registry, day)
    return _write(day, files) if files else new.start_day(day)


def start_implementation(session: Session, spec: str | None, name: str) -> StartedDay:
    """Start the day in another language if `name` is one, and otherwise start an alternative."""
    language = language_named(name)
    if language is None:
        return new.start_alternative(session, spec, name)
    session.workspace.require_writable("start an alternative")
    registry = session.workspace.registry
    day = registry.planned(select_puzzle(session, spec))
    if not day.puzzle.day:
        raise SetupError(
            f"{day.puzzle} has no number.", f"Give its {language.title} file an entry."
        )
    files = [as_listed(file) for file in day.files if language_of(file.path) is language]
    if files := files or files_for(registry, day, language):
        return _write(day, files)
    entry, path = entry_beside(registry, day, language), registry.root / SETTINGS_FILE
    files = files_for(registry._replace(entries=(*registry.entries, entry)), day, language)
    writing.edit(path, lambda text: with_settings(text, None, [entry.as_table()], path))
    return _write(day, files, entry.files)


def _write(day: Day, files: list[ListedFile], new_pattern: str | None = None) -> StartedDay:
    created = scaffold.start_day(day, {file.path: _template(day, file) for file in files})
    for path in created:
        give_it_a_package(path, day)
    return StartedDay(day, [file.path for file in files], bool(created), new_pattern)


def _template(day: Day, file: ListedFile) -> str:
    if language := language_of(file.path):
        return read_text(language.template)
    takes = file.entry.takes if file.entry else None
    parse = PARSE_BY_WHAT_IT_TAKES.get(takes or "text", scaffold.PARSE)
    return scaffold.module_template(day.parts(file.part), parse)


def files_for(registry: Registry, day: Day, language: Language | None = None) -> list[ListedFile]:
    """The files to create for a new day: one, or one for each part.

    With no `language`, they are Python files. The list is empty if no entry can take the day.
    """
    if not registry.entries:
        return []
    known = [(other.puzzle, as_listed(file)) for other in registry.all() for file in other.files]
    usable = [
        entry
        for entry in registry.entries
        if language_of(entry.files) is language and _has_room(entry, day.puzzle, registry.flat_year)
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


def sole_language(registry: Registry) -> Language | None:
    """The language of the workspace, if all its days are in one language other than Python."""
    paths = [str(path) for day in registry.all() for path in day.sources]
    languages = set(map(language_of, paths or [entry.files for entry in registry.entries]))
    return languages.pop() if len(languages) == 1 else None


def entry_beside(registry: Registry, day: Day, language: Language) -> Entry:
    """A new entry for a language's first day, which puts its files beside the Python ones."""
    python = next((as_listed(file) for file in day.files if file.path.suffix == ".py"), None)
    entry = python.entry if python else None
    if entry and "{day" in entry.files and not re.search(r"\{part|__\w+__\.py$", entry.files):
        folder, slash, name = entry.files.rpartition("/")
        stem, year = folder + slash + _without_stars(name.removesuffix(".py")), entry.year
    else:
        is_flat = day.home.parent == registry.folder
        stem, year = f"{DAYS}/{'' if is_flat else 'y{year}/'}day{{day}}", None
    return Entry(stem + language.suffixes[0], name=language.name, year=year)


def _has_room(entry: Entry, puzzle: PuzzleId, flat_year: int | None) -> bool:
    """Whether a new day can be written for this entry.

    We have no template for an entry with its own `run` command or `answers` pattern.
    """
    language = language_of(entry.files)
    is_main = entry.name in (None, language and language.name)
    needs_its_own_template = entry.run or entry.answers
    is_for_one_case = entry.day or entry.part == 2
    if not is_main or needs_its_own_template or is_for_one_case:
        return False
    if "{year}" in entry.files:
        return bool(puzzle.date)
    return bool(puzzle.day) and (entry.year or flat_year) == puzzle.year


def _spelled_like(
    entry: Entry, siblings: list[tuple[PuzzleId, ListedFile]], day: Day
) -> Iterator[ListedFile]:
    """Name the new day's files like those of the entry's existing days.

    The model is the latest day below 10, because only such a day shows whether to write 4 or 04.
    """
    models = [file for puzzle, file in siblings if (puzzle.day or 0) < 10]
    models = models or [file for _, file in siblings]
    steps = entry.files.split("/")
    examples = day.shown(models[-1].path).split("/") if models else steps
    spelling = models[-1].fields.get("part", "1") if models else "1"
    for part in day.parts() if "{part}" in entry.files else [None]:
        fields = {"year": str(day.puzzle.year)} | (
            {"part": spelled_like(spelling, part)} if part else {}
        )
        names = []
        for step, example in zip(steps, examples, strict=True):
            width = len((patterns.fields_in(step, example) or {}).get("day", "01"))
            fields["day"] = str(day.puzzle.day).zfill(width)
            names.append(_without_stars(patterns.filled(step, fields)))
        if not language_of(entry.files):
            names[-1] = names[-1].removesuffix(".py") + ".py"
        yield ListedFile(entry.name or DEFAULT_IMPL, Path(day.root, *names), entry, fields)


def _without_stars(name: str) -> str:
    """Make a file name from a pattern.

    A star after a word or a number stands for the puzzle's title, and is dropped. Any other star
    becomes `solution`.
    """
    return re.sub(r"(?<=[^\W_])\*+(?![^\W_])", "", name).replace("*", UNTITLED)
