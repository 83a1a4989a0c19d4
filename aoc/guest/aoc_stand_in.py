"""Our Python API, as a solution sees it while we run it."""

from __future__ import annotations

from typing import Any

__all__ = ["main"]


def main(file: str) -> None:
    """The run that this would start is the one in progress."""


def attribute(module: str, name: str) -> Any:
    if name in __all__:
        return globals()[name]
    raise AttributeError(f"{module}.{name} is not available while aoc runs a solution")
