"""What earlier runs and guesses say about a result, and keeping this run for later."""

import os
import re
from contextlib import suppress
from pathlib import Path

from aoc.guest import stamps
from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.errors import AocError
from aoc.values.result import Result, Status
from aoc.values.solution import CODE_SUFFIXES, Solution
from aoc.workflows.session import Session
from aoc.workspace.answers import input_key
from aoc.workspace.last_runs import KeptAnswer, LastRun, kept_answer, last_runs, record

SMALLEST_CHANGE_SECONDS = 0.01
CLEAR_RATIO, CLEAR_RATIO_BESIDE_OTHERS = 1.5, 2.5
# With any of these, an answer may depend on something that we have no stamp of.
REACHES_FURTHER = (
    rb"subprocess|ctypes|cffi|os\.system|popen|environ|getenv|glob\(|listdir|iterdir|sqlite"
    rb"|scandir|os\.walk|exists\(|is_?(file|dir)\(|FileNotFoundError|(OS|IO)Error"
)


def in_hindsight(session: Session, day: Day, result: Result, beside_others: bool) -> Result:
    """Marks an answer that the site has ruled out, and a time that has clearly changed."""
    if not (result.case and result.answer) or result.is_example:
        return result
    text = result.case.text
    result = with_verdicts(session, result)
    before = last_runs(session.workspace, day.puzzle).get(result.part)
    if before and result.seconds is not None and result.impl == day.default_name:
        low, high = sorted((before.seconds, result.seconds))
        ratio = CLEAR_RATIO_BESIDE_OTHERS if beside_others or before.beside_others else CLEAR_RATIO
        is_clear = high - low > SMALLEST_CHANGE_SECONDS and high > low * ratio
        if is_clear and before.input == input_key(text):
            return result._replace(earlier_seconds=before.seconds)
    return result


def with_verdicts(session: Session, result: Result) -> Result:
    is_open = result.status is Status.OK
    return result._replace(ruled_out=_ruled_out(session, result)) if is_open else result


def remember(session: Session, day: Day, results: list[Result], *, beside_others: bool) -> None:
    times, answers = {}, {}
    for result in results:
        if result.case and result.answer and result.seconds is not None and not result.failure:
            if result.impl == day.default_name:
                times[result.part] = LastRun(
                    result.seconds, beside_others, input_key(result.case.text)
                )
            if result.status is Status.OK:
                recipe = _recipe(result.solution, result.case)
                kept = KeptAnswer(recipe, result.loaded, result.answer, result.line, result.picture)
                answers[result.impl, result.part] = kept
    if times or answers:
        record(session.workspace, day.puzzle, times, answers)


def still_good(session: Session, solution: Solution, case: Case, part: int) -> Result | None:
    """The last run's result, if nothing that it came from has changed. In doubt, None."""
    kept = kept_answer(session.workspace, solution.puzzle, solution.name, part)
    if (
        not kept
        or solution.is_command
        or kept.recipe != _recipe(solution, case)
        or stamps.changed(kept.loaded)
    ):
        return None
    result = Result(
        solution, part, case, kept.answer, None, kept.picture, kept.line, loaded=kept.loaded
    )
    with suppress(OSError):
        sources = b"".join(Path(path).read_bytes() for path in result.code)
        return result if sources and not re.search(REACHES_FURTHER, sources) else None
    return None


def _recipe(solution: Solution, case: Case) -> str:
    binary = os.path.realpath(solution.python.path)
    facts: list[object] = [solution._replace(python=solution.python._replace(why="")), binary]
    with suppress(OSError):
        facts.append(os.stat(binary).st_mtime_ns)  # noqa: PTH116
    facts += [os.environ.get("PYTHONPATH"), case.params, case.text]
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
            from aoc.workflows.submit.guards import ruled_out

            found = ruled_out(result.answer, result.part, records.guesses(date))
            return found.mark if found else None
    return None
