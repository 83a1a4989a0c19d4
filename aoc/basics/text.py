"""Making text safe to show, and writing times and sizes for people to read."""

import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from aoc.basics.errors import SetupError

# Control characters, and the Unicode characters that reorder text or break lines.
UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
COULD_BE_A_TOKEN = "[0-9A-Za-z]{20}"
MARKDOWN_SPECIAL = r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])"


def without_tokens(text: str) -> str:
    """The text with each session token in it replaced by `(token)`."""
    if not re.search(
        COULD_BE_A_TOKEN, text
    ):  # Nearly always, so the module below is rarely needed.
        return text
    from aoc.guest.tokens import hide_tokens

    return hide_tokens(text)


def inert(text: str) -> str:
    """Text that is safe to show: tokens are hidden, and control characters read as `\\x1b`."""
    text = without_tokens(text)
    # Nearly all text is printable, and this test is quicker than compiling the pattern.
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(UNSAFE, lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n").replace("\t", " ")


def first_few(names: list[str], most: int) -> str:
    """The first names with commas between them, followed by `...` if there are more."""
    return ", ".join([*names[:most], "..."] if len(names) > most else names)


def markdown_escaped(text: str) -> str:
    return re.sub(MARKDOWN_SPECIAL, r"\\\g<0>", text)


def fenced(text: str) -> str:
    """A Markdown code block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on converting integers to and from text.

    The limit is put back afterwards, because under pytest the process belongs to the user.
    """
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


UNITS = {"TB": 1e12, "GB": 1e9, "MB": 1e6, "kB": 1e3}
SMALLEST_LIMIT = 1e6


def brief(seconds: float) -> str:
    """A measured time to three significant figures, such as `1.25 s` or `340 µs`."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        scaled = seconds / size
        if scaled >= 0.9995 or unit == "µs":
            decimals = 0 if scaled >= 99.95 else 1 if scaled >= 9.995 else 2
            break
    return f"{scaled:.{decimals}f} {unit}"


def clock(seconds: float) -> str:
    """A time to wait, rounded up: `46s`, `4m 47s`, `2d 3h 0m 5s`."""
    left = max(0, math.ceil(seconds))
    words: list[str] = []
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)):
        count, left = divmod(left, size)
        if count or words or unit == "s":
            words.append(f"{count}{unit}")
    return " ".join(words)


def stopwatch(seconds: int) -> str:
    """The time that a star took, as the site writes it: `00:04:30`, or `2d 03:00:05`."""
    days, rest = divmod(max(0, seconds), 86400)
    time = f"{rest // 3600:02}:{rest // 60 % 60:02}:{rest % 60:02}"
    return f"{days}d {time}" if days else time


def amount(count: float) -> str:
    """A number of bytes for people to read, such as `1.5 GB`."""
    for unit, size in UNITS.items():
        if count >= size:
            return f"{count / size:.{1 if count < 10 * size else 0}f} {unit}"
    return f"{count:.0f} B"


def parse_limit(text: str | None) -> float | None:
    """The bytes in a memory limit such as `2GB`, `1.5 GiB` or `500m`. `none` gives infinity."""
    if text is None:
        return None
    if text.lower() == "none":
        return math.inf
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?([kmgt])(i?)b?", text.strip().lower(), re.ASCII)
    limit = (
        float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2]) if match else 0
    )
    if limit < SMALLEST_LIMIT:
        raise SetupError(f"--memory {text} is not an amount.", "Write it like 2GB, 500MB or none.")
    return limit
