"""Choosing, among the values that a program printed, those that are its answers.

The rules are tried in order, and the first rule that reads a part has it. Every reading carries a
doubt, unless it is from a line such as `Part 1: 512` that was printed once.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from aoc.programs.reader.durations import with_plain_duration
from aoc.programs.reader.lines import LONGEST_LINE, UNSOLVED, Form, Line, understood, unwrapped
from aoc.programs.reader.screen import ESCAPE, is_picture, lines_of

SINGLE = (Form.BARE, Form.SENTENCE, Form.DRAWING)
# A `print` that ran this often was in a loop.
FEWEST_IN_A_LOOP = 3
FEW = 8
LETTERS_IN_A_WORD = range(3, 13)
# A program may label each of the two parts twice: for a sample, and for the input.
MOST_LABELS = 4
PLAIN_HEADING = re.compile(
    r"(?i)(\W|\d|day|part|one|two|[abi]+\b|answer|result|solution|the|to|for|is|took|in|[nµμum]?s\b)*"
)
ABOUT_THE_PART = re.compile(r"(?i)part \w+ [a-z ]+\d+ [a-z]|\btime\b.*\bpart")
NO_ANSWER = re.compile(
    r"(?i)^\W*(warning|error|debug)\b|\bno (solution|answer|result|path|route)\b"
    r"|\b(not found|g[ai]ve up|giving up|timed out|failed (to|after)|progress)\b"
)
ABOUT_THE_INPUT = re.compile(r"(?i)\b(lines?|rows?|loaded|read|size|length|input|total)\b")
# `Part 1: 512`, perhaps with a time after it.
PLAIN_LINE = re.compile(
    r"(?i)part[ _]?(?:[12ab]|one|two|ii?) ?[:=] *[\w,=+/-]+"
    r"(?:\s+[(\[]?(?:in |took )?[\d.]+ ?(?:[nµμum]?s|sec(?:ond)?s?)[)\]]?)?"
)
# `--- Part 1: 2 digits ---` is a heading, although it has a number in it.
RULED_OFF = re.compile(r"([-=*#~])\1+ .* \1\1+")
LONGEST_QUOTED = 20
OTHER_VALUES = "the program prints other values too"


class Reading(NamedTuple):
    """One part's answer, as it was read from the output."""

    value: str
    line: str
    """The line that it was read from."""
    doubt: str | None = None
    """Why the value may not be the answer. Only a line such as `Part 1: 512` leaves no doubt."""
    rule: str | None = None
    """Which rule found the value, and on what form of line.

    If an example's right answer is found in just the same way, that settles the doubt. This is None
    for a doubt that no example can settle.
    """
    is_assumed: bool = False
    """Whether this is the program's only value, with nothing to say which part it answers."""
    follows: str | None = None
    """The value before it, if it is taken for part 2 only because it comes second."""
    has_failed: bool = False
    """Whether the program failed after printing it."""


class Unclear(NamedTuple):
    """The program seems to answer a part, but no value stands out as the answer."""

    why: str


Readings = dict[int, Reading | Unclear]
"""The reading for each part. A part that the program plainly did not answer is left out."""


class Printed(NamedTuple):
    """A program's output as the rules see it: lines that have been understood."""

    lines: list[Line]
    parts: Sequence[int]
    """The parts that the program answers."""
    ended_well: bool
    answers_both: bool | None = None
    """Whether the day's examples have got as far as part 2, or None if it has no examples."""

    @property
    def has_labels(self) -> bool:
        return any(line.part for line in self.lines)

    @property
    def unlabelled(self) -> list[Line]:
        return [line for line in self.lines if not line.part and line.form is not Form.NOISE]

    def named(self, part: int) -> list[Line]:
        """The lines that name a part and offer something, as opposed to mere headings."""
        return [line for line in self.lines if line.part == part and line.form is not Form.NOISE]


Rule = Callable[[Printed], dict[int, Reading]]


def read_by_pattern(output: str, parts: Sequence[int], pattern: str) -> Readings:
    """Read the output by the `answers` setting. A part's answer is its group's last match."""
    found: Readings = {}
    text = ESCAPE.sub("", output).replace("\r\n", "\n")
    groups = re.compile(pattern).groupindex
    for match in re.finditer(pattern, text, re.MULTILINE):
        for part in parts:
            if (value := match.groupdict().get(f"part{part}")) and value.strip():
                start = text.rfind("\n", 0, match.start(f"part{part}")) + 1
                found[part] = Reading(value, text[start:].partition("\n")[0].strip())
    if not found and text.strip() and any(f"part{part}" in groups for part in parts):
        return dict.fromkeys(parts, Unclear("the `answers` setting matches nothing"))
    return found


