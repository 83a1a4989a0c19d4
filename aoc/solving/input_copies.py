"""Keeping out of git the copies of an input that the user has made, whatever their names are."""

from contextlib import suppress
from pathlib import Path

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.inputs.cache import hide_pasted_input, keep_out_of_git
from aoc.inputs.cases import could_hold, stored_case
from aoc.model.job import Case
from aoc.workspace.session import Session
from aoc.workspace.visible_files import VisibleFile


def hide_copies(session: Session, puzzle: PuzzleId, case: Case | None = None) -> None:
    """Hide each file that holds the account's input, and warn of one that git tracks.

    `case` is that input, if the caller has read it already.
    """
    with suppress(AocError):  # A command that needs the input says what is wrong with it.
        case = case or stored_case(session, puzzle)
    if not (case and case.path):
        return
    if not case.is_stored:
        _hide(session, case.path)
    for copy in _copies_of(session, puzzle, case):
        if copy.is_tracked:
            _warn_about(session, copy.path)
        else:
            _hide(session, copy.path)


def _copies_of(session: Session, puzzle: PuzzleId, case: Case) -> list[VisibleFile]:
    of_its_size = (file for file in session.visible_files if could_hold(file.size, case))
    copies = [file for file in of_its_size if file.text_hash == hash(case.text)]
    if not copies:
        return []
    # People paste a sample into the input's file to try it, and copies of a sample are no secret.
    from aoc.examples.store import is_an_example
    from aoc.inputs.file_names import is_sample

    if is_an_example(session.workspace.registry.planned(puzzle), case.text):
        return []
    # Outside `inputs/`, the file is swapped so often that a sample's name is believed too.
    has_a_samples_name = any(is_sample(session.workspace.shown(file.path)) for file in copies)
    return [] if has_a_samples_name and not case.is_stored else copies


def _hide(session: Session, path: Path) -> None:
    if hide_pasted_input(session.workspace, path):
        name = session.workspace.shown(path)
        session.progress.note(f"Told git to ignore {name}, since inputs are not for sharing.")


def _warn_about(session: Session, path: Path) -> None:
    """No pattern hides a tracked file. One is added for when the user has stopped tracking it."""
    from aoc.inputs.privacy import warning_about_tracked

    if warning := warning_about_tracked(session.workspace, [path]):
        session.note_once(warning)
        with suppress(AocError, OSError):  # A read-only workspace can still be run.
            keep_out_of_git(session.workspace, path, may_be_tracked=True)
