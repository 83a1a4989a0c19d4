"""JSON lines, on two pipes that are not the solution's standard streams."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, BinaryIO, Callable

NOTES_FILE = "notes"
"""In the scratch folder: lines from processes that have no pipe."""

Message = dict[str, Any]
Report = Callable[..., None]
"""Sends an event, with its facts as keywords."""


def encode(message: Message) -> bytes:
    return json.dumps(message, default=_moment).encode() + b"\n"


def decode(line: bytes) -> Message | None:
    """None when the other end has gone, even in the middle of a line."""
    if not line.endswith(b"\n"):
        return None
    message: Message = json.loads(line, object_hook=_revived if b'"$moment"' in line else None)
    return message


def _moment(value: Any) -> Message:
    """Parameters are TOML, which has dates and times."""
    return {"$moment": [type(value).__name__, value.isoformat()]}


def _revived(table: Message) -> Any:
    if "$moment" not in table:
        return table
    import datetime

    kind, text = table["$moment"]
    return getattr(datetime, kind).fromisoformat(text)


class Wire:
    """The guest's end."""

    def __init__(self, orders_handle: str, events_handle: str) -> None:
        self.orders = _open(orders_handle, "rb")
        self._events = _open(events_handle, "wb")
        self.owner = os.getpid()

    @property
    def is_mine(self) -> bool:
        """A process that the solution forked has nothing to report."""
        return os.getpid() == self.owner

    def send(self, event: str, **facts: object) -> None:
        if self.is_mine:
            self._events.write(encode({"event": event, **facts}))
            self._events.flush()

    def receive(self) -> Message | None:
        return decode(self.orders.readline())


def _open(handle: str, mode: str) -> BinaryIO:
    descriptor = int(handle)
    if sys.platform == "win32":
        import msvcrt

        descriptor = msvcrt.open_osfhandle(descriptor, 0)
    os.set_inheritable(descriptor, False)
    return os.fdopen(descriptor, mode)  # type: ignore[return-value]
