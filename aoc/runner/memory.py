"""Noticing a job that takes too much memory.

Resident memory is looked at from outside. A limit on address space would stop numpy and JVMs, which
reserve far more than they touch.
"""

import math
from contextlib import suppress
from functools import cached_property
from pathlib import Path

SHARE_OF_MACHINE = 0.5
LOOKS_BETWEEN_COUNTS = 4
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class MemoryWatch:
    """Watches all running jobs together, because jobs with no limit of their own share one."""

    def __init__(self) -> None:
        self._used: dict[int, int] = {}
        self._children: dict[int, tuple[int, list[int]]] = {}

    @cached_property
    def shared_limit(self) -> float:
        import psutil

        machine = psutil.virtual_memory().total
        for path in map(Path, CONTAINER_LIMITS):
            with suppress(OSError, ValueError):
                machine = min(machine, int(path.read_text()))
        return machine * SHARE_OF_MACHINE

    def exceeded(self, pid: int, limit: float | None) -> float | None:
        """The limit, if this job must be stopped for passing it.

        When the jobs together pass the shared limit, only the largest job is stopped.
        """
        if limit == math.inf:
            return None
        members = self._members(pid)
        others = 0 if limit else sum(used for job, used in self._used.copy().items() if job != pid)
        allowed = limit or self.shared_limit
        used = _resident(members, exactly=False)
        if used + others > allowed and len(members) > 1:
            used = _resident(members, exactly=True)
        self._used[pid] = used
        is_largest = bool(limit) or used >= max(self._used.copy().values())
        return allowed if used + others > allowed and is_largest else None

    def forget(self, pid: int) -> None:
        self._used.pop(pid, None)
        self._children.pop(pid, None)

    def _members(self, pid: int) -> list[int]:
        """The job's process and its descendants. Listing them is slow, so the list is renewed only
        now and then.
        """
        import psutil

        looks, members = self._children.get(pid, (0, [pid]))
        if looks % LOOKS_BETWEEN_COUNTS == 0:
            with suppress(psutil.Error):
                members = [
                    pid,
                    *(child.pid for child in psutil.Process(pid).children(recursive=True)),
                ]
        self._children[pid] = looks + 1, members
        return members


def _resident(pids: list[int], *, exactly: bool) -> int:
    """The memory that these processes hold, in bytes.

    A forked pool shares most of its pages. With `exactly`, Linux counts each page once, which is
    slow.
    """
    import psutil

    total = 0
    for pid in pids:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            used = process.memory_info().rss
            with suppress(psutil.AccessDenied, OSError):  # macOS and Wine may refuse this.
                used = getattr(process.memory_full_info(), "pss", used) if exactly else used
            total += used
    return total
