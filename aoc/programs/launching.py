"""Where a program runs, and how its case gets there.

The user's own run happens in place, if the program's input file holds their input or may be
created. Every other run happens in a copy, with the case at the input path.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aoc.basics import writing
from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.basics.reading import ending_of, read_input
from aoc.core.examples.store import read_examples
from aoc.core.inputs import keep_out_of_git
from aoc.core.job import Case, Job, Origin
from aoc.core.result import Failure, Fault, Result
from aoc.core.running.one_run import Run, Worker
from aoc.core.running.orders import order_for
from aoc.core.session import Session
from aoc.core.solution import shown
from aoc.guest.paths import is_inside
from aoc.guest.protocol import INPUT_WORD, PLACEHOLDER_TOKEN, Order, StandardInput, Task, TookInput
from aoc.programs import trial
from aoc.programs.intake import SETTINGS, SOURCE, InputFiles, Intake, holds
from aoc.programs.program import program_of
from aoc.programs.vocabulary import Likeness

NEVER_READ = Failure(
    Fault.NOT_READ,
    "It never read the input that it was offered, so it has not been run on this one.",
    hint="Have it read standard input, or name its file with `input` in the settings.",
)
EDITED_INPUT = "{} differs from your input, and it was run on your input instead"


class WrittenFiles:
    """The files that a puzzle's programs have written in their copies."""

    def __init__(self, puzzle: PuzzleId, session: Session) -> None:
        self.writers: dict[tuple[str, str], dict[str, Path | None]] = {}
        """By an implementation and a case: for each file, the program that wrote it."""


def python_order(job: Job, worker: Worker, task_for: Callable[[str | None], Task]) -> Order:
    """The order of a script, or of a function that may open its input by itself.

    `task_for` makes the guest's task, given the argument that the program needs, if any.
    """
    program = program_of(job, worker)
    files = program.files

    def on_trial(intake: Intake) -> Order:
        task = task_for(INPUT_WORD if intake.takes_argument else None)
        return in_a_copy(job, files, intake, task)._replace(is_trial=True)

    if program.intake is None:
        guess = _from_source(files)
        if not job.cases:  # It is only to be loaded, so there is nothing to try it on.
            return in_a_copy(job, files, guess, task_for(None))
        is_known = _source_says_enough(files, guess)
        program.intake = guess if is_known else trial.tried(job, worker, files, guess, on_trial)
    intake = program.intake
    call = job.solution.kind.call
    if job.is_users_own and call and call.takes != "nothing" and not intake.is_confirmed:
        # The function is handed its text. A file that only its main block opens is no obstacle.
        intake = intake._replace(path=None)
    argument = _argument_for(job, worker, intake) if intake.takes_argument else None
    return placed(job, worker, intake, task_for(argument))


def placed(job: Job, worker: Worker, intake: Intake, task: Task) -> Order:
    """The order for a program whose intake is known. This may create its missing input file."""
    files, root = program_of(job, worker).files, job.solution.root
    copied = in_a_copy(job, files, intake, task)
    if job.is_for_posting and not job.is_users_own:  # This run confirms the user's own.
        return copied._replace(doubt=_doubt_about_edits(intake.path, job, worker))
    if not job.is_users_own:
        return copied
    [case], obstacle, doubt = job.cases, None, None
    name = shown(intake.path or "", root)
    if intake.token_files:
        obstacle = f"needs a placeholder for {shown(intake.token_files[0], root)}"
    elif intake.overwrites_path:
        obstacle = f"would write over {name}"
    elif intake.path and not os.path.lexists(intake.path):
        if not _create(intake.path, copied.ending, job, worker, intake):
            obstacle = f"reads {name}, which is missing"
    elif intake.path and not holds(intake.path, case):
        content = _known_content(intake.path, job, worker)
        obstacle = f"reads {name}, which holds {content or 'something other than your input'}"
        doubt = _doubt_about_edits(intake.path, job, worker)
    elif intake.path and bool(ending_of(Path(intake.path))) != bool(copied.ending):
        obstacle = f"reads {name}, which does not end as the `newline` setting says"
    if obstacle is None:
        return copied._replace(in_copy=False, case_file=None)
    place = job.solution.place
    worker.note_once(("copy", place), f"{place} {obstacle}, so it runs in a copy, on your input.")
    return copied._replace(doubt=doubt)


