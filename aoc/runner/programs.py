"""Running a solution that prints its answers, and judging what it printed."""

from contextlib import closing
from typing import Any, NamedTuple

from aoc.guest.wire import Message
from aoc.printed import stretches
from aoc.printed.reading import Reading, Readings, Unclear, read_answers
from aoc.registry.habits import prompts
from aoc.registry.leftovers import leftovers_of
from aoc.registry.outline import outline_of
from aoc.runner import judging
from aoc.runner.attempts import Attempt
from aoc.runner.builds import build
from aoc.runner.exchange import Exchange, Stage
from aoc.runner.explaining import crash
from aoc.runner.lanes import Lane
from aoc.runner.offers import Offer, Outcome, next_offer
from aoc.runner.orders import order_for
from aoc.runner.printed import Teacher, answers_printed, is_a_blank
from aoc.values.case import Case
from aoc.values.errors import AocError
from aoc.values.job import Job, Limits, Output
from aoc.values.result import Failure, Fault, Result, Times
from aoc.values.solution import Solution

LINES_SHOWN = 8
LINE_CHARACTERS = 200
QUICK_SECONDS = 1.0
LESSON_SECONDS = 10.0
TAKES_NO_PARAMETERS = Failure(Fault.TAKES_NO_PARAMETERS, "A program cannot be given parameters.")
DID_NOTHING = "It read and printed nothing. If it needs arguments, give its entry a `run`."
PRINTED_ZERO = "It printed 0, which on a real input is taken for a part that is not yet written."

# Fuzzing runs one program on hundreds of inputs, and need learn only once where it prints.
_example_outputs: dict[tuple[object, ...], str] = {}


class _Run(NamedTuple):
    exchange: Exchange
    facts: Message
    failure: Failure | None

    @property
    def is_quick(self) -> bool:
        return bool(self.facts.get("seconds", QUICK_SECONDS) < QUICK_SECONDS)

    @property
    def outcome(self) -> Outcome:
        exchange = self.exchange
        return Outcome(self.failure, exchange.was_read, bool(exchange.printed), exchange.notes)

    @property
    def output(self) -> str:
        """As much of it as can be about the case."""
        printed, unrelated = self.exchange.printed, self.facts.get("unrelated")
        # Offsets mean nothing in output that has been cut short, or that was not UTF-8.
        if unrelated and len(printed.encode(errors="replace")) == self.facts["bytes_printed"]:
            return stretches.without(printed, unrelated)
        return printed


def run_program(stage: Stage, lane: Lane[Any], job: Job, case: Case) -> list[Result]:
    solution = job.solution
    blanks = [Result(solution, part, case) for part in job.parts_on(case)]
    if case.params or case.optional_params:
        return [blank._replace(failure=TAKES_NO_PARAMETERS) for blank in blanks]
    sources, failure = build(solution, lane)
    if failure:
        return [blank._replace(failure=failure, loaded=sources) for blank in blanks]
    run = _run_either_way(stage, lane, job, case)
    loaded = {**sources, **run.exchange.loaded}

    def output_on(example: Case) -> str:
        key = (solution.file, solution.way, example.text, *sorted(loaded.items()))
        if key not in _example_outputs:
            limits = Limits(LESSON_SECONDS, job.limits.memory)
            quiet = Job(solution, [example], limits=limits, output=Output.DISCARDED)
            lesson = _run_either_way(stage, lane, quiet, example)
            _example_outputs[key] = lesson.output if lesson.exchange.was_read else ""
        return _example_outputs[key]

    teacher = Teacher(_examples(stage, solution), output_on)
    readings = answers_printed(job, case, run.output, teacher, run.failure)
    return _judged(job, [blank._replace(loaded=loaded) for blank in blanks], run, readings)


def _examples(stage: Stage, solution: Solution) -> list[Case]:
    try:
        return stage.around.examples(solution.puzzle)
    except AocError:  # `aoc test` says what is wrong with them. A real input does without.
        return []


