"""Answers that were printed as lists, or a letter at a time. Debugging looks the same, so these
count only as the very last thing printed."""

import re
from itertools import takewhile

from aoc.printed.lines import Form, Line, unwrapped

LETTERS_IN_A_WORD = range(3, 13)


def unwrapped_at_the_end(lines: list[Line], count: int) -> list[Line]:
    """`count` is how many answers are looked for."""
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
