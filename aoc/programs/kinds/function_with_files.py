"""The kind of solution that is a function in a file which may also open its input by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from aoc.guest.protocol import Order
from aoc.model.job import Job
from aoc.model.result import Fault, Result, Status
from aoc.model.solution import Function, Solution
from aoc.programs.intake.after_a_run import (
    has_read_its_case,
    hide_saved_inputs,
    never_read,
    with_hint_about_the_input,
    with_input_facts,
)
from aoc.programs.intake.launching import python_order
from aoc.programs.kinds.printed_answers import results_on_examples
from aoc.programs.part_functions import asked_for_by, may_be_given_the_wrong_thing
from aoc.runner import returned_answers
from aoc.runner.one_run import Run, Worker
from aoc.workspace.outline import Outline, mentions, outline_of

SET_TAKES = 'It was given the text: in its entry, set `takes = "lines"`, or `"text"` to confirm.'
TEXT_FOR_A_PATH = 'It was given the text. If it wants a path, set `takes = "path"` in its entry.'
# For each thing that an argument's name can ask for, what to do if it meant something else.
IF_THE_NAME_MISLED = {
    "lines": 'It was given the lines. If it wants the text, set `takes = "text"` in its entry.',
    "file": 'It was given an open file. If it wants a path, set `takes = "path"` in its entry.',
    "path": "It was given a path as a string. If it wants a `Path`, annotate its argument so.",
}
RETURN_IT = "To have a printed value read, return it, or call the function from a main block."
MAY_WANT_LINES = "it was given the text, and no example shows that it did not want lines"
OWN_PROCESS = (
    "Each part runs in its own process, so part 2 cannot use what part 1 leaves on `self`. "
    "Compute that value in `__init__`, or in a method that both parts call."
)


class FunctionWithFiles(NamedTuple):
    call: Function
    is_takes_open: bool = False
    """Whether neither `days/` nor the `takes` setting fixes what the function is given."""

    @property
    def is_command(self) -> bool:
        return False

    def prepare(self, job: Job, worker: Worker) -> Order:
        return python_order(job, worker, lambda _: returned_answers.task_for(job))

    def read(self, run: Run) -> Iterator[Result]:
        try:
            for result in returned_answers.read(run):
                yield self._with_facts(result, run)
        finally:  # After Ctrl-C too, or git would see an input that the function has saved.
            hide_saved_inputs(run)

    def _with_facts(self, result: Result, run: Run) -> Result:
        if self.call.takes == "nothing" and result.answer and not has_read_its_case(run):
            result = result._replace(failure=never_read(run))
        elif self.is_takes_open and _has_opened_its_text(result):
            return result._replace(advice=(*result.advice, TEXT_FOR_A_PATH))
        elif result.failure and result.failure.exception == "FileNotFoundError":
            result = result._replace(failure=with_hint_about_the_input(result.failure, run))
        class_name, is_method, _ = self.call.function.partition(".")
        lacks_attribute = f"'{class_name}' object has no attribute" in (result.error or "")
        if is_method and result.part == 2 and lacks_attribute:
            result = result._replace(advice=(*result.advice, OWN_PROCESS))
        return with_input_facts(self._with_word_on_the_call(result, run), run)

    def _with_word_on_the_call(self, result: Result, run: Run) -> Result:
        """Say what to change, if the function may not have been called as its author calls it."""
        if not (self.is_takes_open and result.solution.file):
            return result
        outline = outline_of(result.solution.file)
        function = outline.names.get(self.call.function)
        if result.status is Status.UNSOLVED and function and mentions([function], "print"):
            return result._replace(advice=(*result.advice, RETURN_IT))
        exception = result.failure.exception if result.failure else None
        hint = None
        if asked_for := asked_for_by(outline, self.call):
            is_of_another_type = exception in ("TypeError", "AttributeError")
            hint = IF_THE_NAME_MISLED.get(asked_for) if is_of_another_type else None
        elif result.status is Status.WRONG or result.fault is Fault.EXCEPTION:
            hint = SET_TAKES
        elif result.status is Status.OK and _may_have_wanted_lines(outline, self.call, result, run):
            hint, result = SET_TAKES, result._replace(doubt=MAY_WANT_LINES)
        return result._replace(advice=(*result.advice, hint)) if hint else result


def _has_opened_its_text(result: Result) -> bool:
    """Whether a function failed to open a file whose name is the input itself."""
    if not (result.failure and result.case and result.case.text):
        return False
    is_quoted = repr(result.case.text)[:20] in result.failure.message
    return is_quoted and result.failure.exception in ("OSError", "FileNotFoundError")


def _may_have_wanted_lines(outline: Outline, call: Function, result: Result, run: Run) -> bool:
    if not may_be_given_the_wrong_thing(outline, call):
        return False
    # An example's result must not wait for the examples.
    checks = () if result.is_example else results_on_examples(run, result.part)
    return not any(check.status is Status.RIGHT for check in checks)


def among_its_own_files(
    solution: Solution, as_itself: Solution | None, *, is_takes_open: bool
) -> Solution:
    assert solution.kind.call
    kind = FunctionWithFiles(solution.kind.call, is_takes_open)
    return solution._replace(kind=kind, as_itself=as_itself)
