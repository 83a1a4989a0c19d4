"""The history of `aoc bench`: a file with a line for each bench.

It holds no answers, so that it can be committed.
"""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from aoc.basics import writing
from aoc.basics.calendar import PARTS
from aoc.basics.text_files import damaged, read_text, require_version
from aoc.workspace.settings import Workspace

FILE = "aoc-bench.jsonl"
FORMAT_VERSION = 2
"""A line of version 1 has the same fields, but its times were taken by another rule: they leave out
a module's top level, and include the libraries that a part or a script imports."""


class Grade(StrEnum):
    """How far a timed answer can be trusted.

    The members are in order from the best to the worst.
    """

    RIGHT = "right"
    UNCHECKED = "ok"
    READS_FILES = "files"
    IN_DOUBT = "doubt"
    SKIPPED = "skipped"
    ERROR = "error"
    TIMEOUT = "timeout"
    WRONG = "wrong"

    @property
    def words(self) -> str:
        return {
            "ok": "unchecked",
            "files": "reads other files",
            "doubt": "in doubt",
            "timeout": "timed out",
        }.get(self, self)

    @property
    def is_sound(self) -> bool:
        """Whether the time can stand for the day.

        A wrong or unfinished run may be misleadingly quick.
        """
        return self in (Grade.RIGHT, Grade.UNCHECKED)

    @property
    def is_failure(self) -> bool:
        return self in (Grade.ERROR, Grade.TIMEOUT, Grade.WRONG)


def worst(marks: Iterable[Grade]) -> Grade:
    return max(marks, key=list(Grade).index, default=Grade.SKIPPED)


@dataclass(frozen=True)
class TimedRun:
    parts: tuple[int, ...]
    impl: str
    status: Grade
    seconds: float | None
    """The time taken. After a timeout, this is the time limit."""


@dataclass(frozen=True)
class DayTime:
    runs: tuple[TimedRun, ...]
    """A run for each part, or a single run for both parts."""

    @property
    def mark(self) -> Grade:
        return worst(run.status for run in self.runs)

    @property
    def seconds(self) -> float:
        return sum(run.seconds or 0 for run in self.runs)

    @property
    def parts(self) -> list[int]:
        return sorted(part for run in self.runs for part in run.parts)

    @property
    def impl(self) -> str:
        return " + ".join(dict.fromkeys(run.impl for run in self.runs))


@dataclass(frozen=True)
class Bench:
    date: datetime
    commit: str | None
    dirty: bool
    machine: str
    python: str
    days: Mapping[str, DayTime]
    version: int = FORMAT_VERSION

    @property
    def setup(self) -> str:
        """The interpreter and the machine, and the rule of timing if it is not today's.

        Two benches are compared only if they have the same set-up.
        """
        rule = " (by the timing rule before aoc 0.4)" if self.version == 1 else ""
        return f"{self.python} on {self.machine}{rule}"


def total_of(days: Iterable[DayTime]) -> float:
    return sum(day.seconds for day in days)


def latest_times(benches: Iterable[Bench], setup: str) -> dict[str, DayTime]:
    return {
        name: day for bench in benches if bench.setup == setup for name, day in bench.days.items()
    }


def read_benches(workspace: Workspace) -> list[Bench]:
    """All benches, the oldest first.

    They are sorted by date, since a git merge can reorder lines.
    """
    path = workspace.root / FILE
    lines = read_text(path).split("\n") if path.exists() else []
    benches = (_bench_in(line, path, n) for n, line in enumerate(lines, 1) if line.strip())
    return sorted(benches, key=lambda bench: bench.date.timestamp())


def add_bench(workspace: Workspace, bench: Bench) -> None:
    line = json.dumps({"version": bench.version, **bench_json(bench)})
    writing.edit(workspace.root / FILE, lambda text: f"{text.rstrip()}\n{line}\n".lstrip("\n"))


def bench_json(bench: Bench) -> dict[str, object]:
    days = {name: list(map(asdict, day.runs)) for name, day in bench.days.items()}
    return {**vars(bench), "date": bench.date.isoformat(), "days": days}


def _bench_in(line: str, path: Path, number: int) -> Bench:
    try:
        entry = json.loads(line)
        require_version(entry, path, FORMAT_VERSION)
        date = datetime.fromisoformat(entry["date"]).astimezone()
        days = {name: DayTime(tuple(map(_run_in, runs))) for name, runs in entry["days"].items()}
        commit = None if entry["commit"] is None else str(entry["commit"])
        machine, python = str(entry["machine"]), str(entry["python"])
        return Bench(date, commit, bool(entry["dirty"]), machine, python, days, entry["version"])
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise damaged(path, f"line {number} is not a bench") from None


def _run_in(entry: Any) -> TimedRun:
    parts = tuple(map(int, entry["parts"]))
    seconds = None if entry["seconds"] is None else float(entry["seconds"])
    if not (parts in ((1,), (2,), PARTS) and 0 <= (seconds or 0) < math.inf):
        raise ValueError(entry)
    return TimedRun(parts, str(entry["impl"]), Grade(entry["status"]), seconds)
