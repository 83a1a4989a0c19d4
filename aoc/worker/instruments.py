"""The profiler and the memory tracer. Both slow a solution, so neither is on unless asked."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from aoc.values.result import HotSpot
from aoc.worker.protocol import Instruments

HOT_SPOTS_SHOWN = 12


@dataclass
class Readings:
    peak_bytes: int | None = None
    hot_spots: tuple[HotSpot, ...] = ()


@contextmanager
def measured(instruments: Instruments, days_folder: Path) -> Iterator[Readings]:
    readings = Readings()
    with ExitStack() as stack:
        if instruments.memory:
            stack.enter_context(_tracing_memory(readings))
        if instruments.profile:
            stack.enter_context(_profiling(readings, days_folder, instruments.profile_path))
        yield readings


@contextmanager
def _tracing_memory(readings: Readings) -> Iterator[None]:
    import tracemalloc

    tracemalloc.start()
    yield
    _, readings.peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()


@contextmanager
def _profiling(readings: Readings, days_folder: Path, save_as: Path | None) -> Iterator[None]:
    import cProfile

    with cProfile.Profile() as profile:
        yield
    profile.create_stats()
    spots = [
        HotSpot(name, f"{Path(file).relative_to(days_folder.parent)}:{line}", calls, own, total)
        for (file, line, name), (_, calls, own, total, _) in profile.stats.items()
        if Path(file).is_relative_to(days_folder)
    ]
    spots.sort(key=lambda spot: spot.own_seconds, reverse=True)
    readings.hot_spots = tuple(spots[:HOT_SPOTS_SHOWN])
    if save_as:
        profile.dump_stats(save_as)
