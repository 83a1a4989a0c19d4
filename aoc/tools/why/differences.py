"""The `input` check: what the input has that no example has, and which code that could break."""

import re
import string
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from aoc.tools.why.evidence import Evidence, Finding, Match, Miss, quoted, some
from aoc.tools.why.texts import WORD, Text

HANDLED = 0.1
SMALL_VOCABULARY, LONGEST_WORD = 12, 20
FEWEST_FOR_A_RULE = 4
"""Fewer lines than this may agree by chance."""
CLASSES = {"capital letters": "[A-Z]", "small letters": "[a-z]", "digits": "[0-9]"}
GATHERS = r"\b(frozen)?set\(|\{[^{}]*\bfor\b|\bdict\(|\.index\(|Hash(Set|Map)|new (Set|Map)|map\["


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
    is_handled: bool = False
    """Whether the code already allows for the difference, or tracing showed that it did no harm."""


class DifferenceRule(NamedTuple):
    look: Callable[[Texts], Difference | None]
    weight: float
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
            message = found.message.replace("\0", evidence.the_example)
            data = evidence.data(found.line) if found.line else None
            if suspect := found.suspect:
                message += f" {quoted(suspect.text)} {rule.why}."
                yield Finding(rule.with_suspect, message, suspect.place, data, "", rule.explains)
            else:
                yield Finding(HANDLED if found.is_handled else rule.weight, message, None, data)


def _minus_signs(texts: Texts) -> Difference | None:
    line = next((line for _, number, line in texts.real.cells if number < 0), None)
    if not line or any(number < 0 for text in texts.examples for number in text.numbers):
        return None
    in_code = texts.evidence.in_code
    is_handled = bool(in_code(r"-\??\]?\??(\\\\?d|\[0-9)|\[[-+]+(\\d|0-9)|(\\d|0-9)-\]"))
    unsigned = r"(\\d|\[0-9\])[+*]?|\bis_?(ascii_)?(digit|numeric|decimal)\b|\bu(32|64|size)>"
    suspect = None if is_handled else in_code(unsigned)
    return Difference("The input has negative numbers, unlike \0.", line, suspect, is_handled)


def _second_digits(texts: Texts) -> Difference | None:
    if not (found := _longer_than_in_examples(texts, lambda digits: digits == 1)):
        return None
    number, line = found
    one = r"int\(\w+\[-?\d\]\)|(?<=\()\\d(?=\))|\\d(?=['\"])|to_digit|\[-?\d\] *- *'0'"
    message = f"The input has {number} in a place that holds one digit in \0."
    suspect = texts.evidence.in_code(one)
    if suspect and texts.evidence.was_followed and not _cuts_a_number(texts.evidence, suspect):
        suspect = None
    return Difference(message, line, suspect, texts.evidence.was_followed)


def _cuts_a_number(evidence: Evidence, suspect: Match) -> bool:
    """Whether tracing saw the suspect cut a number short.

    A regular expression may be defined on one line and used on another, so for that any line
    counts.
    """
    lines = {seen.line for seen in evidence.on_input if seen.what == "cut number"}
    return suspect.place.line in lines or bool(lines and "\\" in suspect.text)


def _more_digits(texts: Texts) -> Difference | None:
    if not (found := _longer_than_in_examples(texts, lambda digits: digits > 1)):
        return None
    number, line = found
    fixed = r"int\(\w+\[-?\d*:-?\d+\]\)|\\d\{(\d,)?\d\}|\\d\\d\??"
    message = f"The input has {number}, with more digits than \0 in that place."
    return Difference(message, line, texts.evidence.in_code(fixed))


def _longer_than_in_examples(texts: Texts, fits: Callable[[int], bool]) -> tuple[int, int] | None:
    most: dict[object, int] = {}
    for text in texts.examples:
        for field, number, _ in text.cells:
            for key in (field, None):
                most[key] = max(most.get(key, 0), len(str(abs(number))))
    for field, number, line in texts.real.cells:
        digits = most.get(field, most.get(None, 0))
        if digits and fits(digits) and len(str(abs(number))) > digits:
            return number, line
    return None


def _past_32_bits(texts: Texts) -> Difference | None:
    line = next((line for _, number, line in texts.real.cells if abs(number) >= 2**31), None)
    if not line or any((text.largest or 0) >= 2**31 for text in texts.examples):
        return None
    narrow = r"\b([iu]32|u?int32(_t)?|parseInt|toInt|atoi|stoi)\b|\bint(?= \w+ *[=;,])"
    message = "The input has numbers past 2**31, unlike \0."
    return Difference(message, line, texts.evidence.in_code(narrow))


