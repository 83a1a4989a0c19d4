"""Telling git to ignore files, in a way that lasts when the user resets their working tree.

A line in an ordinary `.gitignore` does not last: `git restore .` undoes the line, and
`git clean -fd` or `git stash -u` removes the whole file if it is untracked. Two places do last:

- `.git/info/exclude`, which is used whenever there is a repository.
- A `.gitignore` that ignores itself, in the same folder as the file. It is used before there is
  a repository, and when a line such as `!*.txt` in a folder above overrules `info/exclude`.
"""

import os
import re
import subprocess
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.reading import read_bytes

IGNORE_FILE = ".gitignore"
IGNORES_ITSELF = f"/{IGNORE_FILE}"
HEADING = "# aoc keeps these puzzle inputs private"
ENDING = "# End of aoc's lines"
# Git sets these for a hook. They would point our questions at the wrong repository or folder.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class IgnoreRule(NamedTuple):
    pattern: str
    """A gitignore pattern, relative to the folder that the rule is for."""
    sample: str
    """The name of one file that the pattern matches. Git answers questions about this name."""


def escaped(name: str) -> str:
    """A pattern that matches this name. A pattern cannot hold a line break, so `?` matches one."""
    return re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[ ]", r"\\\g<0>", name))


def command_to_trust(said: str) -> str | None:
    """The command that git suggests when it complains of "dubious ownership", in any language."""
    command = re.search(r"git config --global --add safe\.directory .*", said)
    return command[0].strip() if command else None


class GitFolder:
    """One folder as git sees it. The folder need not exist yet, nor be in a repository."""

    def __init__(self, folder: Path, workspace_root: Path) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.exclude_file: Path | None = None
        """The repository's `info/exclude`. It is None outside a repository, or without git."""
        self.repository: Path | None = None
        """The top folder of the repository, if there is one."""
        self.refusal: str | None = None
        """The command with which to make git trust a repository that belongs to another user."""
        self._top = next(path for path in (self.folder, *self.folder.parents) if path.is_dir())
        if top := self._git("rev-parse", "--show-toplevel").removesuffix("\n"):
            self._top = self.repository = Path(os.path.realpath(top))
            exclude_file = self._git("rev-parse", "--git-path", "info/exclude")
            self.exclude_file = self._top / exclude_file.removesuffix("\n")
        # One repository can hold several workspaces, so each has its own block of lines.
        root = Path(os.path.realpath(workspace_root))
        place = root.relative_to(self._top).as_posix() if root.is_relative_to(self._top) else "."
        self._heading = f"{HEADING}, for the workspace in {escaped(place)}"

    def is_tracked(self, name: str) -> bool:
        if not self.exclude_file:
            return False
        return bool(self._git("--literal-pathspecs", "ls-files", "--", self._from_top(name)))

    def encrypted(self, rules: Sequence[IgnoreRule]) -> list[IgnoreRule]:
        """The rules whose files git-crypt would encrypt."""
        fields = self._ask_about(rules, "check-attr", "filter")
        filters = dict(zip(fields[::3], fields[2::3], strict=False))
        return [
            rule
            for rule in rules
            if filters.get(self._from_top(rule.sample), "").startswith("git-crypt")
        ]

    def visible(self, rules: Sequence[IgnoreRule]) -> list[IgnoreRule]:
        """The rules whose files git does not ignore. Outside a repository, that is all of them."""
        ignored = self._ask_about(rules, "check-ignore", "--no-index")
        return [rule for rule in rules if self._from_top(rule.sample) not in ignored]

    def exclude(self, add: Sequence[IgnoreRule], remove: Sequence[IgnoreRule]) -> None:
        """Change our lines in the repository's `info/exclude`, if there is a repository."""
        if self.exclude_file:
            steps = self.folder.relative_to(self._top).parts
            prefix = "".join(f"/{escaped(step)}" for step in steps)
            _edit_block(
                self.exclude_file, self._heading, _lines(prefix, add), _lines(prefix, remove)
            )

    def has_users_ignore_file(self) -> bool:
        path = self.folder / IGNORE_FILE
        return os.path.lexists(path) and not _content(path).startswith(HEADING)

    def ignore_here(self, add: Sequence[IgnoreRule], remove: Sequence[IgnoreRule]) -> None:
        """Change our lines in the folder's own `.gitignore`, which is created if it is needed."""
        itself = [IGNORES_ITSELF] if add and not self.has_users_ignore_file() else []
        _edit_block(
            self.folder / IGNORE_FILE, HEADING, [*itself, *_lines("", add)], _lines("", remove)
        )

    def _from_top(self, name: str) -> str:
        """The path starts with `./`, because git would read a leading `:` as an instruction."""
        return f"./{(self.folder / name).relative_to(self._top).as_posix()}"

    def _ask_about(self, rules: Sequence[IgnoreRule], *command: str) -> list[str]:
        if not (self.exclude_file and rules):
            return []
        paths = "".join(f"{self._from_top(rule.sample)}\0" for rule in rules)
        return self._git(*command, "-z", "--stdin", given=paths).split("\0")

    def _git(self, *arguments: str, given: str = "") -> str:
        """What git prints. That is nothing if git is not installed, or finds no repository."""
        environment = {name: os.environ[name] for name in os.environ if name not in HOOK_VARIABLES}
        try:
            finished = subprocess.run(
                ["git", *arguments],
                cwd=self._top,
                env=environment,
                input=os.fsencode(given),
                capture_output=True,
            )
        except OSError:
            return ""
        self.refusal = self.refusal or command_to_trust(os.fsdecode(finished.stderr))
        return os.fsdecode(finished.stdout)


def _lines(prefix: str, rules: Sequence[IgnoreRule]) -> list[str]:
    return [f"{prefix}/{rule.pattern}" for rule in rules]


def _content(path: Path) -> str:
    """Git reads an ignore file as bytes, so bytes that are not UTF-8 are carried through."""
    return os.fsdecode(read_bytes(path)) if path.is_file() else ""


def _edit_block(path: Path, heading: str, add: Sequence[str], remove: Collection[str]) -> None:
    """Add and remove lines between our heading and our ending. No other line is touched."""

    def changed(text: str) -> str:
        block = re.search(rf"(?ms)^{re.escape(heading)}\r?\n(.*?)^{re.escape(ENDING)}", text)
        old = block[1].replace("\r", "").split("\n")[:-1] if block else []
        new = [line for line in dict.fromkeys([*old, *add]) if line not in remove]
        if new == old:
            return text
        lines = "".join(f"{line}\n" for line in new)
        if block:
            return text[: block.start(1)] + lines + text[block.end(1) :]
        return f"{writing.with_blank_line(text)}{heading}\n{lines}{ENDING}\n"

    if changed(text := _content(path)) != text:  # Nearly always false, which spares the lock.
        with writing.editing(path):
            writing.replace(path, os.fsencode(changed(_content(path))))
