"""What earlier runs and guesses say about a result, and keeping this run's time for later.

The times are a cache: if they are lost, a run merely fails to say how long it took before.
"""

import math
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.errors import AocError, SetupError
from aoc.basics.text_files import read_json
from aoc.inputs.cache import CACHE, prepare_folder
from aoc.model.result import Miss, Result, Status
from aoc.workspace.registry import Day
from aoc.workspace.session import Session
from aoc.workspace.settings import Workspace

SLOW_SECONDS = 2.0
"""A run that takes this long is one that the user would rather not wait for again."""
KEYS = ("part", "parallel", "input", "both", "flaw", "shared")
WRONG, IN_DOUBT, MAY_BE_CACHED = FLAWS = "wrong", "in doubt", "may be cached"


class LastRun(NamedTuple):
    seconds: float
    beside_others: bool = False
    """Whether other jobs were running as it was timed."""
    input: str = ""
    """The stamp of the input's file."""
    is_of_both: bool = False
    """Whether one run solved both parts, so that this time covers both."""
    flaw: str = ""
    """One of `FLAWS` if the time cannot stand for a right answer, and otherwise empty."""
    shared: float = 0.0
    """The share of the time, from 0 to 1, that went on the top level and on `parse`."""


def last_runs(workspace: Workspace, puzzle: PuzzleId) -> dict[int, LastRun]:
    stored = _read(workspace, puzzle)
    return {
        part: LastRun(
            seconds,
            stored.get(f"parallel{part}") is True,
            str(stored.get(f"input{part}", "")),
            stored.get(f"both{part}") is True,
            next((flaw for flaw in FLAWS if flaw == stored.get(f"flaw{part}")), ""),
            _share_in(stored.get(f"shared{part}")),
        )
        for part in PARTS
        if isinstance(seconds := stored.get(f"part{part}"), float) and 0 <= seconds < math.inf
    }


def _share_in(stored: object) -> float:
    return stored if isinstance(stored, float) and 0 <= stored <= 1 else 0.0


def by_run(times: Mapping[int, LastRun]) -> dict[tuple[int, ...], LastRun]:
    """The times, keyed by the parts that each covers, so that one run of both parts counts once."""
    if len(times) < 2 or not all(run.is_of_both for run in times.values()):
        return {(part,): run for part, run in times.items()}
    flaw = max(run.flaw for run in times.values())
    return {PARTS: max(times.values())._replace(flaw=flaw)}


def record(
    workspace: Workspace,
    puzzle: PuzzleId,
    times: Mapping[int, LastRun],
) -> None:
    news: dict[str, object] = {}
    for part, run in times.items():
        news |= {f"{key}{part}": value for key, value in zip(KEYS, run, strict=True)}
    with suppress(AocError, OSError):  # A read-only workspace can still be run.
        prepare_folder(workspace)
        # No lock is taken. Losing an update now and then costs less than loading filelock every
        # time.
        document = _read(workspace, puzzle) | news
        writing.replace_json(_path(workspace, puzzle), document, durable=False)


def _read(workspace: Workspace, puzzle: PuzzleId) -> dict[str, Any]:
    try:
        return dict(read_json(_path(workspace, puzzle), {}))
    except SetupError:
        return {}


def _path(workspace: Workspace, puzzle: PuzzleId) -> Path:
    return workspace.inputs / CACHE / f"{puzzle}.times.json"


JITTER_SECONDS = 1e-4
SMALLEST_CHANGE_SECONDS = 0.01
CLEAR_RATIO, CLEAR_RATIO_BESIDE_OTHERS = 1.5, 2.5


class DayHistory:
    """Compares one day's results with its last run, and then records them as the last run."""

    def __init__(self, session: Session, day: Day, *, beside_others: bool) -> None:
        self._session, self._day, self._beside_others = session, day, beside_others
        self._before = last_runs(session.workspace, day.puzzle)
        self._times: dict[int, LastRun] = {}

    def add(self, result: Result) -> Result:
        """The result, marked if the site has ruled its answer out or if its time has clearly
        changed.
        """
        case, seconds = result.case, result.seconds
        has_answered = result.answer and not result.failure
        if not (case and has_answered) or case.is_example or seconds is None:
            return result
        result = with_verdicts(self._session, result)
        if result.impl == self._day.default_name:
            is_of_both = bool(result.timed_with) or (
                result.solution.is_program
                and len(result.solution.parts) == 2
                and not result.process_seconds
            )
            now = LastRun(seconds, self._beside_others, case.stamp, is_of_both, _flaw_in(result))
            if result.times and seconds and result.solution.file == self._day.path:
                now = now._replace(shared=result.times.shared / seconds)
            before = self._before.get(result.part)
            if not (before and _is_no_news(before, now)):
                self._times[result.part] = now
            if before and _clearly_differ(before, now):
                result = result._replace(earlier_seconds=before.seconds)
        return result

    def keep(self) -> None:
        if self._times:
            record(self._session.workspace, self._day.puzzle, self._times)


def with_verdicts(session: Session, result: Result) -> Result:
    """The result, marked if the site's earlier replies show that its answer is wrong."""
    is_open = result.status is Status.OK
    return _marked_if_ruled_out(session, result) if is_open else result


def _flaw_in(result: Result) -> str:
    if result.status is Status.WRONG or result.ruled_out:
        return WRONG
    if result.doubt and result.status is not Status.RIGHT:
        return IN_DOUBT
    read = set(result.data_files).difference(result.order.input_paths if result.order else ())
    may_be_cached = result.solution.context.may_write and any(Path(path).is_file() for path in read)
    return MAY_BE_CACHED if may_be_cached else ""


def _is_no_news(before: LastRun, now: LastRun) -> bool:
    is_alike = before._replace(seconds=now.seconds, shared=now.shared) == now
    return is_alike and abs(before.seconds - now.seconds) < JITTER_SECONDS


def _clearly_differ(before: LastRun, now: LastRun) -> bool:
    low, high = sorted((before.seconds, now.seconds))
    ratio = CLEAR_RATIO_BESIDE_OTHERS if before.beside_others or now.beside_others else CLEAR_RATIO
    return before.input == now.input and high - low > SMALLEST_CHANGE_SECONDS and high > low * ratio


def in_doubt(result: Result) -> str:
    """The sentences that tell the user why an answer is in doubt, and how to settle that."""
    first = f"{result.puzzle} part {result.part}, {result.answer}, is in doubt: {result.doubt}."
    line = f" It was read from this line: {result.line}" if result.line else ""
    return "\n".join(filter(None, [first + line, result.hint]))


def _marked_if_ruled_out(session: Session, result: Result) -> Result:
    date = result.puzzle.date
    with suppress(AocError):  # `aoc submit` reports damaged records; they must not stop a run.
        if date and result.answer and session.token and (records := session.known_records):
            from aoc.site.records import ruled_out
            from aoc.site.replies import Meaning

            if found := ruled_out(result.answer, result.part, records.guesses(date)):
                misses: dict[Meaning, Miss] = {
                    Meaning.TOO_HIGH: "too high",
                    Meaning.TOO_LOW: "too low",
                }
                return result._replace(ruled_out=found.mark, miss=misses.get(found.meaning))
    return result