def _zeros(texts: Texts) -> Difference | None:
    line = next((line for _, number, line in texts.real.cells if number == 0), None)
    if not line or any(0 in text.numbers or not text.numbers for text in texts.examples):
        return None
    falsy = r"\bif (not )?\w+(\.get\(\w+\)|\[\w+\])?(?=:| else|\])|filter\(None|\[1-9\]"
    return Difference("The input has a 0, unlike \0.", line, texts.evidence.in_code(falsy))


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


def _new_classes(texts: Texts) -> Difference | None:
    for name, pattern in CLASSES.items():
        line = texts.real.line_with(pattern)
        if line and not any(text.line_with(pattern) for text in texts.examples):
            return Difference(f"The input has {name}, unlike \0.", line)
    return None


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
    lists = (
        literal
        for literal in texts.evidence.strings
        if known.intersection(WORD.findall(literal.text))
    )
    line = texts.real.line_with(rf"(?<![A-Za-z]){new[0]}(?![A-Za-z])")
    return Difference(f"The input has {some(new)}, unlike \0.", line, next(lists, None))


def _new_shapes(texts: Texts) -> Difference | None:
    def joints(shape: str) -> set[str]:
        """Every three consecutive characters of a shape, so that lists of any length look alike."""
        return {f"^{shape}$"[index : index + 3] for index in range(len(shape))}

    known = {joint for text in texts.examples for shape in text.shapes for joint in joints(shape)}
    news = {shape: joints(shape) - known for shape in set(texts.real.shapes)}
    new = [line for line, shape in enumerate(texts.real.shapes, 1) if news[shape]]
    # A new shape means nothing if most lines have one, or if the lines have no fixed form.
    is_free = texts.real.grid or texts.real.is_jumble or len(set().union(*news.values())) > 6
    if not new or is_free or len(new) > len(texts.real.lines) / 2:
        return None
    count = "One line has" if len(new) == 1 else f"{len(new):,} lines have"
    return Difference(f"{count} a shape that is not in \0.", new[0])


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


def _gatherer(texts: Texts) -> Match | None:
    """Code that could drop repeats, such as `set(`.

    If the run was traced there is no need to guess, because the `untested` check has seen whether
    anything was dropped.
    """
    return None if texts.evidence.on_input else texts.evidence.in_code(GATHERS)


def _repeated_lines(texts: Texts) -> Difference | None:
    def lines(text: Text) -> Iterator[tuple[str, int]]:
        return (
            (line, line_number)
            for line_number, line in enumerate(text.lines, 1)
            if line and not text.grid
        )

    if not (found := _repeats(texts, lines)):
        return None
    message = f"Line {found[2]} repeats line {found[1]}. In \0, no line comes twice."
    # In a list of moves such as `up 3`, repeated lines are normal.
    is_usual = len(set(texts.real.lines)) < len(texts.real.lines) / 2
    return Difference(message, found[2], _gatherer(texts), is_usual and texts.evidence.was_followed)


def _repeated_keys(texts: Texts) -> Difference | None:
    def keys(text: Text) -> Iterator[tuple[str, int]]:
        for line_number, line in enumerate(text.lines, 1):
            if match := re.match(r"(.+?)(: | = | ?-> ?)|(\S+) \S+$", line):
                yield match[1] or match[3], line_number

    found = _repeats(texts, keys)
    if not found or texts.real.lines[found[1] - 1] == texts.real.lines[found[2] - 1]:
        return None
    key, first, second = found
    message = f"Lines {first} and {second} both have {quoted(str(key))}. In \0, no key comes twice."
    return Difference(message, second, _gatherer(texts))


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

        if not _repeated_lines(texts) and (found := _repeats(texts, names)):
            line, first, second = found
            message = f"Lines {first} and {second} are both {quoted(str(line))}."
            return Difference(f"{message} In \0, no such name comes twice.", second)
    return None


def _repeats_in_a_line(texts: Texts) -> Difference | None:
    def numbers(text: Text) -> Iterator[tuple[tuple[int, str], int]]:
        for line_number, line in enumerate(text.lines, 1):
            if text.grid or len(text.rows[line_number - 1]) > FEWEST_FOR_A_RULE:
                yield from (
                    ((line_number, number), line_number) for number in re.findall(r"\d+", line)
                )

    if not (found := _repeats(texts, numbers)):
        return None
    assert isinstance(found[0], tuple)
    message = f"A line has the number {found[0][1]} twice, unlike any in \0."
    return Difference(message, found[2], _gatherer(texts))