def _doubt_about_edits(path: str | None, job: Job, worker: Worker) -> str | None:
    """A doubt, if a program's input file may hold the user's input with their own edits.

    They may have edited it on purpose, as 2019 day 2 invites.
    """
    if not (path and os.path.isfile(path)) or holds(path, job.cases[0]):
        return None
    if _known_content(path, job, worker):
        return None
    return EDITED_INPUT.format(shown(path, job.solution.root))


def use_edited(name: str) -> str:
    return (
        f"If you edited that file on purpose, run on it with `--input {name}`. Otherwise, check "
        "that the program opens the right file, or give that file another name."
    )


def in_a_copy(job: Job, files: InputFiles, intake: Intake, task: Task) -> Order:
    """The order of a disposable run."""
    solution, case = job.solution, job.cases[0] if job.cases else Case("", "")
    # The user's own input gets to the program with the very bytes that the user saved.
    has_own_bytes = case.is_real and solution.setup.ending is None
    own_file = intake.path if has_own_bytes and intake.path and holds(intake.path, case) else None
    return order_for(job, files.session, task)._replace(
        folder=str(intake.folder) if intake.folder else None,
        ending=_ending_for(case, files, intake),
        standard_input=intake.standard_input,
        input_paths=intake.paths if job.cases else (),
        case_file=own_file,
        placeholders=intake.token_files,
        environment=dict.fromkeys(intake.token_variables, PLACEHOLDER_TOKEN),
        found_by=intake.found_by,
    )


def has_read_its_case(run: Run) -> bool:
    if any(isinstance(event, TookInput) for event in run.observations):
        return True
    intake = program_of(run.job, run.worker).intake
    if intake and intake.is_read_unseen and not run.order.in_copy:
        return True
    # A script that is left on its sample file has not taken an example, even one of the same text.
    case = run.job.cases[0]
    may_have_own_file = case.is_real or not run.order.in_copy
    return may_have_own_file and any(holds(path, case) for path in run.touched("read"))


def never_read(run: Run) -> Failure:
    """The failure of a program that passed its input by, with the line that names its sample."""
    files = program_of(run.job, run.worker).files
    for name in (os.path.basename(path) for path in run.touched("read") if files.is_sample(path)):
        line = files.facts.line_with(name)
        where = f"Line {line} of {run.job.solution.place}" if line else "It"
        return NEVER_READ._replace(hint=f"{where} opens {name}. Have it open your input instead.")
    return NEVER_READ


def with_input_facts(result: Result, run: Run) -> Result:
    """The result, with the file that its program read and any doubt about how it was run."""
    order, root = run.order, run.job.solution.root
    path = next(iter(order.input_paths), None)
    has_opened = path and (run.job.solution.is_command or path in run.touched("read"))
    result = result._replace(input_path=shown(path, root) if path and has_opened else None)
    doubt = order.doubt or _mixed_inputs(run) or _stale_file(run)
    if not (doubt and result.answer):
        return result
    advice = (use_edited(shown(path, root)),) if order.doubt and path else ()
    return result._replace(doubt=doubt, position=None, advice=advice)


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


def _from_source(files: InputFiles) -> Intake:
    solution, facts = files.solution, files.facts
    guess = Intake(SETTINGS if solution.setup.input else SOURCE, solution.setup.folder)
    if facts.argument == "needed" and solution.is_program:
        piped: StandardInput = "case" if facts.has_other_source else "keyboard"
        return guess._replace(takes_argument=True, standard_input=piped)
    guess = guess._replace(path=files.likeliest())
    call = solution.kind.call
    if call and call.takes != "nothing":
        return guess
    if facts.asks_for_file and not guess.path:
        return guess._replace(standard_input="path of the case")
    # With its input in a file, a script's prompts are questions for the user.
    is_asking = guess.path and facts.prompts and not facts.has_other_source
    return guess if is_asking else guess._replace(standard_input="case")


def _source_says_enough(files: InputFiles, guess: Intake) -> bool:
    """Whether a trial could show nothing new, as when a lone script only reads standard input."""
    facts, call = files.facts, files.solution.kind.call
    if not facts.is_self_contained or facts.argument or files.solution.setup.input:
        return False
    if call and call.takes != "nothing":
        return not facts.opens_files_outside_main
    may_open_input = facts.opens_files or guess.path
    return facts.has_other_source and not (may_open_input or trial.minds_last_newline(facts.source))


