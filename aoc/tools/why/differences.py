"""The `input` check: what the input has that no example has, and which code that could break."""

import re
import string
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from aoc.model.result import Miss
from aoc.tools.why.evidence import Evidence, Finding, Match, quoted, some
from aoc.tools.why.texts import Range, Text

FEW_LETTERS = 6
FEWEST_NAMES = 3
"""Fewer lines than this may agree by chance."""
RELATIONS: dict[str, Callable[[Range, Range], bool]] = {
    "lies inside": lambda earlier, later: later[1] < earlier[1],
    "equals": lambda earlier, later: later[:2] == earlier[:2],
    "starts at the end of": lambda earlier, later: later[0] == earlier[1],
    "starts just after": lambda earlier, later: later[0] == earlier[1] + 1,
    "overlaps": lambda earlier, later: earlier[0] < later[0] < earlier[1] < later[1],
}


class Texts(NamedTuple):
    real: Text
    examples: list[Text]
    evidence: Evidence


class Difference(NamedTuple):
    message: str
    line: int | None = None
    """The number of the first line of the input that shows the difference."""
    suspect: Match | None = None
    """Code that the difference could break. The message quotes it, followed by the rule's `why`."""


class DifferenceRule(NamedTuple):
    look: Callable[[Texts], Difference | None]
    weight: float
    """The weight if no code is suspect. 0 means that the difference alone is no lead."""
    with_suspect: float = 0
    why: str = ""
    explains: Miss | None = None


def texts_in(evidence: Evidence) -> Texts:
    return Texts(
        Text(evidence.case.text), [Text(case.text) for case in evidence.examples], evidence
    )


def look(evidence: Evidence) -> Iterator[Finding]:
    texts = texts_in(evidence)
    for rule in RULES:
        if found := rule.look(texts):
            name = rule.look.__name__.replace("_", " ").strip()
            message = found.message.replace("\0", evidence.the_example)
            data = evidence.data(found.line) if found.line else None
            if suspect := found.suspect:
                message += f" {quoted(suspect.text)} {rule.why}."
                code = (suspect.place,)
                yield Finding(name, rule.with_suspect, message, code, data, explains=rule.explains)
            elif rule.weight:
                yield Finding(name, rule.weight, message, data=data)


def _minus_signs(texts: Texts) -> Difference | None:
    line = next((line for _, number, line in texts.real.cells if number < 0), None)
    if not line or any(number < 0 for text in texts.examples for number in text.numbers):
        return None
    in_code = texts.evidence.in_code
    if in_code(r"-\??\]?\??(\\\\?d|\[0-9)|\[[-+]+(\\d|0-9)|(\\d|0-9)-\]"):
        return None
    unsigned = r"(\\d|\[0-9\])[+*]?|\bis_?(ascii_)?(digit|numeric|decimal)\b|\bu(32|64|size)>"
    suspect = _confirmed(texts.evidence, in_code(unsigned), "unsigned", "not digits")
    return Difference("The input has negative numbers, unlike \0.", line, suspect)


def _second_digits(texts: Texts) -> Difference | None:
    fields = {field for text in texts.examples for field, _, _ in text.cells}
    wide = {field for text in texts.examples for field, n, _ in text.cells if abs(n) > 9}
    for field, number, line in texts.real.cells:
        if abs(number) > 9 and (field not in wide if field in fields else fields and not wide):
            one = r"int\(\w+\[-?\d\]\)|(?<=\()\\d(?=\))|\\d(?=['\"])|to_digit|\[-?\d\] *- *'0'"
            message = f"The input has {number} in a place that holds one digit in \0."
            suspect = _confirmed(texts.evidence, texts.evidence.in_code(one), "cut number")
            return Difference(message, line, suspect)
    return None


def _confirmed(evidence: Evidence, suspect: Match | None, *corners: str) -> Match | None:
    """The suspect, unless the run was traced and did not meet one of these corner cases there.

    A regular expression may be defined on one line and used on another, so for that any line
    counts.
    """
    if not (suspect and evidence.on_input):
        return suspect
    lines = {seen.line for seen in evidence.on_input if seen.what in corners}
    return suspect if suspect.place.line in lines or (lines and "\\" in suspect.text) else None