def _not_square(texts: Texts) -> Difference | None:
    def form(text: Text) -> str:
        width, height = text.width or 0, len(text.grid)
        return "square" if width == height else "wide" if width > height else "tall"

    real, forms = texts.real, {form(text) for text in texts.examples if text.grid}
    if not (real.grid and real.is_whole and forms) or form(real) in {*forms, "square"}:
        return None
    in_code = texts.evidence.in_code
    width = in_code(r"len\(\w+(\.\w+)?\[\w+\]\)|len\((row|line)\b|\[0\]\.(len|size)|\.shape")
    suspect = None if width else in_code(r"\blen\(\w+\)|\w+\.(len\(\)|length|size\(\))")
    message = (
        f"The input's grid is {real.width} wide and {len(real.grid)} tall. "
        f"In \0 it is {' or '.join(sorted(forms))}."
    )
    return Difference(message, None, suspect if forms == {"square"} else None)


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
    suspect = texts.evidence.in_code(r"\(0, ?0\)|= 0, ?0\b")
    is_sought = texts.evidence.in_code(rf"""(==|index\(|find\() ?["']{re.escape(marker)}["']""")
    line = real.line_with(re.escape(marker))
    return Difference(message, line, None if is_sought else suspect, bool(is_sought))


def _moved_name(texts: Texts) -> Difference | None:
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
    is_named = any(name == literal.text for literal in texts.evidence.strings)
    first = r"next\(iter\(\w+\)\)|list\(\w+(\.keys\(\))?\)\[0\]|\w+\[0\](\[[:\d]+\]|\.split)"
    suspect = None if is_named else texts.evidence.in_code(first)
    message = f"{quoted(name)} comes first in \0, and not in the input."
    return Difference(message, texts.real.line_with(rf"^(\w+ )??{name}\b"), suspect, is_named)


def _swapped_ends(texts: Texts) -> Difference | None:
    """Two numbers of a line that are always in order, as the ends of a range."""
    theirs: dict[str, list[list[int]]] = {}
    for text in texts.examples:
        for shape, row in zip(text.shapes, text.rows, strict=True):
            theirs.setdefault(shape, []).append(row)
    in_order = {
        shape: [
            (left, right)
            for left, right in combinations(range(len(rows[0])), 2)
            if all(row[left] <= row[right] for row in rows)
        ]
        for shape, rows in theirs.items()
        if len(rows) > FEWEST_FOR_A_RULE and len({*map(len, rows)}) == 1 and len(rows[0]) <= 6
    }
    for line, (shape, row) in enumerate(zip(texts.real.shapes, texts.real.rows, strict=True), 1):
        for left, right in in_order.get(shape, ()) if row else ():
            if row[left] > row[right]:
                message = f"Here {row[left]} comes before {row[right]}."
                message += " In \0, the first of those two is never the larger."
                return Difference(message, line, None, texts.evidence.was_followed)
    return None


def _unsorted(texts: Texts) -> Difference | None:
    def is_rising(numbers: list[int]) -> bool:
        return numbers == sorted(numbers)

    rising = {
        field
        for text in texts.examples
        for field, numbers in text.fields.items()
        if len(set(numbers)) > FEWEST_FOR_A_RULE
        and all(is_rising(other.fields.get(field, [])) for other in texts.examples)
    }
    last: dict[object, int] = {}
    for field, number, line in texts.real.cells:
        if field in rising and number < last.get(field, number):
            message = f"Here {number} follows {last[field]}. In \0, those numbers are in order."
            return Difference(message, line, None, bool(texts.evidence.in_code(r"\bsort")))
        last[field] = number
    return None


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
    DifferenceRule(_minus_signs, 0.4, 0.96, "leaves the sign behind"),
    DifferenceRule(_second_digits, 0.34, 0.96, "reads only one"),
    DifferenceRule(_more_digits, 0.1, 0.7, "has room for only so many"),
    DifferenceRule(_past_32_bits, 0.1, 0.8, "may not hold them"),
    DifferenceRule(_zeros, 0.2, 0.42, "may take it for nothing"),
    DifferenceRule(_new_symbols, 0.4, 0.92, "may be meant to list them all", "too low"),
    DifferenceRule(_new_classes, 0.4),
    DifferenceRule(_new_words, 0.4, 0.7, "is in the code, and this is not"),
    DifferenceRule(_new_shapes, 0.36),
    DifferenceRule(_other_lengths, 0.32, 0.85, "may take that for granted"),
    DifferenceRule(_padding, 0.2, 0.8, "makes empty strings of them"),
    DifferenceRule(_repeated_lines, 0.36, 0.62, "may keep only one", "too low"),
    DifferenceRule(_repeated_keys, 0.33, 0.6, "may keep only one", "too low"),
    DifferenceRule(_repeated_names, 0.5),
    DifferenceRule(_repeats_in_a_line, 0.25, 0.5, "may keep only one", "too low"),
    DifferenceRule(_not_square, 0.42, 0.88, "may stand for both sides"),
    DifferenceRule(_at_an_edge, 0.5),
    DifferenceRule(_moved_marker, 0.5, 0.88, "may take that for granted"),
    DifferenceRule(_moved_name, 0.6, 0.9, "may take that for granted"),
    DifferenceRule(_swapped_ends, 0.33),
    DifferenceRule(_unsorted, 0.5),
    DifferenceRule(_other_start, 0.45),
)
