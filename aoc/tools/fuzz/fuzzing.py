"""`--fuzz`: finding an input on which implementations differ, making it small, and keeping it."""

from contextlib import suppress
from dataclasses import dataclass

from aoc.basics.errors import SetupError
from aoc.examples.store import read_examples
from aoc.guest.paths import stamp_of_bytes
from aoc.inputs.cache import store_input
from aoc.inputs.cases import file_case, how_to_get_input
from aoc.inputs.known_answers import SAVED, KnownAnswers
from aoc.model.job import Case
from aoc.model.result import Result
from aoc.runner.runner import Runner
from aoc.solving.last_runs import in_doubt
from aoc.solving.many_days import NothingToRunError
from aoc.tools.compare.agreement import has_two_answers, with_answers
from aoc.tools.compare.entrants import given_inputs, roster_for
from aoc.tools.compare.generating import Generator, NoGeneratorError
from aoc.tools.compare.request import CompareRequest
from aoc.tools.compare.table import TIMEOUT_SECONDS
from aoc.tools.fuzz.counterexample import Counterexample, Ending, shrunk
from aoc.tools.fuzz.participants import Panel
from aoc.tools.fuzz.publishing import CUT_FROM, reveals_too_much
from aoc.tools.fuzz.schedule import Schedule
from aoc.tools.fuzz.search import DifferingInput, InputSource, Search, Tally
from aoc.workspace.registry import Day
from aoc.workspace.session import SET_THE_YEAR, Session

SEARCH_SECONDS, SHRINK_SECONDS = 4.0, 20.0
# Shrinking gets extra time for this many runs, or a slow solution could not even halve its input.
SHRINK_RUNS = 10
SMALL_INPUT_TIMEOUT_SECONDS = 2.0
# If the day has a generator, we do not wait long for a slow solution on a real input.
TIMEOUT_BESIDE_GENERATOR_SECONDS = 10.0


@dataclass(frozen=True)
class FuzzReport:
    day: Day
    seed: int
    implementations: list[str]
    """The names of the implementations that gave at least one answer."""
    tally: Tally
    left_out: list[Result]
    counterexample: Counterexample | None

    @property
    def results(self) -> list[Result]:
        return [*self.left_out, *(self.counterexample.results if self.counterexample else ())]

    @property
    def failed(self) -> bool:
        broken = any(result.failed for result in self.left_out)
        return broken or self.counterexample is not None or not self.implementations

    @property
    def was_interrupted(self) -> bool:
        return bool(self.counterexample and self.counterexample.ending is Ending.INTERRUPTED)


def fuzz(runner: Runner, day: Day, request: CompareRequest) -> FuzzReport:
    runner = runner.on_every_core()._replace(output=runner.output, preloads=True)
    panel = Panel(runner, request.part, *roster_for(runner, day, request))
    search, generator = Search(panel, f"Fuzzing {day.puzzle}"), Generator(runner, day, request)
    counterexample = None
    try:
        if panel.solutions and (finding := _find(search, generator, day, request)):
            usual = SMALL_INPUT_TIMEOUT_SECONDS if finding.depends_on_seed else TIMEOUT_SECONDS
            one_run = sum(result.seconds or 0 for result in finding.row)
            seconds = request.budget or SHRINK_SECONDS + SHRINK_RUNS * one_run
            timeout = runner.limits.timeout or usual
            counterexample = shrunk(panel, finding, generator, timeout, seconds)
            # If a third solution crashed on this input, that is reported separately.
            if has_two_answers(finding.row):
                panel.left_out += [result for result in finding.row if result.failure]
    finally:
        runner.session.progress.clear()
    answering = {solution for solution, _ in panel.answering}
    names = list(dict.fromkeys(s.name for s in panel.solutions if s in answering))
    return FuzzReport(day, request.seed, names, search.tally, panel.left_out, counterexample)


