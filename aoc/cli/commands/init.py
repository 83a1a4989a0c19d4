from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aoc.basics.calendar import check_year
from aoc.display import terminal
from aoc.programs import DISCOVERY
from aoc.workspace.settings import Workspace


def command(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where to make it.")] = Path(),
    year: Annotated[
        int | None,
        Option("--year", "-y", metavar="YEAR", help="The year of days whose paths give none."),
    ] = None,
    ci: Annotated[bool, Option("--ci", help="Also write a GitHub Actions workflow.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show, and write nothing.")] = False,
) -> int:
    """Make a workspace, of a new folder or of your existing solutions."""
    from aoc.cli.setting_up import show_changes, show_findings
    from aoc.programs.adopt.adoption import plan_adoption
    from aoc.setting_up.init import look_after_inputs, plan_workspace

    plan = plan_workspace(folder.resolve(), None if year is None else check_year(year), DISCOVERY)
    adoption = plan_adoption(plan)
    workspace = adoption.plan.workspace
    show_findings(adoption)
    if not dry_run:
        adoption.carry_out()
    show_changes(adoption, dry_run=dry_run)
    if warning := look_after_inputs(workspace, dry_run=dry_run):
        terminal.hint(warning)
    if ci:
        _add_workflow(workspace, dry_run)
    if dry_run:
        terminal.hint("Nothing was written.")
        return 0
    of_year = f" for {workspace.year}" if workspace.year else ""
    terminal.say(f"{workspace.root} is a workspace{of_year}.")
    there = "" if workspace.root == Path.cwd().resolve() else "go there, then "
    if not workspace.year:
        terminal.hint(f"To fetch and submit it needs a year: {there}run `aoc init --year YEAR`.")
    elif adoption.days:
        terminal.hint(f"Next: {there}`aoc run all`. To fetch missing inputs, `aoc login` first.")
    else:
        other_year = " For another year, first run `aoc init --year YEAR`." if year is None else ""
        terminal.hint(f"Next: {there}`aoc login` and `aoc new 1`.{other_year}")
    return 0


def _add_workflow(workspace: Workspace, dry_run: bool) -> None:
    from aoc.setting_up.ci import write_workflows

    checks, *_ = files = write_workflows(workspace, dry_run=dry_run)
    for file in files:
        if file.is_new:
            terminal.say(f"{'Would write' if dry_run else 'Wrote'} {workspace.shown(file.path)}")
        else:
            terminal.say(f"Kept {workspace.shown(file.path)}, which is already there")
    if not checks.is_new:
        return
    if checks.lacks_source:
        terminal.hint(
            f"At the top of {checks.path.name}, set AOC_WORKBENCH to what pip should install "
            "aoc-workbench from: a git URL, or a wheel."
        )
    terminal.hint("To check real inputs too, add your token as the secret AOC_SESSION.")
    terminal.hint("This workflow has been tried step by step, but never on GitHub itself.")
