"""`aoc init` in a repository that already has solutions. None of the solutions is run."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import DEFAULT_IMPL, PuzzleId
from aoc.basics.errors import SetupError
from aoc.programs.adopt.proposal import InferredYear, propose
from aoc.programs.adopt.sources import glance, listing_of
from aoc.programs.adopt.survey import PACKAGE_FILE
from aoc.programs.entries import Entry
from aoc.programs.found_inputs import found_input, input_files
from aoc.programs.languages import cargo
from aoc.programs.languages.table import Toolchain, language_of, toolchain_for
from aoc.programs.listed_files import as_listed
from aoc.programs.part_names import part_named
from aoc.setting_up import init
from aoc.setting_up.init import InitPlan, year_for_a_new_workspace
from aoc.workspace.registry import DAYS, Day, Registry
from aoc.workspace.settings import has_settings

DAY_IN_DAYS = Entry(f"{DAYS}/day{{day}}.py")


class Adoption(NamedTuple):
    """What `aoc init` found in a repository, and what it is going to write there."""

    plan: InitPlan
    days: list[Day]
    inferred_year: InferredYear | None
    left_out: dict[str, list[str]]
    """For each reason, the files that were not taken for solutions."""
    to_hide_from_cargo: list[str]
    runner: str | None
    """A `run` command to suggest for the new entries."""

    def carry_out(self) -> None:
        if self.to_hide_from_cargo:
            cargo.exclude(self.plan.workspace.root, self.to_hide_from_cargo)
        init.carry_out(self.plan)

    def found_inputs(self) -> list[Path]:
        days = self.days if self.plan.workspace.settings.entries else []
        return [files[0] for files in map(input_files, days) if files]

    def toolchains(self) -> list[tuple[Toolchain, int]]:
        """Each compiler or runtime that some days need, with the number of those days."""
        found: dict[str, Toolchain] = {}
        puzzles: dict[str, set[PuzzleId]] = defaultdict(set)
        for day in self.days:
            for file in map(as_listed, day.files):
                if language_of(file.path) and file.entry and not file.entry.run:
                    with suppress(SetupError):  # The error is reported when the day is run.
                        toolchain = toolchain_for(file.path, day.root)
                        key = toolchain.language.name + toolchain.language.tool
                        found[key] = toolchain
                        puzzles[key].add(day.puzzle)
        return [(toolchain, len(puzzles[key])) for key, toolchain in found.items()]


def plan_adoption(plan: InitPlan) -> Adoption:
    """Extend a plan with the year and the entries that the folder's own solutions need."""
    workspace = plan.workspace
    root, present = workspace.root, workspace.settings
    listing = listing_of(root)
    proposal = propose(root, listing.files, present.year, _already_days(root, present.year))
    inferred = proposal.year.year if proposal.year else None
    workspace = workspace._replace(settings=present._replace(year=present.year or inferred))
    entries = _needed(workspace.registry, proposal.entries)
    settings = workspace.settings._replace(entries=(*present.entries, *entries))
    workspace = workspace._replace(settings=settings)
    days = workspace.registry.all()
    if not (workspace.year or any(day.puzzle.day for day in days)):
        inferred = year_for_a_new_workspace()
        workspace = workspace._replace(settings=settings._replace(year=inferred))
    used = {str(path) for day in days for path in day.sources}

    def is_worth_naming(path: str) -> bool:
        is_empty = path.endswith(PACKAGE_FILE) and not glance(root, path).strip()
        return not is_empty and str(root / path) not in used

    left_out = {
        reason: unused
        for reason, paths in (proposal.left_out | listing.passed_over).items()
        if (unused := sorted(filter(is_worth_naming, paths)))
    }
    plan = plan._replace(
        workspace=workspace,
        new_year=plan.new_year or inferred,
        new_entries=tuple(entry.as_table() for entry in entries),
    )
    runner = proposal.runner if entries else None
    return Adoption(plan, days, proposal.year, left_out, cargo.taken_for_members(root), runner)


def _already_days(root: Path, year: int | None) -> set[str]:
    """The files in `days/` that need no entry.

    In a workspace, that is all of them. A repository that is new to aoc may use `days/` in its own
    way: there, `day_4.py` is day 4 and `day04_part2.py` is a part, so both need entries.
    """
    is_workspace = has_settings(root)
    return {
        day.shown(file.path)
        for day in Registry(root, year).all()
        for file in day.files
        if is_workspace or _follows_our_names(day, file.name)
    }


def _follows_our_names(day: Day, implementation: str) -> bool:
    if day.puzzle.name:
        return not re.search(r"\d", day.puzzle.name)
    return implementation == DEFAULT_IMPL or not part_named(implementation)


def _needed(registry: Registry, proposed: list[Entry]) -> list[Entry]:
    """The proposed entries that bring in a new day, or a known day in a new language.

    A second `aoc init` must not put back an entry that the user has changed or deleted.
    """
    known = _solved_in(registry)
    if not (known and has_settings(registry.root)) and not registry.entries:
        # Inputs are looked for outside inputs/ only in a workspace that has entries.
        has_inputs = not proposed and any(map(_has_input_elsewhere, registry.all()))
        return [DAY_IN_DAYS] if has_inputs else proposed
    excluded = tuple(pattern for entry in registry.entries for pattern in entry.exclude)
    patterns = {entry.files for entry in registry.entries}
    needed = []
    for entry in (entry for entry in proposed if entry.files not in patterns):
        alone = registry._replace(entries=(entry._replace(exclude=entry.exclude + excluded),))
        if puzzles := _solved_in(alone) - known:
            needed.append(entry)
            known |= puzzles
    return needed


def _solved_in(registry: Registry) -> set[tuple[PuzzleId, str]]:
    """Each puzzle, paired with the suffix of each language in which it is solved."""
    return {(day.puzzle, file.path.suffix) for day in registry.all() for file in day.files}


def _has_input_elsewhere(day: Day) -> bool:
    path = found_input(day)
    return path is not None and path != day.root / "inputs" / f"{day.puzzle}.txt"