def read_answers(
    output: str,
    parts: Sequence[int],
    *,
    ended_well: bool = True,
    answers_both: bool | None = None,
    without: Collection[str] = (),
) -> Readings:
    """Read the output by the rules.

    `without` leaves rules out, so that a benchmark can count what each wins.
    """
    printed = Printed(_lines_in(output), parts, ended_well, answers_both)
    rules = BY_LABEL if printed.has_labels else BY_POSITION
    if not printed.has_labels:
        lines = [line for line in _with_captions(printed.lines) if line.form is not Form.NOISE]
        printed = printed._replace(lines=_distinct(_unwrapped(lines, len(parts)), printed))
    found: Readings = {}
    for name, rule in rules.items():
        if name not in without and printed.lines and (printed.has_labels or not found):
            read = rule(printed).items()
            found = {
                part: _with_rule(reading, name, part, printed) for part, reading in read
            } | found
    if printed.has_labels:
        for part in (part for part in parts if part not in found):
            if printed.named(part) or _sections(printed.lines, part):
                found[part] = Unclear(f"what it prints for part {part} is not one value")
            elif printed.unlabelled and (part == 1 or len(parts) == 1):
                found[part] = Unclear(f"no line names part {part}")
            elif len(parts) == 1 and printed.named(3 - part):
                found[part] = Unclear(f"it is the script for part {part}, and names only the other")
    elif not found and ended_well and output.strip():
        why = "no line is labelled with its part, and none is plainly the answer"
        found = dict.fromkeys(parts, Unclear(why if printed.lines else "no line holds a value"))
    return {part: reading for part, reading in found.items() if reading[0] != UNSOLVED}


def _named_line(printed: Printed) -> dict[int, Reading]:
    """Rule: a line names the part and has a value, and any other such line has the same value."""
    found = {}
    for part in printed.parts:
        lines = printed.named(part)
        if lines and all(
            other.form in SINGLE and other.values == lines[0].values for other in lines
        ):
            line = _least_sure(lines)
            found[part] = _reading(line, _doubt_about_named(line, printed))
    return found


def _doubt_about_named(line: Line, printed: Printed) -> str | None:
    """Why a line that names a part may not give its answer.

    `Part 1: searching` and `Part 1 has 2000 lines` are only remarks if another value comes next.
    """
    later = printed.lines[len(printed.lines) - printed.lines[::-1].index(line) :]
    section = takewhile(lambda other: not other.part, later)
    has_successor = any(
        other.form is Form.BARE or (other.values and other.says_answer) for other in section
    )
    is_word = line.values[0].isalpha() and line.values[0].islower()
    is_remark = is_word or (line.form is Form.SENTENCE and not line.says_answer)
    if has_successor and (is_remark or line.is_tentative):
        return "another value follows that line"
    if ABOUT_THE_PART.search(line.text) and any(other.is_data for other in printed.unlabelled):
        return OTHER_VALUES
    if is_word and line.values[0].endswith(("ing", "ed")):
        return "that may be a remark"
    is_announced = any(other.says_answer and other.values for other in printed.unlabelled)
    if (
        is_announced
        and not line.says_answer
        and line.values not in (other.values for other in printed.unlabelled)
    ):
        return "another line says that it has the answer"
    return None


def _last_named(printed: Printed) -> dict[int, Reading]:
    """Rule: of several lines that name the part, the last has the answer.

    A sample's answer or a running total comes before the real one.
    """
    found = {}
    for part in printed.parts:
        lines = [line for line in printed.named(part) if line.form in SINGLE]
        lines = [line for line in lines if line.form is Form.BARE] or lines
        if lines and printed.ended_well:
            found[part] = _reading(lines[-1], f"it prints several values for part {part}")
    return found


