"""What `--profile` shows."""

import shutil
import sys

from aoc.basics.text import brief, one_line
from aoc.display.terminal import say
from aoc.model.result import Profile

SMALLEST_SHARE = 0.01
FUNCTIONS_SHOWN = 5
SHORTEST_TEXT = 30


def show_profile(profile: Profile) -> None:
    whole = profile.seconds
    if not whole:
        return

    def figures(seconds: float, count: int | None) -> str:
        return f"  {seconds / whole:5.0%} {brief(seconds):>8} {f'{count:,}' if count else '':>11}  "

    def heading(count: str, what: str) -> None:
        say((f"  {'share':>5} {'time':>8} {count:>11}  {what}", "dim"))

    if lines := [line for line in profile.lines if line.seconds >= SMALLEST_SHARE * whole]:
        heading("hits", "line")
        width = max(len(line.place) for line in lines)
        room = max(
            SHORTEST_TEXT, shutil.get_terminal_size().columns - len(figures(0, 0)) - width - 3
        )
        for line in lines:
            text = one_line(line.text)
            text = text[: room - 3] + "..." if len(text) > room and sys.stdout.isatty() else text
            say(figures(line.seconds, line.hits), (line.place.ljust(width + 2), "dim"), text)
        if (rest := whole - sum(line.seconds for line in lines)) >= SMALLEST_SHARE * whole / 2:
            say(figures(rest, None), ("other lines", "dim"))
    if callees := [
        callee for callee in profile.callees if callee.seconds >= SMALLEST_SHARE * whole
    ]:
        heading("calls", "of that, in built-ins and libraries")
        for callee in callees:
            say(figures(callee.seconds, callee.calls), callee.function)
    named = [spot for spot in profile.functions if not spot.function.startswith("<")]
    if named := sorted(named, key=lambda spot: -spot.total_seconds)[:FUNCTIONS_SHOWN]:
        heading("calls", "function, with all that it calls")
        for spot in named:
            say(figures(spot.total_seconds, spot.calls), f"{spot.function} ", (spot.place, "dim"))