def _find(
    search: Search, generator: Generator, day: Day, request: CompareRequest
) -> DifferingInput | None:
    panel, asked = search.panel, search.panel.runner.limits.timeout
    examples, inputs = _examples(day, request), given_inputs(panel.runner, day, request)
    usual = TIMEOUT_BESIDE_GENERATOR_SECONDS if generator.may_exist else TIMEOUT_SECONDS
    finding = search.given(examples, inputs, asked or usual)
    if finding or not panel.solutions:
        return finding
    timeout, seconds = asked or SMALL_INPUT_TIMEOUT_SECONDS, request.budget or SEARCH_SECONDS
    try:
        return search.generated(generator, Schedule(request.seed, timeout), seconds)
    except NoGeneratorError as error:
        if not (examples or inputs):
            raise NothingToRunError(
                f"{day.puzzle} has no input, no example and no generator of inputs.",
                f"{how_to_get_input(panel.runner.session, day)} For a generator:\n{error.hint}",
            ) from None
    if len({solution.name for solution in panel.solutions}) < 2:
        return None
    return search.pieces([*inputs, *examples], request.seed, timeout, seconds)


def _examples(day: Day, request: CompareRequest) -> list[Case]:
    return [case for case in read_examples(day) if any(map(case.covers, day.parts(request.part)))]


def keep_or_offer(session: Session, report: FuzzReport, impl: str | None) -> str | None:
    """Save the counterexample if `--save-example` was given. Return what to tell the user."""
    found = report.counterexample
    if found and impl:
        return save_counterexample(session, report, impl)
    if not (found and found.is_new):
        return None
    seed = f"--seed {report.seed} " if found.finding.depends_on_seed else ""
    return (
        f"To keep it as an example, add `{seed}--save-example NAME`, naming the "
        "implementation that is right."
    )


def save_counterexample(session: Session, report: FuzzReport, impl: str) -> str:
    """Save the counterexample with one implementation's answer.

    Return a sentence that says where.
    """
    from aoc.examples.edit import append_examples

    found, day = report.counterexample, report.day
    assert found and found.results[0].case
    case, file = found.results[0].case, day.shown(day.examples_path)
    answered = {result.impl: result for result in with_answers(found.results)}
    if impl not in answered:
        raise SetupError(
            f"Not saved: `{impl}` has no answer for it.",
            f"Add --seed {report.seed} and name one that has: {', '.join(answered) or 'none'}.",
        )
    result = answered[impl]
    if result.doubt and not session.progress.confirm(f"{in_doubt(result)}\nSave it as right?"):
        raise SetupError(f"Not saved: {in_doubt(result)}", "Name another implementation.")
    if any(
        (example.text, example.params) == (case.text, case.params) and example.covers(found.part)
        for example in read_examples(day)
    ):
        return f"It is an example in {file} already."
    expected = {found.part: result.answer or ""}
    is_generated = found.finding.origin is InputSource.GENERATED
    origin = f"seed {report.seed}" if is_generated else f"{CUT_FROM} {found.finding.source.label}"
    example = case._replace(label=f"fuzz, {origin}, answer from {impl}", expected=expected)
    real_inputs = [found.finding.source] if found.is_from_real_input else []
    for path in session.workspace.stored_inputs(day.puzzle):
        with suppress(SetupError):  # A file that is not an input has nothing to give away.
            real_inputs.append(file_case(session, day.puzzle, path))
    if reveals_too_much(example, read_examples(day), real_inputs):
        return _keep_with_inputs(session, day, case, expected)
    append_examples(day, [example])
    return f"Saved as an example in {file}."


def _keep_with_inputs(session: Session, day: Day, case: Case, expected: dict[int, str]) -> str:
    """Save a large piece of a real input under `inputs/`.

    It cannot be an example, because examples are committed, and Advent of Code asks that inputs are
    not published.
    """
    workspace = session.workspace
    path = workspace.place_for_input(day.puzzle, f"fuzz-{stamp_of_bytes(case.text.encode())[:6]}")
    if path is None:
        raise SetupError("Not saved: it is a large piece of a real input.", SET_THE_YEAR)
    store_input(workspace, path, case.text)
    if not case.params:
        KnownAnswers(workspace, day.puzzle).remember(case.text, expected, SAVED)
    return (
        "That is too much of a real input to publish as an example, so it is saved with your "
        f"inputs, as {workspace.shown(path)}. `aoc compare` runs it from now on."
    )
