"""The year's running times as an SVG bar chart, in colours that suit a light or a dark page."""

from collections.abc import Mapping
from html import escape

from aoc.basics import calendar
from aoc.basics.text import brief, one_line
from aoc.display.terminal import counted
from aoc.tools.bench.history import DayTime, Grade, total_of

SIGNATURE = "<!-- Drawn by `aoc status`, which will draw over it. -->"
# Each colour has a contrast of at least 4 to 1 against both white and GitHub's dark page.
TEXT, RIGHT, UNPROVEN, FAILED = "#737b85", "#2f81d7", "#a4720a", "#dc4446"
WIDTH, ROW_HEIGHT, BAR_HEIGHT = 720, 20, 13
TOP, BARS_START, LONGEST_BAR, SHORTEST_BAR = 56, 58, 400, 1.5


def chart(year: int, days: Mapping[int, DayTime], setup: str) -> str:
    slowest = max(day.seconds for day in days.values()) or 1
    total = total_of(days.values())
    least = "" if all(day.mark.is_sound for day in days.values()) else "at least "
    title = f"{year}: {counted(len(days), 'day')} in {least}{brief(total)}"
    shapes = [
        f"<title>{title}</title>",
        _text(0, 18, title, 'font-size="17" font-weight="bold"'),
        _text(0, 38, setup, 'font-size="12"'),
    ]
    for row, (number, day) in enumerate(sorted(days.items())):
        top, length = TOP + row * ROW_HEIGHT, max(SHORTEST_BAR, LONGEST_BAR * day.seconds / slowest)
        colour = RIGHT if day.mark is Grade.RIGHT else FAILED if day.mark.is_failure else UNPROVEN
        solid = "" if day.mark is Grade.RIGHT else f' fill-opacity="0.25" stroke="{colour}"'
        size = f'width="{length:.1f}" height="{BAR_HEIGHT}"'
        time = f"over {brief(day.seconds)}" if day.mark is Grade.TIMEOUT else brief(day.seconds)
        words = [time] if day.seconds else []
        if day.mark is not Grade.RIGHT:
            words.append(day.mark.words)
        elif day.seconds > total / 100:
            words.append(f"{day.seconds / total:.0%}")
        if len(day.parts) == 1 and number != calendar.days_in(year):
            words.append(f"part {day.parts[0]} only")
        ink = f'fill="{TEXT if day.mark is Grade.RIGHT else colour}"'
        shapes += [
            _text(BARS_START - 8, top + 11, f"Day {number}", 'text-anchor="end"'),
            f'<rect x="{BARS_START}" y="{top}" {size} rx="2" fill="{colour}"{solid}/>',
            _text(BARS_START + length + 7, top + 11, " · ".join(words), ink),
        ]
    height = TOP + len(days) * ROW_HEIGHT
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" role="img" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="{TEXT}">'
    )
    return "\n".join([start, SIGNATURE, *shapes, "</svg>\n"])


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x:.0f}" y="{y}" {attributes}>{escape(one_line(text))}</text>'
