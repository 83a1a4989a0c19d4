"""Finding and timing a day's fastest right implementation, on the user's own input."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from aoc.examples.by_hand import parts_by_hand
from aoc.inputs.cases import file_case
from aoc.model.job import Case, Job
from aoc.model.result import Result, Status
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.solving.last_runs import with_verdicts
from aoc.solving.many_days import NothingToRunError
from aoc.solving.roster import roster_of
from aoc.tools.bench.history import DayTime, Grade, TimedRun, worst
from aoc.tools.compare.checking import check_each
from aoc.tools.compare.other_files import file_notes, other_files
from aoc.tools.compare.timing import (
    Series,
    Timing,
    sample,
    shares_work,
    without_shared_work,
)
from aoc.workspace.registry import Day

# An implementation that takes this many times as long as a right one is stopped, and not timed.
HOPELESS_FACTOR = 4
TIME_TO_LOAD_SECONDS, FIRST_RUN_NOISE_SECONDS = 5.0, 0.02
MARK_OF = {Status.WRONG: Grade.WRONG, Status.TIMEOUT: Grade.TIMEOUT, Status.SKIPPED: Grade.SKIPPED}
PREFERENCE = {
    Grade.RIGHT: 0,
    Grade.UNCHECKED: 1,
    Grade.READS_FILES: 2,
    Grade.IN_DOUBT: 3,
    Grade.SKIPPED: 5,
}
PREFERENCE_OF_FAILURES = 4


@dataclass(frozen=True)
class Timed:
    day: Day
    time: DayTime
    import_seconds: float = 0
    why: str | None = None
    """Why the day does not count as right, or which files it was run without.

    This may quote an answer, so it is not kept in the history.
    """
    timed_by_us: tuple[Solution, ...] = ()
    self_reported: tuple[str, ...] = ()
    """The names of the implementations whose times are those that they printed."""
    by_hand: tuple[int, ...] = ()

    @property
    def is_all_by_hand(self) -> bool:
        return self.by_hand == self.day.parts()


@dataclass
class _Entrant:
    """One implementation of one part, or of both, that competes to be a day's fastest."""

    series: Series
    parts: tuple[int, ...]

    @property
    def results(self) -> list[Result]:
        return [result for result in self.series.results if result.part in self.parts]

    @property
    def solution(self) -> Solution:
        return self.series.job.solution

    @property
    def timing(self) -> Timing | None:
        is_timed = self.series.samples or all(result.times for result in self.series.results)
        return self.series.timing(self.parts[0]) if is_timed else None

    @cached_property
    def other_files(self) -> list[str]:
        return other_files(self.results)

    @property
    def run(self) -> TimedRun:
        results, timing = self.results, self.timing
        mark = worst(map(self._mark_of, results))
        if any(result.status is Status.TIMEOUT for result in results):
            seconds = self.series.job.limits.timeout
        else:
            seconds = timing.median if timing else max(r.seconds or 0 for r in results) or None
        return TimedRun(self.parts, self.solution.name, mark, seconds)

    @property
    def whys(self) -> list[str]:
        marks = ((result, self._mark_of(result)) for result in self.results)
        whys = [_why(r) for r, mark in marks if not (mark.is_sound or mark is Grade.READS_FILES)]
        return [*whys, *file_notes(self.results)]

    def _mark_of(self, result: Result) -> Grade:
        if not result.answered:
            return MARK_OF.get(result.status, Grade.ERROR)
        if result.ruled_out:
            return Grade.WRONG
        if not result.times:  # The program printed its answer, but then had to be stopped.
            return Grade.ERROR
        if result.doubt:
            return Grade.IN_DOUBT
        if self.other_files:
            return Grade.READS_FILES
        return Grade.RIGHT if result.status is Status.RIGHT else Grade.UNCHECKED


def time_day(runner: Runner, day: Day, budget: float) -> Timed | None:
    """Find and time the day's fastest right implementation. Return None if no part answers yet."""
    session, by_hand = runner.session, parts_by_hand(day)
    if by_hand == day.parts():
        return Timed(day, DayTime(()), by_hand=by_hand)
    path = session.workspace.input_path(day.puzzle)
    if not (path and path.exists()):
        step = f"`aoc fetch {day.puzzle}` gets it." if day.puzzle.date else ""
        raise NothingToRunError("It has no stored input.", step)
    case = file_case(session, day.puzzle, path)
    entrants = _entrants(runner, day, case)
    if contenders := _contenders(day, entrants):
        sample(runner, contenders, budget)
    chosen = _best(day, entrants)
    runs, whys = _runs(chosen), [why for entrant in chosen for why in entrant.whys]
    for part in sorted(set(day.parts()) - _parts(chosen) - set(by_hand)):
        if _does_not_load(chosen):  # Such a module is reported once, but fails both parts.
            runs.append(TimedRun((part,), runs[0].impl, runs[0].status, None))
        elif part in case.expected:
            runs.append(TimedRun((part,), day.default_name, Grade.ERROR, None))
            whys.append(f"Part {part} has a known answer, and nothing that gives it.")
    return _timed(day, runs, whys, chosen, by_hand) if runs else None


