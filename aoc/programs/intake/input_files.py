"""How a program takes its input, as far as the settings and its source can say.

A program has one input path at most. It is the path that the settings name, or else the first file
that the program reaches for and that is plainly meant as its input.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import AocError
from aoc.guest.paths import is_inside
from aoc.inputs import file_names
from aoc.inputs.cases import stored_case
from aoc.inputs.file_names import Likeness
from aoc.model.job import Case
from aoc.model.solution import Solution
from aoc.programs.intake.source_clues import SourceClues
from aoc.workspace.session import Session

SETTINGS, SOURCE, TRIAL = "the settings", "its source", "a trial"


class Intake(NamedTuple):
    """How one program takes its input. It is the same for every case."""

    found_by: str
    path: str | None = None
    """The file that it opens for its input."""
    folder: Path | None = None
    """The working folder that it needs, if a trial has shown that to be another one."""
    also_at: tuple[str, ...] = ()
    """Other places to which the same relative path may lead, until a trial has shown which."""
    takes_argument: bool = False
    reads_argument: bool = False
    """Whether a trial saw the program read its argument, which could otherwise be an output."""
    is_piped: bool = False
    """Whether the case is on standard input."""
    is_confirmed: bool = False
    """Whether the program is known to reach for `path`. No file is created on a guess."""
    overwrites_path: bool = False
    """Whether the program writes `path` before it reads it, as a downloader does."""
    ending: str | None = None
    """The newlines that it needs after its input, if a trial has shown that."""

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.also_at) if self.path else ()


class InputFiles:
    """Judges which of the files around one program are its input."""

    def __init__(self, solution: Solution, clues: SourceClues, session: Session) -> None:
        assert solution.file
        self.solution, self.clues, self._file = solution, clues, solution.file
        self.session = session
        self._folders = list(
            dict.fromkeys([solution.context.folder or Path.cwd(), self._file.parent])
        )
        self.own_input = _stored_input(session, solution)
        """The user's own input for this day, if the workspace has it."""

    def places(self, names: Iterable[str], *more_folders: Path) -> list[str]:
        """Where relative names could lead: from the working folder, or from the program's own."""
        folders = [*self._folders, *more_folders]
        return list(dict.fromkeys(os.path.normpath(f / name) for name in names for f in folders))

    def likeliest(self) -> str | None:
        """The input path that the settings or the source suggest, preferring one that exists."""
        if setting := self.solution.context.input:
            places = self.places([setting], self.solution.root)
            return next(filter(os.path.isfile, places), places[0])
        named = [
            path
            for path in self.places(self.clues.paths)
            if self._is_meant(path) and (os.path.isfile(path) or self._is_surely_meant(path))
        ]

        def rank(path: str) -> tuple[bool, bool, int, int]:
            # On day 2, `input.txt` comes before `input2.txt`.
            is_own = self.is_own_file(path)
            return not is_own, not os.path.isfile(path), -self.likeness(path), len(path)

        return min(named, key=rank, default=None)

    def is_input(self, path: str, known: str | None) -> bool:
        """Whether a file that the program reaches for has a better claim than the `known` path."""
        if setting := self.solution.context.input:
            tail = os.path.normpath(setting).replace(os.pardir + os.sep, "")
            return path == tail or path.endswith(os.sep + tail)
        if self.is_own_file(path):
            return True
        is_as_likely = known is None or self.likeness(path) >= self.likeness(known)
        return is_as_likely and self._is_meant(path)

    def other_inputs(self, paths: Iterable[str], known: Iterable[str]) -> list[str]:
        """Those of `paths` that exist and are named like inputs, apart from the `known` ones."""
        others = sorted({*paths} - {*known})
        return [p for p in others if self.likeness(p) >= Likeness.SOME and os.path.isfile(p)]

    def likeness(self, path: str) -> Likeness:
        return file_names.likeness(self._as_written(path), self.solution.puzzle)

    def is_sample(self, path: str) -> bool:
        return file_names.is_sample(self._as_written(path))

    def is_own_file(self, path: str) -> bool:
        """Whether this is the very file from which aoc reads the user's input."""
        with suppress(OSError):
            return bool(
                self.own_input and self.own_input.path and self.own_input.path.samefile(path)
            )
        return False

    def _is_surely_meant(self, path: str) -> bool:
        return self.likeness(path) is Likeness.SURE and file_names.is_surely_a_file(path)

    def _is_meant(self, path: str) -> bool:
        """Whether a name means the input. A vague name loses to any better sign in the source."""
        likeness, puzzle = self.likeness(path), self.solution.puzzle
        if likeness is Likeness.SURE:
            return True
        if likeness < Likeness.SOME or not is_inside(path, str(self.solution.root)):
            return False
        rivals = (name for name in self.clues.paths if "." in os.path.basename(name).lstrip("."))
        is_best = all(file_names.likeness(rival, puzzle) <= likeness for rival in rivals)
        return is_best and not self.clues.has_other_source

    def _as_written(self, path: str) -> str:
        """The part of a path that the program's author chose, without the folders above it."""
        if is_inside(path, str(self.solution.root)):
            return os.path.relpath(path, self._file.parent)
        return os.sep.join(path.split(os.sep)[-2:])


def _stored_input(session: Session, solution: Solution) -> Case | None:
    with suppress(AocError):  # A run on that input says what is wrong with it.
        return stored_case(session, solution.puzzle)
    return None