def _under_heading(printed: Printed) -> dict[int, Reading]:
    """Rule: a heading names the part, and the value is below it."""
    found: dict[int, Reading] = {}
    for part in printed.parts:
        sections = [_unwrapped(lines, 1) for lines in _sections(printed.lines, part)]
        lines = [line for section in sections for line in section]
        headings = (
            other.text for other in printed.lines if other.part == part and other.form is Form.NOISE
        )
        data = [line for line in lines if line.is_data]
        is_plain = any(map(PLAIN_HEADING.fullmatch, headings)) and not printed.named(part)
        if is_plain and data and all(other.values == data[0].values for other in data):
            found |= {part: _reading(_least_sure(data))} if data[-1].form in SINGLE else {}
        elif printed.ended_well and (line := _likeliest(lines)):
            found[part] = _reading(line, OTHER_VALUES if len(data) > 1 else "no line names it")
    return found


def _other_parts_label(printed: Printed) -> dict[int, Reading]:
    """Rule: a part 2 script, which began as a copy of part 1, prints one value as `Part 1`."""
    lines = [line for line in printed.lines if line.is_data]
    if [*printed.parts] == [2] and len(lines) == 1 and lines[0].form in SINGLE:
        return {2: _reading(lines[0], "it is labelled as part 1")._replace(rule=None)}
    return {}


def _beside_the_label(printed: Printed) -> dict[int, Reading]:
    """Rule: one part is labelled, and the other part is the one value before or after it."""
    named = {line.part for line in printed.lines}
    data = [line for line in printed.lines if line.is_data or line.part]
    found = {}
    for part in (part for part in printed.parts if part not in named):
        edge = data[0 if part == 1 else -1]
        is_alone = [other for other in data if not other.part] == [edge] and edge.form in SINGLE
        if is_alone and not _sections(printed.lines, 3 - part):
            found[part] = _reading(edge, f"no line names part {part}")
    return found


def _only_value(printed: Printed) -> dict[int, Reading]:
    """Rule: the program prints only one value."""
    data = [line for line in printed.lines if line.is_data]
    is_one_for_each = len(data) > 1 and len(printed.parts) == 2
    if len({line.values for line in data}) != 1 or is_one_for_each or data[0].form not in SINGLE:
        return {}
    if not printed.ended_well and len(data) < len(printed.lines):
        return {}
    return _lone(_reading(_least_sure(data)), printed)


def _two_alike(printed: Printed) -> dict[int, Reading]:
    """Rule: the program prints two values in the same form, which are part 1 and then part 2."""
    data = [line for line in printed.lines if line.is_data]
    if len(data) == 1 and data[0].form is Form.PAIR:
        is_plain = not re.search(r"[^\W\d]\s*[:=]|^1 ", data[0].text)
        return _both(data * 2, printed, None if is_plain else "no line names a part")
    if len(data) != 2 or not all(line.form in SINGLE for line in data):
        return {}
    doubt = None if data[-1] is printed.lines[-1] else OTHER_VALUES
    return _both(data, printed, doubt) if _are_alike(*data) else {}


def _are_alike(first: Line, second: Line) -> bool:
    if first.shape == second.shape or Form.SENTENCE not in (first.form, second.form):
        return True
    start_alike = first.text.split()[:2] == second.text.split()[:2]
    return start_alike and not ABOUT_THE_INPUT.search(first.text)


def _announced(printed: Printed) -> dict[int, Reading]:
    """Rule: one or two lines have a word such as `answer` or `result`."""
    lines = [line for line in _outstanding(printed.lines) if line.says_answer]
    if not printed.ended_well or not all(line.form in SINGLE for line in lines):
        return {}
    if len(lines) == 1:
        return _lone(_reading(lines[0], OTHER_VALUES), printed)
    return _both(lines, printed, OTHER_VALUES) if len(lines) == 2 else {}


def _two_outstanding(printed: Printed) -> dict[int, Reading]:
    """Rule: apart from what a loop prints, there are two values, and the second ends the output."""
    lines = [line for line in _outstanding(printed.lines) if line.form in SINGLE]
    is_two = len(lines) == 2 and lines[-1] is printed.lines[-1] and printed.ended_well
    return _both(lines, printed, "no line names a part") if is_two else {}


def _last_two(printed: Printed) -> dict[int, Reading]:
    """Rule: a program that is known to answer both parts ends with the two answers."""
    last = [line for line in printed.lines if line.is_data][-2:]
    is_pair = len(last) == 2 and all(line.form in SINGLE for line in last)
    is_sound = printed.answers_both and printed.ended_well and len(printed.parts) == 2
    return _both(last, printed, OTHER_VALUES) if is_pair and is_sound else {}


