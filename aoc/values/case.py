"""Something to solve: an example or a real input, with what is known about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Params = Mapping[str, object]
NO_PARAMS: Params = {}


class Size(NamedTuple):
    """A quantity that a page gives twice."""

    in_example: int
    in_real_input: int


class Case(NamedTuple):
    label: str
    text: str
    expected: Mapping[int, str] = {}
    params: Params = NO_PARAMS
    optional_params: Params = NO_PARAMS
    """Passed where they are declared, and no error where they are not."""
    is_example: bool = False
    guessed: bool = False
    maybe_answers: Mapping[int, Sequence[str]] = {}
    """By part, the other values on the page that a guessed answer could have been."""
    maybe_params: Mapping[str, Size] = {}

    @property
    def all_params(self) -> dict[str, object]:
        return {**self.optional_params, **self.params}

    def covers(self, part: int) -> bool:
        """An example is only for the parts that it has an answer for."""
        return not self.is_example or part in self.expected

    def only(self, part: int) -> "Case":
        others = {part: self.maybe_answers[part]} if part in self.maybe_answers else {}
        return self._replace(expected={part: self.expected[part]}, maybe_answers=others)
