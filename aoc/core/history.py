"""What is remembered of earlier runs: times, slow answers, and readings that were confirmed.

All of it is a cache.
"""

import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.errors import AocError, SetupError
from aoc.basics.reading import read_json
from aoc.core.catalog import Day
from aoc.core.inputs import CACHE, prepare_folder
from aoc.core.job import Case
from aoc.core.result import Result, Status
from aoc.core.session import Session
from aoc.core.solution import CODE_SUFFIXES, Solution
from aoc.core.workspace import Workspace
from aoc.guest import stamps

CONFIRMED = "confirmed.json"
KEYS = ("part", "parallel", "input", "both", "flaw")
WRONG, IN_DOUBT = "wrong", "in doubt"


class LastRun(NamedTuple):
    seconds: float
    beside_others: bool = False
    """Whether other jobs were running as it was timed."""
    input: str = ""
    """The stamp of its file."""
    is_of_both: bool = False
    flaw: str = ""
    """`wrong` or `in doubt`, if its answer was."""


class KeptAnswer(NamedTuple):
    recipe: str
    """A digest of the solution, its interpreter, the input and the parameters."""
    loaded: Mapping[str, str]
    answer: str
    line: str | None
    picture: str | None
    doubt: str | None


def last_runs(workspace: Workspace, puzzle: PuzzleId) -> dict[int, LastRun]:
    stored = _read(workspace, puzzle)
    return {
        part: LastRun(
            seconds,
            stored.get(f"parallel{part}") is True,
            str(stored.get(f"input{part}", "")),
            # 0.2.0 did not say, but gave both parts the very same time.
            stored.get(f"both{part}", stored.get("part1") == stored.get("part2")) is True,
            next((flaw for flaw in (WRONG, IN_DOUBT) if flaw == stored.get(f"flaw{part}")), ""),
        )
        for part in PARTS
        if isinstance(seconds := stored.get(f"part{part}"), float) and 0 <= seconds < math.inf
    }


def by_run(times: Mapping[int, LastRun]) -> dict[tuple[int, ...], LastRun]:
    """By the parts that each time covers, so that one run of both counts once."""
    if len(times) < 2 or not all(run.is_of_both for run in times.values()):
        return {(part,): run for part, run in times.items()}
    flaw = max(run.flaw for run in times.values())
    return {PARTS: max(times.values())._replace(flaw=flaw)}


def kept_answer(workspace: Workspace, puzzle: PuzzleId, impl: str, part: int) -> KeptAnswer | None:
    match _read(workspace, puzzle).get(f"answer{part} {impl}"):
        case [
            str(recipe),
            dict(loaded),
            str(answer),
            str() | None as line,
            str() | None as picture,
            str() | None as doubt,
        ]:
            return KeptAnswer(recipe, loaded, answer, line, picture, doubt)
    return None


def record(
    workspace: Workspace,
    puzzle: PuzzleId,
    times: Mapping[int, LastRun],
    answers: Mapping[tuple[str, int], KeptAnswer],
) -> None:
    news: dict[str, object] = {
        f"answer{part} {impl}": kept for (impl, part), kept in answers.items()
    }
    for part, run in times.items():
        news |= {f"{key}{part}": value for key, value in zip(KEYS, run, strict=True)}
    with suppress(AocError, OSError):  # A read-only workspace can still be run.
        prepare_folder(workspace)
        # With no lock: to lose an update costs less than to load filelock on every run.
        document = _read(workspace, puzzle) | news
        writing.replace_json(_path(workspace, puzzle), document, durable=False)


def confirmed_forms(workspace: Workspace) -> set[str]:
    """The forms of output whose reading the user has said yes to."""
    with suppress(SetupError):
        return set(map(str, read_json(workspace.inputs / CACHE / CONFIRMED, [])))
    return set()


def set_confirmed(workspace: Workspace, form: str, *, is_confirmed: bool) -> None:
    before = confirmed_forms(workspace)
    after = before | {form} if is_confirmed else before - {form}
    if after != before:
        with suppress(AocError, OSError):
            prepare_folder(workspace)
            writing.replace_json(workspace.inputs / CACHE / CONFIRMED, sorted(after))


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
# A quicker run is done again before its answer is posted. That is surer than any stamp.
WORTH_KEEPING_SECONDS = 2.0
# With any of these, an answer may depend on something that we have no stamp of.
REACHES_FURTHER = (
    rb"subprocess|ctypes|cffi|os\.(system|exec|spawn|stat|access|walk)|popen|environ|getenv|sqlite"
    rb"|glob\(|listdir|iterdir|scandir|exists\(|is_?(file|dir)\(|\.stat\(|getsize|getmtime|find_spec"
)


