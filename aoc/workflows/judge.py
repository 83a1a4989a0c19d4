"""Running one implementation on one case, and judging it. All results come from here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from aoc.registry.catalog import Day
from aoc.values import calendar
from aoc.values.case import Case
from aoc.values.errors import SetupError
from aoc.values.example_hints import hints_for
from aoc.values.puzzle import DEFAULT_IMPL, PARTS
from aoc.values.result import Result, Status
from aoc.worker.client import Worker
from aoc.worker.protocol import Describe, Failure, Instruments, Solve, Solved, Solver, Source


@dataclass
class Roster:
    """A day's implementations: those that load, and why each of the others does not."""

    solvers: list[Solver] = field(default_factory=list)
    unloadable: dict[Solver, Failure] = field(default_factory=dict)

    @property
    def everyone(self) -> list[Solver]:
        return [*self.unloadable, *self.solvers]


@dataclass(frozen=True)
class Judge:
    worker: Worker
    timeout: float | None
    instruments: Instruments = field(default_factory=Instruments)
    preload: bool = False
    """Load libraries such as numpy once: quicker, but the import times then mean little."""

    def roster(self, day: Day, part: int | None = None, impl: str | None = None) -> Roster:
        day.check_unique()
        roster = Roster()
        for sibling in (None, *(name for name in day.siblings if impl in (None, name))):
            self._enrol(roster, day, sibling)
        if impl and impl not in {solver.impl for solver in roster.everyone}:
            # A day that does not load may well define it.
            failure = roster.unloadable.get(Solver(DEFAULT_IMPL, 1))
            if failure is None:
                names = dict.fromkeys([*(s.impl for s in roster.everyone), *day.siblings])
                raise SetupError(
                    f"{day.puzzle} has no implementation `{impl}`.", f"It has: {', '.join(names)}."
                )
            roster.unloadable |= {Solver(impl, number): failure for number in PARTS}

        def wanted(solver: Solver) -> bool:
            return solver.part in parts_of(day, part) and impl in (None, solver.impl)

        return Roster(
            sorted(filter(wanted, roster.solvers), key=lambda s: (s.part, s.impl != DEFAULT_IMPL)),
            {solver: why for solver, why in roster.unloadable.items() if wanted(solver)},
        )

    def solve(self, day: Day, solver: Solver, case: Case) -> Result:
        job = Solve(day, solver, [case.text], case.params, case.optional_params, self.instruments)
        label = f"{day.puzzle} part {solver.part}"
        reply = self.worker.run(job, self.timeout, label, preload=self.preload)[0]
        return judged(day, solver, case, reply)

    def solve_each(self, day: Day, solver: Solver, cases: Sequence[Case]) -> Iterator[Result]:
        """One hang is enough: the cases after it are skipped."""
        hung = False
        for case in cases:
            if not case.covers(solver.part):
                continue
            if hung:
                yield judged(day, solver, case, Failure(Status.SKIPPED, "Not run after a timeout."))
            else:
                result = self.solve(day, solver, case)
                hung = result.status is Status.TIMEOUT
                yield result

    def unloadable(self, day: Day, roster: Roster) -> Iterator[Result]:
        for solver, failure in roster.unloadable.items():
            if self.instruments.post_mortem and failure.status is Status.ERROR:
                self.solve(day, solver, Case("", ""))  # It fails again, now in the debugger.
            yield judged(day, solver, None, failure)

    def _enrol(self, roster: Roster, day: Day, sibling: str | None) -> None:
        label = f"{day.puzzle} import"
        job = Describe(day, sibling)
        found = self.worker.run(job, self.timeout, label, preload=self.preload)[0]
        source = Source.SIBLING if sibling else Source.FUNCTION
        if isinstance(found, Failure):
            roster.unloadable |= {Solver(sibling or DEFAULT_IMPL, n, source): found for n in PARTS}
            return
        for name, part in found:
            solver = Solver(name, part, source)
            if twin := next((s for s in roster.solvers if (s.impl, s.part) == (name, part)), None):
                roster.solvers.remove(twin)
                where = day.shown(day.siblings[sibling] if sibling else day.path)
                message = f"{where}: part {part} has a second implementation named `{name}`."
                roster.unloadable[solver] = Failure(Status.ERROR, message, hint="Rename one.")
            else:
                roster.solvers.append(solver)


def parts_of(day: Day, part: int | None) -> tuple[int, ...]:
    date = day.puzzle.date
    return (part,) if part else (1,) if date and calendar.is_last(date) else PARTS


def judged(day: Day, solver: Solver, case: Case | None, reply: Solved | Failure) -> Result:
    result = Result(day.puzzle, solver.part, solver.impl, None, Status.UNSOLVED)
    if case:
        expected = case.expected.get(solver.part)
        result = replace(result, input=case.label, expected=expected, is_example=case.is_example)
    hints = []
    if isinstance(reply, Failure):
        result = replace(
            result, status=reply.status, error=reply.message, traceback=reply.traceback
        )
        hints.append(reply.hint)
    else:
        result = _with_answer(result, reply)
        if result.failed and reply.undeclared:
            names = ", ".join(f"{name}=..." for name in reply.undeclared)
            hints.append(f"This example has its own parameters. To take them, add `*, {names}`.")
    if result.failed and case and case.is_example:
        hints += hints_for(case, solver.part, result.answer, day.shown(day.examples_path))
    return replace(result, hint=" ".join(filter(None, hints)) or None)


def _with_answer(result: Result, solved: Solved) -> Result:
    result = replace(
        result, times=solved.times, peak_bytes=solved.peak_bytes, hot_spots=solved.hot_spots
    )
    answer = solved.answer
    if answer is None:
        return result
    if result.expected is None:
        status = Status.OK
    else:
        status = Status.RIGHT if answer.text == result.expected else Status.WRONG
    return replace(result, status=status, answer=answer.text, picture=answer.picture)


def not_run(day: Day, part: int | None, impl: str | None, error: Exception) -> list[Result]:
    """Results for a day that could not be started, so that it does not stop the others."""
    return [
        Result(day.puzzle, number, impl or DEFAULT_IMPL, None, Status.ERROR, error=str(error))
        for number in parts_of(day, part)
    ]
