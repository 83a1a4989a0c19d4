"""What scripts and commands share: trying another way after a quick failure, and judging output."""

import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics.errors import AocError
from aoc.basics.reading import read_input
from aoc.core.job import Case, Job, Limits, Output, Plan
from aoc.core.result import Failure, Fault, Result, Times
from aoc.core.running import results
from aoc.core.running.failures import crash
from aoc.core.running.runs import Run
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.guest.protocol import Described, HandedIn, Ran, Task
from aoc.programs import retries
from aoc.programs.input_path import Finder
from aoc.programs.reader.answers import Printout, Teacher, answers_printed, is_a_blank
from aoc.programs.reader.rules import Reading, Readings, Unclear, read_answers

LINES_SHOWN = 8
LINE_CHARACTERS = 200
QUICK_SECONDS = 1.0
EXAMPLE_SECONDS = 10.0
LARGEST_SAMPLE_SHARE = 0.1
TAKES_NO_PARAMETERS = Failure(Fault.TAKES_NO_PARAMETERS, "A program cannot be given parameters.")
DID_NOTHING = "It read and printed nothing. If it needs arguments, give its entry a `run`."
PRINTED_ZERO = "It printed 0, which on a real input is taken for a part that is not yet written."


class Program(NamedTuple):
    shared: Shared
    worker: Worker[Any]
    task_for: Callable[[Run], Task | Failure]


class _Ended(NamedTuple):
    run: Run
    ran: Ran | None
    failure: Failure | None

    @property
    def is_worth_retrying(self) -> bool:
        """It was quick, or it failed before it had the input to work on."""
        has_failed = self.failure and self.failure.kind in (Fault.BUILD, Fault.EXCEPTION)
        is_quick = self.ran and self.ran.seconds < QUICK_SECONDS
        return bool(is_quick or (has_failed and not self.run.where.was_read))

    @property
    def printout(self) -> Printout:
        run = self.run
        return Printout(run.printed, self.ran and self.ran.printed, run.observations, self.failure)

    @property
    def misses_example(self) -> bool:
        """A right answer is nowhere in what it printed."""
        [case] = self.run.cases
        expected = (case.expected[part] for part in self.run.job.parts_on(case) if case.is_example)
        words = re.findall(r"[\w,-]*\w", self.run.printed)
        return any(answer and answer not in words for answer in expected)

    def next_plan(self) -> Plan | None:
        return self.run.plan_after(self.failure, misses_example=self.misses_example)

    @property
    def values(self) -> set[tuple[int, str]]:
        parts = self.run.job.solution.parts
        readings = read_answers(self.printout.about_the_case, parts, ended_well=not self.failure)
        return {(part, at.value) for part, at in readings.items() if isinstance(at, Reading)}


def results_of(program: Program, job: Job, case: Case) -> list[Result]:
    solution, shared = job.solution, program.shared
    blanks = [Result(solution, part, case) for part in job.parts_on(case)]
    if case.params or case.optional_params:
        return [blank._replace(failure=TAKES_NO_PARAMETERS) for blank in blanks]
    best = _best_run(program, job, case)
    own_sample = _own_sample(best.run) if job.is_users_own else None

    def output_on(example: Case) -> str:
        """Fuzzing runs it on hundreds of inputs, and need learn only once where it prints."""
        key = (solution, example.text, *sorted(best.run.loaded.items()))
        if key not in shared.example_outputs:
            seconds = EXAMPLE_SECONDS
            if example is own_sample and best.ran:  # Left on that, it takes as long on anything.
                seconds = min(seconds, 2 * best.ran.seconds + QUICK_SECONDS)
            limits = Limits(seconds, job.limits.memory)
            quiet = Job(solution, [example], limits=limits, output=Output.DISCARDED)
            ended = _best_run(program, quiet, example)
            shared.example_outputs[key] = ended.printout.about_the_case * ended.run.where.was_read
        return shared.example_outputs[key]

    try:
        examples = shared.host.examples(solution.puzzle)
    except AocError:  # `aoc test` says what is wrong with them. A real input does without.
        examples = []
    assert best.run.where.finder
    teacher = Teacher(examples, output_on, own_sample)
    readings = answers_printed(job, case, best.run.where.finder.facts, best.printout, teacher)
    return list(map(best.run.marked, _judged(job, blanks, best, readings)))


def _own_sample(run: Run) -> Case | None:
    """One that it has read beside its input, or has in its source."""
    where = run.where
    assert where.finder
    # One of about the input's size is more likely the input, as edited by hand for part 2.
    most = len(run.cases[0].text) * LARGEST_SAMPLE_SHARE
    paths = where.finder.other_inputs(where.plan, run.data_read)
    paths = [path for path in paths if Path(path).stat().st_size <= most]
    paths += [path for path in sorted(run.data_read) if where.finder.is_sample(path)]
    texts = [where.finder.facts.pasted_sample or ""]
    for path in (*paths, *getattr(run.job.solution.way, "samples", ())):
        with suppress(AocError):
            texts.insert(0, read_input(Path(path)))
    text = texts[0].strip("\n")
    if "," in run.cases[0].text and "\n" not in run.cases[0].text:  # It was pasted as a list.
        text = text.replace("\n", ",")
    is_other = text and text != run.cases[0].text and where.was_read and not where.plan.doubt
    return Case("its own sample", text) if is_other else None


