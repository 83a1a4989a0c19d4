"""What `aoc compare` was asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.model.job import NO_PARAMS, Case, Params
from aoc.tools.compare.revisions import Revision


class CompareRequest(NamedTuple):
    part: int | None = None
    budget: float | None = None
    """The seconds to spend on each day. If this is None, each mode uses its own default."""
    seed: int = 0
    input: Path | None = None
    size: int | None = None
    params: Params = NO_PARAMS
    impls: Sequence[str] = ()
    plugins: Sequence[str] = ()
    pythons: Sequence[str] = ()
    revisions: Sequence[Revision] = ()

    def with_params(self, case: Case) -> Case:
        """Apply `--param` to an input.

        The input's known answers are dropped, because they were for other parameters.
        """
        return case._replace(params=self.params, expected={}) if self.params else case
