"""Choosing the solutions that take part in a comparison, and the inputs that they run on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import SetupError
from aoc.examples.by_hand import parts_by_hand
from aoc.inputs.cases import file_case, stored_cases
from aoc.model.job import Case, Job
from aoc.model.result import Failure, Fault, Result
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.solving.many_days import NothingToRunError
from aoc.solving.roster import Roster, roster_of
from aoc.tools.compare.plugins import find_plugins
from aoc.tools.compare.request import CompareRequest
from aoc.workspace.registry import Day
from aoc.workspace.session import Session

CANNOT_TAKE_PARAM = Failure(Fault.TAKES_NO_PARAMETERS, "It cannot be given --param.")


def roster_for(runner: Runner, day: Day, request: CompareRequest) -> Roster:
    rosters = list(_rosters(runner, day, request))
    roster = Roster(
        [solution for solutions, _ in rosters for solution in solutions],
        [result for _, broken in rosters for result in broken],
    )
    plugins = _plugins(runner, day, request, roster)
    solutions, broken = _chosen(day, roster, request.impls, plugins)
    if not (solutions or broken):
        if set(day.parts(request.part)) <= set(parts_by_hand(day)):
            raise SetupError(
                f"That is solved by hand, so {day.puzzle} has no code to compare.",
                f"To run its code, take it out of `by_hand` in {day.shown(day.examples_path)}.",
            )
        raise SetupError(f"{day.puzzle} has no part {request.part} to compare.", "Write it first.")
    names = Roster(solutions, broken).names
    solutions.sort(
        key=lambda solution: (solution.name != day.default_name, names.index(solution.name))
    )
    unable = [s for s in solutions if request.params and not s.takes_params]
    broken += [
        Result(solution, part, None, failure=CANNOT_TAKE_PARAM)
        for solution in unable
        for part in Job(solution, [], request.part).parts
    ]
    return Roster([solution for solution in solutions if solution not in unable], broken)


def given_inputs(runner: Runner, day: Day, request: CompareRequest) -> list[Case]:
    """The file given with `--input`, or else the stored inputs, with the user's own first."""
    session, path = runner.session, request.input
    cases = [file_case(session, day.puzzle, path)] if path else stored_cases(session, day.puzzle)
    return [request.with_params(case) for case in cases]


def examples_for(solution: Solution, examples: list[Case]) -> list[Case]:
    # A solution that runs both parts at once could crash in a part that the example is not for.
    parts = {part for example in examples for part in example.expected}
    return [
        example
        for example in examples
        if solution.takes_params or not (example.params or example.optional_params)
        if len(solution.parts) == 1 or example.expected.keys() == parts
    ]


def _rosters(runner: Runner, day: Day, request: CompareRequest) -> Iterator[Roster]:
    yield from _in_each_python(runner, day, request, "")
    for name, past, checkout in request.revisions:
        then = past.registry.find(day.puzzle)
        if then is None:
            raise NothingToRunError(
                f"{day.puzzle} has no solution at {name}.", "Name a revision that has one."
            )
        # The revision's settings choose the interpreter, but we look for it in today's workspace,
        # because environments are not committed.
        workspace = runner.session.workspace._replace(settings=past.settings)
        as_then = runner._replace(session=Session(workspace, runner.session.progress))
        for solutions, broken in _in_each_python(as_then, then, request, f"@{name}"):
            yield Roster([solution._replace(revision=checkout) for solution in solutions], broken)


def _in_each_python(
    runner: Runner, day: Day, request: CompareRequest, suffix: str
) -> Iterator[Roster]:
    pythons = _short_names(request.pythons)
    if len(pythons) < 2:
        yield _renamed(roster_of(runner, day, request.part), suffix)
        return
    for number, (python, name) in enumerate(pythons.items()):
        roster = roster_of(runner._replace(python=python), day, request.part)
        yield _renamed(_only(roster, _runs_in_python), f"{suffix}@{name}")
        if number == 0:
            yield _renamed(_only(roster, lambda solution: not _runs_in_python(solution)), suffix)


def _short_names(pythons: Sequence[str]) -> dict[str, str]:
    names = {python: Path(python).name or python for python in pythons}
    return names if len(set(names.values())) == len(names) else {text: text for text in names}


def _runs_in_python(solution: Solution) -> bool:
    words = getattr(solution.kind, "run", ())
    return not words or any(solution.python.path in word for word in words)


def _only(roster: Roster, is_kept: Callable[[Solution], bool]) -> Roster:
    broken = [result for result in roster.broken if is_kept(result.solution)]
    return Roster(list(filter(is_kept, roster.solutions)), broken)


def _renamed(roster: Roster, suffix: str) -> Roster:
    def rename(solution: Solution) -> Solution:
        return solution._replace(name=solution.name + suffix)

    broken = [result._replace(solution=rename(result.solution)) for result in roster.broken]
    return Roster(list(map(rename, roster.solutions)), broken)


def _plugins(runner: Runner, day: Day, request: CompareRequest, own: Roster) -> list[Solution]:
    plugins = find_plugins(runner, request.plugins)
    if plugins and not day.puzzle.date:
        runner.session.progress.note(f"Plugins need a year and a day, so {day.puzzle} has none.")
        return []
    for plugin in plugins:
        if plugin.name in own.names:
            raise SetupError(
                f"{day.puzzle} has its own `{plugin.name}`.", "Rename it to use the plugin."
            )
    parts = tuple(sorted({part for solution in own.solutions for part in solution.parts}))
    return [plugin.solution(day, parts or day.parts()) for plugin in plugins]


def _chosen(day: Day, roster: Roster, impls: Sequence[str], plugins: list[Solution]) -> Roster:
    """Keep the implementations that `--impl` names, and every plugin.

    The name `fast` also selects `fast@HEAD` and `fast@pypy3`.
    """
    roster = Roster([*roster.solutions, *plugins], roster.broken)
    names, chosen = roster.names, {plugin.name for plugin in plugins}
    for impl in impls:
        bare, sign, rest = impl.partition("@")
        wanted = f"{day.default_name if bare == DEFAULT_IMPL else bare}{sign}{rest}@"
        matching = {name for name in names if f"{name}@".startswith(wanted)}
        if not matching:
            raise NothingToRunError(
                f"{day.puzzle} has no implementation `{impl}`.", f"It has: {', '.join(names)}."
            )
        chosen |= matching
    return _only(roster, lambda solution: not impls or solution.name in chosen)
