"""Something to solve: an example or a real input, with what is known about it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from aoc.core.solution import Solution

Params = Mapping[str, object]
NO_PARAMS: Params = {}


class Size(NamedTuple):
    """A quantity that a page gives twice."""

    in_example: int
    in_real_input: int


class Origin(Enum):
    EXAMPLE = auto()
    OWN_INPUT = auto()
    FURTHER_INPUT = auto()
    """A friend's, or another account's."""
    FILE = auto()
    """Named on the command line, and so perhaps a sample."""
    MADE = auto()
    """By a generator, or by cutting another."""


class Case(NamedTuple):
    label: str
    text: str
    expected: Mapping[int, str] = {}
    params: Params = NO_PARAMS
    optional_params: Params = NO_PARAMS
    """Passed where they are declared, and no error where they are not."""
    origin: Origin = Origin.MADE
    guessed: bool = False
    maybe_answers: Mapping[int, Sequence[str]] = {}
    """By part, the other values on the page that a guessed answer could have been."""
    maybe_params: Mapping[str, Size] = {}
    path: Path | None = None
    stamp: str = ""
    """Of that file, as it was read."""
    ending: str | None = None
    """The newlines after the text, in a file that the user saved."""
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
        """An example is only for the parts that it has an answer for."""
        return not self.is_example or part in self.expected

    def is_for(self, impl: str, part: int) -> bool:
        name = impl.partition("@")[0]  # In another revision or interpreter, it is the same.
        return self.covers(part) and not (
            self.skip and {name, f"part{part}", f"{name}:part{part}"}.intersection(self.skip)
        )

    def only(self, part: int) -> "Case":
        others = {part: self.maybe_answers[part]} if part in self.maybe_answers else {}
        return self._replace(expected={part: self.expected[part]}, maybe_answers=others)


class Output(Enum):
    """Where a solution's prints go."""

    DIRECT = auto()
    """Straight to our own streams, which only one job at a time may do."""
    RELAYED = auto()
    """Through `Progress.printed`, in the order of the jobs."""
    DISCARDED = auto()


class Limits(NamedTuple):
    timeout: float | None = None
    """For each answer."""
    memory: float | None = None
    """Resident bytes, children included. None is a share of the machine's; infinity is none."""


class Probes(NamedTuple):
    post_mortem: bool = False
    memory: bool = False
    profile: bool = False
    profile_path: Path | None = None
    trace: bool = False
    hash_seed: int | None = None
    """Python reads it as it starts, so such a job has a server to itself."""


class Plan(NamedTuple):
    """How a solution is given a case."""

    input_path: str | None = None
    also_at: tuple[str, ...] = ()
    argument: bool = False
    folder: str | None = None
    """The working folder, where it is not the one that its source suggests."""
    ending: str | None = None
    """The newlines after the text, where that is not left to the case."""
    needs_stage: bool = False
    also_brought: tuple[str, ...] = ()
    """Folders that it writes in, of which a stage would otherwise link some."""
    redirected: tuple[str, ...] = ()
    """Each spelling of the workspace's folder by which it reaches the real one."""
    embeds_input: bool = False
    """Its build reads the input."""
    replaces_samples: bool = False
    token_paths: tuple[str, ...] = ()
    token_variables: tuple[str, ...] = ()
    unchecked: tuple[int, ...] = ()
    """The lines of the assertions that are left out."""
    retries: tuple[tuple[str, str], ...] = ()
    """The name of each rule that led here, and what it changed, in words that follow "with"."""
    doubt: str | None = None

    @property
    def input_paths(self) -> tuple[str, ...]:
        return (self.input_path, *self.also_at) if self.input_path else self.also_at

    @property
    def has_placeholders(self) -> bool:
        return bool(self.token_paths or self.token_variables)


class Job(NamedTuple):
    solution: Solution
    cases: Sequence[Case]
    """With none, the solution is only loaded, and there is a result only if that fails."""
    part: int | None = None
    """The one part that is wanted, of a solution that answers both."""
    limits: Limits = Limits()
    probes: Probes = Probes()
    output: Output = Output.DIRECT
    preloads: bool = False
    """Libraries are loaded once for all such jobs: quicker, but import times then mean little."""
    batch_seconds: float | None = None
    """If set, the cases share a process, and the job ends at a failure or after this long."""
    may_share: bool = False
    """Where there is no fork, it may have a process that its puzzle's other such jobs have used."""
    rebuilds: bool = False
    is_users_own: bool = False
    """They asked for this run on their own input, so it may change their files. No other may."""

    @property
    def parts(self) -> tuple[int, ...]:
        return (self.part,) if self.part else self.solution.parts

    def parts_on(self, case: Case) -> list[int]:
        return [part for part in self.parts if case.is_for(self.solution.name, part)]


class Progress:
    def note(self, message: str) -> None:
        """Something worth a line of its own."""

    def confirm(self, question: str) -> bool:
        """No, where there is nobody to ask."""
        return False

    def running(self, label: str, seconds: float) -> None:
        """Called several times a second while a solution runs."""

    def printed(self, job: Job, case: Case | None, text: str, *, to_stderr: bool) -> None:
        """A piece of a solution's output, which need not end a line."""

    def has_enough(self, job: Job) -> bool:
        """Asked from any thread. If so, the job is ended, and what it has printed is read."""
        return False

    def stopped(self) -> None:
        """The solution has given a result, or has ended."""

    def lend_terminal(self) -> None:
        """A debugger, or a call of `input`, has the terminal until the next `stopped`."""

    def waiting(self, label: str, seconds_left: float) -> None:
        """Called several times a second during a countdown."""

    def advanced(self, label: str, fraction: float) -> None:
        """A long task is this far along."""

    def clear(self) -> None:
        """The countdown or the long task is over."""
