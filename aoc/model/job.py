"""What is wanted of a solution.

A `Job` is a solution, some `Case`s and limits. While it runs, the user hears of it through a
`Progress`.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from aoc.guest.protocol import Probes
from aoc.model.solution import Solution

Params = Mapping[str, object]
NO_PARAMS: Params = {}


class Size(NamedTuple):
    """A quantity that a puzzle gives twice, such as 10 steps for the example and 100 for the
    input."""

    in_example: int
    in_real_input: int


class Origin(Enum):
    EXAMPLE = auto()
    OWN_INPUT = auto()
    FURTHER_INPUT = auto()
    """A stored input that is a friend's, or another account's."""
    FILE = auto()
    """A file named on the command line, which may be a sample."""
    MADE = auto()
    """Made by a generator, or by cutting another input down."""


class Case(NamedTuple):
    """Something to solve: an example or a real input, with what is known about it."""

    label: str
    text: str
    expected: Mapping[int, str] = {}
    params: Params = NO_PARAMS
    optional_params: Params = NO_PARAMS
    """Parameters that are passed if the solution declares them, and are no error if it does not."""
    origin: Origin = Origin.MADE
    guessed: bool = False
    maybe_answers: Mapping[int, Sequence[str]] = {}
    """By part, the other values on the page that a guessed answer could have been."""
    maybe_params: Mapping[str, Size] = {}
    path: Path | None = None
    stamp: str = ""
    """The stamp of the file at `path`, when it was read."""
    ending: str | None = None
    """The newlines after the text in the file at `path`."""
    is_stored: bool = False
    """Whether the file at `path` is in the place where aoc stores this day's inputs."""
    skip: tuple[str, ...] = ()
    """What an example is not for: `part2`, an implementation's name, or `NAME:part2`."""

    @property
    def is_example(self) -> bool:
        return self.origin is Origin.EXAMPLE

    @property
    def is_real(self) -> bool:
        return self.origin in (Origin.OWN_INPUT, Origin.FURTHER_INPUT)

    @property
    def all_params(self) -> dict[str, object]:
        return {**self.optional_params, **self.params}

    def covers(self, part: int) -> bool:
        """Whether to run this part on it. An example is only for the parts that it has answers
        to."""
        return not self.is_example or part in self.expected

    def is_for(self, impl: str, part: int) -> bool:
        name = impl.partition("@")[0]  # `fast@HEAD` is skipped wherever `fast` is.
        return self.covers(part) and not (
            self.skip and {name, f"part{part}", f"{name}:part{part}"}.intersection(self.skip)
        )

    def only(self, part: int) -> "Case":
        others = {part: self.maybe_answers[part]} if part in self.maybe_answers else {}
        return self._replace(expected={part: self.expected[part]}, maybe_answers=others)


class Output(Enum):
    """Where a solution's prints go."""

    DIRECT = auto()
    """The prints go straight to our own streams, so only one job may run at a time."""
    RELAYED = auto()
    """The prints go through `Progress.printed`, in the order of the jobs."""
    DISCARDED = auto()


class Limits(NamedTuple):
    timeout: float | None = None
    """The seconds allowed for each answer."""
    memory: float | None = None
    """The resident bytes allowed, children included. None means that all jobs share half of the
    machine's memory, and infinity means no limit."""


class Job(NamedTuple):
    """What is wanted: a solution's answers to some cases, within limits."""

    solution: Solution
    cases: Sequence[Case]
    """If there are no cases, the solution is only loaded, and has a result only if that fails."""
    part: int | None = None
    """The one part that is wanted, of a solution that answers both."""
    limits: Limits = Limits()
    probes: Probes = Probes()
    output: Output = Output.DIRECT
    preloads: bool = False
    """Whether libraries are imported once for many jobs. That is quicker, but hides their cost."""
    batch_seconds: float | None = None
    """If set, the cases share a process, and the job ends at a failure or after this long."""
    may_share: bool = False
    """Where there is no fork, whether it may share a process with other jobs of the same puzzle."""
    is_for_posting: bool = False
    """Whether its answer may be posted, in which case nothing built earlier is trusted."""
    is_users_own: bool = False
    """Whether the user asked for this run on their own input. Only such a run happens in place."""
    has_keyboard: bool = True
    """Whether it may wait for typed input. Among several days, nobody would see its prompt."""
    is_timed: bool = False
    """Whether it goes without the guard's audit hook, which only a solution that has passed a run
    with that hook may do."""
    has_had_its_time: Callable[[], bool] = lambda: False
    """Whether to end the job now and read what it has printed, for a limit that is not known when
    the job starts."""

    @property
    def parts(self) -> tuple[int, ...]:
        return (self.part,) if self.part else self.solution.parts

    def parts_on(self, case: Case) -> list[int]:
        return [part for part in self.parts if case.is_for(self.solution.name, part)]


class Progress:
    """How lower layers say what is going on, without printing. This base class says nothing."""

    def note(self, message: str) -> None:
        """Tell the user something, on a line of its own."""

    @property
    def can_ask(self) -> bool:
        """Whether there is somebody to answer a question."""
        return False

    def confirm(self, question: str) -> bool:
        """Ask the user a question. If there is nobody to ask, the answer is no."""
        return False

    def running(self, label: str, seconds: float) -> None:
        """Called several times a second while a solution runs."""

    def printed(self, job: Job, case: Case | None, text: str, *, to_stderr: bool) -> None:
        """Show a piece of a solution's output, which need not end a line."""

    def has_enough(self, job: Job) -> bool:
        """Whether to end a job now, and read what it has printed so far. Any thread may ask."""
        return False

    def stopped(self) -> None:
        """The solution has given a result, or has ended."""

    def lend_terminal(self) -> None:
        """A debugger, or a call of `input`, has the terminal until the next `stopped`."""

    def waiting(self, label: str, seconds_left: float) -> None:
        """Called several times a second during a countdown."""

    def advanced(self, label: str, fraction: float) -> None:
        """Show how far along a long task is."""

    def clear(self) -> None:
        """The countdown or the long task is over."""
