"""Gathering the evidence for `aoc why`: choosing the part, and running it within the budget."""

import ast
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import AocError, SetupError
from aoc.examples.by_hand import BY_HAND, parts_by_hand
from aoc.examples.hints import with_notes
from aoc.examples.store import how_to_add, read_examples
from aoc.guest.protocol import Probes
from aoc.inputs.cases import file_case
from aoc.model.job import Case, Job, Output
from aoc.model.result import Failure, Fault, Miss, Result, Status
from aoc.model.solution import Solution, shown
from aoc.runner.runner import Runner
from aoc.solving.last_runs import with_verdicts
from aoc.solving.roster import roster_of
from aoc.tools.why.checks import Check, checks_for, findings_in
from aoc.tools.why.evidence import Evidence, Finding, SourceFile, sight_of
from aoc.tools.why.texts import MOST_CHARACTERS
from aoc.workspace.registry import Day
from aoc.workspace.session import Session

BUDGET_SECONDS = 10.0
SHARE_FOR_PART_1, SHARE_FOR_EXAMPLES = 0.2, 0.3
SIDE_BY_SIDE = 3
FIRST_SEEDS, FURTHER_SEEDS = (1, 2), (3, 4, 5)
LEAST_SECONDS, QUICK_SECONDS = 0.2, 1.0
LARGEST_SOURCE = 2**20


class WhyRequest(NamedTuple):
    part: int | None = None
    impl: str = DEFAULT_IMPL
    input: Path | None = None
    budget: float = BUDGET_SECONDS


class WhyReport(NamedTuple):
    day: Day
    result: Result
    """The result of a normal run on the input, without tracing."""
    miss: Miss | None
    examples: list[Result]
    findings: list[Finding]
    checks: list[Check]
    notes: list[str]
    """Sentences about evidence that was missing, or runs that were cut short."""
    was_cut_short: bool


def look_into(runner: Runner, day: Day, request: WhyRequest) -> WhyReport:
    return _Inquiry(runner, day, request).report()


