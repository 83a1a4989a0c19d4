"""A burst of four requests, then one every three seconds, across all processes."""

import time
from contextlib import suppress

from aoc.files import locks, writing
from aoc.site import settings

BURST = 4
LONGEST_QUEUE = 200


def take_turn() -> float:
    """Book the next free moment, and return the seconds until it."""
    interval = settings.request_interval()
    path = settings.shared_folder() / "throttle"
    with locks.locked(path.with_suffix(".lock"), "another command to book its request"):
        now = time.time()
        # When all requests so far would have been made, had they come one an interval.
        booked_until = now
        with suppress(OSError, ValueError):
            stored = float(path.read_bytes())
            if now < stored < now + LONGEST_QUEUE * interval:  # Beyond it, the clock has jumped.
                booked_until = stored
        writing.replace(path, repr(booked_until + interval), durable=False)
    return max(0.0, booked_until - (BURST - 1) * interval - now)
