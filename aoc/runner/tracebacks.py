"""Tracebacks in the user's own frames, from the facts that the guest reports."""

from pathlib import Path
from typing import Any

from aoc.guest.wire import Message
from aoc.values.solution import shown


def summary(error: Message) -> str:
    return f"{error['type']}: {error['message']}" if error["message"] else str(error["type"])


def traceback_of(error: Message, root: Path) -> str | None:
    syntax = error.get("syntax", "").replace(f'"{root / "_"}'[:-1], '"').rstrip("\n")
    pieces = [formatted(error["frames"], root), syntax]
    if cause := error.get("cause"):
        pieces[:0] = [formatted(cause["frames"], root), f"  {summary(cause)}\n  ...which led to:"]
    return "\n".join(filter(None, pieces)) or None


def formatted(frames: list[Any], root: Path) -> str:
    lines: list[str] = []
    for frame in frames:
        if isinstance(frame, int):
            lines.append(f"  [{frame:,} more frames]")
            continue
        file, line, function, source = frame
        entry = f'  File "{shown(Path(file), root)}", line {line}, in {function}'
        entry += f"\n    {source.strip()}" * bool(source.strip())
        if lines[-3:] != [entry] * 3:
            lines.append(entry)
    return "\n".join(lines)