def _argument_for(job: Job, worker: Worker, intake: Intake) -> str:
    """The program's own file if that holds the user's input, or else a file of ours.

    Some scripts tell the input from a sample by its name, so the path is as the user would type it.
    """
    workspace, solution = worker.session.workspace, job.solution
    case = job.cases[0] if job.cases else None
    needs_another_ending = solution.setup.ending is not None or intake.ending is not None
    if not (case and case.origin is Origin.OWN_INPUT and intake.reads_argument):
        return INPUT_WORD
    if needs_another_ending or solution.revision:
        return INPUT_WORD
    files = program_of(job, worker).files
    found = workspace.discovery.input_files(workspace.catalog.planned(solution.puzzle))
    for path in (*map(str, found), *files.places(files.facts.paths)):
        if not (case.is_stored and path == str(case.path)) and holds(path, case):
            return os.path.relpath(path, intake.folder)
    return INPUT_WORD


def _ending_for(case: Case, files: InputFiles, intake: Intake) -> str:
    """A case ends as the user's own input file does, since their program was written for that."""
    if (setting := files.solution.setup.ending) is not None:
        return setting
    if intake.ending is not None:
        return intake.ending
    if intake.path and os.path.isfile(intake.path) and os.path.getsize(intake.path):
        return ending_of(Path(intake.path))
    ending = files.own_input.ending if files.own_input else case.ending
    return "\n" if ending is None else ending


def _create(path: str, ending: str, job: Job, worker: Worker, intake: Intake) -> bool:
    """Put the user's input in a program's missing file, if that is safe. Returns whether it is."""
    workspace, solution = worker.session.workspace, job.solution
    is_named = (
        solution.setup.input or program_of(job, worker).files.likeness(path) >= Likeness.PLAIN
    )
    is_inside_workspace = workspace.holds(Path(path)) and is_inside(
        os.path.realpath(path), os.path.realpath(workspace.root)
    )
    if not (intake.is_confirmed and is_named and is_inside_workspace):
        return False
    if worker.session.account:  # The file would later be taken for the usual account's input.
        return False
    if not _is_this_days_alone(shown(path, workspace.root), job, worker):
        return False
    with suppress(AocError):
        keep_out_of_git(workspace, Path(path))
        if writing.create(Path(path), job.cases[0].text + ending):
            message = (
                f"Created {shown(path, workspace.root)}, with your input, for {solution.place}."
            )
            worker.note_once(("created", path), message)
    return holds(path, job.cases[0])


def _is_this_days_alone(name: str, job: Job, worker: Worker) -> bool:
    """Whether no other day would use this path: it has the day's number, and the year if needed."""
    puzzle = job.solution.puzzle
    numbers = set(map(int, re.findall(r"[0-9]{1,9}", name)))
    if puzzle.day not in numbers:
        return False
    days = worker.session.workspace.catalog.all()
    return puzzle.year in numbers or {day.puzzle.year for day in days if day.puzzle.day} == {
        puzzle.year
    }


def _known_content(path: str, job: Job, worker: Worker) -> str | None:
    """What a file holds in place of the user's input, unless it may be that input, edited."""
    workspace, puzzle = worker.session.workspace, job.solution.puzzle
    try:
        text = read_input(Path(path))
    except AocError:  # It is empty, encrypted, or a saved error page.
        return "no input"
    with suppress(AocError):
        if any(
            case.text.strip() == text.strip()
            for case in read_examples(workspace.catalog.planned(puzzle))
        ):
            return "an example"
    usual = workspace.input_path(puzzle)
    if worker.session.account and usual and usual.is_file() and holds(str(usual), Case("", text)):
        return "your other account's input"
    stored = (str(other) for other in workspace.inputs.glob("*/*.txt") if not other.samefile(path))
    with suppress(OSError):
        if any(holds(other, Case("", text)) for other in stored):
            return "another input"
    return None


def _mixed_inputs(run: Run) -> str | None:
    """If we replaced one input file and it read a second, that may be the rest of the old input."""
    order, solution = run.order, run.job.solution
    if not (order.in_copy and order.input_paths) or order.case_file:
        return None
    if run.job.cases[0].is_example or (solution.setup.input and not solution.is_command):
        return None
    files = program_of(run.job, run.worker).files
    # We cannot see what a command reads, so the paths in its source stand for that.
    read = files.places(files.facts.paths) if solution.is_command else run.touched("read")
    rivals = files.other_inputs(read, [*order.input_paths, *run.touched("write")])
    for rival in (path for path in rivals if not holds(path, run.job.cases[0])):
        name, other = os.path.basename(order.input_paths[0]), os.path.basename(rival)
        reads = "may also read" if solution.is_command else "also read"
        return f"the input was put in place of {name}, but it {reads} {other}"
    return None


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
