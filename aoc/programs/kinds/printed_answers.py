"""From the run of a script or a command to its results."""

import re
from collections.abc import Iterator

from aoc.basics.calendar import PARTS
from aoc.guest.protocol import Described, HandedIn, Ran
from aoc.model.answer import UNSOLVED
from aoc.model.job import Case, Job, Limits, Output
from aoc.model.result import Basis, Failure, Fault, Result, Status, Times
from aoc.programs.intake import after_a_run
from aoc.programs.intake.program import program_of
from aoc.programs.intake.trial import FROM_AN_EMPTY_LINE
from aoc.programs.part_functions import hint_to_call_functions
from aoc.programs.reader.answers import Printout, Reading, Readings, by_pattern, may_be_a_list
from aoc.programs.reader.reported_times import with_reported_times
from aoc.runner.failures import crash
from aoc.runner.one_run import Run
from aoc.runner.returned_answers import with_measurements, with_value
from aoc.runner.runner import run_once
from aoc.workspace.registry import DAYS

LINES_SHOWN = 8
LINE_CHARACTERS = 200
EXAMPLE_SECONDS = 10.0
TAKES_NO_PARAMETERS = Failure(Fault.TAKES_NO_PARAMETERS, "A program cannot be given parameters.")
LABEL_HINT = (
    "Print `Part {part}: VALUE`, or say where to look in the entry's settings, as in "
    r"answers = 'total (?P<part{part}>\d+)'."
)
PRINT_IT = "It printed nothing, so have it print `Part {part}: VALUE`."
NEEDS_ARGUMENTS = "It read and printed nothing. If it needs arguments, give its entry a `run`."
# The line of a traceback that compares a variable with an answer, as `assert total == 512` does.
ASSERTS_AN_ANSWER = re.compile(r", line (\d+), in .*\n *assert \w+ == (?:\d{3,}|['\"]\w{3,}['\"])")
EMPTY_LINE_HINT = (
    "If the script does not expect the input's last newline, strip it, or set `newline = false` "
    "in its entry in the settings."
)


def refusal_of(job: Job) -> Failure | None:
    """Why a program cannot be run on a job's case, if it cannot."""
    has_params = any(case.params or case.optional_params for case in job.cases[:1])
    return TAKES_NO_PARAMETERS if has_params else None


def results_printed(run: Run, pattern: str | None) -> Iterator[Result]:
    """Follow a program to its end, and read its answers. `pattern` is the `answers` setting."""
    job = run.job
    ran, failure = _ending_of(run)
    handed_in, has_read = _handed_in(run), after_a_run.has_read_its_case(run)
    readings, unclear = {}, None
    try:
        readings = _readings(run, pattern, has_failed=bool(failure))
    except UnclearError as error:
        unclear = error.failure(run.printed)
    results = []
    for part in job.parts_on(job.cases[0]):
        result = Result(job.solution, part, job.cases[0])
        if part in handed_in:
            result = _with_handed_in(result, handed_in[part], run, failure)
        elif part in readings:
            basis = Basis.HANDED_IN if pattern else Basis.LABELLED
            result = _with_reading(result, readings[part], basis, run, failure)
        elif failure:
            result = result._replace(failure=_with_hint(failure, run))
        elif not handed_in:
            advice = () if unclear else _advice_on_no_answer(run, part, has_read)
            result = result._replace(failure=unclear, advice=advice)
        if result.answer and ran and not has_read:
            result = result._replace(failure=after_a_run.never_read(run))
        results.append(result)
    if failure and all(result.answer for result in results):
        hint = _with_hint(failure, run).hint
        advice = (f"After printing this: {failure.message}", *filter(None, [hint]))
        results[-1] = results[-1]._replace(advice=advice)
    results = _with_times(results, ran, job) if ran else results
    for result in with_reported_times(results, run.printed):
        yield after_a_run.with_input_facts(result, run)


