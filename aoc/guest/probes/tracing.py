"""For `aoc why`: reporting each of the user's lines and corner cases when it is first reached.

Each report is sent at once, so a run that hits its time limit has still told us what it saw.
"""

from __future__ import annotations

import dis
import linecache  # noqa: F401  # Import it before a file of the user's can shadow it.
import sys
import threading
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any

from .. import imports, paths, this_job, variables
from ..protocol import Seen, Variable
from . import rewriting

MONITORING_TOOL = 3
CALLERS_SEARCHED = 6

_reached: set[tuple[str, int]] = set()


def start() -> None:
    imports.rewrite = partial(rewriting.compile_watched, report=_report_corner)
    if monitoring := getattr(sys, "monitoring", None):
        _monitor(monitoring)
    else:
        _trace()


def _monitor(monitoring: Any) -> None:
    def on_line(code: CodeType, line: int) -> Any:
        if _is_own(code.co_filename):
            _reach(sys._getframe(1), line)
        return monitoring.DISABLE

    monitoring.use_tool_id(MONITORING_TOOL, "aoc why")
    monitoring.register_callback(MONITORING_TOOL, monitoring.events.LINE, on_line)
    monitoring.set_events(MONITORING_TOOL, monitoring.events.LINE)


def _trace() -> None:
    """Trace with `settrace`, which cannot stop for one line. It stops for a function instead, once
    all the function's lines have been seen.
    """
    known: dict[int, tuple[CodeType, set[int], Any]] = {}

    def tracer_for(unseen: set[int]) -> Any:
        def on_event(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_lineno in unseen and event == "line":
                unseen.discard(frame.f_lineno)
                _reach(frame, frame.f_lineno)
                frame.f_trace_lines = bool(unseen)
            return on_event

        return on_event

    def on_call(frame: FrameType, _: str, __: object) -> Any:
        code = frame.f_code
        if id(code) not in known:
            lines = _lines_of(code) if _is_own(code.co_filename) else set()
            known[id(code)] = code, lines, tracer_for(lines)
        _, unseen, tracer = known[id(code)]  # type: ignore[assignment]
        return tracer if unseen else None

    threading.settrace(on_call)
    sys.settrace(on_call)


def _lines_of(code: CodeType) -> set[int]:
    lines = {line for _, line in dis.findlinestarts(code) if line}
    is_definition = len(lines) > 1 and not code.co_name.startswith("<")
    return lines - {code.co_firstlineno} if is_definition else lines


@cache
def _is_own(file: str) -> bool:
    return file in rewriting.compiled_files and paths.is_own(file)


def _reach(frame: FrameType, line: int) -> None:
    if (place := (frame.f_code.co_filename, line)) not in _reached:
        _reached.add(place)
        this_job.observe(Seen(*place, "line", variables=_values_at(frame, line)))


def _report_corner(seen: Seen) -> None:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename != seen.file:
        frame = frame.f_back
    this_job.observe(seen._replace(variables=_values_at(frame, seen.line)))


def _values_at(frame: FrameType, line: int) -> tuple[Variable, ...]:
    """The variables that the line uses, its function's arguments, and the current input line."""
    with this_job.OurOwnWork():
        values = variables.used_at(frame, line)
        code, scope, used = frame.f_code, frame.f_locals, {name for name, _, _ in values}
        for name in code.co_varnames[: code.co_argcount]:
            if name.isidentifier() and name in scope and name not in used:
                values.append((name, variables.brief(scope[name]), ()))
        caller = frame.f_back
        for _ in range(CALLERS_SEARCHED):
            if caller is None or any(places for _, _, places in values):
                break
            if _is_own(caller.f_code.co_filename):
                outer = variables.used_at(caller, caller.f_lineno)
                values += [(name, value, places) for name, value, places in outer if places]
            caller = caller.f_back
    return tuple(values)
