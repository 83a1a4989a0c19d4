"""How long each part last took, for `aoc status`. A cache: losing it costs nothing."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from aoc.files import writing
from aoc.files.reading import read_json
from aoc.values.errors import SetupError
from aoc.values.puzzle import PARTS, PuzzleId
from aoc.workspace.inputs import prepare_folder
from aoc.workspace.root import Workspace


def last_times(workspace: Workspace, puzzle: PuzzleId) -> dict[int, float]:
    try:
        stored = read_json(_path(workspace, puzzle), {})
    except SetupError:
        return {}
    times = {part: stored.get(f"part{part}") for part in PARTS}
    return {part: seconds for part, seconds in times.items() if isinstance(seconds, float)}


def record_times(workspace: Workspace, puzzle: PuzzleId, times: Mapping[int, float]) -> None:
    merged = {**last_times(workspace, puzzle), **times}
    with suppress(SetupError):  # A read-only workspace can still be run.
        prepare_folder(workspace)
        document = {f"part{part}": seconds for part, seconds in merged.items()}
        writing.replace_json(_path(workspace, puzzle), document, durable=False)


def _path(workspace: Workspace, puzzle: PuzzleId) -> Path:
    return workspace.inputs / ".cache" / f"{puzzle}.times.json"
