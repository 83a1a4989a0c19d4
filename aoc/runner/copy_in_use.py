"""One run's use of a copy, and telling the user what the run wrote there or did not find there."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from aoc.basics.text import first_few
from aoc.guest.protocol import Order
from aoc.model.job import Job, Output
from aoc.model.result import Result
from aoc.model.solution import shown
from aoc.runner.copy_contents import MOST_BYTES, MOST_FILES
from aoc.runner.shared_resources import Shared
from aoc.site import environment

FILES_NAMED = 3


class CopyInUse:
    def __init__(self, shared: Shared, job: Job, order: Order) -> None:
        """Take a copy of the files around a solution."""
        solution, workspace = job.solution, shared.session.workspace
        top = solution.revision.copy if solution.revision else solution.root
        if workspace.bundled and top == workspace.root:
            top = workspace.registry.folder
        nearest = solution.file if solution.file and solution.file.is_relative_to(top) else top
        self._job, self._copies, self._copy = job, shared.copies, shared.copies.take(top, nearest)
        assert self._copy.contents
        self._contents = self._copy.contents
        self.order = order._replace(
            copy=self._copy.top, copied=str(top), temporary=self._copy.temporary
        )

    def give_back(self, *, is_changed: bool) -> str | None:
        """Throw away what the run wrote. Returns a note, if those files are kept for the user."""
        try:
            changes = self._copy.changes() if is_changed else []
            note = self._keep_written_files(changes)
        except OSError:
            self._copy.remove()
            return None
        self._copies.give_back(self._copy, changes)
        return note

    def with_what_was_left_out(self, result: Result) -> Result:
        """Name what the copy lacked, if the run failed or if its answer could be posted."""
        job, root = self._job, self._job.solution.root
        if names := [_named(path, root) for path in self._contents.left_out[: FILES_NAMED + 1]]:
            lack = (
                f"it ran in a copy that lacks {first_few(names, FILES_NAMED)}, since a copy holds "
                f"at most {MOST_FILES:,} files and {MOST_BYTES // 10**6} MB"
            )
            if result.failed:
                return result._replace(advice=(*result.advice, f"Note that {lack}."))
            if job.is_users_own and result.answer:
                return result._replace(doubt=result.doubt or lack)
        for folder in self._contents.builds:
            if os.path.basename(folder) + os.sep in (result.error or ""):
                advice = (
                    f"It ran in a copy, which has no build folder such as {shown(folder, root)}."
                )
                return result._replace(advice=(*result.advice, advice))
        return result

    def _keep_written_files(self, changes: list[str]) -> str | None:
        """Put the files that the run wrote in a folder of our own, for the user to look at."""
        job, order = self._job, self.order
        if not job.cases or job.output is Output.DISCARDED or getattr(order.task, "build", None):
            return None
        written = sorted({*self._copy.files_among(changes)} - {*order.input_paths})
        if not written:
            return None
        label = job.cases[0].label
        folder = environment.shared_folder() / "written" / str(job.solution.puzzle)
        folder /= re.sub(r"\W+", "-", label).strip("-")
        names = [shown(path, job.solution.root).removeprefix(Path(path).anchor) for path in written]
        with suppress(OSError):
            for path, name in zip(written, names, strict=True):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._copy.place_of(path), folder / name)
            listed = first_few(names, FILES_NAMED)
            return f"On {label} it wrote {listed}. That is not in your folder, but in {folder}."
        return None


def _named(path: str, root: Path) -> str:
    return f"{shown(path, root)}/" if path.endswith(os.sep) else shown(path, root)
