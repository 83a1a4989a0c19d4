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
from aoc.basics.errors import AocError
from aoc.basics.text_files import ending_of, read_input
from aoc.examples.store import is_an_example
from aoc.guest.paths import is_inside
from aoc.guest.protocol import INPUT_WORD, ListNames, Order, Task
from aoc.inputs.cache import keep_out_of_git
from aoc.inputs.cases import holds
from aoc.inputs.file_names import Likeness
from aoc.model.job import Case, Job, Origin
from aoc.model.solution import shown
from aoc.programs.intake import trial
from aoc.programs.intake.input_files import SETTINGS, SOURCE, InputFiles, Intake
from aoc.programs.intake.program import program_of
from aoc.runner.one_run import Worker
from aoc.runner.orders import order_for

EDITED_INPUT = "{} differs from your input, and it was run on your input instead"


def python_order(job: Job, worker: Worker, task_for: Callable[[str | None], Task]) -> Order:
    """The order of a script, or of a function that may open its input by itself.

    `task_for` makes the guest's task, given the argument that the program needs, if any.
    """
    program = program_of(job, worker)
    files = program.files

    def on_trial(intake: Intake) -> Order:
        # A function that is handed its text is only imported, to see what its module opens.
        argument = INPUT_WORD if intake.takes_argument else None
        task = ListNames() if job.solution.is_handed_its_text else task_for(argument)
        return in_a_copy(job, files, intake, task)

    if program.intake is None:
        guess = _from_source(files)
        if not job.cases:  # It is only to be loaded, so there is nothing to try it on.
            return in_a_copy(job, files, guess, task_for(None))
        is_known = _source_says_enough(files, guess)
        program.intake = guess if is_known else trial.tried(job, worker, files, guess, on_trial)
    intake = program.intake
    if job.is_users_own and job.solution.is_handed_its_text and not intake.is_confirmed:
        intake = intake._replace(path=None)  # A file that it does not open is no obstacle.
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
    if intake.overwrites_path:
        obstacle = f"would write over {name}"
    elif intake.path and not os.path.lexists(intake.path):
        if not _create(intake.path, copied.ending, job, worker, intake):
            return copied._replace(why_in_copy=f"it reads {name}, which is missing")
    elif intake.path and not holds(intake.path, case):
        content = _known_content(intake.path, job, worker)
        obstacle = f"reads {name}, which holds {content or 'something other than your input'}"
        doubt = None if content else EDITED_INPUT.format(name)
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


def in_a_copy(job: Job, files: InputFiles, intake: Intake, task: Task) -> Order:
    """The order of a disposable run."""
    solution, case = job.solution, job.cases[0] if job.cases else Case("", "")
    # The user's own input gets to the program with the very bytes that the user saved.
    has_own_bytes = case.is_real and solution.context.ending is None
    own_file = intake.path if has_own_bytes and intake.path and holds(intake.path, case) else None
    folder = intake.folder or solution.context.folder
    return order_for(job, files.session, task)._replace(
        folder=str(folder) if folder else None,
        ending=_ending_for(case, files, intake),
        is_piped=intake.is_piped,
        input_paths=intake.paths if job.cases else (),
        case_file=own_file,
        found_by=intake.found_by,
    )


def _from_source(files: InputFiles) -> Intake:
    solution, clues = files.solution, files.clues
    found_by = SETTINGS if solution.context.input else SOURCE
    if clues.argument == "needed" and solution.is_program:
        return Intake(found_by, takes_argument=True, is_piped=clues.has_other_source)
    path = files.likeliest()
    # With its input in a file, a script's prompts are questions for the user.
    is_asking = path and clues.has_prompts and not clues.has_other_source
    return Intake(found_by, path, is_piped=not (is_asking or solution.is_handed_its_text))


def _source_says_enough(files: InputFiles, guess: Intake) -> bool:
    """Whether a trial could show nothing new, as when a lone script only reads standard input."""
    clues = files.clues
    if guess.path or clues.may_open_files:
        return False
    if files.solution.is_handed_its_text:
        return True
    may_need_more = clues.argument or trial.minds_last_newline(clues.source)
    return clues.has_other_source and not may_need_more


def _argument_for(job: Job, worker: Worker, intake: Intake) -> str:
    """The program's own file if that holds the user's input, or else a file of ours.

    Some scripts tell the input from a sample by its name, so the path is as the user would type it.
    """
    solution, case = job.solution, job.cases[0] if job.cases else None
    needs_another_ending = solution.context.ending is not None or intake.ending is not None
    if not (case and case.origin is Origin.OWN_INPUT and intake.reads_argument):
        return INPUT_WORD
    if needs_another_ending or solution.revision:
        return INPUT_WORD
    files = program_of(job, worker).files
    for path in (*_own_files(job, worker), *files.places(files.clues.paths)):
        if not (case.is_stored and path == str(case.path)) and holds(path, case):
            return os.path.relpath(path, intake.folder or solution.context.folder)
    return INPUT_WORD


def _own_files(job: Job, worker: Worker) -> list[str]:
    """The day's input files in the user's own layout, as opposed to the one that aoc stores."""
    workspace, case = worker.session.workspace, job.cases[0]
    found = workspace.discovery.input_files(workspace.registry.planned(job.solution.puzzle))
    return [str(path) for path in found if not (case.is_stored and path == case.path)]


def _ending_for(case: Case, files: InputFiles, intake: Intake) -> str:
    """A case ends as the user's own input file does, since their program was written for that."""
    if (setting := files.solution.context.ending) is not None:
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
        solution.context.input or program_of(job, worker).files.likeness(path) >= Likeness.PLAIN
    )
    is_inside_workspace = workspace.holds(Path(path)) and is_inside(
        os.path.realpath(path), os.path.realpath(workspace.root)
    )
    if not (intake.is_confirmed and is_named and is_inside_workspace):
        return False
    if worker.session.account:  # The file would later be taken for the usual account's input.
        return False
    # With such a file elsewhere, it is likelier that the program was started in the wrong folder.
    if _own_files(job, worker):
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
    days = worker.session.workspace.registry.all()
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
    if is_an_example(workspace.registry.planned(puzzle), text):
        return "an example"
    usual = workspace.input_path(puzzle)
    if worker.session.account and usual and usual.is_file() and holds(str(usual), Case("", text)):
        return "your other account's input"
    stored = (str(other) for other in workspace.inputs.glob("*/*.txt") if not other.samefile(path))
    with suppress(OSError):
        if any(holds(other, Case("", text)) for other in stored):
            return "another input"
    return None
