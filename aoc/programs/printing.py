"""From the run of a script or a command to its results."""

from collections.abc import Iterator
from contextlib import suppress

from aoc.basics.calendar import PARTS
from aoc.basics.errors import AocError
from aoc.core.examples.store import read_examples
from aoc.core.job import Case, Job, Limits, Output
from aoc.core.result import Basis, Failure, Fault, Result, Status, Times
from aoc.core.running.failures import crash
from aoc.core.running.functions import with_measurements, with_value
from aoc.core.running.runner import kind_of
from aoc.core.running.runs import Run
from aoc.guest.protocol import Described, HandedIn, Ran
from aoc.programs import launching
from aoc.programs.facts import Facts
from aoc.programs.reader.answers import Printout, answers_in, spelled
from aoc.programs.reader.rules import Reading, Readings, Unclear
from aoc.programs.reported_times import with_reported_times
from aoc.programs.trial import FROM_AN_EMPTY_LINE

LINES_SHOWN = 8
LINE_CHARACTERS = 200
EXAMPLE_SECONDS = 10.0
TAKES_NO_PARAMETERS = Failure(Fault.TAKES_NO_PARAMETERS, "A program cannot be given parameters.")
DID_NOTHING = "It read and printed nothing. If it needs arguments, give its entry a `run`."
EMPTY_LINE_HINT = (
    "The input ends with a newline. If the script does not expect that, strip it, or set "
    "`newline = false` in its entry in the settings."
)


def refusal_of(job: Job) -> Failure | None:
    """Why a program cannot be run on a job's case, if it cannot."""
    has_params = any(case.params or case.optional_params for case in job.cases[:1])
    return TAKES_NO_PARAMETERS if has_params else None


def results_printed(
    run: Run, pattern: str | None, *, may_print_both: bool = False
) -> Iterator[Result]:
    """Follow a program to its end, and read its answers. `pattern` is the `answers` setting."""
    job = run.job
    if not job.cases:  # A program has no stage of loading that could be tried by itself.
        return
    ran, failure = None, None
    try:
        for event in run:
            if isinstance(event, Ran):
                ran, failure = event, crash(event.status, returns=False) if event.status else None
            elif isinstance(event, Failure):
                failure = event
    finally:
        launching.hide_saved_inputs(run)
    case, facts = job.cases[0], launching.input_files(job, run.launcher).facts
    size = None if run.is_printed_cut or not ran else ran.printed
    examples = examples_for(run)
    answers_both = any(2 in example.expected for example in examples) if examples else None
    printout = Printout(
        run.printed, size, run.observations, failure, run.is_printed_cut, answers_both
    )
    parts = PARTS if may_print_both else job.solution.parts
    readings = answers_in(printout, job.solution.parts, parts, facts, pattern)
    readings = _by_part(readings, run, facts)
    handed_in, has_read = _handed_in(run), launching.has_read_its_case(run)
    results = []
    for part in job.parts_on(case):
        result, reading = Result(job.solution, part, case), readings.get(part)
        if part in handed_in:
            result = with_value(result, handed_in[part], Basis.HANDED_IN)
            if failure and result.answer:
                result = result._replace(doubt="the program failed after giving that")
            elif result.answer and _hands_in_several(run, part):
                result = result._replace(doubt="the program submits other values for this part too")
        elif isinstance(reading, Reading):
            basis = Basis.HANDED_IN if pattern else Basis.LABELLED
            result = _with_reading(result, reading, run, basis)
        elif failure:
            result = result._replace(failure=_with_hint(failure, run, facts))
        elif isinstance(reading, Unclear) and not handed_in:
            result = result._replace(failure=_unclear(reading.why, run.printed))
        elif not (run.printed or handed_in or has_read):
            result = result._replace(advice=(DID_NOTHING,))
        if result.answer and ran and not has_read:
            result = result._replace(failure=launching.never_read(run))
        results.append(result)
    if failure and all(result.answer for result in results):
        results[-1] = results[-1]._replace(advice=(f"After printing this: {failure.message}",))
    results = _with_times(results, ran, job) if ran else results
    for result in with_reported_times(results, run.printed):
        yield launching.with_launch_facts(result, run)


def _by_part(readings: Readings, run: Run, facts: Facts) -> Readings:
    """The readings, with a value that names no part given to the part that it most likely answers.

    Many people edit part 1 until it is part 2, so a program's only value could be either.
    """
    job, case = run.job, run.job.cases[0]
    lone = next((r for r in readings.values() if isinstance(r, Reading) and r.is_assumed), None)
    if lone is None or len(job.solution.parts) == 1:
        return {part: _checked_against_part_1(r, part, case) for part, r in readings.items()}
    examples = examples_for(run)
    known = [part for part in PARTS if case.expected.get(part) == lone.value]
    if not known and not case.is_example:
        known = [part for part in PARTS if _passes_an_example(run, part, lone.rule)]
    if known or facts.lone_part:
        return {known[0] if known else facts.lone_part or 1: lone}
    if job.part == 1 or (job.part == 2 and (1 in case.expected or case.is_example)):
        return {job.part: lone}
    is_being_written = bool(examples) or job.solution.place.startswith("days/")
    if lone.has_failed or (is_being_written and not any(2 in e.expected for e in examples)):
        return {1: lone}
    why = "it prints one value, and no example or `--part 1` says for which part"
    return dict.fromkeys(PARTS, Unclear(why))


