"""Something to solve: an example or a real input, with what is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

Params = Mapping[str, object]
NO_PARAMS: Params = {}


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

    def covers(self, part: int) -> bool:
        """An example is only for the parts that it has an answer for."""
        return not self.is_example or part in self.expected

    def only(self, part: int) -> "Case":
        return replace(self, expected={part: self.expected[part]})
