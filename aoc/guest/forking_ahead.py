"""Forking the processes for a watch's next jobs while the user is still thinking.

A fork, and the copying of memory that follows it, are a good part of a small example's time. Each
of these children does one job and exits, like a child that is forked when its order comes.
"""

from __future__ import annotations

import marshal
import os
from contextlib import suppress
from io import BufferedReader, BufferedWriter, BytesIO, FileIO
from typing import Callable, NamedTuple

from . import functions, imports, protocol
from .protocol import Order

CHILDREN = 8
"""Enough for a part's examples and its input, on most days."""


class _WaitingChild(NamedTuple):
    pid: int
    orders: FileIO
    receipts: FileIO


class WaitingChildren:
    """The children that have been forked, and have no order yet."""

    def __init__(self, fork: Callable[[], int]) -> None:
        self._fork = fork
        self._waiting: list[_WaitingChild] = []

    def fill_up(self, likely: Order, work: Callable[[Order], None]) -> None:
        """Fork children that will each call `work` with an order, probably one like `likely`."""
        with suppress(OSError):  # If the system has no room for more, jobs are forked as they come.
            while len(self._waiting) < CHILDREN:
                (their_orders, orders), (receipts, their_receipts) = _pipe(), _pipe()
                pid = self._fork()
                self._waiting.append(_WaitingChild(pid, orders, receipts))
                if pid == 0:
                    try:
                        self._close_pipes()
                        _rehearse(likely)
                        work(_await_order(their_orders, their_receipts))
                    finally:
                        os._exit(0)  # The pipe was closed with no order in it.
                their_orders.close()
                their_receipts.close()

    def give(self, order: Order) -> int | None:
        """Give the order to a waiting child, and return its id. None means that none is left."""
        compiled = imports.already_compiled
        sources = {path: compiled[path] for path in order.sources if path in compiled}
        while self._waiting:
            child = self._waiting.pop(0)
            with suppress(BrokenPipeError), BufferedWriter(child.orders) as stream:
                protocol.write(order, stream)
                stream.write(marshal.dumps(sources))
            with child.receipts:
                if child.receipts.read(1):
                    return child.pid
            os.waitpid(child.pid, 0)  # It was killed along with a job that was cancelled.
        return None

    def dismiss(self) -> None:
        """End the children, because the server has changed since it forked them."""
        pids = [child.pid for child in self._waiting]
        self._close_pipes()
        for pid in pids:
            os.waitpid(pid, 0)

    def _close_pipes(self) -> None:
        while self._waiting:
            child = self._waiting.pop()
            child.orders.close()
            child.receipts.close()


def _pipe() -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return FileIO(reading, "r"), FileIO(writing, "w")


def _rehearse(order: Order) -> None:
    """Use the memory that a job uses, so that it is copied now. None of the user's code is run."""
    protocol.read(BytesIO(protocol.encode(order)))
    functions.Checked(os.path.abspath, "", ("text",))
    dict(os.environ)


def _await_order(orders: FileIO, receipts: FileIO) -> Order:
    """Wait for an order, which is followed by the code that the server has compiled for it."""
    with BufferedReader(orders) as stream, receipts:
        order: Order = protocol.read(stream)
        imports.already_compiled.update(marshal.loads(stream.read()))
        receipts.write(b"!")
    return order
