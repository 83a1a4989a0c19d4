"""A solution is data: which parts it answers, where it is, and what kind of code it is."""

from pathlib import Path
from typing import NamedTuple, Protocol

from aoc.basics.calendar import PuzzleId
from aoc.guest.protocol import Gives, ParseRule, Takes


class Interpreter(NamedTuple):
    path: str
    why: str
    """How it was chosen, in words that follow "from", such as "the workspace's .venv"."""


class Function(NamedTuple):
    """The usual kind of solution: a function that we call, and that returns answers."""

    function: str
    """A function of the module, or `Class.method`."""
    gives: Gives = "its part"
    takes: Takes = "text"
    parse: ParseRule = "never"
    """When to call the module's `parse` first. An imported `parse` may be a library's, so it may
    be called only "if own" (defined in a file of the user's) or "if it fits" (takes one
    argument)."""
    peers: tuple[str, ...] = ()
    """All the day's modules, the default's first. Between them they declare its parameters."""

    @property
    def call(self) -> "Function":
        return self

    @property
    def is_command(self) -> bool:
        return False


class Kind(Protocol):
    """What anybody may ask about a solution's kind. `runner.Runnable` adds how to run it."""

    @property
    def call(self) -> Function | None:
        """The function that we call, or None if the solution prints its answers."""

    @property
    def is_command(self) -> bool:
        """Whether the solution runs as a process of its own, which we cannot look inside."""


class Context(NamedTuple):
    """What the solution's author would have had around it."""

    module: str = ""
    folder: Path | None = None
    """The working folder. None means the folder in which aoc was started."""
    first: tuple[Path, ...] = ()
    """The folders in which imports look before the standard library."""
    later: tuple[Path, ...] = ()
    """The folders in which imports look after the standard library, before installed packages."""
    input: str | None = None
    """The path at which it opens its input, if the settings name one."""
    ending: str | None = None
    """The newline that ends its input file, or no newline, if the settings say which."""
    may_write: bool = False
    """Whether the solution's source suggests that it writes files."""
    reads_examples: bool = False
    """Whether the solution asks aocd for the examples."""
    withheld: tuple[str, ...] = ()
    """Files that its runs in a copy go without, such as a cache that the user's own run left."""


class Checkout(NamedTuple):
    """A folder with a git revision's files, and the repository that they came from."""

    copy: Path
    original: Path


class Solution(NamedTuple):
    puzzle: PuzzleId
    name: str
    parts: tuple[int, ...]
    """The parts that one run answers."""
    root: Path
    file: Path | None
    """None for an installed plugin, and for a notebook's functions."""
    python: Interpreter
    kind: Kind
    context: Context = Context()
    revision: Checkout | None = None
    as_itself: "Solution | None" = None
    """For a function whose file has a main block of its own: that file, as a script."""

    @property
    def is_program(self) -> bool:
        """Whether the solution prints its answers, rather than returning them."""
        return self.kind.call is None

    @property
    def is_command(self) -> bool:
        return self.kind.is_command

    @property
    def is_plugin(self) -> bool:
        return self.kind.call is not None and self.kind.call.gives == "a plugin's pair"

    @property
    def is_handed_its_text(self) -> bool:
        """Whether we pass the input to its function, so that it need not find the input itself."""
        return self.kind.call is not None and self.kind.call.takes != "nothing"

    @property
    def takes_params(self) -> bool:
        return not (self.is_program or self.is_plugin)

    @property
    def place(self) -> str:
        """What messages call it, which is usually its file's path."""
        if self.file:
            return shown(self.file, self.root)
        return f"The plugin {self.name}" if self.is_plugin else "Your code"

    def place_of(self, function: str) -> str:
        return f"{self.place}: {function}" if function and not self.is_plugin else self.place


def shown(path: Path | str, root: Path) -> str:
    """A path as messages spell it: from the workspace's folder, if it is inside that."""
    path = Path(path)
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