def _contenders(day: Day, entrants: list[_Entrant]) -> list[Series]:
    """What is worth sampling: the best so far, and any right entrant that could be faster."""
    chosen = _best(day, entrants)
    limit = HOPELESS_FACTOR * _seconds(chosen) + FIRST_RUN_NOISE_SECONDS
    contenders = {}
    for entrant in entrants:
        is_timeable = entrant.timing and not entrant.run.status.is_failure
        may_win = entrant.run.status is Grade.RIGHT and _seconds([entrant]) < limit
        if is_timeable and (entrant in chosen or may_win):
            contenders[id(entrant.series)] = entrant.series
    return list(contenders.values())


def _does_not_load(team: list[_Entrant]) -> bool:
    failures = (result.failure for entrant in team for result in entrant.results)
    return any(failure and failure.on_loading for failure in failures)


def _timed(
    day: Day, runs: list[TimedRun], whys: list[str], team: list[_Entrant], by_hand: tuple[int, ...]
) -> Timed:
    return Timed(
        day,
        DayTime(tuple(runs)),
        import_seconds=max((e.timing.stages.importing for e in team if e.timing), default=0),
        why=" ".join(dict.fromkeys(filter(None, whys))) or None,
        timed_by_us=tuple(e.solution for e in team if not e.series.is_self_reported),
        self_reported=tuple(e.solution.name for e in team if e.series.is_self_reported),
        by_hand=by_hand,
    )


def _entrants(runner: Runner, day: Day, case: Case) -> list[_Entrant]:
    """Check each implementation, the default first, and return those that are not stubs."""

    def job_for(solution: Solution, earlier: list[Result]) -> Job:
        return _with_patience(runner.job(solution, [case]), earlier)

    solutions, broken = roster_of(runner, day)
    solutions.sort(key=lambda solution: solution.name != day.default_name)
    everyone = [Series(Job(result.solution, []), [result]) for result in broken]
    for job, results in check_each(runner, solutions, job_for):
        firsts = [r for r in results if r.status is not Status.UNSOLVED and r.part in day.parts()]
        if firsts:
            everyone.append(Series.after(job, [with_verdicts(runner.session, r) for r in firsts]))
    return _entered(everyone)


def _with_patience(job: Job, earlier: list[Result]) -> Job:
    """The job with a shorter time limit, if other implementations have got its parts right."""
    right = [r for r in earlier if r.status is Status.RIGHT and r.times and not other_files([r])]
    times = [[r.seconds or 0 for r in right if r.part == part] for part in job.parts]
    if not (all(times) and job.limits.timeout) or job.solution.is_command:
        return job
    enough = TIME_TO_LOAD_SECONDS + HOPELESS_FACTOR * sum(map(min, times))
    return job._replace(limits=job.limits._replace(timeout=min(enough, job.limits.timeout)))


def _entered(everyone: list[Series]) -> list[_Entrant]:
    """An entrant for each series, or for each of its parts if the program times them apart."""
    entrants = []
    for series in everyone:
        parts = tuple(result.part for result in series.results)
        groups = [(part,) for part in parts] if series.is_self_reported else [parts]
        entrants += [_Entrant(series, group) for group in groups]
    return entrants


def _runs(team: list[_Entrant]) -> list[TimedRun]:
    """The team's times. Work that both parts share counts once, in part 1, as in a script."""
    runs = [entrant.run for entrant in team]
    if len(team) < 2 or not shares_work(team[0].solution, team[1].solution):
        return runs
    if team[0].timing and (timing := team[1].timing) and not runs[1].status.is_failure:
        runs[1] = replace(runs[1], seconds=without_shared_work(timing).median)
    return runs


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

    firsts, seconds = ([e for e in entrants if e.parts == (part,)] for part in (1, 2))
    teams = [*([entrant] for entrant in entrants), *map(list, product(firsts, seconds))]
    return min(teams, key=cost, default=[])


def _parts(team: list[_Entrant]) -> set[int]:
    return {part for entrant in team for part in entrant.parts}


def _seconds(team: list[_Entrant]) -> float:
    return sum(run.seconds or 0 for run in _runs(team))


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