def _last_value(printed: Printed) -> dict[int, Reading]:
    """Rule: the answer is the last value."""
    line = _likeliest(printed.lines) if printed.ended_well else None
    is_for_one_part = len(printed.parts) == 1 or printed.answers_both is False
    is_alone = is_for_one_part or [line] == _outstanding(printed.lines)
    return _lone(_reading(line, OTHER_VALUES), printed) if line and is_alone else {}


BY_LABEL: dict[str, Rule] = {
    "named line": _named_line,
    "under a heading": _under_heading,
    "last named": _last_named,
    "other part's label": _other_parts_label,
    "beside the label": _beside_the_label,
}
BY_POSITION: dict[str, Rule] = {
    "only value": _only_value,
    "two alike": _two_alike,
    "announced": _announced,
    "two outstanding": _two_outstanding,
    "last two": _last_two,
    "last value": _last_value,
}


def _reading(line: Line, doubt: str | None = None, index: int = 0) -> Reading:
    """The reading of a line's value. Its `rule` is begun here, and finished by `_with_rule`."""
    doubt = "there is another value on that line" if line.has_rival else doubt
    value = re.sub(r"(?<=\d)\.0+$", "", line.values[index])
    if f"{value}%" in line.text or NO_ANSWER.search(line.text):
        return Reading(value, line.text, "that may be a way of saying that it has no answer")
    before = line.text[: max(0, line.text.rfind(value))] if line.has_rival else ""
    form = "picture" if is_picture(line.text) else line.shape
    return Reading(value, line.text, doubt, f"{form}|{len(re.findall('[0-9]+', before))}")


def _least_sure(lines: list[Line]) -> Line:
    """Of several lines with the same value, the one that gives most reason for doubt."""
    return max(reversed(lines), key=lambda line: line.has_rival)


def _with_rule(reading: Reading, name: str, part: int, printed: Printed) -> Reading:
    """Finish a reading's `rule`, and put it in doubt unless it is from one plain `Part 1:` line."""
    named = printed.named(part)
    is_plain = (
        len(named) == 1
        and named[0].text == reading.line
        and PLAIN_LINE.fullmatch(with_plain_duration(reading.line))
    )
    if is_plain and not reading.doubt:
        return reading
    unlabelled = "no line says which part it answers"
    doubt = f"it is not on a line of its own, as in `Part {part}: {_brief(reading.value)}`"
    doubt = f"it prints part {part} more than once" if len(named) > 1 else doubt
    reading = reading._replace(doubt=reading.doubt or (doubt if printed.has_labels else unlabelled))
    data = [line for line in printed.lines if line.is_data]
    texts = [line.text for line in reversed(data)]
    later_lines = texts.index(reading.line) if reading.line in texts and not named else 0
    # An example proves nothing about a line if another line happens to have the same value there.
    is_repeated = sum(line.values.count(reading.value) for line in _outstanding(data)) > 1
    return reading._replace(
        rule=reading.rule and f"{name}|{reading.rule}|{later_lines}|{is_repeated}"
    )


def _brief(value: str) -> str:
    return value if len(value) <= LONGEST_QUOTED and not is_picture(value) else "VALUE"


def _lone(reading: Reading, printed: Printed) -> dict[int, Reading]:
    is_assumed = len(printed.parts) == 2 or not printed.ended_well
    return {printed.parts[0]: reading._replace(is_assumed=is_assumed)}


def _both(lines: list[Line], printed: Printed, doubt: str | None) -> dict[int, Reading]:
    """Read two lines as parts 1 and 2. A script for part 2 alone often prints part 1 first."""
    first, second = _reading(lines[0], doubt), _reading(lines[1], doubt, index=-1)
    second = second._replace(follows=first.value)
    if len(printed.parts) == 2:
        return {1: first, 2: second}
    return {2: second} if printed.ended_well and [*printed.parts] == [2] else {}


def _likeliest(lines: list[Line]) -> Line | None:
    """The one line that says that it has the answer, or else the last line with a value."""
    announced = [line for line in _outstanding(lines) if line.says_answer]
    data = announced if len(announced) == 1 else [line for line in lines if line.is_data]
    return data[-1] if data and data[-1].form in SINGLE else None