def _checked_against_part_1(reading: Reading | Unclear, part: int, case: Case) -> Reading | Unclear:
    """A value that is taken for part 2 only because it comes second must follow part 1's answer."""
    if isinstance(reading, Unclear) or not reading.follows:
        return reading
    if part == 1 or 2 in case.expected or not case.is_real:
        return reading
    if reading.value in (reading.follows, case.expected.get(1)):
        return Unclear("it prints part 1's answer again")
    if case.expected.get(1, reading.follows) != reading.follows:
        return Unclear("it prints two values, and the first is not the answer to part 1")
    return reading


def _with_reading(result: Result, reading: Reading, run: Run, basis: Basis) -> Result:
    """The result with a printed answer. `basis` is for a reading that leaves no doubt."""
    assert result.case
    reading = spelled(reading, result.part, [result.case, *examples_for(run)])
    result = result._replace(line=reading.line, rule=reading.rule)
    result = with_value(result, ["plain", reading.value], None if reading.doubt else basis)
    if not reading.doubt or result.status is Status.RIGHT:
        return result
    if not result.is_example and _passes_an_example(run, result.part, reading.rule):
        return result._replace(basis=Basis.CONFIRMED)
    if result.is_example:
        return result._replace(doubt=reading.doubt)
    plain_line = f"print `Part {result.part}: VALUE` once, on a line of its own"
    remedy = f"{plain_line}, or add an example" if reading.rule else f"{plain_line}, and let it end"
    return result._replace(doubt=reading.doubt, advice=(f"To leave no doubt, {remedy}.",))


def _passes_an_example(run: Run, part: int, rule: str | None) -> bool:
    """Whether the same rule of the reader finds the right answer to one of the part's examples."""
    results = results_on_examples(run, part) if rule else ()
    return any((result.status, result.rule) == (Status.RIGHT, rule) for result in results)


def results_on_examples(run: Run, part: int) -> Iterator[Result]:
    """Quietly run the same solution on each example that has an answer for this part."""
    solution, launcher = run.job.solution, run.launcher
    limits = Limits(EXAMPLE_SECONDS, run.job.limits.memory)
    for example in examples_for(run):
        if not (example.expected.get(part) and example.is_for(solution.name, part)):
            continue
        # Fuzzing reads hundreds of outputs, and each example needs to be run only once for them.
        key = "on an example", solution, example.label
        if key not in launcher.learnt:
            job = Job(solution, [example], None, limits, output=Output.DISCARDED)
            job = job._replace(preloads=run.job.preloads)
            launcher.learnt[key] = list(launcher.results(kind_of(solution), job))
        yield from (result for result in launcher.learnt[key] if result.part == part)


def examples_for(run: Run) -> list[Case]:
    key = "examples", run.job.solution.puzzle
    if key not in run.launcher.learnt:
        examples = []
        with suppress(AocError):  # `aoc test` says what is wrong with them.
            examples = read_examples(run.launcher.session.workspace.catalog.planned(key[1]))
        run.launcher.learnt[key] = examples
    return list(run.launcher.learnt[key])


def _with_hint(failure: Failure, run: Run, facts: Facts) -> Failure:
    """Explain the failures that come from running somebody's script on an input not their own."""
    traceback = failure.traceback or ""
    checks = [line for line in facts.answer_checks if f", line {line}, " in traceback]
    if failure.exception == "AssertionError" and checks:
        hint = f"Line {checks[-1]} asserts the answer to its author's input. Remove that line."
        return failure._replace(hint=hint)
    is_empty_line = "''" in failure.message or "= ''" in (failure.with_variables or "")
    if failure.exception in FROM_AN_EMPTY_LINE and is_empty_line and run.launch.ending:
        return failure._replace(hint=failure.hint or EMPTY_LINE_HINT)
    return failure


def _with_times(results: list[Result], ran: Ran, job: Job) -> list[Result]:
    timed = [result.part for result in results if result.answer or not result.failure]
    return [
        with_measurements(result, ran.measurements, job)._replace(
            times=Times(ran.importing, 0, ran.seconds),
            timed_with=3 - result.part if len(timed) == 2 else None,
        )
        if result.part in timed
        else result
        for result in results
    ]


def _handed_in(run: Run) -> dict[int, Described]:
    """The values that the program meant to submit. Values with no part fill the parts in turn."""
    given = [event for event in run.observations if isinstance(event, HandedIn)]
    values = {event.part: event.value for event in given if event.part}
    unnamed = [event.value for event in given if not event.part]
    open_parts = [part for part in run.job.solution.parts if part not in values]
    return dict(zip(open_parts, unnamed[-len(open_parts) :], strict=False)) | values


def _hands_in_several(run: Run, part: int) -> bool:
    """Whether the program submits different values for one part, as when it tries candidates."""
    given = [e.value for e in run.observations if isinstance(e, HandedIn) and e.part == part]
    return any(value != given[-1] for value in given)


def _unclear(why: str, output: str) -> Failure:
    lines = output.rstrip().splitlines()[-LINES_SHOWN:]
    shown = "\n".join(f"    {line[:LINE_CHARACTERS]}" for line in lines)
    return Failure(
        Fault.UNCLEAR,
        f"It is unclear what the answer is: {why}. The output ends:\n{shown}",
        hint="Print `Part 1: ...`, or say where to look in the settings, as in "
        r"answers = 'total (?P<part1>\d+)'.",
    )
