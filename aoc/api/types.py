"""The values that the API returns, and how a notebook shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from aoc.basics.text import brief, inert
from aoc.display.public_result import Result

COLOURS = {"right": "green", "wrong": "crimson", "error": "crimson", "timeout": "crimson"}
HEADERS = ("part", "input", "answer", "status", "time", "")
# Notebooks align cells to the right, and typeset whatever stands between dollar signs.
CELL = '<td style="text-align:left;vertical-align:top{}">{}</td>'
PLAIN = 'class="tex2jax_ignore mathjax_ignore"'


@dataclass(frozen=True)
class Example:
    input: str
    part1: str | None
    part2: str | None
    params: Mapping[str, Any]


class Results(list[Result]):
    """A list that shows as a table."""

    def __repr__(self) -> str:
        rows = [_cells(result) for result in self]
        widths = [max(len(row[column]) for row in rows) for column in range(len(HEADERS)) if rows]
        lines = []
        for result, row in zip(self, rows, strict=True):
            lines.append("  ".join(map(str.ljust, row, widths)).rstrip())
            lines += [f"    {line}" for line in (result.picture or "").splitlines()]
        return inert("\n".join(lines)) or "[]"

    def _repr_html_(self) -> str:
        head = "".join(f'<th style="text-align:left">{header}</th>' for header in HEADERS)
        return f"<table {PLAIN}><tr>{head}</tr>{''.join(map(_html_row, self))}</table>"


@dataclass(frozen=True, repr=False)
class Submission:
    """With the fields of the command's JSON."""

    verdict: str
    puzzle: str
    part: int
    answer: str | None
    sent: bool
    message: str
    hint: str | None
    site_said: str | None
    wait_seconds: float
    guesses: list[dict[str, str]]
    unsaved: list[str]

    def __repr__(self) -> str:
        first = f"{self.puzzle} part {self.part}  {self.answer or ''}  {self.message}"
        return inert("\n".join(filter(None, [first, self.hint, *self.unsaved])))


def _cells(result: Result) -> list[str]:
    answer = result.answer if result.answer and "\n" not in result.answer else ""
    is_shown = result.status == "wrong" and "\n" not in (result.expected or "")
    remarks = [
        f"expected {result.expected}" if is_shown else "",
        result.ruled_out,
        result.error,
        result.hint,
    ]
    time = brief(result.seconds) if result.seconds is not None else ""
    remark = " ".join(filter(None, remarks))
    return [f"part {result.part}", result.input or "", answer, result.status, time, remark]


def _html_row(result: Result) -> str:
    cells = [escape(inert(text)) for text in _cells(result)]
    cells[0] = str(result.part)
    if result.picture:
        cells[2] += f'<pre style="line-height:1">{escape(inert(result.picture))}</pre>'
    styles = [""] * len(cells)
    styles[3] = f";color:{COLOURS[result.status]}" if result.status in COLOURS else ""
    return f"<tr>{''.join(map(CELL.format, styles, cells))}</tr>"
