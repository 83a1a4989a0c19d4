"""Amounts of memory in words."""

import math
import re

from aoc.values.errors import SetupError

UNITS = {"TB": 1e12, "GB": 1e9, "MB": 1e6, "kB": 1e3}
SMALLEST_LIMIT = 1e6


def brief(count: float) -> str:
    for unit, size in UNITS.items():
        if count >= size:
            return f"{count / size:.{1 if count < 10 * size else 0}f} {unit}"
    return f"{count:.0f} B"


def parse_limit(text: str | None) -> float | None:
    """`2GB`, `1.5 GiB`, `500m`, or `none`, which is infinity."""
    if text is None:
        return None
    if text.lower() == "none":
        return math.inf
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?([kmgt])(i?)b?", text.strip().lower(), re.ASCII)
    limit = (
        float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2]) if match else 0
    )
    if limit < SMALLEST_LIMIT:
        raise SetupError(f"--memory {text} is not an amount.", "Write it like 2GB, 500MB or none.")
    return limit
