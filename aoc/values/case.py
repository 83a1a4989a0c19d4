"""Something to solve: an example or a real input, with what is known about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

Params = Mapping[str, object]
NO_PARAMS: Params = {}


class Size(NamedTuple):
    """A quantity that a page gives twice."""

    in_example: int
    in_real_input: int


@dataclass(frozen=True)
class Case:
    label: str
    text: str
    expected: Mapping[int, str] = field(default_factory=dict)
    params: Params = field(default_factory=dict)
    optional_params: Params = field(default_factory=dict)
    """Passed where they are declared, and no error where they are not."""
    is_example: bool = False
    guessed: bool = False
    maybe_answers: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By part, the other values on the page that a guessed answer could have been."""
    maybe_params: Mapping[str, Size] = field(default_factory=dict)

    def covers(self, part: int) -> bool:
        """An example is only for the parts that it has an answer for."""
        return not self.is_example or part in self.expected

    def only(self, part: int) -> "Case":
        others = {part: self.maybe_answers[part]} if part in self.maybe_answers else {}
        return replace(self, expected={part: self.expected[part]}, maybe_answers=others)
