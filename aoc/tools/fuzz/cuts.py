"""The ways to cut down an input when there is no generator to say what is valid.

The whole input shows what is allowed to vary. For example, a list loses items only if its length
varies from line to line, and a hand of cards is not treated as a number. This keeps most cuts
valid.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from aoc.tools.fuzz.invariants import FEWEST_TABLE_COLUMNS, Promises, shape_of, table_columns
from aoc.tools.fuzz.shrinker import LOWERINGS, EditKind, Edits, Shrinker

Span = tuple[int, int]

# Each separator of a list's items, with the other characters that end an item of such a list.
SEPARATORS = {" -> ": "", "; ": ":", ", ": ":;", ",": ":; ", " ": ":;,|"}
LONG_LIST, LONG_WORD, LONG_LINE, WIDEST_NUMBER = 8, 16, 1000, 8
READABLE_LINE, COARSE_PIECES = 30, 8
OPENING, CLOSING = "([{", ")]}"
SOLID = re.compile(r"[^\s,]+")
NUMBER = re.compile(r"(?<!\w)[A-Za-z]?(\d{1,18})(?!\w)", re.ASCII)
NUMBERS_AND_SIGNS = re.compile(r"\d+(?:[^\w\s]{1,2}\d+)+", re.ASCII)
CODE = re.compile(r"\b\w*\d[A-Za-z]\w*", re.ASCII)


def cut_down(shrinker: Shrinker[str], whole: str) -> None:
    """Shrink a text: first by large cuts, then by small cuts, and last by lowering its numbers."""
    cuts = Cuts(whole)
    shrinker.is_valid = cuts.promises.are_kept_by
    shrinker.shrink(cuts.large, COARSE_PIECES)
    shrinker.shrink([*cuts.large, *cuts.small])
    shrinker.shrink([*cuts.numbers, *cuts.large, *cuts.small])


def cut_whole_lines(shrinker: Shrinker[str]) -> None:
    shrinker.shrink([paragraphs, lines])


class Cuts:
    """The kinds of edit that suit one input, judged from the whole of that input."""

    def __init__(self, whole: str) -> None:
        self.promises = Promises(whole)
        self._is_table = len(table_columns(whole)) >= FEWEST_TABLE_COLUMNS
        self._rulers = set(filter(_counts_up, whole.split("\n")))
        lines = [line for line in whole.split("\n") if line not in self._rulers]
        blocks = [paragraph.split("\n") for paragraph in whole.split("\n\n")]
        # Lines such as `100-250` hold numbers. They are neither long words nor the rows of a grid.
        records = {row for rows in blocks if _are_records(rows) for row in rows}
        self._cells = _cells_of_grids(blocks, records)
        self._letters = _letters_of_long_words([line for line in lines if line not in records])
        self._has_long_line = max(map(len, lines), default=0) > LONG_LINE
        self._code_lengths = {len(code) for code in CODE.findall(whole)}
        self._separators = [mark for mark in SEPARATORS if _makes_lists(mark, lines)]

    @property
    def large(self) -> list[EditKind[str]]:
        return [paragraphs, lines, _table_columns if self._is_table else self._columns]

    @property
    def small(self) -> list[EditKind[str]]:
        items = [
            partial(self._items, mark, direction)
            for mark in self._separators
            for direction in (1, -1)
        ]
        return [*items, self._characters]

    @property
    def numbers(self) -> list[EditKind[str]]:
        return [self._ranks, *(partial(self._lowered, lower) for lower in LOWERINGS)]

    def _grids(self, text: str) -> Iterator[list[Span]]:
        """For each grid in the text, the spans of its rows."""
        for rows in _blocks(text):
            widths = {stop - start for start, stop in rows}
            if len(widths) == 1 and set(text[rows[0][0] : rows[-1][1]]) - {"\n"} <= self._cells:
                yield rows

    def _columns(self, text: str) -> Edits[str]:
        columns = [
            (rows, index) for rows in self._grids(text) for index in range(rows[0][1] - rows[0][0])
        ]

        def apply(start: int, stop: int) -> str:
            cells = (left + index for rows, index in columns[start:stop] for left, _ in rows)
            return _without(text, ((cell, cell + 1) for cell in cells))

        return Edits(len(columns), apply)

    def _editable_lines(self, text: str) -> Iterator[tuple[int, str]]:
        if self._is_table:  # An edit within one row would put its columns out of line.
            return
        in_grids = {row for rows in self._grids(text) for row in rows}
        for row in (row for rows in _blocks(text) for row in rows if row not in in_grids):
            if (line := text[slice(*row)]) not in self._rulers:
                yield row[0], line

    def _is_long_word(self, line: str) -> bool:
        return set(line) <= self._letters

    def _items(self, mark: str, direction: int, text: str) -> Edits[str]:
        """Edits that remove items of a list.

        An item goes together with the separator before it or after it, as `direction` says, so the
        last item always remains.
        """
        spans = [
            (offset + start, offset + stop)
            for offset, line in self._editable_lines(text)
            for start, stop in _items_in(line, mark, direction)
        ]
        return _deletions(text, spans)

    def _characters(self, text: str) -> Edits[str]:
        spans = [
            (index, index + 1)
            for offset, line in self._editable_lines(text)
            if self._is_long_word(line) or (self._has_long_line and len(line) > READABLE_LINE)
            for index in range(offset, offset + len(line))
        ]
        return _deletions(text, spans)

    def _numbers_in(self, text: str) -> list[tuple[Span, int]]:
        return [
            ((offset + match.start(1), offset + match.end(1)), int(match[1]))
            for offset, line in self._editable_lines(text)
            if not self._is_long_word(line)
            for match in NUMBER.finditer(line)
            if len(match[0]) not in self._code_lengths and match[1][0] != "0"
        ]

    def _ranks(self, text: str) -> Edits[str]:
        """One edit that replaces every number by its rank: 70, 5, 900 become 2, 1, 3.

        A bug often depends only on the order of the numbers.
        """
        numbers = self._numbers_in(text)
        rank = {value: n for n, value in enumerate(sorted({value for _, value in numbers}), 1)}
        ranked = _replaced(text, ((span, str(rank[value])) for span, value in numbers))
        return Edits(1, lambda *_: ranked)

    def _lowered(self, lower: Callable[[int], int], text: str) -> Edits[str]:
        """Edits that lower numbers.

        The numbers stay distinct and in order, as identifiers and the ends of ranges must. None
        becomes 0, which few puzzles allow.
        """
        numbers = self._numbers_in(text)
        values = sorted({value for _, value in numbers})

        def apply(start: int, stop: int) -> str:
            below, news = values[start - 1] if start else 0, {}
            for value in values[start:stop]:
                below = news[value] = max(lower(value), below + 1)
            return _replaced(text, ((span, str(news[n])) for span, n in numbers if n in news))

        return Edits(len(values), apply)


def paragraphs(text: str) -> Edits[str]:
    return _deletions(text, [(rows[0][0], rows[-1][1] + 2) for rows in _blocks(text)])


def lines(text: str) -> Edits[str]:
    """Edits that remove lines. A blank line is removed only together with its paragraph."""
    return _deletions(text, [(start, stop + 1) for rows in _blocks(text) for start, stop in rows])


def _table_columns(text: str) -> Edits[str]:
    """Edits that remove columns of an aligned table from all its rows."""
    columns, rows = table_columns(text), text.split("\n")

    def apply(start: int, stop: int) -> str:
        kept = [*columns[:start], *columns[stop:]]
        return "\n".join(
            " ".join(row[left:right].ljust(right - left) for left, right in kept) for row in rows
        )

    return Edits(len(columns), apply)


def _cells_of_grids(blocks: list[list[str]], records: set[str]) -> set[str]:
    others = (rows for rows in blocks if rows[0] not in records)
    grids = (rows for rows in others if _looks_like_grid(rows, is_alone=len(blocks) == 1))
    return {cell for rows in grids for row in rows for cell in row}


def _letters_of_long_words(lines: list[str]) -> set[str]:
    return set("".join(line for line in lines if len(line) >= LONG_WORD and SOLID.fullmatch(line)))


def _are_records(rows: list[str]) -> bool:
    is_one_shape = len(rows) > 1 and len(set(map(shape_of, rows))) == 1
    return is_one_shape and bool(NUMBERS_AND_SIGNS.fullmatch(rows[0]))


def _blocks(text: str) -> Iterator[list[Span]]:
    for block in re.finditer(r"(?:[^\n]+\n?)+", text):
        rows = re.finditer(r"[^\n]+", block[0])
        yield [(block.start() + row.start(), block.start() + row.end()) for row in rows]


def _looks_like_grid(rows: list[str], *, is_alone: bool) -> bool:
    is_rectangle = len(rows) > 1 and len(set(map(len, rows))) == 1
    may_be_numbers = "".join(rows).isdigit() and len(rows[0]) <= WIDEST_NUMBER and not is_alone
    return is_rectangle and all(map(SOLID.fullmatch, rows)) and not may_be_numbers


def _counts_up(line: str) -> bool:
    """Whether a line is like ` 1   2   3`, which numbers the columns of a drawing."""
    words = line.split()
    return len(words) > 2 and "  " in line and words == [str(n + 1) for n in range(len(words))]


def _makes_lists(mark: str, lines: list[str]) -> bool:
    counts = {sum(1 for _ in _items_in(line, mark, 1)) for line in lines} - {0}
    return len(counts) > 1 or max(counts, default=0) >= LONG_LIST


def _items_in(line: str, mark: str, direction: int) -> Iterator[Span]:
    # A space separates items only between numbers, because words form a sentence and not a list.
    pattern = {" ": r"(?<=\d) +(?=-?\d)", ",": ",(?! )"}.get(mark, mark)
    for separator in re.finditer(pattern, line):
        start, stop = separator.span()
        if direction > 0:
            yield start, stop + _item_length(line, range(stop, len(line)), mark)
        else:
            length = _item_length(line, range(start - 1, -1, -1), mark)
            yield start - len(line[start - length : start].lstrip()), stop


def _item_length(line: str, onwards: range, mark: str) -> int:
    """The length of the list item at these positions.

    An item includes any brackets that it opens.
    """
    opening, closing = (OPENING, CLOSING)[:: onwards.step]
    is_mark = partial(line.startswith, mark) if onwards.step > 0 else None
    depth = 0
    for length, index in enumerate(onwards):
        depth += (line[index] in opening) - (line[index] in closing)
        is_separator = is_mark(index) if is_mark else line.endswith(mark, 0, index + 1)
        if depth < 0 or (depth == 0 and (is_separator or line[index] in SEPARATORS[mark])):
            return length
    return len(onwards)


def _deletions(text: str, spans: list[Span]) -> Edits[str]:
    return Edits(len(spans), lambda start, stop: _without(text, spans[start:stop]))


def _without(text: str, spans: Iterable[Span]) -> str:
    rest = _replaced(text, ((span, "") for span in spans)).strip("\n")
    return rest if "\n\n\n" in text else re.sub(r"\n{3,}", "\n\n", rest)


def _replaced(text: str, news: Iterable[tuple[Span, str]]) -> str:
    """Replace each span of the text by its new text. The spans may overlap."""
    pieces, done = [], 0
    for (start, stop), new in sorted(news):
        pieces += [text[done:start], new]
        done = max(done, stop)
    return "".join([*pieces, text[done:]])
