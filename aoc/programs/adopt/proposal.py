"""Turning a survey into settings: which families are the days, and which are alternatives."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aoc.programs.adopt.families import Family, Slot
from aoc.programs.adopt.own_runner import suggested_command
from aoc.programs.adopt.sources import glance
from aoc.programs.adopt.survey import NO_DAY, Survey, survey
from aoc.programs.entries import Entry
from aoc.programs.languages.table import language_of
from aoc.programs.patterns import fields_in
from aoc.workspace.registry import is_helper_or_test

VERSION_WORD = re.compile(
    r"(?<![a-z])(alt\w*|orig\w*|optimi[sz]\w*|fast\w*|slow\w*|clean\w*|golf\w*|old|v\d|refactor\w*"
    r"|live|speed\w*|short\w*|one.?liners?|naive|brute\w*|improved|numpy|rewrit\w+|copy|backup"
    r"|drafts?|attempts?|versions?|raw)(?![a-z])",
    re.IGNORECASE,
)
TITLE = re.compile(
    r"(?<=\{day\})[ ._-]+(?!(?:solution|sol|solve|main|part|pt|p|code|puzzle|day)s?\b)"
    r"[a-z][^{/]{2,}?(?=/|\.\w+$|[ ._-]*(?:part|pt|p)?[ _-]?\{part\})",
    re.IGNORECASE,
)
ELSEWHERE = "numbered, but apart from the days"
NO_YEAR = "of an unknown year"
LATEST = "the latest year in the paths"
SECOND_FILE = "beside a day's solution"

YEAR = r"(?<!\d)(20(?:1[5-9]|[2-9]\d))(?!\d)"
SHORT_YEAR = re.compile(r"(?:aoc|advent|code)\W?_?(1[5-9]|2\d)(?!\d)", re.IGNORECASE)
IN_TEXT = re.compile(
    rf"(?:adventofcode\.com/|advent.of.code\W{{0,3}}|aoc\W?|\byear\W{{1,3}}|Puzzle\(){YEAR}", re.I
)
SOURCES_READ = 50


class InferredYear(NamedTuple):
    year: int
    source: str
    """Where the year was seen, to complete the sentence "The year 2022 is from ..."."""


class Proposal(NamedTuple):
    entries: list[Entry]
    year: InferredYear | None
    left_out: dict[str, list[str]]
    runner: str | None
    """A command that starts the repository's own runner, if most days cannot run by themselves."""


def propose(root: Path, paths: list[str], year: int | None, known: Iterable[str] = ()) -> Proposal:
    """Propose entries for these paths.

    `year` is the year of paths that name none, if the user has given it. The paths in `known` are
    days already, and need no entry.
    """
    known = set(known)
    found = survey(root, (path for path in paths if path not in known))
    groups = _by_language(_best_first(found)).values()
    families = [family for group in groups for family in _in_one_tree(group, found.left_out)]
    guess = None if year else _year_of(root, families, paths, known)
    # The latest year in some paths tells us nothing about the paths that name no year.
    if guess and guess.source == LATEST:
        found.left_out[NO_YEAR] += [p for f in families if not _is_dated(f) for p in f.members]
        families = list(filter(_is_dated, families))
    year = year or (guess.year if guess else None)
    entries = [
        entry._replace(name=_with_language(entry.name, language))
        for language, group in _by_language(families).items()
        for entry in _entries(group, year, found.left_out)
    ]
    members = {path for family in families for path in family.members}
    needs_one = len(members & found.scripts) < len(members) / 2
    runner = suggested_command(root, found.left_out.get(NO_DAY, ())) if needs_one else None
    return Proposal(_with_exclusions(entries, found.left_out), guess, found.left_out, runner)


def _by_language(families: list[Family]) -> dict[str, list[Family]]:
    """Group the families by language. Python comes first, under the key ""."""
    groups: dict[str, list[Family]] = {"": []}
    for family in families:
        language = language_of(family.pattern)
        groups.setdefault(language.name if language else "", []).append(family)
    return groups


def _with_language(name: str | None, language: str) -> str | None:
    return "_".join(filter(None, [language, name])) or None


def _best_first(found: Survey) -> list[Family]:
    """Order the families so that the likeliest to hold the main solutions comes first."""

    def rank(family: Family) -> tuple[bool, int, int, int]:
        scripts = len(found.scripts.intersection(family.members)) // len(family.members)
        is_version = bool(VERSION_WORD.search(family.pattern))
        return is_version, -len(family.days), -scripts, len(family.pattern)

    return sorted(found.families, key=rank)


def _trunk(family: Family) -> str:
    """The folders of a family's pattern that come before the first numbered folder."""
    return re.split(r"\{|\d\d", family.pattern)[0].rpartition("/")[0]


def _in_one_tree(families: list[Family], left_out: dict[str, list[str]]) -> list[Family]:
    """Leave out numbered files that are in another folder than the best family's.

    They may be the puzzles of another contest. They are kept only if their paths say "day", or have
    a word such as "old" that marks them as another version.
    """
    trees: dict[str, list[Family]] = defaultdict(list)
    for family in families:
        trees[_trunk(family)].append(family)
    for trunk, tree in list(trees.items())[1:]:
        is_marked = any(family.is_marked for family in tree)
        if not VERSION_WORD.search(trunk) and not is_marked:
            left_out[ELSEWHERE] += [path for family in tree for path in family.members]
            families = [family for family in families if _trunk(family) != trunk]
    return families


