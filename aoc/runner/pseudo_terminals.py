"""A pseudo-terminal for a job whose output is relayed, so that it sees what it would see alone."""

import os
import select
import threading
import weakref
from contextlib import suppress

from aoc.runner import system

CHUNK_BYTES = 2**16

_of_servers: weakref.WeakKeyDictionary[object, dict[int, "PseudoTerminal"]] = (
    weakref.WeakKeyDictionary()
)


class PseudoTerminal:
    """A pseudo-terminal that a thread keeps emptying, because a full one would hold the job up."""

    def __init__(self, ours: int, theirs: int, path: str) -> None:
        self.path = path
        self._ours, self._theirs = ours, theirs
        self._unread = bytearray()
        self._lock = threading.Lock()
        threading.Thread(target=self._read_until_closed, daemon=True).start()

    def take(self) -> bytes:
        """All that has been printed since the last call."""
        with self._lock:
            self._read()
            data, self._unread = self._unread, bytearray()
        return bytes(data)

    def _read(self) -> None:
        with suppress(BlockingIOError):
            for _ in range(64):  # More than it holds, and a flood would never let this end.
                if not (data := os.read(self._ours, CHUNK_BYTES)):
                    raise OSError("The other end has been closed.")
                self._unread += data

    def _read_until_closed(self) -> None:
        with suppress(OSError):
            while select.select([self._ours], [], []):
                with self._lock:
                    self._read()
        os.close(self._ours)


def terminal_for(server: object, descriptor: int) -> PseudoTerminal | None:
    """A pseudo-terminal the size of our own stream, if that is a terminal. A server keeps it for
    all its jobs.
    """
    if not os.isatty(descriptor):
        return None
    terminals = _of_servers.setdefault(server, {})
    if descriptor not in terminals:
        if not (ends := system.open_terminal()):
            return None
        terminals[descriptor] = PseudoTerminal(*ends)
        weakref.finalize(server, os.close, ends[1]).atexit = False
    system.copy_size(descriptor, terminals[descriptor]._theirs)
    return terminals[descriptor]