def _ending_of(run: Run) -> tuple[Ran | None, Failure | None]:
    ran, failure = None, None
    try:
        for event in run:
            if isinstance(event, Ran):
                ran, failure = event, crash(event.status, returns=False) if event.status else None
            elif isinstance(event, Failure):
                failure = event
    finally:
        after_a_run.hide_saved_inputs(run)
    return ran, failure


class UnclearError(Exception):
    """The program printed something, but nothing that can be taken for a part's answer."""

    def failure(self, printed: str) -> Failure:
        lines = printed.rstrip().splitlines()[-LINES_SHOWN:]
        shown = "\n".join(f"    {line[:LINE_CHARACTERS]}" for line in lines)
        return Failure(
            Fault.UNCLEAR,
            f"It is unclear what the answer is: {self}. The output ends:\n{shown}",
            hint=LABEL_HINT.format(part=1),
        )


def _readings(run: Run, pattern: str | None, *, has_failed: bool) -> Readings:
    """What the program printed for each of its parts: by the setting, by label, or by position."""
    parts = run.job.solution.parts
    if not run.printed.strip():
        return {}
    if pattern:
        if readings := by_pattern(run.printed, PARTS, pattern):
            return readings
        raise UnclearError("the `answers` setting matches nothing")
    printout = Printout(run.printed)
    if printout.names_any_of(parts):
        return printout.by_label(parts)
    count = len(printout.values)
    if not count:
        raise UnclearError("no line holds a value")
    if has_failed and count > len(parts):  # It never got as far as its last values.
        return {}
    if len(parts) == 2 and count == 1:
        only = printout.by_position([1]).get(1)
        return {1 if has_failed else _part_of_the_only_value(only, run): only} if only else {}
    may_end_with_part_1 = len(parts) == 2 and count > 2 and printout.last_values[-1] != UNSOLVED
    if may_end_with_part_1 and _examples_stop_at_part_1(run):
        return printout.by_position([1])
    return printout.by_position(parts)


def _examples_stop_at_part_1(run: Run) -> bool:
    examples = examples_for(run)
    return bool(examples) and not any(2 in example.expected for example in examples)


def _part_of_the_only_value(only: Reading, run: Run) -> int:
    """Many people edit part 1 until it is part 2, so a program's only value could be either."""
    job, case = run.job, run.job.cases[0]
    # One text may be stored twice, with an answer for each part.
    twins = [e for e in examples_for(run) if e.text == case.text] if case.is_example else []
    for part in PARTS:
        if any(same.expected.get(part) == only.value for same in (case, *twins)):
            return part
    for part in () if case.is_example else PARTS:
        if _passes_an_example(run, part, only):
            return part
    if job.part:
        return job.part
    # Nothing shows that the value is right, so it is for the part that is being worked on.
    examples = [case, *twins] if case.is_example else examples_for(run)
    if parts := [part for example in examples for part in example.expected]:
        return max(parts)
    if job.solution.place.startswith(f"{DAYS}/"):
        return 1
    raise UnclearError("it prints one value, and no example or `--part 1` says for which part")


def _with_handed_in(result: Result, value: Described, run: Run, failure: Failure | None) -> Result:
    result = with_value(result, value, Basis.HANDED_IN)
    if result.answer and failure:
        return result._replace(basis=None, doubt="the program failed after giving that")
    if result.answer and _hands_in_several(run, result.part):
        return result._replace(basis=None, doubt="the program submits other values too")
    return result


