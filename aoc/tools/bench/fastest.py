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
from aoc.tools.bench.history import DayTime, Grade, TimedRun, worst
from aoc.tools.compare.timing import Series, Timing, sample, times_of

# An implementation that takes this many times as long as a right one is stopped, and not timed.
HOPELESS_FACTOR = 4
TIME_TO_LOAD_SECONDS, FIRST_RUN_NOISE_SECONDS = 5.0, 0.02
MARK_OF = {Status.WRONG: Grade.WRONG, Status.TIMEOUT: Grade.TIMEOUT, Status.SKIPPED: Grade.SKIPPED}
PREFERENCE = {Grade.RIGHT: 0, Grade.UNCHECKED: 1, Grade.IN_DOUBT: 2, Grade.SKIPPED: 4}
PREFERENCE_OF_FAILURES = 3


@dataclass(frozen=True)
class Timed:
    day: Day
    time: DayTime
    import_seconds: float = 0
    why: str | None = None
    """Why the day does not count as right.

    This may quote an answer, so it is not kept in the history.
    """
    solutions: tuple[Solution, ...] = ()


@dataclass
class _Entrant:
    """One implementation that competes to be a day's fastest, with the answers that the site
    accepted.
    """

    series: Series
    accepted: dict[int, str]

    @property
    def timing(self) -> Timing | None:
        results, samples = self.series.results, self.series.samples
        if samples or all(result.times for result in results):
            return Timing(tuple(samples or [times_of(results)]))
        return None

    @property
    def run(self) -> TimedRun:
        job, results, timing = self.series.job, self.series.results, self.timing
        mark = worst(map(self._mark_of, results))
        if any(result.status is Status.TIMEOUT for result in results):
            seconds = job.limits.timeout
        else:
            seconds = timing.median if timing else max(r.seconds or 0 for r in results) or None
        return TimedRun(tuple(result.part for result in results), job.solution.name, mark, seconds)

    @property
    def whys(self) -> list[str]:
        doubtful = (r for r in self.series.results if not self._mark_of(r).is_sound)
        return [_why(result) for result in doubtful]

    def _mark_of(self, result: Result) -> Grade:
        if not result.answered:
            return MARK_OF.get(result.status, Grade.ERROR)
        if result.ruled_out:
            return Grade.WRONG
        if not result.times:  # The program printed its answer, but then had to be stopped.
            return Grade.ERROR
        # Only an accepted answer settles a doubt. A saved answer may have come from the same
        # misreading.
        if result.doubt and result.answer != self.accepted.get(result.part):
            return Grade.IN_DOUBT
        return Grade.RIGHT if result.status is Status.RIGHT else Grade.UNCHECKED


def time_day(harness: Harness, day: Day, budget: float) -> Timed | None:
    """Find and time the day's fastest right implementation. Return None if no part answers yet."""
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
        if entrant in chosen or (entrant.run.status is Grade.RIGHT and _seconds([entrant]) < limit)
    ]
    if contenders:
        sample(harness, contenders, budget)
    chosen = _best(day, entrants)
    runs, whys = [e.run for e in chosen], [why for e in chosen for why in e.whys]
    failures = (result.failure for entrant in chosen for result in entrant.series.results)
    does_not_load = any(failure and failure.on_loading for failure in failures)
    for part in sorted(set(day.parts()) - _parts(chosen)):
        if does_not_load:  # A module that does not load is reported once, but fails both parts.
            runs.append(TimedRun((part,), runs[0].impl, runs[0].status, None))
        elif part in case.expected:
            runs.append(TimedRun((part,), day.default_name, Grade.ERROR, None))
            whys.append(f"Part {part} has a known answer, and nothing that gives it.")
    importing = max((e.timing.stages.importing for e in chosen if e.timing), default=0)
    why = " ".join(dict.fromkeys(filter(None, whys))) or None
    solutions = tuple(entrant.series.job.solution for entrant in chosen)
    return Timed(day, DayTime(tuple(runs)), importing, why, solutions) if runs else None


def _entrants(harness: Harness, day: Day, case: Case) -> list[_Entrant]:
    """Run each implementation once, the default first, and return those that are not stubs."""
    session = harness.session
    accepted = KnownAnswers(session.workspace, day.puzzle).for_input(case.text, at_least=TYPED)
    solutions, broken = harness.roster(day)
    entrants = [_Entrant(Series(Job(r.solution, []), [r]), accepted) for r in broken]
    for solution in sorted(solutions, key=lambda solution: solution.name != day.default_name):
        job = harness.job(solution, [case])
        right = _best(day, [entrant for entrant in entrants if entrant.run.status is Grade.RIGHT])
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
    """Choose one entrant for both parts, or one for each part.

    Being right comes first. Speed decides among right entrants, and otherwise the default
    implementation is preferred.
    """

    def cost(team: list[_Entrant]) -> tuple[object, ...]:
        runs = [entrant.run for entrant in team]
        ranks = [PREFERENCE.get(r.status, PREFERENCE_OF_FAILURES) for r in runs for _ in r.parts]
        unproven = [run for run in runs if run.status is not Grade.RIGHT]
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
    line = f" Part {result.part} was read from: {result.line}" if result.line else ""
    return f"In doubt: {result.doubt}.{line}"
