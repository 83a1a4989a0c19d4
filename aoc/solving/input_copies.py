"""Keeping out of git the copies of an input that the user has made, whatever their names are."""

from contextlib import suppress
from pathlib import Path

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.inputs.cache import hide_pasted_input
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
        _hide(session, case.path, alone=False)
    for copy in _copies_of(session, puzzle, case):
        alone = copy.path != case.path and not _is_named_for_any_input(copy.path, puzzle)
        if copy.is_tracked:
            _warn_about(session, copy.path, alone=alone)
        else:
            _hide(session, copy.path, alone=alone)


def _copies_of(session: Session, puzzle: PuzzleId, case: Case) -> list[VisibleFile]:
    """The files that git would publish and that hold this input.

    People paste a sample into the input's file to try it, and a sample's copies are no secret. So
    the text of a file outside `inputs/` is not looked for elsewhere until it has a known answer.
    """
    is_real = case.is_stored or case.expected
    files = (file for file in session.visible_files if is_real or file.path == case.path)
    copies = [f for f in files if could_hold(f.size, case) and f.text_hash == hash(case.text)]
    if not copies:
        return []
    from aoc.examples.store import is_an_example  # A run that finds no copy needs no examples.

    return [] if is_an_example(session.workspace.registry.planned(puzzle), case.text) else copies


def _is_named_for_any_input(path: Path, puzzle: PuzzleId) -> bool:
    """Whether other files of this name will hold inputs too, as those named `input.txt` will."""
    from aoc.inputs.file_names import numbers_in_name

    return bool(path.suffix) and numbers_in_name(path.name, puzzle) == set()


def _hide(session: Session, path: Path, *, alone: bool) -> None:
    if hide_pasted_input(session.workspace, path, alone=alone):
        name = session.workspace.shown(path)
        session.progress.note(f"Told git to ignore {name}, since inputs are not for sharing.")


def _warn_about(session: Session, path: Path, *, alone: bool) -> None:
    """Warn that git tracks a copy, and add the pattern that hides it after `git rm --cached`."""
    from aoc.inputs import privacy

    if warning := privacy.warning_about_tracked(session.workspace, [path]):
        session.note_once(warning)
        with suppress(AocError, OSError):  # A read-only workspace can still be run.
            privacy.hide_file(session.workspace, path, may_be_tracked=True, alone=alone)
