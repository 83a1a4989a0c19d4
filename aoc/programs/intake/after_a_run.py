"""What a finished run shows about its input: whether the program read it, and read only that."""

import json
import os
import re
from pathlib import Path

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.guest.protocol import INPUT_WORD, RunScript, TookInput
from aoc.inputs import file_names
from aoc.inputs.cache import keep_out_of_git
from aoc.inputs.cases import holds
from aoc.model.result import Failure, Fault, Result
from aoc.model.solution import shown
from aoc.programs.intake.program import program_of
from aoc.runner.one_run import Run
from aoc.workspace.session import Session

NEVER_READ = Failure(
    Fault.NOT_READ, "It never read the input that it was offered, so it has not run on this one."
)
NAME_THE_INPUT = (
    "Have it read standard input, or name its input file in its entry in the settings, as in "
    'input = "inputs/day{day}.txt".'
)


class WrittenFiles:
    """The files that a puzzle's programs have written in their copies."""

    def __init__(self, puzzle: PuzzleId, session: Session) -> None:
        self.writers: dict[tuple[str, str], dict[str, Path | None]] = {}
        """By an implementation and a case: for each file, the program that wrote it."""


def has_read_its_case(run: Run) -> bool:
    if any(isinstance(event, TookInput) for event in run.observations):
        return True
    intake = program_of(run.job, run.worker).intake
    # In place, we cannot see another process read a file, so we go by what the trial saw.
    if intake and intake.is_confirmed and run.order.input_paths and not run.order.in_copy:
        return True
    # A script that is left on its sample file has not taken an example, even one of the same text.
    case = run.job.cases[0]
    may_have_own_file = case.is_real or not run.order.in_copy
    return may_have_own_file and any(holds(path, case) for path in run.touched("read"))


def never_read(run: Run) -> Failure:
    """The failure of a program that passed its input by, with the line that names its sample."""
    files = program_of(run.job, run.worker).files
    for name in (os.path.basename(path) for path in run.touched("read") if files.is_sample(path)):
        line = files.clues.line_with(name)
        where = f"Line {line} of {run.job.solution.place}" if line else "It"
        return NEVER_READ._replace(hint=f"{where} opens {name}. Have it open your input instead.")
    return NEVER_READ._replace(hint=_setting_to_paste(run) or NAME_THE_INPUT)


def with_hint_about_the_input(failure: Failure, run: Run) -> Failure:
    """Say what to set, if a program failed before it came to the input that it was offered."""
    if failure.hint or not run.job.cases or has_read_its_case(run):
        return failure
    if run.job.solution.is_command:
        return failure._replace(hint=NAME_THE_INPUT if failure.kind is Fault.CRASH else None)
    is_about_a_file = failure.exception in ("FileNotFoundError", "SystemExit")
    return failure._replace(hint=_setting_to_paste(run) if is_about_a_file else None)


def _setting_to_paste(run: Run) -> str | None:
    solution, files = run.job.solution, program_of(run.job, run.worker).files
    for path in run.touched("read"):
        name = shown(path, solution.root)
        if file_names.TOKEN.search(os.path.basename(path)) and not os.path.exists(path):
            return f"Solutions run offline, so any text in {name} will do for its token."
        if files.likeness(path):
            day = rf"(?<!\d)0?{solution.puzzle.day}(?!\d)"
            pattern = re.sub(day, lambda n: "{day:02}" if len(n[0]) == 2 else "{day:1}", name)
            setting = json.dumps(pattern, ensure_ascii=False)
            return f"If {name} is its input, set input = {setting} in its entry in the settings."
    return None


def with_input_facts(result: Result, run: Run) -> Result:
    """The result, with the file that its program read and any doubt about how it was run."""
    order, root = run.order, run.job.solution.root
    path = next(iter(order.input_paths), None)
    has_opened = path and (run.job.solution.is_command or path in run.touched("read"))
    result = result._replace(input_path=shown(path, root) if path and has_opened else None)
    # A script that passes an example may run on its real input afterwards, which does no harm.
    may_be_mixed = result.failed or not result.is_example
    doubt = order.doubt or (_mixed_inputs(run) if may_be_mixed else None) or _stale_file(run)
    doubt = doubt or _unexpected_name(run) or _number_not_given(run)
    if not (doubt and result.answer):
        return result
    advice = (use_edited(shown(path, root)),) if order.doubt and path else ()
    return result._replace(doubt=doubt, is_run_in_doubt=True, position=None, advice=advice)


def use_edited(name: str) -> str:
    return (
        f"If you edited that file on purpose, run on it with `--input {name}`. Otherwise, check "
        "that the program opens the right file, or give that file another name."
    )


def hide_saved_inputs(run: Run) -> None:
    """Keep out of git each file in which a program has saved the input that it got from us.

    A helper does that when it downloads the input, since we answer its request.
    """
    workspace = run.worker.session.workspace
    for path in run.touched("write") if run.job.cases and not run.order.in_copy else ():
        if workspace.holds(Path(path)) and holds(path, run.job.cases[0]):
            try:
                keep_out_of_git(workspace, Path(path))
            except AocError as error:
                run.worker.note_once(("visible", path), str(error))


def _mixed_inputs(run: Run) -> str | None:
    """If we replaced one input file and it read a second, that may be the rest of the old input."""
    order, solution = run.order, run.job.solution
    if not (order.in_copy and order.input_paths) or order.case_file:
        return None
    if solution.context.input and not solution.is_command:
        return None
    files = program_of(run.job, run.worker).files
    # We cannot see what a command reads, so the paths in its source stand for that.
    read = files.places(files.clues.paths) if solution.is_command else run.touched("read")
    rivals = files.other_inputs(read, [*order.input_paths, *run.touched("write")])
    for rival in (path for path in rivals if not holds(path, run.job.cases[0])):
        name, other = os.path.basename(order.input_paths[0]), os.path.basename(rival)
        reads = "may also read" if solution.is_command else "also read"
        return f"the input was put in place of {name}, but it {reads} {other}"
    return None


def _unexpected_name(run: Run) -> str | None:
    """A script may choose the real puzzle's size by testing `sys.argv[1] == "input.txt"`."""
    task, program = run.order.task, program_of(run.job, run.worker)
    has_temporary_file = isinstance(task, RunScript) and INPUT_WORD in task.arguments
    if not (has_temporary_file and program.intake and program.intake.reads_argument):
        return None
    name = program.files.likeliest() if run.job.cases[0].is_real else None
    if name is None:
        return None
    name = shown(name, run.job.solution.root)
    return f"it was given a temporary file, and may act otherwise if your input is saved as {name}"


def _number_not_given(run: Run) -> str | None:
    """A script may have the sample's size as a default, and be given the real one by its author."""
    if not (isinstance(run.order.task, RunScript) and run.job.cases[0].is_real):
        return None
    line = program_of(run.job, run.worker).files.clues.line_that_takes_a_number
    return f"line {line} takes a number from the command line, and got none" if line else None


def _stale_file(run: Run) -> str | None:
    """What part 1 writes in a copy never reaches part 2, which reads the user's older file."""
    solution = run.job.solution
    if not (run.order.in_copy and run.job.cases):
        return None
    written = run.worker.shared.record(WrittenFiles, solution.puzzle)
    writers = written.writers.setdefault((solution.name, run.job.cases[0].label), {})
    writers.update(dict.fromkeys(run.touched("write"), solution.file))
    for path in run.touched("read"):
        if writers.get(path, solution.file) != solution.file:
            return (
                f"it read your {shown(path, solution.root)}, not the one that the other part wrote"
            )
    return None
