"""Where a solution's time goes: by line, by function, and by what those call.

Every line is timed. A sampler would be quicker, but Python lets one in only at calls and at the
ends of loops, so it would blame `x in a_list` on another line.
"""

from __future__ import annotations

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, Callable

from .. import paths
from ..protocol import ProfileFigures

MOST_LINES = MOST_FUNCTIONS = 12
MOST_CALLEES = 6
# The cost of timing a line is only an estimate, so this much of its time is left in any case.
LEAST_SHARE_KEPT = 0.05
TRIALS, TRIAL_TURNS = 7, 300
BUILT_IN = "~"

Key = tuple[str, int, str]
Stats = dict[Key, Any]
"""As cProfile has them."""


class _Function:
    def __init__(self, code: CodeType) -> None:
        self.key: Key = code.co_filename, code.co_firstlineno, code.co_name
        self.lines: dict[int, list[float]] = defaultdict(lambda: [0.0, 0])
        """The seconds and the hits of each."""
        self.calls = self.depth = 0
        self.total = self.entered = 0.0


class LineTimer:
    """Time in a built-in or a library goes to the line that called it, so the lines add up.

    Threads share one clock: time goes to the line that began last in any of them.
    """

    def __init__(self, costs: tuple[float, float], *, is_trial: bool = False) -> None:
        """`costs` are what being timed adds to a line, and to a call. They are taken off."""
        self._costs, self._is_trial = costs, is_trial
        self._functions: list[_Function] = []

    def start(self) -> None:
        # Closures, since this runs on every line and they are quicker than attributes.
        clock, overhead, either_end = perf_counter, self._costs[0], self._costs[1] / 2
        known: dict[int, tuple[CodeType, _Function | None]] = {}
        stacks: dict[int, list[list[float]]] = {}
        """For each thread that is in the user's code, the line that each of its functions is on."""
        line, used, last, extra = [0.0, 0], 0.0, clock(), overhead

        def tracer_for(function: _Function, stack: list[list[float]]) -> Any:
            lines = function.lines

            def on_event(frame: FrameType, event: str, called_at: Any) -> Any:
                nonlocal line, used, last, extra
                now = clock()
                if event == "call":
                    now, extra = called_at, extra + either_end
                spent = now - last
                if spent > 0:  # Or another thread has counted it.
                    spent = spent - extra if spent > extra else spent * LEAST_SHARE_KEPT
                    line[0] += spent
                    used += spent
                extra = overhead
                if event == "line":
                    line = stack[-1] = lines[frame.f_lineno]
                    line[1] += 1
                elif event == "call":
                    if not stack:
                        stacks[id(stack)] = stack
                    stack.append(line := lines[frame.f_lineno])
                    function.calls += 1
                    function.entered = function.entered if function.depth else used
                    function.depth += 1
                elif event == "return" and stack:
                    stack.pop()
                    line, extra = stack[-1] if stack else leave(stack), overhead + either_end
                    function.depth -= 1
                    function.total += 0 if function.depth else used - function.entered
                last = clock()
                return on_event

            return on_event

        def leave(stack: list[list[float]]) -> list[float]:
            """Returns where the time goes, now that a thread has left the user's code."""
            del stacks[id(stack)]
            return next((at for other in list(stacks.values()) for at in other[-1:]), [0.0, 0])

        def trace_this_thread() -> Any:
            tracers: dict[int, Any] = {}
            stack: list[list[float]] = []

            def on_call(frame: FrameType, event: str, _: object) -> Any:
                now, code = clock(), frame.f_code
                if id(code) not in tracers:
                    if id(code) not in known:
                        is_timed = self._is_trial or _is_own(code.co_filename)
                        known[id(code)] = code, _Function(code) if is_timed else None
                        self._functions += filter(None, known[id(code)][1:])
                    function = known[id(code)][1]
                    tracers[id(code)] = function and tracer_for(function, stack)
                tracer = tracers[id(code)]
                return tracer and tracer(frame, event, now)

            sys.settrace(on_call)
            return on_call

        def catch_up() -> float:
            """For a run that is stopped in the middle of a line."""
            spent = clock() - last
            line[0] += spent
            return used + spent

        self._catch_up = catch_up
        threading.settrace(lambda *first_call: trace_this_thread()(*first_call))
        trace_this_thread()

    def stop(self) -> tuple[dict[tuple[str, int], list[float]], Stats]:
        """May be called from another thread, which does not stop the solution's."""
        sys.settrace(None)
        threading.settrace(None)
        used = self._catch_up()
        lines: dict[tuple[str, int], list[float]] = defaultdict(lambda: [0.0, 0])
        stats: Stats = {}
        for function in list(self._functions):
            own = 0.0
            for number, (seconds, hits) in list(function.lines.items()):
                entry = lines[function.key[0], number or function.key[1]]
                entry[:] = entry[0] + seconds, max(entry[1], hits)
                own += seconds
            total = function.total + (used - function.entered if function.depth else 0)
            _, *before = stats.get(function.key, (0, 0, 0, 0))  # Two lambdas may share a line.
            stats[function.key] = (0, *map(sum, zip(before, (function.calls, own, total))))
        return lines, stats


