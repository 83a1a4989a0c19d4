"""One description of a table, drawn for a terminal or as Markdown."""

import shutil
import sys
from collections.abc import Container
from dataclasses import dataclass, field, replace

from aoc.basics.text import markdown_escaped, one_line
from aoc.display import terminal
from aoc.display.terminal import Piece, text_and_style

WIDTH_IN_A_PIPE = 500
GAP = 2


@dataclass
class Grid:
    title: str
    headers: list[str]
    """A header that starts with `>` is aligned to the right."""
    rows: list[list[Piece]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    expendable: tuple[str, ...] = ()
    """Columns that are left out if they are empty.

    They are also dropped, in this order, until the table fits the terminal.
    """

    def without_empty_columns(self, keep: Container[str] = ()) -> "Grid":
        columns = zip(self.headers, *self.rows, strict=True)
        kept = [
            cells
            for cells in columns
            if cells[0] in keep or any(text_and_style(cell)[0] for cell in cells[1:])
        ]
        headers, *rows = map(list, zip(*kept, strict=True))
        return replace(self, headers=list(map(str, headers)), rows=rows)


def bar(share: float, width: int) -> str:
    """A bar for a share of `width` characters. Even the smallest share gets a visible bar."""
    if not terminal.has_unicode():
        return "#" * max(1, round(share * width))
    whole, eighths = divmod(max(1, round(share * width * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def fitted(grid: Grid, width: int) -> Grid:
    from rich.cells import cell_len

    columns = [
        column
        for column in zip(grid.headers, *grid.rows, strict=True)
        if column[0] not in grid.expendable or any(text_and_style(cell)[0] for cell in column[1:])
    ]

    def needed(column: tuple[Piece, ...]) -> int:
        header, *cells = (one_line(text_and_style(cell)[0]) for cell in column)
        return max(1, *map(cell_len, [header.lstrip(">"), *cells])) + GAP

    for header in grid.expendable:
        if sum(map(needed, columns)) - GAP > width:
            columns = [column for column in columns if column[0] != header]
    headers, *rows = map(list, zip(*columns, strict=True))
    return replace(grid, headers=list(map(str, headers)), rows=rows)


def show_grid(grid: Grid) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH_IN_A_PIPE
    grid = fitted(grid, width)
    table = Table(
        box=None, header_style="dim", pad_edge=False, collapse_padding=True, padding=(0, GAP)
    )
    for header in grid.headers:
        right = header.startswith(">")
        table.add_column(
            Text(header.lstrip(">")), justify="right" if right else "left", overflow="fold"
        )
    for row in grid.rows:
        table.add_row(*(Text(one_line(text), style) for text, style in map(text_and_style, row)))
    coloured = terminal.has_colour(sys.stdout)
    console = Console(
        width=width,
        force_terminal=coloured,
        color_system="standard" if coloured else None,
    )
    with console.capture() as capture:
        console.print(table)
    terminal.say((grid.title, "bold"))
    print("\n".join(line.rstrip() for line in capture.get().splitlines()), flush=True)
    for note in grid.notes:
        terminal.say(note)


def grid_markdown(grid: Grid) -> str:
    lines = [
        [header.lstrip(">") for header in grid.headers],
        ["---:" if header.startswith(">") else "---" for header in grid.headers],
        *([escaped(text_and_style(cell)[0]) for cell in row] for row in grid.rows),
    ]
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return "\n\n".join([f"**{escaped(grid.title)}**", table, *map(escaped, grid.notes)])


def show_grids(grids: list[Grid], *, markdown: bool) -> None:
    for number, grid in enumerate(grids):
        if number:
            terminal.say()
        if markdown:
            terminal.say(grid_markdown(grid))
        else:
            show_grid(grid)


def escaped(text: str) -> str:
    return markdown_escaped(one_line(text))
