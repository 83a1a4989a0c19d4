"""Measuring a solution. The profiler and the tracer slow it, so neither is on unless asked."""

from __future__ import annotations

import sys
from typing import Any

from . import own_code
from .wire import Message

HOT_SPOTS = 12


class Probes:
    """Not a generator's context manager, which would turn a `StopIteration` into another error."""

    def __init__(self, wanted: Message) -> None:
        self._save_as = wanted["profile_path"]
        self._tracer: Any = None
        self._profiler: Any = None
        if wanted["memory"] or wanted["profile"]:
            with own_code.standard_path():
                if wanted["memory"] and sys.implementation.name == "cpython":
                    self._tracer = __import__("tracemalloc")
                if wanted["profile"]:
                    self._profiler = __import__("cProfile")

    def start(self) -> None:
        if self._tracer:
            self._tracer.start()
        if self._profiler:
            self._profile = self._profiler.Profile()
            self._profile.enable()

    def stop(self) -> Message:
        readings: Message = {}
        if self._profiler:
            self._profile.disable()
        if self._tracer:
            readings["traced"] = self._tracer.get_traced_memory()[1]
            self._tracer.stop()
        if self._profiler:
            readings["hot_spots"] = self._hot_spots()
        return {**readings, "resident": peak_resident()}

    def _hot_spots(self) -> list[Any]:
        self._profile.create_stats()
        spots = [
            [file, line, name, calls, own, total]
            for (file, line, name), (_, calls, own, total, _) in self._profile.stats.items()
            if file != "~" and own_code.is_own(file)
        ]
        if self._save_as:
            self._profile.dump_stats(self._save_as)
        return sorted(spots, key=lambda spot: spot[4], reverse=True)[:HOT_SPOTS]


if sys.platform == "win32":

    def peak_resident() -> int | None:
        return None

else:
    import resource

    def peak_resident() -> int | None:
        """In bytes, of this process or the largest that it has waited for."""
        whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        peak = max(resource.getrusage(who).ru_maxrss for who in whose)
        return peak if sys.platform == "darwin" else peak * 1024
