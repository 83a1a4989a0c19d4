"""Making a failing input smaller by deleting lines."""

import time
from collections.abc import Callable


def shrink(text: str, still_fails: Callable[[str], bool], seconds: float) -> str:
    """Deletes ever smaller runs of lines, until no one line can go or the time is up."""
    deadline = time.monotonic() + seconds
    lines = text.split("\n")
    run = max(1, len(lines) // 2)
    while True:
        before = len(lines)
        start = 0
        while start < len(lines) and time.monotonic() < deadline:
            rest = lines[:start] + lines[start + run :]
            if any(rest) and still_fails("\n".join(rest).rstrip("\n")):
                lines = rest
            else:
                start += run
        if run == 1 and len(lines) == before:
            return "\n".join(lines).rstrip("\n")
        run = max(1, run // 2)