def costs_of_timing(counter: Any) -> tuple[float, float]:
    """Measured on code that does nothing. `counter` is cProfile's class, which runs as well."""

    def seconds_a_turn(trial: Callable[[], None]) -> float:
        times = []
        for _ in range(TRIALS):
            timer, profile = LineTimer((0, 0), is_trial=True), counter()
            profile.enable()
            timer.start()
            trial()
            _, stats = timer.stop()
            profile.disable()
            times += [total for key, (*_, total) in stats.items() if key[2] == trial.__name__]
        return float(sorted(times)[TRIALS // 2] / TRIAL_TURNS)

    line = seconds_a_turn(_two_lines) / 2
    return line, max(0, seconds_a_turn(_five_events) - 5 * line)


def _two_lines() -> None:
    for _ in range(TRIAL_TURNS):
        pass


def _five_events() -> None:
    for _ in range(TRIAL_TURNS):
        _nothing()


def _nothing() -> None:
    pass


def _is_own(file: str) -> bool:
    return file != BUILT_IN and paths.is_own(file) and not file.startswith(paths.GUEST)


def profile_of(timed: tuple[Any, Stats] | None, counted: Stats) -> ProfileFigures:
    """`timed` is from a `LineTimer`, if there was one, and `counted` from cProfile."""
    lines, functions = timed or ({}, {key: at for key, at in counted.items() if _is_own(key[0])})
    spots = [(*key, calls, own, total) for key, (_, calls, own, total, *_) in functions.items()]
    hot = [(file, number, int(hits), seconds) for (file, number), (seconds, hits) in lines.items()]
    return ProfileFigures(
        sum(line[3] for line in hot) or max((spot[5] for spot in spots), default=0),
        sorted(hot, key=lambda line: -line[3])[:MOST_LINES],
        sorted(spots, key=lambda spot: -spot[4])[:MOST_FUNCTIONS],
        sorted(_callees(counted, functions, bool(timed)), key=lambda at: -at[2])[:MOST_CALLEES],
    )


def _callees(counted: Stats, functions: Stats, is_timed: bool) -> Iterator[tuple[str, int, float]]:
    """The built-ins and library functions that the user's code calls itself."""
    # What cProfile gives `sum` over a generator of the user's is mostly our timing of that.
    calling_back = {key for own in functions if own in counted for key in counted[own][4]}
    for key, (*_, callers) in counted.items():
        file, _, name = key
        edges = [
            (functions[caller], edge) for caller, edge in callers.items() if caller in functions
        ]
        is_inner = file.startswith((paths.GUEST, "<")) or key in calling_back
        if edges and not (is_inner or _is_own(file)):
            seconds = sum(min(edge[3], caller[2 if is_timed else 3]) for caller, edge in edges)
            yield _name_of(file, name), sum(edge[0] for _, edge in edges), seconds


def _name_of(file: str, name: str) -> str:
    """`list.index` for `<method 'index' of 'list' objects>`."""
    if file != BUILT_IN:
        folder, module = os.path.split(os.path.splitext(file)[0])
        return f"{os.path.basename(folder) if module == '__init__' else module}.{name}"
    if len(quoted := name.split("'")) > 3:
        return f"{quoted[3]}.{quoted[1]}"
    return name.strip("<>").rpartition(" ")[2].removeprefix("builtins.").lstrip("_")
