"""Which files must stay out of git. The site asks that inputs are never published."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import AocError, SetupError
from aoc.basics.reading import read_bytes
from aoc.core.ignore_rules import IGNORE_FILE, GitFolder, IgnoreRule, escaped
from aoc.core.workspace import Workspace

YEAR = "[0-9][0-9][0-9][0-9]"
OLD_COPIES = IgnoreRule(f"*.txt{writing.OLD_SUFFIX}*", f"01.txt{writing.OLD_SUFFIX}")
ANSWERS = IgnoreRule("*.answers.json", "01.answers.json")
IN_A_YEAR = (
    IgnoreRule("[0-9][0-9].txt", "01.txt"),
    IgnoreRule("[0-9][0-9].*.txt", "01.friend.txt"),
    ANSWERS,
    OLD_COPIES,
)
IN_ANY_YEAR = tuple(
    IgnoreRule(f"{YEAR}/{rule.pattern}", f"2015/{rule.sample}") for rule in IN_A_YEAR
)
EVERY_TEXT_FILE = IgnoreRule("*.txt", "any.txt")

# These two files are meant to be committed, so that they protect a fresh clone too.
FOR_OUR_OWN_FOLDER = "*\n!.gitignore\n!README.md\n"
FOR_A_SHARED_FOLDER = "# Puzzle inputs and their answers stay private.\n" + "".join(
    f"/{rule.pattern}\n" for rule in (*IN_ANY_YEAR, ANSWERS, OLD_COPIES)
)
FOR_COMMITTED_INPUTS = f"# Inputs are committed, but not their old copies.\n{OLD_COPIES.pattern}\n"
README = """\
# Inputs

Puzzle inputs and their known answers live here. Advent of Code asks that inputs stay out of
published repositories, so git ignores them.
"""


def hide_file(workspace: Workspace, path: Path) -> None:
    """Make git ignore the file. In `inputs/`, the puzzle's other files are ignored with it."""
    folder = GitFolder(path.parent, workspace.root)
    rules = _rules_for(workspace, path)
    is_hidden = _hide(workspace, folder, rules, may_edit=path.is_relative_to(workspace.inputs))
    if is_hidden or folder.is_tracked(path.name):
        return
    ignore_file = workspace.shown(path.with_name(IGNORE_FILE))
    if folder.exclude_file is None:
        raise SetupError(
            f"Cannot keep {workspace.shown(path)} out of git without editing your {ignore_file}.",
            f"Run `{folder.refusal or 'git init'}` first, so that aoc can use .git/info/exclude.",
        )
    if _is_still_visible(workspace, folder, path.name):
        raise SetupError(
            f"Git would publish {workspace.shown(path)}: a line that starts with `!` says so.",
            f"Add the line /{escaped(path.name)} to the end of {ignore_file}. If you mean to "
            "commit inputs, set `commit_inputs = true` under [tool.aoc] in pyproject.toml.",
        )


def hide_inputs_folder(workspace: Workspace) -> Path | None:
    """Make git ignore the inputs that `inputs/` holds or will hold. Returns `info/exclude`."""
    folder = GitFolder(workspace.inputs, workspace.root)
    rules = [*IN_ANY_YEAR, ANSWERS, OLD_COPIES, EVERY_TEXT_FILE]
    committed = _to_commit(workspace, folder, rules)
    _write_shared_ignore_file(workspace, commits_inputs=bool(committed))
    if not _ignores_everything(workspace):
        committed.append(EVERY_TEXT_FILE)  # The user may keep examples or notes here.
    folder.exclude([rule for rule in rules if rule not in committed], committed)

    # What follows catches up with files that the user saved by hand.
    for year in workspace.inputs.glob(f"{YEAR}/"):
        _hide(workspace, GitFolder(year, workspace.root), IN_A_YEAR, may_edit=False)
    if any(workspace.inputs.glob("*.txt")):
        with suppress(AocError):
            names = [day.puzzle.name for day in workspace.catalog.all() if day.puzzle.name]
            named_rules = [rule for name in names for rule in _rules_for_named(name)]
            _hide(workspace, folder, named_rules, may_edit=False)
    return folder.exclude_file