def _year_of(
    root: Path, families: list[Family], paths: list[str], known: set[str]
) -> InferredYear | None:
    slots = {path: slot for family in families for path, slot in family.members.items()}
    years = {slot.year for slot in slots.values() if slot.year}
    undated = [*sorted(known), *(path for path, slot in slots.items() if not slot.year)]
    if undated:
        guess = guess_year(root, undated, (path for path in paths if "/" not in path))
        if guess and guess.year not in years:
            return guess
    return InferredYear(max(years), LATEST) if years and not known else None


def _is_dated(family: Family) -> bool:
    return any(slot.year for slot in family.members.values())


def _entries(
    families: list[Family], year: int | None, left_out: dict[str, list[str]]
) -> list[Entry]:
    days: list[Entry] = []
    versions: list[Entry] = []
    filled: set[Slot] = set()
    for family in families:
        slots = {slot._replace(year=slot.year or year) for slot in family.members.values()}
        repeats = sum(_is_filled(slot, filled) for slot in slots)
        is_version = len(family.days) > 1 or VERSION_WORD.search(family.pattern)
        if is_version and repeats > len(slots) / 2:
            versions.append(_entry(family)._replace(name=_name_of(family, days)))
        elif repeats < len(slots):
            # If the day has a solution already, this file will be listed as an alternative.
            is_titled = len(families) == 1 or not (repeats or VERSION_WORD.search(family.pattern))
            days.append(_entry(_untitled(family) if is_titled else family))
            filled |= slots
        else:
            left_out[SECOND_FILE] += family.members
    return days + versions


def _is_filled(slot: Slot, filled: set[Slot]) -> bool:
    """Whether earlier families already cover this year, day and part.

    A file for one part, together with a file that names no part, covers both parts.
    """
    year, day, part = slot
    has = {other for other in (None, 1, 2) if (year, day, other) in filled}
    return part in has or len(has) > 1


def _untitled(family: Family) -> Family:
    """If a family has only one day, take the words after its number for the puzzle's title."""
    is_alone = len(family.days) == 1
    return family._replace(pattern=TITLE.sub("*", family.pattern)) if is_alone else family


def _entry(family: Family) -> Entry:
    """The family's entry. It states the year if the paths give it in two digits, as `y22` does."""
    year = next(iter(family.members.values())).year
    return Entry(family.pattern, year=None if "{year}" in family.pattern else year)


def _name_of(family: Family, days: list[Entry]) -> str | None:
    """A name for an alternative, such as `golfed`: the words that the main pattern lacks.

    If there are no such words, this is None, and each file's own name will be used.
    """

    def words(pattern: str) -> list[str]:
        return re.findall(r"[a-z][a-z0-9]*", re.sub(r"\{\w+\}|\.\w+$", " ", pattern.lower()))

    usual = {"day", "part", *(word for entry in days[:1] for word in words(entry.files))}
    own = [word for word in words(family.pattern) if word not in usual]
    return "_".join(dict.fromkeys(own)) or None


def _with_exclusions(entries: list[Entry], left_out: dict[str, list[str]]) -> list[Entry]:
    """Add `exclude` to each entry whose star would match files that were left out."""
    unwanted = sorted(path for paths in left_out.values() for path in paths)
    result = []
    for entry in entries:
        folder, _, name = entry.files.rpartition("/")
        fitting = [
            path
            for path in (unwanted if "*" in name else [])
            if fields_in(entry.files, path) and not is_helper_or_test(Path(path).stem)
        ]
        names = (re.sub(r"[{}\\]", "*", path.rpartition("/")[2]) for path in fitting)
        exclude = dict.fromkeys(f"{folder}/{unfit}".lstrip("/") for unfit in names)
        result.append(entry._replace(exclude=tuple(exclude)))
    return result


def guess_year(
    root: Path, solutions: Iterable[str], top_files: Iterable[str]
) -> InferredYear | None:
    """Guess the year from the folder's name, the solutions' text or the README, in that order.

    The first of those that mentions any year decides. If it mentions several years and none clearly
    leads, the result is None.
    """
    for source, years in _mentions(root, list(solutions), list(top_files)):
        if years:
            ((year, count),) = Counter(years).most_common(1)
            return InferredYear(year, source) if count > len(years) * 2 / 3 else None
    return None


def _mentions(
    root: Path, solutions: list[str], top_files: list[str]
) -> Iterator[tuple[str, list[int]]]:
    def in_files(paths: Iterable[str]) -> list[int]:
        texts = (glance(root, path).decode(errors="replace") for path in paths)
        return [int(year) for text in texts for year in IN_TEXT.findall(text)]

    named = re.findall(YEAR, root.name) or [f"20{year}" for year in SHORT_YEAR.findall(root.name)]
    yield "the folder's name", list(map(int, named))
    yield "the solutions' text", in_files(solutions[:SOURCES_READ])
    yield "the README", in_files(name for name in top_files if name.lower().startswith("readme"))
