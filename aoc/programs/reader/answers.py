"""Choosing a program's answers among the values that it printed: by label, or else by position.

The reader never looks at an expected answer to choose a line. If it did, a wrong program could pass
an example by printing the right number anywhere.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aoc.model.answer import UNSOLVED
from aoc.model.letters import read_letters
from aoc.programs.reader.lines import LABEL, LONGEST_LINE, Line, understood
from aoc.programs.reader.screen import ESCAPE, is_picture, lines_of

# Of a flood of output, we read the last lines and any earlier line that names a part.
LAST_LINES = 2000
LIST_OR_FRACTION = re.compile(r"[:=] *(?:[\[({]|-?\d+\.\d)")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")


class Position(NamedTuple):
    """Where a value stood in the output.

    An example confirms a reading if the example's right answer stood in an equal position.
    """

    wording: str
    label: int | None
    later_values: int
    """How many values follow it, in the output or under its heading."""
    is_repeated: bool
    """Whether the value is printed twice, in which case either line may be the answer."""


class Reading(NamedTuple):
    """One part's answer, as it was read from the output."""

    value: str
    line: str
    position: Position | None = None
    """None for a value that needs no confirming: one that was printed once as `Part 1: 512`, or
    that the `answers` setting matched."""
    is_last: bool = True
    """Whether the program printed no other value after this one."""
    last_values: tuple[str, ...] = ()
    """For a value that was read by position: the last one or two values in the output."""


Readings = dict[int, Reading]
"""The reading for each part. A part that the program did not answer is left out."""


class Printout:
    """The values and the headings in a program's output."""

    def __init__(self, output: str) -> None:
        texts = lines_of(output)
        earlier = [text for text in texts[:-LAST_LINES] if LABEL.search(text[:LONGEST_LINE])]
        texts = earlier[-LAST_LINES:] + texts[-LAST_LINES:]
        # A drawing that does not read as letters is debugging, unless the output ends with it.
        texts[:-1] = [text for text in texts[:-1] if not is_picture(text) or read_letters(text)]
        self.lines = [line for text in texts for line in understood(text)]
        self.values = [line for line in self.lines if line.value]

    @property
    def last_values(self) -> tuple[str, ...]:
        """The last two values, which are the two answers if the output has no labels."""
        return tuple(_plainly_spelled(line.value or "") for line in self.values[-2:])

    def names_any_of(self, parts: Sequence[int]) -> bool:
        return any(line.part in parts for line in self.lines)

    def may_hide_the_answer_to(self, part: int) -> bool:
        """Whether a part with no reading may have been answered in a way that we do not read.

        Its label may have a list or a fraction after it. Or only the other part may be labelled,
        with a value standing where this part's would.
        """
        if named := [line.text for line in self.lines if line.part == part]:
            return any(map(LIST_OR_FRACTION.search, named))
        if not self.names_any_of([3 - part]):
            return False
        return (self.lines[0] if part == 1 else self.lines[-1]).part is None

    def by_label(self, parts: Sequence[int]) -> Readings:
        """A part's answer is on the last line that names the part, or last under its heading."""
        readings = {}
        for part in parts:
            named = [line for line in self.values if line.part == part]
            candidates = named or self._under_the_heading_of(part)
            if candidates and candidates[-1].value != UNSOLVED:
                reading = self._reading(candidates[-1], part, later_values=0)
                is_sure = len(named) == 1 and named[0].is_plain
                readings[part] = reading._replace(position=None) if is_sure else reading
        return readings

    def by_position(self, parts: Sequence[int]) -> Readings:
        """The last values are the answers, one for each of these parts."""
        last_first = zip(reversed(parts), reversed(self.values), strict=False)
        return {
            part: self._reading(line, None, later_values)._replace(last_values=self.last_values)
            for later_values, (part, line) in enumerate(last_first)
            if line.value != UNSOLVED
        }

    def _under_the_heading_of(self, part: int) -> list[Line]:
        under, heading = [], None
        for line in self.lines:
            if line.part:
                heading = line.part
            elif heading == part and line.value != UNSOLVED:
                under.append(line)
        return under

    def _reading(self, line: Line, label: int | None, later_values: int) -> Reading:
        assert line.value
        is_repeated = sum(other.value == line.value for other in self.values) > 1
        answers = [other for other in self.values if other.value != UNSOLVED]
        position = Position(line.wording, label, later_values, is_repeated)
        return Reading(_plainly_spelled(line.value), line.text, position, line is answers[-1])


def by_pattern(output: str, parts: Sequence[int], pattern: str) -> Readings:
    """Read the output by the `answers` setting. A part's answer is its group's last match."""
    readings = {}
    text = ESCAPE.sub("", output).replace("\r\n", "\n")
    for match in re.finditer(pattern, text, re.MULTILINE):
        for part in parts:
            if (value := match.groupdict().get(f"part{part}")) and value.strip():
                start = text.rfind("\n", 0, match.start(f"part{part}")) + 1
                readings[part] = Reading(value, text[start:].partition("\n")[0].strip())
    return readings


def may_be_a_list(value: str) -> bool:
    """Whether a value such as `30,100` could be a number or a position. `1,011` is a number."""
    return bool(THOUSANDS.fullmatch(value))


def _plainly_spelled(value: str) -> str:
    """1011, for `1011.0`, `1_011`, Node's `1011n`, and `1,011`, whose zero is not in a list."""
    if re.fullmatch(r"-?\d+(_\d{3})*(\.0+|n)?", value):
        return value.partition(".")[0].replace("_", "").removesuffix("n")
    return value.replace(",", "") if THOUSANDS.fullmatch(value) and ",0" in value else value