def _run_either_way(stage: Stage, lane: Lane[Any], job: Job, case: Case) -> _Run:
    """A quick failure may be from the way that the input was offered. Then others are tried."""
    offer = Offer(job.solution)
    first = best = run = _run(stage, lane, job, case, offer)
    quiet, differences = job._replace(output=Output.DISCARDED), offer.differences
    while not job.probes.post_mortem and run.is_quick and (other := next_offer(offer, run.outcome)):
        offer, run = other, _run(stage, lane, quiet, case, other)
        if (
            offer.replaces_a_file
            and not case.is_example
            and _values(job, first) & _values(job, run)
        ):
            break  # What stays the same without that file came from an input pasted beside it.
        if _has_gone_further(job, run, best, offer):
            best, differences = run, offer.differences
    if best is not first:
        first.exchange.show(f"(Again, with {', and '.join(differences)}.)\n", True)
        first.exchange.show(best.exchange.printed, False)
    return best


def _has_gone_further(job: Job, run: _Run, best: _Run, offer: Offer) -> bool:
    if not (run.exchange.was_read and run.failure):
        return run.exchange.was_read
    if offer.replaces_a_file:  # It may only have found that the sample's answer is not this.
        return False
    return not best.exchange.was_read or len(_values(job, run)) > len(_values(job, best))


def _values(job: Job, run: _Run) -> set[tuple[int, str]]:
    readings = read_answers(run.output, job.solution.parts, ended_well=not run.failure)
    return {(part, found.value) for part, found in readings.items() if isinstance(found, Reading)}


def _run(stage: Stage, lane: Lane[Any], job: Job, case: Case, offer: Offer) -> _Run:
    job = job._replace(solution=offer.solution)
    order = order_for(job, [case], stage.around)
    order["setting"] |= offer.setting
    if order["task"] == "script" and offer.solution.file:
        outline = outline_of(offer.solution.file)
        order |= {"leftovers": leftovers_of(outline)._asdict(), "asks": prompts(outline)}
    attempt = Attempt(stage, lane, job, case)
    facts: Message = {}
    failure = None
    with closing(attempt.events(order)) as events:
        for event in events:
            if event["event"] == "ran":
                facts = event
                failure = crash(event["status"], returns=False) if event.get("status") else None
            elif event["event"] != "died" or event["status"]:
                failure = attempt.failure_in(event)
    return _Run(attempt.exchange, facts, failure)


def _judged(job: Job, blanks: list[Result], run: _Run, readings: Readings) -> list[Result]:
    solution, output = job.solution, run.exchange.printed
    handed_in = _handed_in(run.exchange.notes, solution.parts)
    results = []
    for blank in blanks:
        reading = readings.get(blank.part)
        if blank.part in handed_in:
            result = judging.with_value(blank, handed_in[blank.part])
        elif isinstance(reading, Reading) and is_a_blank(reading, blank):
            result = blank._replace(failure=run.failure, advice=(PRINTED_ZERO,))
        elif isinstance(reading, Reading):
            result = judging.with_value(blank._replace(line=reading.line), ["plain", reading.value])
        elif run.failure:
            result = blank._replace(failure=run.failure)
        elif isinstance(reading, Unclear) and not handed_in:
            result = blank._replace(failure=_unclear(reading.why, output))
        elif not (output or handed_in or run.exchange.was_read):
            result = blank._replace(advice=(DID_NOTHING,))
        else:
            result = blank
        if result.answer and run.facts and not run.exchange.was_read:
            result = result._replace(failure=judging.NEVER_READ)
        results.append(result)
    return _with_times(job, results, run)


def _with_times(job: Job, results: list[Result], run: _Run) -> list[Result]:
    if run.failure and all(result.answer for result in results):
        results[-1] = results[-1]._replace(advice=(f"After printing this: {run.failure.message}",))
    if "seconds" not in run.facts:
        return results
    times = Times(0, 0, run.facts["seconds"])
    timed = [result.part for result in results if result.answer or not result.failure]
    return [
        judging.with_readings(result, run.facts, job.limits.memory)._replace(
            times=times, timed_with=3 - result.part if len(timed) == 2 else None
        )
        if result.part in timed
        else result
        for result in results
    ]


def _handed_in(notes: list[Message], parts: tuple[int, ...]) -> dict[int, list[Any]]:
    """What it gave to aocd. Values with no part fill the parts in turn."""
    values = {note["part"]: note["value"] for note in notes if note.get("part")}
    unnamed = [note["value"] for note in notes if "value" in note and not note["part"]]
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
