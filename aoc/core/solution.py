"""A solution is data: what it answers, where it is, and how to run it."""

from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.guest.protocol import Gives, ParseRule, Takes

CODE_SUFFIXES = (".py", ".so", ".pyd")


class Interpreter(NamedTuple):
    path: str
    why: str
    """How it was chosen, in words that follow "from"."""
    was_found: bool = False
    """Nobody asked for it, so what does not load there may run in ours."""


class Function(NamedTuple):
    """We call it, and it returns answers."""

    function: str
    """A function of the module, or `Class.method`."""
    gives: Gives = "its part"
    takes: Takes = "text"
    parse: ParseRule = "never"
    """When the module's `parse` is the hook. An imported one may be just a library's."""
    peers: tuple[str, ...] = ()
    """The day's modules, the default's first, which between them declare its parameters."""


class Script(NamedTuple):
    """A Python file that is run from the top, and prints answers."""

    answers: str | None = None
    """A regular expression for its output."""
    may_print_both: bool = False
    """It answers one part only because another file is named for the other."""


class Command(NamedTuple):
    """A program in any language, which prints answers."""

    run: tuple[str, ...]
    build: tuple[str, ...]
    build_folder: Path
    project: Path
    """Where the build starts."""
    is_piped: bool
    answers: str | None = None
    samples: tuple[Path, ...] = ()
    """Those that its source names. It may be running on one, instead or as well."""


TIMED_AS = {Script: "script", Command: "process"}


class Setup(NamedTuple):
    """What the solution's author would have had around it."""

    module: str = ""
    folder: Path | None = None
    """The working folder; None leaves it as it is."""
    first: tuple[Path, ...] = ()
    """Where imports look before the standard library."""
    later: tuple[Path, ...] = ()
    """Where they look after it, and before installed packages."""
    may_open_input: bool = False
    input: str | None = None
    """The path at which it does, if the settings name it."""
    ending: str | None = None
    """The newline that ends an input file, or none, if the settings say."""
    may_write: bool = False
    """Its source suggests so. Otherwise it is given a stage only once it is seen to."""
    reads_examples: bool = False
    """Whether it asks aocd for them."""


class Checkout(NamedTuple):
    """A git revision's files, and the repository that they stand for."""

    copy: Path
    original: Path


class Solution(NamedTuple):
    puzzle: PuzzleId
    name: str
    parts: tuple[int, ...]
    """Those that one run answers."""
    root: Path
    file: Path | None
    """None for an installed plugin, and for a notebook's functions."""
    python: Interpreter
    way: Function | Script | Command
    setup: Setup = Setup()
    revision: Checkout | None = None

    @property
    def timed_as(self) -> str | None:
        """What a program's one time is of. A function has a time for each of its stages."""
        return TIMED_AS.get(type(self.way))

    @property
    def is_program(self) -> bool:
        return not isinstance(self.way, Function)

    @property
    def is_command(self) -> bool:
        return isinstance(self.way, Command)

    @property
    def is_plugin(self) -> bool:
        return isinstance(self.way, Function) and self.way.gives == "a plugin's pair"

    @property
    def is_handed_the_case(self) -> bool:
        return isinstance(self.way, Function) and self.way.takes != "nothing"

    @property
    def takes_params(self) -> bool:
        return not (self.is_program or self.is_plugin)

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
