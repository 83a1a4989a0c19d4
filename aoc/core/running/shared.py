"""What all of a runner's jobs share."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.core.job import Case, Plan, Progress
from aoc.core.running.memory import MemoryWatch
from aoc.core.running.pool import Pool
from aoc.core.running.stage import Stages


class Host(NamedTuple):
    """What a solution may ask of the workspace, and what it may not."""

    input_suffix: str = ".txt"
    examples: Callable[[PuzzleId], list[Case]] = lambda _: []
    secret: tuple[Path, ...] = ()
    written: Path | None = None
    """Where files go that a run has written, and that must not land in the workspace."""
    keep_stdout_clean: bool = False
    """What solutions print goes to stderr."""
    confirmed_forms: Callable[[], set[str]] = set


class Shared:
    def __init__(self, progress: Progress, host: Host) -> None:
        self.progress, self.host = progress, host
        self.pool, self.memory, self.stages = Pool(), MemoryWatch(), Stages()
        self.sources: dict[Path | None, tuple[str, ...]] = {}
        """For each solution's file, those that it last imported."""
        self.forget()

    def forget(self) -> None:
        """What is learnt of solutions holds only until they are edited."""
        self.code: dict[str, str] = {}
        """A stamp for each source file that any job has loaded."""
        self.plans: dict[tuple[object, ...], Plan] = {}
        self.moved: set[tuple[Path | None, str]] = set()
        """The files that did not load in the interpreter found for them, and run in ours."""
        self.example_outputs: dict[tuple[object, ...], str] = {}
        self.withheld: dict[tuple[object, ...], dict[str, Path | None]] = {}
        self.built: set[str] = set()
        self._said: set[object] = set()

    def say_once(self, subject: object, message: str) -> None:
        if subject not in self._said:
            self._said.add(subject)
            self.progress.note(message)
