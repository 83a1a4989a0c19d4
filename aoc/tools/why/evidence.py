"""The evidence that the checks of `aoc why` are given, and the findings that they return."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from aoc.guest.protocol import Seen
from aoc.model.job import Case
from aoc.model.result import Miss

Sight = tuple[str, int, str, tuple[int, int, int]]

LONGEST_QUOTE = 36


class QuotedLine(NamedTuple):
    """A line of the code or of the input."""

    file: str
    line: int
    text: str


class Finding(NamedTuple):
    rule: str
    """The name of the rule that found it, so that a benchmark can count what each rule wins."""
    weight: float
    """From 0 to 1. It only orders the findings, and is no probability."""
    message: str
    code: tuple[QuotedLine, ...] = ()
    data: QuotedLine | None = None
    values: str = ""
    """The values of the variables when the run first reached this code."""
    explains: Miss | None = None
    kind: str = ""

    @property
    def places(self) -> list[QuotedLine]:
        """The lines to quote. The line that the finding is mainly about comes first."""
        data = [self.data] if self.data else []
        return [*data, *self.code] if self.kind == "input" else [*self.code, *data]


@dataclass
class SourceFile:
    path: Path
    name: str
    text: str
    unused: set[int] = field(default_factory=set)
    """The lines of the functions that this part did not call."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def tree(self) -> ast.Module:
        """The syntax tree.

        It is empty for another language, or for syntax newer than our Python.
        """
        with suppress(SyntaxError, ValueError, RecursionError):
            if self.path.suffix == ".py":
                return ast.parse(self.text)
        return ast.Module([], [])

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {kid: node for node in ast.walk(self.tree) for kid in ast.iter_child_nodes(node)}

    def place(self, line: int) -> QuotedLine:
        return QuotedLine(self.name, line, "".join(self.lines[line - 1 : line]).strip())

    def code_of(self, seen: Seen) -> str:
        """The source text of a traced expression. Of a longer one, only the first line is given."""
        start, last, end = seen.span
        line = "".join(self.lines[seen.line - 1 : seen.line]).encode()
        code = line[start:end] if last == seen.line else line[start:] + b"..."
        return code.decode(errors="replace")

    def literals(self) -> Iterator[ast.Constant]:
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Constant) and node.lineno not in self.unused:
                yield node


class Match(NamedTuple):
    place: QuotedLine
    text: str


@dataclass
class Evidence:
    case: Case
    examples: list[Case]
    sources: list[SourceFile] = field(default_factory=list)
    on_input: tuple[Seen, ...] = ()
    on_examples: set[Sight] | None = None
    """What the examples reached. This is None unless an example was traced to its end."""
    on_accepted: set[Sight] = field(default_factory=set)
    """What part 1 reached, if its answer was right."""
    answers: list[tuple[int, str]] = field(default_factory=list)
    """The answers of repeated runs, each as a hash seed and the answer that it gave."""

    @cached_property
    def lines(self) -> list[str]:
        return self.case.text.split("\n")

    @property
    def the_example(self) -> str:
        return "the example" if len(self.examples) == 1 else "the examples"

    def data(self, line: int) -> QuotedLine:
        return QuotedLine(self.case.label, line, self.lines[line - 1])

    def source(self, file: str) -> SourceFile | None:
        return next((source for source in self.sources if str(source.path) == file), None)

    def all_in_code(self, pattern: str) -> Iterator[Match]:
        """Each line's first match of a pattern, outside comments and functions that did not run."""
        for source in self.sources:
            for number, line in enumerate(source.lines, 1):
                code = re.sub(r"(^|\s)(#|// )[^'\"]*$", "", line)
                if number not in source.unused and (match := re.search(pattern, code)):
                    yield Match(source.place(number), match[0])

    def in_code(self, pattern: str) -> Match | None:
        return next(self.all_in_code(pattern), None)

    @cached_property
    def strings(self) -> list[Match]:
        """The code's string literals."""
        return [
            Match(source.place(number), match[2])
            for source in self.sources
            for number, line in enumerate(source.lines, 1)
            if number not in source.unused
            for match in re.finditer(r"""(["'])(.*?)\1""", line)
        ]


def sight_of(seen: Seen) -> Sight:
    """A key for a traced event, which is equal for two runs that reached the same event."""
    return seen.file, seen.line, seen.what, seen.span


def quoted(text: str) -> str:
    return f"`{text}`" if len(text) <= LONGEST_QUOTE else f"`{text[: LONGEST_QUOTE - 3]}...`"


def some(texts: list[str], most: int = 4) -> str:
    """List the first few texts in a sentence, as in "`a`, `b` and 3 more"."""
    shown = [quoted(text) for text in texts[:most]]
    shown += [f"{len(texts) - most} more"] if len(texts) > most else []
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
