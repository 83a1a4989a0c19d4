"""The `input` check: what the input has that no example has, and which code that could break."""

import re
import string
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from aoc.core.result import Miss
from aoc.tools.why.evidence import Evidence, Finding, Match, quoted, some
from aoc.tools.why.texts import WORD, Range, Text

SMALL_VOCABULARY, LONGEST_WORD = 12, 20
FEWEST_FOR_A_RULE = 4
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
    fields = {field for text in texts.examples for field in text.fields}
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


def _past_32_bits(texts: Texts) -> Difference | None:
    line = next((line for _, number, line in texts.real.cells if abs(number) >= 2**31), None)
    if not line or any(abs(n) >= 2**31 for text in texts.examples for n in text.numbers):
        return None
    narrow = r"\b([iu]32|u?int32(_t)?|parseInt|toInt|atoi|stoi)\b|\bint(?= \w+ *[=;,])"
    message = "The input has numbers past 2**31, unlike \0."
    return Difference(message, line, texts.evidence.in_code(narrow))


def _new_symbols(texts: Texts) -> Difference | None:
    known = {character for text in texts.examples for character in text.text}
    new = [c for c in dict.fromkeys(texts.real.text) if c not in known and not c.isspace()]
    is_small = len(known & set(string.ascii_letters)) <= SMALL_VOCABULARY / 2
    new = [c for c in new if not c.isalnum() or (c.isalpha() and is_small and len(new) <= 3)]
    if not texts.real.grid and re.search(r"-\d", texts.real.text):
        new = [character for character in new if character != "-"]
    strings = texts.evidence.strings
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


def _new_words(texts: Texts) -> Difference | None:
    known = {word for text in texts.examples for word in text.words}
    new = [word for word in texts.real.words if word not in known]
    if not new or texts.real.grid or len(new) > 3 or len(known) > 3 * SMALL_VOCABULARY:
        return None
    named = {
        word
        for literal in texts.evidence.strings
        for word in (literal.text, *WORD.findall(literal.text))
    }
    if not (new := [word for word in new if word not in named]):
        return None
    line = texts.real.line_with(rf"(?<![A-Za-z]){new[0]}(?![A-Za-z])")
    return Difference(f"The input has {some(new)}, unlike \0.", line)


def _other_lengths(texts: Texts) -> Difference | None:
    known = {word for text in texts.examples for word in text.words}
    if len(known) < FEWEST_FOR_A_RULE or len({*map(len, known)}) > 1 or texts.real.grid:
        return None
    length = len(min(known))
    words = (word for word in texts.real.words if length != len(word) <= LONGEST_WORD)
    if not (word := next(words, None)):
        return None
    message = f"The input has {quoted(word)}, and every word in \0 has length {length}."
    suspect = texts.evidence.in_code(rf"\w+\[0?:{length}\]|\{{{length}\}}")
    line = texts.real.line_with(rf"(?<![A-Za-z]){word}(?![A-Za-z])")
    return Difference(message, line, suspect)


def _padding(texts: Texts) -> Difference | None:
    line = texts.real.line_with(r"\S  +\S")
    if not line or any(text.line_with(r"\S  +\S") for text in texts.examples):
        return None
    suspect = texts.evidence.in_code(r"""split\(["'] ["']\)""")
    return Difference("The input has runs of spaces, unlike \0.", line, suspect)


def _first_repeat(items: Iterable[tuple[Hashable, int]]) -> tuple[Hashable, int, int] | None:
    """The first item that occurs twice, with the numbers of its two lines."""
    seen: dict[Hashable, int] = {}
    for item, line in items:
        if item in seen:
            return item, seen[item], line
        seen[item] = line
    return None


def _repeats(
    texts: Texts, items_of: Callable[[Text], Iterable[tuple[Hashable, int]]]
) -> tuple[Hashable, int, int] | None:
    if any(_first_repeat(items_of(text)) for text in texts.examples):
        return None
    is_enough = any(len([*items_of(text)]) >= FEWEST_FOR_A_RULE - 1 for text in texts.examples)
    return _first_repeat(items_of(texts.real)) if is_enough else None


def _repeated_lines(texts: Texts) -> Difference | None:
    def lines(text: Text) -> Iterator[tuple[str, int]]:
        return (
            (line, line_number)
            for line_number, line in enumerate(text.lines, 1)
            if line and not text.grid
        )

    # In a list of moves such as `up 3`, repeated lines are normal.
    is_usual = len(set(texts.real.lines)) < len(texts.real.lines) / 2
    # Tracing sees for itself whether a repeat is dropped or mistaken for its twin.
    if is_usual or texts.evidence.on_input or not (found := _repeats(texts, lines)):
        return None
    message = f"Line {found[2]} repeats line {found[1]}. In \0, no line comes twice."
    return Difference(message, found[2])


def _repeated_keys(texts: Texts) -> Difference | None:
    def keys(text: Text) -> Iterator[tuple[str, int]]:
        for line_number, line in enumerate(text.lines, 1):
            if match := re.match(r"(.+?)(: | = | ?-> ?)|(\S+) \S+$", line):
                yield match[1] or match[3], line_number

    is_table = len([*keys(texts.real)]) > len(texts.real.lines) / 2
    found = _repeats(texts, keys) if is_table else None
    if not found or texts.real.lines[found[1] - 1] == texts.real.lines[found[2] - 1]:
        return None
    key, first, second = found
    message = f"Lines {first} and {second} both have {quoted(str(key))}. In \0, no key comes twice."
    return Difference(message, second)


