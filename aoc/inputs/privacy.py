"""Keeping inputs out of git. The site asks that inputs are never published.

We write patterns that cover the inputs, and then ask git whether they work. If git could still
publish a file, that file is not written, and the error says what to change.
"""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.inputs.ignore_files import (
    HEADING,
    IGNORE_FILE,
    GitFolder,
    content_of,
    edit_our_lines,
    escaped,
    for_any_day,
    our_lines,
    patterns_for,
)
from aoc.workspace.settings import Workspace

MOST_NAMED = 3
YEAR = "[0-9][0-9][0-9][0-9]"
# Each pattern for inputs/ comes with one name that it matches, which git is asked about.
IN_INPUTS = {
    f"/{YEAR}/[0-9][0-9].txt": "2015/01.txt",
    f"/{YEAR}/[0-9][0-9].*.txt": "2015/01.friend.txt",
    "**/*.answers.json": "2015/01.answers.json",
}
# These hold inputs too, and nobody means to commit them: an old copy, and what a kill may leave.
OLD_COPIES, HALF_WRITTEN = f"**/*.txt{writing.OLD_SUFFIX}*", "**/.*.????????.tmp"
IGNORES_EVERYTHING = "*\n!.gitignore\n!README.md\n"
README = """\
# Inputs

Puzzle inputs and their known answers live here. Advent of Code asks that inputs stay out of
published repositories, so git ignores them.
"""
# Releases up to 0.4 wrote inputs/.gitignore with these lines, and with no ending after them.
STORED_BY_0_4 = "# Puzzle inputs and their answers stay private.\n" + "".join(
    f"/{pattern}\n"
    for pattern in (
        *(f"{YEAR}/[0-9][0-9]{ending}" for ending in (".txt", ".*.txt")),
        *(
            f"{folder}*.{end}"
            for folder in (f"{YEAR}/", "")
            for end in ("answers.json", "txt.old*")
        ),
    )
)
TO_COMMIT = "set `commit_inputs = true` under [tool.aoc] in pyproject.toml"


def hide_file(
    workspace: Workspace, path: Path, *, may_be_tracked: bool = False, alone: bool = False
) -> None:
    """Make git ignore a file, or raise a `SetupError`.

    The other days' files like it are ignored too, unless it is to be hidden `alone`.
    """
    folder, name = GitFolder(path.parent, workspace.root), workspace.shown(path)
    _require_checked_out(workspace, folder)
    is_encrypted = bool(folder.encrypted([path.name]))
    if is_encrypted and not folder.can_encrypt(path.name):
        raise SetupError(
            f"git-crypt is locked in this clone, so git would commit {name} as plain text.",
            "Run `git-crypt unlock` first.",
        )
    is_in_inputs = path.is_relative_to(workspace.inputs)
    is_meant_for_git = is_encrypted or _commits_inputs(workspace, is_in_inputs=is_in_inputs)
    if is_in_inputs:
        hide_inputs_folder(workspace, path)
    # The patterns for `inputs/` cover our own names, and not one such as `inputs/day07.txt`.
    if not is_in_inputs or (not is_meant_for_git and folder.is_visible(path.name)):
        home = folder.top if folder.top and workspace.holds(folder.top) else workspace.root
        from_home = path.relative_to(home) if path.is_relative_to(home) else Path(name)
        wanted = [f"/{escaped(from_home.as_posix())}"] if alone else patterns_for(from_home)
        patterns = [] if is_meant_for_git else wanted
        GitFolder(home, workspace.root).ignore([*patterns, HALF_WRITTEN])
    if is_meant_for_git:
        return
    if folder.is_tracked(path.name):
        if not may_be_tracked:
            raise SetupError(
                f"Git tracks {name}, so your input would be published there.",
                f"Run `git rm --cached {shlex.quote(name)}`. If you mean to commit inputs, "
                f"{TO_COMMIT}.",
            )
    elif folder.is_visible(path.name):
        raise SetupError(
            f"Git would publish {name}: a `!` line in an ignore file overrides our pattern.",
            f"Add the line /{escaped(path.name)} to the end of "
            f"{workspace.shown(path.with_name(IGNORE_FILE))}. If you mean to commit inputs, "
            f"{TO_COMMIT}.",
        )


def hide_inputs_folder(workspace: Workspace, coming: Path | None = None) -> None:
    """Make git ignore the inputs that `inputs/` holds or will hold, with the file that is coming.

    If the user has chosen to commit some of them, our patterns for those are taken away.
    """
    folder = GitFolder(workspace.inputs, workspace.root)
    _require_checked_out(workspace, folder)
    samples = IN_INPUTS | _for_named_puzzles(workspace, coming)
    if workspace.settings.commit_inputs:
        committed = set(samples.values())
    else:
        committed = folder.encrypted(list(samples.values()))
    private = [pattern for pattern, sample in samples.items() if sample not in committed]
    patterns = [*private, OLD_COPIES, HALF_WRITTEN]
    _refresh_patterns_elsewhere(workspace)
    ignore_file = workspace.inputs / IGNORE_FILE
    if committed:
        _take_away_whole_files(workspace)
    elif _is_ours_alone(workspace.inputs) and writing.create(ignore_file, IGNORES_EVERYTHING):
        writing.create(workspace.inputs / "README.md", README)
    if _text_of(ignore_file) == IGNORES_EVERYTHING:
        folder.exclude(patterns)
    else:
        folder.ignore(patterns, and_no_others=bool(committed))


