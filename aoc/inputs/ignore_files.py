"""Our lines in git's ignore files, and what git says about a folder.

Each pattern is written in two places. A `.gitignore` protects a fresh clone, and works before there
is a repository. `.git/info/exclude` outlasts `git restore`, `git stash -u` and `git clean -fd`.
"""

import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path, PurePath

from aoc.basics import writing
from aoc.basics.git import git
from aoc.basics.text_files import read_bytes

IGNORE_FILE = ".gitignore"
SUBMODULE = "160000"
HEADING = "# aoc keeps these puzzle inputs private"
ENDING = "# End of aoc's lines"
DIGIT = "[0-9]"
DAY_NUMBER = r"(?<![0-9])[0-9]{1,2}(?![0-9])"


class GitFolder:
    """One folder as git sees it. The folder need not exist yet, nor be in a repository."""

    def __init__(self, folder: Path, workspace_root: Path) -> None:
        self._folder, self._root = Path(os.path.realpath(folder)), workspace_root.resolve()
        nearest = next(path for path in (self._folder, *self._folder.parents) if path.is_dir())
        top = git(nearest, "rev-parse", "--show-toplevel").text
        self.top = Path(os.path.realpath(top)) if top else None
        """The top folder of the repository, if there is one."""

    def ignore(self, patterns: list[str], *, and_no_others: bool = False) -> None:
        """Add patterns to the folder's `.gitignore`, and to the repository's `info/exclude`."""
        edit_our_lines(self._folder / IGNORE_FILE, HEADING, patterns, lambda _: and_no_others)
        self.exclude(patterns, and_no_others=and_no_others)

    def exclude(self, patterns: list[str], *, and_no_others: bool = False) -> None:
        if self.top is None:
            return
        # One repository can hold several workspaces, so each has its own block of lines.
        is_inside = self._root.is_relative_to(self.top)
        place = self._root.relative_to(self.top).as_posix() if is_inside else "."
        prefix = "".join(f"/{escaped(step)}" for step in self._folder.relative_to(self.top).parts)
        edit_our_lines(
            self.top / git(self.top, "rev-parse", "--git-path", "info/exclude").text,
            f"{HEADING}, for the workspace in {escaped(place)}",
            [f"{prefix}/{pattern.removeprefix('/')}" for pattern in patterns],
            lambda line: and_no_others and line.startswith(f"{prefix}/"),
        )

    def is_tracked(self, name: str) -> bool:
        return self._folder / name in self._modes

    def is_visible(self, name: str) -> bool:
        return self.top is not None and not self._ask([name], "check-ignore", "--no-index")

    def absent_submodule(self) -> Path | None:
        """The submodule that this folder is in, if that submodule is not checked out."""
        folders = (self._folder, *self._folder.parents)
        return next((folder for folder in folders if self._modes.get(folder) == SUBMODULE), None)

    def encrypted(self, names: list[str]) -> set[str]:
        """The names that git-crypt is meant to encrypt."""
        filters = zip(names, self._filters(names), strict=False)
        return {name for name, its_filter in filters if its_filter.startswith("git-crypt")}

    def can_encrypt(self, name: str) -> bool:
        """Whether the file's filter is set up. In a clone, `git-crypt unlock` does that."""
        assert self.top
        return bool(git(self.top, "config", f"filter.{self._filters([name])[0]}.clean").text)

    @cached_property
    def _modes(self) -> dict[Path, str]:
        """The mode of each file and submodule that the repository tracks."""
        if self.top is None:
            return {}
        entries = git(self.top, "ls-files", "--stage", "-z").names
        return {self.top / entry.partition("\t")[2]: entry.partition(" ")[0] for entry in entries}

    def _filters(self, names: list[str]) -> list[str]:
        return self._ask(names, "check-attr", "filter")[2::3]

    def _ask(self, names: list[str], *command: str) -> list[str]:
        if self.top is None:
            return []
        folder = self._folder.relative_to(self.top)
        # Each path starts with `./`, because git would read a leading `:` as an instruction.
        paths = "".join(f"./{(folder / name).as_posix()}\0" for name in names)
        return git(self.top, *command, "-z", "--stdin", given=os.fsencode(paths)).names


def escaped(name: str) -> str:
    """A pattern that matches this name. A pattern cannot hold a line break, so `?` matches one."""
    return re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[ ]", r"\\\g<0>", name))


def for_any_day(path: str) -> list[str]:
    """The patterns that match a path with any other day's or year's numbers in it.

    `day7/input.txt` gives `day[0-9]/input.txt` and `day[0-9][0-9]/input.txt`.
    """
    spellings = [path, re.sub(DAY_NUMBER, "0", path), re.sub(DAY_NUMBER, "00", path)]
    return [re.sub(DIGIT, DIGIT, escaped(each)) for each in dict.fromkeys(spellings)]


def patterns_for(path: PurePath) -> list[str]:
    """The patterns that cover an input and the other days' inputs, wherever their days are moved.

    They go by the file's name. A name such as `01.txt` in a folder that the days share keeps that
    folder, so that `examples/01.txt` can still be committed. So does a name such as `input`, which
    could also be that of a folder of code.
    """
    folder = path.parent.name
    is_in_a_days_folder = re.search(DAY_NUMBER, folder)
    if is_in_a_days_folder and not path.suffix:
        return [f"**/*{DIGIT}*/{pattern}" for pattern in for_any_day(path.name)]
    if path.suffix and (is_in_a_days_folder or not re.search(DIGIT, path.name)):
        return [f"**/{pattern}" for pattern in for_any_day(path.name)]
    if not folder:
        return [f"/{pattern}" for pattern in for_any_day(path.name)]
    return [f"**/{pattern}" for pattern in for_any_day(f"{folder}/{path.name}")]


def content_of(path: Path) -> str:
    """Git reads an ignore file as bytes, so bytes that are not UTF-8 are carried through."""
    return os.fsdecode(read_bytes(path)) if path.is_file() else ""


def our_lines(text: str, heading: str) -> list[str]:
    block = _block_in(text, heading)
    return block[1].replace("\r", "").split("\n")[:-1] if block else []


def edit_our_lines(
    path: Path, heading: str, wanted: list[str], is_removed: Callable[[str], bool]
) -> None:
    """Add and remove lines between our heading and our ending. No other line is touched."""

    def changed(text: str) -> str:
        old = our_lines(text, heading)
        kept = [line for line in old if line in wanted or not is_removed(line)]
        new = list(dict.fromkeys([*kept, *wanted]))
        if new == old:
            return text
        lines = "".join(f"{line}\n" for line in new)
        if block := _block_in(text, heading):
            return text[: block.start(1)] + lines + text[block.end(1) :]
        return f"{writing.with_blank_line(text)}{heading}\n{lines}{ENDING}\n"

    if changed(text := content_of(path)) != text:  # This is nearly always false, and spares a lock.
        with writing.editing(path):
            writing.replace(path, os.fsencode(changed(content_of(path))))


def _block_in(text: str, heading: str) -> re.Match[str] | None:
    return re.search(rf"(?ms)^{re.escape(heading)}\r?\n(.*?)^{re.escape(ENDING)}", text)
