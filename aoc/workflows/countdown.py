"""Waiting for a moment to come, with no requests."""

import time
from collections.abc import Callable

from aoc.values.progress import Progress

TICK_SECONDS = 0.2


def count_down(progress: Progress, label: str, seconds_left: Callable[[], float]) -> None:
    """The clock is read again at every tick, so a laptop that has slept is not late."""
    try:
        while (left := seconds_left()) > 0:
            progress.waiting(label, left)
            time.sleep(min(left, TICK_SECONDS))
    finally:
        progress.clear()
