"""Finding and timing a day's fastest right implementation, on the user's own input."""

from dataclasses import dataclass
from itertools import product

from aoc.core.cases import file_case
from aoc.core.catalog import Day
from aoc.core.harness import Harness
from aoc.core.history import with_verdicts
from aoc.core.job import Case, Job
from aoc.core.known_answers import TYPED, KnownAnswers
from aoc.core.many_days import NothingToRunError
from aoc.core.result import Result, Status
from aoc.core.solution import Solution
from aoc.tools.bench.history import DayTime, Mark, Run, worst
from aoc.tools.compare.timing import Series, Timing, sample, times_of

# What takes this many times as long as a right implementation is not waited for, nor timed again.
HOPELESS_FACTOR = 4
TIME_TO_LOAD_SECONDS, FIRST_RUN_NOISE_SECONDS = 5.0, 0.02
MARK_OF = {Status.WRONG: Mark.WRONG, Status.TIMEOUT: Mark.TIMEOUT, Status.SKIPPED: Mark.SKIPPED}
PREFERENCE = {Mark.RIGHT: 0, Mark.UNCHECKED: 1, Mark.IN_DOUBT: 2, Mark.SKIPPED: 4}
PREFERENCE_OF_FAILURES = 3


@dataclass(frozen=True)
class Timed:
    day: Day
    time: DayTime
    import_seconds: float = 0
    why: str | None = None
    """What keeps it from being right, in words that may hold an answer."""
    solutions: tuple[Solution, ...] = ()


@dataclass
class _Entrant:
    series: Series
    accepted: dict[int, str]

    @property
    def timing(self) -> Timing | None:
        results, samples = self.series.results, self.series.samples
        if samples or all(result.times for result in results):
            return Timing(tuple(samples or [times_of(results)]))
        return None

    @property
    def run(self) -> Run:
        job, results, timing = self.series.job, self.series.results, self.timing
        mark = worst(map(self._mark_of, results))
        if any(result.status is Status.TIMEOUT for result in results):
            seconds = job.limits.timeout
        else:
            seconds = timing.median if timing else max(r.seconds or 0 for r in results) or None
        return Run(tuple(result.part for result in results), job.solution.name, mark, seconds)

    @property
    def whys(self) -> list[str]:
        doubtful = (r for r in self.series.results if not self._mark_of(r).is_sound)
        return [_why(result) for result in doubtful]

    def _mark_of(self, result: Result) -> Mark:
        if not result.answered:
            return MARK_OF.get(result.status, Mark.ERROR)
        if result.ruled_out:
            return Mark.WRONG
        if not result.times:  # It printed this, and then had to be stopped.
            return Mark.ERROR
        # A saved answer may have come from the very run that is in doubt.
        if result.doubt and result.answer != self.accepted.get(result.part):
            return Mark.IN_DOUBT
        return Mark.RIGHT if result.status is Status.RIGHT else Mark.UNCHECKED


def time_day(harness: Harness, day: Day, budget: float) -> Timed | None:
    """None for a day that has been started, and solves nothing yet."""
    session = harness.session
    path = session.workspace.input_path(day.puzzle)
    if not (path and path.exists()):
        step = f"`aoc fetch {day.puzzle}` gets it." if day.puzzle.date else ""
        raise NothingToRunError("It has no stored input.", step)
    case = file_case(session, day.puzzle, path)
    entrants = _entrants(harness, day, case)
    chosen = _best(day, entrants)
    limit = HOPELESS_FACTOR * _seconds(chosen) + FIRST_RUN_NOISE_SECONDS
    contenders = [
        entrant.series
        for entrant in entrants
        if entrant.timing and not entrant.run.status.is_failure
        if entrant in chosen or (entrant.run.status is Mark.RIGHT and _seconds([entrant]) < limit)
    ]
    if contenders:
        sample(harness, contenders, budget)
    chosen = _best(day, entrants)
    runs, whys = [e.run for e in chosen], [why for e in chosen for why in e.whys]
    failures = (result.failure for entrant in chosen for result in entrant.series.results)
    does_not_load = any(failure and failure.on_loading for failure in failures)
    for part in sorted(set(day.parts()) - _parts(chosen)):
        if does_not_load:  # That is reported once, and holds for both parts.
            runs.append(Run((part,), runs[0].impl, runs[0].status, None))
        elif part in case.expected:
            runs.append(Run((part,), day.default_name, Mark.ERROR, None))
            whys.append(f"Part {part} has a known answer, and nothing that gives it.")
    importing = max((e.timing.stages.importing for e in chosen if e.timing), default=0)
    why = " ".join(dict.fromkeys(filter(None, whys))) or None
    solutions = tuple(entrant.series.job.solution for entrant in chosen)
    return Timed(day, DayTime(tuple(runs)), importing, why, solutions) if runs else None


def _entrants(harness: Harness, day: Day, case: Case) -> list[_Entrant]:
    """Each implementation, after its first run."""
    session = harness.session
    accepted = KnownAnswers(session.workspace, day.puzzle).for_input(case.text, at_least=TYPED)
    solutions, broken = harness.roster(day)
    entrants = [_Entrant(Series(Job(r.solution, []), [r]), accepted) for r in broken]
    for solution in sorted(solutions, key=lambda solution: solution.name != day.default_name):
        job = harness.job(solution, [case])
        right = _best(day, [entrant for entrant in entrants if entrant.run.status is Mark.RIGHT])
        if set(job.parts) <= _parts(right) and job.limits.timeout and not solution.is_command:
            enough = TIME_TO_LOAD_SECONDS + HOPELESS_FACTOR * _seconds(right)
            job = job._replace(limits=job.limits._replace(timeout=min(enough, job.limits.timeout)))
        results = [
            with_verdicts(session, result)
            for result in harness.run([job])
            if result.status is not Status.UNSOLVED and result.part in day.parts()
        ]
        if results:
            job = job._replace(part=results[0].part if len(results) == 1 else None)
            entrants.append(_Entrant(Series(job, results), accepted))
    return entrants


def _best(day: Day, entrants: list[_Entrant]) -> list[_Entrant]:
    """One for both parts, or one for each. Only among the right ones does speed decide."""

    def cost(team: list[_Entrant]) -> tuple[object, ...]:
        runs = [entrant.run for entrant in team]
        ranks = [PREFERENCE.get(r.status, PREFERENCE_OF_FAILURES) for r in runs for _ in r.parts]
        unproven = [run for run in runs if run.status is not Mark.RIGHT]
        others = sum(run.impl != day.default_name for run in unproven)
        return -len(ranks), sorted(ranks, reverse=True), others, _seconds(team)

    firsts, seconds = ([e for e in entrants if e.run.parts == (part,)] for part in (1, 2))
    teams = [*([entrant] for entrant in entrants), *map(list, product(firsts, seconds))]
    return min(teams, key=cost, default=[])


def _parts(team: list[_Entrant]) -> set[int]:
    return {result.part for entrant in team for result in entrant.series.results}


def _seconds(team: list[_Entrant]) -> float:
    return sum(entrant.run.seconds or 0 for entrant in team)


def _why(result: Result) -> str:
    if result.error:
        return result.error.partition("\n")[0]
    if result.status is Status.WRONG or result.ruled_out:
        instead = result.ruled_out or f"it should be {result.expected}"
        return f"Part {result.part} gives {result.answer} ({instead})."
    if not result.times:
        return result.hint or ""
    line = f" Part {result.part} was read from: {result.line}" * bool(result.line)
    return f"In doubt: {result.doubt}.{line}"
