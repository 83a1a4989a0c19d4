"""What travels between the command and a worker, on pipes of their own."""

import os
import pickle
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from aoc.registry.catalog import Day
from aoc.values.answer import Answer
from aoc.values.case import NO_PARAMS, Params
from aoc.values.result import HotSpot, Status, Times


class Output(Enum):
    """Where a solution's prints go."""

    INHERIT = auto()
    STDERR = auto()
    DISCARD = auto()


class Source(Enum):
    FUNCTION = auto()
    SIBLING = auto()
    PLUGIN = auto()


class Solver(NamedTuple):
    """One implementation of one part."""

    impl: str
    part: int
    source: Source = Source.FUNCTION


class Instruments(NamedTuple):
    post_mortem: bool = False
    memory: bool = False
    profile: bool = False
    profile_path: Path | None = None


class Describe(NamedTuple):
    """Replies once, with the (name, part) pairs of the day's module or of a sibling."""

    day: Day
    sibling: str | None = None


class Solve(NamedTuple):
    """Replies with a `Solved` for each text, until `stop_after` seconds have gone."""

    day: Day
    solver: Solver
    texts: Sequence[str]
    params: Params = NO_PARAMS
    optional_params: Params = NO_PARAMS
    instruments: Instruments = Instruments()
    stop_after: float = float("inf")


class Generate(NamedTuple):
    """Replies with an input for each seed, or once with None if the day has no generator."""

    day: Day
    size: int
    seeds: Sequence[str]
    stop_after: float = float("inf")


Job = Describe | Solve | Generate


class Order(NamedTuple):
    job: Job
    output: Output
    preload: frozenset[str] | None
    """Libraries to import before the fork, or None if the import is being timed."""


class Solved(NamedTuple):
    answer: Answer | None
    times: Times | None = None
    """None when there is no such function."""
    peak_bytes: int | None = None
    hot_spots: tuple[HotSpot, ...] = ()
    undeclared: tuple[str, ...] = ()
    """Optional parameters that the solution does not take."""


class Failure(NamedTuple):
    """Takes the place of a reply, and ends the job."""

    status: Status
    message: str
    traceback: str | None = None
    hint: str | None = None


DEBUGGER_QUIT = Failure(Status.ERROR, "The debugger was quit.")


class Event(Enum):
    STARTED = auto()  # With the process id.
    REPLY = auto()
    DEBUGGING = auto()  # With whether the debugger has the terminal now.
    STACK = auto()
    FINISHED = auto()  # With the libraries worth preloading.
    EXITED = auto()  # With the exit status.


HEADER_BYTES = 8


class Channel:
    """The sending end of a pipe of messages."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.owner = os.getpid()

    def send(self, *message: object) -> None:
        if os.getpid() != self.owner:  # A process that the solution forked has nothing to report.
            return
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self.stream.write(len(data).to_bytes(HEADER_BYTES) + data)
        self.stream.flush()


def receive(stream: BinaryIO) -> Any:
    """The next message, or None when the other end has gone."""
    size = int.from_bytes(stream.read(HEADER_BYTES))
    data = stream.read(size)
    return pickle.loads(data) if size and len(data) == size else None