class _Inquiry:
    def __init__(self, runner: Runner, day: Day, request: WhyRequest) -> None:
        self._runner = runner._replace(
            output=Output.DISCARDED, parallel=SIDE_BY_SIDE, preloads=False
        )
        self._day, self._request = day, request
        self._case = _input_for(runner.session, day, request.input)
        self._roster = roster_of(runner, day, request.part, request.impl)
        self._deadline = time.monotonic() + request.budget
        self._notes: list[str] = []
        self._cut_short: list[str] = []

    def report(self) -> WhyReport:
        part, first = self._choose_part()
        solution = self._solution_for(part)
        examples = with_notes(
            self._runner.session, self._day.puzzle, read_examples(self._day), part
        )
        own = [example for example in examples if example.is_for(solution.name, part)]
        evidence = Evidence(self._case, own or examples)
        checked = self._run_examples(solution, part, own, evidence)
        is_written = any(example.answer for example in checked)
        plain, traced = self._run_input(solution, part, evidence, is_written)
        if first and first.status is Status.RIGHT and first.solution != solution:
            evidence.on_accepted = set(map(sight_of, first.trace))
        evidence.sources = _sources_of(traced or plain)
        plain = with_verdicts(self._runner.session, plain)
        miss = _miss_of(plain)
        if len(self._case.text) > MOST_CHARACTERS:
            self._notes.append(f"Only the input's first {MOST_CHARACTERS:,} characters were read.")
        if self._cut_short:
            self._notes.append(
                f"The budget of {self._request.budget:g} s cut short "
                f"{', and '.join(self._cut_short)}. `--budget` gives more."
            )
        found, checks = findings_in(evidence, miss), checks_for(evidence)
        is_cut = bool(self._cut_short)
        return WhyReport(self._day, plain, miss, checked, found, checks, self._notes, is_cut)

    def _choose_part(self) -> tuple[int, Result | None]:
        """Choose the first part that is not known to be right.

        If part 1 had to be run to decide, its result is returned too.
        """
        wanted, solutions = self._request.part, self._roster.solutions
        parts = sorted({part for solution in solutions for part in solution.parts})
        if wanted == 1 or 1 not in self._case.expected or 2 not in parts:
            return wanted or min(parts, default=1), None
        everything = roster_of(self._runner, self._day, 1, self._request.impl).solutions
        if not everything or (wanted and len(everything[0].parts) == 2):
            return 2, None
        seconds = self._request.budget * SHARE_FOR_PART_1
        [first] = self._runner.run([self._job(everything[0], 1, self._case, seconds)])
        return wanted or (1 if first.status is Status.WRONG else 2), first

    def _solution_for(self, part: int) -> Solution:
        for broken in self._roster.broken:
            if broken.part == part and broken.failure:
                raise SetupError(broken.failure.message, broken.failure.hint or "")
        for solution in self._roster.solutions:
            if part in solution.parts:
                return solution
        if part in parts_by_hand(self._day):
            raise SetupError(
                f"Part {part} of {self._day.puzzle} is solved by hand, with no code to look at.",
                f"If it has code now, take it out of `{BY_HAND}` in the day's examples file.",
            )
        raise SetupError(
            f"{self._day.puzzle} has no part {part} yet.",
            f"Write it, and then run `aoc test {self._day.puzzle}`.",
        )

    def _job(
        self, solution: Solution, part: int, case: Case, seconds: float, seed: int | None = None
    ) -> Job:
        """A job for one case. It is traced, unless it is given a hash seed or is not in Python."""
        probes = Probes(trace=seed is None and not solution.is_command, hash_seed=seed)
        runner = self._runner.with_timeout(max(seconds, LEAST_SECONDS))
        return runner._replace(probes=probes).job(solution, [case], part)

    @property
    def _left(self) -> float:
        return self._deadline - time.monotonic()

    def _run_examples(
        self, solution: Solution, part: int, examples: list[Case], evidence: Evidence
    ) -> list[Result]:
        if not examples:
            self._notes.append(
                f"Most checks need an example with an answer for part {part}, and there is none. "
                + how_to_add(self._day)
            )
            return []
        seconds = (
            self._request.budget * SHARE_FOR_EXAMPLES / math.ceil(len(examples) / SIDE_BY_SIDE)
        )
        jobs = [self._job(solution, part, example, seconds) for example in examples]
        results = list(self._runner.run(jobs))
        followed = results.copy()
        for place, result in enumerate(followed):
            # Tracing uses extra stack, so an example fails only if it fails without tracing too.
            if result.trace and result.status in (Status.WRONG, Status.ERROR):
                job = self._job(solution, part, examples[place], min(seconds, self._left), seed=1)
                [results[place]] = self._runner.run([job])
        pairs = zip(followed, results, strict=True)
        if any(map(_was_stopped, results)):
            self._cut_short.append("an example")
        elif lost := [run.error for run, plain in pairs if plain.answer and not run.answer]:
            self._notes.append(f"An example could be followed only so far: {lost[0]}")
        elif any(result.answer and result.trace for result in followed):
            evidence.on_examples = {sight_of(seen) for run in followed for seen in run.trace}
        elif skipped := [run.error for run in results if run.status is Status.SKIPPED]:
            self._notes.append(f"No example could be run. {skipped[0]}")
        return results

    def _run_input(
        self, solution: Solution, part: int, evidence: Evidence, is_written: bool
    ) -> tuple[Result, Result | None]:
        """Run the input with and without tracing, and return the plain result and the traced one.

        They run at the same time, because the traced run may use up the whole budget.
        """
        if solution.is_command:
            [plain] = self._runner.run([self._job(solution, part, self._case, self._left)])
            self._notes.append("Only Python can be followed, so only the input was looked at.")
            return plain, None
        plain, second, traced = self._on_input(solution, part, [*FIRST_SEEDS, None])
        # If the part answers an example, then None on the input means that its search found
        # nothing.
        if not (is_written and plain.status is Status.UNSOLVED):
            _refuse_if_it_cannot_run(plain)
        evidence.on_input = traced.trace
        if _was_stopped(traced):
            self._cut_short.append("following the input")
        elif traced.failure and not plain.failure:
            self._notes.append(f"It could be followed only so far: {traced.error}")
        evidence.answers = answers = _by_seed(FIRST_SEEDS, [plain, second])
        if len(answers) < len(FIRST_SEEDS) and any(map(_was_stopped, (plain, second))):
            self._cut_short.append("trying other hash seeds")
        seconds = plain.elapsed if plain.times and plain.answer else math.inf
        if not _differ(answers) and seconds < min(QUICK_SECONDS, self._left):
            answers += _by_seed(FURTHER_SEEDS, self._on_input(solution, part, FURTHER_SEEDS))
        # Repeat the same seeds, in case the answer changes for another reason.
        if _differ(answers) and seconds < self._left:
            again = list(dict(answers))[-SIDE_BY_SIDE:]
            answers += _by_seed(again, self._on_input(solution, part, again))
        return plain, traced

    def _on_input(self, solution: Solution, part: int, seeds: Sequence[int | None]) -> list[Result]:
        jobs = [self._job(solution, part, self._case, self._left, seed) for seed in seeds]
        return list(self._runner.run(jobs))


