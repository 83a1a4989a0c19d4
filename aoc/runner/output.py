"""Where a job's prints go, and passing them on when the job's turn comes."""

import codecs
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc.guest.paths import in_copy
from aoc.guest.protocol import STDERR_FILE, STDOUT_FILE, Order
from aoc.model.job import Job, Output
from aoc.runner.servers import Server
from aoc.runner.shared_resources import Shared
from aoc.runner.system import our_streams_are_one
from aoc.runner.turns import Turn

if TYPE_CHECKING:
    from aoc.runner.pseudo_terminals import PseudoTerminal

# Beyond this, what a job prints faster than it can be shown is dropped.
MOST_CHARACTERS_WAITING, SHOWN_AFTER_A_GAP = 2**22, 2000
LONGEST_FILE = 2**25
KEPT_CHARACTERS = 2**20


class JobOutput:
    def __init__(
        self, shared: Shared, turn: Turn[Any], job: Job, order: Order, server: Server
    ) -> None:
        self._progress, self._turn, self._job = shared.session.progress, turn, job
        self._is_aside = shared.keep_stdout_clean
        self._followed: dict[str, FollowedFile] = {}
        self._posted = self._shown = 0
        out, err = _targets(job.output, order, is_aside=self._is_aside)
        places = {out: out, err: err}
        for name in (name for name in (STDOUT_FILE, STDERR_FILE) if name in places):
            # A program's stdout is always a file, because its answers are read from there.
            is_read = name == STDOUT_FILE and order.prints_answers
            terminal = None
            if job.output is Output.RELAYED and not is_read:
                from aoc.runner.pseudo_terminals import terminal_for

                terminal = terminal_for(server, 2 if name == STDERR_FILE or self._is_aside else 1)
            if terminal:
                places[name] = terminal.path
            else:
                server.files_in_use.add(server.process.scratch / name)
            self._followed[name] = FollowedFile(server.process.scratch / name, terminal)
        self.order = order._replace(
            out=places[out], err=places[err], keep_stdout_clean=self._is_aside
        )

    @property
    def stdout(self) -> "FollowedFile":
        return self._followed[STDOUT_FILE]

    def relay(self) -> None:
        for name, file in self._followed.items():
            room = MOST_CHARACTERS_WAITING - (self._posted - self._shown)
            self.show(file.news(room), to_stderr=name == STDERR_FILE)

    def show(self, text: str, *, to_stderr: bool) -> None:
        job = self._job
        if not text or job.output is Output.DISCARDED:
            return
        text = self.with_real_paths(text).replace(os.linesep, "\n")  # Our stream adds its own.

        def pass_on() -> None:
            case = job.cases[0] if job.cases else None
            self._progress.printed(job, case, text, to_stderr=to_stderr or self._is_aside)
            self._shown += len(text)

        self._posted += len(text)
        self._turn.post(pass_on)

    def with_real_paths(self, text: str) -> str:
        """The text, with each path in the copy spelled as the real path that it stands for."""
        anchor, copy = self._job.solution.root.anchor, self.order.copy
        return text.replace(in_copy(anchor, copy), anchor) if copy else text

    def close(self) -> None:
        self.relay()
        for file in self._followed.values():
            file.empty()


def _targets(output: Output, order: Order, *, is_aside: bool) -> tuple[str, str]:
    """Where stdout and stderr go, in the words of `Order.out`."""
    if output is Output.RELAYED:
        # If the two streams share one file, what is printed on them keeps its order.
        is_one_stream = not order.prints_answers and (is_aside or our_streams_are_one())
        return STDOUT_FILE, STDOUT_FILE if is_one_stream else STDERR_FILE
    if output is Output.DISCARDED:
        return STDOUT_FILE if order.prints_answers else "discard", "discard"
    return STDOUT_FILE if order.prints_answers else order.out, order.err


class FollowedFile:
    """A file that a job prints into. Its server keeps it open, so it is emptied, and never
    removed."""

    def __init__(self, path: Path, terminal: "PseudoTerminal | None") -> None:
        self._path, self._terminal = path, terminal
        self._position = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        """All that was printed, or only the start and the end if `is_cut`."""
        self.is_cut = False

    def empty(self) -> None:
        if self._position:
            with suppress(OSError):
                os.truncate(self._path, 0)
                self._position = 0

    def news(self, room: int) -> str:
        """What has been printed since the last call. Past `room` characters, only its end."""
        kept, left_out, end = [], 0, ""
        for piece in map(self._decoder.decode, self._pieces()):
            self._keep(piece)
            if len(piece) <= room and not left_out:
                room -= len(piece)
                kept.append(piece)
            else:
                left_out += len(piece)
                end = (end + piece)[-SHOWN_AFTER_A_GAP:]
        end = end.partition("\n")[2] if left_out > len(end) else end
        gap = f"\n[{left_out - len(end):,} characters came too fast to be shown]\n"
        return "".join([*kept, gap if left_out > len(end) else "", end])

    def _keep(self, piece: str) -> None:
        self.text += piece
        if len(self.text) > 2 * KEPT_CHARACTERS:
            self.text = f"{self.text[:KEPT_CHARACTERS]}\n...\n{self.text[-KEPT_CHARACTERS:]}"
            self.is_cut = True

    def _pieces(self) -> Iterator[bytes]:
        if self._terminal:
            yield self._terminal.take()
            return
        with suppress(FileNotFoundError):
            size = self._path.stat().st_size
            if size <= self._position:
                return
            with self._path.open("rb") as file:
                file.seek(self._position)
                while self._position < size and (data := file.read(KEPT_CHARACTERS)):
                    self._position += len(data)
                    yield data
        if self._position > LONGEST_FILE:  # A print in an endless loop must not fill the disk.
            self.empty()