def _best_run(program: Program, job: Job, case: Case) -> _Ended:
    """A quick failure may be from the way that the input was given. Then others are tried."""
    finder = Finder(job.solution, case)
    runs: list[Run] = []
    kept: Run | None = None

    def start(job: Job, plan: Plan) -> _Ended:
        runs.append(run := Run(program.shared, program.worker, job, [case], plan, finder))
        run.recall_plan()
        ran = failure = None
        for event in run.events(program.task_for):
            if isinstance(event, Ran):
                ran, failure = event, crash(event.status, returns=False) if event.status else None
            elif isinstance(event, Failure):
                failure = event
        return _Ended(run, ran, failure)

    try:
        first = best = last = start(job, finder.first_plan())
        quiet = job._replace(output=Output.DISCARDED)
        while not job.probes.post_mortem and last.is_worth_retrying and (plan := last.next_plan()):
            last = start(quiet, plan)
            if _replaces_a_file(plan) and not case.is_example and first.values & last.values:
                break  # What stays the same without that file came from an input pasted beside it.
            best = last if _has_gone_further(last, best) else best
        if best is not first and first.run.connection:
            changes = ", and ".join(change for _, change in best.run.where.plan.retries)
            first.run.connection.show(f"(Again, with {changes}.)\n", True)
            first.run.connection.show(best.run.printed, False)
        best.run.remember_plan()
        kept = None if best.run.where.plan.doubt else best.run
        return best
    finally:
        # The files that it leaves are those of one run: an altered run's never, and none twice.
        already = set() if not runs or runs[0].where.stage else runs[0].where.written
        with ExitStack() as closing:
            for run in runs:
                delivers = job.is_users_own and run is (kept or runs[0])
                closing.callback(run.close, delivers=delivers, withheld=already)


def _replaces_a_file(plan: Plan) -> bool:
    return any(name in retries.REPLACING for name, _ in plan.retries)


def _has_gone_further(ended: _Ended, best: _Ended) -> bool:
    now, before = ended.run.where, best.run.where
    if before.was_read and not best.failure:
        return not ended.misses_example
    if not (now.was_read and ended.failure):
        return now.was_read
    if _replaces_a_file(now.plan):  # It may only have found that this is not the sample.
        return False
    return not before.was_read or len(ended.values) > len(best.values)


def _judged(job: Job, blanks: list[Result], ended: _Ended, readings: Readings) -> list[Result]:
    run, failure = ended.run, ended.failure
    handed_in = _handed_in(run, job.solution.parts)
    judged = []
    for blank in blanks:
        reading = readings.get(blank.part)
        if blank.part in handed_in:
            result = results.with_value(blank, handed_in[blank.part])
        elif isinstance(reading, Reading) and is_a_blank(reading, blank):
            result = blank._replace(failure=failure, advice=(PRINTED_ZERO,))
        elif isinstance(reading, Reading):
            is_confirmed = reading.doubt and reading.form in run.shared.host.confirmed_forms()
            doubt, form = None if is_confirmed else reading.doubt, reading.doubt and reading.form
            read = blank._replace(line=reading.line, doubt=doubt, form=form)
            result = results.with_value(read, ["plain", reading.value])
        elif failure:
            result = blank._replace(failure=failure)
        elif isinstance(reading, Unclear) and not handed_in:
            result = blank._replace(failure=_unclear(reading.why, run.printed))
        elif not (run.printed or handed_in or run.where.was_read):
            result = blank._replace(advice=(DID_NOTHING,))
        else:
            result = blank
        if result.answer and ended.ran and not run.where.was_read:
            result = result._replace(failure=results.NEVER_READ)
        judged.append(result)
    if failure and all(result.answer for result in judged):
        judged[-1] = judged[-1]._replace(advice=(f"After printing this: {failure.message}",))
    return _with_times(job, judged, ended.ran) if ended.ran else judged


def _with_times(job: Job, judged: list[Result], ran: Ran) -> list[Result]:
    timed = [result.part for result in judged if result.answer or not result.failure]
    return [
        results.with_readings(result, ran.readings, job.limits.memory)._replace(
            times=Times(0, 0, ran.seconds), timed_with=3 - result.part if len(timed) == 2 else None
        )
        if result.part in timed
        else result
        for result in judged
    ]


def _handed_in(run: Run, parts: tuple[int, ...]) -> dict[int, Described]:
    """Values with no part fill the parts in turn."""
    given = [event for event in run.observations if isinstance(event, HandedIn)]
    values = {event.part: event.value for event in given if event.part}
    unnamed = [event.value for event in given if not event.part]
    open_parts = [part for part in parts if part not in values]
    return dict(zip(open_parts, unnamed[-len(open_parts) :], strict=False)) | values


def _unclear(why: str, output: str) -> Failure:
    lines = output.rstrip().splitlines()[-LINES_SHOWN:]
    shown = "\n".join(f"    {line[:LINE_CHARACTERS]}" for line in lines)
    return Failure(
        Fault.UNCLEAR,
        f"It is unclear what the answer is: {why}. The output ends:\n{shown}",
        hint="Print `Part 1: ...`, or say where to look in the settings, as in "
        r"answers = 'total (?P<part1>\d+)'.",
    )