def _by_seed(seeds: Sequence[int], results: list[Result]) -> list[tuple[int, str]]:
    return [
        (seed, result.answer) for seed, result in zip(seeds, results, strict=True) if result.answer
    ]


def _differ(answers: list[tuple[int, str]]) -> bool:
    return len({answer for _, answer in answers}) > 1


def _input_for(session: Session, day: Day, path: Path | None) -> Case:
    """The file given with `--input`, or else the stored input. `aoc why` never fetches one."""
    stored = session.workspace.input_path(day.puzzle, session.account)
    if path := path or (stored if stored and stored.exists() else None):
        return file_case(session, day.puzzle, path)
    may_fetch = day.puzzle.date and not session.workspace.bundled
    fetch = f"Run `aoc fetch {day.puzzle}`, or give" if may_fetch else "Give"
    raise SetupError(f"{day.puzzle} has no stored input to look at.", f"{fetch} --input FILE.")


def _was_stopped(result: Result) -> bool:
    """Whether a run hit its time limit.

    A script that was stopped after printing this part has an answer but no time.
    """
    return result.fault is Fault.TIMEOUT or bool(result.answer and not result.times)


def _refuse_if_it_cannot_run(result: Result) -> None:
    failure = result.failure or Failure(Fault.ABSENT, "")
    is_broken = failure.on_loading and failure.kind is not Fault.TIMEOUT
    if is_broken or result.status in (Status.SKIPPED, Status.UNSOLVED):
        cause = result.error or "It gives no answer yet."
        subject = f"{result.puzzle} part {result.part}"
        raise AocError(f"Cannot look into {subject}. {cause}", f"See `aoc run {result.puzzle}`.")


def _miss_of(result: Result) -> Miss | None:
    """Whether the answer is too high or too low, going by the site's replies or a known answer."""
    with suppress(ValueError):
        if result.status is Status.WRONG:
            return (
                "too high" if int(result.answer or "") > int(result.expected or "") else "too low"
            )
    return result.miss


def _sources_of(result: Result) -> list[SourceFile]:
    """The user's files that the run used, with the solution's own file first."""
    solution, sources = result.solution, []
    files = [solution.file] if solution.is_command else [solution.file, *map(Path, result.code)]
    for path in dict.fromkeys(filter(None, files)):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= LARGEST_SOURCE:
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                sources.append(SourceFile(path, shown(path, solution.root), text))
    for source in sources if result.trace and not _was_stopped(result) else ():
        reached = {seen.line for seen in result.trace if seen.file == str(source.path)}
        for node in ast.walk(source.tree):
            if isinstance(node, ast.FunctionDef):
                end = (node.end_lineno or 0) + 1
                if reached.isdisjoint(range(node.body[0].lineno, end)):
                    source.unused.update(range(node.lineno, end))
    return sources