def hide_found_inputs(workspace: Workspace) -> None:
    """Make git ignore the inputs that a repository keeps under its own names, and those to come."""
    if not _commits_inputs(workspace, is_in_inputs=False):
        root = GitFolder(workspace.root, workspace.root)
        names = [workspace.shown(path) for path in workspace.found_inputs()]
        private = sorted({*names} - root.encrypted(names))
        root.ignore([pattern for name in private for pattern in patterns_for(Path(name))])


def hide_if_visible(workspace: Workspace, path: Path, *, alone: bool) -> bool:
    """Hide a file that `git add -A` would newly add. Returns whether it has been hidden."""
    folder, ignore_file = GitFolder(path.parent, workspace.root), workspace.root / IGNORE_FILE
    if folder.top is None:  # Git cannot be asked yet, but the patterns will be there for it.
        before = {HALF_WRITTEN, *our_lines(content_of(ignore_file), HEADING)}
        hide_file(workspace, path, alone=alone)
        return not before.issuperset(our_lines(content_of(ignore_file), HEADING))
    if folder.is_tracked(path.name) or not folder.is_visible(path.name):
        return False
    hide_file(workspace, path, alone=alone)
    return not folder.is_visible(path.name)


def warning_about_tracked(workspace: Workspace, paths: Iterable[Path]) -> str | None:
    """Which of these inputs git tracks as plain text, and the command that ends that."""
    if workspace.bundled or _commits_inputs(workspace, is_in_inputs=False):
        return None
    root = GitFolder(workspace.root, workspace.root)
    tracked = list(filter(root.is_tracked, map(workspace.shown, paths)))
    names = sorted({*tracked} - root.encrypted(tracked))
    if not names:
        return None
    what, words = " and ".join(names), names
    if len(names) > MOST_NAMED:  # Git refuses a pattern that matches nothing, so each is exact.
        what = f"{len(names)} inputs, such as {names[0]}"
        words = list(dict.fromkeys(for_any_day(name)[0] for name in names))
    return (
        f"Git tracks {what}, and the site asks that inputs are not published. To keep the files "
        f"but stop tracking them: git rm --cached {shlex.join(words)}"
    )


def how_to_commit_to_own_repository(workspace: Workspace) -> str | None:
    """A hint for a user whose `inputs/` is a private submodule, where they may want the inputs."""
    if workspace.settings.commit_inputs or not _has_own_repository(workspace):
        return None
    return f"inputs/ is a repository of its own. To commit inputs there, {TO_COMMIT}."


def _commits_inputs(workspace: Workspace, *, is_in_inputs: bool) -> bool:
    """If `inputs/` is a repository of its own, the setting is for that one, which is private."""
    is_covered = is_in_inputs or not _has_own_repository(workspace)
    return workspace.settings.commit_inputs and is_covered


def _has_own_repository(workspace: Workspace) -> bool:
    return os.path.lexists(workspace.inputs / ".git")


def _require_checked_out(workspace: Workspace, folder: GitFolder) -> None:
    """Git cannot check a submodule out into a folder in which anything has been written."""
    if submodule := folder.absent_submodule():
        raise SetupError(
            f"{workspace.shown(submodule)}/ is a git submodule that is not checked out.",
            "Run `git submodule update --init`.",
        )


def _for_named_puzzles(workspace: Workspace, coming: Path | None) -> dict[str, str]:
    """The patterns for puzzles outside the calendar: `modten.txt` and `modten.friend.txt`."""
    names = [coming.name.partition(".")[0]] if coming and coming.parent == workspace.inputs else []
    if any(workspace.inputs.glob("*.txt")):
        names += [day.puzzle.name for day in workspace.registry.all() if day.puzzle.name]
    patterns = {}
    for name in names:
        patterns[f"/{escaped(name)}.txt"] = f"{name}.txt"
        patterns[f"/{escaped(name)}.*.txt"] = f"{name}.friend.txt"
    return patterns


def _refresh_patterns_elsewhere(workspace: Workspace) -> None:
    """Bring the workspace's patterns to a new repository, or take them away if the user asks."""
    patterns = our_lines(content_of(workspace.root / IGNORE_FILE), HEADING)
    if patterns and _commits_inputs(workspace, is_in_inputs=False):
        GitFolder(workspace.root, workspace.root).ignore([HALF_WRITTEN], and_no_others=True)
    elif patterns:
        GitFolder(workspace.root, workspace.root).exclude(patterns)


def _take_away_whole_files(workspace: Workspace) -> None:
    """Take away the lines that we wrote as whole files in `inputs/`, to let inputs be committed."""
    path = workspace.inputs / IGNORE_FILE
    for ours in (IGNORES_EVERYTHING, STORED_BY_0_4):
        if _text_of(path) == ours or _text_of(path).startswith(f"{ours}\n{HEADING}"):
            writing.replace(path, _text_of(path).removeprefix(ours).lstrip("\n"))
    for of_a_year in workspace.inputs.glob(f"{YEAR}/{IGNORE_FILE}"):
        edit_our_lines(of_a_year, HEADING, [], lambda line: line != f"/{IGNORE_FILE}")


def _text_of(path: Path) -> str:
    return content_of(path).replace("\r\n", "\n")


def _is_ours_alone(folder: Path) -> bool:
    """Whether a folder has none of the user's files, such as examples that they want to commit."""
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return all(path.relative_to(folder).parts[0].startswith(".") for path in files)
