"""A job as the guest is told it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.guest.wire import Message
from aoc.values.case import Case
from aoc.values.job import Job, Output
from aoc.values.puzzle import DEFAULT_IMPL, PuzzleId
from aoc.values.solution import Call, Program, Solution

STDOUT_FILE, STDERR_FILE = "out", "err"


class Surroundings(NamedTuple):
    """What a solution may ask of the workspace, and what it may not."""

    input_suffix: str = ".txt"
    examples: Callable[[PuzzleId], list[Case]] = lambda _: []
    secret: tuple[Path, ...] = ()
    keep_stdout_clean: bool = False
    """What solutions print goes to stderr."""


def order_for(job: Job, cases: Sequence[Case], around: Surroundings) -> Message:
    solution, habitat = job.solution, job.solution.habitat
    return {
        **_task(solution),
        "module": habitat.module,
        "file": solution.file and str(solution.file),
        "cwd": habitat.folder and str(habitat.folder),
        "first": list(map(str, habitat.first)),
        "parts": job.parts,
        "cases": [
            {
                "text": case.text,
                "parts": job.parts_on(case),
                "params": dict(case.params),
                "optional_params": dict(case.optional_params),
            }
            for case in cases
        ],
        "stop_after": job.batch_seconds or 0,
        "probes": {
            **job.probes._asdict(),
            "profile_path": job.probes.profile_path and str(job.probes.profile_path),
        },
        "output": _output(job, around),
        "setting": _setting(solution, around),
    }


def _task(solution: Solution) -> Message:
    way = solution.way
    if isinstance(way, Call):
        return {"task": "call", **way._asdict(), "is_alternative": solution.name != DEFAULT_IMPL}
    if way.run:
        return {"task": "command", "words": way.run}
    return {"task": "script", "argument": way.argument}


def _setting(solution: Solution, around: Surroundings) -> Message:
    habitat = solution.habitat
    examples = around.examples(solution.puzzle) if habitat.reads_examples else []
    return {
        "root": str(solution.root),
        "folders": list(map(str, habitat.later)),
        "year": solution.puzzle.year,
        "day": solution.puzzle.day,
        "inputs": str(solution.root / "inputs"),
        "input_suffix": around.input_suffix,
        "secret": list(map(str, around.secret)),
        "offers": habitat.offers_files,
        "fixed": habitat.input,
        "newline": habitat.newline is not False,
        "examples": [
            [case.text, *map(case.expected.get, (1, 2)), case.all_params] for case in examples
        ],
    }


def _output(job: Job, around: Surroundings) -> Message:
    is_read = isinstance(job.solution.way, Program)
    if job.output is Output.RELAYED:
        # In one file, what goes to the two streams keeps its order.
        is_one_stream = not is_read and (around.keep_stdout_clean or _streams_are_one())
        out, err = STDOUT_FILE, STDOUT_FILE if is_one_stream else STDERR_FILE
    else:
        err = "inherit" if job.output is Output.DIRECT else "discard"
        out = STDOUT_FILE if is_read else err
    return {"out": out, "err": err, "keep_stdout_clean": around.keep_stdout_clean}


def _streams_are_one() -> bool:
    with suppress(OSError):
        return os.path.sameopenfile(1, 2)
    return False
