"""What all of a command's runs share: servers, copies, and what has been found out so far."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from aoc.runner.servers import Servers
from aoc.runner.turns import Turn, Turns
from aoc.workspace.session import Session

if TYPE_CHECKING:
    from aoc.runner.copies import Copies

Subject = TypeVar("Subject", bound=Hashable)
Record = TypeVar("Record")


class Shared:
    def __init__(self, session: Session, *, keep_stdout_clean: bool = False) -> None:
        self.session = session
        self.keep_stdout_clean = keep_stdout_clean
        """Whether what solutions print goes to stderr, to leave stdout for JSON."""
        self.turns, self.servers = Turns(session.progress), Servers()
        self.code: dict[str, str] = {}
        """A stamp for each source file that any run has used since the user's last save."""
        self.imports: dict[Path | None, tuple[str, ...]] = {}
        """For each solution's file, the files that it imported the last time that it ran."""
        self._records: dict[tuple[object, Hashable], object] = {}
        self._noted: dict[Hashable, object] = {}

    @cached_property
    def copies(self) -> "Copies":
        """Made when first needed. The user's own run has no copy."""
        from aoc.runner.copies import Copies

        return Copies()

    def record(self, kind: Callable[[Subject, Session], Record], subject: Subject) -> Record:
        """The one record of this kind about a subject, which lasts until the user's next save."""
        if (kind, subject) not in self._records:
            self._records.setdefault((kind, subject), kind(subject, self.session))
        return cast(Record, self._records[kind, subject])

    def note_once(self, turn: Turn[Any], subject: Hashable, message: str) -> None:
        """Tell the user something when a job's turn comes, once for each subject."""
        if self._noted.setdefault(subject, mine := object()) is mine:
            turn.post(partial(self.session.progress.note, message))

    def files_have_changed(self) -> None:
        if "copies" in vars(self):
            self.copies.look_again()

    def start_afresh(self) -> None:
        """Forget what has been found out about the solutions, since they may have been edited."""
        self.turns.cancelled.clear()
        self.code, self._records, self._noted = {}, {}, {}
        self.servers.drop_outdated()
        self.session.forget_files()
        self.files_have_changed()

    def close(self) -> None:
        self.turns.close()
        self.servers.close()
        if "copies" in vars(self):
            self.copies.close()
