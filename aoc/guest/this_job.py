"""The job in progress: its order, its case, and the way to the runner.

The processes that a solution starts see the same case, through the scratch folder.
"""

from __future__ import annotations

import os
from _thread import RLock, get_ident
from contextlib import suppress
from io import FileIO
from time import perf_counter, time
from typing import Protocol

from . import paths, protocol, stopwatch, streams
from .protocol import Event, Given, HandedIn, Order, TookInput, WantsTerminal
from .values import describe

INPUT_FILE = "input.txt"


class Channel(Protocol):
    def send(self, event: Event) -> None: ...

    def receive(self) -> object: ...


order = Order()
case: Given | None = None
"""This is None in a process that the solution has spawned."""
has_taken_input = has_written = False
has_run_compiled_code = False
"""Whether the job has loaded code whose writes the audit hook cannot see."""
_channel: Channel | None = None
_owner = 0
_has_input_file = False
_takings: set[TookInput] = set()
_waited = 0.0
_waiting = RLock()
_working_for_us: set[int] = set()


class OurOwnWork:
    """In a `with` block of this, the files that this thread uses are not reported or guarded.

    The block's time is not the solution's either.
    """

    def __enter__(self) -> None:
        self._is_outermost = get_ident() not in _working_for_us
        _working_for_us.add(get_ident())
        self._was_paused = stopwatch.set_paused(True)

    def __exit__(self, *_: object) -> None:
        stopwatch.set_paused(self._was_paused)
        if self._is_outermost:
            _working_for_us.discard(get_ident())


def is_solution_running() -> bool:
    """Whether this thread is running the solution's code, rather than ours or its caller's."""
    return bool(order.root) and get_ident() not in _working_for_us


def settle_in(new: Order) -> None:
    global order
    order, paths.workspace, paths.copy = new, new.root, new.copy


def begin(new: Order, channel: Channel) -> None:
    global has_taken_input, has_written
    global _channel, _owner
    settle_in(new)
    _channel, _owner = channel, os.getpid()
    _takings.clear()
    has_taken_input = has_written = False
    take(new.cases[0] if new.cases else Given(""))


def end() -> None:
    settle_in(Order())


def take(new: Given) -> None:
    """Go on to another case."""
    global case, _has_input_file
    case, _has_input_file = new, False


def params() -> dict[str, object]:
    return {**case.optional_params, **case.params} if case else {}


def is_in_charge() -> bool:
    """Whether this is the job's own process, rather than one that the solution has started."""
    return os.getpid() == _owner


def report(event: Event) -> None:
    """Tell the runner how the task is going. A process that the solution forked says nothing."""
    streams.flush()
    if _channel is not None and is_in_charge():
        _channel.send(event)


def observe(event: protocol.Observation) -> None:
    """Tell the runner of something that the solution did, in any of its processes."""
    if _channel is not None and is_in_charge():
        with OurOwnWork():
            _channel.send(event)
        return
    notes_path = os.path.join(order.scratch, protocol.NOTES_FILE)
    with suppress(OSError), OurOwnWork(), FileIO(notes_path, "a") as notes:
        notes.write(protocol.encode(event))


def wait_for_terminal(event: WantsTerminal) -> None:
    global _waited
    assert _channel is not None
    with _waiting:
        began = perf_counter()
        _channel.send(event)
        _channel.receive()
        _waited += perf_counter() - began


def clock() -> float:
    """The time in seconds, less the time that the job has spent waiting for the terminal."""
    return perf_counter() - _waited


class Lap:
    """Splits the time since it was made into the solution's own work and everything else."""

    def __init__(self) -> None:
        self._paused, self._began = stopwatch.seconds_paused(), clock()

    def stop(self) -> tuple[float, float]:
        """The seconds that count, and the seconds that do not."""
        elapsed = clock() - self._began
        paused = min(elapsed, stopwatch.seconds_paused() - self._paused)
        return elapsed - paused, paused


def in_run_folder(name: str) -> str:
    return os.path.join(order.scratch, protocol.RUN_FOLDER, name)


def as_file() -> str:
    """The path of a file of ours that holds the case."""
    global _has_input_file
    path = in_run_folder(INPUT_FILE)
    if case and not _has_input_file:
        write_text(path, case.text, order.ending)
        _has_input_file = True
    return path


def write_text(path: str, *pieces: str) -> None:
    """Write a file in the run's folder, with an access time that shows it to be unread."""
    with OurOwnWork():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(pieces)
        mark_unread(path)


def mark_unread(path: str) -> None:
    """Set a file's access time to zero. That is how we can tell if another program reads it."""
    os.utime(path, (0, time()))


def note_input_taken(*, is_download: bool = False) -> None:
    """The solution has the case now, from a file, from aocd or from a download."""
    # An installed module that takes the input while it is imported is a solution, not a library.
    if is_solution_running():
        stopwatch.set_paused(False)
    _note_once(TookInput("a download") if is_download else TookInput())


def note_standard_input_read() -> None:
    """The solution is reading its standard input, which matters if the case is there."""
    if order.is_piped:
        _note_once(TookInput("standard input"))


def _note_once(taking: TookInput) -> None:
    global has_taken_input
    if taking not in _takings:
        has_taken_input = True
        _takings.add(taking)
        observe(taking)


def note_if_standard_input_was_read() -> None:
    """Notice a read that we could not see as it happened, such as one by another process."""
    if streams.has_read_piped_input():
        note_standard_input_read()


def hand_in(value: object, part: int | None) -> None:
    """Give the runner what the solution meant to submit. Nothing is posted."""
    observe(HandedIn(describe(value), part))