def _rules_for(workspace: Workspace, path: Path) -> list[IgnoreRule]:
    in_a_year = path.parent.parent == workspace.inputs and re.fullmatch(YEAR, path.parent.name)
    if in_a_year and re.fullmatch(r"[0-9]{2}(\.answers\.json|(\..+)?\.txt)", path.name):
        return list(IN_A_YEAR)
    this_file = _rule_for_name(path.name)
    if path.parent == workspace.inputs and path.name.endswith((".txt", ".answers.json")):
        return [this_file, *_rules_for_named(path.name.partition(".")[0]), ANSWERS, OLD_COPIES]
    return [this_file]


def _rule_for_name(name: str) -> IgnoreRule:
    return IgnoreRule(escaped(name), name)


def _rules_for_named(name: str) -> list[IgnoreRule]:
    """The rules for a puzzle outside the calendar: `modten.txt` and `modten.friend.txt`."""
    further_inputs = IgnoreRule(f"{escaped(name)}.*.txt", f"{name}.friend.txt")
    return [_rule_for_name(f"{name}.txt"), further_inputs]


def _to_commit(
    workspace: Workspace, folder: GitFolder, rules: Sequence[IgnoreRule]
) -> list[IgnoreRule]:
    """The rules that must not apply, because the user has chosen to commit those files."""
    if workspace.settings.commit_inputs:
        return [rule for rule in rules if not rule.pattern.endswith(OLD_COPIES.pattern)]
    return folder.encrypted(rules)


def _is_still_visible(workspace: Workspace, folder: GitFolder, name: str) -> bool:
    rules = [_rule_for_name(name)]
    return bool(folder.visible(rules)) and not _to_commit(workspace, folder, rules)


def _hide(
    workspace: Workspace, folder: GitFolder, rules: Sequence[IgnoreRule], *, may_edit: bool
) -> bool:
    """Apply the rules in a place that lasts. Returns whether there was such a place."""
    committed = _to_commit(workspace, folder, rules)
    private = [rule for rule in rules if rule not in committed]
    folder.exclude(private, committed)
    visible = folder.visible(private)
    # Before there is a repository, nothing can undo a line that is added to the user's own file.
    may_add_to_users_file = may_edit and folder.exclude_file is None
    if folder.has_users_ignore_file():
        if folder.folder == workspace.inputs.resolve() and _ignores_everything(workspace):
            return True
        if not may_add_to_users_file:
            return not visible
    # A year's folder is ours, so it gets every rule. They hold even if the repository is replaced.
    is_a_year = folder.folder.parent == workspace.inputs.resolve()
    folder.ignore_here(private if is_a_year else visible, committed)
    return True


def _ignores_everything(workspace: Workspace) -> bool:
    return _ignore_file_of(workspace) == FOR_OUR_OWN_FOLDER


def _ignore_file_of(workspace: Workspace) -> str:
    path = workspace.inputs / IGNORE_FILE
    return os.fsdecode(read_bytes(path)).replace("\r\n", "\n") if path.is_file() else ""


def _write_shared_ignore_file(workspace: Workspace, *, commits_inputs: bool) -> None:
    """Write `inputs/.gitignore`, unless the user has written or changed that file."""
    path = workspace.inputs / IGNORE_FILE
    present = _ignore_file_of(workspace)
    if commits_inputs:
        if present in (FOR_OUR_OWN_FOLDER, FOR_A_SHARED_FOLDER):
            writing.replace(path, FOR_COMMITTED_INPUTS)
    elif present == FOR_COMMITTED_INPUTS:
        writing.replace(path, FOR_A_SHARED_FOLDER)
    elif _holds_users_files(workspace.inputs):
        writing.create(path, FOR_A_SHARED_FOLDER)
    elif writing.create(path, FOR_OUR_OWN_FOLDER):
        writing.create(workspace.inputs / "README.md", README)


def _holds_users_files(folder: Path) -> bool:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return any(
        not path.relative_to(folder).parts[0].startswith(".") and path.name != IGNORE_FILE
        for path in files
    )