def _lines_in(output: str) -> list[Line]:
    lines = _without_samples([line for text in lines_of(output) for line in understood(text)])
    lines = [
        line._replace(form=Form.NOISE, values=())
        if line.part and line.form is Form.SENTENCE and RULED_OFF.fullmatch(line.text)
        else line
        for line in lines
    ]
    shapes = Counter(map(_loose_shape, lines))
    return [
        line._replace(part=None, form=Form.OTHER, values=())
        if line.is_tentative and shapes[_loose_shape(line)] > MOST_LABELS
        else line
        for line in lines
    ]


def _loose_shape(line: Line) -> str:
    return re.sub(r"-?\w+", "0", line.text[:LONGEST_LINE])


def _with_captions(lines: list[Line]) -> list[Line]:
    """Join each bare value to the line above it, if that line ends in a colon."""
    return [
        line._replace(form=Form.SENTENCE, text=f"{above.text} {line.text}")
        if above and above.is_a_caption and line.form is Form.BARE and not is_picture(line.text)
        else line
        for above, line in zip([None, *lines], lines, strict=False)
    ]


def _without_samples(lines: list[Line]) -> list[Line]:
    """Drop the lines that say that they are about a sample, or are under a heading that does."""
    kept, is_under_sample = [], False
    for line in lines:
        if line.is_sample is False or (line.form is Form.NOISE and line.is_sample):
            # `Tests passed` ends a section rather than starting one.
            is_verdict = re.search(r"pass|\bok\b|success|done", line.text, re.IGNORECASE)
            is_under_sample = bool(line.is_sample and not is_verdict)
        if not (line.is_sample or is_under_sample) or (line.part and line.form is Form.NOISE):
            kept.append(line)
    return kept


def _sections(lines: list[Line], part: int) -> list[list[Line]]:
    """What is printed under each heading that names the part."""
    sections: list[list[Line]] = []
    is_inside = False
    for line in lines:
        if line.part:
            is_inside = line.part == part and line.form is Form.NOISE
            sections += [[]] if is_inside else []
        elif is_inside and line.form is not Form.NOISE:
            sections[-1] += [] if sections[-1] and line.text == UNSOLVED else [line]
    return list(filter(None, sections))


def _distinct(lines: list[Line], printed: Printed) -> list[Line]:
    """Drop repeats, as when a program solves each part in two ways and prints both."""
    if not len(printed.parts) < len(lines) <= FEW:
        return lines
    if len(lines) == 3 and lines[0] != lines[2] and lines[1] in lines[::2]:
        return lines[::2]
    if len(lines) == 4 and all(line.text == UNSOLVED for line in lines[1::2]):
        return lines[::2]  # This is `print(part1())`, where part1 prints and returns nothing.
    half = len(lines) // 2
    return lines[:half] if half > 1 and lines[:half] == lines[half:] else lines


def _outstanding(lines: list[Line]) -> list[Line]:
    """The lines with a value that no loop printed. A drawing counts only if it comes last."""
    shapes = [line.shape for line in lines]
    counts = Counter(shapes)
    return [
        line
        for line, shape in zip(lines, shapes, strict=True)
        if line.values and counts[shape] < FEWEST_IN_A_LOOP
        if line.form is not Form.DRAWING or line is lines[-1]
    ]


def _unwrapped(lines: list[Line], count: int) -> list[Line]:
    """Read an answer that is printed as a list, or a letter at a time.

    Debugging looks the same, so these forms count only at the very end of the output. `count` is
    how many answers are looked for.
    """
    letters = list(takewhile(_is_a_letter, reversed(lines)))[::-1]
    if len(letters) in LETTERS_IN_A_WORD and sum(map(_is_a_letter, lines)) == len(letters):
        word = "".join(line.text for line in letters)
        return [*lines[: -len(letters)], Line(" ".join(word), Form.BARE, (word,))]
    before, last = lines[:-count], lines[-count:]
    if any(line.values or unwrapped(line.text) for line in before):
        return lines
    values = [unwrapped(line.text) for line in last]
    if len(last) == 2 and bool(values[0]) != bool(values[1]):
        # A stack of letters beside a number, or beside its own letters joined up, is debugging.
        both = [value or "".join(line.values) for value, line in zip(values, last, strict=True)]
        if not all(map(str.isdigit, both)) or both[0] == both[1]:
            return lines
    return before + [
        line._replace(form=Form.BARE, values=(value,)) if value else line
        for line, value in zip(last, values, strict=True)
    ]


def _is_a_letter(line: Line) -> bool:
    return bool(re.fullmatch(r"[A-Z]", line.text))