def _with_reading(
    result: Result, reading: Reading, basis: Basis, run: Run, failure: Failure | None
) -> Result:
    """The result with a printed answer. `basis` is for a reading that needs no confirming."""
    own_case = run.job.cases[0]
    cases = [own_case, *examples_for(run)]
    known = [answer for case in cases if (answer := case.expected.get(result.part))]
    has_unclear_commas = may_be_a_list(reading.value) and not known
    if may_be_a_list(reading.value) and not any("," in answer for answer in known):
        reading = reading._replace(value=reading.value.replace(",", ""))
    result = result._replace(line=reading.line, last_values=reading.last_values)
    result = with_value(result, ["plain", reading.value], None)
    if failure:
        return _in_doubt(result, "the program did not end normally")
    if run.is_printed_cut:
        return _in_doubt(result, "its output was too long to be read whole")
    if has_unclear_commas:
        return _in_doubt(result, "its commas may mark thousands, or a position")
    if reading.position is None:
        return result._replace(basis=basis)
    result = result._replace(position=reading.position)
    # An example's result must not wait for the examples. A right answer needs them only if it is
    # to be posted, since it may merely have been saved as right.
    is_settled = result.status is Status.RIGHT and not run.job.is_for_posting
    is_open = not (is_settled or result.is_example)
    if not (is_open and _passes_an_example(run, result.part, reading)):
        if reading.position.label is None and result.answer:
            return result._replace(doubt=f"it is not printed as `Part {result.part}: VALUE`")
        return _in_doubt(result, "no example confirms that the answer is printed there")
    if own_case.is_real and 1 not in own_case.expected and not reading.is_last:
        return _in_doubt(result, "another value follows it, although part 2 is locked")
    return result._replace(basis=Basis.CONFIRMED)


def _in_doubt(result: Result, doubt: str) -> Result:
    if not result.answer:
        return result
    remedy = f"To leave no doubt, print `Part {result.part}: VALUE` once, on a line of its own."
    return result._replace(doubt=doubt, advice=() if result.is_example else (remedy,))


def _passes_an_example(run: Run, part: int, reading: Reading) -> bool:
    """Whether an example's right answer for this part is read from the same position."""
    return any(
        result.status is Status.RIGHT and result.position == reading.position
        for result in results_on_examples(run, part)
    )


def results_on_examples(run: Run, part: int) -> Iterator[Result]:
    """Quietly run the same solution on each example that has an answer for this part."""
    solution, known = run.job.solution, program_of(run.job, run.worker).results_on_examples
    limits = Limits(EXAMPLE_SECONDS, run.job.limits.memory)
    for example in examples_for(run):
        if not (example.expected.get(part) and example.is_for(solution.name, part)):
            continue
        if example.label not in known:
            job = Job(solution, [example], None, limits, output=Output.DISCARDED)
            known[example.label] = list(
                run_once(job._replace(preloads=run.job.preloads), run.worker)
            )
        yield from (result for result in known[example.label] if result.part == part)


def examples_for(run: Run) -> list[Case]:
    return program_of(run.job, run.worker).examples


def _with_hint(failure: Failure, run: Run) -> Failure:
    """Explain the failures that come from running somebody's script on an input not their own."""
    lines = ASSERTS_AN_ANSWER.findall(failure.traceback or "")
    if failure.exception == "AssertionError" and lines and run.printed:
        hint = f"Line {lines[-1]} asserts the answer to one input, so take that check out."
        return failure._replace(hint=hint)
    is_empty_line = "''" in failure.message or "= ''" in (failure.with_variables or "")
    if failure.exception in FROM_AN_EMPTY_LINE and is_empty_line and run.order.ending:
        return failure._replace(hint=failure.hint or EMPTY_LINE_HINT)
    return after_a_run.with_hint_about_the_input(failure, run)


def _advice_on_no_answer(run: Run, part: int, has_read: bool) -> tuple[str, ...]:
    """What to do about a program that ended well, if it may have meant to answer this part."""
    solution = run.job.solution
    if run.printed.strip():
        may_be_unread = Printout(run.printed).may_hide_the_answer_to(part)
        return (LABEL_HINT.format(part=part),) if may_be_unread else ()
    if not solution.is_command and (hint := hint_to_call_functions(solution)):
        return (hint,)
    return (PRINT_IT.format(part=part),) if has_read else (NEEDS_ARGUMENTS,)


def _with_times(results: list[Result], ran: Ran, job: Job) -> list[Result]:
    # A program that answers nothing has a time all the same: `aoc compare` times an empty one.
    answered = [result.part for result in results if result.answer]
    timed = answered or [result.part for result in results if not result.failure]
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
