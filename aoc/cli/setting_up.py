"""Printing what `aoc init` found, what it left out, and what it writes."""

import json
from itertools import groupby

from aoc.basics.text import first_few
from aoc.display import terminal
from aoc.programs.adopt.adoption import Adoption
from aoc.programs.adopt.proposal import ELSEWHERE, NO_YEAR, SECOND_FILE
from aoc.programs.adopt.survey import IN_ANOTHER_LANGUAGE, NO_DAY, NO_MAIN
from aoc.workspace.settings_edits import as_toml

PATHS_SHOWN = 2
ADD_AN_ENTRY = "To run such files, give them an entry of their own."
NAME_THE_DAY = 'If such a file is a day, add an entry, as in `files = "four.py"` and `day = 4`.'
ADVICE = {
    IN_ANOTHER_LANGUAGE: "For another language, add an entry with `run`, and `build` if need be.",
    NO_MAIN: "If your own runner calls such files, add an entry whose `run` starts the runner.",
    NO_YEAR: "For files of an unknown year, add an entry with `year`.",
    ELSEWHERE: ADD_AN_ENTRY,
    SECOND_FILE: ADD_AN_ENTRY,
}


def show_findings(adoption: Adoption) -> None:
    if adoption.days:
        terminal.say((f"Found {terminal.counted(len(adoption.days), 'day')}", "bold"))
        for year, days in groupby(
            adoption.days, lambda day: day.puzzle.year if day.puzzle.day else ""
        ):
            puzzles = [day.puzzle for day in days]
            numbers = ", ".join(terminal.ranges([puzzle.day for puzzle in puzzles if puzzle.day]))
            terminal.say(f"  {year or '':4}  {numbers or ', '.join(map(str, puzzles))}")
    for toolchain, count in adoption.toolchains():
        language = toolchain.language
        found = f"  {terminal.counted(count, 'day')} in {language.title}"
        if toolchain.program:
            terminal.say(f"{found}, with {language.tool}")
        else:
            terminal.say(f"{found}. ", (f"{toolchain.lack} {toolchain.remedy}", "yellow"))
    if inputs := adoption.found_inputs():
        such_as = adoption.plan.workspace.shown(inputs[0])
        terminal.say(
            (f"Found {terminal.counted(len(inputs), 'input')}", "bold"), f", as in {such_as}"
        )
    if samples := [case.label for day in adoption.days for case in day.found_samples()]:
        found = f"Found {terminal.counted(len(samples), 'sample')}"
        terminal.say((found, "bold"), f", as in {samples[0]}, for `aoc test`")
    if adoption.left_out:
        _show_left_out(adoption)


def _show_left_out(adoption: Adoption) -> None:
    terminal.say(("Left out", "bold"))
    for reason, paths in adoption.left_out.items():
        shown = first_few(paths, PATHS_SHOWN)
        terminal.say(f"  {len(paths):4}  {reason}: ", (shown, "dim"))
    if NO_DAY in adoption.left_out and not adoption.days:
        terminal.say((f"  {NAME_THE_DAY}", "dim"))
    for advice in dict.fromkeys(filter(None, map(ADVICE.get, adoption.left_out))):
        terminal.say((f"  {advice}", "dim"))


def show_changes(adoption: Adoption, *, dry_run: bool) -> None:
    plan = adoption.plan
    verb = "Would add" if dry_run else "Added"
    if plan.changes_settings and (dry_run or adoption.days):
        terminal.say((f"{verb} to pyproject.toml", "bold"))
        for line in as_toml(plan.new_year, plan.new_entries).splitlines():
            terminal.say(f"  {line}".rstrip())
    if adoption.runner:
        terminal.say(
            "If the days need your own runner, and it never submits, add this to the entry:"
        )
        terminal.say(f"  run = {json.dumps(adoption.runner, ensure_ascii=False)}")
    if inferred := adoption.inferred_year:
        terminal.say(f"The year {inferred.year} is from {inferred.source}.")
    if plan.to_ignore:
        terminal.say(f"{verb} {terminal.listed(plan.to_ignore)} to .gitignore.")
    if names := terminal.listed(adoption.to_hide_from_cargo):
        terminal.say(f"{verb} {names} to `exclude` in Cargo.toml, since `members` would take them.")
