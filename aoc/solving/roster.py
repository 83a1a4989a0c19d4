"""A day's solutions, and the interpreter in which each of them runs."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import NoToolchainError, SetupError
from aoc.examples.by_hand import parts_by_hand
from aoc.guest.protocol import ListNames, Names
from aoc.model.job import Case, Job, Output
from aoc.model.result import Failure, Fault, Result
from aoc.model.solution import Function, Interpreter, Solution
from aoc.runner.interpreters import OURS, UNCHOSEN, found_python, has_project_tools, named_python
from aoc.runner.runner import Runner
from aoc.workspace.outline import solutions_in
from aoc.workspace.registry import Day, SolutionFile
from aoc.workspace.session import Session

IMPORT_TIMEOUT_SECONDS = 60.0
HEADER_BYTES = 2**16


class Roster(NamedTuple):
    """A day's solutions, by part and with the default first."""

    solutions: list[Solution]
    broken: list[Result]
    """A failed result for each solution that cannot even be tried."""

    @property
    def names(self) -> list[str]:
        names = [*(s.name for s in self.solutions), *(result.impl for result in self.broken)]
        return list(dict.fromkeys(names))


def roster_of(runner: Runner, day: Day, part: int | None = None, impl: str | None = None) -> Roster:
    """The day's solutions for this part and implementation. None means all parts, or all
    implementations.
    """
    day.check_unique()
    if impl == DEFAULT_IMPL:
        impl = day.default_name
    solutions, broken = [], []
    if all(file.name != day.default_name for file in day.files):
        message = f"{day.shown(day.home)} does not exist. Start it with `aoc new`."
        broken += unrun(day, DEFAULT_IMPL, None, Failure(Fault.BREACH, message, on_loading=True))
    for file in day.files:
        if impl in (None, file.name) or file.name == day.default_name:
            python = python_for(runner, file)
            # Only alternatives may have to be found by importing the module.
            list_names = None if impl == day.default_name else partial(_list_names, runner)
            try:
                solutions += solutions_in(day, file, python, list_names)
            except SetupError as error:
                is_optional = impl is None and file.name != day.default_name
                is_skipped = is_optional and isinstance(error, NoToolchainError)
                kind = Fault.NO_LIBRARY if is_skipped else Fault.BREACH
                failure = Failure(kind, error.cause, hint=error.hint, on_loading=True)
                broken += unrun(day, file.name, file.part, failure)
    if impl and impl not in (names := Roster(solutions, broken).names):
        _refuse_unknown(day, impl, names)
    by_hand = parts_by_hand(day)
    solutions, clashes = _without_clashes(_without_parts(solutions, by_hand))
    broken = [result for result in broken if result.part not in by_hand]

    def is_wanted(name: str, parts: Iterable[int]) -> bool:
        return impl in (None, name) and not set(parts).isdisjoint(day.parts(part))

    solutions.sort(key=lambda solution: (solution.parts[0], solution.name != day.default_name))
    return Roster(
        [solution for solution in solutions if is_wanted(solution.name, solution.parts)],
        [result for result in broken + clashes if is_wanted(result.impl, [result.part])],
    )


def _without_parts(solutions: list[Solution], parts: tuple[int, ...]) -> list[Solution]:
    narrowed = (
        solution._replace(parts=tuple(part for part in solution.parts if part not in parts))
        for solution in solutions
    )
    return [solution for solution in narrowed if solution.parts]


def results_by_hand(day: Day, only: int | None) -> list[Result]:
    """A result that says so for each part that is solved by hand."""
    failure = Failure(Fault.BY_HAND, "It is solved by hand.")
    parts = (part for part in parts_by_hand(day) if only in (None, part))
    return [result for part in parts for result in unrun(day, DEFAULT_IMPL, part, failure)]


def with_results_by_hand(jobs: list[Job | Result], by_hand: list[Result]) -> list[Job | Result]:
    """Add the results of the parts solved by hand: part 1 before the jobs, and part 2 after."""
    return [*(r for r in by_hand if r.part == 1), *jobs, *(r for r in by_hand if r.part == 2)]


def python_for(runner: Runner, file: SolutionFile | None) -> Interpreter:
    own = file.python if file else None
    workspace = runner.session.workspace
    usual = choose_python(runner.session, runner.python, own)
    if runner.python or own:
        return usual
    if not file or file.is_command or not _has_a_header(file.path):
        return usual
    from aoc.runner.script_header import python_for_header

    try:
        path = python_for_header(file.path)
    except SetupError as error:
        place = workspace.shown(file.path)
        runner.session.note_once(f"{place}: {error.cause}. It runs in {usual.path}.")
        return usual
    return Interpreter(path, "its `# /// script` header") if path else usual


def _list_names(runner: Runner, solution: Solution) -> list[str] | None:
    limits = runner.limits._replace(timeout=runner.limits.timeout or IMPORT_TIMEOUT_SECONDS)
    job = Job(solution, [], None, limits, output=Output.DISCARDED, preloads=runner.preloads)
    reply, *_ = runner.ask(job, ListNames())
    return reply.names if isinstance(reply, Names) else None


def _refuse_unknown(day: Day, impl: str, found: list[str]) -> None:
    names = dict.fromkeys([*found, *(file.name for file in day.files)])
    if impl != day.default_name:
        raise SetupError(
            f"{day.puzzle} has no implementation `{impl}`.", f"It has: {', '.join(names)}."
        )


def choose_python(
    session: Session, asked: str | None = None, own: str | None = None
) -> Interpreter:
    """The interpreter to run in. `asked` is from `--python`, and `own` is from an entry."""
    workspace = session.workspace
    for text, base, source in (
        (asked, Path(), "--python"),
        (own, workspace.root, "`python` in [[tool.aoc.solutions]]"),
        (workspace.settings.python, workspace.root, "[tool.aoc] python"),
    ):
        if text:
            return Interpreter(named_python(text, base.absolute(), source), source)
    found = Interpreter(*found_python(None if workspace.bundled else workspace.root))
    if found.why in UNCHOSEN and not workspace.bundled and has_project_tools(workspace.root):
        from aoc.runner.project_python import python_of_project

        return python_of_project(workspace, session.note_once) or found
    return found


def _has_a_header(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as source:
        return b"# /// script" in source.read(HEADER_BYTES)
    return False


def unrun(
    day: Day, name: str, part: int | None, failure: Failure, case: Case | None = None
) -> list[Result]:
    """A failed result for each part of a solution that is not there to be run."""
    python = Interpreter("", OURS)
    return [
        Result(
            Solution(
                day.puzzle, name, (number,), day.root, day.path, python, Function(f"part{number}")
            ),
            number,
            case,
            failure=failure,
        )
        for number in day.parts(part)
    ]


def _without_clashes(solutions: list[Solution]) -> tuple[list[Solution], list[Result]]:
    """The solutions whose names are their own, and a failed result for each name that is used
    twice.
    """
    owners: dict[tuple[str, int], list[Solution]] = {}
    for solution in solutions:
        for part in solution.parts:
            owners.setdefault((solution.name, part), []).append(solution)
    clashing, results = [], []
    for (name, part), twins in owners.items():
        if len(twins) > 1:
            clashing += twins
            message = f"{twins[-1].place}: part {part} has a second implementation named `{name}`."
            failure = Failure(Fault.BREACH, message, hint="Rename one.", on_loading=True)
            results.append(Result(twins[-1], part, None, failure=failure))
    return [solution for solution in solutions if solution not in clashing], results
