"""Leaving out what was printed when the program cannot have been working on the input."""

from collections.abc import Sequence

from aoc.printed.lines import Form, understood
from aoc.printed.screen import lines_of


def without(output: str, stretches: Sequence[Sequence[int]]) -> str:
    """They are offsets in bytes, in order. Headings stay, as does a line that is finished later."""
    data = output.encode(errors="replace")
    for start, end in reversed(stretches):
        if start:  # From the next line on, if one had been begun.
            start = data.find(b"\n", start - 1) + 1 or len(data)
        end = max(start, data.rfind(b"\n", start, end) + 1)
        headings = filter(_is_a_heading, lines_of(data[start:end].decode(errors="replace")))
        data = data[:start] + "".join(f"{text}\n" for text in headings).encode() + data[end:]
    return data.decode(errors="replace")


def _is_a_heading(text: str) -> bool:
    return all(line.part and line.form is Form.NOISE for line in understood(text))
