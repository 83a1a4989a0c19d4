"""`aoc init`: making a workspace of a folder, empty or full of solutions. It runs none of them."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.basics.errors import SetupError
from aoc.basics.reading import read_text
from aoc.core.catalog import DAYS, Catalog, Day
from aoc.core.inputs import prepare_folder
from aoc.core.settings_edits import with_settings
from aoc.core.workspace import SETTINGS_FILE, Workspace, has_settings, read_settings
from aoc.programs import cargo
from aoc.programs.entries import Entry
from aoc.programs.found_inputs import found_input
from aoc.programs.languages import Toolchain, language_of, toolchain_for
from aoc.programs.layout.proposal import InferredYear, propose
from aoc.programs.layout.sources import glance, listing_of
from aoc.programs.layout.survey import PACKAGE

# Each line that git needs, and the lines of the user's that would do as well.
IGNORED = {
    "__pycache__/": r"(\*\*/)?(__pycache__(/\*{0,2})?|\*\.py(c|\[\w*c\w*\]))",
    ".venv/": r"(\*\*)?/?(\.venv\*?|\*venv\*?)(/\*{0,2})?",
}
DAY_IN_DAYS = Entry(f"{DAYS}/day{{day}}.py")


class Plan(NamedTuple):
    workspace: Workspace
    """As it will be."""
    new_year: int | None
    guess: InferredYear | None
    new_entries: list[Entry]
    days: list[Day]
    left_out: dict[str, list[str]]
    to_ignore: list[str]
    to_hide_from_cargo: list[str]
    runner: str | None
    """A `run` command to suggest for the new entries."""

    @property
    def changes_settings(self) -> bool:
        return bool(self.new_year or self.new_entries)


def plan_workspace(root: Path, year: int | None) -> Plan:
    """Nothing is written."""
    if root.exists() and not root.is_dir():
        raise SetupError(f"{root} is a file.", "Name a folder.")
    present = read_settings(root)
    if year and present.year and year != present.year:
        raise SetupError(
            f"The workspace {root} is for {present.year}.",
            f"Days of {year} go beside those: `aoc new {year}/1`. "
            f"If {present.year} is a mistake, correct `year` in {SETTINGS_FILE}.",
        )
    year = year or present.year
    listing = listing_of(root)
    proposal = propose(root, listing.files, year, _already_days(root, year))
    year = year or (proposal.year.year if proposal.year else None)
    entries = _needed(Catalog(root, year, present.entries), proposal.entries)
    workspace = Workspace(root, present._replace(year=year, entries=(*present.entries, *entries)))
    days = workspace.catalog.all()
    used = {str(path) for day in days for path in day.sources}

    def is_worth_naming(path: str) -> bool:
        is_empty = path.endswith(PACKAGE) and not glance(root, path).strip()
        return not is_empty and str(root / path) not in used

    left_out = {
        reason: unused
        for reason, paths in (proposal.left_out | listing.passed_over).items()
        if (unused := sorted(filter(is_worth_naming, paths)))
    }
    new_year = None if present.year else year
    runner = proposal.runner if entries else None
    return Plan(
        workspace,
        new_year,
        proposal.year,
        entries,
        days,
        left_out,
        _not_ignored(root),
        cargo.taken_for_members(root),
        runner,
    )


def carry_out(plan: Plan) -> None:
    root = plan.workspace.root

    def with_the_plan(text: str) -> str:
        now = read_settings(root)  # Another `aoc init` may have got here first.
        year = None if now.year else plan.new_year
        entries = [entry for entry in plan.new_entries if entry not in now.entries]
        return with_settings(text, year, entries, root / SETTINGS_FILE) if year or entries else text

    def with_rules(text: str) -> str:
        rules = "".join(f"{rule}\n" for rule in _not_ignored(root))
        return text + "\n" * bool(rules and text and not text.endswith("\n")) + rules

    if plan.to_hide_from_cargo:
        cargo.exclude(root, plan.to_hide_from_cargo)
    if plan.changes_settings:
        writing.edit(root / SETTINGS_FILE, with_the_plan)
    if not plan.workspace.settings.entries:
        (root / DAYS).mkdir(parents=True, exist_ok=True)
        if not any((root / DAYS).iterdir()):
            writing.create(root / DAYS / ".gitkeep", "")  # Or a clone would not be a workspace.
    if plan.to_ignore:
        writing.edit(root / ".gitignore", with_rules)
    prepare_folder(plan.workspace)


def found_inputs(plan: Plan) -> list[Path]:
    days = plan.days if plan.workspace.settings.entries else []
    return list(filter(None, map(found_input, days)))


def toolchains(plan: Plan) -> list[tuple[Toolchain, int]]:
    """One for each tool that some days need, with the number of those days."""
    found: dict[str, Toolchain] = {}
    days: dict[str, set[PuzzleId]] = defaultdict(set)
    for day in plan.days:
        for file in day.files:
            if language_of(file.path) and file.entry and not file.entry.run:
                with suppress(SetupError):  # Running the day says what is wrong with its files.
                    toolchain = toolchain_for(file.path, day.root)
                    found[key := toolchain.language.name + toolchain.language.tool] = toolchain
                    days[key].add(day.puzzle)
    return [(toolchain, len(days[key])) for key, toolchain in found.items()]


def _already_days(root: Path, year: int | None) -> set[str]:
    """What `days/` holds needs no entry. But to a newcomer, `day_4.py` is not a puzzle's name."""
    is_ours = has_settings(root)
    return {
        day.shown(file.path)
        for day in Catalog(root, year).all()
        for file in day.files
        if is_ours
        or (day.puzzle.name and not re.search(r"\d", day.puzzle.name))
        or (day.puzzle.day and (file.name == DEFAULT_IMPL or not _is_a_part(file.name)))
    }


def _is_a_part(name: str) -> bool:
    return bool(re.fullmatch(r"(part|pt|p)_?([12ab]|one|two)", name))


def _needed(catalog: Catalog, proposed: list[Entry]) -> list[Entry]:
    """What the user has since changed or deleted stays so: only a new day earns a new entry.

    A day in another language is new.
    """
    known = _solved_in(catalog)
    if not (known and has_settings(catalog.root)) and not catalog.entries:
        # Inputs are looked for outside inputs/ only in a workspace with entries.
        has_inputs = not proposed and any(map(_is_outside_inputs, catalog.all()))
        return [DAY_IN_DAYS] if has_inputs else proposed
    excluded = tuple(pattern for entry in catalog.entries for pattern in entry.exclude)
    patterns = {entry.files for entry in catalog.entries}
    needed = []
    for entry in (entry for entry in proposed if entry.files not in patterns):
        trial = catalog._replace(entries=(entry._replace(exclude=entry.exclude + excluded),))
        if puzzles := _solved_in(trial) - known:
            needed.append(entry)
            known |= puzzles
    return needed


def _solved_in(catalog: Catalog) -> set[tuple[PuzzleId, str]]:
    return {(day.puzzle, file.path.suffix) for day in catalog.all() for file in day.files}


def _is_outside_inputs(day: Day) -> bool:
    path = found_input(day)
    return path is not None and path != day.root / "inputs" / f"{day.puzzle}.txt"


def _not_ignored(root: Path) -> list[str]:
    path = root / ".gitignore"
    lines = [line.strip() for line in read_text(path).split("\n")] if path.is_file() else []
    return [
        rule
        for rule, equals in IGNORED.items()
        if not any(re.fullmatch(equals, line) for line in lines)
    ]