def _symbols_beyond(known: set[str], texts: Texts) -> list[str]:
    """The input's other characters. A letter counts only where letters serve as a few symbols."""
    new = [c for c in dict.fromkeys(texts.real.text) if c not in known and not c.isspace()]
    are_letters_symbols = len(known & set(string.ascii_letters)) <= FEW_LETTERS and len(new) <= 3
    symbols = [c for c in new if not c.isalnum() or (c.isalpha() and are_letters_symbols)]
    has_negative_numbers = not texts.real.grid and re.search(r"-\d", texts.real.text)
    return [c for c in symbols if c != "-"] if has_negative_numbers else symbols


def _new_symbols(texts: Texts) -> Difference | None:
    known = {character for text in texts.examples for character in text.text}
    new, strings = _symbols_beyond(known, texts), texts.evidence.strings
    symbols = {c for c in known if not (c.isalnum() or c.isspace() or c == ".")}
    # Strings in the code that seem to list all the symbols which the example has.
    lists = [
        literal
        for literal in strings
        if len(symbols & set(literal.text)) >= max(2, len(symbols) * 0.7)
    ]
    named = "".join(literal.text for literal in lists or strings if lists or len(literal.text) < 30)
    if not (new := [character for character in new if character not in named]):
        return None
    line = texts.real.line_with("|".join(map(re.escape, new)))
    message = f"The input has {some(new, 6)}, unlike \0."
    return Difference(message, line, lists[0] if lists else None)


def _repeated_names(texts: Texts) -> Difference | None:
    """Look for a repeat among lines of one kind, such as `dir NAME`, even if others repeat."""
    sorts = (re.findall(r"(?m)^(.*[^\d\s] )[A-Za-z]\w*$", text.text) for text in texts.examples)
    for start in dict.fromkeys(start for starts in sorts for start in starts):
        shown = [[line for line in text.lines if line.startswith(start)] for text in texts.examples]
        if max(map(len, shown)) < FEWEST_NAMES or any(len({*s}) < len(s) for s in shown):
            continue
        first_seen: dict[str, int] = {}
        for number, line in enumerate(texts.real.lines, 1):
            if line.startswith(start) and first_seen.setdefault(line, number) != number:
                message = f"Lines {first_seen[line]} and {number} are both {quoted(line)}."
                return Difference(f"{message} In \0, no such name comes twice.", number)
    return None


def _related_ranges(texts: Texts) -> Difference | None:
    """Look for two ranges that lie in a way that no example shows, such as one inside another."""
    shown = {relation for text in texts.examples for relation in _relations(text)}
    ours = _relations(texts.real) if any(text.ranges for text in texts.examples) else {}
    if not (new := [relation for relation in RELATIONS if relation in ours.keys() - shown]):
        return None
    earlier, later = ours[new[0]]
    message = (
        f"The range {later[0]}-{later[1]} {new[0]} {earlier[0]}-{earlier[1]}, of line "
        f"{earlier[2]}. No range does that in \0."
    )
    if new[1:]:
        message += f" The input alone also has a range that {', or '.join(new[1:])} another."
    return Difference(message, later[2])


def _relations(text: Text) -> dict[str, tuple[Range, Range]]:
    """The first pair of neighbouring ranges in each relation."""
    found: dict[str, tuple[Range, Range]] = {}
    for earlier, later in pairwise(text.ranges):
        for relation, holds in RELATIONS.items():
            if holds(earlier, later):
                found.setdefault(relation, (earlier, later))
    return found


def _not_square(texts: Texts) -> Difference | None:
    real, grids = texts.real, [text for text in texts.examples if text.grid]
    if not (real.grid and real.is_whole and grids) or real.width == len(real.grid):
        return None
    width = r"len\(\w+(\.\w+)?\[\w+\]\)|len\((row|line)\b|\[0\]\.(len|size)|\.shape|enumerate\("
    if any(text.width != len(text.grid) for text in grids) or texts.evidence.in_code(width):
        return None
    size = f"{real.width} wide and {len(real.grid)} tall"
    return Difference(f"The input's grid is {size}. In \0 it is square.")


# In a message, \0 stands for "the example" or "the examples".
RULES = (
    DifferenceRule(_minus_signs, 0, 0.96, "leaves the sign behind"),
    DifferenceRule(_second_digits, 0, 0.96, "reads only one"),
    DifferenceRule(_new_symbols, 0, 0.92, "may be meant to list them all", "too low"),
    DifferenceRule(_repeated_names, 0.5),
    DifferenceRule(_related_ranges, 0.62),
    DifferenceRule(_not_square, 0.7),
)
