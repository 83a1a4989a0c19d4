"""`aoc init`: making a folder into a workspace."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text
from aoc.inputs.cache import prepare_folder
from aoc.inputs.privacy import hide_found_inputs, warning_about_tracked
from aoc.site import environment
from aoc.workspace.registry import DAYS, ONLY_DAYS, Day, Discovery, Registry
from aoc.workspace.settings import SETTINGS_FILE, Workspace, read_settings
from aoc.workspace.settings_edits import EntryTable, with_settings

NOVEMBER = 11
# Each line that `.gitignore` needs, with an expression for the lines that have the same effect.
IGNORED = {
    "__pycache__/": r"(\*\*/)?(__pycache__(/\*{0,2})?|\*\.py(c|\[\w*c\w*\]))",
    ".venv/": r"(\*\*)?/?(\.venv\*?|\*venv\*?)(/\*{0,2})?",
}


class InitPlan(NamedTuple):
    """What `aoc init` is going to write."""

    workspace: Workspace
    """The workspace as it will be once the plan has been carried out."""
    new_year: int | None
    to_ignore: list[str]
    """The lines to add to `.gitignore`."""
    new_entries: tuple[EntryTable, ...] = ()

    @property
    def changes_settings(self) -> bool:
        return bool(self.new_year or self.new_entries)


def plan_workspace(root: Path, year: int | None, discovery: Discovery = ONLY_DAYS) -> InitPlan:
    """Work out what the folder lacks, without writing anything."""
    if root.exists() and not root.is_dir():
        raise SetupError(f"{root} is a file.", "Name a folder.")
    present = read_settings(root, discovery)
    # A year that no day depends on yet may have been our own choice, so it can still be changed.
    is_open = not (present.entries or _flat_days(root))
    if year and present.year and year != present.year and not is_open:
        raise SetupError(
            f"The workspace {root} is for {present.year}.",
            f"It can hold days of {year} too: start one with `aoc new {year}/1`. "
            f"If {present.year} is a mistake, correct `year` in {SETTINGS_FILE}.",
        )
    workspace = Workspace(root, present._replace(year=year or present.year), discovery)
    new_year = year if year != present.year else None
    if new_year:
        _refuse_two_files_for_a_day(root, new_year)
    return InitPlan(workspace, new_year, _missing_ignore_lines(root))


def year_for_a_new_workspace() -> int:
    """The latest event's year, or from November on, that of the coming one."""
    today = datetime.fromtimestamp(environment.now(), UTC)
    return today.year if today.month >= NOVEMBER else today.year - 1


def _flat_days(root: Path) -> list[Day]:
    return [day for day in Registry(root, None).all() if day.puzzle.day and not day.puzzle.year]


def _refuse_two_files_for_a_day(root: Path, year: int) -> None:
    for day in _flat_days(root):
        if other := Registry(root, None).find(day.puzzle._replace(year=year)):
            raise SetupError(
                f"With the year {year}, {day.shown(day.home)} and {day.shown(other.home)} would "
                "be the same day.",
                "Rename one of them first. A file whose name starts with an underscore is ignored.",
            )


def carry_out(plan: InitPlan) -> None:
    root, discovery = plan.workspace.root, plan.workspace.discovery
    path = root / SETTINGS_FILE

    def with_new_settings(text: str) -> str:
        # Another `aoc init` may have added some of them since the plan was made.
        now = read_settings(root, discovery)
        year = None if now.year == plan.new_year else plan.new_year
        entries = [
            table
            for table in plan.new_entries
            if discovery.read_entries([table], path)[0] not in now.entries
        ]
        return with_settings(text, year, entries, path) if year or entries else text

    def with_ignore_lines(text: str) -> str:
        lines = "".join(f"{line}\n" for line in _missing_ignore_lines(root))
        if lines and text and not text.endswith("\n"):
            text += "\n"
        return text + lines

    if plan.changes_settings:
        writing.edit(path, with_new_settings)
    if not plan.workspace.settings.entries:
        (root / DAYS).mkdir(parents=True, exist_ok=True)
        if not any((root / DAYS).iterdir()):
            # Git does not keep an empty folder, and a clone without `days/` may be no workspace.
            writing.create(root / DAYS / ".gitkeep", "")
    if plan.to_ignore:
        writing.edit(root / ".gitignore", with_ignore_lines)
    prepare_folder(plan.workspace)


def look_after_inputs(workspace: Workspace, *, dry_run: bool) -> str | None:
    """Hide from git the inputs that are there already. Returns a warning if git tracks any."""
    if not dry_run:
        hide_found_inputs(workspace)
    return warning_about_tracked(workspace, workspace.all_inputs())


def _missing_ignore_lines(root: Path) -> list[str]:
    path = root / ".gitignore"
    lines = [line.strip() for line in read_text(path).split("\n")] if path.is_file() else []
    return [
        needed
        for needed, equivalent in IGNORED.items()
        if not any(re.fullmatch(equivalent, line) for line in lines)
    ]
