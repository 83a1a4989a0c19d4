"""Lengths of time in words."""

import math


def brief(seconds: float) -> str:
    """A measured time, to three figures."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        scaled = seconds / size
        if scaled >= 0.9995 or unit == "µs":
            decimals = 0 if scaled >= 99.95 else 1 if scaled >= 9.995 else 2
            break
    return f"{scaled:.{decimals}f} {unit}"


def clock(seconds: float) -> str:
    """A time to wait, rounded up: `46s`, `4m 47s`, `2d 3h 0m 5s`."""
    left = max(0, math.ceil(seconds))
    words: list[str] = []
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)):
        count, left = divmod(left, size)
        if count or words or unit == "s":
            words.append(f"{count}{unit}")
    return " ".join(words)