class DayHistory:
    def __init__(self, session: Session, day: Day, *, beside_others: bool) -> None:
        self._session, self._day, self._beside_others = session, day, beside_others
        self._before = last_runs(session.workspace, day.puzzle)
        self._times: dict[int, LastRun] = {}
        self._answers: dict[tuple[str, int], KeptAnswer] = {}

    def add(self, result: Result) -> Result:
        """Marks an answer that the site has ruled out, and a time that has clearly changed."""
        case, seconds = result.case, result.seconds
        if not (case and result.answer) or case.is_example or result.failure or seconds is None:
            return result
        assert result.times
        if result.status is Status.OK and sum(result.times) >= WORTH_KEEPING_SECONDS:
            recipe = _recipe(result.solution, case)
            kept = KeptAnswer(
                recipe, result.loaded, result.answer, result.line, result.picture, result.doubt
            )
            self._answers[result.impl, result.part] = kept
        result = with_verdicts(self._session, result)
        if result.impl == self._day.default_name:
            is_of_both = bool(result.timed_with) or (
                result.solution.is_program and len(result.solution.parts) == 2
            )
            now = LastRun(seconds, self._beside_others, case.stamp, is_of_both, _flaw_in(result))
            before = self._before.get(result.part)
            if not (before and _is_no_news(before, now)):
                self._times[result.part] = now
            if before and _clearly_differ(before, now):
                result = result._replace(earlier_seconds=before.seconds)
        return result

    def keep(self) -> None:
        if self._times or self._answers:
            record(self._session.workspace, self._day.puzzle, self._times, self._answers)


def with_verdicts(session: Session, result: Result) -> Result:
    is_open = result.status is Status.OK
    return result._replace(ruled_out=_ruled_out(session, result)) if is_open else result


def _flaw_in(result: Result) -> str:
    if result.status is Status.WRONG or result.ruled_out:
        return WRONG
    return IN_DOUBT if result.doubt and result.status is not Status.RIGHT else ""


def _is_no_news(before: LastRun, now: LastRun) -> bool:
    is_alike = before._replace(seconds=now.seconds) == now
    return is_alike and abs(before.seconds - now.seconds) < JITTER_SECONDS


def _clearly_differ(before: LastRun, now: LastRun) -> bool:
    low, high = sorted((before.seconds, now.seconds))
    ratio = CLEAR_RATIO_BESIDE_OTHERS if before.beside_others or now.beside_others else CLEAR_RATIO
    return before.input == now.input and high - low > SMALLEST_CHANGE_SECONDS and high > low * ratio


def in_doubt(result: Result) -> str:
    line = f" It was read from this line: {result.line}" if result.line else ""
    return (
        f"{result.puzzle} part {result.part}, {result.answer}, is in doubt: {result.doubt}.{line}"
    )


def is_confirmed(session: Session, result: Result, question: str) -> bool:
    """Asks, on a terminal. A yes holds from then on for all output of the same form."""
    is_yes = session.progress.confirm(f"{in_doubt(result)}\n{question}")
    if is_yes and result.form:
        set_confirmed(session.workspace, result.form, is_confirmed=True)
    return is_yes


def still_good(session: Session, solution: Solution, case: Case, part: int) -> Result | None:
    """The last run's result, if that was slow and all that it was seen to touch is unchanged."""
    kept = kept_answer(session.workspace, solution.puzzle, solution.name, part)
    if not kept or solution.is_command or kept.recipe != _recipe(solution, case):
        return None
    result = Result(solution, part, case, kept.answer, picture=kept.picture, line=kept.line)
    result = result._replace(loaded=kept.loaded, doubt=kept.doubt)
    with suppress(OSError):
        modules = (Path(path) for path, stamp in result.code.items() if stamp != stamps.GONE)
        sources = b"".join(map(Path.read_bytes, modules))
        if sources and not re.search(REACHES_FURTHER, sources) and not stamps.changed(kept.loaded):
            return result
    return None


def has_changed(result: Result) -> bool:
    """For a result that has only just been made or found good, so libraries are not looked at."""
    skipped = (stamps.REWRITTEN, stamps.SINCE)
    return bool(
        stamps.changed({p: s for p, s in result.loaded.items() if not s.startswith(skipped)})
    )


def _recipe(solution: Solution, case: Case) -> str:
    binary = os.path.realpath(solution.python.path)
    facts: list[object] = [solution._replace(python=solution.python._replace(why="")), binary]
    with suppress(OSError):
        facts.append(os.stat(binary).st_mtime_ns)  # noqa: PTH116
    facts += [os.environ.get("PYTHONPATH"), case.params, case.stamp]
    folders = {solution.root, *([solution.file.parent] if solution.file else [])}
    facts += map(_importable_in, sorted(folders))
    return stamps.of_bytes(ascii(facts).encode())


def _importable_in(folder: Path) -> list[str]:
    """A new module can take the place of a library, or of an import that failed and was caught."""
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted(
            entry.name
            for entry in entries
            if entry.name.endswith(CODE_SUFFIXES)
            or (entry.name.isidentifier() and entry.name != "__pycache__" and entry.is_dir())
        )
    return []


def _ruled_out(session: Session, result: Result) -> str | None:
    date = result.puzzle.date
    with suppress(AocError):  # `aoc submit` reports damaged records; they must not stop a run.
        if date and result.answer and session.token and (records := session.known_records):
            from aoc.site.records import ruled_out

            found = ruled_out(result.answer, result.part, records.guesses(date))
            return found.mark if found else None
    return None
