"""Saying why a solution failed, in the user's own frames."""

import sys
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from aoc.registry.contract import ContractError
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.values.result import Status
from aoc.worker.protocol import DEBUGGER_QUIT, Describe, Failure, Job, Solve

FRAMES_AT_EACH_END = 8
MESSAGE_CHARACTERS = 2000
FRAMEWORK = Path(__file__).parents[1]


def explain(error: BaseException, job: Job) -> Failure:
    folder = job.day.days_folder
    if isinstance(error, ContractError):
        return Failure(Status.ERROR, str(error))
    if type(error).__name__ == "BdbQuit":
        return DEBUGGER_QUIT
    library = _missing_library(error, job)
    if library and _is_alternative(job):
        return Failure(Status.SKIPPED, f"It needs {library}, which is not installed.")
    hint = f"Install {library} where aoc is installed." if library else _hint(error)
    return Failure(Status.ERROR, summary(error), frames_of(error, folder), hint)


def summary(error: BaseException) -> str:
    try:
        detail = str(error)
    except Exception:
        detail = "(its message cannot be shown)"
    if len(detail) > MESSAGE_CHARACTERS:
        detail = detail[:MESSAGE_CHARACTERS] + "..."
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def frames_of(error: BaseException, days_folder: Path) -> str | None:
    import traceback

    text = _format(traceback.walk_tb(error.__traceback__), days_folder)
    if isinstance(error, SyntaxError):
        text += "".join(traceback.format_exception_only(error)[:-1])
    if cause := error.__cause__:  # A pool keeps the frames of its workers here.
        frames = _format(traceback.walk_tb(cause.__traceback__), days_folder)
        text = f"{frames}  {summary(cause)}\n  ...which led to:\n{text}"
    return _relative(text, days_folder)


def current_stack(days_folder: Path) -> str | None:
    import traceback

    stacks = (list(traceback.walk_stack(top))[::-1] for top in sys._current_frames().values())
    own = (
        [entry for entry in stack if Path(entry[0].f_code.co_filename).is_relative_to(days_folder)]
        for stack in stacks
    )
    return _relative("".join(_format(stack, days_folder) for stack in own), days_folder)


def _format(frames: Iterable[tuple[FrameType, int]], days_folder: Path) -> str:
    import traceback

    entries = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    files = {file for file, _, _ in entries}
    # A plugin has no file under days/, so for it anything but our own machinery is shown.
    shown = {file for file in files if Path(file).is_relative_to(days_folder)} or {
        file
        for file in files
        if not Path(file).is_relative_to(FRAMEWORK) and "importlib" not in file
    }
    kept = [(*entry, None) for entry in entries if entry[0] in shown]
    if (hidden := len(kept) - 2 * FRAMES_AT_EACH_END) <= 0:
        return "".join(traceback.format_list(kept))
    first, last = kept[:FRAMES_AT_EACH_END], kept[-FRAMES_AT_EACH_END:]
    gap = f"  [{hidden} more frames]\n"
    return "".join([*traceback.format_list(first), gap, *traceback.format_list(last)])


def _relative(text: str, days_folder: Path) -> str | None:
    return text.replace(f'"{days_folder}', f'"{days_folder.name}').rstrip("\n") or None


def _is_alternative(job: Job) -> bool:
    if isinstance(job, Describe):
        return job.sibling is not None
    return isinstance(job, Solve) and job.solver.impl != DEFAULT_IMPL


def _missing_library(error: BaseException, job: Job) -> str | None:
    """The third-party package that is absent. A mistyped import of something present is a bug."""
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return None
    folders = (job.day.days_folder, job.day.path.parent)
    if error.name.startswith("_") or any((at / f"{error.name}.py").exists() for at in folders):
        return None
    return error.name


def _hint(error: BaseException) -> str | None:
    match error:
        case SystemExit():
            return "Return the answer, rather than exiting."
        case ModuleNotFoundError():
            return "Days and helpers are imported by their full names, as in `days._grid`."
        case RecursionError() if sys.version_info >= (3, 12):
            return (
                "If the recursion does end: this Python has a fixed ceiling on calls that pass "
                "through C, as functools.cache's do. Memoise in a dict, or use a loop."
            )
        case RecursionError():
            return f"The limit is {sys.getrecursionlimit():,} calls. Look for a missing base case."
    return None
