"""Draws watch.svg and compare.svg from real runs, against the tests' stand-in for the site.

python docs/pictures.py
"""

import os
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.screen import Screen  # noqa: E402
from support.standin import Puzzle, Site  # noqa: E402
from support.user import User  # noqa: E402

CELL_WIDTH, LINE_HEIGHT, MARGIN = 8.4, 20, 16
BACKGROUND = "#0d1117"
COLOURS = {
    "default": "#e6edf3",
    "red": "#ff7b72",
    "green": "#3fb950",
    "brown": "#d29922",
    "brightbrown": "#e3b341",
    "cyan": "#39c5cf",
    "brightblack": "#8b949e",
}
DAY = r"""
import re

def parse(text):
    return [int(re.match(r"\d+", line)[0]) for line in text.splitlines()]

def part1(jars):
    return sum(jars)
"""
EXAMPLE = "[[example]]\ninput = '''\n2\n3\n4\n'''\npart1 = 9\n"
JARS = [*range(1000, 1416), -38, *range(2000, 2583)]


class ScreenWithDim(Screen):
    """pyte has no dim text, so grey stands for it."""

    def feed(self, text):
        super().feed(text.replace("\x1b[2m", "\x1b[90m"))


def rows_of(screen):
    cells = screen.cells
    lines = range(screen.text.count("\n") + 1)
    rows = ([cells.buffer[y][x] for x in range(cells.columns)] for y in lines)
    return [[(cell.data, cell.fg, cell.bold) for cell in row] for row in rows]


def caption(text, colour="default"):
    return [(character, colour, False) for character in text]


def svg(rows):
    texts, columns = [], 0
    for number, row in enumerate(rows, 1):
        column = 0
        for (colour, is_bold), run in groupby(row, lambda cell: cell[1:]):
            spaced = "".join(cell[0] for cell in run)
            if text := spaced.strip():
                start = column + spaced.index(text)
                columns = max(columns, start + len(text))
                weight = ' font-weight="bold"' * is_bold
                texts.append(
                    f'<text x="{MARGIN + start * CELL_WIDTH:.0f}" y="{10 + number * LINE_HEIGHT}" '
                    f'textLength="{len(text) * CELL_WIDTH:.0f}" fill="{COLOURS[colour]}"{weight} '
                    f'xml:space="preserve">{escape(text)}</text>'
                )
            column += len(spaced)
    width, height = round(2 * MARGIN + columns * CELL_WIDTH), (len(rows) + 1) * LINE_HEIGHT + 8
    size = f'width="{width}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" '
            'font-size="14">',
            f'<rect {size} rx="8" fill="{BACKGROUND}"/>',
            *texts,
            "</svg>\n",
        ]
    )


def watch(user):
    user.day(DAY, EXAMPLE)
    screen = ScreenWithDim(user.terminal("run", 1, "--watch", NO_COLOR=""))
    screen.wait_for("TypeError.*Watching")
    rows = [caption("$ aoc run 1 --watch"), *rows_of(screen)[:-1]]
    user.day(DAY.replace(r"\d+", r"-?\d+"), None)
    screen.wait_for(f"{sum(JARS)}.*Watching")
    screen.terminal.send("s")
    screen.wait_for("Right!.*Part Two.*Watching")
    aside = caption("# You allow a minus sign, save, and press s.", "cyan")
    return [*rows, [], aside, [], *rows_of(screen)]


def compare(user):
    user.copy_days(*(path.name for path in (DOCS.parent / "days").glob("day07*")))
    screen = ScreenWithDim(user.terminal("compare", 7, "--part", 2, NO_COLOR=""))
    screen.at_the_end()
    return [caption("$ aoc compare 7 --part 2"), *rows_of(screen)]


def main():
    site = Site()
    site.puzzles[2023, 1] = Puzzle("\n".join(map(str, JARS)) + "\n", (str(sum(JARS)), "0"))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, AOCD_DIR=home, AOCD_CONFIG_DIR=home, AOC_BASE_URL=site.url)
        os.environ["AOC_STANDIN_INTERVAL"] = "0"
        for scene in (watch, compare):
            user = User(Path(home, scene.__name__))
            user.log_in()
            try:
                (DOCS / f"{scene.__name__}.svg").write_text(svg(scene(user)), encoding="utf-8")
            finally:
                user.clean_up()
    site.close()


if __name__ == "__main__":
    main()
