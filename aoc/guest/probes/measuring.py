"""The profiler and the memory tracer, which slow a solution and so load only on request."""

from __future__ import annotations

import sys
from typing import Any

from .. import errors, paths, system, this_job
from ..calling import Measurer
from ..protocol import Measurements, Order, ProfileFigures, Stack

_profiling: Prober | None = None


def last_words() -> Stack:
    """The stack and the profile of a solution that is about to be stopped."""
    profile = _profiling.end_profile() if _profiling else None
    return Stack(errors.current_stack(), profile)


class Prober(Measurer):
    """Profiles a solution, or traces its memory, between `start` and `stop`."""

    def __init__(self, order: Order) -> None:
        self._save_as = order.probes.profile_path
        self._tracer: Any = None
        self._profiler: Any = None
        if order.probes.memory or order.probes.profile:
            with paths.standard_path():
                if order.probes.memory and sys.implementation.name == "cpython":
                    self._tracer = __import__("tracemalloc")
                if order.probes.profile:
                    self._profiler = __import__("cProfile")

    def start(self) -> None:
        global _profiling
        if self._tracer:
            self._tracer.start()
        if self._profiler:
            from .profiling import LineTimer, costs_of_timing

            # Timing the lines would distort cProfile's figures, which a pstats file is for.
            counter = self._profiler.Profile
            self._timer = None if self._save_as else LineTimer(costs_of_timing(counter))
            self._profile = counter()
            _profiling = self
            self._profile.enable()
            if self._timer:
                self._timer.start()

    def stop(self) -> Measurements:
        traced, profile = None, self.end_profile()
        if self._tracer:
            traced = self._tracer.get_traced_memory()[1]
            self._tracer.stop()
        return Measurements(system.peak_resident(), traced, profile)

    def end_profile(self) -> ProfileFigures | None:
        global _profiling
        if _profiling is not self:
            return None
        _profiling = None
        timed = self._timer.stop() if self._timer else None
        self._profile.create_stats()
        if self._save_as:
            with this_job.OurOwnWork():
                self._profile.dump_stats(self._save_as)
        from .profiling import profile_of

        return profile_of(timed, self._profile.stats)
