"""Building a program when its sources have changed. That time is never counted."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aoc.files import writing
from aoc.files.locks import locked
from aoc.guest import stamps
from aoc.runner.family import FAMILY_VARIABLE, kill_family
from aoc.runner.lanes import TICK_SECONDS, CancelledError, Lane
from aoc.runner.process import without_tokens
from aoc.values.result import Failure, Fault
from aoc.values.solution import Program, Solution

STAMP_FILE = ".sources"
SHARED_SUFFIXES = (".h", ".hh", ".hpp", ".c", ".cc", ".cpp", ".inc", ".mk", ".mod", ".gradle")
BUILD_FILES = ("Makefile", "makefile", "CMakeLists.txt", "Cargo.toml", "build.rs", "pom.xml")
NOT_SOURCES = ("target", "build", "node_modules", "venv", "inputs", "__pycache__", "dist")
NUMBERED = re.compile(r"(?i:day|d|aoc|y|year)?[ _-]?(\d\d?|20\d\d)(?:[^\d].*)?")
MESSAGE_LINES = 40
BUILD_PATIENCE = 600


def build(solution: Solution, lane: Lane[Any]) -> tuple[dict[str, str], Failure | None]:
    """The stamps of a command's sources, and why it could not be built, if it could not."""
    way = solution.way
    assert isinstance(way, Program)
    if not way.run:
        return {}, None
    sources = {path: stamps.of_path(path) for path in sorted(set(_sources_of(solution, way)))}
    if not (way.build and way.build_folder):
        return sources, None
    stamp, record = stamps.of_bytes(ascii(sources).encode()), way.build_folder / STAMP_FILE
    if record.is_file() and record.read_bytes() == stamp.encode():
        return sources, None
    writing.create(way.build_folder.parent / ".gitignore", "*\n")
    with locked(way.build_folder / ".lock", "another build of it", patience=BUILD_PATIENCE):
        if record.is_file() and record.read_bytes() == stamp.encode():
            return sources, None
        record.unlink(missing_ok=True)
        failure = _run(way.build, solution, lane)
        if failure is None:
            writing.replace(record, stamp, durable=False)
    return sources, failure


def _run(words: tuple[str, ...], solution: Solution, lane: Lane[Any]) -> Failure | None:
    family = os.urandom(8).hex()
    try:
        process = subprocess.Popen(
            words,
            cwd=solution.root,
            env={**without_tokens(), FAMILY_VARIABLE: family},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        message = f"Cannot start `{words[0]}`: {error.strerror}. Check `build` in the settings."
        return Failure(Fault.BUILD, message, on_loading=True)
    seconds = 0.0
    while True:
        try:
            said = process.communicate(timeout=TICK_SECONDS)[0].decode(errors="replace")
            break
        except subprocess.TimeoutExpired:
            seconds += TICK_SECONDS
            lane.activity = f"Building {solution.place}", seconds
            if lane.is_stopped:
                kill_family(family)
                process.wait()
                raise CancelledError from None
    if process.returncode == 0:
        return None
    lines = said.replace(f"{solution.root}{os.sep}", "").rstrip().splitlines()
    shown = lines[:MESSAGE_LINES] + [f"[{len(lines) - MESSAGE_LINES} more lines]"] * (
        len(lines) > MESSAGE_LINES
    )
    message = f"The build of {solution.place} failed, with status {process.returncode}."
    return Failure(Fault.BUILD, message, "\n".join(shown) or None, on_loading=True)


def _sources_of(solution: Solution, way: Program) -> Iterator[str]:
    """We cannot follow every language's imports, so this is all but plainly other days'."""
    assert solution.file
    yield str(solution.file)
    for word in (*way.run, *way.build):
        path = solution.root / word.replace("\0", "")
        is_made = way.build_folder and path.is_relative_to(way.build_folder)
        if os.path.isfile(path) and path.is_relative_to(solution.root) and not is_made:  # noqa: PTH113
            is_product = way.build and word == way.run[0] and word != way.build[0]
            yield from [] if is_product else [str(path)]
    suffixes = (solution.file.suffix or "/", *SHARED_SUFFIXES)
    text = solution.file.read_text(errors="replace") if solution.file.is_file() else ""

    def matters(name: str) -> bool:
        numbered = NUMBERED.fullmatch(name)
        is_ours = not numbered or int(numbered[1]) in (solution.puzzle.day, solution.puzzle.year)
        is_named = len(stem := name.partition(".")[0]) > 2 and stem in text
        return name[0] != "." and name not in NOT_SOURCES and (is_ours or is_named or name in text)

    for folder, subfolders, names in os.walk(solution.root):
        subfolders[:] = filter(matters, subfolders)
        for name in names:
            if (name.endswith(suffixes) or name in BUILD_FILES) and matters(name):
                yield str(Path(folder, name))
