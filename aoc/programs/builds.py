"""Building a program when its sources have changed. That time is never counted."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from aoc.basics import writing
from aoc.basics.calendar import PuzzleId
from aoc.basics.writing import locked
from aoc.core.result import Failure, Fault
from aoc.core.running.process import without_tokens
from aoc.core.running.runs import Run
from aoc.core.running.scheduler import TICK_SECONDS, CancelledError
from aoc.core.running.system import FAMILY_VARIABLE, kill_family
from aoc.core.solution import Command, Solution
from aoc.guest import stamps
from aoc.guest.protocol import INPUT_WORD
from aoc.guest.system import command_line

STAMP_FILE = ".sources"
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp")
SHARED_SUFFIXES = (*HEADER_SUFFIXES, ".c", ".cc", ".cpp", ".mk", ".mod", ".gradle")
BUILD_FILES = ("Makefile", "makefile", "CMakeLists.txt", "Cargo.toml", "build.rs", "pom.xml")
NOT_SOURCES = ("target", "build", "node_modules", "venv", "inputs", "__pycache__", "dist")
NUMBERED = re.compile(r"(?i:day|d|aoc|y|year)?[ _-]?(\d\d?|20\d\d)(?:[^\d].*)?")
MESSAGE_LINES = 40
BUILD_PATIENCE = 600
HEADERS_FILE = ".headers"
# These know what is stale better than we do, and take next to no time when nothing is.
INCREMENTAL = ("make", "cargo", "go", "ninja", "cmake", "zig", "dune")


def sources_of(solution: Solution, way: Command) -> dict[str, str]:
    """With the headers that its last build read, wherever they are."""
    paths = {*_likely_sources(solution, way), *_headers_read(way)}
    return {path: stamps.of_path(path) for path in sorted(paths)}


def build_if_stale(run: Run, way: Command) -> Failure | None:
    record = way.build_folder / STAMP_FILE
    is_incremental = Path(way.build[0]).stem in INCREMENTAL

    def stamp() -> str:
        embedded = map(stamps.of_path, run.where.plan.input_paths)
        return stamps.of_bytes(ascii([way.build, sorted(run.loaded.items()), *embedded]).encode())

    def is_current() -> bool:
        is_ours_to_say = not is_incremental or stamp() in run.shared.built
        is_recorded = record.is_file() and record.read_bytes() == stamp().encode()
        return is_recorded and is_ours_to_say and not run.job.rebuilds

    if is_current():
        return None
    writing.create(way.build_folder.parent / ".gitignore", "*\n")
    with locked(way.build_folder / ".lock", "another build of it", patience=BUILD_PATIENCE):
        if is_current():
            return None
        record.unlink(missing_ok=True)
        headers = way.build_folder / HEADERS_FILE
        headers.unlink(missing_ok=True)
        # gcc's and clang's ways to list the headers that they read. gcc's path can have no space.
        listing = {
            "DEPENDENCIES_OUTPUT": os.path.relpath(headers, way.project),
            "CC_PRINT_HEADERS_FILE": str(headers),
        }
        listing = {} if is_incremental else {**listing, "CC_PRINT_HEADERS": "1"}
        failure = build(way.build, way.project, run, listing)
        for path in _headers_read(way):
            run.loaded.setdefault(path, stamps.of_path(path))
        if failure is None:
            writing.replace(record, stamp(), durable=False)
            run.shared.built.add(stamp())
    return failure


def build(
    words: tuple[str, ...], folder: Path, run: Run, variables: Mapping[str, str]
) -> Failure | None:
    solution, worker = run.job.solution, run.worker
    family = os.urandom(8).hex()
    try:
        process = subprocess.Popen(
            command_line(words, str(folder)),
            cwd=folder,
            env={**without_tokens(), **variables, FAMILY_VARIABLE: family},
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
            worker.activity = f"Building {solution.place}", seconds
            if worker.is_stopped:
                kill_family(family, process.pid)
                process.wait()
                raise CancelledError from None
    if process.returncode == 0:
        return None
    lines = said.replace(f"{folder}{os.sep}", "").rstrip().splitlines()
    shown = lines[:MESSAGE_LINES] + [f"[{len(lines) - MESSAGE_LINES} more lines]"] * (
        len(lines) > MESSAGE_LINES
    )
    message = f"The build of {solution.place} failed, with status {process.returncode}."
    return Failure(Fault.BUILD, message, "\n".join(shown) or None, on_loading=True)


def _headers_read(way: Command) -> list[str]:
    with suppress(OSError):
        listed = os.fsdecode((way.build_folder / HEADERS_FILE).read_bytes())
        # clang gives one to a line, and gcc a rule for make.
        names = [*listed.splitlines(), *re.findall(r"(?:\\ |\S)+", listed)]
        paths = {
            os.path.normpath(way.project / name.replace("\\ ", " ").replace("$$", "$"))
            for name in names
        }
        return [path for path in paths if os.path.isfile(path) and not path.startswith("/usr/")]
    return []


def _likely_sources(solution: Solution, way: Command) -> Iterator[str]:
    """We cannot follow every language's imports, so this is all but plainly other days'."""
    assert solution.file
    for word in (*way.run, *way.build):
        path = solution.root / word.replace(INPUT_WORD, "")
        is_made = path.is_relative_to(way.build_folder)
        if os.path.isfile(path) and path.is_relative_to(solution.root) and not is_made:
            is_product = way.build and word == way.run[0] and word != way.build[0]
            yield from [] if is_product else [str(path)]
    yield from _sources_under(solution.root, solution.file, solution.puzzle)


def _sources_under(root: Path, file: Path, puzzle: PuzzleId) -> set[str]:
    """Another day's counts once any of these names it, as in a chain of Intcode days."""
    suffixes = (file.suffix or "/", *SHARED_SUFFIXES)
    found, text = {str(file)}, _source(str(file))
    passed_over: set[str] = set()

    def is_named(name: str) -> bool:
        stem = name.partition(".")[0]
        return os.fsencode(stem if len(stem) > 2 else name) in text

    def matters(name: str) -> bool:
        if name[0] == "." or name in NOT_SOURCES:
            return False
        numbered = NUMBERED.fullmatch(name)
        is_header = name.endswith(HEADER_SUFFIXES)  # 2d.h is not day 2's.
        is_ours = is_header or not numbered or int(numbered[1]) in (puzzle.day, puzzle.year)
        if is_ours or is_named(name):
            return True
        passed_over.add(name)
        return False

    while True:
        passed_over.clear()
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = filter(matters, subfolders)
            sources = (name for name in names if name.endswith(suffixes) or name in BUILD_FILES)
            found.update(os.path.join(folder, name) for name in sources if matters(name))
        if not passed_over:
            return found
        text = b"\n".join(_source(path) for path in found if path.endswith(file.suffix))
        if not any(map(is_named, passed_over)):
            return found


def _source(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes()
    return b""
