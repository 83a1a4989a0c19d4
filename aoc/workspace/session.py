"""What every command starts from: the workspace, the year and the account."""

import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aoc.basics.calendar import Date, PuzzleId, check_day, check_year
from aoc.basics.errors import AocError, NoTokenError, SetupError
from aoc.basics.git import git
from aoc.basics.text_files import read_input
from aoc.model.job import Progress
from aoc.workspace.settings import Workspace
from aoc.workspace.visible_files import VisibleFile, visible_files

if TYPE_CHECKING:
    from aoc.site.client import Client
    from aoc.site.records import Records
    from aoc.site.tokens import Token

SET_THE_YEAR = "Set the year of days/ with `aoc init --year YEAR`."

TICK_SECONDS = 0.2


class Session:
    """One command's workspace, account and way of reporting progress.

    The modules that talk to the site are imported on first use, because a run on a stored input
    needs none of them.
    """

    def __init__(
        self,
        workspace: Workspace,
        progress: Progress,
        chosen_year: int | None = None,
        account: str | None = None,
    ) -> None:
        self.workspace, self.progress = workspace, progress
        self.chosen_year, self.account = chosen_year, account
        self.no_requests: AocError | None = None
        """If this is set, fetching an input raises this error and makes no request."""
        self.note_once = cache(progress.note)

    @property
    def year(self) -> int | None:
        return self.chosen_year or self.workspace.year

    def require_year(self) -> int:
        if self.year is None:
            raise SetupError("This workspace has no year.", f"{SET_THE_YEAR} Or give --year.")
        return self.year

    def require_date(self, puzzle: PuzzleId, to_do: str) -> Date:
        """The puzzle's date. `to_do` is a verb for the error message if the puzzle has no date."""
        self.workspace.require_writable(to_do)
        if puzzle.name:
            raise SetupError(
                f"Cannot {to_do} {puzzle}: it is outside the calendar.",
                f"`aoc run {puzzle}` says where its input goes, and --save keeps its answers.",
            )
        if puzzle.date is None:
            raise SetupError(f"Cannot {to_do} {puzzle}: this workspace has no year.", SET_THE_YEAR)
        # A file can be named for a day that no calendar has.
        check_day(check_year(puzzle.date.year), puzzle.date.day)
        return puzzle.date

    @cached_property
    def token(self) -> "Token | None":
        from aoc.site.tokens import DOTENV, find_token, token_in_dotenv

        if (token := find_token(self.account)) or self.workspace.bundled:
            return token
        root = self.workspace.root
        if (token := token_in_dotenv(root)) and _would_be_published(root / DOTENV):
            self.progress.note(
                f"Warning: git does not ignore {DOTENV}, which holds your token. Add it to "
                f".gitignore, and if it is committed, run `git rm --cached {DOTENV}`."
            )
        return token

    @cached_property
    def client(self) -> "Client":
        from aoc.site.client import Client

        if self.token is None:
            raise NoTokenError
        return Client(self.token)

    @cached_property
    def visible_files(self) -> list[VisibleFile]:
        """The files that git is about to publish. They are listed once for all the days."""
        return visible_files(self.workspace)

    def forget_files(self) -> None:
        """Call this when files may have been added, as after a save in a watch."""
        vars(self).pop("visible_files", None)

    @property
    def known_records(self) -> "Records | None":
        """The account's records, if they can be found without a request."""
        from aoc.site.records import Records
        from aoc.site.tokens import remembered_owner

        owner = self.token and remembered_owner(self.token)
        return Records(owner) if owner else None


def stored_input(session: Session, puzzle: PuzzleId) -> str | None:
    """The text of the account's input, or None if the workspace has no readable copy."""
    path = session.workspace.input_path(puzzle, session.account)
    try:
        return read_input(path) if path else None
    except SetupError:
        return None


def say_if_another_accounts(session: Session, puzzle: PuzzleId, name: str, text: str) -> None:
    """Tell a user who has logged in as another account that a stored input is not theirs."""
    with suppress(AocError, OSError):  # A bad token is reported when the site is needed.
        if puzzle.date and session.token and (records := session.known_records):
            from aoc.site.records import other_owner_of

            if owner := other_owner_of(text, puzzle.date, records):
                account = f" --account {shlex.quote(session.account)}" if session.account else ""
                session.note_once(
                    f"{name} is the input of {owner}, but you are logged in as {records.owner}. "
                    f"`aoc fetch {puzzle} --refresh{account}` gets yours, and keeps the old file."
                )


def _would_be_published(path: Path) -> bool:
    return git(path.parent, "check-ignore", "--quiet", path.name).status == 1


def count_down(progress: Progress, label: str, seconds_left: Callable[[], float]) -> None:
    """Wait until `seconds_left` reaches zero, and show a countdown.

    The clock is read at every tick, so the wait ends on time even if the laptop has slept.
    """
    try:
        while (left := seconds_left()) > 0:
            progress.waiting(label, left)
            time.sleep(min(left, TICK_SECONDS))
    finally:
        progress.clear()