def _repeated_names(texts: Texts) -> Difference | None:
    """Look for a repeat among lines of one kind, such as `dir NAME`, even if others repeat."""
    sorts = (re.findall(r"(?m)^(.*[^\d\s] )[A-Za-z]\w*$", text.text) for text in texts.examples)
    for start in dict.fromkeys(start for starts in sorts for start in starts):

        def names(text: Text, start: str = start) -> Iterator[tuple[str, int]]:
            return (
                (line, line_number)
                for line_number, line in enumerate(text.lines, 1)
                if line.startswith(start)
            )

        if found := _repeats(texts, names):
            line, first, second = found
            message = f"Lines {first} and {second} are both {quoted(str(line))}."
            return Difference(f"{message} In \0, no such name comes twice.", second)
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


def _at_an_edge(texts: Texts) -> Difference | None:
    real, grids = texts.real, [text.grid for text in texts.examples if text.grid]
    cells = "".join(real.grid)
    if not (cells and grids) or cells.isdigit() or re.search("[A-Za-z]", cells):
        return None
    for edge, column in (("ends", -1), ("begins", 0)):
        row = next((row for row in real.grid if row[column].isdigit()), None)
        if row and not any(row[column].isdigit() for grid in grids for row in grid):
            message = f"A row {edge} with a number, unlike any in \0."
            return Difference(message, real.lines.index(row) + 1)
    return None


def _moved_marker(texts: Texts) -> Difference | None:
    """Look for a marker, like a maze's `S`, that only the examples have at the top left."""
    real, grids = texts.real, [text.grid for text in texts.examples if text.grid]
    corners = {grid[0][0] if "".join(grid).count(grid[0][0]) == 1 else "" for grid in grids}
    if len(corners) != 1 or not (marker := corners.pop()) or not real.grid:
        return None
    if real.grid[0][0] == marker or "".join(real.grid).count(marker) != 1:
        return None
    message = f"{quoted(marker)} is in the top left corner in \0, and not in the input."
    is_sought = texts.evidence.in_code(rf"""(==|index\(|find\() ?["']{re.escape(marker)}["']""")
    return None if is_sought else Difference(message, real.line_with(re.escape(marker)))


def _moved_name(texts: Texts) -> Difference | None:
    """Look for a name, like a network's `AAA`, that only the examples have on the first line."""

    def heads(text: Text) -> list[str]:
        lines = max(reversed(text.paragraphs), key=len)
        start = lines[0].partition(" ")[0] + " "  # As in `Valve AA`.
        shared = (
            len(start) if len(lines) > 1 and all(line.startswith(start) for line in lines) else 0
        )
        found = (re.match(r"[A-Za-z]\w+", line[shared:]) for line in lines)
        return [match[0] if match else "" for match in found]

    ours = heads(texts.real)
    firsts = {names[0] for names in map(heads, texts.examples) if names.count(names[0]) == 1}
    name = next((name for name in sorted(firsts) if name and ours.count(name) == 1), None)
    # Where the two share most of their names, one more in common is nothing special.
    theirs = {name for text in texts.examples for name in heads(text)}
    is_special = len(theirs.intersection(ours)) <= max(3, len(theirs) / 2)
    if not (name and is_special) or ours[0] in firsts or texts.real.grid:
        return None
    if any(name == literal.text for literal in texts.evidence.strings):
        return None
    message = f"{quoted(name)} comes first in \0, and not in the input."
    return Difference(message, texts.real.line_with(rf"^(\w+ )??{name}\b"))


def _other_start(texts: Texts) -> Difference | None:
    """Look for a lookup table above a grid whose first entry differs from the example's.

    That entry may decide what the infinite background becomes.
    """
    real = texts.real
    firsts = {text.text[:1] for text in texts.examples}
    is_table = len(real.paragraphs) > 1 and len(real.paragraphs[0]) == 1
    if not (is_table and real.grid and set(real.lines[0]) == set("".join(real.grid))):
        return None
    if real.text[0] in firsts:
        return None
    return Difference(f"The first line begins with {quoted(real.text[0])}, unlike \0.", 1)


# In a message, \0 stands for "the example" or "the examples".
RULES = (
    DifferenceRule(_minus_signs, 0, 0.96, "leaves the sign behind"),
    DifferenceRule(_second_digits, 0, 0.96, "reads only one"),
    DifferenceRule(_past_32_bits, 0, 0.8, "may not hold them"),
    DifferenceRule(_new_symbols, 0, 0.92, "may be meant to list them all", "too low"),
    DifferenceRule(_new_words, 0.4),
    DifferenceRule(_other_lengths, 0, 0.85, "may take that for granted"),
    DifferenceRule(_padding, 0, 0.8, "makes empty strings of them"),
    DifferenceRule(_repeated_lines, 0.36),
    DifferenceRule(_repeated_keys, 0.4),
    DifferenceRule(_repeated_names, 0.5),
    DifferenceRule(_related_ranges, 0.62),
    DifferenceRule(_not_square, 0.7),
    DifferenceRule(_at_an_edge, 0.5),
    DifferenceRule(_moved_marker, 0.7),
    DifferenceRule(_moved_name, 0.7),
    DifferenceRule(_other_start, 0.45),
)
