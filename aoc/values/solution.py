"""A solution is data: what it answers, where it is, and how to run it."""

from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from aoc.values.puzzle import PuzzleId

Takes = Literal["text", "lines", "file", "path", "nothing"]
ParseRule = Literal["always", "never", "if own", "if it fits"]

CODE_SUFFIXES = (".py", ".so", ".pyd")


class Interpreter(NamedTuple):
    path: str
    why: str
    """How it was chosen, in words that follow "from"."""
    was_found: bool = False
    """Nobody asked for it, so what does not load there may run in ours."""


class Shape(StrEnum):
    PART = "part"
    GIVEN_THE_PART = "given the part"
    BOTH_PARTS = "both parts"
    PLUGIN = "plugin"


class Call(NamedTuple):
    """We call it, and it returns answers."""

    function: str
    """A function of the module, or `Class.method`."""
    shape: Shape = Shape.PART
    takes: Takes = "text"
    parse: ParseRule = "never"
    """When the module's `parse` is the hook. An imported one may be just a library's."""
    peers: tuple[str, ...] = ()
    """The day's modules, the default's first, which between them declare its parameters."""


class Program(NamedTuple):
    """It runs, and prints answers: a Python script, or with `run` a command in any language."""

    run: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    build_folder: Path | None = None
    answers: str | None = None
    """A regular expression for its output."""
    argument: bool = False
    """Whether a script wants the input's path as its first argument."""
    may_print_both: bool = False
    """It answers one part only because another file is named for the other."""


class Habitat(NamedTuple):
    """What the solution's author would have had around it."""

    module: str = ""
    folder: Path | None = None
    """The working folder; None leaves it as it is."""
    first: tuple[Path, ...] = ()
    """Where imports look before the standard library."""
    later: tuple[Path, ...] = ()
    """Where they look after it, and before installed packages."""
    offers_files: bool = False
    """Whether a path that looks like the input leads to the case in hand."""
    input: str | None = None
    """The one path that does, if the settings name it."""
    newline: bool | None = None
    """Whether an input file ends with one. None: it does, unless that is what breaks it."""
    reads_examples: bool = False
    """Whether it asks aocd for them."""


class Solution(NamedTuple):
    puzzle: PuzzleId
    name: str
    parts: tuple[int, ...]
    """Those that one run answers."""
    root: Path
    file: Path | None
    """None for an installed plugin, and for a notebook's functions."""
    python: Interpreter
    way: Call | Program
    habitat: Habitat = Habitat()

    @property
    def is_plugin(self) -> bool:
        return isinstance(self.way, Call) and self.way.shape is Shape.PLUGIN

    @property
    def takes_params(self) -> bool:
        return isinstance(self.way, Call) and not self.is_plugin

    @property
    def is_command(self) -> bool:
        return isinstance(self.way, Program) and bool(self.way.run)

    @property
    def place(self) -> str:
        """Its file, as messages name it."""
        if self.file:
            return shown(self.file, self.root)
        return f"The plugin {self.name}" if self.is_plugin else "Your code"

    def place_of(self, function: str) -> str:
        return f"{self.place}: {function}" if function and not self.is_plugin else self.place


def shown(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
