"""The one reader: from a program's output to its answers, for every command alike.

The reader never looks at an expected answer to choose a line. If it did, a wrong program could pass
an example by printing the right number anywhere.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from aoc.core.job import Case
from aoc.core.result import Failure
from aoc.guest.protocol import BeganPart, Observation, TookInput, Touched
from aoc.programs import vocabulary
from aoc.programs.facts import Facts
from aoc.programs.reader.lines import Form, understood
from aoc.programs.reader.rules import Reading, Readings, read_answers, read_by_pattern
from aoc.programs.reader.screen import lines_of

# A script that checks its author's answers or samples after printing ends with one of these.
FROM_ITS_CHECKS = ("AssertionError", "FileNotFoundError")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")
POSITION = re.compile(r"(?i)\bat\b|position|coord|location|square|crash|cart|x,y")


class Printout(NamedTuple):
    """What a program printed on one case, and what else it did meanwhile."""

    text: str
    size: int | None = None
    """The bytes that it printed, as the guest counted them."""
    observations: Sequence[Observation] = ()
    failure: Failure | None = None
    is_cut: bool = False
    """Whether the middle of the output was too long to keep."""
    answers_both: bool | None = None
    """Whether the day has an example for part 2. It is None if the day has no examples."""

    @property
    def about_the_case(self) -> str:
        """The text, without what was printed before it had the input or while it read a sample."""
        taken = [event.printed for event in self.observations if isinstance(event, TookInput)]
        if None in taken or not self._has_offsets:
            return self.text
        stretches: list[tuple[int, int]] = []
        since: int | None = 0
        last_taken = -1
        for event in self.observations:
            if isinstance(event, TookInput) and event.printed is not None:
                stretches += [] if since is None else [(since, event.printed)]
                since, last_taken = None, event.printed
            # If nothing has been printed since it took the input, that answer is still to come.
            elif _reads_a_sample(event) and since is None and event.printed > last_taken:
                since = event.printed
        return without(self.text, stretches)

    @property
    def sections(self) -> dict[int, str]:
        """What each part's function printed, if we called those functions for the script."""
        starts = [event for event in self.observations if isinstance(event, BeganPart)]
        data = self.text.encode(errors="replace")
        ends = [*(start.printed for start in starts[1:]), None]
        return {
            start.part: data[start.printed : end].decode(errors="replace")
            for start, end in zip(starts if self._has_offsets else [], ends, strict=False)
        }

    @property
    def _has_offsets(self) -> bool:
        """Whether the guest's byte offsets fit the text. They do not if it is cut, or not UTF-8."""
        return len(self.text.encode(errors="replace")) == self.size


def answers_in(
    printout: Printout,
    parts: Sequence[int],
    printable_parts: Sequence[int],
    facts: Facts,
    pattern: str | None = None,
) -> Readings:
    """What a program printed for each of its `parts`. It may print `printable_parts` as well."""
    failure = printout.failure
    if pattern:
        readings = read_by_pattern(printout.about_the_case, parts, pattern)
    elif sections := printout.sections:
        unfinished = max(sections) if failure else None
        readings = {
            part: reading
            for part, text in sections.items()
            if part != unfinished and (reading := read_answers(text, [part]).get(part))
        }
    else:
        readings = _by_the_rules(printout, parts, printable_parts, facts)
    if printout.is_cut:
        doubt = "its output was too long to be read whole"
    elif failure:
        doubt = "the program did not end normally after printing that"
    else:
        return readings
    # No example can settle such a doubt, and so the reading has no rule to be confirmed.
    return {
        part: reading._replace(doubt=doubt, rule=None, has_failed=bool(failure))
        if isinstance(reading, Reading)
        else reading
        for part, reading in readings.items()
    }


def spelled(reading: Reading, part: int, cases: list[Case]) -> Reading:
    """Decide whether `30,100` is a position or a number, by the part's known answers."""
    if not THOUSANDS.fullmatch(reading.value):
        return reading
    known = next(filter(None, (case.expected.get(part) for case in cases)), None)
    is_position = "," in known if known else bool(POSITION.search(reading.line))
    reading = reading._replace(
        value=reading.value if is_position else reading.value.replace(",", "")
    )
    return (
        reading if known else reading._replace(doubt="its commas may mark thousands, or a position")
    )


def _by_the_rules(
    printout: Printout, parts: Sequence[int], printable_parts: Sequence[int], facts: Facts
) -> Readings:
    output, failure = printout.about_the_case, printout.failure
    # What the user types is not in the output, so the next thing printed follows on a prompt's
    # line.
    for prompt in filter(str.strip, facts.prompts):
        output = re.sub(f"(?m)^{re.escape(prompt)}", "", output)
    readings = read_answers(
        output, printable_parts, ended_well=not failure, answers_both=printout.answers_both
    )
    lone = next((r for r in readings.values() if isinstance(r, Reading) and r.is_assumed), None)
    second = readings.get(2)
    if isinstance(second, Reading) and second.follows and facts.prints_sample_first:
        lone = second._replace(follows=None, is_assumed=True)
    if lone is None:
        return readings
    # A script for part 2 that fails after one value has most likely printed part 1 again.
    if failure and [*parts] == [2] and failure.exception not in FROM_ITS_CHECKS:
        return {}
    return {parts[0]: lone}


def without(output: str, stretches: Sequence[tuple[int, int]]) -> str:
    """The output without some stretches of it, which are offsets in bytes and are in order.

    A part's heading is kept, and so is a line that is finished after the stretch.
    """
    data = output.encode(errors="replace")
    for start, end in reversed(stretches):
        if start:  # If a line had been begun, the stretch starts on the next line.
            start = data.find(b"\n", start - 1) + 1 or len(data)
        end = max(start, data.rfind(b"\n", start, end) + 1)
        headings = filter(_is_a_heading, lines_of(data[start:end].decode(errors="replace")))
        data = data[:start] + "".join(f"{text}\n" for text in headings).encode() + data[end:]
    return data.decode(errors="replace")


def _is_a_heading(text: str) -> bool:
    return all(line.part and line.form is Form.NOISE for line in understood(text))


def _reads_a_sample(event: Observation) -> TypeGuard[Touched]:
    return isinstance(event, Touched) and event.how == "read" and vocabulary.is_sample(event.path)
